// Paths and distance fields, against Dijkstra's method.
#include <math.h>
#include <stdlib.h>

#include "base/compiler.h"
#include "nav/model.h"

static double distances[MODEL_MOST_CELLS];

static wits_pathfinder *new_pathfinder(test_host *host) {
    wits_pathfinder *pathfinder = NULL;
    assert_ok(wits_pathfinder_create(host->runtime, &pathfinder));
    return pathfinder;
}

// Walks the path a legal step at a time, and returns how far that was.
static double walk(const model *world, const wits_path *path) {
    double length = 0;
    for (uint32_t at = 1; at < path->count; at++) {
        wits_cell cell = path->cells[at - 1];
        int32_t dx = path->cells[at].x - cell.x;
        int32_t dy = path->cells[at].y - cell.y;
        int32_t steps = WT_MAX(abs(dx), abs(dy));
        assert_true(steps > 0 && (dx == 0 || dy == 0 || abs(dx) == abs(dy)));
        for (int32_t step = 0; step < steps; step++) {
            assert_true(model_can_step(world, cell, dx / steps, dy / steps));
            cell = (wits_cell){cell.x + dx / steps, cell.y + dy / steps};
        }
        length += sqrt(dx * dx + dy * dy);
    }
    return length;
}

// `distances` holds those from `from`. Returns whether there was a path.
static bool check_search(const model *world, wits_pathfinder *pathfinder, wits_cell from,
                         const wits_cell *goals, uint32_t count) {
    uint32_t nearest = WITS_NONE;
    double length = MODEL_FAR;
    for (uint32_t at = 0; at < count; at++) {
        if (distances[model_index(world, goals[at])] < length - 1e-6) {
            length = distances[model_index(world, goals[at])];
            nearest = at;
        }
    }
    wits_path path;
    wits_status status =
        count == 1 ? wits_path_find(pathfinder, world->grid, from, goals[0], &path)
                   : wits_path_find_nearest(pathfinder, world->grid, from, goals, count, &path);
    assert_int_equal(path.goal, nearest);
    if (nearest == WITS_NONE) {
        assert_int_equal(status, WITS_ERROR_NOT_FOUND);
        assert_int_equal(path.count, 0);
        return false;
    }
    assert_ok(status);
    assert_near(path.length, length, 1e-9);
    double walked = walk(world, &path);
    assert_near(walked, length, 1e-9);
    assert_cell(path.cells[0], from.x, from.y);
    assert_cell(path.cells[path.count - 1], goals[nearest].x, goals[nearest].y);
    return true;
}

static void check_random_searches(test_host *host, uint64_t seeds, uint32_t most_goals) {
    wits_pathfinder *pathfinder = new_pathfinder(host);
    uint64_t found = 0;
    for (uint64_t seed = 0; seed < seeds; seed++) {
        wt_random random = wt_random_make(seed, most_goals);
        model world;
        model_randomise(&world, host, &random);
        for (int round = 0; round < 3; round++) {
            wits_cell from = model_any_cell(&world, &random);
            model_distances(&world, &from, 1, distances);
            for (int query = 0; query < 40; query++) {
                wits_cell goals[32];
                uint32_t count = 1 + wt_random_below(&random, most_goals);
                for (uint32_t at = 0; at < count; at++) {
                    goals[at] = model_any_cell(&world, &random);
                }
                found += check_search(&world, pathfinder, from, goals, count);
            }
            for (int32_t edits = world.width * world.height / 40 + 1; edits > 0; edits--) {
                model_flip(&world, model_any_cell(&world, &random));
            }
        }
        wits_grid_destroy(world.grid);
    }
    assert_in_range(found, seeds * 40, seeds * 119);
    wits_pathfinder_destroy(pathfinder);
}

static void paths_are_shortest_before_and_after_edits(void **state) {
    check_random_searches(*state, 400, 1);
}

static void the_nearest_of_many_is_the_first_of_the_nearest(void **state) {
    check_random_searches(*state, 200, 20);
}

static void a_known_path_has_fixed_waypoints(void **state) {
    model world;
    model_draw(&world, *state, "........\n........\n....#...\n....#...\n....#...\n");
    wits_pathfinder *pathfinder = new_pathfinder(*state);
    wits_path path;
    assert_ok(wits_path_find(pathfinder, world.grid, (wits_cell){0, 4}, (wits_cell){7, 4}, &path));
    const wits_cell expected[] = {{0, 4}, {3, 1}, {5, 1}, {7, 3}, {7, 4}};
    assert_int_equal(path.count, WT_COUNT(expected));
    assert_memory_equal(path.cells, expected, sizeof expected);

    wits_path_smooth(&path, world.grid, 0.3);
    assert_int_equal(path.count, 4);
    assert_cell(path.cells[3], 7, 4);
    assert_near(path.length, sqrt(18) + 2 + sqrt(13), 1e-12);

    wits_cell outside = {8, 0};
    assert_int_equal(wits_path_find(pathfinder, world.grid, outside, expected[0], &path),
                     WITS_ERROR_NOT_FOUND);
    assert_int_equal(wits_path_find(pathfinder, world.grid, expected[0], outside, &path),
                     WITS_ERROR_NOT_FOUND);
    assert_int_equal(wits_path_find_nearest(pathfinder, world.grid, expected[0], NULL, 0, &path),
                     WITS_ERROR_NOT_FOUND);
    wits_pathfinder_destroy(pathfinder);
    wits_grid_destroy(world.grid);
}

