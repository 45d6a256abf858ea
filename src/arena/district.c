#include "arena/district.h"

#include "base/diagnostic.h"

typedef struct flood {
    const wt_terrain *terrain;
    uint8_t *closed; // Walls, and cells that were reached.
    wits_cell *queue;
    size_t size;
} flood;

static bool flood_open(flood *water, const wt_terrain *terrain, const wits_allocator *allocator) {
    water->terrain = terrain;
    water->size = (size_t)terrain->width * (size_t)terrain->height;
    water->closed = wt_alloc(allocator, water->size);
    water->queue = wt_alloc(allocator, water->size * sizeof(wits_cell));
    if (!water->closed || !water->queue) {
        return false;
    }
    memcpy(water->closed, terrain->walls, water->size);
    return true;
}

static void flood_close(flood *water, const wits_allocator *allocator) {
    wt_free(allocator, water->closed, water->size);
    wt_free(allocator, water->queue, water->size * sizeof(wits_cell));
}

// Leaves the cells that it reached in the queue, and returns how many.
static uint32_t flood_from(flood *water, wits_cell start, uint32_t most) {
    static const wits_cell sides[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    const wt_terrain *terrain = water->terrain;
    uint32_t count = 0;
    water->queue[count++] = start;
    water->closed[wt_terrain_index(terrain, start)] = 1;
    for (uint32_t done = 0; done < count && count < most; done++) {
        wits_cell cell = water->queue[done];
        for (uint32_t i = 0; i < WT_COUNT(sides); i++) {
            wits_cell next = {cell.x + sides[i].x, cell.y + sides[i].y};
            if (next.x >= 0 && next.y >= 0 && next.x < terrain->width && next.y < terrain->height &&
                !water->closed[wt_terrain_index(terrain, next)]) {
                water->closed[wt_terrain_index(terrain, next)] = 1;
                water->queue[count++] = next;
            }
        }
    }
    return WT_MIN(count, most);
}

static uint32_t gap_squared(wits_cell a, wits_cell b) {
    return (uint32_t)((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static wits_cell nearest_to_middle(const wits_cell *cells, uint32_t count) {
    int64_t sum_x = 0;
    int64_t sum_y = 0;
    for (uint32_t i = 0; i < count; i++) {
        sum_x += cells[i].x;
        sum_y += cells[i].y;
    }
    wits_cell middle = {(int32_t)(sum_x / count), (int32_t)(sum_y / count)};
    wits_cell nearest = cells[0];
    for (uint32_t i = 1; i < count; i++) {
        if (gap_squared(cells[i], middle) < gap_squared(nearest, middle)) {
            nearest = cells[i];
        }
    }
    return nearest;
}

// The cell nearest to the middle of the largest area. WITS_ERROR_NOT_FOUND if the map is all wall.
static wits_status find_heart(const wt_terrain *terrain, const wits_allocator *allocator,
                              wits_cell *heart) {
    flood water;
    if (!flood_open(&water, terrain, allocator)) {
        flood_close(&water, allocator);
        return WITS_ERROR_MEMORY;
    }
    uint32_t largest = 0;
    for (wits_cell cell = {0, 0}; cell.y < terrain->height; cell.y++) {
        for (cell.x = 0; cell.x < terrain->width; cell.x++) {
            bool closed = water.closed[wt_terrain_index(terrain, cell)];
            uint32_t count = closed ? 0 : flood_from(&water, cell, UINT32_MAX);
            if (count > largest) {
                largest = count;
                *heart = nearest_to_middle(water.queue, count);
            }
        }
    }
    flood_close(&water, allocator);
    return largest ? WITS_OK : WITS_ERROR_NOT_FOUND;
}

static wits_status grow(wt_district *district, const wt_terrain *terrain, wt_region *region,
                        wits_cell heart, uint32_t most) {
    flood water;
    *district = (wt_district){0};
    if (flood_open(&water, terrain, region->allocator)) {
        district->count = flood_from(&water, heart, most);
        district->cells = wt_region_copy(region, water.queue, district->count, sizeof(wits_cell));
    }
    flood_close(&water, region->allocator);
    return district->cells ? WITS_OK : WITS_ERROR_MEMORY;
}

wits_status wt_district_choose(wt_district *district, const wt_terrain *terrain, wt_region *region,
                               const wits_cell *heart, uint32_t fewest, uint32_t most,
                               wits_log log) {
    wits_cell middle = {0, 0};
    wits_status status = heart ? WITS_OK : find_heart(terrain, region->allocator, &middle);
    if (status == WITS_OK) {
        status = grow(district, terrain, region, heart ? *heart : middle, most);
    }
    if (status == WITS_ERROR_NOT_FOUND || (status == WITS_OK && district->count < fewest)) {
        wt_report_file(log, WITS_ERROR, terrain->path, "map-too-small",
                       "a match needs at least %u floor cells that join up", (unsigned)fewest);
        return WITS_ERROR_INPUT;
    }
    return status;
}

// Lowers each cell's gap to its distance from `place`, and returns the cell with the most room.
static wits_cell crowd_round(const wt_district *district, const wt_terrain *terrain, uint32_t *gaps,
                             wits_cell place) {
    wits_cell roomiest = district->cells[0];
    uint32_t most_room = 0;
    for (uint32_t i = 0; i < district->count; i++) {
        wits_cell cell = district->cells[i];
        uint32_t gap = gap_squared(cell, place);
        gaps[i] = WT_MIN(gaps[i], gap);
        uint32_t room = gaps[i] * (terrain->walls_around[wt_terrain_index(terrain, cell)] ? 1 : 2);
        if (room > most_room) {
            most_room = room;
            roomiest = cell;
        }
    }
    return roomiest;
}

wits_status wt_district_spread(const wt_district *district, const wt_terrain *terrain,
                               const wits_allocator *allocator, wits_cell *places, uint32_t given,
                               uint32_t count) {
    size_t size = district->count * sizeof(uint32_t);
    uint32_t *gaps = wt_alloc(allocator, size);
    if (!gaps) {
        return WITS_ERROR_MEMORY;
    }
    memset(gaps, 0xFF, size);
    wits_cell next = district->cells[0];
    for (uint32_t i = 0; i < count; i++) {
        if (i >= given) {
            places[i] = next;
        }
        next = crowd_round(district, terrain, gaps, places[i]);
    }
    wt_free(allocator, gaps, size);
    return WITS_OK;
}
