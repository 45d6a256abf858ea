// A crowd of puppets, with one action, `act`, that runs whatever a test puts in its part.
#ifndef TEST_TROUPE_H
#define TEST_TROUPE_H

#include <wits/wits.h>

#include "agent/puppet.h"
#include "logic/terms.h"

enum {
    MOST_PARTS = 128
};

// There is one, so that callbacks can reach it.
extern struct troupe {
    test_host host;
    wits_vocabulary *vocabulary;
    wits_crowd *crowd;
    wits_brain *brain; // "main act", which `cast` uses.
    uint32_t part_count;
    part parts[MOST_PARTS];
} troupe;

#define test_with_troupe(test) cmocka_unit_test_setup_teardown(test, troupe_setup, troupe_teardown)
int troupe_setup(void **state);
int troupe_teardown(void **state);

void use_crowd(wits_crowd_def def);
wits_brain *load_puppet(const char *source);
void use_brain(const char *source);

// A def with the brain, and a new part. `name` may be NULL.
wits_agent_def role(const char *name);
wits_agent cast_as(wits_agent_def def);
wits_agent cast(const char *name);

static inline part *part_of(wits_agent agent) {
    part *found = wits_agent_user(agent);
    assert_non_null(found);
    return found;
}

const wits_tick_report *tick(wits_time now);

// Has `agent` call `script` in one tick of the whole crowd.
const wits_tick_report *tick_with(wits_agent agent, void (*script)(const wits_call *call));

// Checks the journal, and empties it.
#define assert_journal(agent, text)                                                                \
    (assert_string_equal(part_of(agent)->journal, text), part_of(agent)->journal[0] = '\0')

// The matches, each followed by a space, with a * before those that are the crowd's.
const char *facts_of(wits_agent agent, const char *pattern);

#endif
