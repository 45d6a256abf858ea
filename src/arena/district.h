// The connected part of a map where a match is played, and places spread evenly over it.
#ifndef WT_ARENA_DISTRICT_H
#define WT_ARENA_DISTRICT_H

#include "arena/terrain.h"

typedef struct wt_district {
    wits_cell *cells; // Outward from the first.
    uint32_t count;
} wt_district;

// Takes up to `most` cells that can be walked to from the open cell `heart`, nearest first. Without
// a heart it starts in the middle of the largest area. It reports a map that has under `fewest`.
wits_status wt_district_choose(wt_district *district, const wt_terrain *terrain, wt_region *region,
                               const wits_cell *heart, uint32_t fewest, uint32_t most,
                               wits_log log);

// Fills `places` from index `given` up to `count`, each as far as can be from all before it, and
// clear of walls where there is room. With none given, the first is the heart.
wits_status wt_district_spread(const wt_district *district, const wt_terrain *terrain,
                               const wits_allocator *allocator, wits_cell *places, uint32_t given,
                               uint32_t count);

#endif
