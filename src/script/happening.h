// What happens in a run, and the text in which `wits run` prints it.
#ifndef WT_HAPPENING_H
#define WT_HAPPENING_H

#include <wits/inspect.h>

#include "base/buffer.h"

typedef enum wt_happening_kind {
    WT_HAPPENING_TICK,
    WT_HAPPENING_INIT,
    WT_HAPPENING_RUN,
    WT_HAPPENING_DONE,
    WT_HAPPENING_END,
    WT_HAPPENING_PRINT,
    WT_HAPPENING_MACHINE, // Where a state machine stands.
    WT_HAPPENING_PLAN,    // A planning agent's goal and plan.
    WT_HAPPENING_STATE    // What an agent holds when the run is over.
} wt_happening_kind;

// "tick", "init", "run", "done", "end", "print", "states", "plan" or "state".
const char *wt_happening_word(wt_happening_kind kind);

typedef struct wt_happening {
    wt_happening_kind kind;
    uint64_t tick; // From 1.
    wits_time now;
    const char *agent;  // NULL for the start of a tick.
    const char *action; // For init, run and done.
    const wits_binding *variables;
    uint32_t variable_count;
    wits_result result;   // For run.
    wits_outcome outcome; // For end.
    wits_level level;     // For print.
    const char *text;     // For print, plan and state. It may have several lines.
    const wits_machine *machine;
    bool among_several; // Whether a trace must say which agent this is.
} wt_happening;

// Any status but WITS_OK ends the run with that status.
typedef struct wt_observer {
    wits_status (*observe)(void *context, const wt_happening *happening);
    void (*flush)(void *context); // Optional. Called now and then during long work.
    void *context;
} wt_observer;

// Adds whole lines, with control characters made harmless.
void wt_happening_format(const wt_happening *happening, wt_buffer *lines);

#endif
