#include "arena/landmarks.h"

enum {
    PARTS_OF_A_CELL = 4,
    NOT_IN_TABLE = UINT16_MAX
};

static void measure_box(wt_landmarks *landmarks, const wt_district *district) {
    wits_cell low = district->cells[0];
    wits_cell high = low;
    for (uint32_t i = 1; i < district->count; i++) {
        wits_cell cell = district->cells[i];
        low = (wits_cell){WT_MIN(low.x, cell.x), WT_MIN(low.y, cell.y)};
        high = (wits_cell){WT_MAX(high.x, cell.x), WT_MAX(high.y, cell.y)};
    }
    landmarks->corner = low;
    landmarks->width = (uint32_t)(high.x - low.x + 1);
    landmarks->height = (uint32_t)(high.y - low.y + 1);
}

// Returns SIZE_MAX outside the box.
static size_t index_in_box(const wt_landmarks *landmarks, wits_cell cell) {
    uint32_t x = (uint32_t)(cell.x - landmarks->corner.x);
    uint32_t y = (uint32_t)(cell.y - landmarks->corner.y);
    return x < landmarks->width && y < landmarks->height ? (size_t)y * landmarks->width + x
                                                         : SIZE_MAX;
}

// The district alone, as a grid, so that a field costs no more on a huge map.
static wits_status cut_out(const wt_landmarks *landmarks, const wt_district *district,
                           wits_runtime *runtime, wt_region *scratch, wits_grid **grid) {
    size_t area = (size_t)landmarks->width * landmarks->height;
    uint8_t *walls = WT_NEW(scratch, uint8_t, area);
    if (!walls) {
        return WITS_ERROR_MEMORY;
    }
    memset(walls, 1, area);
    for (uint32_t i = 0; i < district->count; i++) {
        walls[index_in_box(landmarks, district->cells[i])] = 0;
    }
    wits_grid_def def = wits_grid_defaults();
    def.width = (int32_t)landmarks->width;
    def.height = (int32_t)landmarks->height;
    def.walls = walls;
    return wits_grid_create(runtime, &def, grid);
}

static wits_status measure_distances(wt_landmarks *landmarks, const wt_district *district,
                                     wits_runtime *runtime, wt_region *scratch,
                                     const wits_cell *cells) {
    size_t area = (size_t)landmarks->width * landmarks->height;
    float *field = WT_NEW(scratch, float, area);
    wits_grid *grid = NULL;
    wits_pathfinder *pathfinder = NULL;
    wits_status status =
        field ? cut_out(landmarks, district, runtime, scratch, &grid) : WITS_ERROR_MEMORY;
    if (status == WITS_OK) {
        status = wits_pathfinder_create(runtime, &pathfinder);
    }
    for (uint32_t i = 0; status == WITS_OK && i < landmarks->count; i++) {
        wits_cell source = {cells[i].x - landmarks->corner.x, cells[i].y - landmarks->corner.y};
        status = wits_distances_fill(pathfinder, grid, &source, 1, field);
        for (size_t at = 0; status == WITS_OK && at < area; at++) {
            float parts = field[at] * PARTS_OF_A_CELL;
            landmarks->distances[at * landmarks->count + i] =
                (uint16_t)WT_MIN(parts, (float)NOT_IN_TABLE);
        }
    }
    wits_pathfinder_destroy(pathfinder);
    wits_grid_destroy(grid);
    return status;
}

wits_status wt_landmarks_build(wt_landmarks *landmarks, wits_runtime *runtime, wt_region *region,
                               const wt_terrain *terrain, const wt_district *district,
                               const wits_cell *cells, uint32_t count, float sight_range) {
    landmarks->terrain = terrain;
    landmarks->count = count;
    landmarks->sight_range = sight_range;
    wt_space_init(&landmarks->space, wt_terrain_extent(terrain));
    for (uint32_t i = 0; i < count; i++) {
        landmarks->places[i] = wt_terrain_centre(terrain, cells[i]);
        wt_space_move(&landmarks->space, i, landmarks->places[i]);
    }
    measure_box(landmarks, district);
    size_t area = (size_t)landmarks->width * landmarks->height;
    landmarks->distances = WT_NEW(region, uint16_t, area * count);
    landmarks->outlooks = WT_NEW(region, wt_outlook, area);
    if (region->failed) {
        return WITS_ERROR_MEMORY;
    }
    wt_region scratch = wt_region_make(region->allocator);
    wits_status status = measure_distances(landmarks, district, runtime, &scratch, cells);
    wt_region_free(&scratch);
    return status;
}

// `at` is the index in the box of the cell of `from`.
WT_INLINE float distance_on_foot(const wt_landmarks *landmarks, wt_vector from, size_t at,
                                 uint32_t landmark) {
    uint16_t parts =
        at == SIZE_MAX ? NOT_IN_TABLE : landmarks->distances[at * landmarks->count + landmark];
    // Someone who strayed from the district goes by the straight line until they are back.
    return parts == NOT_IN_TABLE ? wt_distance(from, landmarks->places[landmark])
                                 : (float)parts * (landmarks->terrain->cell_size / PARTS_OF_A_CELL);
}

uint32_t wt_landmarks_nearest(const wt_landmarks *landmarks, wt_vector from, uint64_t among,
                              float *distance) {
    size_t at = index_in_box(landmarks, wt_terrain_cell(landmarks->terrain, from));
    uint32_t nearest = WITS_NONE;
    float least = WITS_UNREACHABLE;
    while (among) {
        uint32_t i = wt_pop_bit(&among);
        float length = distance_on_foot(landmarks, from, at, i);
        if (length < least) {
            least = length;
            nearest = i;
        }
    }
    if (distance) {
        *distance = least;
    }
    return nearest;
}

uint64_t wt_landmarks_within(const wt_landmarks *landmarks, wt_vector from, uint64_t among,
                             float distance) {
    size_t at = index_in_box(landmarks, wt_terrain_cell(landmarks->terrain, from));
    uint64_t within = 0;
    while (among) {
        uint32_t i = wt_pop_bit(&among);
        within |= distance_on_foot(landmarks, from, at, i) <= distance ? wt_bit(i) : 0;
    }
    return within;
}

static uint64_t look_from(const wt_landmarks *landmarks, wits_cell cell, uint64_t among) {
    wt_vector eye = wt_terrain_centre(landmarks->terrain, cell);
    uint64_t in_sight = 0;
    while (among) {
        uint32_t i = wt_pop_bit(&among);
        if (wt_within(eye, landmarks->places[i], landmarks->sight_range) &&
            wt_terrain_sees(landmarks->terrain, eye, landmarks->places[i])) {
            in_sight |= wt_bit(i);
        }
    }
    return in_sight;
}

uint64_t wt_landmarks_in_sight(const wt_landmarks *landmarks, wt_vector from, uint64_t among) {
    wits_cell cell = wt_terrain_cell(landmarks->terrain, from);
    size_t at = index_in_box(landmarks, cell);
    wt_outlook outlook = at == SIZE_MAX ? (wt_outlook){0} : landmarks->outlooks[at];
    return (outlook.in_sight & among) | look_from(landmarks, cell, among & ~outlook.known);
}

uint64_t wt_landmarks_survey(wt_landmarks *landmarks, wt_vector from, uint64_t among) {
    uint64_t in_sight = wt_landmarks_in_sight(landmarks, from, among);
    size_t at = index_in_box(landmarks, wt_terrain_cell(landmarks->terrain, from));
    if (at != SIZE_MAX) {
        landmarks->outlooks[at].known |= among;
        landmarks->outlooks[at].in_sight |= in_sight;
    }
    return in_sight;
}
