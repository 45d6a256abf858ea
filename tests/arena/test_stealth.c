// The rules of stealth, played by people and by brains that do not plan.
#include "story.h"

#define HUNTER                                                                                     \
    "((DC life (drives ((stab (trigger ((CanStab))) Stab)) ((shoot (trigger ((CanShoot))) Shoot))" \
    "((take (trigger ((CanPickUp))) PickUp)) ((chase (trigger ((IsArmed))) Approach('target)))"    \
    "((arm Approach('weapon))))))"

#define LANE "type octile\nheight 1\nwidth 9\nmap\n.........\nmark hunter 0 0\nmark target 6 0\n"

// It faces right first, whichever way the seed turned it.
#define SCRIPT(steps)                                                                              \
    "!go. -!go <- say(no). +!face : npc_facing(left) <- turn(up); !face. +!face <- turn(right)."   \
    "+!go <- !face; " steps "."

static const char *play_script(stage *self, const char *map, const char *script) {
    test_host_file(&self->host, "a.map", map);
    test_host_file(&self->host, "h.asl", script);
    story_start(self, "stealth", "a.map", "h.asl", NULL, NULL);
    return story_play(self, 5);
}

static void a_gun_reaches_three_squares_ahead(void **state) {
    stage *self = *state;
    const char *map = LANE "mark gun 2 0\n";
    assert_string_equal(play_script(self, map, SCRIPT("move; move; pick_up; move; shoot")),
                        "h took the gun\nh killed target with the gun\n");
    const wits_match_result *result = wits_match_standing(self->match);
    assert_string_equal(result->ending, "target down");
    assert_int_equal(result->winner, 0);
    assert_int_equal(result->agents[0].shots, 1);
    assert_int_equal(result->agents[1].deaths, 1);
    assert_string_equal(play_script(self, map, SCRIPT("move; move; pick_up; shoot")),
                        "h took the gun\nh: no\n");
    assert_string_equal(
        play_script(self, map, SCRIPT("move; move; pick_up; move; turn(up); shoot")),
        "h took the gun\nh: no\n");
    assert_string_equal(play_script(self, map, SCRIPT("move; move; move; shoot")), "h: no\n");
}

static void a_knife_needs_the_same_square_and_empty_hands(void **state) {
    stage *self = *state;
    const char *map = LANE "mark knife 1 0\nmark gun 2 0\n";
    assert_string_equal(
        play_script(self, map, SCRIPT("move; pick_up; move; move; move; move; move; stab")),
        "h took the knife\nh killed target with the knife\n");
    assert_string_equal(
        play_script(self, map, SCRIPT("move; pick_up; move; move; move; move; stab")),
        "h took the knife\nh: no\n");
    assert_string_equal(play_script(self, map, SCRIPT("move; pick_up; move; pick_up")),
                        "h took the knife\nh: no\n");
}

static void nobody_turns_about_or_walks_through_walls(void **state) {
    stage *self = *state;
    assert_string_equal(play_script(self, LANE, SCRIPT("turn(left)")), "h: no\n");
    assert_string_equal(play_script(self, LANE, SCRIPT("turn(up); move")), "h: no\n");
}

static void a_posh_hunter_catches_every_stock_target(void **state) {
    stage *self = *state;
    test_host_file(&self->host, "h.lap", HUNTER);
    const wits_game *game = wits_game_find("stealth");
    for (uint32_t map = 0; map < game->map_count; map++) {
        for (uint32_t team = 1; team < game->team_count; team++) {
            story_start(self, "stealth", game->maps[map].name, game->teams[team].name, "h.lap",
                        NULL);
            const wits_match_result *result = stage_finish(self);
            assert_int_equal(result->winner, 1);
            assert_int_equal(result->agents[0].distance > 0, team > 1);
        }
    }
}

static void the_target_wins_by_lasting(void **state) {
    stage *self = *state;
    self->def.minutes = 0.05;
    test_host_file(&self->host, "h.lap", ALWAYS("Wait"));
    story_start(self, "stealth", NULL, "h.lap", NULL, NULL);
    const wits_match_result *result = stage_finish(self);
    assert_string_equal(result->ending, "target survived");
    assert_string_equal(result->teams[result->winner].name, "still");
}

