// The plain senses, actions and percepts, which any engine plays by.
#include "ctf/field.h"

static void a_plan_fetches_the_flag_on_every_map(void **state) {
    field *self = *state;
    test_host_file(
        &self->host, "a.lap",
        "((AP go-to-flag vars($target=\"enemy\")"
        "   (bot.TurnToFlag($teamname=$target) bot.GoToFlag($team=$target)))"
        " (DC life (drives ((home (trigger ((HoldingFlag))) RunToBase($team=\"FRIEND\")))"
        "                  ((fetch go-to-flag)))))");
    const wits_game *game = wits_game_find("ctf");
    for (uint32_t i = 0; i < game->map_count; i++) {
        self->def.map = game->maps[i].name;
        field_start(self, "a.lap", "idle.asl");
        const wits_match_result *result = field_finish(self);
        assert_int_equal(result->winner, WT_ALLIED);
        assert_near(result->agents[0].distance / result->seconds, 1.99, 0.0101);
    }
}

static void each_side_knows_what_it_may_of_the_flag(void **state) {
    field *self = *state;
    test_host_file(&self->host, "a.asl",
                   "!go. +!go <- .flag_state(our, A); .flag_state(enemy, B);"
                   ".know_flag_location(enemy, K1); .know_flag_location(our, K2);"
                   ".see_flag_holder(our, H); .holding_flag(C);"
                   "-+says([A, B, K1, K2, H, C]); .wait(100); !!go.");
    field_start(self, "a.asl", "a.asl");
    field_pose(self, 0, 108, 20, 1);
    field_pose(self, 1, 80, 20, -1);
    field_play(self, 0.5);
    assert_string_equal(field_belief(self, 0, "says"),
                        "says([\"home\",\"held\",true,false,false,true])");
    assert_string_equal(field_belief(self, 1, "says"),
                        "says([\"held\",\"home\",false,false,false,false])");
    assert_string_equal(field_belief(self, 0, "carrier"), "carrier(allied_soldier1)");
    assert_string_equal(field_belief(self, 1, "flag_at"), "");
    field_pose(self, 0, 100, 20, 1);
    field_pose(self, 1, 80, 20, 1);
    field_play(self, 0.5);
    assert_string_equal(field_belief(self, 1, "says"),
                        "says([\"held\",\"home\",false,true,true,false])");
    assert_string_equal(field_belief(self, 1, "flag_at"), "flag_at(100,20)");
    assert_string_equal(field_belief(self, 1, "enemy"), "enemy(allied_soldier1)");
    assert_string_equal(field_belief(self, 1, "distance"), "distance(allied_soldier1,20)");
}

static void the_trigger_follows_its_target(void **state) {
    field *self = *state;
    test_host_file(&self->host, "b.lap", ALWAYS("ShootFlagHolder"));
    test_host_file(&self->host, "c.lap", ALWAYS("ShootPlayer"));
    field_start(self, "idle.asl:2", "b.lap,c.lap");
    field_pose(self, 0, 108, 20, 1);
    field_pose(self, 1, 95, 30, 1);
    field_pose(self, 2, 80, 12, 1);
    field_pose(self, 3, 80, 36, 1);
    field_play(self, 5);
    assert_int_equal(self->troops[0].health, 70);
    assert_int_equal(self->troops[1].health, 80);
    field_pose(self, 1, 10, 10, 1);
    field_pose(self, 0, 30, 10, 1);
    field_play(self, 0.4);
    assert_int_equal(self->troops[3].orders.trigger, WT_TRIGGER_OFF);
}

static void a_shot_is_not_clear_with_a_friend_in_the_way(void **state) {
    field *self = *state;
    field_start(self, "idle.asl:2", "idle.asl");
    field_pose(self, 0, 10, 44, 1);
    field_pose(self, 1, 20, 45.9, 1);
    field_pose(self, 2, 40, 44, 1);
    field_play(self, 0.2);
    assert_string_equal(field_belief(self, 0, "clear_shot"), "");
    field_pose(self, 1, 20, 46.1, 1);
    field_play(self, 0.2);
    assert_string_equal(field_belief(self, 0, "clear_shot"), "clear_shot");
}

