// Agent 2's rules, beside CLIPS if that is built in. A tick includes the host's new locations.
#include <stdio.h>
#include <stdlib.h>

#include <wits/wits.h>

#include "measure.h"
#include "rules_world.h"

enum {
    ROUNDS = 61,
    TICKS = 20000,
    PEER_TICKS = 2000,
    FLOOR_TICKS = 1000000,
    OTHER_FACTS = 10000,
    CROWD = 10000
};

static wits_result strafe(const wits_call *call) {
    ++*(uint32_t *)call->context;
    return WITS_RUNNING;
}

static wits_brain *load(wits_runtime *runtime, const char *path, uint32_t *commands) {
    wits_brain_def def = wits_brain_defaults();
    def.path = path;
    require(wits_vocabulary_create(runtime, &def.vocabulary), "creating the vocabulary");
    wits_action_def action = wits_action_defaults();
    action.name = "strafeto-target";
    action.run = strafe;
    action.context = commands;
    action.variadic = true;
    require(wits_define_action(def.vocabulary, &action), "defining the action");
    wits_brain *brain = NULL;
    require(wits_brain_load(runtime, &def, &brain), "loading the rules");
    wits_vocabulary_release(def.vocabulary);
    return brain;
}

static void tell(wits_agent agent, const char *name, wits_value first, wits_value second) {
    uint64_t cells[16];
    wits_scratch scratch = {cells, 16, 0};
    wits_value args[] = {first, second};
    require(wits_agent_assert(agent, wits_term(&scratch, name, args, 2), WITS_SOURCE_PERCEPT),
            "asserting");
}

static wits_agent add_bot(wits_crowd *crowd, wits_brain *brain, uint32_t other_facts) {
    wits_agent_def def = wits_agent_defaults();
    def.brain = brain;
    wits_agent agent;
    require(wits_agent_create(crowd, &def, &agent), "creating an agent");
    tell(agent, "target", wits_atom("foe"), wits_atom("bot"));
    for (uint32_t i = 0; i < other_facts; i++) {
        char name[16];
        snprintf(name, sizeof name, "other%u", (unsigned)(i % 100));
        tell(agent, name, wits_number(i), wits_atom("foe"));
    }
    return agent;
}

static void play(wits_agent agent, uint32_t ticks) {
    wits_value args[8] = {[0] = wits_atom("bot"), [4] = wits_atom("foe")};
    for (uint32_t tick = 0; tick < ticks; tick++) {
        places now = places_at(tick);
        for (int i = 0; i < 3; i++) {
            args[1 + i] = wits_number(now.bot[i]);
            args[5 + i] = wits_number(now.foe[i]);
        }
        require(wits_agent_set_percepts(agent, "location", 4, args, 2), "setting percepts");
        wits_agent_tick(agent, tick);
    }
}

static void check_commands(uint32_t commands, uint32_t ticks) {
    if (commands != ticks / 4 * 3) {
        fprintf(stderr, "%u commands in %u ticks is wrong\n", (unsigned)commands, (unsigned)ticks);
        exit(1);
    }
}

// Nanoseconds a tick.
static double time_wits(wits_agent agent, uint32_t *commands) {
    *commands = 0;
    double start = cpu_seconds();
    play(agent, TICKS);
    double taken = (cpu_seconds() - start) * 1e9 / TICKS;
    check_commands(*commands, TICKS);
    return taken;
}

static void report_speed(wits_crowd *crowd, wits_brain *brain, uint32_t *commands) {
    wits_agent plain = add_bot(crowd, brain, 0);
    wits_agent laden = add_bot(crowd, brain, OTHER_FACTS);
    double times[ROUNDS];
    double slowdowns[ROUNDS];
    double over_floor[ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++) {
        times[round] = time_wits(plain, commands);
        slowdowns[round] = time_wits(laden, commands) / times[round];
        double start = cpu_seconds();
        check_commands(plain_bot_play(FLOOR_TICKS), FLOOR_TICKS);
        over_floor[round] = times[round] / ((cpu_seconds() - start) * 1e9 / FLOOR_TICKS);
    }
    report_figure("a tick", median(times, ROUNDS), "ns");
    report_figure("Wits over hand-written C", median(over_floor, ROUNDS), "times");
    report_at_most("with 10,000 facts that no rule mentions", median(slowdowns, ROUNDS), "times",
                   1.5);
}

static void report_memory(wits_crowd *crowd, wits_brain *brain, const size_t *live_bytes) {
    size_t before = *live_bytes;
    for (uint32_t i = 0; i < CROWD; i++) {
        play(add_bot(crowd, brain, 0), 8);
    }
    report_at_most("memory for an agent", (double)(*live_bytes - before) / CROWD, "bytes", 2048);
}

#ifdef WITS_HAVE_CLIPS
static void report_peer(wits_agent agent, uint32_t *commands, const char *path) {
    clips_bot *peer = clips_bot_open(path);
    double times[ROUNDS];
    double ratios[ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++) {
        double start = cpu_seconds();
        check_commands(clips_bot_play(peer, PEER_TICKS), PEER_TICKS);
        times[round] = (cpu_seconds() - start) * 1e9 / PEER_TICKS;
        ratios[round] = times[round] / time_wits(agent, commands);
    }
    report_figure("a tick of CLIPS", median(times, ROUNDS), "ns");
    report_figure("memory for an agent of CLIPS", (double)clips_bot_memory(peer), "bytes");
    report_at_least("speed against CLIPS", median(ratios, ROUNDS), "times", 10);
    clips_bot_close(peer);
}
#endif

int main(int count, char **args) {
    if (count != 3) {
        fputs("usage: bench_rules agent2.rules agent2.clp\n", stderr);
        return 2;
    }
    size_t live_bytes = 0;
    uint32_t commands = 0;
    wits_runtime *runtime = counting_runtime(&live_bytes);
    wits_brain *brain = load(runtime, args[1], &commands);
    wits_crowd *crowd = NULL;
    require(wits_crowd_create(runtime, NULL, &crowd), "creating the crowd");
    puts("Rules: Agent 2, with two new locations in each tick");
    report_speed(crowd, brain, &commands);
#ifdef WITS_HAVE_CLIPS
    report_peer(add_bot(crowd, brain, 0), &commands, args[2]);
#else
    puts("  CLIPS is not measured: name its library with make bench CLIPS=/usr/lib/libclips.a");
#endif
    report_memory(crowd, brain, &live_bytes);
    wits_crowd_destroy(crowd);
    wits_brain_release(brain);
    wits_runtime_destroy(runtime);
    return 0;
}
