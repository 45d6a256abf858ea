// The stock bots and the starter: who beats whom, and that they keep busy.
#include "stage.h"

static const char starter[] = WITS_ASSET_PREFIX "deathmatch/starter/bot.lap";

static void each_beats_the_one_before(void **state) {
    stage_assert_beats(*state, "default", "easy", 100);
    stage_assert_beats(*state, "hard", "default", 100);
}

static void the_agentspeak_bot_beats_easy_even_at_equal_skill(void **state) {
    stage *self = *state;
    stage_assert_beats(self, "believer", "easy", 100);
    self->teams[0].skill = self->teams[1].skill = WITS_DEFAULT_SKILL;
    self->def.minutes = 5;
    stage_assert_beats(self, "believer", "easy", 24);
}

static void the_rule_network_beats_easy_even_at_equal_skill(void **state) {
    stage *self = *state;
    stage_assert_beats(self, "layered", "easy", 100);
    self->teams[0].skill = self->teams[1].skill = WITS_DEFAULT_SKILL;
    self->def.minutes = 5;
    stage_assert_beats(self, "layered", "easy", 24);
}

static void the_planning_bot_beats_easy(void **state) {
    stage *self = *state;
    self->def.minutes = 3;
    stage_assert_beats(self, "planner", "easy", 100);
}

static void the_mixed_bot_beats_default(void **state) {
    stage_assert_beats(*state, "mixed", "default", 100);
}

static void the_plans_alone_make_the_difference(void **state) {
    stage *self = *state;
    self->teams[0].skill = self->teams[1].skill = WITS_DEFAULT_SKILL;
    self->def.minutes = 5;
    stage_assert_beats(self, "default", "easy", 100);
    stage_assert_beats(self, "hard", "default", 100);
}

static void they_arm_themselves_fight_and_are_never_stuck_for_long(void **state) {
    stage *self = *state;
    const wits_game *game = wits_game_find("deathmatch");
    self->def.free_for_all = true;
    self->def.score_limit = WITS_NONE;
    self->def.minutes = 5;
    for (uint32_t map = 0; map < game->map_count; map++) {
        stage_start(self, game->maps[map].name, "easy:2,default,believer,hard:2", starter);
        wt_body *bodies = self->game->world->bodies;
        wt_vector anchors[7] = {{0}};
        uint32_t steps_in_place[7] = {0};
        uint32_t found_weapons[7] = {0};
        while (!wits_match_finished(self->match)) {
            stage_steps(self, 1);
            for (uint32_t i = 0; i < 7; i++) {
                // Standing toe to toe with an enemy is not being stuck.
                if (bodies[i].seen || !wt_within(bodies[i].place, anchors[i], 150)) {
                    anchors[i] = bodies[i].place;
                    steps_in_place[i] = 0;
                }
                assert_in_range(++steps_in_place[i], 0, WT_STEPS(3));
                found_weapons[i] |= self->game->bots[i].kit.weapons >> WT_BIO;
            }
        }
        for (uint32_t i = 0; i < 7; i++) {
            assert_true(found_weapons[i] && bodies[i].tally.kills >= 3);
        }
    }
}

static void they_pass_the_lint(void **state) {
    stage *self = *state;
    wits_brain_def def = wits_brain_defaults();
    assert_ok(wits_game_vocabulary(self->host.runtime, wits_game_at(0), &def.vocabulary));
    def.lint = true;
    def.resolver.resolve = wits_resolve_beside;
    const wits_file *file = NULL;
    for (uint32_t i = 0; (file = wits_asset_at(i)) != NULL; i++) {
        if (strstr(file->path, "deathmatch/teams/mixed/")) {
            test_host_file(&self->host, file->path, file->bytes);
        }
    }
    for (uint32_t i = 0; (file = wits_asset_at(i)) != NULL; i++) {
        if (strstr(file->path, "deathmatch/") && wits_engine_for_path(file->path)) {
            def.path = file->path;
            def.text = file->bytes;
            def.text_size = file->size;
            wits_brain *brain = NULL;
            assert_ok(wits_brain_load(self->host.runtime, &def, &brain));
            wits_brain_release(brain);
        }
    }
    wits_vocabulary_release(def.vocabulary);
    assert_string_equal(self->host.log, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(each_beats_the_one_before),
        stage_test(the_agentspeak_bot_beats_easy_even_at_equal_skill),
        stage_test(the_rule_network_beats_easy_even_at_equal_skill),
        stage_test(the_planning_bot_beats_easy),
        stage_test(the_mixed_bot_beats_default),
        stage_test(the_plans_alone_make_the_difference),
        stage_test(they_arm_themselves_fight_and_are_never_stuck_for_long),
        stage_test(they_pass_the_lint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
