#include "arena/terrain.h"

enum {
    WEST = 1 << 0,
    EAST = 1 << 1,
    NORTH = 1 << 2,
    SOUTH = 1 << 3,
    // The four corners follow: one bit further for the east, and two for the south.
    NORTH_WEST = 1 << 4
};

static const wits_cell neighbours[] = {{-1, 0},  {1, 0},  {0, -1}, {0, 1},
                                       {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};

static uint8_t find_walls_around(const wt_terrain *terrain, wits_cell cell) {
    uint32_t around = 0;
    for (uint32_t i = 0; i < WT_COUNT(neighbours); i++) {
        wits_cell next = {cell.x + neighbours[i].x, cell.y + neighbours[i].y};
        bool outside =
            next.x < 0 || next.y < 0 || next.x >= terrain->width || next.y >= terrain->height;
        around |= (uint32_t)(outside || terrain->walls[wt_terrain_index(terrain, next)]) << i;
    }
    return (uint8_t)around;
}

wits_status wt_terrain_load(wt_terrain *terrain, wits_runtime *runtime, wt_region *region,
                            const char *path) {
    wits_map_def def = wits_map_defaults();
    def.path = terrain->path = path;
    wits_status status = wits_map_load(runtime, &def, &terrain->map);
    if (status != WITS_OK) {
        return status;
    }
    terrain->grid = wits_map_grid(terrain->map);
    terrain->width = wits_grid_width(terrain->grid);
    terrain->height = wits_grid_height(terrain->grid);
    size_t count = (size_t)terrain->width * (size_t)terrain->height;
    terrain->walls = WT_NEW(region, uint8_t, count);
    terrain->walls_around = WT_NEW(region, uint8_t, count);
    if (!terrain->walls || !terrain->walls_around) {
        return WITS_ERROR_MEMORY;
    }
    for (wits_cell cell = {0, 0}; cell.y < terrain->height; cell.y++) {
        for (cell.x = 0; cell.x < terrain->width; cell.x++) {
            terrain->walls[wt_terrain_index(terrain, cell)] =
                !wits_grid_is_open(terrain->grid, cell);
        }
    }
    for (wits_cell cell = {0, 0}; cell.y < terrain->height; cell.y++) {
        for (cell.x = 0; cell.x < terrain->width; cell.x++) {
            terrain->walls_around[wt_terrain_index(terrain, cell)] =
                find_walls_around(terrain, cell);
        }
    }
    return WITS_OK;
}

void wt_terrain_free(wt_terrain *terrain) {
    wits_map_destroy(terrain->map);
}

void wt_terrain_scale(wt_terrain *terrain, float cell_size) {
    terrain->cell_size = cell_size;
    terrain->cells_per_unit = 1 / cell_size;
}

float wt_terrain_cast(const wt_terrain *terrain, wt_vector from, wt_vector direction, float range) {
    wits_hit hit;
    if (!wits_grid_cast(terrain->grid, wt_terrain_point(terrain, from),
                        wt_terrain_point(terrain, wt_along(from, direction, range)), &hit)) {
        return range;
    }
    return (float)hit.distance * terrain->cell_size;
}

bool wt_terrain_push_out(const wt_terrain *terrain, wt_vector *centre, float radius) {
    wits_cell cell = wt_terrain_cell(terrain, *centre);
    uint32_t around = terrain->walls_around[wt_terrain_index(terrain, cell)];
    if (!around) {
        return false;
    }
    // A disc is under half a cell wide, so it can touch only the nearest corner and its two sides.
    wt_vector middle = wt_terrain_centre(terrain, cell);
    bool east = centre->x > middle.x;
    bool south = centre->y > middle.y;
    wt_vector inward = {east ? -1.0F : 1.0F, south ? -1.0F : 1.0F};
    wt_vector corner = wt_along(middle, inward, -terrain->cell_size / 2);
    wt_vector gap = wt_minus(*centre, corner);
    bool touched = false;
    if ((around & (east ? EAST : WEST)) && fabsf(gap.x) < radius) {
        centre->x = corner.x + inward.x * radius;
        touched = true;
    }
    if ((around & (south ? SOUTH : NORTH)) && fabsf(gap.y) < radius) {
        centre->y = corner.y + inward.y * radius;
        touched = true;
    }
    bool corner_is_wall = around & ((uint32_t)NORTH_WEST << (east + 2 * south));
    if (!touched && corner_is_wall && wt_dot(gap, gap) < radius * radius) {
        *centre = wt_along(corner, wt_unit_or(gap, inward), radius);
        touched = true;
    }
    return touched;
}
