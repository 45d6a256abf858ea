// Planning agents in a game whose actions only write down that they were called.
#ifndef TEST_GOAP_RIG_H
#define TEST_GOAP_RIG_H

#include <wits/wits.h>

#include "logic/terms.h"

#define VILLAGE "(:domain \"" WITS_SOURCE_DIR "/examples/planning/village.pddl\")"
#define WORKER(sections) "(define (agent worker) " VILLAGE " (:track at holding) " sections ")"
#define EAT "(:goal eat :achieve (holding ration))"
#define FETCH                                                                                      \
    "(:facts (order ?item)) (:goal fetch :priority 5 :when (order ?item) :achieve (holding "       \
    "?item))"

#define FRAME WITS_MILLISECONDS(100)

typedef struct rig {
    test_host host;
    wits_vocabulary *vocabulary;
    wits_crowd_def crowd_def;
    wits_agent_def agent_def;
    wits_crowd *crowd;
    wits_agent agent; // The newest.
    wits_time now;
    const wits_tick_report *report;
    wits_result result;  // Of every action.
    double health;       // The sense Health.
    char journal[4096];  // Each start as "walk(home,shop) ", and each other stop than a finish.
    char reasons[16384]; // The plans, replans and goals set aside in the trace, a line for each.
    char description[2048];
} rig;

#define rig_test(test) cmocka_unit_test_setup_teardown(test, rig_setup, rig_teardown)
int rig_setup(void **state);
int rig_teardown(void **state);

wits_status rig_try_load(rig *self, const char *source, wits_brain **brain);

// Adds an agent, and creates the crowd if this is the first.
wits_agent rig_add(rig *self, const char *source);
void rig_reload(rig *self, const char *source);

// These take facts with blanks between them. One that starts with '-' is retracted.
void rig_tell(const rig *self, const char *facts);
void rig_share(const rig *self, const char *facts);

// A shop, a farm, a laboratory, an armory and a forest, all open; and a worker at home with coins.
void rig_village(rig *self, const char *source);

// Clears the journal and the reasons, and ticks.
void rig_tick(rig *self, uint32_t count);

// The newest agent's description, without its facts.
const char *rig_describe(rig *self);

#endif
