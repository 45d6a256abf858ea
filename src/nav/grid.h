// What a grid holds, and what steps across it cost.
#ifndef WT_NAV_GRID_H
#define WT_NAV_GRID_H

#include <wits/nav.h>

#include "base/memory.h"
#include "nav/plane.h"

// Their ratio is a convergent of the root of two, close enough that whole numbers put any two
// paths on the largest grid in their true order. Such a path costs less than 2 to the 54th.
#define WT_STRAIGHT_COST UINT64_C(93222358)
#define WT_DIAGONAL_COST UINT64_C(131836323)
#define WT_ROOT_TWO 1.4142135623730951

typedef enum wt_axis {
    WT_ALONG_X,
    WT_ALONG_Y
} wt_axis;

struct wits_grid {
    const wits_allocator *allocator;
    int32_t width;
    int32_t height;
    wt_plane planes[2]; // By wt_axis: the rows, then the columns.
    // These have an entry for each bit of the rows, and are indexed by wt_grid_index.
    uint32_t *regions;
    int32_t *flood_queue; // Kept here so that an edit cannot fail.
    uint32_t next_region;
};

static inline bool wt_grid_contains(const wits_grid *grid, wits_cell cell) {
    return (uint32_t)cell.x < (uint32_t)grid->width && (uint32_t)cell.y < (uint32_t)grid->height;
}

// The cell may be one step off the grid.
static inline int32_t wt_grid_index(const wits_grid *grid, wits_cell cell) {
    return wt_plane_index(&grid->planes[WT_ALONG_X], cell.x, cell.y);
}

static inline uint32_t wt_grid_index_count(const wits_grid *grid) {
    return (uint32_t)grid->planes[WT_ALONG_X].words * 64;
}

static inline bool wt_grid_wall_at(const wits_grid *grid, int32_t index) {
    return wt_bit_at(grid->planes[WT_ALONG_X].walls, index);
}

// Region numbers run from 1 to this, and then start afresh.
#define WT_LAST_REGION (UINT32_MAX - 8)

void wt_regions_label_all(wits_grid *grid);

// Brings the regions up to date after the cell at `index` has changed.
void wt_regions_update(wits_grid *grid, int32_t index);

#endif
