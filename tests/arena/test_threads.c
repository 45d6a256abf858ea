// Senses and actions that really run side by side give the match that one thread does.
#include <pthread.h>

#include "stage.h"

enum {
    MOST_TASKS = 16
};

typedef struct job {
    void (*task)(void *data, uint32_t index);
    void *data;
    uint32_t index;
    pthread_t thread;
} job;

static void *work(void *argument) {
    const job *mine = argument;
    mine->task(mine->data, mine->index);
    return NULL;
}

// Each task gets a thread of its own, so no callback can run on the caller's.
static void run_apart(void *context, void (*task)(void *, uint32_t), void *data, uint32_t count) {
    job jobs[MOST_TASKS];
    assert_true(count >= 2 && count <= MOST_TASKS);
    for (uint32_t i = 0; i < count; i++) {
        jobs[i] = (job){.task = task, .data = data, .index = i};
        assert_int_equal(pthread_create(&jobs[i].thread, NULL, work, &jobs[i]), 0);
    }
    for (uint32_t i = 0; i < count; i++) {
        assert_int_equal(pthread_join(jobs[i].thread, NULL), 0);
    }
    ++*(uint32_t *)context;
}

static void two_threads_play_the_same_match(void **state) {
    stage *self = *state;
    self->def.minutes = 0.5;
    self->def.score_limit = WITS_NONE;
    stage_start(self, "canyon", "hard:16", "default:8,easy:8");
    uint64_t hash = stage_finish(self)->hash;

    uint32_t parallel_steps = 0;
    self->def.threads = 2;
    self->def.parallel_threshold = 2;
    self->def.tasks = (wits_task_hook){run_apart, &parallel_steps};
    stage_start(self, "canyon", "hard:16", "default:8,easy:8");
    assert_int_equal(stage_finish(self)->hash, hash);
    assert_int_equal(parallel_steps, WT_STEPS(30));
}

int main(void) {
    const struct CMUnitTest tests[] = {stage_test(two_threads_play_the_same_match)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
