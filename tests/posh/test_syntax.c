// What the reader accepts, and where it points when it does not.
#include "posh/rig.h"

#define WHEN(tests) DRIVES("((a (trigger (" tests ")) walk))")

static void the_file_as_a_whole(void **state) {
    rig *test = *state;
    assert_findings(test, NULL, "@", "empty-file");
    assert_findings(test, NULL, "@; only a comment", "empty-file");
    assert_findings(test, NULL, "@life", "syntax");
    assert_findings(test, NULL, "(@DC life (drives ((a walk))))", "syntax");
    assert_contains(test->host.log, "one pair of brackets goes round the whole plan");
    assert_findings(test, NULL, "@()", "no-root");
    assert_findings(test, "yaposh", "@((AP p (walk)))", "no-root");
    assert_findings(test, "classic", "@((AP p (walk)) (AP q (walk)))", "no-root");
    assert_findings(test, NULL, "((DC a (drives ((a walk)))) (@DC b (drives ((a walk)))))",
                    "second-root");
    assert_findings(test, NULL, DRIVES("((a walk))") "\n@(AP p (walk))", "after-plan");
    assert_findings(test, NULL, PLAN("(documentation \"a\" \"b\" \"\")", "((a walk))"), "");
    assert_findings(test, NULL, PLAN("(documentation \"a\"@)", "((a walk))"), "syntax");
}

static void elements_and_rules(void **state) {
    rig *test = *state;
    assert_findings(test, NULL, DRIVES("(@a walk)"), "syntax");
    assert_contains(test->host.log, "a second '('");
    assert_findings(test, NULL, DRIVES("@"), "syntax");
    assert_findings(test, "yaposh", DRIVES("(@parallel (a walk))"), "syntax");
    assert_contains(test->host.log, "only classic POSH has parallel drives");
    assert_findings(test, NULL, DRIVES("((a@))"), "syntax");
    assert_findings(test, NULL, DRIVES("((a walk @jump))"), "syntax");
    assert_findings(test, NULL, DRIVES("((a @(triger ((ready))) walk))"), "syntax");
    assert_contains(test->host.log, "did you mean 'trigger'?");
    assert_findings(test, NULL, "((DC life @(drive ((a walk)))))", "syntax");
    assert_contains(test->host.log, "did you mean 'drives'?");
    assert_findings(test, "yaposh", DRIVES("((@c walk))"), "reserved-word");
    assert_findings(test, "classic", DRIVES("((c walk)) ((@PM walk))"), "reserved-word");
    assert_findings(test, "classic", PLAN("@(ap p (walk))", "((a p))"), "syntax");
    assert_contains(test->host.log, "did you mean 'AP'?");
    assert_findings(test, "yaposh", "((ap p (walk)) (dc life (DRIVES ((a NIL p \"why\")))))", "");
    assert_findings(test, NULL, PLAN("(AP p (@))", "((a p))"), "syntax");
    assert_findings(test, NULL, PLAN("(AD d (@(walk)))", "((a d))"), "syntax");
    assert_findings(test, NULL, PLAN("(AD d ((goal (done)) (walk @jump wave)))", "((a d))"),
                    "syntax");
    assert_findings(test, NULL, DRIVES("((a walk @(hz 0)))"), "zero-rate");
    assert_findings(test, NULL, DRIVES("((a walk @(pm -1)))"), "zero-rate");
    assert_findings(test, NULL, DRIVES("((a walk (seconds @soon)))"), "syntax");
    assert_findings(test, "classic", PLAN("(AP p (@hz 2) (walk))", "((a p))"), "syntax");
}

static void each_broken_element_is_reported(void **state) {
    assert_findings(*state, "yaposh", PLAN("(AP p @walk)\n(C k (elements (@s walk)))\n", "((a@))"),
                    "syntax syntax syntax");
}

static void tests_and_their_operands(void **state) {
    rig *test = *state;
    assert_findings(test, NULL, WHEN("(health @< 30)"), "syntax");
    assert_contains(test->host.log, "the operator comes last");
    assert_findings(test, NULL, WHEN("health @30 <"), "syntax");
    assert_contains(test->host.log, "in brackets of its own");
    assert_findings(test, NULL, DRIVES("((a (trigger ((ready)) @((done))) walk))"), "syntax");
    assert_findings(test, "yaposh", WHEN("(health 30 @=)"), "syntax");
    assert_findings(test, "yaposh", WHEN("(mood @calm)"), "syntax");
    assert_findings(test, "yaposh", WHEN("(health @$limit <)"), "syntax");
    assert_findings(test, "yaposh", WHEN("@"), "syntax");
    assert_findings(test, "classic", WHEN(""), "");
    assert_findings(test, "yaposh", WHEN("(health 2147483647) (health -2147483648)"), "");
    assert_findings(test, "yaposh", WHEN("(health @2147483648)"), "integer-too-large");
    assert_findings(test, NULL, WHEN("(ready nil @!=)"), "operator-ignored");
}

