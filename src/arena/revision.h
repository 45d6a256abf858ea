// A match's brains, loaded again from edited files. Nothing of the match changes meanwhile.
#ifndef WT_ARENA_REVISION_H
#define WT_ARENA_REVISION_H

#include "arena/lineup.h"

typedef struct wt_revision {
    wt_region region;
    WT_ARRAY(wits_file) files; // Those that differ from the match's, or that it lacks.
    // The brains that changed, what each has become, and whether that includes the library.
    wits_brain *from[WITS_ARENA_MAX_AGENTS];
    wits_brain *to[WITS_ARENA_MAX_AGENTS];
    bool uses_library[WITS_ARENA_MAX_AGENTS];
    uint32_t count;
} wt_revision;

// It goes on past a broken brain, to report on them all. Free it whether or not it loads.
wits_status wt_revision_load(wt_revision *revision, wits_match *match, const wits_reload_def *def);
void wt_revision_free(wt_revision *revision);

#endif
