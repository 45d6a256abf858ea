// Times deathmatch.lap: one agent against its peers, and crowds against each other. Contestants
// take turns in short rounds, so that a change in the machine's load falls on all of them.
#include <stdio.h>
#include <stdlib.h>

#include "base/random.h"
#include "measure.h"
#include "posh_game.h"
#include "posh_world.h"

enum {
    ROUNDS = 31,
    TICKS_A_ROUND = 2000000,
    SMALL_CROWD = 1000,
    LARGE_CROWD = 100000
};

typedef struct stage {
    wits_runtime *runtime;
    size_t live_bytes;
    wits_brain *brain;
    situation situations[SITUATION_COUNT];
} stage;

typedef struct troop {
    wits_crowd *crowd;
    wits_agent last;
    bot *bots;
    uint32_t count;
    wits_time now;
} troop;

// Each bot starts at a random moment, so that neighbours decide differently.
static troop muster(const stage *on, uint32_t count, uint32_t threads) {
    troop made = {.bots = calloc(count, sizeof(bot)), .count = count};
    require(made.bots ? WITS_OK : WITS_ERROR_MEMORY, "making bots");
    wits_crowd_def crowd = wits_crowd_defaults();
    crowd.threads = threads;
    require(wits_crowd_create(on->runtime, &crowd, &made.crowd), "making a crowd");
    wt_random random = wt_random_make(2, 0);
    for (uint32_t i = 0; i < count; i++) {
        made.bots[i] = (bot){on->situations, i ? (uint32_t)wt_random_bits(&random) : 0, 0};
        wits_agent_def def = wits_agent_defaults();
        def.brain = on->brain;
        def.user = &made.bots[i];
        require(wits_agent_create(made.crowd, &def, &made.last), "making an agent");
    }
    return made;
}

static void dismiss(troop *done) {
    wits_crowd_destroy(done->crowd);
    free(done->bots);
}

static void require_agreement(const bot *a, const bot *b, const char *who) {
    if (a->deeds != b->deeds || a->ticks != b->ticks) {
        fprintf(stderr, "%s did not make the same decisions\n", who);
        exit(1);
    }
}

static double nanoseconds_each(double seconds, uint32_t count) {
    return seconds * 1e9 / count;
}

static double time_one_agent(troop *alone) {
    double start = cpu_seconds();
    for (uint32_t i = 0; i < TICKS_A_ROUND; i++) {
        wits_agent_tick(alone->last, alone->now++);
    }
    return nanoseconds_each(cpu_seconds() - start, TICKS_A_ROUND);
}

static void race_the_floor(const stage *on) {
    troop alone = muster(on, 1, 1);
    bot by_hand = alone.bots[0];
    double ours[ROUNDS];
    double theirs[ROUNDS];
    double ratios[ROUNDS];
    for (uint32_t round = 0; round < ROUNDS; round++) {
        ours[round] = time_one_agent(&alone);
        double start = cpu_seconds();
        run_floor(&by_hand, TICKS_A_ROUND);
        theirs[round] = nanoseconds_each(cpu_seconds() - start, TICKS_A_ROUND);
        ratios[round] = ours[round] / theirs[round];
    }
    require_agreement(&by_hand, alone.bots, "the hand-written C");
    report_figure("a tick of Wits", median(ours, ROUNDS), "ns");
    report_figure("a tick of hand-written C", median(theirs, ROUNDS), "ns");
    report_at_most("Wits over hand-written C", median(ratios, ROUNDS), "times", 4);
    dismiss(&alone);
}

#ifdef WITS_HAVE_BTCPP
static void race_the_behaviour_tree(const stage *on) {
    enum {
        TREE_TICKS = TICKS_A_ROUND / 50
    };
    troop alone = muster(on, 1, 1);
    bot by_tree = alone.bots[0];
    bot by_hand = by_tree;
    behaviour_tree *tree = behaviour_tree_create(&by_tree);
    double theirs[ROUNDS];
    double ratios[ROUNDS];
    for (uint32_t round = 0; round < ROUNDS; round++) {
        double start = cpu_seconds();
        behaviour_tree_run(tree, TREE_TICKS);
        theirs[round] = nanoseconds_each(cpu_seconds() - start, TREE_TICKS);
        ratios[round] = theirs[round] / time_one_agent(&alone);
    }
    run_floor(&by_hand, ROUNDS * TREE_TICKS);
    require_agreement(&by_hand, &by_tree, "BehaviorTree.CPP");
    report_figure("a tick of BehaviorTree.CPP", median(theirs, ROUNDS), "ns");
    report_at_least("BehaviorTree.CPP over Wits", median(ratios, ROUNDS), "times", 40);
    behaviour_tree_destroy(tree);
    dismiss(&alone);
}
#else
static void race_the_behaviour_tree(const stage *on) {
    (void)on;
    puts("  BehaviorTree.CPP is not measured: name its install with make bench BTCPP=PREFIX");
}
#endif

// By the wall clock, since it may use two threads.
static double time_crowd(troop *many) {
    double start = wall_seconds();
    for (uint32_t i = 0; i < TICKS_A_ROUND / many->count; i++) {
        require(wits_crowd_tick(many->crowd, many->now++, NULL), "ticking");
    }
    return nanoseconds_each(wall_seconds() - start, TICKS_A_ROUND);
}

static void race_crowds(stage *on) {
    size_t before = on->live_bytes;
    troop large = muster(on, LARGE_CROWD, 1);
    time_crowd(&large);
    report_at_most("memory for an agent, all told", (double)(on->live_bytes - before) / LARGE_CROWD,
                   "bytes", 512);
    troop threaded = muster(on, LARGE_CROWD, 2);
    time_crowd(&threaded);
    troop small = muster(on, SMALL_CROWD, 1);
    double costs[3][ROUNDS];
    double growth[ROUNDS];
    double speed_up[ROUNDS];
    for (uint32_t round = 0; round < ROUNDS; round++) {
        costs[0][round] = time_crowd(&small);
        costs[1][round] = time_crowd(&large);
        costs[2][round] = time_crowd(&threaded);
        growth[round] = costs[1][round] / costs[0][round];
        speed_up[round] = costs[1][round] / costs[2][round];
    }
    for (uint32_t i = 0; i < LARGE_CROWD; i++) {
        require_agreement(&large.bots[i], &threaded.bots[i], "two threads");
    }
    report_figure("an agent in a crowd of 1,000", median(costs[0], ROUNDS), "ns");
    report_figure("an agent in a crowd of 100,000", median(costs[1], ROUNDS), "ns");
    report_figure("the same on two threads", median(costs[2], ROUNDS), "ns");
    report_at_most("100,000 over 1,000, for each agent", median(growth, ROUNDS), "times", 2);
    report_at_least("two threads over one", median(speed_up, ROUNDS), "times", 1.7);
    dismiss(&small);
    dismiss(&large);
    dismiss(&threaded);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: %s deathmatch.lap\n", argv[0]);
        return 2;
    }
    stage on = {0};
    on.runtime = counting_runtime(&on.live_bytes);
    invent_situations(on.situations);
    require(load_deathmatch_plan(on.runtime, argv[1], &on.brain), "loading the plan");
    puts("POSH: deathmatch.lap through the public API");
    race_the_floor(&on);
    race_the_behaviour_tree(&on);
    race_crowds(&on);
    wits_brain_release(on.brain);
    wits_runtime_destroy(on.runtime);
    return 0;
}
