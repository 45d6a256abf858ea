// Sight lines, rays and sliding discs, against a test of every wall in turn.
#include <math.h>

#include "base/compiler.h"
#include "nav/model.h"

// Points are chosen in tenths of a cell, and never on an edge. The library holds those exactly,
// and they often line up with corners.
enum {
    TENTHS = 10
};

static wits_cell any_tenths(const model *world, wt_random *random) {
    wits_cell cell = model_any_cell(world, random);
    bool centred = wt_random_below(random, 2);
    cell.x = cell.x * TENTHS + (centred ? 5 : 1 + 2 * (int32_t)wt_random_below(random, 5));
    cell.y = cell.y * TENTHS + (centred ? 5 : 1 + 2 * (int32_t)wt_random_below(random, 5));
    return cell;
}

static wits_point point_of(wits_cell tenths) {
    return (wits_point){tenths.x / (double)TENTHS, tenths.y / (double)TENTHS};
}

// They touch unless an axis or the line itself has the square wholly on one side.
static bool touches(wits_cell a, wits_cell b, wits_cell wall) {
    int32_t left = wall.x * TENTHS;
    int32_t top = wall.y * TENTHS;
    if (WT_MAX(a.x, b.x) < left || WT_MIN(a.x, b.x) > left + TENTHS || WT_MAX(a.y, b.y) < top ||
        WT_MIN(a.y, b.y) > top + TENTHS) {
        return false;
    }
    int32_t sides = 0;
    for (int32_t corner = 0; corner < 4; corner++) {
        int32_t cross = (b.x - a.x) * (top + corner / 2 * TENTHS - a.y) -
                        (b.y - a.y) * (left + corner % 2 * TENTHS - a.x);
        sides += (cross > 0) - (cross < 0);
    }
    return sides != 4 && sides != -4;
}

static double share_before(int32_t from, int32_t to, int32_t cell) {
    int32_t edge = (to > from ? cell : cell + 1) * TENTHS;
    return from == to ? 0 : fmax(0, (edge - from) / (double)(to - from));
}

static double distance_to(wits_cell a, wits_cell b, wits_cell wall) {
    return fmax(share_before(a.x, b.x, wall.x), share_before(a.y, b.y, wall.y)) *
           hypot(b.x - a.x, b.y - a.y) / TENTHS;
}

static double first_wall(const model *world, wits_cell a, wits_cell b) {
    double nearest = MODEL_FAR;
    for (wits_cell wall = {0, -1}; wall.y <= world->height; wall.y++) {
        for (wall.x = -1; wall.x <= world->width; wall.x++) {
            if (!model_is_open(world, wall.x, wall.y) && touches(a, b, wall)) {
                nearest = fmin(nearest, distance_to(a, b, wall));
            }
        }
    }
    return nearest;
}

static bool check_line(const model *world, wits_cell a, wits_cell b) {
    double expected = first_wall(world, a, b);
    bool clear = expected == MODEL_FAR;
    assert_int_equal(wits_grid_sees(world->grid, point_of(a), point_of(b)), clear);
    assert_int_equal(wits_grid_sees(world->grid, point_of(b), point_of(a)), clear);
    wits_hit hit = {.distance = MODEL_FAR};
    assert_int_equal(wits_grid_cast(world->grid, point_of(a), point_of(b), &hit), !clear);
    assert_near(hit.distance, expected, 1e-9);
    if (!clear) {
        assert_false(model_is_open(world, hit.cell.x, hit.cell.y));
        assert_true(touches(a, b, hit.cell));
        assert_near(distance_to(a, b, hit.cell), expected, 1e-9);
    }
    return clear;
}

static void lines_match_the_slow_method(void **state) {
    uint32_t clear = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        wt_random random = wt_random_make(seed, 1);
        model world;
        model_randomise(&world, *state, &random);
        for (int line = 0; line < 100; line++) {
            wits_cell a = any_tenths(&world, &random);
            wits_cell b = any_tenths(&world, &random);
            if (line % 10 == 0) {
                b = (wits_cell){a.x + 5 * (b.x - a.x), a.y + 5 * (b.y - a.y)};
                model_flip(&world, model_any_cell(&world, &random));
            }
            clear += check_line(&world, a, b);
        }
        wits_grid_destroy(world.grid);
    }
    assert_in_range(clear, 2000, 18000); // Both answers were well tried.
}

