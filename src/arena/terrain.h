// A map in the game's units: its walls, sight lines, and how a disc slides along them.
#ifndef WT_ARENA_TERRAIN_H
#define WT_ARENA_TERRAIN_H

#include <wits/nav.h>

#include "arena/vector.h"
#include "base/region.h"

typedef struct wt_terrain {
    const char *path;
    wits_map *map;
    const wits_grid *grid;
    int32_t width;
    int32_t height;
    float cell_size;
    float cells_per_unit;
    uint8_t *walls;        // A byte a cell: 1 for a wall.
    uint8_t *walls_around; // A byte a cell: a bit for each of its neighbours that is a wall.
} wt_terrain;

// Call wt_terrain_free even if it fails.
wits_status wt_terrain_load(wt_terrain *terrain, wits_runtime *runtime, wt_region *region,
                            const char *path);
void wt_terrain_free(wt_terrain *terrain);

// `cell_size` must be over twice the radius of anything that slides.
void wt_terrain_scale(wt_terrain *terrain, float cell_size);

static inline float wt_terrain_extent(const wt_terrain *terrain) {
    return (float)WT_MAX(terrain->width, terrain->height) * terrain->cell_size;
}

static inline wits_cell wt_terrain_cell(const wt_terrain *terrain, wt_vector place) {
    return (wits_cell){(int32_t)(place.x * terrain->cells_per_unit),
                       (int32_t)(place.y * terrain->cells_per_unit)};
}

static inline size_t wt_terrain_index(const wt_terrain *terrain, wits_cell cell) {
    return (size_t)cell.y * (size_t)terrain->width + (size_t)cell.x;
}

static inline wt_vector wt_terrain_centre(const wt_terrain *terrain, wits_cell cell) {
    return wt_times((wt_vector){(float)cell.x + 0.5F, (float)cell.y + 0.5F}, terrain->cell_size);
}

static inline wits_point wt_terrain_point(const wt_terrain *terrain, wt_vector place) {
    return (wits_point){place.x * terrain->cells_per_unit, place.y * terrain->cells_per_unit};
}

static inline bool wt_terrain_sees(const wt_terrain *terrain, wt_vector from, wt_vector to) {
    return wits_grid_sees(terrain->grid, wt_terrain_point(terrain, from),
                          wt_terrain_point(terrain, to));
}

// How far a ray goes before it meets a wall, up to `range`.
float wt_terrain_cast(const wt_terrain *terrain, wt_vector from, wt_vector direction, float range);

// Pushes a disc, whose centre is on the floor, out of the walls. Returns whether it touched one.
bool wt_terrain_push_out(const wt_terrain *terrain, wt_vector *centre, float radius);

#endif
