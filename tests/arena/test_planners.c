// The stock workers and hunter, which plan, played out in the world.
#include "story.h"

#include <stdio.h>

#define SCENARIO(name) WITS_SOURCE_DIR "/examples/workers/" name ".txt"

static void start_scenario(stage *self, const char *path) {
    self->def.input_file = path;
    story_start(self, "workers", NULL, "default", NULL, NULL);
    assert_string_equal(story_play(self, 0.5), "orders: food_ration\n");
}

static const wits_body *first_body(stage *self) {
    return &stage_frame(self)->bodies[0];
}

static void with_everything_open_it_buys_its_ration(void **state) {
    stage *self = *state;
    start_scenario(self, SCENARIO("1-buy"));
    assert_string_equal(first_body(self)->purpose, "hold (holding food_ration)");
    assert_string_equal(first_body(self)->plan, "(walk depot shop) (buy shop food_ration coins)");
    assert_string_equal(story_play(self, 60),
                        "default bought food_ration\ndefault delivered food_ration\n");
    assert_int_equal(wits_match_standing(self->match)->winner, 0);
    assert_null(wits_match_standing(self->match)->agents[0].no_plan);
}

#define BY_THE_FARM                                                                                \
    "default got rice\ndefault produced food_ration from rice\ndefault delivered food_ration\n"

static void when_buying_costs_seven_it_farms(void **state) {
    stage *self = *state;
    start_scenario(self, SCENARIO("2-save-money"));
    assert_string_equal(story_play(self, 60), BY_THE_FARM);
    assert_string_equal(first_body(self)->holding, "coins");
}

static void with_no_shop_or_farm_it_hunts(void **state) {
    stage *self = *state;
    start_scenario(self, SCENARIO("3-hunt"));
    const char *feed = story_play(self, 60);
    assert_contains(feed, "default hunted ");
    assert_contains(feed, "produced food_ration from raw_meat\ndefault delivered food_ration\n");
}

static void with_no_shop_or_laboratory_it_says_why_it_has_no_plan(void **state) {
    stage *self = *state;
    self->def.minutes = 0.1;
    start_scenario(self, SCENARIO("4-no-plan"));
    assert_contains(first_body(self)->plan, "no plan: hold (holding food_ration): ");
    const wits_match_result *result = stage_finish(self);
    assert_int_equal(result->winner, WITS_NONE);
    assert_true(result->agents[0].distance == 0);
    assert_non_null(result->agents[0].no_plan);
    assert_contains(result->agents[0].no_plan, "needs (open shop), which is false");
    assert_contains(result->agents[0].no_plan, "; other ways need (open laboratory)");

    start_scenario(self, SCENARIO("4-no-plan"));
    assert_ok(wits_match_input(self->match, "open shop"));
    assert_contains(story_play(self, 6), "default bought food_ration\n");
}

static void when_the_shop_closes_it_turns_round(void **state) {
    stage *self = *state;
    start_scenario(self, SCENARIO("5-shop-closes"));
    assert_contains(first_body(self)->plan, "(buy shop");
    assert_string_equal(story_play(self, 1.1), "the shop is closed\n");
    assert_true(first_body(self)->travelling && first_body(self)->place.x > 23);
    assert_contains(first_body(self)->plan, "(get farm rice)");
    assert_string_equal(story_play(self, 60), BY_THE_FARM);
}

static void each_profile_has_its_own_way(void **state) {
    stage *self = *state;
    // The shop takes the fewest steps, but is far away.
#define TWENTY "...................."
    test_host_file(&self->host, "a.map",
                   "type octile\nheight 1\nwidth 60\nmap\n" TWENTY TWENTY TWENTY
                   "\nmark depot 0 0\nmark farm 1 0\nmark laboratory 2 0\nmark shop 59 0\n");
    static const char *const cases[][2] = {
        {"orders food_ration\nprofile 1 unit", "(buy shop food_ration"},
        {"orders food_ration\nprofile 1 fastest", "(get farm rice)"},
        {"orders potion\nclose armory\nprofile 1 money_saving", "(buy shop potion"},
        {"orders potion\nclose armory\nprofile 1 no_coins", "no plan: fetch (delivered potion)"},
    };
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        story_start(self, "workers", "a.map", "default", NULL, cases[i][0]);
        story_play(self, 0.5);
        assert_contains(first_body(self)->plan, cases[i][1]);
    }
}

static void an_order_comes_before_a_standing_goal(void **state) {
    stage *self = *state;
    story_start(self, "workers", NULL, "default", NULL,
                "orders none\ngive 1 wood\ngoal 1 supply rice\norder 1 build cottage\n"
                "at 46 order 1 fetch bow");
    assert_string_equal(story_play(self, 45), "orders: none\ndefault built cottage\n"
                                              "default carried out the order: build cottage\n"
                                              "default got rice\ndefault delivered rice\n"
                                              "default got rice\ndefault delivered rice\n");
    assert_contains(story_play(self, 12), "default carried out the order: fetch bow\n");
}

