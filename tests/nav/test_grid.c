// Grids, their edits and their regions.
#include "nav/grid.h"
#include "nav/model.h"

// Open neighbours must share a region, and the probe's must be just what it can reach.
static void check_regions(const model *world, wits_cell probe) {
    static double distances[MODEL_MOST_CELLS];
    model_distances(world, &probe, 1, distances);
    for (int32_t y = 0; y < world->height; y++) {
        for (int32_t x = 0; x < world->width; x++) {
            wits_cell cell = {x, y};
            assert_int_equal(wits_grid_is_open(world->grid, cell), model_is_open(world, x, y));
            assert_int_equal(wits_grid_connected(world->grid, probe, cell),
                             distances[model_index(world, cell)] < MODEL_FAR);
            assert_int_equal(wits_grid_connected(world->grid, cell, (wits_cell){x + 1, y}),
                             model_can_step(world, cell, 1, 0));
            assert_int_equal(wits_grid_connected(world->grid, cell, (wits_cell){x, y + 1}),
                             model_can_step(world, cell, 0, 1));
        }
    }
}

static void regions_stay_exact_through_edits(void **state) {
    for (uint64_t seed = 0; seed < 60; seed++) {
        wt_random random = wt_random_make(seed, 1);
        model world;
        model_randomise(&world, *state, &random);
        for (int edit = 0; edit < 400; edit++) {
            wits_cell cell = model_any_cell(&world, &random);
            model_flip(&world, cell);
            if (edit % 16 == 0) {
                check_regions(&world, (wits_cell){cell.x - 1, cell.y});
            }
        }
        wits_grid_destroy(world.grid);
    }
}

static void one_cell_parts_and_joins_four_arms(void **state) {
    test_host *host = *state;
    model world;
    model_draw(&world, host, "#.###\n.....\n#.###\n#.###\n");
    host->allocations = 0;
    const wits_cell arms[] = {{1, 0}, {0, 1}, {4, 1}, {1, 3}};
    for (int flips = 1; flips <= 2; flips++) {
        model_flip(&world, (wits_cell){1, 1});
        for (size_t arm = 0; arm < WT_COUNT(arms); arm++) {
            check_regions(&world, arms[arm]);
        }
        assert_int_equal(wits_grid_connected(world.grid, arms[0], arms[2]), flips == 2);
    }
    assert_int_equal(host->allocations, 0);
    wits_grid_destroy(world.grid);
}

static void region_numbers_start_afresh_when_they_run_out(void **state) {
    model world;
    model_draw(&world, *state, ".....\n");
    world.grid->next_region = WT_LAST_REGION - 1;
    for (int flips = 0; flips < 41; flips++) {
        model_flip(&world, (wits_cell){2, 0});
        check_regions(&world, (wits_cell){0, 0});
    }
    assert_true(world.grid->next_region < 100);
    wits_grid_destroy(world.grid);
}

static void a_copy_changes_alone(void **state) {
    model world;
    model_draw(&world, *state, "..#..\n");
    model twin = world;
    assert_ok(wits_grid_create_copy(world.grid, &twin.grid));
    model_flip(&twin, (wits_cell){2, 0});
    model_flip(&twin, (wits_cell){1, 0});
    check_regions(&world, (wits_cell){0, 0});
    check_regions(&twin, (wits_cell){4, 0});
    wits_grid_destroy(world.grid);
    wits_grid_destroy(twin.grid);
}

static int32_t squared_distance(wits_cell a, wits_cell b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

static void the_nearest_open_cell_matches_a_full_scan(void **state) {
    for (uint64_t seed = 0; seed < 300; seed++) {
        wt_random random = wt_random_make(seed, 2);
        model world;
        model_randomise(&world, *state, &random);
        wits_cell target = model_any_cell(&world, &random);
        target.x -= 3;
        uint32_t region = wits_grid_region(world.grid, model_any_cell(&world, &random));
        wits_cell expected = {-999, -999};
        for (int32_t at = 0; at < world.width * world.height; at++) {
            wits_cell cell = {at % world.width, at / world.width};
            if (!world.walls[at] && (!region || wits_grid_region(world.grid, cell) == region) &&
                squared_distance(cell, target) < squared_distance(expected, target)) {
                expected = cell;
            }
        }
        wits_cell found = {-999, -999};
        assert_int_equal(wits_grid_nearest_open(world.grid, target, region, &found),
                         expected.x >= 0);
        assert_cell(found, expected.x, expected.y);
        wits_grid_destroy(world.grid);
    }
}

static void wrong_sizes_and_cells_are_refused(void **state) {
    test_host *host = *state;
    wits_grid *grid = NULL;
    wits_grid_def def = wits_grid_defaults();
    assert_int_equal(wits_grid_create(host->runtime, &def, &grid), WITS_ERROR_ARGUMENT);
    def.width = WITS_GRID_MAX_SIDE + 1;
    def.height = 1;
    assert_int_equal(wits_grid_create(host->runtime, &def, &grid), WITS_ERROR_ARGUMENT);
    assert_contains(host->log, "8193 by 1");
    def.width--;
    assert_ok(wits_grid_create(host->runtime, &def, &grid));
    assert_true(wits_grid_connected(grid, (wits_cell){0, 0}, (wits_cell){def.width - 1, 0}));
    assert_false(wits_grid_is_open(grid, (wits_cell){INT32_MIN, INT32_MAX}));
    assert_int_equal(wits_grid_set_open(grid, (wits_cell){0, 1}, true), WITS_ERROR_ARGUMENT);
    wits_grid_destroy(grid);
}

static wits_status create_and_copy(void *context) {
    const test_host *host = context;
    wits_grid_def def = wits_grid_defaults();
    def.width = def.height = 9;
    wits_grid *grid = NULL;
    wits_grid *copy = NULL;
    wits_status status = wits_grid_create(host->runtime, &def, &grid);
    if (status == WITS_OK) {
        status = wits_grid_create_copy(grid, &copy);
    }
    wits_grid_destroy(grid);
    wits_grid_destroy(copy);
    return status;
}

static void each_allocation_may_fail(void **state) {
    test_each_allocation_failing(*state, create_and_copy, *state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(regions_stay_exact_through_edits),
        HOST_TEST(one_cell_parts_and_joins_four_arms),
        HOST_TEST(region_numbers_start_afresh_when_they_run_out),
        HOST_TEST(a_copy_changes_alone),
        HOST_TEST(the_nearest_open_cell_matches_a_full_scan),
        HOST_TEST(wrong_sizes_and_cells_are_refused),
        HOST_TEST(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
