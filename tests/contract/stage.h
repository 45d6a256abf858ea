// Runs each test once for each engine, and sets up crowds of actors.
#ifndef CONTRACT_STAGE_H
#define CONTRACT_STAGE_H

#include "base/compiler.h"
#include "contract/actor.h"
#include "contract/engines.h"
#include "support/support.h"

enum {
    MOST_ACTORS = 40,
    // Ticks within which a brain must have reacted. Engines differ, so tests ask for no fewer.
    A_WHILE = 10
};

#define FRAME WITS_MILLISECONDS(100)

// The `*state` of a test.
typedef struct contract {
    test_host host;
    const contract_engine *engine;
    const contract_sources *sources;
    wits_vocabulary *vocabulary;
    char errand_path[32];
} contract;

int contract_run(const struct CMUnitTest *tests, size_t count);

// Loads `source`, with `errand` as the brain of that name beside it.
wits_status try_load(contract *test, const char *source, const char *errand, wits_brain **brain);
wits_brain *load(contract *test, const char *source, const char *errand);

typedef struct stage {
    contract *test;
    wits_crowd *crowd;
    wits_time now;
    uint64_t work;
    uint32_t count;
    wits_agent agents[MOST_ACTORS];
    actor actors[MOST_ACTORS];
} stage;

// `def` may be NULL.
void stage_open(stage *on, contract *test, const wits_crowd_def *def);

// Fails the test unless every start has had its one stop.
void stage_close(stage *on);

// Adds a named agent that runs `source`, with the stock errand. `def` may be NULL.
actor *stage_add(stage *on, const char *source, const wits_agent_def *def);

// Opens the stage with one agent, and ticks until that is walking.
actor *stage_start_walking(stage *on, contract *test, const char *source);

// Adds guards and callers by turns, all busy and each writing to the next.
void stage_fill(stage *on, uint32_t count);

// Returns the last tick's report.
const wits_tick_report *stage_tick(stage *on, uint32_t count);

// Ticks while alarms come and go, as a function of the time alone.
void stage_play(stage *on, uint32_t count);

// Changes `alarm` or `done` as a sense, as a fact and by an event, since engines read all three.
void stage_set(stage *on, uint32_t index, const char *name, bool holds);

// Of every action's life so far.
uint64_t stage_hash(const stage *on);

void stage_reload(stage *on, const char *source, const char *errand);

#endif
