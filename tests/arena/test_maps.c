// Marks on maps, and play on maps that have none.
#include "stage.h"

#define ROOMS "type octile\nheight 3\nwidth 7\nmap\n....@..\n....@..\n....@..\n"

static void wrong_marks_are_located(void **state) {
    static const char *const cases[][3] = {
        {ROOMS "mark item 1 1 helth pack\n", "unknown-item@8:15 ", "did you mean 'health pack'?"},
        {ROOMS "mark item 1 1 miniguns\n", "unknown-item@8:15 ", "did you mean 'minigun'?"},
        {ROOMS "mark item 1 1 flak\n", "unknown-item@8:15 ", "no item called 'flak'"},
        {ROOMS "mark item 1 1\n", "unknown-item@8:6 ", "say which item"},
        {ROOMS "mark spawn 4 1\n", "mark-in-wall@8:12 ", "is a wall"},
        {ROOMS "mark spawn 1 1\nmark spawn 6 1\n", "mark-cut-off@9:12 ", "mark at 1 1"},
        {"type octile\nheight 1\nwidth 3\nmap\n.@.\n", "map-too-small ", "at least 4"},
        {"type octile\nheight 1\nwidth 3\nmap\n@@@\n", "map-too-small ", "at least 4"},
    };
    stage *self = *state;
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        test_host_file(&self->host, "a.map", cases[i][0]);
        assert_int_equal(stage_try(self, "a.map", "easy", "easy"), WITS_ERROR_INPUT);
        assert_string_equal(self->host.codes, cases[i][1]);
        assert_contains(self->host.log, cases[i][2]);
    }
    test_host_file(&self->host, "a.map", ROOMS "mark flag 1 1\n");
    assert_ok(stage_try(self, "a.map", "easy", "easy"));
    assert_string_equal(self->host.codes, "unused-mark@8:6 ");
    assert_int_equal(stage_try(self, "crpyt", "easy", "easy"), WITS_ERROR_NOT_FOUND);
    assert_contains(self->host.log, "the built-in maps are courtyard, foundry, crypt, canyon");
    assert_contains(self->host.log, "did you mean 'crypt'?");
}

static void an_items_words_may_be_joined_in_any_way(void **state) {
    stage *self = *state;
    test_host_file(&self->host, "a.map",
                   ROOMS "mark item 0 0 FLAK_CANNON\nmark item 1 0 flak-cannon\n"
                         "mark item 2 0 FlakCannon\nmark item 3 0 flak\u00A0cannon\n");
    stage_start(self, "a.map", "easy", "easy");
    assert_int_equal(self->game->spots_of_item[WT_FLAK], 15);
}

static void a_65th_item_is_refused(void **state) {
    stage *self = *state;
    char storage[4096];
    wt_buffer text = wt_buffer_in(storage, sizeof storage);
    wt_buffer_add_string(&text, ROOMS);
    for (int i = 0; i < 64; i++) {
        wt_buffer_add_string(&text, "mark item 1 1 Health Vial\n");
    }
    test_host_file(&self->host, "a.map", wt_buffer_text(&text));
    stage_start(self, "a.map", "easy", "easy");
    assert_int_equal(stage_frame(self)->thing_count, 64);
    wt_buffer_add_string(&text, "mark item 1 1 minigun\n");
    test_host_file(&self->host, "a.map", wt_buffer_text(&text));
    assert_int_equal(stage_try(self, "a.map", "easy", "easy"), WITS_ERROR_INPUT);
    assert_string_equal(self->host.codes, "too-many-marks@72:6 ");
}

static void play_stays_in_the_largest_area(void **state) {
    stage *self = *state;
    test_host_file(&self->host, "a.map", ROOMS);
    stage_start(self, "a.map", "default:32", "default:32");
    for (uint32_t step = 0; step < 300; step++) {
        stage_steps(self, 1);
        const wits_frame *frame = stage_frame(self);
        for (uint32_t i = 0; i < frame->body_count; i++) {
            assert_true(frame->bodies[i].place.x < 4);
        }
        for (uint32_t i = 0; i < frame->thing_count; i++) {
            assert_true(frame->things[i].place.x < 4);
        }
    }
    assert_true(stage_frame(self)->team_scores[0] > 0);
}

static void write_rubble(wt_buffer *text, uint32_t side, uint32_t percent, uint64_t seed) {
    wt_random random = wt_random_make(seed, 0);
    wt_buffer_clear(text);
    wt_buffer_printf(text, "type octile\nheight %u\nwidth %u\nmap\n", side, side);
    for (uint32_t cell = 1; cell <= side * side; cell++) {
        wt_buffer_add_string(text, wt_random_below(&random, 100) < percent ? "@" : ".");
        wt_buffer_add_string(text, cell % side ? "" : "\n");
    }
}

static void on_random_maps_bots_score_and_stay_out_of_walls(void **state) {
    static const uint32_t sides[] = {5, 8, 20, 40, 64, 65, 100, 512};
    stage *self = *state;
    wt_buffer text = wt_buffer_make(&self->host.allocator);
    self->def.minutes = 3;
    for (uint32_t seed = 0; seed < 2 * WT_COUNT(sides); seed++) {
        write_rubble(&text, sides[seed / 2], seed % 2 ? 10 : 33, seed);
        test_host_file(&self->host, "a.map", wt_buffer_text(&text));
        stage_start(self, "a.map", "hard:2", "default:2");
        const wt_world *world = self->game->world;
        while (!wits_match_finished(self->match)) {
            stage_steps(self, 1);
            wits_point point =
                wt_terrain_point(&world->terrain, world->bodies[world->step % 4].place);
            assert_true(wits_grid_fits(world->terrain.grid, point, point,
                                       24.5F * world->terrain.cells_per_unit));
        }
        assert_true(world->team_scores[0] + world->team_scores[1] >= 3);
    }
    wt_buffer_free(&text);
}

static void the_built_in_maps_load_cleanly_and_are_well_armed(void **state) {
    stage *self = *state;
    const wits_game *game = wits_game_find("deathmatch");
    assert_int_equal(game->map_count, 4);
    for (uint32_t i = 0; i < game->map_count; i++) {
        assert_contains(wits_asset_find(game->maps[i].asset)->bytes, "mark spawn");
        stage_start(self, game->maps[i].name, "easy", "easy");
        uint32_t kinds = 0;
        for (uint32_t weapon = WT_BIO; weapon < WT_WEAPON_COUNT; weapon++) {
            kinds += self->game->spots_of_item[weapon] != 0;
        }
        assert_in_range(kinds, 6, 7);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(wrong_marks_are_located),
        stage_test(an_items_words_may_be_joined_in_any_way),
        stage_test(a_65th_item_is_refused),
        stage_test(play_stays_in_the_largest_area),
        stage_test(on_random_maps_bots_score_and_stay_out_of_walls),
        stage_test(the_built_in_maps_load_cleanly_and_are_well_armed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
