// One agent with a scripted vocabulary, and a diary of what its actions were asked to do.
//
// Senses of no declared type, false at first:  alarm done hungry level ready tired
// Typed senses:     health (number), armed (boolean), mood (text), sees($team: FRIEND or ENEMY)
// Actions that take any arguments:             eat flee jump rest walk wave
// With parameters:  go($place: HOME or BASE, $speed: a number, by default 1)
// With declared results:  shout (finishes), arm (finishes, changes armed), aim (runs or fails)
#ifndef TEST_POSH_RIG_H
#define TEST_POSH_RIG_H

#include <wits/inspect.h>
#include <wits/wits.h>

#include "base/buffer.h"
#include "support/support.h"

typedef struct rig_word {
    const char *name;
    struct rig *rig;
    wits_value answer;
    const char *results;
    struct rig_word *changes;
    wits_value changes_to;
} rig_word;

typedef struct rig {
    test_host host;
    wits_vocabulary *vocabulary;
    wits_crowd *crowd;
    wits_agent_def agent_def; // For the next rig_start.
    wits_brain *brain;        // The last one loaded.
    wits_agent agent;
    wits_time now;
    bool lint;
    bool show_variables; // Each run lists what it can see, as in walk{$speed=2}.
    int open_actions;
    rig_word words[24];
    size_t word_count;
    wt_buffer diary;
    char diary_text[8192];
} rig;

void rig_open(rig *test);
// Fails the test if memory leaked or an action was never stopped.
void rig_close(rig *test);

// The smallest plan round some drives, and one with other elements too.
#define DRIVES(drives) PLAN("", drives)
#define PLAN(elements, drives) "(" elements "(DC life (drives " drives ")))"

// Lists a test whose `*state` is an open rig.
#define test_with_rig(test) cmocka_unit_test_setup_teardown(test, rig_setup, rig_teardown)
int rig_setup(void **state);
int rig_teardown(void **state);

// Clears the log and loads `text` as plan.lap. `dialect` may be NULL.
wits_status rig_load(rig *test, const char *dialect, const char *text);
// The same, but returns the codes and places of the diagnostics.
const char *rig_codes(rig *test, const char *dialect, const char *text);
// Loads `marked` without its '@' signs, and expects these codes, parted by blanks, at those signs.
#define assert_findings(test, dialect, marked, codes)                                              \
    rig_assert_findings(test, dialect, marked, codes, __FILE__, __LINE__)
void rig_assert_findings(rig *test, const char *dialect, const char *marked, const char *codes,
                         const char *file, int line);
// Loads a plan and gives it to a new agent, at time 0.
void rig_start(rig *test, const char *dialect, const char *text);
// Replaces the agent with a new one for the brain that was loaded last.
void rig_replace_agent(rig *test);

void rig_answer(rig *test, const char *sense, wits_value answer);
void rig_set(rig *test, const char *sense, bool answer);
// A letter for each run: Running, Once, Finished or X for failed. The last repeats; at first, R.
void rig_results(rig *test, const char *action, const char *results);
// Each run of the action gives the sense this answer.
void rig_effect(rig *test, const char *action, const char *sense, bool answer);

// Ticks, and returns the diary: "+walk(1)" for a start, "walk" for a run, and for a stop "-walk"
// if it finished, "!walk" if it failed, and otherwise "~walk". Any outcome but a yield follows in
// square brackets, and " | " parts the ticks.
const char *rig_tick(rig *test, int count);
#define assert_ticks(test, count, diary) assert_string_equal(rig_tick(test, count), diary)

// Saves the agent, and restores that into the agent of `into`, which may be the same rig.
void rig_save_into(rig *test, rig *into);

#endif
