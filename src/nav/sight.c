// Exact sight lines in whole numbers. A line is taken a row or a column at a time, whichever it
// crosses fewer of, and its cells there are tested at once.
#include <math.h>

#include "nav/grid.h"

// A point snaps to the middle of one of an odd number of slices of its cell. So it never lies on
// an edge, where it would belong to two cells, and the centre of a cell stays where it is.
enum {
    SLICES = 65535,
    CELL = 2 * SLICES
};

// Further than any grid reaches, and near enough that products of coordinates fit in 64 bits.
#define FAR 1e6

// How a line moves along one axis, mirrored so that it always goes forward.
typedef struct course {
    int32_t start; // The first cell.
    int32_t sign;
    int32_t crossings; // Cell edges on the way.
    int64_t to_edge;   // From the start to the first of them, in units of which a cell has CELL.
    int64_t travel;
} course;

static int32_t snap(double coordinate, int64_t *within) {
    int32_t cell = (int32_t)coordinate;
    cell -= coordinate < cell;
    int32_t slice = (int32_t)((coordinate - cell) * SLICES);
    *within = 2 * WT_MIN(slice, SLICES - 1) + 1;
    return cell;
}

WT_INLINE course course_between(double from, double to) {
    int64_t from_within;
    int64_t to_within;
    int32_t start = snap(from, &from_within);
    int32_t cells = snap(to, &to_within) - start;
    int64_t travel = (int64_t)cells * CELL + to_within - from_within;
    // Arithmetic, where a branch would be mispredicted half of the time.
    int32_t back = travel < 0;
    int32_t sign = 1 - 2 * back;
    return (course){start, sign, sign * cells, (1 - back) * CELL - sign * from_within,
                    sign * travel};
}

// A cell, as counts of the edges crossed to reach it.
typedef struct progress {
    int32_t major;
    int32_t minor;
} progress;

// `plane` runs along the major axis, on which the line travels further.
WT_INLINE bool find_wall_going(const wt_plane *plane, const course *major, const course *minor,
                               int32_t sign, progress *wall) {
    // The cell in which the line leaves each row is a fraction, stepped without dividing again.
    int64_t divisor = CELL * minor->travel;
    int64_t leave = 0;
    int64_t remainder = 0;
    int64_t leave_step = 0;
    int64_t remainder_step = 0;
    if (minor->crossings > 0) {
        int64_t first = minor->to_edge * major->travel + (CELL - major->to_edge) * minor->travel;
        leave = first / divisor;
        remainder = first % divisor;
        leave_step = major->travel / minor->travel;
        remainder_step = major->travel % minor->travel * CELL;
    }
    int32_t row_start = wt_plane_index(plane, major->start, minor->start);
    int32_t enter = 0;
    for (int32_t row = 0;; row++) {
        int32_t further = (row < minor->crossings ? (int32_t)leave : major->crossings) - enter;
        int32_t run = wt_clear_run(plane->walls, row_start + sign * enter, sign, further);
        if (run <= further) {
            *wall = (progress){enter + run, row};
            return true;
        }
        if (row == minor->crossings) {
            return false;
        }
        // Through the very corner of a cell, the line touches the cells on both sides.
        enter = (int32_t)leave - (remainder == 0);
        remainder += remainder_step;
        bool carry = remainder >= divisor;
        leave += leave_step + carry;
        remainder -= carry ? divisor : 0;
        row_start += minor->sign * plane->stride;
    }
}

static bool find_wall(const wt_plane *plane, const course *major, const course *minor,
                      progress *wall) {
    return major->sign > 0 ? find_wall_going(plane, major, minor, 1, wall)
                           : find_wall_going(plane, major, minor, -1, wall);
}

// False for NaN too.
static bool is_on_grid(const wits_grid *grid, wits_point point) {
    return point.x >= 0 && point.x < grid->width && point.y >= 0 && point.y < grid->height;
}

bool wits_grid_sees(const wits_grid *grid, wits_point from, wits_point to) {
    if (!is_on_grid(grid, from) || !is_on_grid(grid, to)) {
        return false;
    }
    const course courses[2] = {course_between(from.x, to.x), course_between(from.y, to.y)};
    int axis = courses[WT_ALONG_Y].travel > courses[WT_ALONG_X].travel;
    progress wall;
    return !find_wall(&grid->planes[axis], &courses[axis], &courses[!axis], &wall);
}

// The share of the line that is behind it once it has crossed so many edges.
static double share_at(const course *axis, int32_t crossed) {
    return crossed ? (double)(axis->to_edge + (int64_t)(crossed - 1) * CELL) / (double)axis->travel
                   : 0;
}

// The cell of a coordinate, or the one just off the grid on its side.
static int32_t nearest_cell(double coordinate, int32_t size) {
    return coordinate >= size ? size : coordinate >= 0 ? (int32_t)coordinate : -1;
}

bool wits_grid_cast(const wits_grid *grid, wits_point from, wits_point to, wits_hit *hit) {
    if (!is_on_grid(grid, from) || !isfinite(to.x) || !isfinite(to.y)) {
        *hit =
            (wits_hit){0, {nearest_cell(from.x, grid->width), nearest_cell(from.y, grid->height)}};
        return true;
    }
    double reach = WT_MAX(fabs(to.x - from.x), fabs(to.y - from.y));
    if (reach > FAR) {
        to.x = from.x + (to.x - from.x) / reach * FAR;
        to.y = from.y + (to.y - from.y) / reach * FAR;
    }
    const course courses[2] = {course_between(from.x, to.x), course_between(from.y, to.y)};
    course x = courses[WT_ALONG_X];
    course y = courses[WT_ALONG_Y];
    int axis = y.travel > x.travel;
    progress wall;
    if (!find_wall(&grid->planes[axis], &courses[axis], &courses[!axis], &wall)) {
        return false;
    }
    wits_cell crossed = axis == WT_ALONG_X ? (wits_cell){wall.major, wall.minor}
                                           : (wits_cell){wall.minor, wall.major};
    double x_share = share_at(&x, crossed.x);
    double y_share = share_at(&y, crossed.y);
    double length = sqrt((double)x.travel * (double)x.travel + (double)y.travel * (double)y.travel);
    hit->distance = WT_MAX(x_share, y_share) * length / CELL;
    hit->cell = (wits_cell){x.start + x.sign * crossed.x, y.start + y.sign * crossed.y};
    return true;
}