static void more_workers_fill_the_usual_list_sooner_on_every_map(void **state) {
    stage *self = *state;
    const wits_game *game = wits_game_find("workers");
    for (uint32_t map = 0; map < game->map_count; map++) {
        self->def.seed = map + 1;
        story_start(self, "workers", game->maps[map].name, "default:2", "default:4", NULL);
        const wits_match_result *result = stage_finish(self);
        assert_string_equal(result->ending, "orders filled");
        assert_int_equal(result->winner, 1);
        assert_int_equal(result->teams[1].score, 9);
    }
}

static void the_hunter_takes_the_shortest_way_to_a_still_target(void **state) {
    stage *self = *state;
    test_host_file(&self->host, "a.map",
                   "type octile\nheight 1\nwidth 9\nmap\n.........\nmark hunter 0 0\n"
                   "mark knife 1 0\nmark gun 2 0\nmark target 8 0\n");
    story_start(self, "stealth", "a.map", "default", NULL, NULL);
    assert_string_equal(story_play(self, 9),
                        "default took the gun\ndefault killed target with the gun\n");
    assert_int_equal(wits_match_standing(self->match)->agents[0].distance, 5);
}

static void the_hunter_plans_again_as_the_target_moves(void **state) {
    stage *self = *state;
    story_start(self, "stealth", "cellars", "default", NULL, "control target");
    story_play(self, 1);
    assert_contains(first_body(self)->plan, "(stab cell(15,9) knife");
    assert_ok(wits_match_input(self->match, "steer target up"));
    story_play(self, 1);
    assert_contains(first_body(self)->plan, "(stab cell(15,8) knife");
    assert_contains(story_play(self, 20), "default killed target with the knife\n");
}

static void the_hunter_catches_a_runner_on_every_map(void **state) {
    stage *self = *state;
    const wits_game *game = wits_game_find("stealth");
    for (uint32_t map = 0; map < game->map_count; map++) {
        story_start(self, "stealth", game->maps[map].name, "default", "runner", NULL);
        assert_int_equal(stage_finish(self)->winner, 0);
    }
}

static void no_hunter_stands_thinking_while_its_target_runs(void **state) {
    stage *self = *state;
    static const char *const hunters[] = {"default",
                                          WITS_ASSET_PREFIX "stealth/starter/hunter.goap"};
    const wits_game *game = wits_game_find("stealth");
    for (uint32_t i = 0; i < game->map_count * WT_COUNT(hunters); i++) {
        story_start(self, "stealth", game->maps[i / WT_COUNT(hunters)].name,
                    hunters[i % WT_COUNT(hunters)], "runner", NULL);
        uint32_t paused = 0;
        while (!wits_match_finished(self->match)) {
            stage_steps(self, 1);
            paused += wits_agent_outcome(self->match->minds[0]) == WITS_TICK_PAUSED;
        }
        assert_in_range(paused, 0, WITS_ARENA_RATE / 2);
    }
}

static void threads_and_frames_change_nothing(void **state) {
    stage *self = *state;
    self->def.minutes = 0.3;
    story_start(self, "workers", NULL, "default:3", "default:2", "at 2 close shop");
    uint64_t hash = stage_finish(self)->hash;
    self->def.threads = 3;
    self->def.parallel_threshold = 1;
    story_start(self, "workers", NULL, "default:3", "default:2", "at 2 close shop");
    story_play(self, 20);
    assert_int_equal(wits_match_standing(self->match)->hash, hash);
}

static void the_stock_brains_pass_the_lint(void **state) {
    stage *self = *state;
    static const char *const names[] = {"workers", "stealth"};
    for (size_t i = 0; i < WT_COUNT(names); i++) {
        const wits_game *game = wits_game_find(names[i]);
        wits_brain_def def = wits_brain_defaults();
        def.lint = true;
        assert_ok(wits_game_vocabulary(self->host.runtime, game, &def.vocabulary));
        for (uint32_t team = 0; team < game->team_count; team++) {
            char path[1024];
            snprintf(path, sizeof path, "%s/assets/%s", WITS_SOURCE_DIR, game->teams[team].asset);
            def.path = path;
            wits_brain *brain = NULL;
            assert_ok(wits_brain_load(self->host.runtime, &def, &brain));
            wits_brain_release(brain);
        }
        wits_vocabulary_release(def.vocabulary);
    }
    assert_string_equal(self->host.log, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(with_everything_open_it_buys_its_ration),
        stage_test(when_buying_costs_seven_it_farms),
        stage_test(with_no_shop_or_farm_it_hunts),
        stage_test(with_no_shop_or_laboratory_it_says_why_it_has_no_plan),
        stage_test(when_the_shop_closes_it_turns_round),
        stage_test(each_profile_has_its_own_way),
        stage_test(an_order_comes_before_a_standing_goal),
        stage_test(more_workers_fill_the_usual_list_sooner_on_every_map),
        stage_test(the_hunter_takes_the_shortest_way_to_a_still_target),
        stage_test(the_hunter_plans_again_as_the_target_moves),
        stage_test(the_hunter_catches_a_runner_on_every_map),
        stage_test(no_hunter_stands_thinking_while_its_target_runs),
        stage_test(threads_and_frames_change_nothing),
        stage_test(the_stock_brains_pass_the_lint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
