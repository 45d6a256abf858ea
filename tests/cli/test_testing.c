// wits test.
#include "program.h"

#include <stdio.h>

#include "base/compiler.h"

static void write_test(const char *head, const char *lines) {
    char text[1024];
    snprintf(text, sizeof text, "%s%s\n", head, lines);
    write_file("t.test", text);
}

// Each claim is tried where it holds and where it does not, plainly and with `not`.
static void try_claims(const char *head, const char *const (*cases)[3], size_t count) {
    for (size_t i = 0; i < count; i++) {
        char lines[512];
        snprintf(lines, sizeof lines, "expect %s\nexpect not %s", cases[i][0], cases[i][1]);
        write_test(head, lines);
        expect_status(0, "wits test t.test");
        snprintf(lines, sizeof lines, "expect not %s\nexpect %s", cases[i][0], cases[i][1]);
        write_test(head, lines);
        expect_status(1, "wits test t.test");
        snprintf(lines, sizeof lines, "error: expected 'not %s', but", cases[i][0]);
        assert_contains(out, lines);
        snprintf(lines, sizeof lines, "error: expected '%s', but %s [", cases[i][1], cases[i][2]);
        assert_contains(out, lines);
        assert_contains(out, "1 test: 1 failed.");
    }
}

static void write_nested_brains(void) {
    write_file("boss.lap", "((AP ready (draw($hand=\"left\") fight))\n"
                           " (DC life (drives\n"
                           "  ((alarm (trigger ((near))) ready))\n"
                           "  ((rest sit)))))");
    write_file("fight.puml", "@startuml\n[*] --> Aim\nAim : do / aim(3)\nAim --> Fire : go\n"
                             "Fire : do / fire\n@enduml");
}

static void claims_about_actions_hold_through_nested_brains(void **state) {
    (void)state;
    write_nested_brains();
    static const char *const cases[][3] = {
        {"running aim(3), fight", "running aim(4)", "boss is running aim(3), fight"},
        {"running aim(_)", "running sit", "boss is running aim(3), fight"},
        {"ran draw, aim", "ran fire", "boss ran fight, draw[$hand=\"left\"], aim(3)"},
        {"started draw[$hand=\"left\"]", "started draw[$hand=\"right\"]",
         "boss started fight, draw[$hand=\"left\"], aim(3)"},
        {"stopped sit", "stopped aim", "boss stopped sit, draw[$hand=\"left\"]"},
        {"end yield", "idle", "boss is busy with aim(3), draw[$hand=\"left\"]"},
        {"end yield", "end idle", "boss ended its tick with yield"},
        {"state Aim", "state Fire", "boss is in Aim"},
    };
    static const char head[] = "brain boss.lap\naction * RUNNING\naction draw FINISHED\n"
                               "sense near false\ntick\nexpect chose rest\nsense near true\ntick\n";
    try_claims(head, cases, WT_COUNT(cases));
    write_test(head, "expect ran aim, draw\nexpect chose rest\nevent go\ntick\nexpect state Fire");
    expect_status(1, "wits test");
    assert_contains(out, "t.test:9:8: error: expected 'ran aim, draw'");
    assert_contains(out, "t.test:10:8: error: expected 'chose rest', but boss chose alarm");
    assert_null(strstr(out, "expected 'state"));
}

static void claims_about_beliefs_mail_and_data_hold(void **state) {
    (void)state;
    write_file("a.asl", "+!go(X)[source(S)] <- +went(X); .print(\"off to \", X); "
                        ".send(S, tell, gone(X)).");
    static const char *const speech[][3] = {
        {"fact went(_)", "fact went(mill)", "a has went(gate)"},
        {"printed \"to gate\"", "printed \"mill\"", "a printed \"off to gate\""},
        {"sent boss tell gone(_)", "sent boss achieve _", "a sent boss tell gone(gate)"},
    };
    try_claims("brain a.asl\nagent boss\nmail boss achieve go(gate)\n", speech, WT_COUNT(speech));
    write_file("c.puml", "@startuml\n[*] --> A\nA : entry / n = 1\nA --> B : go / n = 2\n@enduml");
    static const char *const data[][3] = {{"data n 2", "data n 1", "c has the value 2"}};
    try_claims("brain c.puml\nevent go\n", data, 1);
}