static void arguments_and_parameters(void **state) {
    rig *test = *state;
    assert_findings(test, NULL, DRIVES("((a walk(@)))"), "syntax");
    assert_findings(test, NULL, DRIVES("((a walk(1 @2)))"), "syntax");
    assert_findings(test, NULL, DRIVES("((a walk(1,@)))"), "syntax");
    assert_findings(test, NULL, DRIVES("((a walk($x=1, @2)))"), "positional-after-named");
    assert_findings(test, NULL, DRIVES("((a walk($x=1, @$x=2)))"), "repeated-variable");
    assert_findings(test, NULL, PLAN("(AP p vars(@$x) (walk))", "((a p))"), "syntax");
    assert_findings(test, NULL, PLAN("(AP p vars($x=1, @$x=1) (walk))", "((a p))"),
                    "repeated-variable");
#define EIGHT "1,2,3,4,5,6,7,8"
    assert_findings(test, NULL, DRIVES("((a walk(" EIGHT "," EIGHT "," EIGHT "," EIGHT ",@9)))"),
                    "too-many-arguments");
}

static void names_that_clash_or_are_unknown(void **state) {
    rig *test = *state;
    assert_findings(test, NULL, PLAN("(AP p (walk)) (AP @p (jump))", "((a p))"), "repeated-name");
    assert_findings(test, "yaposh", DRIVES("((a walk)) ((@a jump))"), "repeated-name");
    assert_findings(test, "classic", DRIVES("((a walk)) ((a jump))"), "");
    assert_findings(test, "yaposh", PLAN("(AP p (q)) (AP q (@p))", "((a p))"), "element-cycle");
    assert_findings(test, "classic", PLAN("(AP @walk (jump))", "((a walk))"), "name-of-primitive");
    assert_findings(test, NULL, WHEN("(bot.sense.@helth 3 <)"), "unknown-sense");
    assert_contains(test->host.log, "unknown sense 'helth'; did you mean 'health'?");
    assert_findings(test, NULL, PLAN("(AP patrol (walk))", "((a @patrl))"), "unknown-action");
    assert_contains(test->host.log, "did you mean 'patrol'?");
    assert_findings(test, NULL, DRIVES("((a @ready))"), "unknown-action");
    assert_contains(test->host.log, "'ready' is a sense");
    assert_findings(test, NULL, "((C k (goal (@dne)) (elements ((s walk)))))", "unknown-sense");
}

static void a_bracket_too_many_is_found_near_the_slip(void **state) {
    rig *test = *state;
    assert_findings(test, NULL, DRIVES("\n((a (trigger ((ready)))@) walk))\n((b jump))\n"),
                    "extra-bracket");
    assert_findings(test, NULL, DRIVES("\n((a walk)))\n@((b jump))\n((d wave))\n"),
                    "extra-bracket");
    assert_findings(test, NULL, "((AP p (walk)))\n @(DC life (drives ((a p)))))", "extra-bracket");
    assert_contains(test->host.log, "the plan ended at a ')' on line 1");
    assert_findings(test, NULL, DRIVES("((a walk))") "@)", "extra-bracket");
    assert_findings(
        test, NULL,
        PLAN("(C k (minutes 1) (goal (done)) (elements\n((s walk)))\n@((t jump))))\n", "((a k))"),
        "extra-bracket");
}

static void a_missing_bracket_is_found_near_the_slip(void **state) {
    rig *test = *state;
    assert_findings(test, NULL, DRIVES("\n((a (trigger ((ready)) @walk))\n((b jump))\n"),
                    "unclosed-bracket");
    assert_findings(test, NULL, PLAN("(AP p (walk)\n@", "((a p))"), "unclosed-bracket");
    assert_findings(test, NULL, "((DC life (drives\n((a walk))\n)@)\n; the end\n",
                    "unclosed-bracket");
    assert_findings(test, NULL, "((DC life (drives (@(", "unclosed-bracket");
}

