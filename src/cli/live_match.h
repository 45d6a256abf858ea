// A match being played from the command line, with its recording and its viewer.
#ifndef WT_LIVE_MATCH_H
#define WT_LIVE_MATCH_H

#include "cli/live_edits.h"
#include "fork/fork.h"
#include "jgomas/viewers.h"
#include "replay/recorder.h"
#include "toolkit/new_file.h"

typedef struct wt_live_match {
    wits_runtime *runtime;
    wits_log log;
    wits_match *match;
    wt_recorder *recorder; // Or NULL.
    wt_new_file file;
    wt_viewers viewers; // If the caller opens it, it is served at each step.
    wt_fork *fork;      // Or NULL.
    wt_live_edits edits;
    bool narrating;
    bool skipping;      // It is on its way to where it is forked.
    const char *played; // The agent that the keys steer, or NULL.
    // While the viewer has the screen, diagnostics wait here.
    bool watching;
    wt_buffer held;
    wt_buffer notice;    // What is shown over it,
    double notice_until; // and for how long.
    bool has_shown_difference;
} wt_live_match;

// `record_path` may be NULL. With `fork`, that says what is played, and `def` only how. The match
// must stay where it is. Close it whether or not it opens.
wits_status wt_live_match_open(wt_live_match *live, wits_runtime *runtime, wits_match_def def,
                               wt_fork *fork, const char *record_path, bool record_thoughts);

// Plays a fork silently up to `last_step`, and edits it there with the `files` that wt_edits_add
// takes and, with `all`, with whatever else has changed on the disk.
wits_status wt_live_match_branch(wt_live_match *live, uint32_t last_step, const char *const *files,
                                 uint32_t file_count, bool all);

// From now on, writes its events to standard error whenever it is not being watched.
wits_status wt_live_match_narrate(wt_live_match *live);

// Shows it in the terminal, until it ends or the user leaves. `played` may be NULL.
// Here and in wt_live_match_pace, a brain that is saved is reloaded.
wits_status wt_live_match_watch(wt_live_match *live, double speed, const char *played);

// Plays what is left at `speed` times real time.
wits_status wt_live_match_pace(wt_live_match *live, double speed);

// Plays what is left at full speed, and puts the recording in place.
wits_status wt_live_match_finish(wt_live_match *live);

void wt_live_match_close(wt_live_match *live);

#endif
