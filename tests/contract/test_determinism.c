// The same sources, seed and inputs give the same decisions, however the tick is shared out.
#include "contract/stage.h"

typedef struct course {
    uint64_t hash;
    uint64_t work;
} course;

static course play(contract *test, wits_crowd_def def) {
    static stage on;
    def.parallel_threshold = 2;
    stage_open(&on, test, &def);
    stage_fill(&on, MOST_ACTORS);
    stage_play(&on, 60);
    assert_true(on.actors[0].messages > 0 && on.actors[1].runs[FLEE] > 0);
    course played = {stage_hash(&on), on.work};
    stage_close(&on);
    assert_string_equal(test->host.log, "");
    return played;
}

static void assert_same(course a, course b) {
    assert_int_equal(a.hash, b.hash);
    assert_int_equal(a.work, b.work);
}

static void the_seed_decides_and_every_platform_reaches_one_hash(void **state) {
    contract *test = *state;
    wits_crowd_def def = wits_crowd_defaults();
    course first = play(test, def);
    assert_int_equal(first.hash, test->engine->hash);
    def.seed = 1;
    assert_int_not_equal(play(test, def).hash, first.hash);
}

static void run_backwards(void *context, void (*task)(void *, uint32_t), void *data,
                          uint32_t count) {
    ++*(uint32_t *)context;
    while (count-- > 0) {
        task(data, count);
    }
}

static course play_on_all_threads(contract *test, wits_crowd_def def) {
    course alone = play(test, def);
    for (def.threads = 2; def.threads <= 5; def.threads += 3) {
        assert_same(play(test, def), alone);
    }
    uint32_t calls = 0;
    def.tasks = (wits_task_hook){run_backwards, &calls};
    assert_same(play(test, def), alone);
    assert_true(calls > 0);
    return alone;
}

static void threads_and_the_task_hook_change_nothing(void **state) {
    play_on_all_threads(*state, wits_crowd_defaults());
}

static void nor_do_they_under_a_frame_budget(void **state) {
    wits_crowd_def def = wits_crowd_defaults();
    course unlimited = play(*state, def);
    def.frame_budget = unlimited.work / 60 * 3 / 4;
    assert_true(play_on_all_threads(*state, def).work < unlimited.work);
}

static void each_agent_has_a_stream_of_its_own(void **state) {
    static stage few;
    static stage many;
    stage_open(&few, *state, NULL);
    stage_open(&many, *state, NULL);
    stage_fill(&few, 2);
    stage_fill(&many, 3);
    double first = wits_agent_random(many.agents[0]);
    wits_agent_random(many.agents[2]);
    double second = wits_agent_random(many.agents[1]);
    assert_true(wits_agent_random(few.agents[1]) == second);
    assert_true(first != second);
    stage_close(&few);
    stage_close(&many);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_seed_decides_and_every_platform_reaches_one_hash),
        cmocka_unit_test(threads_and_the_task_hook_change_nothing),
        cmocka_unit_test(nor_do_they_under_a_frame_budget),
        cmocka_unit_test(each_agent_has_a_stream_of_its_own),
    };
    return contract_run(tests, WT_COUNT(tests));
}
