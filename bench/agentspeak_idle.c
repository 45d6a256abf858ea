#include "agentspeak_idle.h"

#include <stdio.h>

#include <wits/wits.h>

#include "measure.h"

enum {
    SLEEPERS = 10000,
    TICKS = 2000000,
    ROUNDS = 5,
    MOST_TICKS_AWAKE = 100
};

static wits_crowd *put_to_sleep(wits_runtime *runtime, wits_brain *brain, uint32_t count) {
    wits_crowd *crowd = NULL;
    require(wits_crowd_create(runtime, NULL, &crowd), "creating the crowd");
    for (uint32_t i = 0; i < count; i++) {
        char name[32];
        snprintf(name, sizeof name, "sleeper%u", (unsigned)i + 1);
        wits_agent_def def = wits_agent_defaults();
        def.brain = brain;
        def.name = name;
        require(wits_agent_create(crowd, &def, NULL), "creating an agent");
    }
    const wits_tick_report *report = NULL;
    for (uint32_t i = 0; !report || report->next_deadline != WITS_NEVER; i++) {
        require(wits_crowd_tick(crowd, 0, &report), "ticking");
        require(i == MOST_TICKS_AWAKE || report->ended_count ? WITS_ERROR_INPUT : WITS_OK,
                "putting every agent to sleep");
    }
    return crowd;
}

static double nanoseconds_a_tick(wits_crowd *crowd) {
    double start = cpu_seconds();
    for (wits_time now = 1; now <= TICKS; now++) {
        require(wits_crowd_tick(crowd, now, NULL), "ticking");
    }
    return (cpu_seconds() - start) * 1e9 / TICKS;
}

void measure_idle_agents(const char *path) {
    size_t live_bytes = 0;
    wits_runtime *runtime = counting_runtime(&live_bytes);
    wits_brain_def def = wits_brain_defaults();
    def.path = path;
    require(wits_vocabulary_create(runtime, &def.vocabulary), "creating the vocabulary");
    wits_brain *brain = NULL;
    require(wits_brain_load(runtime, &def, &brain), "loading the idle agent");

    size_t before = live_bytes;
    wits_crowd *many = put_to_sleep(runtime, brain, SLEEPERS);
    report_at_most("idle: memory for an agent, all told", (double)(live_bytes - before) / SLEEPERS,
                   "bytes", 2048);
    wits_crowd *one = put_to_sleep(runtime, brain, 1);
    double costs[2][ROUNDS];
    for (uint32_t round = 0; round < ROUNDS; round++) {
        costs[0][round] = nanoseconds_a_tick(one);
        costs[1][round] = nanoseconds_a_tick(many);
    }
    report_figure("idle: a whole tick while 1 agent sleeps", median(costs[0], ROUNDS), "ns");
    report_figure("idle: a whole tick while 10,000 sleep", median(costs[1], ROUNDS), "ns");

    wits_crowd_destroy(one);
    wits_crowd_destroy(many);
    wits_brain_release(brain);
    wits_vocabulary_release(def.vocabulary);
    wits_runtime_destroy(runtime);
}
