// The examples as a user runs them.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/program.h"

#define EXAMPLE(path) " '" EXAMPLES "/" path "' "
#define PROGRAM(name) "'" BUILT "/example_" name "'"
#define TYPE(lines) "printf '" lines "' | "

static void the_charts_are_listed_and_pass_the_lint(void **state) {
    (void)state;
    expect_status(0, "wits list");
    assert_contains(out, "  examples/charts/shooter.puml\n");
    assert_contains(out, "  examples/frogs/frog.puml\n");
    expect_status(0, "wits list --show examples/charts/shooter.puml > shooter.puml && "
                     "wits check --strict --game deathmatch shooter.puml");
    expect_status(0, "cd" EXAMPLE("") "&& wits check --strict --game ctf squad/* && "
                                      "wits check --strict */*.puml */*.mmd */*.scxml");
    assert_null(strstr(out, "uktape"));
}

static const char *shoot_with(const char *changes) {
    char script[1024];
    snprintf(script, sizeof script,
             "action TurnToEnemy RUNNING\naction Strafe RUNNING\naction StopShooting FINISHED\n"
             "action ShootPlayerWithPrefs FINISHED\nsense SeeEnemy true\nsense SenseEnemy true\n"
             "sense IsPickableItem false\nsense LoadedWeapons 1\nsense PathOpen true\n"
             "sense TargetState \"aim\"\nsense TargetDirection 0\nsense Distance 500\n"
             "sense TargetHealth 84\nsense TargetAmmo 27\nsense WeaponRange 1000\n"
             "sense AmmoCurrent 17\nsense Health 100\n%s\ntick\n",
             changes);
    write_file("duel.txt", script);
    // clang-format off
    expect_status(0, "wits run" EXAMPLE("charts/shooter.puml")
        "--script duel.txt > all.txt && grep ^states all.txt | tail -n 1");
    // clang-format on
    return out;
}

static void the_shooter_follows_both_rules(void **state) {
    (void)state;
    assert_contains(shoot_with(""), "states Shoot Weave | ahead=25 keep=300 rounds=17");
    assert_contains(shoot_with("sense TargetState \"shoot\""),
                    "states Shoot Weave | ahead=25 keep=600");
    assert_contains(shoot_with("tick\nsense AmmoCurrent 16"),
                    "states Shoot Weave | ahead=25 keep=300 rounds=16");
    assert_contains(shoot_with("sense TargetDirection -40"), "states Aim ");
    assert_contains(shoot_with("sense Distance 1001"), "states Scramble ");
    assert_contains(shoot_with("sense AmmoCurrent 0"), "states Scramble ");
    assert_contains(shoot_with("sense Health 50"), "states Scramble ");
}

static void the_zombie_is_idle_alert_and_in_combat(void **state) {
    (void)state;
    expect_status(
        0, "wits run" EXAMPLE("charts/zombie.scxml") "--script" EXAMPLE(
               "charts/night.txt") "> all.txt && awk '/^states/ { printf \"%s \", $2 }' all.txt");
    assert_string_equal(out, "idle idle alert idle idle chase attack attack alert alert at_rest ");
    assert_string_equal(err, "");
    expect_status(0, "grep -c 'init bite' all.txt");
    assert_string_equal(out, "2\n");
    // Eight seconds of it once filled 240 lines.
    expect_status(0, "grep -c 'run investigate' all.txt");
    assert_string_equal(out, "3\n");
}

static void only_the_planned_chase_gets_round_a_wall(void **state) {
    (void)state;
    expect_status(0, PROGRAM("chase") EXAMPLE("chase/reactive.mmd") EXAMPLE("chase/maze.map"));
    assert_contains(out, "Caught at 6, 22 after 5 seconds\n");
    expect_status(0, PROGRAM("chase") EXAMPLE("chase/planned.puml") EXAMPLE("chase/maze.map"));
    assert_contains(out, "Caught at 6, 22 after 5 seconds\n");
    expect_status(0, PROGRAM("chase") EXAMPLE("chase/reactive.mmd") EXAMPLE("chase/trap.map"));
    assert_contains(out, "Stuck at 10, 5 after 60 seconds\n");
    expect_status(0, PROGRAM("chase") EXAMPLE("chase/planned.puml") EXAMPLE("chase/trap.map"));
    assert_contains(out, "Caught at 19, 5 after 27 seconds\n");
}

