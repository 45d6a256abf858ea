// Shortest paths by jump point search (Harabor and Grastien, 2011 and 2014).
//
// Among equally short paths it follows only those that go diagonally first. Such a path turns only
// just past the end of a wall, so a straight run skips to the next stop bit, 64 cells at a time. A
// diagonal run queues none of its own cells: it sends out two straight runs from each.
#include <stdlib.h>

#include "nav/pathfinder.h"

enum {
    // With more goals than this, the estimate is to the box round them and not to each.
    FEW_GOALS = 8,
    // The low bits of a rank favour the point nearer the goal.
    TIE_BITS = 10
};

typedef struct search {
    wits_pathfinder *memory;
    const wits_grid *grid;
    wits_cell least; // The box round the goals.
    wits_cell most;
    uint32_t parent; // The point being expanded.
    bool out_of_memory;
    struct {
        uint64_t cost;
        const wt_goal *goal;
        uint32_t parent;
    } best;
} search;

static uint64_t octile_cost(int32_t dx, int32_t dy) {
    return (uint64_t)WT_MAX(dx, dy) * WT_STRAIGHT_COST +
           (uint64_t)WT_MIN(dx, dy) * (WT_DIAGONAL_COST - WT_STRAIGHT_COST);
}

static int32_t gap_to_range(int32_t value, int32_t least, int32_t most) {
    int32_t gap = WT_MAX(least - value, value - most);
    return WT_MAX(gap, 0);
}

static uint64_t rank_of(const search *state, wits_cell cell, uint64_t cost) {
    int32_t dx = gap_to_range(cell.x, state->least.x, state->most.x);
    int32_t dy = gap_to_range(cell.y, state->least.y, state->most.y);
    uint64_t estimate = octile_cost(dx, dy);
    uint32_t count = state->memory->goals.count;
    if (count > 1 && count <= FEW_GOALS) {
        estimate = UINT64_MAX;
        for (uint32_t at = 0; at < count; at++) {
            wits_cell goal = state->memory->goals.items[at].cell;
            uint64_t to_goal = octile_cost(abs(goal.x - cell.x), abs(goal.y - cell.y));
            estimate = WT_MIN(estimate, to_goal);
        }
    }
    return (cost + estimate) << TIE_BITS | (uint64_t)WT_MIN(dx + dy, (1 << TIE_BITS) - 1);
}

