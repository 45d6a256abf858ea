// Sliding a disc between points, and shortening paths with it.
#include <math.h>

#include "nav/grid.h"

typedef struct slide {
    wits_point from;
    wits_point to;
    double radius;
} slide;

static double clamp(double value, double least, double most) {
    return value < least ? least : value > most ? most : value;
}

static double squared_length(double dx, double dy) {
    return dx * dx + dy * dy;
}

static bool disc_overlaps(wits_point centre, double radius, wits_cell wall) {
    return squared_length(centre.x - clamp(centre.x, wall.x, wall.x + 1),
                          centre.y - clamp(centre.y, wall.y, wall.y + 1)) < radius * radius;
}

// Whether a point is too near the line, somewhere between its ends.
static bool passes_near(const slide *move, int32_t x, int32_t y) {
    double dx = move->to.x - move->from.x;
    double dy = move->to.y - move->from.y;
    double along = (x - move->from.x) * dx + (y - move->from.y) * dy;
    double across = (x - move->from.x) * dy - (y - move->from.y) * dx;
    double squared = squared_length(dx, dy);
    return along > 0 && along < squared && across * across < move->radius * move->radius * squared;
}

// A line that misses a square is nearest to it at an end of the line or a corner of the square.
static bool brushes(const slide *move, wits_cell wall) {
    return disc_overlaps(move->from, move->radius, wall) ||
           disc_overlaps(move->to, move->radius, wall) || passes_near(move, wall.x, wall.y) ||
           passes_near(move, wall.x + 1, wall.y) || passes_near(move, wall.x, wall.y + 1) ||
           passes_near(move, wall.x + 1, wall.y + 1);
}

// The cell of a coordinate, at most one off the grid.
static int32_t bounded_cell(double coordinate, int32_t size) {
    return (int32_t)(clamp(coordinate, -1, size) + 1) - 1;
}

static bool brushes_row(const wits_grid *grid, const slide *move, int32_t y) {
    // Only the part of the line within a radius of the row matters.
    double dx = move->to.x - move->from.x;
    double dy = move->to.y - move->from.y;
    double top = dy == 0 ? 0 : clamp((y - move->radius - move->from.y) / dy, 0, 1);
    double bottom = dy == 0 ? 1 : clamp((y + 1 + move->radius - move->from.y) / dy, 0, 1);
    double left = move->from.x + WT_MIN(top * dx, bottom * dx) - move->radius;
    double right = move->from.x + WT_MAX(top * dx, bottom * dx) + move->radius;
    int32_t last = bounded_cell(right, grid->width);
    const uint64_t *walls = grid->planes[WT_ALONG_X].walls;
    for (wits_cell cell = {bounded_cell(left, grid->width), y}; cell.x <= last; cell.x++) {
        cell.x += wt_clear_run(walls, wt_grid_index(grid, cell), 1, last - cell.x);
        if (cell.x <= last && brushes(move, cell)) {
            return true;
        }
    }
    return false;
}

bool wits_grid_fits(const wits_grid *grid, wits_point from, wits_point to, double radius) {
    if (isnan(radius) || radius > WITS_GRID_MAX_SIDE || !wits_grid_sees(grid, from, to)) {
        return false;
    }
    if (radius <= 0) {
        return true;
    }
    slide move = {from, to, radius};
    int32_t last = bounded_cell(WT_MAX(from.y, to.y) + radius, grid->height);
    for (int32_t y = bounded_cell(WT_MIN(from.y, to.y) - radius, grid->height); y <= last; y++) {
        if (brushes_row(grid, &move, y)) {
            return false;
        }
    }
    return true;
}

// Returns how many waypoints are left.
static uint32_t drop_needless(wits_cell *cells, uint32_t count, const wits_grid *grid,
                              double radius) {
    uint32_t kept = 1;
    for (uint32_t at = 1; at < count; at++) {
        if (at + 1 == count || !wits_grid_fits(grid, wits_cell_centre(cells[kept - 1]),
                                               wits_cell_centre(cells[at + 1]), radius)) {
            cells[kept++] = cells[at];
        }
    }
    return kept;
}

void wits_path_smooth(wits_path *path, const wits_grid *grid, double radius) {
    // Dropping a waypoint gives the one before it a new neighbour, so that may now go too.
    for (uint32_t before = 0; path->count > 2 && path->count != before;) {
        before = path->count;
        path->count = drop_needless(path->cells, path->count, grid, radius);
    }
    path->length = 0;
    for (uint32_t at = 1; at < path->count; at++) {
        path->length += sqrt(squared_length(path->cells[at].x - path->cells[at - 1].x,
                                            path->cells[at].y - path->cells[at - 1].y));
    }
}
