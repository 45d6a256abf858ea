// Items, combos, and getting about: running, jumping, being stuck and the taboo list.
#include "stage.h"

#define FETCH_FLAK ALWAYS("RunForWeapon('FLAK)")

static void items_add_up_to_their_limits(void **state) {
    static const struct {
        wt_item_id item;
        int32_t health, armour;
    } steps[] = {
        {WT_HEALTH_PACK, 85, 0},    {WT_HEALTH_PACK, 100, 0},    {WT_HEALTH_VIAL, 105, 0},
        {WT_HEALTH_PACK, 105, 0},   {WT_HEALTH_KEG, 199, 0},     {WT_SMALL_ARMOUR, 199, 50},
        {WT_SMALL_ARMOUR, 199, 50}, {WT_LARGE_ARMOUR, 199, 150}, {WT_LARGE_ARMOUR, 199, 150},
    };
    stage *self = *state;
    stage_duel(self, IDLE, IDLE, 500);
    wt_bot *bot = self->first;
    bot->kit.health = 60;
    for (size_t i = 0; i < WT_COUNT(steps); i++) {
        wt_items_give(bot, steps[i].item);
        assert_int_equal(bot->kit.health, steps[i].health);
        assert_int_equal(wt_bot_armour(bot), steps[i].armour);
    }
    wt_items_give(bot, (wt_item_id)WT_ROCKET);
    wt_items_give(bot, WT_FIRST_BOX + WT_ROCKET);
    assert_int_equal(bot->kit.ammo[WT_ROCKET], 21);
    wt_items_give(bot, (wt_item_id)WT_ROCKET);
    assert_int_equal(bot->kit.ammo[WT_ROCKET], 30);
}

static void a_bot_goes_round_a_wall_for_an_item_which_comes_back(void **state) {
    stage *self = *state;
    stage_duel(self, FETCH_FLAK, IDLE, 500);
    stage_pose(self, self->second, 100, 100, 0);
    assert_string_equal(stage_await(self, WITS_EVENT_PICKUP, 10)->text,
                        "first took the flak cannon");
    assert_in_range(self->first->body->tally.distance, 3600, 3800);
    stage_steps(self, WT_STEPS(30) - 1);
    assert_int_equal(stage_frame(self)->thing_count, 0);
    stage_steps(self, 1);
    assert_int_equal(stage_frame(self)->thing_count, 1);
}

static void a_bot_learns_that_an_item_has_gone_only_by_looking(void **state) {
    stage *self = *state;
    stage_duel(self, FETCH_FLAK, FETCH_FLAK, 3500);
    assert_int_equal(stage_await(self, WITS_EVENT_PICKUP, 2)->body, 1);
    stage_steps(self, WT_STEPS(3));
    assert_int_equal(wt_bot_pickable(self->first), 1);
    stage_steps(self, WT_STEPS(3));
    assert_int_equal(wt_bot_pickable(self->first), 0);
}

static void an_item_that_cannot_be_reached_is_taboo_for_a_while(void **state) {
    stage *self = *state;
    // So long a map has cells 64 wide, and one body fills the passage.
    test_host_file(&self->host, "passage.map",
                   "type octile\nheight 1\nwidth 70\nmap\n"
                   "......................................................................\n"
                   "mark item 20 0 flak cannon\n");
    test_host_file(
        &self->host, "fetch.lap",
        "((DC life (drives ((moan (trigger ((IsStuck) (InState \"\"))) SetState(\"stuck\")))"
        "((fetch RunForWeapon('FLAK))))))");
    test_host_file(&self->host, "idle.lap", IDLE);
    stage_start(self, "passage.map", "fetch.lap", "idle.lap");
    stage_pose(self, self->first, 100, 32, 0);
    stage_pose(self, self->second, 500, 32, 0);
    stage_steps(self, WT_STEPS(1));
    assert_string_equal(self->first->body->notes->state.text, "");
    stage_steps(self, WT_STEPS(3));
    assert_string_equal(self->first->body->notes->state.text, "stuck");
    assert_int_equal(self->first->taboo, 1);
    stage_pose(self, self->second, 4000, 32, 0);
    stage_steps(self, WT_STEPS(15));
    assert_int_equal(self->first->body->tally.pickups, 0);
    stage_await(self, WITS_EVENT_PICKUP, 10);
}

