// Making, reading and editing grids.
#include "nav/grid.h"

#include "base/diagnostic.h"
#include "base/runtime.h"

static size_t plane_size(const wt_plane *plane) {
    return 3 * (size_t)plane->words * sizeof(uint64_t);
}

// The margins are wall, and wide enough for every window that is read beside the outermost cells.
static bool allocate_plane(wt_plane *plane, const wits_allocator *allocator, int32_t length,
                           int32_t lines) {
    plane->stride = length + 2;
    plane->origin = 2 * plane->stride + 128;
    plane->words = (plane->origin + (lines + 2) * plane->stride) / 64 + 4;
    plane->walls = wt_alloc(allocator, plane_size(plane));
    if (!plane->walls) {
        return false;
    }
    memset(plane->walls, 0xFF, plane_size(plane));
    plane->stops_forward = plane->walls + plane->words;
    plane->stops_back = plane->stops_forward + plane->words;
    return true;
}

static size_t table_size(const wits_grid *grid) {
    return wt_grid_index_count(grid) * sizeof(uint32_t);
}

// The grid is all wall, and its regions are not set.
static wits_grid *allocate_grid(const wits_allocator *allocator, int32_t width, int32_t height) {
    wits_grid *grid = wt_alloc(allocator, sizeof *grid);
    if (!grid) {
        return NULL;
    }
    *grid = (wits_grid){.allocator = allocator, .width = width, .height = height};
    if (allocate_plane(&grid->planes[WT_ALONG_X], allocator, width, height) &&
        allocate_plane(&grid->planes[WT_ALONG_Y], allocator, height, width)) {
        grid->regions = wt_alloc(allocator, table_size(grid));
        grid->flood_queue = wt_alloc(allocator, table_size(grid));
    }
    if (!grid->regions || !grid->flood_queue) {
        wits_grid_destroy(grid);
        return NULL;
    }
    return grid;
}

// Works out the stops again, in the words that hold the bits from `first` to `last`.
static void refresh_stops(wt_plane *plane, int32_t first, int32_t last) {
    for (int32_t word = first >> 6; word <= last >> 6; word++) {
        uint64_t forward = plane->walls[word];
        uint64_t back = plane->walls[word];
        for (int32_t side = -1; side <= 1; side += 2) {
            int32_t beside = word * 64 + side * plane->stride;
            uint64_t open = ~wt_bits_from(plane->walls, beside);
            forward |= open & wt_bits_from(plane->walls, beside - 1);
            back |= open & wt_bits_from(plane->walls, beside + 1);
        }
        plane->stops_forward[word] = forward;
        plane->stops_back[word] = back;
    }
}

static void flip_wall(wt_plane *plane, int32_t index) {
    plane->walls[index >> 6] ^= UINT64_C(1) << (index & 63);
}

static void open_cells(wits_grid *grid, const uint8_t *walls) {
    wt_plane *rows = &grid->planes[WT_ALONG_X];
    wt_plane *columns = &grid->planes[WT_ALONG_Y];
    for (int32_t y = 0; y < grid->height; y++) {
        for (int32_t x = 0; x < grid->width; x++) {
            if (!walls || !walls[y * grid->width + x]) {
                flip_wall(rows, wt_plane_index(rows, x, y));
                flip_wall(columns, wt_plane_index(columns, y, x));
            }
        }
    }
    refresh_stops(rows, rows->origin, wt_plane_index(rows, 0, grid->height));
    refresh_stops(columns, columns->origin, wt_plane_index(columns, 0, grid->width));
}

wits_status wits_grid_create(wits_runtime *runtime, const wits_grid_def *def, wits_grid **grid) {
    wits_grid_def shape = wits_grid_defaults();
    if (!grid) {
        return WITS_ERROR_ARGUMENT;
    }
    *grid = NULL;
    if (!runtime || !wt_read_def(&shape, sizeof shape, def)) {
        return WITS_ERROR_ARGUMENT;
    }
    if (WT_MIN(shape.width, shape.height) < 1 ||
        WT_MAX(shape.width, shape.height) > WITS_GRID_MAX_SIDE) {
        wt_report_file(runtime->log, WITS_ERROR, NULL, "grid-size",
                       "a grid cannot be %d by %d: each side must be from 1 to %d cells",
                       (int)shape.width, (int)shape.height, WITS_GRID_MAX_SIDE);
        return WITS_ERROR_ARGUMENT;
    }
    *grid = allocate_grid(&runtime->allocator, shape.width, shape.height);
    if (!*grid) {
        return WITS_ERROR_MEMORY;
    }
    open_cells(*grid, shape.walls);
    wt_regions_label_all(*grid);
    return WITS_OK;
}

wits_status wits_grid_create_copy(const wits_grid *grid, wits_grid **copy) {
    if (!copy) {
        return WITS_ERROR_ARGUMENT;
    }
    *copy = NULL;
    if (!grid) {
        return WITS_ERROR_ARGUMENT;
    }
    wits_grid *twin = allocate_grid(grid->allocator, grid->width, grid->height);
    if (!twin) {
        return WITS_ERROR_MEMORY;
    }
    for (size_t axis = 0; axis < WT_COUNT(grid->planes); axis++) {
        memcpy(twin->planes[axis].walls, grid->planes[axis].walls, plane_size(&grid->planes[axis]));
    }
    memcpy(twin->regions, grid->regions, table_size(grid));
    twin->next_region = grid->next_region;
    *copy = twin;
    return WITS_OK;
}

void wits_grid_destroy(wits_grid *grid) {
    if (!grid) {
        return;
    }
    for (size_t axis = 0; axis < WT_COUNT(grid->planes); axis++) {
        wt_free(grid->allocator, grid->planes[axis].walls, plane_size(&grid->planes[axis]));
    }
    wt_free(grid->allocator, grid->regions, table_size(grid));
    wt_free(grid->allocator, grid->flood_queue, table_size(grid));
    wt_free(grid->allocator, grid, sizeof *grid);
}

int32_t wits_grid_width(const wits_grid *grid) {
    return grid->width;
}

int32_t wits_grid_height(const wits_grid *grid) {
    return grid->height;
}

bool wits_grid_is_open(const wits_grid *grid, wits_cell cell) {
    return wt_grid_contains(grid, cell) && !wt_grid_wall_at(grid, wt_grid_index(grid, cell));
}

static void edit_plane(wt_plane *plane, int32_t along, int32_t line) {
    flip_wall(plane, wt_plane_index(plane, along, line));
    for (int32_t near = line - 1; near <= line + 1; near++) {
        int32_t middle = wt_plane_index(plane, along, near);
        refresh_stops(plane, middle - 1, middle + 1);
    }
}

wits_status wits_grid_set_open(wits_grid *grid, wits_cell cell, bool open) {
    if (!grid || !wt_grid_contains(grid, cell)) {
        return WITS_ERROR_ARGUMENT;
    }
    if (wits_grid_is_open(grid, cell) != open) {
        edit_plane(&grid->planes[WT_ALONG_X], cell.x, cell.y);
        edit_plane(&grid->planes[WT_ALONG_Y], cell.y, cell.x);
        wt_regions_update(grid, wt_grid_index(grid, cell));
    }
    return WITS_OK;
}
