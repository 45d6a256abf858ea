// A bot made of the classic walking words wanders, finds another bot and keeps up with it.
#include "stage.h"

static const char stroller[] = "((DC life (drives ((go (trigger ((succeed))) RunRandomly)))))";

// In the classic dialect a competence has a time-out and a goal.
#define SHADOW(until_seen, until_walking, for_ever)                                                \
    "((RDC shadow (drives\n"                                                                       \
    "   ((bounce (trigger ((hit-object) (is-rotating false))) back-off))\n"                        \
    "   ((tail (trigger ((see-player))) keep-up))\n"                                               \
    "   ((search (trigger ((succeed))) look-about))))\n"                                           \
    " (C keep-up " for_ever " (elements\n"                                                         \
    "   ((wait (trigger ((close-to-player))) stop-bot))\n"                                         \
    "   ((approach (trigger ((see-player))) move-player))))\n"                                     \
    " (C look-about " until_seen " (elements\n"                                                    \
    "   ((jammed (trigger ((is-stuck))) back-off))\n"                                              \
    "   ((collect (trigger ((see-item))) pickup-item))\n"                                          \
    "   ((stroll (trigger ((is-rotating false))) walk))))\n"                                       \
    " (AP back-off (stop-bot rotate set-off))\n"                                                   \
    " (C set-off " until_walking " (elements ((go (trigger ((is-rotating false))) walk)))))"

// Of the time, how much the plan spends near a bot that roams at the same speed.
static uint32_t percent_near(stage *self, const char *plan) {
    test_host_file(&self->host, "shadow.lap", plan);
    test_host_file(&self->host, "stroller.lap", stroller);
    uint32_t steps_near = 0;
    uint32_t steps = 0;
    for (self->def.seed = 1; self->def.seed <= 4; self->def.seed++) {
        stage_start(self, "foundry", "shadow.lap", "stroller.lap");
        assert_false(wt_within(self->first->body->place, self->second->body->place, 1000));
        for (; !wits_match_finished(self->match); steps++) {
            stage_steps(self, 1);
            steps_near += wt_within(self->first->body->place, self->second->body->place, 600);
        }
        assert_string_equal(self->host.log, "");
    }
    return 100 * steps_near / WT_MAX(steps, 1);
}

static void follows(stage *self, const char *dialect, const char *plan) {
    self->def.dialect = dialect;
    assert_in_range(percent_near(self, stroller), 0, 15);
    assert_in_range(percent_near(self, plan), 50, 100);
}

static void follows_in_yaposh(void **state) {
    follows(*state, "yaposh", SHADOW("", "", ""));
}

static void follows_in_classic(void **state) {
    follows(*state, "classic",
            SHADOW("(minutes 5) (goal ((see-player)))", "(minutes 5) (goal ((is-walking)))",
                   "(minutes 5) (goal ((fail)))"));
}

static void it_searches_round_a_wall_and_stops_beside_its_find(void **state) {
    stage *self = *state;
    stage_duel(self, SHADOW("", "", ""), IDLE, 6000);
    stage_steps(self, WT_STEPS(90));
    assert_in_range(wt_distance(self->first->body->place, self->second->body->place), 150, 250);
    assert_string_equal(stage_frame(self)->bodies[0].action, "stop-bot");
}

static void one_wall_costs_one_turn(void **state) {
    stage *self = *state;
    // Each start meets the wall at another point of a stride.
    for (uint32_t y = 200; y < 215; y++) {
        stage_duel(self, SHADOW("", "", ""), IDLE, 6000);
        stage_pose(self, self->first, 1000, (float)y, -80);
        uint32_t turns = 0;
        for (uint32_t step = 0; step < 45; step++) {
            wt_vector before = self->first->orders.turn_to;
            stage_steps(self, 1);
            turns += !wt_within(self->first->orders.turn_to, before, 0);
        }
        assert_int_equal(turns, 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(follows_in_yaposh),
        stage_test(follows_in_classic),
        stage_test(one_wall_costs_one_turn),
        stage_test(it_searches_round_a_wall_and_stops_beside_its_find),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
