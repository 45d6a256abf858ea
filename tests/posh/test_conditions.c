// What passes a test.
#include <math.h>

#include "posh/rig.h"

// Tries `(level ...)` against an answer.
static wits_outcome try_test(rig *test, const char *dialect, wits_value answer, const char *rest) {
    char text[256];
    wt_buffer plan = wt_buffer_in(text, sizeof text);
    wt_buffer_printf(&plan, DRIVES("((a (trigger ((level %s))) walk))"), rest);
    rig_start(test, dialect, wt_buffer_text(&plan));
    rig_answer(test, "level", answer);
    return wits_agent_tick(test->agent, 0);
}

static bool passes(rig *test, const char *dialect, wits_value answer, const char *rest) {
    wits_outcome outcome = try_test(test, dialect, answer, rest);
    assert_int_not_equal(outcome, WITS_TICK_FAULTED);
    return outcome == WITS_TICK_YIELD;
}

static void numbers_compare_as_in_c(void **state) {
    static const struct {
        const char *text;
        double value;
    } operands[] = {
        {"0", 0}, {"-0.0", 0}, {"-2.5", -2.5}, {"30", 30}, {"1.e999", (double)INFINITY}};
    static const char *const operators[] = {"", "==", "!=", "<", ">", "<=", ">="};
    const double answers[] = {0,
                              -0.0,
                              0x1p-1074,
                              -2.5,
                              30,
                              30 + 0x1p-48,
                              30 - 0x1p-48,
                              (double)INFINITY,
                              -(double)INFINITY,
                              (double)NAN};
    for (size_t i = 0; i < WT_COUNT(operands) * WT_COUNT(answers); i++) {
        double a = answers[i / WT_COUNT(operands)];
        double b = operands[i % WT_COUNT(operands)].value;
        const bool expected[] = {a == b, a == b, a != b, (a < b), (a > b), a <= b, a >= b};
        for (size_t n = 0; n < WT_COUNT(operators); n++) {
            char text[32];
            wt_buffer rest = wt_buffer_in(text, sizeof text);
            wt_buffer_printf(&rest, "%s %s", operands[i % WT_COUNT(operands)].text, operators[n]);
            assert_int_equal(passes(*state, "yaposh", wits_number(a), text), expected[n]);
        }
    }
}

static void booleans_are_zero_and_one(void **state) {
    assert_true(passes(*state, "yaposh", wits_boolean(true), "1.0"));
    assert_true(passes(*state, "yaposh", wits_boolean(false), "true <"));
    assert_true(passes(*state, "yaposh", wits_number(0), "false"));
    assert_true(passes(*state, "classic", wits_boolean(false), "0.0 ="));
    assert_false(passes(*state, "classic", wits_boolean(true), "0.0 ="));
    assert_false(passes(*state, "classic", wits_boolean(true), "False"));
}

static void no_operand_is_equals_true_in_yaposh_and_truth_in_classic(void **state) {
    assert_true(passes(*state, "yaposh", wits_number(1), ""));
    assert_false(passes(*state, "yaposh", wits_number(50), ""));
    assert_false(passes(*state, "yaposh", wits_string("yes"), ""));
    assert_true(passes(*state, "yaposh", wits_boolean(true), "nil !="));
    assert_true(passes(*state, "classic", wits_number(50), ""));
    assert_true(passes(*state, "classic", wits_string("yes"), ""));
    assert_true(passes(*state, "classic", wits_entity(7), "nil"));
    assert_false(passes(*state, "classic", wits_number(0), ""));
    assert_false(passes(*state, "classic", wits_string(""), ""));
    assert_false(passes(*state, "classic", wits_nil(), ""));
}

static void strings_and_enums(void **state) {
    assert_true(passes(*state, "yaposh", wits_string("ab"), "\"abc\" <"));
    assert_true(passes(*state, "yaposh", wits_string("b"), "\"abc\" >="));
    assert_false(passes(*state, "yaposh", wits_string("Ab"), "\"ab\""));
    assert_true(passes(*state, "yaposh", wits_atom("a.Team.RED"), "'a.Team.RED"));
    assert_true(passes(*state, "yaposh", wits_atom("RED"), "'a.Team.RED"));
    assert_false(passes(*state, "yaposh", wits_atom("b.Team.RED"), "'a.Team.RED"));
    assert_true(passes(*state, "yaposh", wits_string("RED"), "'RED !="));
    assert_true(passes(*state, "yaposh", wits_string("1"), "1 !="));
    assert_true(passes(*state, "classic", wits_string("calm"), "calm"));
    assert_true(passes(*state, "classic", wits_atom("calm"), "'calm ="));
}

static void an_order_that_makes_no_sense_faults_at_the_test(void **state) {
    rig *test = *state;
    assert_int_equal(try_test(test, "yaposh", wits_string("low"), "3 <"), WITS_TICK_FAULTED);
    assert_string_equal(test->host.codes, "mixed-comparison@1:33 ");
    assert_contains(wits_agent_fault(test->agent), "level answered \"low\"");
    assert_int_equal(try_test(test, "pogamut", wits_atom("A"), "'B <"), WITS_TICK_FAULTED);
}

#define WHEN(tests) DRIVES("((a (trigger (" tests ")) walk))")

static void declared_types_are_checked_on_loading(void **state) {
    rig *test = *state;
    assert_findings(test, NULL, WHEN("@(health \"low\" <)"), "mixed-comparison");
    assert_null(test->brain);
    assert_findings(test, NULL, WHEN("@(mood 3) @(mood)"), "mixed-comparison mixed-comparison");
    assert_non_null(test->brain);
    assert_findings(test, "yaposh", WHEN("@(health)"), "number-as-truth");
    assert_findings(test, "classic", WHEN("(health) (mood) (armed 1)"), "");
}

static void a_condition_stops_at_its_first_failure(void **state) {
    rig *test = *state;
    rig_start(test, NULL, WHEN("ready (level \"a\" <)"));
    assert_ticks(test, 1, "[idle]");
    rig_set(test, "ready", true);
    assert_ticks(test, 1, "[fault]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_rig(numbers_compare_as_in_c),
        test_with_rig(booleans_are_zero_and_one),
        test_with_rig(no_operand_is_equals_true_in_yaposh_and_truth_in_classic),
        test_with_rig(strings_and_enums),
        test_with_rig(an_order_that_makes_no_sense_faults_at_the_test),
        test_with_rig(declared_types_are_checked_on_loading),
        test_with_rig(a_condition_stops_at_its_first_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
