// Plays a recorded match again, and finds the first decision that differs once it has been changed.
//
// The caller owns the match, and so can record it, draw it, edit it and give it inputs:
//
//     wt_fork_create(runtime, &fork_def, &fork);
//     wits_match_def def = wt_fork_match_def(fork, my_threads_log_tracer_and_printer);
//     wits_match_create(runtime, &def, &match);
//     wits_match_step(match); wt_fork_follow(fork, match);    up to fork_def.step
//     wits_match_reload(match, ...);                          or wt_edits_apply; or nothing
//     wits_match_step(match); wt_fork_follow(fork, match);    to the end
//
// What was decided "then" comes from a twin match that is left alone, so a replay needs no
// thoughts.
#ifndef WT_FORK_H
#define WT_FORK_H

#include "fork/deeds.h"
#include "replay/replay.h"

typedef struct wt_fork wt_fork;

typedef struct wt_fork_def {
    wt_replay *replay; // It must outlive the fork, like `path`.
    const char *path;  // For messages.
    uint32_t step;     // The last that is played as it was recorded.
    bool drops_inputs; // Leave out those that were recorded for later steps.
    wits_log log;
} wt_fork_def;

// Gives WITS_ERROR_INPUT, and tells the log why, for a replay from other rules or a step past its
// end.
wits_status wt_fork_create(wits_runtime *runtime, const wt_fork_def *def, wt_fork **fork);

// Destroy the match first.
void wt_fork_destroy(wt_fork *fork);

// The recorded setup, with the fields of `host` that never change the course of a match.
wits_match_def wt_fork_match_def(wt_fork *fork, wits_match_def host);

// Call it after each step. Gives WITS_ERROR_INPUT, and tells the log, if this release turns out not
// to play the match as it was recorded.
wits_status wt_fork_follow(wt_fork *fork, wits_match *match);

typedef struct wt_difference {
    uint32_t step;
    uint32_t body;     // WITS_NONE if only the world differs.
    const char *agent; // Or NULL.
    // Whether the agent ran other actions. If not, the same ones had other effects.
    bool is_decision;
    wt_deed then;
    wt_deed now;
} wt_difference;

// NULL while the match has taken the recorded course. It lasts as long as the fork.
const wt_difference *wt_fork_difference(const wt_fork *fork);

#endif