static void sift_up(wt_open_cell *heap, uint32_t hole, wt_open_cell entry) {
    while (hole > 0 && entry.rank < heap[(hole - 1) / 2].rank) {
        heap[hole] = heap[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    heap[hole] = entry;
}

// The hole sinks to a leaf without a branch to mispredict, and the last entry rises from there.
static wt_open_cell pop_open(wits_pathfinder *memory) {
    wt_open_cell *heap = memory->open.items;
    wt_open_cell least = heap[0];
    uint32_t last = --memory->open.count;
    uint32_t hole = 0;
    for (uint32_t child = 1; child < last; child = 2 * hole + 1) {
        child += heap[child + 1].rank < heap[child].rank;
        heap[hole] = heap[child];
        hole = child;
    }
    sift_up(heap, hole, heap[last]);
    return least;
}

// Queues a jump point, unless it has been reached as cheaply.
static void reach_point(search *state, wits_cell cell, uint64_t cost, wt_axis axis, int32_t sign) {
    wits_pathfinder *memory = state->memory;
    int32_t index = wt_grid_index(state->grid, cell);
    uint32_t point = memory->point_at.items[index];
    bool known = point < memory->points.count && memory->points.items[point].index == index;
    if (known && memory->points.items[point].cost <= cost) {
        return;
    }
    if (!WT_RESERVE(memory->allocator, &memory->points, memory->points.count + 1) ||
        !WT_RESERVE(memory->allocator, &memory->open, memory->open.count + 1)) {
        state->out_of_memory = true;
        return;
    }
    if (!known) {
        point = memory->point_at.items[index] = memory->points.count++;
    }
    memory->points.items[point] = (wt_jump_point){
        .cost = cost,
        .index = index,
        .parent = state->parent,
        .x = (int16_t)cell.x,
        .y = (int16_t)cell.y,
        .sign = (int16_t)sign,
        .axis = (uint8_t)axis,
    };
    sift_up(memory->open.items, memory->open.count++,
            (wt_open_cell){rank_of(state, cell, cost), point});
}

// Notes any goal that lies on a straight run of `steps` from `cell`, either end included.
WT_NOINLINE static void reach_goals(search *state, wits_cell cell, uint64_t cost, wt_axis axis,
                                    int32_t sign, int32_t steps) {
    uint32_t link = state->memory->first_goal[axis][axis == WT_ALONG_X ? cell.y : cell.x];
    while (link) {
        const wt_goal *goal = &state->memory->goals.items[link - 1];
        link = goal->next[axis];
        int32_t ahead = sign * (axis == WT_ALONG_X ? goal->cell.x - cell.x : goal->cell.y - cell.y);
        if (ahead < 0 || ahead > steps) {
            continue;
        }
        uint64_t total = cost + (uint64_t)ahead * WT_STRAIGHT_COST;
        if (total < state->best.cost || (total == state->best.cost && goal < state->best.goal)) {
            state->best.cost = total;
            state->best.goal = goal;
            state->best.parent = state->parent;
        }
    }
}

// Returns whether the first step was open.
WT_INLINE bool run_straight(search *state, wits_cell cell, uint64_t cost, wt_axis axis,
                            int32_t sign) {
    const wt_plane *plane = &state->grid->planes[axis];
    int32_t line = axis == WT_ALONG_X ? cell.y : cell.x;
    int32_t index = wt_plane_index(plane, axis == WT_ALONG_X ? cell.x : cell.y, line);
    const uint64_t *stops = sign > 0 ? plane->stops_forward : plane->stops_back;
    int32_t steps = 1 + wt_clear_run(stops, index + sign, sign, INT32_MAX);
    if (WT_UNLIKELY(state->memory->first_goal[axis][line])) {
        reach_goals(state, cell, cost, axis, sign, steps);
    }
    if (wt_bit_at(plane->walls, index + sign * steps)) {
        return steps > 1;
    }
    *(axis == WT_ALONG_X ? &cell.x : &cell.y) += sign * steps;
    reach_point(state, cell, cost + (uint64_t)steps * WT_STRAIGHT_COST, axis, sign);
    return true;
}

// Covers the quarter of the plane that lies ahead of `cell`, with its two edges.
WT_INLINE void sweep_toward(search *state, wits_cell cell, uint64_t cost, int32_t dx, int32_t dy) {
    for (;;) {
        bool x_open = run_straight(state, cell, cost, WT_ALONG_X, dx);
        bool y_open = run_straight(state, cell, cost, WT_ALONG_Y, dy);
        cell.x += dx;
        cell.y += dy;
        cost += WT_DIAGONAL_COST;
        if (!x_open || !y_open || wt_grid_wall_at(state->grid, wt_grid_index(state->grid, cell))) {
            return;
        }
    }
}

// Each direction gets its own copy of the loop, with the signs as constants.
static void sweep(search *state, wits_cell cell, uint64_t cost, int32_t dx, int32_t dy) {
    if (dx > 0 && dy > 0) {
        sweep_toward(state, cell, cost, 1, 1);
    } else if (dx > 0) {
        sweep_toward(state, cell, cost, 1, -1);
    } else if (dy > 0) {
        sweep_toward(state, cell, cost, -1, 1);
    } else {
        sweep_toward(state, cell, cost, -1, -1);
    }
}

// A path goes on ahead, or turns round a wall that has just ended on either side.
static void expand(search *state, wt_jump_point point) {
    const wits_grid *grid = state->grid;
    int32_t stride = grid->planes[WT_ALONG_X].stride;
    bool along_x = point.axis == WT_ALONG_X;
    int32_t ahead = point.sign * (along_x ? 1 : stride);
    for (int32_t side = -1; side <= 1; side += 2) {
        int32_t beside = point.index + side * (along_x ? stride : 1);
        if (!wt_grid_wall_at(grid, beside) && wt_grid_wall_at(grid, beside - ahead)) {
            sweep(state, (wits_cell){point.x, point.y}, point.cost, along_x ? point.sign : side,
                  along_x ? side : point.sign);
        }
    }
}

// Whether a point that is still open could lead to a nearer goal, or an earlier one as near.
static bool could_improve(const search *state) {
    const wits_pathfinder *memory = state->memory;
    if (memory->open.count == 0) {
        return false;
    }
    uint64_t bound = memory->open.items[0].rank >> TIE_BITS;
    return bound < state->best.cost ||
           (bound == state->best.cost && state->best.goal != memory->goals.items);
}

// The start is point 0. It is swept in all four quarters, and not taken from the heap.
static void explore(search *state, wits_cell from) {
    wits_pathfinder *memory = state->memory;
    memory->points.count = memory->open.count = 0;
    reach_point(state, from, 0, WT_ALONG_X, 1);
    memory->open.count = 0;
    for (int32_t quarter = 0; quarter < 4 && !state->out_of_memory; quarter++) {
        sweep(state, from, 0, quarter & 1 ? -1 : 1, quarter & 2 ? -1 : 1);
    }
    while (!state->out_of_memory && could_improve(state)) {
        state->parent = pop_open(memory).point;
        wt_jump_point *point = &memory->points.items[state->parent];
        if (!point->expanded) {
            point->expanded = true;
            expand(state, *point);
        }
    }
}

// Keeps the goals that can be reached, and files each under its row and its column.
static bool list_goals(search *state, wits_cell from, const wits_cell *cells, uint32_t count) {
    wits_pathfinder *memory = state->memory;
    memory->goals.count = 0;
    if (!WT_RESERVE(memory->allocator, &memory->goals, count)) {
        return false;
    }
    for (uint32_t number = 0; number < count; number++) {
        wits_cell cell = cells[number];
        if (!wits_grid_connected(state->grid, from, cell)) {
            continue;
        }
        uint32_t *row = &memory->first_goal[WT_ALONG_X][cell.y];
        uint32_t *column = &memory->first_goal[WT_ALONG_Y][cell.x];
        memory->goals.items[memory->goals.count] = (wt_goal){cell, number, {*row, *column}};
        *row = *column = ++memory->goals.count;
        state->least = (wits_cell){WT_MIN(state->least.x, cell.x), WT_MIN(state->least.y, cell.y)};
        state->most = (wits_cell){WT_MAX(state->most.x, cell.x), WT_MAX(state->most.y, cell.y)};
    }
    return true;
}

static void unfile_goals(wits_pathfinder *memory) {
    for (uint32_t at = 0; at < memory->goals.count; at++) {
        memory->first_goal[WT_ALONG_X][memory->goals.items[at].cell.y] = 0;
        memory->first_goal[WT_ALONG_Y][memory->goals.items[at].cell.x] = 0;
    }
}

static bool cover_grid(wits_pathfinder *memory, const wits_grid *grid) {
    uint32_t count = wt_grid_index_count(grid);
    if (count <= memory->point_at.count) {
        return true;
    }
    if (!WT_RESERVE(memory->allocator, &memory->point_at, count)) {
        return false;
    }
    memset(memory->point_at.items, 0, count * sizeof *memory->point_at.items);
    memory->point_at.count = count;
    return true;
}

// Walks back from the goal. Each jump is a diagonal leg and then a straight one, and either may
// be empty. The waypoints are written from the end of their array.
static wits_status trace_path(const search *state, wits_path *path) {
    wits_pathfinder *memory = state->memory;
    const wt_jump_point *points = memory->points.items;
    size_t most = 3;
    for (uint32_t point = state->best.parent; point != 0; point = points[point].parent) {
        most += 2;
    }
    if (!WT_RESERVE(memory->allocator, &memory->waypoints, most)) {
        return WITS_ERROR_MEMORY;
    }
    wits_cell *end = memory->waypoints.items + most;
    wits_cell *first = end - 1;
    *first = state->best.goal->cell;
    int32_t straight_steps = 0;
    int32_t diagonal_steps = 0;
    for (uint32_t point = state->best.parent; point != WITS_NONE;
         point = point ? points[point].parent : WITS_NONE) {
        wits_cell origin = {points[point].x, points[point].y};
        int32_t dx = first->x - origin.x;
        int32_t dy = first->y - origin.y;
        int32_t diagonal = WT_MIN(abs(dx), abs(dy));
        int32_t straight = abs(abs(dx) - abs(dy));
        if (diagonal && straight) {
            *--first = (wits_cell){origin.x + (dx > 0 ? diagonal : -diagonal),
                                   origin.y + (dy > 0 ? diagonal : -diagonal)};
        }
        if (diagonal || straight) {
            *--first = origin;
        }
        straight_steps += straight;
        diagonal_steps += diagonal;
    }
    *path = (wits_path){
        .cells = first,
        .count = (uint32_t)(end - first),
        .goal = state->best.goal->number,
        .length = straight_steps + diagonal_steps * WT_ROOT_TWO,
    };
    return WITS_OK;
}

wits_status wits_path_find_nearest(wits_pathfinder *pathfinder, const wits_grid *grid,
                                   wits_cell from, const wits_cell *goals, uint32_t count,
                                   wits_path *path) {
    if (!path) {
        return WITS_ERROR_ARGUMENT;
    }
    *path = (wits_path){.goal = WITS_NONE};
    if (!pathfinder || !grid || (count && !goals)) {
        return WITS_ERROR_ARGUMENT;
    }
    search state = {
        .memory = pathfinder,
        .grid = grid,
        .least = {INT32_MAX, INT32_MAX},
        .best.cost = UINT64_MAX,
    };
    if (!cover_grid(pathfinder, grid) || !list_goals(&state, from, goals, count)) {
        return WITS_ERROR_MEMORY;
    }
    if (pathfinder->goals.count > 0) {
        explore(&state, from);
        unfile_goals(pathfinder);
    }
    if (state.out_of_memory) {
        return WITS_ERROR_MEMORY;
    }
    return state.best.goal ? trace_path(&state, path) : WITS_ERROR_NOT_FOUND;
}

wits_status wits_path_find(wits_pathfinder *pathfinder, const wits_grid *grid, wits_cell from,
                           wits_cell to, wits_path *path) {
    return wits_path_find_nearest(pathfinder, grid, from, &to, 1, path);
}