#define MEDIC                                                                                      \
    "((AP help (RunToCaller DropPacks))"                                                           \
    " (DC life (drives ((help (trigger ((IsCalled))) help)) ((rest StopMoving)))))"

static void calls_pass_between_plain_troops_and_those_on_the_library(void **state) {
    field *self = *state;
    test_host_file(&self->host, "medic.lap", MEDIC);
    test_host_file(&self->host, "medic.asl", LIBRARY "+!init <- -+tasks([]).");
    test_host_file(&self->host, "a.lap", ALWAYS("CallFor($help=\"MEDIC\")"));
    test_host_file(&self->host, "a.asl", LIBRARY "+!init <- -+tasks([]); !call_for_medic.");
    static const char *const teams[] = {"a.lap,medic.lap", "a.lap,medic.asl", "a.asl,medic.lap"};
    for (size_t i = 0; i < WT_COUNT(teams); i++) {
        field_start(self, teams[i], "idle.asl");
        field_pose(self, 0, 30, 44, 1);
        field_pose(self, 1, 20, 44, 1);
        field_play(self, 15);
        assert_near(self->troops[1].place.x, 30, 2);
        assert_int_equal(self->game->counts[WT_ALLIED].packs[WT_MEDIC].delivered, 4);
    }
}

static void a_wounded_troop_runs_for_a_pack_in_view(void **state) {
    field *self = *state;
    test_host_file(&self->host, "a.lap", ALWAYS("RunForItem($item=\"HEALTH\")"));
    test_host_file(&self->host, "medic.lap", ALWAYS("DropPacks"));
    field_start(self, "a.lap,medic.lap", "idle.asl");
    field_pose(self, 0, 12, 28, 1);
    field_pose(self, 1, 36, 28, 1);
    self->troops[0].health = 10;
    field_play(self, 14);
    assert_true(self->troops[0].health >= 30);
    assert_contains(self->feed, "allied_soldier1 took the medic pack");
}

static void a_patrol_keeps_near_the_flag_and_keeps_walking(void **state) {
    field *self = *state;
    test_host_file(&self->host, "b.lap", ALWAYS("Patrol($radius=10)"));
    field_start(self, "idle.asl", "b.lap");
    field_play(self, 20);
    for (uint32_t second = 0; second < 40; second++) {
        field_play(self, 1);
        assert_near(self->troops[1].place.x, 108, 10);
        assert_near(self->troops[1].place.y, 20, 10);
    }
    assert_true(self->troops[1].body->tally.distance > 110);
}

static void no_action_stalls_a_plan_that_always_chooses_it(void **state) {
    field *self = *state;
    wits_vocabulary *vocabulary = NULL;
    assert_ok(wits_game_vocabulary(self->host.runtime, wits_game_find("ctf"), &vocabulary));
    uint32_t tried = 0;
    const wits_word *word = NULL;
    for (uint32_t i = 0; (word = wits_vocabulary_word(vocabulary, i)) != NULL; i++) {
        if (word->kind == WITS_WORD_ACTION && word->name[0] <= 'Z' &&
            (!word->parameter_count || word->parameters[0].optional)) {
            static char storage[128];
            wt_buffer plan = wt_buffer_in(storage, sizeof storage);
            wt_buffer_printf(&plan, ALWAYS("%s"), word->name);
            test_host_file(&self->host, "a.lap", wt_buffer_text(&plan));
            field_start(self, "a.lap:2", "a.lap");
            field_play(self, 3);
            assert_null(strstr(self->feed, "taken out"));
            tried++;
        }
    }
    assert_true(tried > 15);
    wits_vocabulary_release(vocabulary);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        field_test(a_plan_fetches_the_flag_on_every_map),
        field_test(each_side_knows_what_it_may_of_the_flag),
        field_test(the_trigger_follows_its_target),
        field_test(a_shot_is_not_clear_with_a_friend_in_the_way),
        field_test(calls_pass_between_plain_troops_and_those_on_the_library),
        field_test(a_wounded_troop_runs_for_a_pack_in_view),
        field_test(a_patrol_keeps_near_the_flag_and_keeps_walking),
        field_test(no_action_stalls_a_plan_that_always_chooses_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