static float distance_in_a_second(stage *self) {
    stage_steps(self, 10);
    float from = self->first->body->place.x;
    stage_steps(self, WT_STEPS(1));
    return self->first->body->place.x - from;
}

static void running_and_the_speed_combo(void **state) {
    stage *self = *state;
    stage_duel(self,
               "((DC life (drives ((go (trigger ((Adrenaline 100))) AdrenalineCombo('SPEED)))"
               "((run walk)))))",
               IDLE, 3000);
    self->first->adrenaline = 98;
    assert_float_equal(distance_in_a_second(self), 440, 0.1);
    wt_items_give(self->first, WT_PILL);
    assert_string_equal(stage_await(self, WITS_EVENT_POWER, 1)->text, "first used speed");
    assert_float_equal(distance_in_a_second(self), 616, 0.1);
    stage_steps(self, WT_STEPS(8) - 40);
    assert_int_equal(self->first->adrenaline, 50);
    stage_steps(self, WT_STEPS(8));
    assert_string_equal(stage_frame(self)->bodies[0].effect, "");
}

static void regeneration_heals_5_in_0_9_seconds(void **state) {
    stage *self = *state;
    stage_duel(self, ALWAYS("AdrenalineCombo('REGENERATE)"), IDLE, 500);
    stage_steps(self, WT_STEPS(9));
    assert_int_equal(self->first->kit.health, 100);
    self->first->adrenaline = 100;
    stage_steps(self, WT_STEPS(9));
    assert_int_equal(self->first->kit.health, 150);
}

static void a_jump_rises_61_units_and_a_dodge_is_quick(void **state) {
    stage *self = *state;
    stage_duel(self, ALWAYS("Jump"), ALWAYS("Dodge"), 500);
    stage_steps(self, 11);
    assert_float_equal(self->first->body->height, 340.0 * 340 / (2 * 950), 0.1);
    assert_float_equal(self->second->body->tally.distance, 11 * 22, 0.1);
    stage_steps(self, 11);
    assert_true(self->first->body->height == 0);
}

static void hiding_breaks_the_line_of_sight(void **state) {
    stage *self = *state;
    stage_duel(self, ALWAYS("RunAndHide"), IDLE, 500);
    stage_pose(self, self->first, 2300, 500, 180);
    stage_pose(self, self->second, 1500, 100, 0);
    stage_steps(self, WT_STEPS(5));
    assert_false(wt_terrain_sees(&self->game->world->terrain, self->first->body->place,
                                 self->second->body->place));
}

static void turning_away_in_a_pursuit_forgets_nobody(void **state) {
    stage *self = *state;
    stage_duel(self, IDLE, IDLE, 500);
    self->first->body->remembered = wt_bit(63); // The bit that a shift by WITS_NONE would clear.
    self->first->orders = (wt_orders){WT_TRAVEL, WT_PURSUE, .quarry = WITS_NONE};
    self->first->pilot.route.goal = self->first->body->place;
    wt_pilot_move(self->game, self->first, NULL, false);
    assert_int_equal(self->first->orders.gait, WT_STAND);
    assert_int_equal(self->first->body->remembered, wt_bit(63));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(items_add_up_to_their_limits),
        stage_test(a_bot_goes_round_a_wall_for_an_item_which_comes_back),
        stage_test(a_bot_learns_that_an_item_has_gone_only_by_looking),
        stage_test(an_item_that_cannot_be_reached_is_taboo_for_a_while),
        stage_test(running_and_the_speed_combo),
        stage_test(regeneration_heals_5_in_0_9_seconds),
        stage_test(a_jump_rises_61_units_and_a_dodge_is_quick),
        stage_test(hiding_breaks_the_line_of_sight),
        stage_test(turning_away_in_a_pursuit_forgets_nobody),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