static void lines_can_be_for_one_agent(void **state) {
    (void)state;
    write_file("a.asl", "+bell <- ring.");
    write_test("brain a.asl as one\nbrain a.asl as two\naction ring RUNNING\n[two] fact bell\n",
               "expect running ring\n[two] expect running ring\n[one] expect idle\n"
               "expect not running ring\n[tow] expect idle");
    expect_status(1, "wits test");
    assert_contains(out, "t.test:8:8: error: expected 'not running ring', but two is running ring");
    assert_contains(out, "t.test:9:2: error: no agent with a brain is called 'tow'");
    assert_null(strstr(out, "t.test:7:"));
}

static void what_is_expected_after_the_end_is_still_judged(void **state) {
    (void)state;
    write_file("c.puml", "@startuml\n[*] --> A\nA : entry / wave\nA --> [*] : go\n@enduml");
    write_test("brain c.puml\naction wave FINISHED\nevent go\n",
               "expect ran wave\ntick\nexpect end finished\nexpect ran wave");
    expect_status(1, "wits test");
    assert_contains(out, "t.test:7:8: error: expected 'ran wave', but c ran nothing");
    assert_null(strstr(out, "t.test:4:"));
}

static void a_test_that_cannot_mean_anything_is_broken(void **state) {
    (void)state;
    write_nested_brains();
    static const char *const cases[][2] = {
        {"tick", "t.test:1:1: error: this test could never fail"},
        {"expect idle", "t.test:4:1: error: no brain has run yet"},
        {"tick\nexpect not running siit", "t.test:5:20: error: neither a brain nor"},
        {"tick\nexpect not state alarm", "no state machine has a state called 'alarm'"},
        {"tick\nexpect not chose alram", "did you mean 'alarm'?"},
        {"tick\nexpect not sent bob tell x", "add an 'agent' line"},
        {"tick\nexpect runing sit", "t.test:5:8: error: nothing can be expected with 'runing'"},
        {"declare action sit(how: UP|DOWN = 'UP)\nexpect not ran sit('DWON)",
         "t.test:5:16: error: 'how' cannot be DWON; did you mean 'DOWN'?"},
        {"declare sense near\nsense near(1) true\nexpect idle", "takes 0 arguments, not 1"},
        {"[boss] tick", "'tick' is for all agents"},
        {"brain gone.lap\nexpect idle", "t.test:4:7: error: there is no file 'gone.lap'"},
        {"game chess\nexpect idle", "t.test:4:6: error: there is no game 'chess'"},
        {"agent boss\nexpect idle", "t.test:4:7: error: there is an agent 'boss' already"},
        {"declare action a(x, x)\nexpect idle", "t.test:4:16: error: 'a' cannot be declared"},
        {"resume 5 QUJD\nexpect idle", "t.test:4:8: error: these bytes are not a Wits save"},
        {"resume 5 ???", "an agent's save in base 64"},
    };
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        write_test("brain boss.lap\naction * RUNNING\nsense near false\n", cases[i][0]);
        expect_status(1, "wits test t.test");
        assert_contains(out, cases[i][1]);
        assert_contains(out, "1 test: 1 broken.");
    }
}

static void a_vocabulary_checks_names_and_binds_arguments(void **state) {
    (void)state;
    write_file("a.lap",
               "((DC life (drives ((d (trigger ((Health 50 <))) RunForItem('x.health))))))");
    write_test("sense Health 20\naction run_for_item RUNNING\ntick\n",
               "expect running RunForItem(health)");
    expect_status(0, "wits check --game deathmatch --list --json > v.json && "
                     "wits test t.test a.lap --vocabulary v.json");
    expect_status(0, "wits test a.lap . --game deathmatch");
    expect_status(1, "wits test t.test");
    assert_contains(out, "this names no brain");
    write_test("sense Helth 20\ntick\n", "expect idle");
    expect_status(1, "wits test t.test a.lap --vocabulary v.json");
    assert_contains(out,
                    "t.test:1:7: error: the game has no sense 'Helth'; did you mean 'Health'?");
    write_file("a.lap", "((DC life (drives ((d RunAway)))))");
    write_test("tick\n", "expect idle");
    expect_status(1, "wits test t.test a.lap --game deathmatch");
    assert_contains(out, "a.lap:1:23: error: unknown action 'RunAway'");
}

static void write_suite(void) {
    write_nested_brains();
    expect_status(0, "mkdir -p more .hidden && echo nonsense > .hidden/x.test");
    write_file("more/one.test", "brain ../boss.lap\naction * RUNNING\n"
                                "test rests\nsense near false\ntime 9\ntick\nexpect running sit\n"
                                "test <b>\"&\" # SKIP \033[2J\nsense near false\ntime 1\ntick\n"
                                "expect idle\n");
    write_file("two.TEST", "brain boss.lap\nsense near true\naction * RUNNING\n"
                           "action draw FINISHED\ntick\nexpect running aim\n");
}

