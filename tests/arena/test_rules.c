// The tutorial's rule networks in a deathmatch.
#include "stage.h"

#define EXAMPLE(name) WITS_SOURCE_DIR "/examples/rules/" name

// The enemy stands still, `gap` away and within sight, 60 degrees off the way that the bot faces.
static void meet(stage *self, const char *brain, float gap) {
    stage_duel(self, IDLE, IDLE, gap);
    stage_start(self, "hall.map", brain, "second.lap");
    stage_pose(self, self->first, 300, 300, 60);
    stage_pose(self, self->second, 300 + gap, 300, 180);
}

static bool faces_the_enemy(const stage *self) {
    const wt_body *body = self->first->body;
    wt_vector way = wt_unit_or(wt_minus(self->second->body->place, body->place), (wt_vector){0, 0});
    return wt_dot(body->facing, way) > 0.99F;
}

static float gap_now(const stage *self) {
    return wt_distance(self->first->body->place, self->second->body->place);
}

static void agent_1_turns_to_follow_and_stays_where_it_is(void **state) {
    stage *self = *state;
    meet(self, EXAMPLE("agent1.puml"), 1000);
    assert_false(faces_the_enemy(self));
    stage_steps(self, WT_STEPS(1));
    assert_true(faces_the_enemy(self));
    stage_pose(self, self->second, 700, 800, 180);
    assert_false(faces_the_enemy(self));
    stage_steps(self, WT_STEPS(1));
    assert_true(faces_the_enemy(self));
    assert_true(wt_within(self->first->body->place, (wt_vector){300, 300}, 1));
}

static void agent_2_only_turns_at_exactly_200(void **state) {
    stage *self = *state;
    meet(self, EXAMPLE("agent2.puml"), 200);
    stage_steps(self, WT_STEPS(2));
    assert_true(faces_the_enemy(self));
    assert_true(gap_now(self) == 200);
}

static void agent_2_strafes_instead_of_turning_just_past_200(void **state) {
    stage *self = *state;
    meet(self, EXAMPLE("agent2.puml"), 200.01F);
    for (uint32_t i = 0; i < WT_STEPS(2) && !self->first->body->action[0]; i++) {
        stage_steps(self, 1);
    }
    assert_string_equal(self->first->body->action, "StrafeToTarget");
    assert_true(gap_now(self) < 200);
}

static void agent_2_closes_in_from_further_and_then_stops(void **state) {
    static const float gaps[] = {201, 1500};
    stage *self = *state;
    for (size_t i = 0; i < WT_COUNT(gaps); i++) {
        meet(self, EXAMPLE("agent2.puml"), gaps[i]);
        stage_steps(self, WT_STEPS(5));
        assert_in_range(gap_now(self), 100, 200);
        assert_int_equal(self->first->orders.gait, WT_STAND);
        assert_true(faces_the_enemy(self));
        assert_string_equal(self->host.log, "");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(agent_1_turns_to_follow_and_stays_where_it_is),
        stage_test(agent_2_only_turns_at_exactly_200),
        stage_test(agent_2_strafes_instead_of_turning_just_past_200),
        stage_test(agent_2_closes_in_from_further_and_then_stops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