static void a_target_flees_only_from_what_it_has_seen(void **state) {
    stage *self = *state;
    test_host_file(&self->host, "a.map", LANE);
    test_host_file(&self->host, "h.lap", ALWAYS("Wait"));
    test_host_file(&self->host, "shy.lap", ALWAYS("Flee"));
    // A person turns it, and it then has its own brain again.
    story_start(self, "stealth", "a.map", "h.lap", "target=shy.lap",
                "steer target right\nat 1 release target");
    story_play(self, 8);
    assert_float_equal(stage_frame(self)->bodies[1].place.x, 7.5, 0.01);
    story_start(self, "stealth", "a.map", "h.lap", "target=shy.lap",
                "steer target left\nat 1 release target");
    story_play(self, 8);
    assert_float_equal(stage_frame(self)->bodies[1].place.x, 8.5, 0.01);
}

static void a_person_plays_in_place_of_the_brain(void **state) {
    stage *self = *state;
    test_host_file(&self->host, "h.lap", ALWAYS("Wander"));
    story_start(self, "stealth", "yard", "h.lap", NULL, "control h");
    story_play(self, 1);
    assert_int_equal(wits_match_standing(self->match)->agents[0].distance, 0);
    static const char *const moves[] = {"steer h down", "steer h down", "act h", "act h",
                                        "steer h right"};
    for (size_t i = 0; i < WT_COUNT(moves); i++) {
        assert_ok(wits_match_input(self->match, moves[i]));
        assert_string_equal(story_play(self, 1), i == 2 ? "h took the knife\n" : "");
    }
    assert_ok(wits_match_input(self->match, "act h"));
    assert_string_equal(story_play(self, 1), "h killed target with the knife\n");
}

static void lots_decide_who_gets_a_weapon(void **state) {
    stage *self = *state;
    test_host_file(&self->host, "a.map", LANE "mark gun 1 0\n");
    test_host_file(&self->host, "h.lap", HUNTER);
    uint32_t wins[3] = {0};
    for (self->def.seed = 1; self->def.seed <= 20; self->def.seed++) {
        story_start(self, "stealth", "a.map", "h.lap", "h.lap", NULL);
        uint32_t winner = stage_finish(self)->winner;
        assert_in_range(winner, 0, 1);
        wins[winner]++;
    }
    assert_in_range(wins[0], 5, 15);
}

static void there_is_one_target_and_it_is_alone(void **state) {
    stage *self = *state;
    test_host_file(&self->host, "h.lap", HUNTER);
    static const char *const cases[][2] = {
        {"still", NULL}, {"h.lap,still", NULL}, {"h.lap", "runner:2"}, {"still", "wanderer"}};
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        assert_int_equal(story_try(self, "stealth", NULL, cases[i][0], cases[i][1], NULL),
                         WITS_ERROR_ARGUMENT);
        assert_string_equal(self->host.codes, "bad-target ");
    }
}

static void a_planning_hunter_shows_where_its_plan_leads(void **state) {
    stage *self = *state;
    test_host_file(&self->host, "a.map",
                   "type octile\nheight 3\nwidth 4\nmap\n....\n@@@.\n@@@.\n"
                   "mark hunter 0 0\nmark knife 1 0\nmark target 3 2\n");
    story_start(self, "stealth", "a.map", "default", "still", NULL);
    story_play(self, 0.5);
    const wits_body *hunter = &stage_frame(self)->bodies[0];
    assert_true(hunter->travelling && hunter->goal.x == 3.5F && hunter->goal.y == 2.5F);
    assert_int_equal(hunter->corner_count, 1);
    assert_true(hunter->corners[0].x == 3.5F && hunter->corners[0].y == 0.5F);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_gun_reaches_three_squares_ahead),
        stage_test(a_knife_needs_the_same_square_and_empty_hands),
        stage_test(nobody_turns_about_or_walks_through_walls),
        stage_test(a_posh_hunter_catches_every_stock_target),
        stage_test(the_target_wins_by_lasting),
        stage_test(a_target_flees_only_from_what_it_has_seen),
        stage_test(a_person_plays_in_place_of_the_brain),
        stage_test(lots_decide_who_gets_a_weapon),
        stage_test(a_planning_hunter_shows_where_its_plan_leads),
        stage_test(there_is_one_target_and_it_is_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