static void coverage_adds_up_over_files_and_nested_brains(void **state) {
    (void)state;
    write_suite();
    expect_status(0, "wits test --only rests");
    assert_string_equal(out, "ok      more/one.test: rests\n\n"
                             "Reached 1 of 2 drives, 0 of 1 transition. Never reached:\n"
                             "  boss.lap:3: drive: ((alarm (trigger ((near))) ready))\n"
                             "  fight.puml:4: transition: Aim --> Fire : go\n"
                             "1 test: 1 passed.\n");
    expect_status(1, "wits test --json --trace");
    int counts[5] = {0};
    const char *trace = NULL;
    assert_ok(json_unpack(out_json(), "{si si s[{ss}] s{s{si si} s{s[{si}]}}}", "passed",
                          &counts[0], "failed", &counts[1], "tests", "trace", &trace, "coverage",
                          "drives", "reached", &counts[2], "total", &counts[3], "transitions",
                          "never_reached", "line", &counts[4]));
    assert_memory_equal(counts, ((int[]){2, 1, 2, 2, 4}), sizeof counts);
    assert_string_equal(trace, "tick 1\ninit sit\nrun sit -> RUNNING\nend yield\n");

    expect_status(0, "wits new goap g && wits new bdi b && wits new rules r && "
                     "wits test g b r --only greets && wits test g r --only 'back to'");
    assert_contains(out, "Reached 1 of 1 rule, 2 of 3 plans.");
    assert_contains(out, "g/guard.pddl:9: operator: (:action take\n");
}

static void tap_and_junit_keep_the_users_text_as_text(void **state) {
    (void)state;
    write_suite();
    expect_status(1, "wits test --format tap");
    assert_contains(out, "TAP version 13\n1..3\nok 1 - more/one.test: rests\n"
                         "not ok 2 - more/one.test: <b>\"&\" \\# SKIP ?[2J\n  ---\n"
                         "  message: \"expected 'idle', but boss is busy with sit\"\n");
    assert_contains(out, "  line: 12\n  ...\n# more/one.test:12:8: error");
    assert_contains(out, "\nok 3 - two.TEST\n# Reached 2 of 2 drives");
    expect_status(1, "wits test --format junit");
    assert_contains(out, "<testsuites name=\"wits\" tests=\"3\" failures=\"1\" errors=\"0\">");
    assert_contains(out, "name=\"&#60;b&#62;&#34;&#38;&#34; # SKIP ?[2J\"");
    assert_contains(out, "<failure type=\"expectation-failed\" message=\"expected &#39;idle&#39;,");
    assert_contains(out, "<property name=\"drives\" value=\"2/2\"/>");
}

static void running_no_test_is_no_success(void **state) {
    (void)state;
    expect_status(1, "wits test");
    assert_contains(out, "this folder has no file that ends in .test");
    expect_status(1, "wits test gone.test");
    write_suite();
    expect_status(2, "wits test --only nothing");
    expect_status(2, "wits test boss.lap");
    expect_status(2, "wits test --format xml");
}

static void run_follows_the_first_test(void **state) {
    (void)state;
    write_suite();
    expect_status(0, "wits run boss.lap --script more/one.test");
    assert_contains(err, "only the first test is run");
    expect_status(1,
                  "sed 's/running aim/running sit/' two.TEST > s && wits run boss.lap --script s");
    assert_contains(err, "s:6:8: error: expected 'running sit'");
}

static void a_brain_is_found_with_its_extension_in_either_case(void **state) {
    (void)state;
    write_file("idle.LAP", "((DC life (drives ((rest sit)))))");
    write_test("brain idle.lap\naction * RUNNING\n", "tick\nexpect running sit");
    expect_status(0, "wits test t.test");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(claims_about_actions_hold_through_nested_brains),
        TEST(claims_about_beliefs_mail_and_data_hold),
        TEST(lines_can_be_for_one_agent),
        TEST(what_is_expected_after_the_end_is_still_judged),
        TEST(a_test_that_cannot_mean_anything_is_broken),
        TEST(a_vocabulary_checks_names_and_binds_arguments),
        TEST(coverage_adds_up_over_files_and_nested_brains),
        TEST(tap_and_junit_keep_the_users_text_as_text),
        TEST(running_no_test_is_no_success),
        TEST(run_follows_the_first_test),
        TEST(a_brain_is_found_with_its_extension_in_either_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
