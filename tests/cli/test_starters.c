// wits new, for brains, hosts, senses and actions.
#include "program.h"

#include <stdio.h>

#include "base/compiler.h"

static void each_engine_has_a_starter_that_is_clean_and_tested(void **state) {
    (void)state;
    static const char *const starters[][2] = {
        {"posh", "lap"}, {"chart", "puml"}, {"rules", "rules"}, {"goap", "goap"}, {"bdi", "asl"}};
    for (size_t i = 0; i < WT_COUNT(starters); i++) {
        char command[512];
        snprintf(command, sizeof command,
                 "k=%s && b=\"my $k/guard.%s\" && wits new $k \"my $k\" | tail -n 1 > next && "
                 "wits check --strict \"$b\" --json | grep -q '\"engine\": *\"'$k && "
                 "wits run \"$b\" --script \"my $k/guard.test\" >/dev/null && sh next",
                 starters[i][0], starters[i][1]);
        expect_status(0, command);
        assert_contains(out, "3 tests: 3 passed.");
        assert_null(strstr(out, "Never reached"));
        assert_null(strstr(out, "warning"));
    }
    expect_status(2, "wits new chrat x");
    assert_contains(err, "did you mean 'chart'?");
    expect_status(2, "wits new posh x --type number");
}

static void nothing_is_overwritten(void **state) {
    (void)state;
    expect_status(1, "mkdir g && echo mine > g/guard.test && wits new goap g");
    expect_status(1, "echo mine > go_action.c && wits new action go");
    assert_contains(err, "go_action.c: error: this exists already");
    expect_status(0, "ls g && cat g/guard.test go_action.c");
    assert_string_equal(out, "guard.test\nmine\nmine\n");
}

// Building Wits again would take minutes, so the project finds a package of this build. The
// shipping tests build it against a checkout and an installation.
#define BUILD_GAME                                                                                 \
    "'" CMAKE_PROGRAM "' -S game -B game/build -Dwits_DIR='" PACKAGE_FOLDER                        \
    "' -C '" PACKAGE_FOLDER "/settings.cmake' >log && '" CMAKE_PROGRAM                             \
    "' --build game/build >log || cat log"

static void a_host_builds_and_takes_new_words(void **state) {
    (void)state;
    expect_status(0, "wits new host game && wits test game");
    assert_contains(out, "cd game && cmake -B build");
    expect_status(0,
                  "cd game && wits new sense Bare && wits new action wait && "
                  "wits new sense range-to --type number --parameter 'to:entity=nil A \"thing\".' "
                  "  --parameter 'int=1e3' --parameter 'call:boolean=true' --parameter 'a=b' "
                  "  --description \"$(printf '*/ \\\\ \"%%s\" ?\?/ caf\\303\\251\\nnext')\" && "
                  "wits new action RunTo --parameter place:text --parameter 'pace:WALK|RUN=run' "
                  "  --parameter far:number=12345678901 --state done:bool --state 'path:int32[4]' "
                  "  --state t:int64 --state float:float --state d:double --state who:entity");
    assert_contains(out, "wits_status define_run_to_action(wits_vocabulary *vocabulary);");
    expect_status(0,
                  "cd game && grep -h '^wits_status .*;' *_sense.c *_action.c >> game.h && "
                  "sed 's/bool failed =/& define_bare_sense(vocabulary) || define_wait_action("
                  "vocabulary) || define_range_to_sense(vocabulary) || define_run_to_action("
                  "vocabulary) ||/' vocabulary.c > v && mv v vocabulary.c && cd .. && " BUILD_GAME);
    assert_string_equal(out, "");
    expect_status(0, "game/build/game");
    assert_contains(out,
                    "patrols to 3\nruns to 4\nruns to 5\ndrives the thief off\npatrols to 6\n");

    write_file("b.lap",
               "((DC life (drives ((d (trigger ((range-to 0 ==))) RunTo($place=\"gate\"))))))");
    expect_status(0, "game/build/game b.lap && game/build/game --vocabulary > v.json && "
                     "wits test game --vocabulary v.json >/dev/null && cat v.json");
    const char *description = NULL;
    const char *pace = NULL;
    double far = 0;
    assert_ok(json_unpack(out_json(), "{s[{} {} {ss} {s[{} {ss} {sF}]}]}", "words", "description",
                          &description, "parameters", "default", &pace, "default", &far));
    assert_string_equal(description, "*/ \\ \"%s\" ?\?/ caf\303\251\nnext");
    assert_string_equal(pace, "RUN");
    assert_true(far == 12345678901.0);
}

static void a_word_that_could_not_compile_is_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"sense '../x'", "cannot be the name of a sense"},
        {"sense x --type int", "a sense's type is any"},
        {"sense x --state n:int32", "only an action has state"},
        {"action x --type number", "an action gives no answer"},
        {"action x --state n", "the type of 'n' cannot be ''"},
        {"action x --state 'n:int32[0]'", "cannot be 'int32[0]'"},
        {"action x --parameter a-b --parameter a_b", "'a_b' is there twice"},
        {"action x --parameter n:number=many", "must be a number, not 'many'"},
        {"action x --parameter 'p:A|B=C'", "must be one of A|B"},
        {"action x --parameter 'p:A|\"'", "must be names"},
    };
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        char command[128];
        snprintf(command, sizeof command, "wits new %s", cases[i][0]);
        expect_status(2, command);
        assert_contains(err, cases[i][1]);
    }
    expect_status(0, "wits new sense x --output - && wits new sense x -o - && ! ls *.c");
    assert_contains(out, "wits_define_sense(vocabulary, &def)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(each_engine_has_a_starter_that_is_clean_and_tested),
        TEST(nothing_is_overwritten),
        TEST(a_host_builds_and_takes_new_words),
        TEST(a_word_that_could_not_compile_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
