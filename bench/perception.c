// What it costs a host to tell an agent where two characters are, as location(Who, X, Y, Z).
#include <stdio.h>

#include <wits/wits.h>

#include "measure.h"

enum {
    ROUNDS = 15,
    TICKS = 100000
};

typedef void tell_fn(wits_agent agent, const wits_value *args);

static void set_percepts(wits_agent agent, const wits_value *args) {
    require(wits_agent_set_percepts(agent, "location", 4, args, 2), "setting percepts");
}

static void retract_and_assert(wits_agent agent, const wits_value *args) {
    uint64_t cells[64];
    wits_scratch scratch = {cells, 64, 0};
    wits_value any[] = {wits_any(), wits_any(), wits_any(), wits_any()};
    wits_agent_retract(agent, wits_term(&scratch, "location", any, 4));
    for (size_t i = 0; i < 2; i++) {
        wits_value fact = wits_term(&scratch, "location", args + 4 * i, 4);
        require(wits_agent_assert(agent, fact, WITS_SOURCE_PERCEPT), "asserting");
    }
}

// Nanoseconds a tick, while both move at `speed` over level ground.
static double measure(wits_agent agent, tell_fn *tell, double speed) {
    double samples[ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++) {
        double start = cpu_seconds();
        for (uint32_t tick = 0; tick < TICKS; tick++) {
            double gone = speed * tick;
            wits_value args[] = {wits_entity(1),        wits_number(gone), wits_number(40 - gone),
                                 wits_number(0),        wits_entity(2),    wits_number(300 + gone),
                                 wits_number(gone / 2), wits_number(0)};
            tell(agent, args);
        }
        samples[round] = (cpu_seconds() - start) * 1e9 / TICKS;
    }
    return median(samples, ROUNDS);
}

int main(void) {
    static const char plan[] = "((DC life (drives ((wait DoNothing)))))";
    size_t live_bytes = 0;
    wits_runtime *runtime = counting_runtime(&live_bytes);
    wits_brain_def brain = wits_brain_defaults();
    brain.path = "idle.lap";
    brain.text = plan;
    brain.text_size = sizeof plan - 1;
    wits_agent_def def = wits_agent_defaults();
    require(wits_brain_load(runtime, &brain, &def.brain), "loading the brain");
    wits_crowd *crowd = NULL;
    wits_agent agent;
    require(wits_crowd_create(runtime, NULL, &crowd), "creating the crowd");
    require(wits_agent_create(crowd, &def, &agent), "creating the agent");

    puts("Telling an agent of two locations a tick, without events");
    report_figure("both moved", measure(agent, set_percepts, 1.25), "ns");
    report_figure("neither moved", measure(agent, set_percepts, 0), "ns");
    report_figure("both moved, by retract and assert", measure(agent, retract_and_assert, 1.25),
                  "ns");

    wits_crowd_destroy(crowd);
    wits_brain_release(def.brain);
    wits_runtime_destroy(runtime);
    return 0;
}
