// The rules that the arena holds troops to, whatever their brains say.
#include "ctf/field.h"

#define SHOOTER "!go. +!go <- fire; .wait(1); !!go."

static void nothing_walks_faster_than_two_units_a_second(void **state) {
    field *self = *state;
    // One asks for too long a step. The other always has its destination near enough to snap to.
    static const char *const cheats[] = {
        "!go. +!go <- update_destination(pos(60, 0, 12)); move(9000); move(9000); .wait(1); !!go.",
        "!go. +!go <- .position_x(X); update_destination(pos(X + 0.9, 0, 12)); move(33);"
        "             .wait(1); !!go."};
    for (size_t i = 0; i < WT_COUNT(cheats); i++) {
        field_start_alone(self, cheats[i]);
        field_pose(self, 0, 10, 12, 1);
        field_play(self, 10);
        assert_near(self->troops[0].place.x, 30.4, 0.5);
    }
}

static void a_destination_underfoot_is_reached_without_turning(void **state) {
    field *self = *state;
    field_start_alone(self, "!go. +!go <- update_destination(pos(10, 0, 12)); move(33).");
    field_pose(self, 0, 10, 12, -1);
    field_steps(self, 2);
    assert_string_equal(field_belief(self, 0, "state"), "state(target_reached)");
    assert_string_equal(field_belief(self, 0, "my_position"), "my_position(10,0,12)");
    assert_true(self->troops[0].heading.x == -1);
}

static void a_wall_gives_waypoints_along_rows_and_columns(void **state) {
    field *self = *state;
    field_start_alone(self,
                      "current_task(task(7, t, a, p, c)). !go."
                      "+!go <- update_destination(pos(76, 0, 36)); move(33)."
                      "+path(0, 0, 0, _, P) <- .print(end, P)."
                      "+path(X, _, Z, _, P) <- .print(X, \",\", Z, \":\", P); next_path_index.");
    field_pose(self, 0, 63.99, 36, 1);
    field_play(self, 1);
    assert_string_equal(self->printed, "allied_soldier1: 60,36:8\nallied_soldier1: 60,44:7\n"
                                       "allied_soldier1: 68,44:7\nallied_soldier1: 76,44:7\n"
                                       "allied_soldier1: 76,36:7\nallied_soldier1: end0\n");
    assert_string_equal(field_belief(self, 0, "state"), "state(standing)");
    assert_true(self->troops[0].place.x == 63.99);
}

static void no_route_is_shown_through_a_wall(void **state) {
    field *self = *state;
    self->def.map = "village";
    field_start(self, "easy", "easy");
    const wits_grid *grid = self->game->world->terrain.grid;
    uint32_t bent = 0;
    for (uint32_t second = 0; second < 90; second++) {
        const wits_frame *frame = NULL;
        field_play(self, 1);
        assert_ok(wits_match_frame(self->match, &frame));
        for (const wits_body *body = frame->bodies; body < frame->bodies + frame->body_count;
             body++) {
            wits_place from = body->place;
            for (uint32_t i = 0; body->travelling && i <= body->corner_count; i++) {
                wits_place to = i < body->corner_count ? body->corners[i] : body->goal;
                assert_true(
                    wits_grid_sees(grid, (wits_point){from.x, from.y}, (wits_point){to.x, to.y}));
                from = to;
            }
            bent += body->corner_count > 1;
        }
    }
    assert_true(bent > 100);
}

