/** @file
 * Navigation: grids, sight lines, shortest paths and map files.
 *
 * x grows to the right and y downward. Cell (x, y) covers the square from (x, y) to (x+1, y+1), so
 * its centre is (x+0.5, y+0.5). All distances are in cells. Everything off the grid is wall.
 * A step goes to one of eight neighbours, and a diagonal one needs both cells beside it open.
 *
 * Any number of threads may read one grid, each with its own pathfinder, while none changes it.
 * Every answer is the same on every platform.
 */
#ifndef WITS_NAV_H
#define WITS_NAV_H

#include <wits/base.h>

/** The most cells along either side of a grid. */
#define WITS_GRID_MAX_SIDE 8192

typedef struct wits_cell {
    int32_t x;
    int32_t y;
} wits_cell;

typedef struct wits_point {
    double x;
    double y;
} wits_point;

static inline wits_point wits_cell_centre(wits_cell cell) {
    wits_point centre;
    centre.x = cell.x + 0.5;
    centre.y = cell.y + 0.5;
    return centre;
}

/* Grids */

typedef struct wits_grid wits_grid;

typedef struct wits_grid_def {
    uint32_t size;
    int32_t width; /**< From 1 to WITS_GRID_MAX_SIDE, like `height`. */
    int32_t height;
    const uint8_t *walls; /**< A byte a cell, row by row, not 0 for a wall. NULL for no walls. */
} wits_grid_def;

static inline wits_grid_def wits_grid_defaults(void) {
    wits_grid_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    return def;
}

WITS_API wits_status wits_grid_create(wits_runtime *runtime, const wits_grid_def *def,
                                      wits_grid **grid);
/** The copy is the caller's to change and destroy. */
WITS_API wits_status wits_grid_create_copy(const wits_grid *grid, wits_grid **copy);
WITS_API void wits_grid_destroy(wits_grid *grid);

WITS_API int32_t wits_grid_width(const wits_grid *grid);
WITS_API int32_t wits_grid_height(const wits_grid *grid);
WITS_API bool wits_grid_is_open(const wits_grid *grid, wits_cell cell);

/**
 * Opens a cell or walls it up, without allocating. An edit that could join or part two regions
 * takes time in proportion to the smaller one; any other takes constant time.
 * Fails with WITS_ERROR_ARGUMENT if the cell is off the grid.
 */
WITS_API wits_status wits_grid_set_open(wits_grid *grid, wits_cell cell, bool open);

/** 0 for a wall; otherwise a number that cells share if a path joins them. Edits may change it. */
WITS_API uint32_t wits_grid_region(const wits_grid *grid, wits_cell cell);

/** Whether a path joins two cells, in constant time. */
WITS_API bool wits_grid_connected(const wits_grid *grid, wits_cell a, wits_cell b);

/**
 * Finds the open cell nearest to `cell` as the crow flies, in `region` unless that is 0. Ties go
 * to the first in reading order. Returns false if there is none.
 */
WITS_API bool wits_grid_nearest_open(const wits_grid *grid, wits_cell cell, uint32_t region,
                                     wits_cell *found);

/* Sight. A point is first moved, within its cell, by less than 1/100,000 of a cell on each axis. */

/**
 * Whether the line between two points meets no wall. Touching a wall's corner counts as meeting
 * it, so nothing slips between diagonal walls. Swapping the points never changes the answer.
 */
WITS_API bool wits_grid_sees(const wits_grid *grid, wits_point from, wits_point to);

typedef struct wits_hit {
    double distance; /**< From the start to the wall; 0 if the start is in one. */
    wits_cell cell;  /**< The wall. Beyond the grid's edge, x or y is -1, the width or height. */
} wits_hit;

/**
 * Finds the first wall on the way from `from` to `to`, which may lie far off the grid. Returns
 * false, and leaves `hit` alone, exactly when wits_grid_sees gives true.
 */
WITS_API bool wits_grid_cast(const wits_grid *grid, wits_point from, wits_point to, wits_hit *hit);

/** Whether a disc can slide between two points, never nearer to a wall than `radius`. */
WITS_API bool wits_grid_fits(const wits_grid *grid, wits_point from, wits_point to, double radius);

/* Paths */

/** One thread's working memory, for any grid. Once it has grown enough it stops allocating. */
typedef struct wits_pathfinder wits_pathfinder;

WITS_API wits_status wits_pathfinder_create(wits_runtime *runtime, wits_pathfinder **pathfinder);
WITS_API void wits_pathfinder_destroy(wits_pathfinder *pathfinder);

typedef struct wits_path {
    /**
     * Waypoints, from the start to the goal; just one if those are the same. Until the path is
     * smoothed, each leg is straight or diagonal. They last until the pathfinder is next used.
     */
    wits_cell *cells;
    uint32_t count;
    uint32_t goal; /**< Which of the goals it leads to. */
    double length;
} wits_path;