static void smoothed_paths_are_no_longer_and_keep_their_clearance(void **state) {
    wits_pathfinder *pathfinder = new_pathfinder(*state);
    uint32_t shortened = 0;
    for (uint64_t seed = 0; seed < 400; seed++) {
        wt_random random = wt_random_make(seed, 40);
        model world;
        model_randomise(&world, *state, &random);
        wits_cell from = model_any_cell(&world, &random);
        wits_cell to = model_any_cell(&world, &random);
        double radius = wt_random_below(&random, 5) / 8.0;
        wits_path path;
        if (wits_path_find(pathfinder, world.grid, from, to, &path) == WITS_OK) {
            double before = path.length;
            wits_path_smooth(&path, world.grid, radius);
            assert_true(path.length <= before + 1e-9);
            shortened += path.length < before - 1e-9;
            assert_cell(path.cells[0], from.x, from.y);
            assert_cell(path.cells[path.count - 1], to.x, to.y);
        }
        for (uint32_t at = 1; at < path.count; at++) {
            assert_true(wits_grid_fits(world.grid, wits_cell_centre(path.cells[at - 1]),
                                       wits_cell_centre(path.cells[at]), radius));
        }
        wits_grid_destroy(world.grid);
    }
    assert_true(shortened > 100);
    wits_pathfinder_destroy(pathfinder);
}

static void check_field_at(const model *world, const float *field, wits_cell cell) {
    double expected = distances[model_index(world, cell)];
    wits_cell next = cell;
    bool stepped = wits_distances_step(world->grid, field, cell, &next);
    assert_int_equal(stepped, expected > 0 && expected < MODEL_FAR);
    if (expected == MODEL_FAR) {
        assert_true(field[model_index(world, cell)] == WITS_UNREACHABLE);
        return;
    }
    assert_near(field[model_index(world, cell)], expected, 1e-4);
    assert_true(model_can_step(world, cell, next.x - cell.x, next.y - cell.y));
    assert_near(distances[model_index(world, next)] + hypot(next.x - cell.x, next.y - cell.y),
                expected, 1e-4);
}

static void distance_fields_match_and_lead_downhill(void **state) {
    static float field[MODEL_MOST_CELLS];
    wits_pathfinder *pathfinder = new_pathfinder(*state);
    for (uint64_t seed = 0; seed < 150; seed++) {
        wt_random random = wt_random_make(seed, 41);
        model world;
        model_randomise(&world, *state, &random);
        wits_cell sources[4] = {{-1, 0}};
        uint32_t count = wt_random_below(&random, 5);
        for (uint32_t at = 1; at < count; at++) {
            sources[at] = model_any_cell(&world, &random);
        }
        assert_ok(wits_distances_fill(pathfinder, world.grid, sources, count, field));
        model_distances(&world, sources, count, distances);
        for (int32_t at = 0; at < world.width * world.height; at++) {
            check_field_at(&world, field, (wits_cell){at % world.width, at / world.width});
        }
        wits_grid_destroy(world.grid);
    }
    wits_pathfinder_destroy(pathfinder);
}

typedef struct errand {
    test_host *host;
    model world;
} errand;

static wits_status run_errand(const errand *job, wits_pathfinder *pathfinder) {
    static float field[MODEL_MOST_CELLS];
    const wits_cell goals[] = {{11, 4}, {11, 0}};
    wits_path path;
    wits_status status =
        wits_path_find_nearest(pathfinder, job->world.grid, (wits_cell){0, 0}, goals, 2, &path);
    assert_int_equal(path.goal, status == WITS_OK ? 1 : WITS_NONE);
    return status == WITS_OK ? wits_distances_fill(pathfinder, job->world.grid, goals, 2, field)
                             : status;
}

// After a refusal the same pathfinder must work, and once it has worked it must not allocate.
static wits_status search_thrice(void *context) {
    const errand *job = context;
    wits_pathfinder *pathfinder = NULL;
    wits_status status = wits_pathfinder_create(job->host->runtime, &pathfinder);
    if (status == WITS_OK) {
        status = run_errand(job, pathfinder);
        assert_ok(run_errand(job, pathfinder));
        int32_t allocations = job->host->allocations;
        assert_ok(run_errand(job, pathfinder));
        assert_int_equal(job->host->allocations, allocations);
    }
    wits_pathfinder_destroy(pathfinder);
    return status;
}

static void each_allocation_may_fail_and_steady_use_needs_none(void **state) {
    errand job = {.host = *state};
    model_draw(&job.world, job.host,
               "..#...#..#..\n.....#......\n.#.#...#.#..\n.....#......\n..#.....#.#.\n");
    test_each_allocation_failing(job.host, search_thrice, &job);
    wits_grid_destroy(job.world.grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(paths_are_shortest_before_and_after_edits),
        HOST_TEST(the_nearest_of_many_is_the_first_of_the_nearest),
        HOST_TEST(a_known_path_has_fixed_waypoints),
        HOST_TEST(smoothed_paths_are_no_longer_and_keep_their_clearance),
        HOST_TEST(distance_fields_match_and_lead_downhill),
        HOST_TEST(each_allocation_may_fail_and_steady_use_needs_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
