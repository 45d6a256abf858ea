// Distance fields, by Dijkstra's method. Steps have only two costs, so a plain queue for each
// stays sorted by itself, and no heap is needed.
#include "nav/pathfinder.h"

enum {
    STRAIGHT_WAVE,
    DIAGONAL_WAVE
};

// The straight ones come first.
static const wits_cell steps[8] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                   {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

// The walls among the nine cells centred on `cell`, a bit each in reading order.
static uint32_t walls_around(const wits_grid *grid, wits_cell cell) {
    uint64_t walls = 0;
    for (int32_t row = 0; row < 3; row++) {
        int32_t left = wt_grid_index(grid, (wits_cell){cell.x - 1, cell.y - 1 + row});
        walls |= (wt_bits_from(grid->planes[WT_ALONG_X].walls, left) & 7) << 3 * row;
    }
    return (uint32_t)walls;
}

WT_INLINE bool can_step(uint32_t walls, wits_cell step) {
    uint32_t touched =
        1U << (4 + step.x) | 1U << (4 + 3 * step.y) | 1U << (4 + 3 * step.y + step.x);
    return !(walls & touched);
}

static int32_t field_index(const wits_grid *grid, wits_cell cell) {
    return cell.y * grid->width + cell.x;
}

// A cell joins each wave once at most, since a later offer in the same wave is never cheaper.
WT_INLINE bool join_wave(wits_pathfinder *memory, const wits_grid *grid, int which,
                         wt_wave_entry entry) {
    uint8_t *queued = &memory->queued.items[field_index(grid, entry.cell)];
    if (*queued >> which & 1) {
        return true;
    }
    *queued |= (uint8_t)(1 << which);
    wt_wave *wave = &memory->waves[which];
    if (wave->entries.count == wave->entries.capacity && wave->front > wave->entries.count / 2) {
        wave->entries.count -= wave->front;
        memcpy(wave->entries.items, wave->entries.items + wave->front,
               wave->entries.count * sizeof entry);
        wave->front = 0;
    }
    return WT_PUSH(memory->allocator, &wave->entries, entry);
}

static uint64_t front_cost(const wt_wave *wave) {
    return wave->front < wave->entries.count ? wave->entries.items[wave->front].cost : UINT64_MAX;
}

static bool take_cheapest(wits_pathfinder *memory, wt_wave_entry *entry) {
    wt_wave *wave = &memory->waves[front_cost(&memory->waves[DIAGONAL_WAVE]) <
                                   front_cost(&memory->waves[STRAIGHT_WAVE])];
    if (wave->front == wave->entries.count) {
        return false;
    }
    *entry = wave->entries.items[wave->front++];
    return true;
}

WT_INLINE bool offer_step(wits_pathfinder *memory, const wits_grid *grid, wt_wave_entry from,
                          uint32_t walls, int way) {
    wt_wave_entry next = {from.cost + (way < 4 ? WT_STRAIGHT_COST : WT_DIAGONAL_COST),
                          {from.cell.x + steps[way].x, from.cell.y + steps[way].y}};
    return !can_step(walls, steps[way]) ||
           join_wave(memory, grid, way < 4 ? STRAIGHT_WAVE : DIAGONAL_WAVE, next);
}

// Written out, so that each way has its own constants and its own branch to predict.
static bool spread_from(wits_pathfinder *memory, const wits_grid *grid, wt_wave_entry from) {
    uint32_t walls = walls_around(grid, from.cell);
    return offer_step(memory, grid, from, walls, 0) && offer_step(memory, grid, from, walls, 1) &&
           offer_step(memory, grid, from, walls, 2) && offer_step(memory, grid, from, walls, 3) &&
           offer_step(memory, grid, from, walls, 4) && offer_step(memory, grid, from, walls, 5) &&
           offer_step(memory, grid, from, walls, 6) && offer_step(memory, grid, from, walls, 7);
}

wits_status wits_distances_fill(wits_pathfinder *pathfinder, const wits_grid *grid,
                                const wits_cell *sources, uint32_t count, float *distances) {
    if (!pathfinder || !grid || !distances || (count && !sources)) {
        return WITS_ERROR_ARGUMENT;
    }
    size_t cells = (size_t)grid->width * (size_t)grid->height;
    if (!WT_RESERVE(pathfinder->allocator, &pathfinder->queued, cells)) {
        return WITS_ERROR_MEMORY;
    }
    memset(pathfinder->queued.items, 0, cells);
    for (size_t at = 0; at < cells; at++) {
        distances[at] = WITS_UNREACHABLE;
    }
    for (size_t which = 0; which < WT_COUNT(pathfinder->waves); which++) {
        pathfinder->waves[which].front = pathfinder->waves[which].entries.count = 0;
    }
    bool ok = true;
    for (uint32_t at = 0; ok && at < count; at++) {
        ok = !wits_grid_is_open(grid, sources[at]) ||
             join_wave(pathfinder, grid, STRAIGHT_WAVE, (wt_wave_entry){0, sources[at]});
    }
    for (wt_wave_entry entry; ok && take_cheapest(pathfinder, &entry);) {
        int32_t at = field_index(grid, entry.cell);
        if (distances[at] == WITS_UNREACHABLE) {
            distances[at] = (float)((double)entry.cost / (double)WT_STRAIGHT_COST);
            pathfinder->queued.items[at] = 1 << STRAIGHT_WAVE | 1 << DIAGONAL_WAVE;
            ok = spread_from(pathfinder, grid, entry);
        }
    }
    return ok ? WITS_OK : WITS_ERROR_MEMORY;
}

bool wits_distances_step(const wits_grid *grid, const float *distances, wits_cell from,
                         wits_cell *next) {
    if (!wits_grid_is_open(grid, from)) {
        return false;
    }
    uint32_t walls = walls_around(grid, from);
    float here = distances[field_index(grid, from)];
    double least = WITS_UNREACHABLE;
    for (int way = 0; way < 8; way++) {
        if (!can_step(walls, steps[way])) {
            continue;
        }
        wits_cell cell = {from.x + steps[way].x, from.y + steps[way].y};
        float there = distances[field_index(grid, cell)];
        double total = (double)there + (way < 4 ? 1 : WT_ROOT_TWO);
        if (there < here && total < least) {
            least = total;
            *next = cell;
        }
    }
    return least < WITS_UNREACHABLE;
}
