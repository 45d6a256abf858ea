// The edits of a match's brains, in the order in which they take effect.
#ifndef WT_ARENA_RELOADS_H
#define WT_ARENA_RELOADS_H

#include <wits/arena.h>

#include "base/memory.h"

typedef struct wt_reloads {
    WT_ARRAY(wits_reload) all;
    uint32_t made;             // The rest are still to come.
    uint32_t shown;            // Those that have been events in a frame.
    WT_ARRAY(wits_file) files; // As the last one left them.
    // Brains that no agent has any more, into which the last step's events may still point.
    WT_ARRAY(wits_brain *) retired;
} wt_reloads;

// Checks the setup's reloads, and makes them the match's own. Call it once all files are read.
wits_status wt_reloads_load(wits_match *match);

// Just before a step, makes those that are for it. Fails only for lack of memory.
wits_status wt_reloads_make_due(wits_match *match);

// As a step begins, puts those that were made since the last one among its events.
void wt_reloads_show(wits_match *match);

void wt_reloads_free(wt_reloads *reloads, const wits_allocator *allocator);

#endif
