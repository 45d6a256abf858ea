// A whole game: one guard, who patrols until tired. Run it beside its brain, guard.lap.
#include <stdio.h>
#include <wits/wits.h>

typedef struct guard {
    int post;
    int energy;
} guard;

static wits_value energy(const wits_call *call) {
    const guard *self = call->user;
    return wits_number(self->energy);
}

static wits_result patrol(const wits_call *call) {
    guard *self = call->user;
    self->energy--;
    printf("walks to post %d\n", ++self->post);
    return WITS_RUNNING; // Goes on next tick, unless the brain has a better idea.
}

static wits_result nap(const wits_call *call) {
    guard *self = call->user;
    self->energy = 3;
    printf("naps at post %d\n", self->post);
    return WITS_RUNNING_ONCE; // Done, and that took this tick.
}

int main(void) {
    guard hero = {.energy = 2};
    wits_runtime *runtime = NULL;
    wits_crowd *crowd = NULL;
    wits_runtime_def hooks = wits_runtime_defaults();
    wits_brain_def source = wits_brain_defaults();
    wits_agent_def agent = wits_agent_defaults();
    hooks.log = wits_log_to_stream(stderr); // A mistake in the brain is shown with its line.
    source.path = "guard.lap";
    agent.user = &hero;

    // Each call gives WITS_OK, which is 0, or the reason that it failed.
    bool failed = wits_runtime_create(&hooks, &runtime) ||
                  wits_vocabulary_create(runtime, &source.vocabulary) ||
                  wits_add_sense(source.vocabulary, "energy", "Steps left in it.", energy) ||
                  wits_add_action(source.vocabulary, "patrol", "Walks the round.", patrol) ||
                  wits_add_action(source.vocabulary, "nap", "Gets its energy back.", nap) ||
                  wits_brain_load(runtime, &source, &agent.brain) ||
                  wits_crowd_create(runtime, NULL, &crowd) ||
                  wits_agent_create(crowd, &agent, NULL);

    for (int second = 0; second < 8 && !failed; second++) {
        failed = wits_crowd_tick(crowd, WITS_SECONDS(second), NULL) != WITS_OK;
    }

    wits_crowd_destroy(crowd);
    wits_brain_release(agent.brain);
    wits_vocabulary_release(source.vocabulary);
    wits_runtime_destroy(runtime);
    return failed;
}
