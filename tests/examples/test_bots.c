// The charts that play in the arena.
#include "arena/stage.h"

static const char shooter[] = EXAMPLES "/charts/shooter.puml";
static const char squad[] = EXAMPLES "/squad";

static void the_shooter_beats_easy(void **state) {
    stage_assert_beats(*state, shooter, "easy", 100);
}

static void the_chart_alone_makes_the_difference(void **state) {
    stage *self = *state;
    self->teams[0].skill = self->teams[1].skill = WITS_DEFAULT_SKILL;
    self->def.minutes = 3;
    stage_assert_beats(self, shooter, "easy", 20);
}

static void the_squad_wins_on_either_side(void **state) {
    stage *self = *state;
    self->def.game = "ctf";
    uint32_t wins[2] = {0};
    uint32_t seeds = test_match_count(24);
    stage_series(self, squad, "default", seeds, wins);
    assert_in_range(wins[0] + wins[1], seeds / 2 + 1, seeds);
    assert_true(wins[0] >= seeds / 8 && wins[1] >= seeds / 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(the_shooter_beats_easy),
        stage_test(the_chart_alone_makes_the_difference),
        stage_test(the_squad_wins_on_either_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