static void detours_are_shortest_on_a_large_map(void **state) {
    field *self = *state;
    enum {
        SIDE = 48
    };
    static char storage[SIDE * SIDE + 256];
    wt_random random = wt_random_make(4, 0);
    wt_buffer map = wt_buffer_in(storage, sizeof storage);
    wt_buffer_printf(&map, "type octile\nheight %d\nwidth %d\nmap\n", SIDE, SIDE);
    for (uint32_t cell = 0; cell < SIDE * SIDE; cell++) {
        wt_buffer_printf(&map, "%c%s", wt_random_below(&random, 4) ? '.' : '@',
                         cell % SIDE == SIDE - 1 ? "\n" : "");
    }
    test_host_file(&self->host, "hall.map", wt_buffer_text(&map));
    field_start(self, "idle.asl", "idle.asl");
    wt_troop *troop = &self->troops[0];
    const uint8_t *walls = self->game->world->terrain.walls;
    uint32_t steps[SIDE * SIDE] = {0};
    uint32_t queue[SIDE * SIDE];
    uint32_t count = 1;
    queue[0] = (uint32_t)wt_terrain_index(&self->game->world->terrain, wt_ctf_cell(troop->place));
    steps[queue[0]] = 1;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t at = queue[i];
        uint32_t next[] = {at % SIDE ? at - 1 : at, (at + 1) % SIDE ? at + 1 : at, at - SIDE,
                           at + SIDE};
        for (size_t side = 0; side < WT_COUNT(next); side++) {
            if (next[side] < SIDE * SIDE && !walls[next[side]] && !steps[next[side]]) {
                steps[queue[count++] = next[side]] = steps[at] + 1;
            }
        }
    }
    assert_true(count > 32 * 32);
    for (uint32_t i = 0; i < count; i += 17) {
        troop->destination =
            wt_ctf_centre((wits_cell){(int32_t)queue[i] % SIDE, (int32_t)queue[i] / SIDE});
        assert_true(wt_ctf_find_detour(self->game, troop));
        assert_int_equal(troop->detour->count, steps[queue[i]]);
        assert_int_equal(troop->detour->cells[troop->detour->count - 1], queue[i]);
    }
    troop->destination = (wits_point){-5, 1e6};
    assert_false(wt_ctf_find_detour(self->game, troop));
}

static void sight_has_a_range_a_cone_and_no_way_through_walls(void **state) {
    field *self = *state;
    field_start(self, "idle.asl", "idle.asl");
    const wt_troop *troop = &self->troops[0];
    field_pose(self, 0, 10, 44, 1);
    assert_true(wt_troop_sees(troop, (wits_point){59.9, 44}));
    assert_false(wt_troop_sees(troop, (wits_point){60.1, 44}));
    assert_true(wt_troop_sees(troop, (wits_point){20, 44 - 15.4})); // The tangent of 1 is 1.557.
    assert_false(wt_troop_sees(troop, (wits_point){20, 44 - 15.7}));
    // Near the diagonal, where JGOMAS's test drifts, the corner at (64, 40) decides exactly.
    field_pose(self, 0, 54, 30.5, 1);
    assert_true(wt_troop_sees(troop, (wits_point){74, 50}));
    assert_false(wt_troop_sees(troop, (wits_point){74, 49}));
}

static void a_shot_hits_the_first_troop_in_line_twice_a_second(void **state) {
    field *self = *state;
    test_host_file(&self->host, "a.asl", SHOOTER);
    field_start(self, "a.asl:2,idle.asl", "idle.asl:2");
    field_pose(self, 0, 10, 12, 1);   // A soldier,
    field_pose(self, 2, 11.5, 12, 1); // past a friend who is too near to be hit,
    field_pose(self, 3, 40, 13.9, 1); // at an enemy.
    field_pose(self, 1, 10, 30, 1);   // A medic, at one behind the wall.
    field_pose(self, 4, 80, 30, 1);
    field_play(self, 5);
    assert_int_equal(self->troops[0].ammo, 90);
    assert_int_equal(self->troops[2].health, 100);
    assert_int_equal(self->troops[3].health, 70);
    assert_int_equal(self->troops[4].health, 100);
    field_pose(self, 2, 30, 30, 1);
    field_play(self, 5);
    assert_int_equal(self->troops[2].health, 80);
    const wt_ctf_counts *counts = &self->game->counts[WT_ALLIED];
    assert_int_equal(counts->enemy_hits, 20);
    assert_int_equal(counts->team_hits, 10);
    assert_int_equal(counts->misses, 10);
    field_play(self, 60);
    assert_string_equal(self->feed, "allied_soldier1 killed axis_soldier1 with the rifle\n"
                                    "allied_medic1 killed allied_fieldops1 with the rifle\n");
    assert_int_equal(self->troops[1].body->tally.kills, 0);
    assert_int_equal(self->troops[0].body->tally.shots, 100);
    assert_int_equal(self->troops[0].body->tally.damage, 100);
}

