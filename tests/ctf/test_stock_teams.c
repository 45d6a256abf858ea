// The stock teams: who beats whom, and that they spare friends, talk, and follow the flag.
#include "ctf/field.h"

static const char *const stock_teams[] = {"easy", "default", "hard", "yaposh", "planner", "mixed"};

// With no ally left the axis have only to wait, which is most of such a match.
static uint32_t play_until_decided(field *self) {
    const wt_world *world = self->game->world;
    while (!wits_match_finished(self->match) && (world->alive & ~world->bodies[0].enemies)) {
        assert_ok(wits_match_step(self->match));
    }
    return wits_match_finished(self->match) ? wits_match_standing(self->match)->winner : WT_AXIS;
}

// With sides swapped, across the built-in maps.
static void assert_beats(field *self, const char *team, const char *opponent, uint32_t seeds) {
    const wits_game *game = wits_game_find("ctf");
    uint32_t wins[WT_CTF_SIDE_COUNT] = {0};
    uint32_t enemy_hits = 0;
    uint32_t team_hits = 0;
    for (uint32_t seed = 1; seed <= seeds; seed++) {
        uint32_t side = seed / game->map_count % 2;
        self->def.seed = seed;
        self->def.map = game->maps[seed % game->map_count].name;
        field_start(self, side == WT_ALLIED ? team : opponent, side == WT_ALLIED ? opponent : team);
        wins[side] += play_until_decided(self) == side;
        assert_string_equal(self->host.log, "");
        assert_string_equal(self->printed, "");
        for (uint32_t i = 0; i < WT_CTF_SIDE_COUNT; i++) {
            enemy_hits += self->game->counts[i].enemy_hits;
            team_hits += self->game->counts[i].team_hits;
        }
    }
    print_message(
        "%s beats %s %u times as allied and %u as axis, in %u; %u of %u hits on friends\n", team,
        opponent, wins[WT_ALLIED], wins[WT_AXIS], seeds, team_hits, team_hits + enemy_hits);
    assert_true(100 * (wins[WT_ALLIED] + wins[WT_AXIS]) >= 70 * seeds);
    assert_true(50 * team_hits < enemy_hits);
}

static void each_beats_the_one_before(void **state) {
    assert_beats(*state, "default", "easy", test_match_count(100));
    assert_beats(*state, "hard", "default", test_match_count(100));
}

static void the_yaposh_team_beats_easy(void **state) {
    assert_beats(*state, "yaposh", "easy", 8);
}

static void the_planning_team_beats_easy(void **state) {
    assert_beats(*state, "planner", "easy", 8);
}

// It loses about one match in seven, which a series of 8 is too short to tell from one in three.
static void the_mixed_team_beats_default(void **state) {
    assert_beats(*state, "mixed", "default", WT_MAX(test_match_count(100), 32));
}

static void take_away(field *self, uint32_t troop) {
    wt_world_remove(self->game->world, self->troops[troop].body, WITS_BODY_DEAD);
}

static void play_until_flag_is(field *self, wt_flag_state wanted) {
    while (self->game->flag.state != wanted) {
        assert_false(wits_match_finished(self->match));
        field_steps(self, 1);
    }
}

static void allies_take_over_from_each_carrier_that_falls(void **state) {
    field *self = *state;
    for (uint32_t i = 0; i < WT_COUNT(stock_teams); i++) {
        field_start(self, stock_teams[i], "idle.asl");
        take_away(self, 3);
        for (uint32_t fallen = 0; fallen < 2; fallen++) {
            play_until_flag_is(self, WT_FLAG_HELD);
            field_play(self, 15);
            take_away(self, self->game->flag.carrier);
            play_until_flag_is(self, WT_FLAG_DROPPED);
        }
        assert_int_equal(field_finish(self)->winner, WT_ALLIED);
        assert_int_equal(self->game->counts[WT_ALLIED].flag_taken, 3);
    }
}

static void the_axis_return_a_dropped_flag(void **state) {
    field *self = *state;
    self->def.minutes = 2;
    for (uint32_t i = 0; i < WT_COUNT(stock_teams); i++) {
        field_start(self, "idle.asl", stock_teams[i]);
        field_pose(self, 0, 108, 20, 1);
        play_until_flag_is(self, WT_FLAG_HELD);
        field_pose(self, 0, 76, 12, 1);
        take_away(self, 0);
        play_until_flag_is(self, WT_FLAG_DROPPED);
        play_until_flag_is(self, WT_FLAG_HOME);
        assert_int_equal(self->game->counts[WT_AXIS].flag_taken, 1);
    }
}

static void a_guard_behind_the_wall_is_called_to_a_fight(void **state) {
    field *self = *state;
    self->def.troops = "soldier:2";
    // These call for as long as a fight lasts.
    static const char *const callers[] = {"default", "hard", "yaposh", "mixed"};
    for (uint32_t i = 0; i < WT_COUNT(callers); i++) {
        field_start(self, "idle.asl:3", callers[i]);
        field_pose(self, 3, 44, 20, -1);
        field_pose(self, 4, 108, 20, 1);
        field_play(self, 40);
        assert_true(self->troops[4].place.x < 64);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        field_test(each_beats_the_one_before),
        field_test(the_yaposh_team_beats_easy),
        field_test(the_planning_team_beats_easy),
        field_test(the_mixed_team_beats_default),
        field_test(allies_take_over_from_each_carrier_that_falls),
        field_test(the_axis_return_a_dropped_flag),
        field_test(a_guard_behind_the_wall_is_called_to_a_fight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