/**
 * Finds a shortest path. Gives WITS_ERROR_NOT_FOUND, without searching, if either end is a wall
 * or no path joins them. On any failure `path` is left with no waypoints.
 */
WITS_API wits_status wits_path_find(wits_pathfinder *pathfinder, const wits_grid *grid,
                                    wits_cell from, wits_cell to, wits_path *path);

/** The same, to whichever goal is nearest by path, in one search. Ties go to the first listed. */
WITS_API wits_status wits_path_find_nearest(wits_pathfinder *pathfinder, const wits_grid *grid,
                                            wits_cell from, const wits_cell *goals, uint32_t count,
                                            wits_path *path);

/**
 * Drops, in place, the waypoints that a disc of `radius` can cut past, and updates the length.
 * Up to a radius of 0.5 the disc fits along the whole path; above that, only along the short cuts.
 */
WITS_API void wits_path_smooth(wits_path *path, const wits_grid *grid, double radius);

/** In a distance field, a wall or a cell that no path joins to a source. Above any distance. */
#define WITS_UNREACHABLE 1e30F

/**
 * Fills `distances` (width times height, row by row) with each cell's path length to the nearest
 * source. Sources in walls are ignored. Edits to the grid do not update the field.
 */
WITS_API wits_status wits_distances_fill(wits_pathfinder *pathfinder, const wits_grid *grid,
                                         const wits_cell *sources, uint32_t count,
                                         float *distances);

/** Finds the next cell toward the nearest source. Returns false at a source, or with no way on. */
WITS_API bool wits_distances_step(const wits_grid *grid, const float *distances, wits_cell from,
                                  wits_cell *next);

/* Map files */

/** A grid and the places marked on it. It is immutable. */
typedef struct wits_map wits_map;

typedef struct wits_map_def {
    uint32_t size;
    /** A Moving AI `.map`, or a JGOMAS or pyGOMAS folder or its NAME.txt. With `text`, a name. */
    const char *path;
    /** The contents of the `.map` or of NAME.txt in any usual encoding, or NULL to read `path`. */
    const void *text;
    size_t text_size;
    /** JGOMAS only: the contents of the cost grid, or NULL to read it from beside `path`. */
    const void *cost_text;
    size_t cost_text_size;
    wits_log log; /**< By default, the runtime's. The map keeps it, for later reports. */
} wits_map_def;

static inline wits_map_def wits_map_defaults(void) {
    wits_map_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    return def;
}

/** Fails with WITS_ERROR_INPUT, _NOT_FOUND or _FILE, and tells the log why; or with _MEMORY. */
WITS_API wits_status wits_map_load(wits_runtime *runtime, const wits_map_def *def, wits_map **map);
WITS_API void wits_map_destroy(wits_map *map);

/** It lasts as long as the map. To change cells, copy it. */
WITS_API const wits_grid *wits_map_grid(const wits_map *map);

typedef enum wits_map_format {
    WITS_MAP_MOVING_AI = 0,
    WITS_MAP_JGOMAS = 1,
    WITS_MAP_PYGOMAS = 2,
    WITS_MAP_FORMAT_WIDTH_ = 0x7FFFFFFF
} wits_map_format;

WITS_API wits_map_format wits_map_format_of(const wits_map *map);

/**
 * A place on a map. In a Moving AI file it is a line `mark KIND X Y [ARGUMENT]` after the grid.
 * A JGOMAS map has three: `objective`, then `spawn` with the argument `allied`, then with `axis`.
 */
typedef struct wits_mark {
    const char *kind;
    const char *argument; /**< The rest of the line, or "". */
    wits_cell cell;       /**< On the grid, though perhaps in a wall. An area's top left. */
    int32_t width;        /**< 1, but in a JGOMAS spawn area x1 - x0, which may be 0. */
    int32_t height;
    uint32_t line; /**< From 1. */
    wits_span kind_span;
    wits_span cell_span;
    wits_span argument_span;
} wits_mark;

/** All the marks, in the file's order. */
WITS_API const wits_mark *wits_map_marks(const wits_map *map, uint32_t *count);

/** Tells the map's log of something that a game finds wrong at one of a mark's spans. */
WITS_API void wits_map_report(const wits_map *map, wits_severity severity, wits_span span,
                              const char *code, const char *message);

/** One line of a Moving AI `.scen` file. */
typedef struct wits_scenario {
    wits_cell from;
    wits_cell to;
    double length; /**< As the file states it. */
    uint32_t line; /**< From 1. */
} wits_scenario;

typedef struct wits_scenarios wits_scenarios;

/** Reads a scenario file and checks it against `map`. Fails like wits_map_load, to its log. */
WITS_API wits_status wits_scenarios_load(const wits_map *map, const char *path,
                                         wits_scenarios **scenarios);
WITS_API void wits_scenarios_destroy(wits_scenarios *scenarios);
WITS_API const wits_scenario *wits_scenarios_list(const wits_scenarios *scenarios, uint32_t *count);

#endif