static void two_troops_can_kill_each_other_and_the_match_goes_on(void **state) {
    field *self = *state;
    self->def.minutes = 1;
    test_host_file(&self->host, "a.asl", "!go. +!go <- .print(alive); fire; .wait(500); !!go.");
    field_start(self, "a.asl", "a.asl");
    field_pose(self, 0, 10, 12, 1);
    field_pose(self, 1, 40, 12, -1);
    field_play(self, 20);
    assert_int_equal(self->game->world->alive, 0);
    self->printed[0] = '\0';
    const wits_match_result *result = field_finish(self);
    assert_string_equal(self->printed, "");
    assert_string_equal(result->ending, "time limit");
    assert_int_equal(result->winner, WT_AXIS);
    assert_int_equal(result->steps, WT_STEPS(60));
}

static void packs_cost_power_heal_either_side_and_expire(void **state) {
    field *self = *state;
    field_start_alone(self,
                      "!go. +!go <- create_medic_pack; .time_in_millis(T); .print(T - 1e12).");
    field_pose(self, 0, 36, 20, 1);
    field_play(self, 3);
    assert_string_equal(self->printed, "allied_soldier1: 2100\n");
    assert_int_equal(self->game->pack_count, 4);
    assert_int_equal(self->troops[0].power, 3);
    wits_point place = self->game->packs[0].place;
    assert_near(place.x, 37, 5);
    assert_near(place.y, 21, 5);
    self->troops[1].health = 90;
    field_pose(self, 1, place.x + 2.9, place.y - 2.9, 1);
    field_play(self, 21);
    assert_int_equal(self->troops[1].health, 100);
    assert_int_equal(self->game->pack_count, 3);
    field_play(self, 3);
    const wt_pack_counts *counts = &self->game->counts[WT_ALLIED].packs[WT_MEDIC];
    assert_memory_equal(counts, &((wt_pack_counts){4, 0, 1, 3}), sizeof *counts);
}

static void endless_pack_making_fits_and_ammunition_passes_100(void **state) {
    field *self = *state;
    field_start_alone(self, "!go. +!go <- .wait(900); !make. +!make <- create_ammo_pack; !!make.");
    field_pose(self, 0, 36, 20, 1);
    uint32_t most = 0;
    for (uint32_t step = 0; step < WT_STEPS(60); step++) {
        field_steps(self, 1);
        most = WT_MAX(most, self->game->pack_count);
    }
    assert_in_range(most, 4, WT_PACKS_PER_TROOP);
    self->troops[1].ammo = 99;
    field_pose(self, 1, self->game->packs[0].place.x, self->game->packs[0].place.y, 1);
    field_steps(self, 1);
    assert_int_equal(self->troops[1].ammo, 119);
}

static void the_flag_is_taken_dropped_returned_and_captured(void **state) {
    field *self = *state;
    field_start(self, "idle.asl:2", "idle.asl");
    field_pose(self, 2, 108, 20, 1);
    field_pose(self, 0, 104.9, 20, 1);
    field_steps(self, 1);
    assert_int_equal(self->game->flag.state, WT_FLAG_HOME);
    field_pose(self, 0, 105, 23, 1);
    field_steps(self, 1);
    field_pose(self, 0, 90, 30, 1);
    field_steps(self, 1);
    self->troops[0].health = 3;
    wt_troop_fire(&self->troops[2], wt_troop_bearing(&self->troops[2], (wt_vector){90, 30}));
    field_steps(self, 1);
    assert_true(wt_ctf_same_place(self->game->flag.place, (wits_point){90, 30}));
    field_pose(self, 2, 92, 30, 1);
    field_steps(self, 1);
    field_pose(self, 1, 108, 20, 1);
    field_steps(self, 1);
    field_pose(self, 1, 24, 16, 1);
    field_steps(self, 1);
    assert_false(wits_match_finished(self->match));
    field_pose(self, 1, 23.9, 16, 1);
    const wits_match_result *result = field_finish(self);
    assert_string_equal(self->feed, "allied_soldier1 took the flag\n"
                                    "axis_soldier1 killed allied_soldier1 with the rifle\n"
                                    "allied_soldier1 dropped the flag\n"
                                    "axis_soldier1 returned the flag\n"
                                    "allied_medic1 took the flag\n"
                                    "allied_medic1 brought the flag home\n");
    assert_string_equal(result->ending, "flag captured");
    assert_int_equal(result->winner, WT_ALLIED);
    const wt_ctf_counts *counts = self->game->counts;
    assert_true(counts[WT_ALLIED].flag_taken == 2 && counts[WT_ALLIED].flag_lost == 1);
    assert_true(counts[WT_AXIS].flag_taken == 1 && counts[WT_AXIS].flag_lost == 2);
}

