// What all commands share: help, options, and mistakes in the command line.
#include "program.h"

#include <stdio.h>

#include "base/compiler.h"

static void bare_wits_suggests_commands_that_work(void **state) {
    (void)state;
    expect_status(0,
                  "wits | grep '^  wits' | sed 's/^  //; s/  .*//' > commands && wc -l < commands");
    assert_contains(out, "3\n");
    expect_status(0, "sh -e commands");
    expect_status(0, "wits --version");
    assert_string_equal(out, "wits " WITS_VERSION "\n");
}

static void every_command_has_help_with_an_example(void **state) {
    (void)state;
    expect_status(0, "wits help | awk '/^  [a-z]/ { print $1 }'");
    char names[512];
    assert_in_range(snprintf(names, sizeof names, "%.500s", out), 20, 499);
    for (const char *name = strtok(names, "\n"); name; name = strtok(NULL, "\n")) {
        char text[256];
        snprintf(text, sizeof text,
                 "wits help %.20s > a && wits %.20s x --bad -h | cmp a - && cat a", name, name);
        expect_status(0, text);
        snprintf(text, sizeof text, "Examples\n  wits %.20s", name);
        assert_contains(out, text);
        assert_string_equal(err, "");
    }
}

static void mistakes_give_status_2_and_a_way_out(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"wits mtach", "did you mean 'match'?"},
        {"wits help chek", "did you mean 'check'?"},
        {"wits -version", "did you mean '--version'?"},
        {"wits match", "needs GAME TEAM..."},
        {"wits match deathmach default default", "did you mean 'deathmatch'?"},
        {"wits match chess default default", "the games are: deathmatch"},
        {"wits match deathmatch default", "error: "},
        {"wits match deathmatch default easy --sede=1",
         "no option '--sede'; did you mean '--seed'?"},
        {"wits match deathmatch default easy --seed", "--seed needs a value"},
        {"wits match deathmatch default easy --record --json", "--record needs a value"},
        {"wits match deathmatch default easy --seed -1", "not '-1'"},
        {"wits match deathmatch default easy --seed 18446744073709551616", "whole number"},
        {"wits match deathmatch default easy --seed 1 --seed 2", "given twice"},
        {"wits match deathmatch default easy --minutes 1,5", "not '1,5'"},
        {"wits match deathmatch default easy --minutes 0", "from 0.001 to 1440"},
        {"wits match deathmatch default easy --threads 1.5", "whole number from 1 to 256"},
        {"wits match deathmatch default easy --json=yes", "takes no value"},
        {"wits match deathmatch default easy --no-thoughts", "goes with --record"},
        {"wits view a b", "'b' is one argument too many"},
        {"wits view a --at 1 --summary", "only one of"},
        {"wits check", "needs a FILE"},
        {"wits check --list", "--list takes --game"},
        {"wits check a.lap --game deathmatch --vocabulary v.json", "not both"},
        {"wits new deathmatch ''", "empty"},
        {"wits list --show deathmatch/teams/hrad.lap", "did you mean"},
        {"wits \"$(printf 'x\\033[2J')\"", "no command 'x?[2J'"},
    };
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        expect_status(2, cases[i][0]);
        assert_contains(err, cases[i][1]);
        assert_string_equal(out, "");
    }
}

static void two_hyphens_end_the_options(void **state) {
    (void)state;
    write_file("--help.lap", "((DC life (drives ((d go)))))");
    expect_status(0, "wits check --dialect=pogamut -- --help.lap");
    assert_contains(out, "--help.lap: ok (pogamut)");
}

static void the_format_of_help_may_follow_an_equals_sign(void **state) {
    (void)state;
    expect_status(0, "wits help --format=bash > a && wits help --format bash | cmp a - && cat a");
    assert_contains(out, "complete ");
    expect_status(2, "wits help --format=bash zsh");
    expect_status(2, "wits help --format=");
    assert_contains(err, "one of man, bash, zsh and fish");
}

static void lost_output_is_a_failure(void **state) {
    (void)state;
    expect_status(1, "wits list >&-");
    assert_contains(err, "[output-failed]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(bare_wits_suggests_commands_that_work),
        TEST(every_command_has_help_with_an_example),
        TEST(mistakes_give_status_2_and_a_way_out),
        TEST(two_hyphens_end_the_options),
        TEST(the_format_of_help_may_follow_an_equals_sign),
        TEST(lost_output_is_a_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
