// Which cells a path joins, kept exact through edits. As no step cuts a corner, two cells are
// joined exactly when straight steps join them.
#include "nav/grid.h"

// Passing labels, above any region's.
#define FLOOD_MARK (UINT32_MAX - 1)
#define UNLABELLED UINT32_MAX

// A breadth-first fill. Two can share the grid's queue, one from each end.
typedef struct flood {
    int32_t *queue;
    int32_t direction; // In which the queue grows: 1 or -1.
    int32_t visited;
    int32_t count;
    uint32_t region; // That it spreads over.
    uint32_t mark;   // That it leaves.
} flood;

// Clockwise from north.
static int32_t neighbour(const wits_grid *grid, int32_t index, int side) {
    int32_t step = side % 2 ? 1 : -grid->planes[WT_ALONG_X].stride;
    return side % 4 < 2 ? index + step : index - step;
}

static void flood_claim(wits_grid *grid, flood *fill, int32_t index) {
    grid->regions[index] = fill->mark;
    fill->queue[fill->count++ * fill->direction] = index;
}

static flood flood_start(wits_grid *grid, int32_t index, int32_t direction, uint32_t mark) {
    flood fill = {
        .queue = grid->flood_queue + (direction > 0 ? 0 : wt_grid_index_count(grid) - 1),
        .direction = direction,
        .region = grid->regions[index],
        .mark = mark,
    };
    flood_claim(grid, &fill, index);
    return fill;
}

static bool flood_is_done(const flood *fill) {
    return fill->visited == fill->count;
}

// Spreads from one more cell. Returns whether it touched a cell marked `rival`.
static bool flood_spread(wits_grid *grid, flood *fill, uint32_t rival) {
    int32_t index = fill->queue[fill->visited++ * fill->direction];
    bool touched = false;
    for (int side = 0; side < 4; side++) {
        int32_t next = neighbour(grid, index, side);
        touched |= grid->regions[next] == rival;
        if (grid->regions[next] == fill->region) {
            flood_claim(grid, fill, next);
        }
    }
    return touched;
}

static void flood_label(wits_grid *grid, const flood *fill, uint32_t region) {
    for (int32_t at = 0; at < fill->count; at++) {
        grid->regions[fill->queue[at * fill->direction]] = region;
    }
}

void wt_regions_label_all(wits_grid *grid) {
    int32_t count = (int32_t)wt_grid_index_count(grid);
    for (int32_t index = 0; index < count; index++) {
        grid->regions[index] = wt_grid_wall_at(grid, index) ? 0 : UNLABELLED;
    }
    grid->next_region = 1;
    for (int32_t index = 0; index < count; index++) {
        if (grid->regions[index] == UNLABELLED) {
            flood fill = flood_start(grid, index, 1, grid->next_region++);
            while (!flood_is_done(&fill)) {
                flood_spread(grid, &fill, 0);
            }
        }
    }
}

// Floods from two cells by turns, so that the work is bounded by the smaller side. If their regions
// differ, the smaller takes the other's. If not, a side that runs out before they meet gets a new
// one.
static void race(wits_grid *grid, int32_t a, int32_t b) {
    flood fills[2];
    fills[0] = flood_start(grid, a, 1, FLOOD_MARK);
    fills[1] = flood_start(grid, b, -1, FLOOD_MARK - 1);
    flood *mover = &fills[0];
    flood *other = &fills[1];
    bool one_region = mover->region == other->region;
    uint32_t region = mover->region;
    while (!flood_spread(grid, mover, other->mark) || !one_region) {
        if (flood_is_done(mover)) {
            region = one_region ? grid->next_region++ : other->region;
            break;
        }
        flood *waiting = mover;
        mover = other;
        other = waiting;
    }
    flood_label(grid, mover, region);
    flood_label(grid, other, other->region);
}

static void join_around(wits_grid *grid, int32_t index) {
    for (int side = 0; side < 4; side++) {
        int32_t next = neighbour(grid, index, side);
        if (grid->regions[next] == 0 || grid->regions[next] == grid->regions[index]) {
            continue;
        }
        if (grid->regions[index] == 0) {
            grid->regions[index] = grid->regions[next];
        } else {
            race(grid, index, next);
        }
    }
    if (grid->regions[index] == 0) {
        grid->regions[index] = grid->next_region++;
    }
}

static void part_around(wits_grid *grid, int32_t index) {
    grid->regions[index] = 0;
    // One neighbour stands for each group that stays joined round the new wall.
    int32_t ends[4];
    int count = 0;
    for (int side = 0; side < 4; side++) {
        int32_t here = neighbour(grid, index, side);
        bool joins_next = grid->regions[neighbour(grid, here, side + 1)] &&
                          grid->regions[neighbour(grid, index, side + 1)];
        if (grid->regions[here] && !joins_next) {
            ends[count++] = here;
        }
    }
    for (int first = 0; first < count; first++) {
        for (int second = first + 1; second < count; second++) {
            if (grid->regions[ends[first]] == grid->regions[ends[second]]) {
                race(grid, ends[first], ends[second]);
            }
        }
    }
}

void wt_regions_update(wits_grid *grid, int32_t index) {
    if (grid->next_region > WT_LAST_REGION) {
        wt_regions_label_all(grid);
    } else if (wt_grid_wall_at(grid, index)) {
        part_around(grid, index);
    } else {
        join_around(grid, index);
    }
}

uint32_t wits_grid_region(const wits_grid *grid, wits_cell cell) {
    return wt_grid_contains(grid, cell) ? grid->regions[wt_grid_index(grid, cell)] : 0;
}

bool wits_grid_connected(const wits_grid *grid, wits_cell a, wits_cell b) {
    uint32_t region = wits_grid_region(grid, a);
    return region != 0 && region == wits_grid_region(grid, b);
}

typedef struct nearest {
    wits_cell target;
    uint32_t region;
    wits_cell best;
    uint64_t squared; // The distance to `best`; UINT64_MAX while there is none.
} nearest;

static void consider(const wits_grid *grid, nearest *search, wits_cell cell) {
    uint32_t region = wits_grid_region(grid, cell);
    if (region == 0 || (search->region && region != search->region)) {
        return;
    }
    int64_t dx = (int64_t)cell.x - search->target.x;
    int64_t dy = (int64_t)cell.y - search->target.y;
    uint64_t squared = (uint64_t)(dx * dx) + (uint64_t)(dy * dy);
    if (squared < search->squared ||
        (squared == search->squared &&
         wt_grid_index(grid, cell) < wt_grid_index(grid, search->best))) {
        search->best = cell;
        search->squared = squared;
    }
}

bool wits_grid_nearest_open(const wits_grid *grid, wits_cell cell, uint32_t region,
                            wits_cell *found) {
    nearest search = {.target = cell, .region = region, .squared = UINT64_MAX};
    int32_t x = WT_MAX(0, WT_MIN(cell.x, grid->width - 1));
    int32_t y = WT_MAX(0, WT_MIN(cell.y, grid->height - 1));
    int32_t side = WT_MAX(grid->width, grid->height);
    for (int32_t ring = 0; ring < side && (uint64_t)ring * (uint64_t)ring <= search.squared;
         ring++) {
        for (int32_t along = -ring; along <= ring; along++) {
            consider(grid, &search, (wits_cell){x + along, y - ring});
            consider(grid, &search, (wits_cell){x + along, y + ring});
            consider(grid, &search, (wits_cell){x - ring, y + along});
            consider(grid, &search, (wits_cell){x + ring, y + along});
        }
    }
    if (search.squared == UINT64_MAX) {
        return false;
    }
    *found = search.best;
    return true;
}
