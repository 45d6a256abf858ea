// One agent whose mind is several files, and a journal of what it does.
//
// Senses:  alarm, done, relieved, weight (which is 7). Facts: alarm, done, weighs(7).
// Actions: carry(what, amount), flee and rest go on for ever; nod finishes at once.
#ifndef CONTRACT_PORTER_H
#define CONTRACT_PORTER_H

#include <wits/inspect.h>
#include <wits/wits.h>

#include "support/support.h"

// Plain data, so a test rolls it back by assignment.
typedef struct porter_world {
    wits_time now;
    bool alarm;
    bool done;
    bool relieved;     // For rules, which cannot tell that a command has ended.
    uint32_t failures; // How many more times `carry` is to fail.
    uint32_t letters;  // That `carry` has seen.
    int32_t open;      // Starts less stops.
    // "+carry(apple,7) " for a start, and "-carry:interrupted " for a stop.
    char journal[4096];
    // The same from the trace, for called brains too, and with the depth first: "0+errand ".
    char trace[4096];
    uint64_t hash; // Of every run, with its time and its storage.
} porter_world;

typedef struct porter {
    test_host host;
    wits_vocabulary *vocabulary;
    wits_crowd *crowd;
    wits_agent agent;
    const wits_tick_report *report; // Of the last tick.
    char paths[4][24];
    uint32_t path_count;
    porter_world world;
} porter;

// These serve as a cmocka test's set-up and tear-down. Every start must have had its stop.
int porter_open(void **state);
int porter_close(void **state);

// The first file is the agent's own brain. `text` is borrowed.
void porter_file(porter *self, const char *name, const char *extension, const char *text);
wits_status porter_load(porter *self, wits_brain **brain);

// Replaces any crowd and world with new ones.
void porter_start(porter *self, uint32_t budget);
void porter_tick(porter *self, uint32_t count);

// Sets `alarm` or `done`, as a sense and as a fact.
void porter_set(porter *self, const char *name, bool holds);

// These also empty what they check.
#define assert_journal(self, text)                                                                 \
    (assert_string_equal((self)->world.journal, text), (self)->world.journal[0] = '\0')
#define assert_trace(self, text)                                                                   \
    (assert_string_equal((self)->world.trace, text), (self)->world.trace[0] = '\0')

#endif
