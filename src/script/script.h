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
    WT_SCRIPT_RETRACT
} wt_script_verb;

typedef struct wt_script_name {
    const char *text; // NULL in a line that has no such name.
    wits_span span;
} wt_script_name;

typedef struct wt_script_line {
    wt_script_verb verb;
    wits_span span;
    wt_script_name action;
    wt_script_name sense;
    // If this is not NULL, the sense's answer is only for calls in which it equals `argument`.
    const char *variable;
    wits_value argument;
    wits_value value; // The answer, event, fact or pattern.
    const wits_result *results;
    uint32_t result_count;
    uint32_t ticks;
    wits_time time;
} wt_script_line;

typedef struct wt_script {
    wt_region region;
    wt_source source;
    WT_ARRAY(wt_script_line) lines;
} wt_script;

// Tells `log` of every mistake. Free the script whether or not it loads.
wits_status wt_script_load(wt_script *script, wits_runtime *runtime, const char *path,
                           wits_log log);
void wt_script_free(wt_script *script);

#endif
