// The creature, the rule list and the frogs, driven directly.
#include <math.h>
#include <wits/inspect.h>

#include "frogs/road.h"
#include "noughts/board.h"
#include "support/support.h"

static int mood_of(wits_agent creature) {
    static const char *const moods[] = {"Graze", "Wander", "Play", "Sleep"};
    int mood = 0;
    while (strcmp(host_state(creature), moods[mood]) != 0) {
        assert_true(++mood < 4);
    }
    return mood;
}

// It is ticked many times between two rolls, which must make no difference.
static void the_creature_keeps_to_its_chances(void **state) {
    (void)state;
    static const double chances[4][4] = {
        {0.6, 0.3, 0, 0.1}, {0.5, 0.25, 0.25, 0}, {0, 0.2, 0, 0.8}, {0.65, 0, 0, 0.35}};
    static const int seconds[4] = {3, 2, 1, 10};
    host game;
    wits_agent creature = {0};
    assert_true(host_open(&game, (const host_word[]){{0}}, 7));
    assert_true(host_add(&game, EXAMPLES "/charts/creature.mmd", NULL, &creature));
    double counts[4][5] = {{0}};
    wits_time now = 0;
    wits_agent_tick(creature, now);
    for (int roll = 0; roll < 40000; roll++) {
        int from = mood_of(creature);
        for (int half = 0; half < 2 * seconds[from]; half++) {
            assert_int_equal(mood_of(creature), from);
            wits_agent_tick(creature, now += WITS_MILLISECONDS(500));
        }
        counts[from][mood_of(creature)]++;
        counts[from][4]++;
    }
    double worst = 0;
    for (int i = 0; i < 16; i++) {
        double chance = chances[i / 4][i % 4];
        double error = fabs(counts[i / 4][i % 4] / counts[i / 4][4] - chance);
        assert_true(error <= 4 * sqrt(chance * (1 - chance) / counts[i / 4][4]));
        worst = fmax(worst, error);
    }
    print_message("the frequencies are within %.4f of the chart's\n", worst);
    host_close(&game);
}

static void each_rule_comes_before_the_next(void **state) {
    (void)state;
    static const struct {
        board before;
        const char *squares;
    } cases[] = {
        {{"....XX.OO"}, "4"},    // Three in a row, rather than a block.
        {{".....OXXO"}, "3"},    // A block, rather than a fork.
        {{".....XXOO"}, "45"},   // A fork, rather than a corner.
        {{"........."}, "1379"}, // A corner, rather than the centre.
        {{"X.OO.XX.O"}, "5"},    // The centre, rather than a side.
        {{"X.OOXXX.O"}, "28"},   // Any square that is left.
    };
    host game;
    board table;
    wits_agent rules = {0};
    assert_true(host_open(&game, board_words, 1));
    assert_true(host_add(&game, EXAMPLES "/noughts/rules.puml", &table, &rules));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char played[10] = "";
        for (int square = 0, count = 0; square < 9; square++) {
            bool marked = false;
            for (int trial = 0; trial < 40; trial++) {
                table = cases[i].before;
                assert_true(board_ask(&table, rules));
                marked |= table.squares[square] != cases[i].before.squares[square];
            }
            played[count] = (char)(marked ? '1' + square : 0);
            count += marked;
        }
        assert_string_equal(played, cases[i].squares);
    }
    host_close(&game);
}

static void run_for(road *world, double seconds) {
    for (int i = 0; i < seconds * STEPS_PER_SECOND; i++) {
        road_step(world);
    }
}

static void run_until(road *world, const frog *who, const char *state) {
    for (int i = 0; strcmp(host_state(who->mind), state) != 0; i++) {
        assert_true(i < 20 * STEPS_PER_SECOND);
        road_step(world);
    }
}

static void left_alone_the_frogs_cross_safely(void **state) {
    (void)state;
    static road world;
    assert_true(road_open(&world, FROGS_FOLDER, 1));
    run_for(&world, 300);
    print_message("%d crossed and %d were squashed\n", world.crossed, world.squashed);
    assert_in_range(world.crossed, 100, 300);
    assert_int_equal(world.squashed, 0);
    road_close(&world);
}

static void the_player_can_squash_frogs_and_new_ones_come(void **state) {
    (void)state;
    static road world;
    assert_true(road_open(&world, FROGS_FOLDER, 1));
    world.throttle = 1;
    run_for(&world, 120);
    world.throttle = 0;
    run_for(&world, 20);
    assert_in_range(world.squashed, 1, 60);
    for (int i = 0; i < MOST_FROGS; i++) {
        assert_int_equal(world.frogs[i].road && !world.frogs[i].flat, i < FEWEST_FROGS);
    }
    road_close(&world);
}

static void the_horn_startles_a_frog_unless_it_is_dashing(void **state) {
    (void)state;
    static road world;
    assert_true(road_open(&world, FROGS_FOLDER, 1));
    frog *near = road_add_frog(&world, world.player.x, NEAR_KERB);
    frog *far = road_add_frog(&world, WORLD_WIDTH, NEAR_KERB);
    run_until(&world, near, "Look");
    road_sound_horn(&world);
    road_step(&world);
    assert_string_equal(host_state(near->mind), "Startled");
    assert_string_equal(host_state(far->mind), "Look");
    run_for(&world, 1.7);
    assert_string_equal(host_state(near->mind), "Look");

    run_until(&world, near, "Dash");
    road_sound_horn(&world);
    road_step(&world);
    assert_string_equal(host_state(near->mind), "Dash");
    assert_true(near->pace > 1);

    int room = 0;
    while (road_add_frog(&world, -5, 100)) {
        room++;
    }
    assert_int_equal(room, MOST_FROGS - FEWEST_FROGS - 2);
    road_close(&world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_creature_keeps_to_its_chances),
        cmocka_unit_test(each_rule_comes_before_the_next),
        cmocka_unit_test(left_alone_the_frogs_cross_safely),
        cmocka_unit_test(the_player_can_squash_frogs_and_new_ones_come),
        cmocka_unit_test(the_horn_startles_a_frog_unless_it_is_dashing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
