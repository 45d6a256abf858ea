// What a copy of an agent costs, in ticks of that agent; and a copy of a crowd of mixed guards.
#include <stdio.h>

#include "guards.h"
#include "measure.h"
#include "posh_game.h"

enum {
    ROUNDS = 21,
    TIMES_A_ROUND = 200000,
    CROWD_COPIES = 51,
    MOST_EVENTS = 10000
};

// An agent, and what the game does to it in each tick.
typedef struct subject {
    wits_agent agent;
    bot *player;
    char (*events)[16];
    uint32_t event_count;
    wits_time now;
} subject;

static void tick(subject *it) {
    if (it->event_count) {
        wits_agent_post(it->agent, wits_atom(it->events[it->now % it->event_count]), 0);
    }
    wits_agent_tick(it->agent, it->now++);
}

static void measure_agent(wits_runtime *runtime, wits_brain *brain, subject it) {
    wits_crowd *crowd = NULL;
    wits_copy *copy = NULL;
    wits_agent_def def = wits_agent_defaults();
    def.brain = brain;
    def.user = it.player;
    require(wits_crowd_create(runtime, NULL, &crowd), "making a crowd");
    require(wits_agent_create(crowd, &def, &it.agent), "making an agent");
    require(wits_copy_create(runtime, &copy), "making a copy");
    double ticks[ROUNDS];
    double copies[ROUNDS];
    double ratios[ROUNDS];
    double rollbacks[ROUNDS];
    for (uint32_t round = 0; round < ROUNDS; round++) {
        double start = cpu_seconds();
        for (uint32_t i = 0; i < TIMES_A_ROUND; i++) {
            tick(&it);
        }
        double ticked = cpu_seconds();
        for (uint32_t i = 0; i < TIMES_A_ROUND; i++) {
            require(wits_agent_copy(it.agent, copy), "copying");
        }
        double copied = cpu_seconds();
        for (uint32_t i = 0; i < TIMES_A_ROUND; i++) {
            require(wits_agent_rollback(it.agent, copy), "rolling back");
        }
        ticks[round] = ticked - start;
        copies[round] = copied - ticked;
        ratios[round] = copies[round] / ticks[round];
        rollbacks[round] = (cpu_seconds() - copied) / ticks[round];
    }
    require(wits_agent_fault(it.agent) ? WITS_ERROR_INPUT : WITS_OK, "ticking");
    report_figure("a tick", median(ticks, ROUNDS) * 1e9 / TIMES_A_ROUND, "ns");
    report_figure("a copy", median(copies, ROUNDS) * 1e9 / TIMES_A_ROUND, "ns");
    report_at_most("a copy", median(ratios, ROUNDS), "ticks", 3);
    report_at_most("a rollback", median(rollbacks, ROUNDS), "ticks", 3);
    wits_copy_destroy(copy);
    wits_crowd_destroy(crowd);
    wits_brain_release(brain);
}

static const char *path_in(const char *folder, const char *name) {
    static char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

static void measure_plan(wits_runtime *runtime, const char *folder) {
    static situation situations[SITUATION_COUNT];
    invent_situations(situations);
    bot player = {situations, 0, 0};
    wits_brain *brain = NULL;
    require(load_deathmatch_plan(runtime, path_in(folder, "deathmatch.lap"), &brain), "loading");
    puts("Copying a POSH agent");
    measure_agent(runtime, brain, (subject){.player = &player});
}

static void measure_chart(wits_runtime *runtime, const char *folder) {
    static char events[MOST_EVENTS][16];
    uint32_t count = 0;
    FILE *file = fopen(path_in(folder, "guard.events"), "r");
    require(file ? WITS_OK : WITS_ERROR_FILE, "reading the events");
    while (count < MOST_EVENTS && fscanf(file, "%15s", events[count]) == 1) {
        count++;
    }
    fclose(file);
    wits_brain_def def = wits_brain_defaults();
    def.path = path_in(folder, "guard.scxml");
    wits_brain *brain = NULL;
    require(wits_brain_load(runtime, &def, &brain), "loading");
    puts("Copying a chart agent, whose tick takes one event");
    measure_agent(runtime, brain, (subject){.events = events, .event_count = count});
}

static void measure_crowd(wits_runtime *runtime, const char *folder, const size_t *live_bytes) {
    static keep castle;
    wits_copy *copy = NULL;
    require(keep_open(&castle, runtime, path_in(folder, "guards"), NULL), "opening the keep");
    require(wits_copy_create(runtime, &copy), "making a copy");
    while (castle.world.frame < 10 * FRAMES_A_SECOND) {
        require(keep_play(&castle, keep_alarms_by(castle.world.frame), NULL), "playing");
    }
    size_t before = *live_bytes;
    double copies[CROWD_COPIES];
    double rollbacks[CROWD_COPIES];
    for (uint32_t i = 0; i < CROWD_COPIES; i++) {
        double start = cpu_seconds();
        require(wits_crowd_copy(castle.crowd, copy), "copying");
        double copied = cpu_seconds();
        require(wits_crowd_rollback(castle.crowd, copy), "rolling back");
        copies[i] = copied - start;
        rollbacks[i] = cpu_seconds() - copied;
        require(keep_play(&castle, castle.world.alarm, NULL), "playing");
    }
    puts("Copying 1,000 mixed guards");
    report_figure("a copy", median(copies, CROWD_COPIES) * 1e6, "us");
    report_figure("a rollback", median(rollbacks, CROWD_COPIES) * 1e6, "us");
    report_figure("the copy's memory, for each guard", (double)(*live_bytes - before) / GUARD_COUNT,
                  "bytes");
    wits_copy_destroy(copy);
    wits_crowd_destroy(castle.crowd);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: bench_copy BENCH-FOLDER\n", stderr);
        return 2;
    }
    size_t live_bytes = 0;
    wits_runtime *runtime = counting_runtime(&live_bytes);
    measure_plan(runtime, argv[1]);
    measure_chart(runtime, argv[1]);
    measure_crowd(runtime, argv[1], &live_bytes);
    wits_runtime_destroy(runtime);
    return 0;
}
