// A script: what the world answers and does, line by line. One language serves every engine.
// A new kind of line is a verb here, a row of the table in script.c, and a case in run.c.
#ifndef WT_SCRIPT_H
#define WT_SCRIPT_H

#include <wits/vocabulary.h>

#include "base/source.h"

typedef enum wt_script_verb {
    WT_SCRIPT_SENSE,
    WT_SCRIPT_ACTION,
    WT_SCRIPT_EFFECT,
    WT_SCRIPT_TIME,
    WT_SCRIPT_TICK,
    WT_SCRIPT_EVENT,
    WT_SCRIPT_FACT,
    WT_SCRIPT_RETRACT,
    WT_SCRIPT_MAIL,
    WT_SCRIPT_RESUME,
    WT_SCRIPT_EXPECT,
    WT_SCRIPT_SHARED,
    // These say who takes part, wherever they stand.
    WT_SCRIPT_BRAIN,
    WT_SCRIPT_AGENT,
    WT_SCRIPT_GAME,
    WT_SCRIPT_DIALECT,
    WT_SCRIPT_SEED,
    WT_SCRIPT_DECLARE,
    WT_SCRIPT_TEST
} wt_script_verb;

typedef struct wt_script_name {
    const char *text; // NULL in a line that has no such name.
    wits_span span;
} wt_script_name;

// In place of a sense's or an action's name, it stands for all that have no line of their own.
#define WT_SCRIPT_ALL_OTHERS "*"

// Which calls of a sense or an action a line is about. When zeroed, all of them.
typedef struct wt_call_filter {
    wits_value arguments; // A list of patterns for the first arguments, or nil.
    const char *variable; // NULL, or one that must equal `value`.
    wits_value value;
} wt_call_filter;

typedef struct wt_script_call {
    wt_script_name name;
    wt_call_filter filter;
} wt_script_call;

typedef enum wt_claim {
    WT_CLAIM_RUNNING,
    WT_CLAIM_RAN,
    WT_CLAIM_STARTED,
    WT_CLAIM_STOPPED,
    WT_CLAIM_IDLE,
    WT_CLAIM_CHOSE,
    WT_CLAIM_STATE,
    WT_CLAIM_DATA,
    WT_CLAIM_FACT,
    WT_CLAIM_PRINTED,
    WT_CLAIM_SENT,
    WT_CLAIM_END
} wt_claim;

typedef struct wt_expectation {
    wt_claim claim;
    bool negated;
    wits_span span; // What follows the word `expect`.
    const wt_script_call *calls;
    uint32_t call_count;
} wt_expectation;

typedef struct wt_script_line {
    wt_script_verb verb;
    wits_span span;
    wt_script_name agent; // The only one that the line is for.
    wt_script_name action;
    wt_script_name sense;
    wt_call_filter filter; // Of the sense.
    // The file, game, dialect, title, other agent, node, variable or outcome that the line names.
    wt_script_name name;
    wt_script_name second; // A brain's agent, or the verb of mail.
    // The answer, event, fact, pattern or text; or the bytes of a save.
    wits_value value;
    const char *const *services; // They end in NULL.
    const wits_result *results;
    uint32_t result_count;
    uint32_t ticks;
    wits_time time;
    uint64_t seed;
    wt_script_verb effect; // WT_SCRIPT_SENSE, _FACT or _RETRACT.
    uint32_t only_run;     // Which of the action's next runs has the effect, from 1; or 0 for all.
    const wits_word *word; // What is declared.
    wt_expectation expectation;
} wt_script_line;

typedef struct wt_script {
    wt_region region;
    wt_source source;
    WT_ARRAY(wt_script_line) lines;
} wt_script;

// These tell `log` of every mistake. Free the script whether or not it loads.
wits_status wt_script_load(wt_script *script, wits_runtime *runtime, const char *path,
                           wits_log log);
wits_status wt_script_load_text(wt_script *script, wits_runtime *runtime, const char *path,
                                const char *text, wits_log log);
void wt_script_free(wt_script *script);

// A script without `test` lines is one test.
uint32_t wt_script_test_count(const wt_script *script);

// Makes a script of one test's lines, after those that all tests share. It borrows from `script`.
// Free it whether or not this works.
wits_status wt_script_pick_test(const wt_script *script, uint32_t index, wt_script *test);

// The last line with this verb, or NULL.
const wt_script_line *wt_script_find(const wt_script *script, wt_script_verb verb);

#endif
