// The working memory of searches. It only ever grows, and no search has to clear it all.
#ifndef WT_NAV_PATHFINDER_H
#define WT_NAV_PATHFINDER_H

#include "nav/grid.h"

// A cell at which a shortest path may turn.
typedef struct wt_jump_point {
    uint64_t cost;
    int32_t index; // See wt_grid_index.
    uint32_t parent;
    int16_t x;
    int16_t y;
    int16_t sign; // With `axis`, the way it was entered.
    uint8_t axis;
    bool expanded;
} wt_jump_point;

typedef struct wt_open_cell {
    uint64_t rank; // The least is expanded first.
    uint32_t point;
} wt_open_cell;

typedef struct wt_goal {
    wits_cell cell;
    uint32_t number;  // In the caller's list.
    uint32_t next[2]; // By wt_axis: the next goal on the same line, from 1; or 0.
} wt_goal;

typedef struct wt_wave_entry {
    uint64_t cost;
    wits_cell cell;
} wt_wave_entry;

// A queue of cells, in order of cost.
typedef struct wt_wave {
    WT_ARRAY(wt_wave_entry) entries;
    uint32_t front;
} wt_wave;

struct wits_pathfinder {
    const wits_allocator *allocator;

    WT_ARRAY(wt_jump_point) points;
    // For each cell, its place in `points`. An entry counts only if that point names the cell, so
    // old ones do no harm.
    WT_ARRAY(uint32_t) point_at;
    WT_ARRAY(wt_open_cell) open; // A binary heap.
    WT_ARRAY(wt_goal) goals;
    // By wt_axis and line, the first goal on it, from 1. All 0 between searches.
    uint32_t first_goal[2][WITS_GRID_MAX_SIDE];
    WT_ARRAY(wits_cell) waypoints;

    wt_wave waves[2];         // Cells reached by a straight step, and by a diagonal one.
    WT_ARRAY(uint8_t) queued; // For each cell, a bit for each wave that it has joined.
};

#endif