static void nothing_slips_between_diagonal_walls(void **state) {
    model world;
    model_draw(&world, *state, "...#\n..#.\n.#..\n#...\n");
    wt_random random = wt_random_make(7, 0);
    for (int line = 0; line < 20000; line++) {
        // Quarters lie on edges and corners. Opposite points pass through the gap at (2, 2).
        double scale = line % 2 ? 4 : 1e9;
        wits_point a = {floor(wt_random_unit(&random) * 2 * scale) / scale,
                        floor(wt_random_unit(&random) * 2 * scale) / scale};
        wits_point b = {4 - a.x, 4 - a.y};
        assert_false(wits_grid_sees(world.grid, a, b));
        assert_false(wits_grid_sees(world.grid, b, a));
    }
    wits_grid_destroy(world.grid);
}

static void a_point_on_an_edge_belongs_to_its_cell(void **state) {
    model world;
    model_draw(&world, *state, "#####\n#...#\n#####\n");
    assert_true(wits_grid_sees(world.grid, (wits_point){1, 1}, (wits_point){3, 1}));
    assert_true(wits_grid_sees(world.grid, (wits_point){1, 1}, (wits_point){1, 1}));
    assert_false(wits_grid_sees(world.grid, (wits_point){1, 1}, (wits_point){4, 1}));
    assert_true(wits_grid_sees(world.grid, (wits_point){1, 1}, (wits_point){nextafter(4, 0), 1}));
    wits_grid_destroy(world.grid);
}

static void wild_coordinates_are_harmless(void **state) {
    model world;
    model_draw(&world, *state, "....\n....\n");
    wits_point inside = {0.5, 0.5};
    const double wild[] = {NAN, INFINITY, -INFINITY, 1e300, -1e300, 4, -1e-300};
    for (size_t at = 0; at < WT_COUNT(wild); at++) {
        wits_point outside = {wild[at], 0.5};
        wits_hit hit;
        assert_false(wits_grid_sees(world.grid, inside, outside));
        assert_false(wits_grid_fits(world.grid, outside, inside, 0.1));
        assert_true(wits_grid_cast(world.grid, outside, inside, &hit));
        assert_true(hit.distance == 0);
        assert_true(wits_grid_cast(world.grid, inside, outside, &hit));
        assert_near(hit.distance, !isfinite(wild[at]) ? 0 : wild[at] > 0 ? 3.5 : 0.5, 1e-9);
    }
    assert_false(wits_grid_fits(world.grid, inside, inside, NAN));
    assert_false(wits_grid_fits(world.grid, inside, inside, INFINITY));
    wits_grid_destroy(world.grid);
}

static double gap_at(wits_point a, wits_point b, double share, wits_cell wall) {
    double x = a.x + (b.x - a.x) * share;
    double y = a.y + (b.y - a.y) * share;
    return hypot(fmax(0, fabs(x - wall.x - 0.5) - 0.5), fmax(0, fabs(y - wall.y - 0.5) - 0.5));
}

// The distance to a square is convex along a line, so a search by thirds finds its least.
static double least_gap(wits_point a, wits_point b, wits_cell wall) {
    double low = 0;
    double high = 1;
    for (int round = 0; round < 45; round++) {
        double third = (high - low) / 3;
        if (gap_at(a, b, low + third, wall) < gap_at(a, b, high - third, wall)) {
            high -= third;
        } else {
            low += third;
        }
    }
    return gap_at(a, b, low, wall);
}

static void a_disc_fits_up_to_the_least_gap(void **state) {
    uint32_t checked = 0;
    for (uint64_t seed = 0; seed < 600; seed++) {
        wt_random random = wt_random_make(seed, 2);
        model world;
        model_randomise(&world, *state, &random);
        wits_point a = point_of(any_tenths(&world, &random));
        wits_point b = point_of(any_tenths(&world, &random));
        double gap = wits_grid_sees(world.grid, a, b) ? MODEL_FAR : 0;
        for (wits_cell wall = {0, -1}; gap > 0 && wall.y <= world.height; wall.y++) {
            for (wall.x = -1; wall.x <= world.width; wall.x++) {
                if (!model_is_open(&world, wall.x, wall.y)) {
                    gap = fmin(gap, least_gap(a, b, wall));
                }
            }
        }
        assert_false(wits_grid_fits(world.grid, a, b, gap + 1e-4));
        assert_int_equal(wits_grid_fits(world.grid, a, b, gap - 1e-4), gap > 0);
        checked += gap > 0;
        wits_grid_destroy(world.grid);
    }
    assert_true(checked > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(lines_match_the_slow_method),
        HOST_TEST(nothing_slips_between_diagonal_walls),
        HOST_TEST(a_point_on_an_edge_belongs_to_its_cell),
        HOST_TEST(wild_coordinates_are_harmless),
        HOST_TEST(a_disc_fits_up_to_the_least_gap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
