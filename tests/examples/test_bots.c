// The charts that play in the arena.
#include "arena/stage.h"

static const char shooter[] = EXAMPLES "/charts/shooter.puml";
static const char squad[] = EXAMPLES "/squad";

// Plays seeds from 1 across the built-in maps, with sides swapped, and counts the wins on each
// side.
static void play(stage *self, const char *team, const char *opponent, uint32_t seeds,
                 uint32_t wins[2]) {
    const wits_game *game = wits_game_find(self->def.game);
    for (uint32_t seed = 1; seed <= seeds; seed++) {
        uint32_t side = seed / game->map_count % 2;
        self->def.seed = seed;
        assert_ok(stage_try(self, game->maps[seed % game->map_count].name, side ? opponent : team,
                            side ? team : opponent));
        wins[side] += stage_finish(self)->winner == side;
        assert_string_equal(self->host.log, "");
    }
    print_message("%s wins %u + %u of %u against %s\n", team, wins[0], wins[1], seeds, opponent);
}

static void the_shooter_beats_easy(void **state) {
    uint32_t wins[2] = {0};
    play(*state, shooter, "easy", 100, wins);
    assert_in_range(wins[0] + wins[1], 70, 100);
}

static void the_chart_alone_makes_the_difference(void **state) {
    stage *self = *state;
    self->teams[0].skill = self->teams[1].skill = WITS_DEFAULT_SKILL;
    self->def.minutes = 3;
    uint32_t wins[2] = {0};
    play(self, shooter, "easy", 20, wins);
    assert_in_range(wins[0] + wins[1], 14, 20);
}

static void the_squad_wins_on_either_side(void **state) {
    stage *self = *state;
    self->def.game = "ctf";
    uint32_t wins[2] = {0};
    play(self, squad, "default", 24, wins);
    assert_in_range(wins[0] + wins[1], 13, 24);
    assert_true(wins[0] >= 3 && wins[1] >= 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(the_shooter_beats_easy),
        stage_test(the_chart_alone_makes_the_difference),
        stage_test(the_squad_wins_on_either_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
