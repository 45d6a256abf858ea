// A bot knows only what it could see or hear, and not for ever.
#include "stage.h"

static bool sees_after_a_second(stage *self, float x, float y, float degrees) {
    stage_duel(self, IDLE, IDLE, 1000);
    stage_pose(self, self->first, 2000, 300, degrees);
    stage_pose(self, self->second, x, y, 0);
    stage_steps(self, WT_STEPS(1));
    return stage_frame(self)->bodies[0].sees == 2;
}

static void the_field_of_view_is_215_degrees(void **state) {
    assert_true(sees_after_a_second(*state, 2400, 300, 107));
    assert_true(sees_after_a_second(*state, 2400, 300, -107));
    assert_false(sees_after_a_second(*state, 2400, 300, 108));
    assert_false(sees_after_a_second(*state, 2400, 300, -108));
}

static void walls_and_distance_hide(void **state) {
    stage *self = *state;
    assert_false(sees_after_a_second(self, 2800, 300, 0));
    stage_pose(self, self->first, 100, 900, 0);
    stage_pose(self, self->second, 5090, 900, 0);
    stage_steps(self, WT_STEPS(1));
    assert_int_equal(self->first->body->seen, 2);
    stage_pose(self, self->second, 5110, 900, 0);
    stage_steps(self, 4);
    assert_int_equal(self->first->body->seen, 0);
}

static uint32_t steps_to_notice(stage *self, uint32_t skill) {
    self->teams[0].skill = skill;
    stage_duel(self, IDLE, IDLE, 1000);
    while (!self->first->body->seen && self->game->world->step < 100) {
        stage_steps(self, 1);
    }
    return self->game->world->step;
}

static void skill_sets_the_reaction_time(void **state) {
    // The first glance is in step 4.
    assert_int_equal(steps_to_notice(*state, 1), 4 + 18);
    assert_int_equal(steps_to_notice(*state, 0), 4 + 9);
    assert_int_equal(steps_to_notice(*state, 7), 4 + 3);
}

static void memory_keeps_the_last_place_and_fades(void **state) {
    stage *self = *state;
    assert_true(sees_after_a_second(self, 2400, 300, 0));
    stage_pose(self, self->second, 2800, 300, 0);
    stage_steps(self, WT_STEPS(5));
    assert_int_equal(self->first->body->seen, 0);
    assert_int_equal(self->first->body->remembered, 2);
    assert_true(self->first->body->sightings[1].place.x == 2400);
    stage_steps(self, WT_STEPS(1) + 4);
    assert_int_equal(self->first->body->remembered, 0);
}

static bool hears_shots_from(stage *self, float gap) {
    stage_duel(self, ALWAYS("ShootPlayer"), IDLE, gap);
    self->second->body->facing.x = 1;
    self->second->kit.protected_until = UINT32_MAX;
    stage_steps(self, WT_STEPS(2));
    assert_true(self->first->body->tally.shots > 0);
    assert_int_equal(self->second->body->seen, 0);
    return self->second->body->remembered == 1;
}

static void shots_are_heard_from_behind(void **state) {
    assert_true(hears_shots_from(*state, 1990));
    assert_false(hears_shots_from(*state, 2010));
}

static void an_invisible_bot_is_seen_only_nearby(void **state) {
    stage *self = *state;
    stage_duel(self, IDLE, ALWAYS("AdrenalineCombo('INVISIBILITY)"), 500);
    self->second->adrenaline = 100;
    stage_steps(self, WT_STEPS(1));
    assert_int_equal(self->first->body->seen, 0);
    stage_pose(self, self->second, 600, 300, 0);
    stage_steps(self, WT_STEPS(1));
    assert_int_equal(self->first->body->seen, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(the_field_of_view_is_215_degrees),
        stage_test(walls_and_distance_hide),
        stage_test(skill_sets_the_reaction_time),
        stage_test(memory_keeps_the_last_place_and_fades),
        stage_test(shots_are_heard_from_behind),
        stage_test(an_invisible_bot_is_seen_only_nearby),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
