// The connected part of a map where a match is played, and places spread evenly over it.
#ifndef WT_ARENA_DISTRICT_H
#define WT_ARENA_DISTRICT_H

#include "arena/terrain.h"

typedef struct wt_district {
    wits_cell *cells; // Outward from the first.
    uint32_t count;
} wt_district;

// Finds the cell of the largest connected area that is nearest to that area's middle. Gives
// WITS_ERROR_NOT_FOUND if the map is all wall.
wits_status wt_district_find_heart(const wt_terrain *terrain, const wits_allocator *allocator,
                                   wits_cell *heart);

// Takes up to `most` cells that can be walked to from the open cell `heart`, nearest first.
wits_status wt_district_grow(wt_district *district, const wt_terrain *terrain, wt_region *region,
                             wits_cell heart, uint32_t most);

// Fills `places` from index `given` up to `count`, each as far as can be from all before it, and
// clear of walls where there is room. With none given, the first is the heart.
wits_status wt_district_spread(const wt_district *district, const wt_terrain *terrain,
                               const wits_allocator *allocator, wits_cell *places, uint32_t given,
                               uint32_t count);

#endif
