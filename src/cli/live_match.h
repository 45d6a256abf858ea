// A match being played from the command line, with its recording and its viewer.
#ifndef WT_LIVE_MATCH_H
#define WT_LIVE_MATCH_H

#include "cli/jgomas/viewers.h"
#include "replay/recorder.h"
#include "toolkit/new_file.h"

typedef struct wt_live_match {
    wits_runtime *runtime;
    wits_log log;
    wits_match *match;
    wt_recorder *recorder; // Or NULL.
    wt_new_file file;
    wt_viewers viewers; // If the caller opens it, it is served at each step.
    bool narrating;
    const char *played; // The agent that the keys steer, or NULL.
    // While the viewer has the screen, diagnostics wait here.
    bool watching;
    wt_buffer held;
} wt_live_match;

// `record_path` may be NULL. The match must stay where it is. Close it whether or not it opens.
wits_status wt_live_match_open(wt_live_match *live, wits_runtime *runtime, wits_match_def def,
                               const char *record_path, bool record_thoughts);

// From now on, writes its events to standard error whenever it is not being watched.
wits_status wt_live_match_narrate(wt_live_match *live);

// Shows it in the terminal, until it ends or the user leaves. `played` may be NULL.
wits_status wt_live_match_watch(wt_live_match *live, double speed, const char *played);

// Plays what is left at `speed` times real time.
wits_status wt_live_match_pace(wt_live_match *live, double speed);

// Plays what is left at full speed, and puts the recording in place.
wits_status wt_live_match_finish(wt_live_match *live);

void wt_live_match_close(wt_live_match *live);

#endif
