// Reloads a match when its files are saved, and keeps what there is to say about the last save.
#ifndef WT_LIVE_EDITS_H
#define WT_LIVE_EDITS_H

#include "fork/edits.h"
#include "toolkit/watcher.h"

typedef struct wt_live_edits {
    wt_watcher watcher;
    wt_edits files;
    bool is_broken;   // The last save was refused.
    wt_buffer notice; // A headline, then a line for each error or for each thing that was reset.
    wt_buffer report; // All of its diagnostics, as they are printed.
} wt_live_edits;

// Make the match with the watcher's runtime. It must stay where it is, and be closed in any case.
wits_status wt_live_edits_open(wt_live_edits *edits, wits_runtime *runtime, wits_log log);
void wt_live_edits_close(wt_live_edits *edits);

// Call it often between steps. Returns whether there was a save, with a new notice and report.
bool wt_live_edits_follow(wt_live_edits *edits, wits_match *match);

#endif
