// The places that a map marks for a game, and those that it leaves to the game.
#ifndef WT_ARENA_MARKS_H
#define WT_ARENA_MARKS_H

#include "arena/district.h"
#include "arena/world.h"

// Reports a mark that is in a wall, or cut off from the cell `first`, which may be NULL.
bool wt_mark_is_reachable(const wt_terrain *terrain, const wits_mark *mark, const wits_cell *first);

// A game's places. Each is marked by its kind, and a kind that recurs may be marked as often.
typedef struct wt_sites {
    const char *const *kinds;
    uint32_t count;
    uint64_t placed;
    wits_cell cells[WT_SET_SIZE];
} wt_sites;

// Places those that the map marks. It reports mistakes, and gives WITS_ERROR_INPUT.
wits_status wt_sites_read(wt_sites *sites, const wt_terrain *terrain);

// Finds where the game is played, and spreads the rest of `wanted` over it. Of a map without
// marks, it uses at most `most_cells`.
wits_status wt_sites_complete(wt_sites *sites, const wt_world *world, uint64_t wanted,
                              uint32_t most_cells, wt_district *district);

#endif