static void a_misplaced_bracket_gives_one_error(void **state) {
    assert_findings(*state, NULL,
                    "((C k (elements ((s (trigger (ready))@))))\n walk ((t jump)) ((u wave))\n"
                    " (DC life (drives ((a k)))))",
                    "syntax");
}

static void stray_characters(void **state) {
    rig *test = *state;
    assert_findings(test, "yaposh", "@# why\n" DRIVES("((a walk))"), "stray-character");
    assert_contains(test->host.log, "a comment starts with ';'");
    assert_findings(test, "yaposh", DRIVES("((a walk(@\xE2\x80\x9Chi\xE2\x80\x9D)))"),
                    "stray-character");
    assert_contains(test->host.log, "straight quote");
    assert_findings(test, "yaposh", DRIVES("((a go('HOME@')))"), "stray-character");
    assert_findings(test, NULL, DRIVES("((a walk(@\"hi)))"), "unclosed-string");
    assert_findings(test, "classic", DRIVES("((@3rd walk))"), "ignored-characters");
    assert_int_not_equal(wits_brain_find_node(test->brain, "life/rd"), WITS_NONE);
    assert_findings(test, "yaposh", DRIVES("((a\xC2\xA0\xE2\x80\x8Bwalk))"), "");
    assert_findings(test, "classic", DRIVES("((a\xC2\xA0\xE2\x80\x8Bwalk))"), "");
}

static void values_reach_the_action(void **state) {
    rig *test = *state;
    rig_start(test, NULL, DRIVES("((a walk(-3, 1., .5, 1.5e3, TRUE, false, nil, \"a;#)\")))"));
    assert_ticks(test, 1, "+walk(-3,1,0.5,1500,true,false,nil,\"a;#)\") walk");
}

static void escapes(void **state) {
    rig *test = *state;
    rig_start(
        test, NULL,
        WHEN("(mood \"\\n\\t\\b\\f\\r\\\"\\'\\\\ \\101\\7\\477 \\u00e9\\uD83D\\ude00\\ud83d\n\")"));
    rig_answer(test, "mood",
               wits_string("\n\t\b\f\r\"'\\ A\a'7 \xC3\xA9\xF0\x9F\x98\x80\xEF\xBF\xBD\n"));
    assert_ticks(test, 1, "+walk walk");
    assert_findings(test, NULL, WHEN("(mood \"C:@\\games\")"), "bad-escape");
    assert_findings(test, NULL, WHEN("(mood \"@\\u12\")"), "bad-escape");
    assert_findings(test, "classic", DRIVES("((a walk \"ends in \\\"))"), "");
}

static void encodings_and_line_ends(void **state) {
    rig *test = *state;
    assert_string_equal(rig_codes(test, NULL, "\xEF\xBB\xBF" DRIVES("((a walk))") ";end"), "");
    assert_string_equal(wits_brain_graph(test->brain)->dialect, "yaposh");
    assert_string_equal(rig_codes(test, NULL, ";a\r\n;b\r" DRIVES("\r\n\t((a wlk))")),
                        "unknown-action@4:6");
    rig_start(test, NULL, DRIVES("((a walk(\"caf\xE9\")))"));
    assert_ticks(test, 1, "+walk(\"caf\xC3\xA9\") walk");

    static const char plain[] = DRIVES("((a jump))");
    unsigned char wide[2 * sizeof plain] = {0xFF, 0xFE};
    for (size_t i = 0; plain[i]; i++) {
        wide[2 + 2 * i] = (unsigned char)plain[i];
    }
    wits_brain_def def = wits_brain_defaults();
    def.path = "MY PLAN.LAP";
    def.text = wide;
    def.text_size = sizeof wide;
    wits_brain_release(test->brain);
    assert_ok(wits_brain_load(test->host.runtime, &def, &test->brain));
    assert_int_not_equal(wits_brain_find_node(test->brain, "life/a/jump"), WITS_NONE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_rig(the_file_as_a_whole),
        test_with_rig(elements_and_rules),
        test_with_rig(each_broken_element_is_reported),
        test_with_rig(tests_and_their_operands),
        test_with_rig(arguments_and_parameters),
        test_with_rig(names_that_clash_or_are_unknown),
        test_with_rig(a_bracket_too_many_is_found_near_the_slip),
        test_with_rig(a_missing_bracket_is_found_near_the_slip),
        test_with_rig(a_misplaced_bracket_gives_one_error),
        test_with_rig(stray_characters),
        test_with_rig(values_reach_the_action),
        test_with_rig(escapes),
        test_with_rig(encodings_and_line_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