static void a_chase_survives_a_bad_map(void **state) {
    (void)state;
    write_file("walled.map",
               "type octile\nheight 1\nwidth 3\nmap\n.@.\nmark hunter 0 0\nmark target 2 0\n");
    expect_status(0, PROGRAM("chase") EXAMPLE("chase/planned.puml") "walled.map");
    assert_contains(out, "H#T\nStuck at 0, 0");
    expect_status(1, "head -n 5 walled.map > bare.map; " PROGRAM("chase")
                         EXAMPLE("chase/planned.puml") "bare.map");
    assert_contains(err, "mark hunter X Y");
    expect_status(1, PROGRAM("chase") " missing.puml walled.map");
    assert_contains(err, "missing.puml");
}

static void the_lamp_lasts_for_one_look(void **state) {
    (void)state;
    expect_status(0, TYPE("look\\nlight lamp with match\\nlook\\n") PROGRAM("lamp"));
    assert_contains(out, "> \nBlackness, every way.\n\n"
                         "> \nThe wick catches.\n\n"
                         "> \nYou are in a cellar, with a red wooden door on your left and an iron "
                         "one on your right. Both are shut.\n\n"
                         "The flame dies, and the dark closes in.\n\n> ");
}

static void the_cellar_can_be_escaped_or_not(void **state) {
    (void)state;
    expect_status(0, TYPE("Light the lamp!\\nopen red door\\nopen iron door\\noil hinges\\n"
                          "open the right door\\nlook\\n") PROGRAM("lamp"));
    assert_contains(out, "rusted solid");
    assert_string_equal(strstr(out, "You are free"), "You are free.\n\n");
    expect_status(0, "yes 'light lamp' | head -n 9 | " PROGRAM("lamp"));
    assert_contains(out, "That was the last match.");
    expect_status(0, "printf 'error\\n\\n%%s\\377\\n%0900d\\n' 1 | " PROGRAM(
                         "lamp") " | grep -c 'You can look'");
    assert_string_equal(out, "4\n");
}

static void a_person_can_beat_the_rule_list(void **state) {
    (void)state;
    expect_status(0, TYPE("1\\n1\\nten\\n0\\n") PROGRAM("noughts") " | grep -c 'free square'");
    assert_string_equal(out, "3\n");
    // Three corners make a fork, and one of the last two squares is still free.
    expect_status(0, TYPE("1\\n3\\n7\\n4\\n5\\n") PROGRAM("noughts"));
    assert_contains(out, "You win.");
    expect_status(0, "seq 9 | " PROGRAM("noughts"));
    assert_contains(out, "I win.");
}

static void the_learner_improves(void **state) {
    (void)state;
    expect_status(0, PROGRAM("noughts") " learner");
    long rows[10][4];
    char *at = strchr(out, '\n');
    for (int i = 0; i < 40; i++) {
        rows[i / 4][i % 4] = strtol(at, &at, 10);
    }
    print_message("%.*s\n", (int)(at - out), out);
    assert_int_equal(rows[9][0], 10000);
    assert_in_range(rows[0][3], 500, 1000);
    assert_in_range(rows[9][3], 0, 200);
    assert_in_range(rows[9][1], 400, 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_charts_are_listed_and_pass_the_lint),
        TEST(the_shooter_follows_both_rules),
        TEST(the_zombie_is_idle_alert_and_in_combat),
        TEST(only_the_planned_chase_gets_round_a_wall),
        TEST(a_chase_survives_a_bad_map),
        TEST(the_lamp_lasts_for_one_look),
        TEST(the_cellar_can_be_escaped_or_not),
        TEST(a_person_can_beat_the_rule_list),
        TEST(the_learner_improves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