static void a_map_that_cannot_be_played_names_its_line(void **state) {
    field *self = *state;
#define GRID "type octile\nheight 2\nwidth 6\nmap\n...@..\n...@..\n"
    static const char *const cases[][2] = {
        {GRID "mark objective 3 0\nmark spawn 0 0 allied\nmark spawn 0 0 axis",
         "mark-in-wall@7:16 "},
        {GRID "mark objective 0 0\nmark spawn 4 0 allied\nmark spawn 0 0 axis",
         "mark-cut-off@8:12 "},
        {GRID "mark objective 0 0\nmark spawn 0 0 axis", "missing-mark@8:6 "},
        {GRID "mark objective 0 0\nmark objective 1 0", "repeated-mark@8:6 "},
        {GRID, "map-too-small "},
    };
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        test_host_file(&self->host, "hall.map", cases[i][0]);
        assert_int_equal(field_try(self, "idle.asl", "idle.asl"), WITS_ERROR_INPUT);
        assert_string_equal(self->host.codes, cases[i][1]);
    }
}

static void every_built_in_map_can_be_won_by_walking(void **state) {
    field *self = *state;
    const wits_game *game = wits_game_find("ctf");
    test_host_file(&self->host, "a.asl", LIBRARY);
    assert_int_equal(game->map_count, 4);
    for (uint32_t i = 0; i < game->map_count; i++) {
        self->def.map = game->maps[i].name;
        field_start(self, "a.asl", "idle.asl");
        assert_int_equal(field_finish(self)->winner, WT_ALLIED);
        assert_string_equal(self->host.log, "");
    }
}

static void frames_show_each_camp(void **state) {
    field *self = *state;
    field_start_alone(self, "idle.");
    const wits_frame *frame = NULL;
    assert_int_equal(wits_match_frame(self->match, &frame), WITS_OK);
    const wits_thing *camp = &frame->things[WT_ALLIED];
    assert_true(camp->kind == WITS_THING_BASE && camp->team == WT_ALLIED);
    assert_true(camp->place.x == 2 && camp->place.y == 2 && camp->width == 2 && camp->depth == 2);
    assert_string_equal(frame->things[WT_AXIS].name, "axis base");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        field_test(nothing_walks_faster_than_two_units_a_second),
        field_test(a_destination_underfoot_is_reached_without_turning),
        field_test(a_wall_gives_waypoints_along_rows_and_columns),
        field_test(no_route_is_shown_through_a_wall),
        field_test(detours_are_shortest_on_a_large_map),
        field_test(sight_has_a_range_a_cone_and_no_way_through_walls),
        field_test(a_shot_hits_the_first_troop_in_line_twice_a_second),
        field_test(two_troops_can_kill_each_other_and_the_match_goes_on),
        field_test(packs_cost_power_heal_either_side_and_expire),
        field_test(endless_pack_making_fits_and_ammunition_passes_100),
        field_test(the_flag_is_taken_dropped_returned_and_captured),
        field_test(frames_show_each_camp),
        field_test(a_map_that_cannot_be_played_names_its_line),
        field_test(every_built_in_map_can_be_won_by_walking),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
