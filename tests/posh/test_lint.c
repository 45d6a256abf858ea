// Each warning, beside the nearest plan that must not get it.
#include "posh/rig.h"

static rig *linting(void **state) {
    ((rig *)*state)->lint = true;
    return *state;
}

#define AFTER(first, mark, second)                                                                 \
    DRIVES("((a (trigger (" first ")) walk)) ((" mark "b (trigger (" second ")) jump)) ((z "       \
           "rest))")

static void a_rule_that_an_earlier_one_hides(void **state) {
    rig *test = linting(state);
    assert_findings(test, NULL, DRIVES("((a walk)) ((@b jump))"), "never-fires");
    assert_contains(test->host.log, "so is 'a'");
    assert_findings(test, NULL, AFTER("ready", "@", "tired ready"), "never-fires");
    assert_findings(test, NULL, AFTER("tired ready", "", "ready"), "");
    assert_findings(test, NULL, AFTER("(health 50 <)", "@", "(health 30 <=)"), "never-fires");
    assert_findings(test, NULL, AFTER("(health 30 <)", "", "(health 30 <=)"), "");
    assert_findings(test, NULL, AFTER("(health 0 !=)", "@", "(health 0 >)"), "never-fires");
    assert_findings(test, NULL, AFTER("(mood \"a\")", "@", "(mood \"a\")"), "never-fires");
    assert_findings(test, NULL, AFTER("(mood \"a\")", "", "(mood \"b\")"), "");
    assert_findings(test, NULL, AFTER("(sees('ENEMY))", "", "(sees('FRIEND))"), "");
    assert_findings(test, NULL, PLAN("(C k (elements ((s walk)) ((@t jump))))", "((a k))"),
                    "never-fires");
    test->lint = false;
    assert_findings(test, NULL, DRIVES("((a walk)) ((b jump))"), "");
}

static void a_rule_that_may_pass_its_turn_hides_nothing(void **state) {
    rig *test = linting(state);
    assert_findings(test, NULL, DRIVES("((a shout (hz 1))) ((b jump))"), "");
    assert_findings(test, "classic", DRIVES("(parallel (a walk) (b jump)) ((@d wave))"),
                    "never-fires");
    assert_findings(test, "classic", PLAN("(C k (elements ((s walk 2)) ((t jump))))", "((a k))"),
                    "");
#define REFUSING(mark)                                                                             \
    "((DC life (drives ((a k)) ((" mark "b jump)))) (C @k (elements ((s (trigger (ready)) "        \
    "walk)))))"
    assert_findings(test, "yaposh", REFUSING(""), "dialects-differ");
    assert_findings(test, "pogamut", REFUSING("@"), "never-fires possible-stall");
}

static void a_trigger_that_cannot_hold(void **state) {
    rig *test = linting(state);
    assert_findings(test, NULL, AFTER("ready", "@", "fail"), "never-fires");
    assert_findings(test, NULL, AFTER("ready", "@", "(armed 2)"), "never-fires");
    assert_findings(test, NULL, AFTER("ready", "@", "tired (tired false)"), "never-fires");
    assert_findings(test, NULL, AFTER("ready", "@", "(health 30 <) (health 30 >=)"), "never-fires");
    assert_findings(test, NULL, AFTER("ready", "", "(health 30 <=) (health 30 >=)"), "");
    assert_findings(test, "classic",
                    "((C k (goal (done)) (elements ((@s (trigger (done)) walk)))))", "never-fires");
    assert_findings(test, "classic", PLAN("(AP p (q @walk)) (AP q (jump))", "((a p))"),
                    "never-fires");
}

static void unused_elements(void **state) {
    rig *test = linting(state);
    assert_findings(test, NULL, PLAN("(AP @p (q)) (AP @q (walk))", "((a jump))"),
                    "unused-element unused-element");
    assert_findings(test, NULL, PLAN("(AP p (q)) (AP q (walk))", "((a p))"), "");
}

#define RULE(n) "((r" #n " (trigger ((health " #n "))) walk))"
#define SIX_RULES RULE(1) RULE(2) RULE(3) RULE(4) RULE(5) RULE(6)

static void advice_on_design(void **state) {
    rig *test = linting(state);
    assert_findings(test, NULL, DRIVES(SIX_RULES "((z rest))"), "");
    assert_findings(test, NULL, "((DC @life (drives " SIX_RULES RULE(7) "((z rest)))))",
                    "too-many-rules");
    assert_findings(test, NULL, DRIVES("((a (trigger (ready tired done alarm)) walk)) ((z rest))"),
                    "");
    assert_findings(test, NULL,
                    DRIVES("((a @(trigger (ready tired done alarm armed)) walk)) ((z rest))"),
                    "long-condition");
    assert_findings(test, "classic",
                    "((C k @(goal (ready tired done alarm armed)) (elements ((s walk)))))",
                    "long-condition");
}

static void instant_actions_that_change_no_trigger(void **state) {
    rig *test = linting(state);
    assert_findings(test, NULL, DRIVES("((a (trigger (ready)) @arm)) ((z rest))"),
                    "possible-stall");
    assert_findings(test, NULL, DRIVES("((a (trigger ((armed false))) arm)) ((z rest))"), "");
    assert_findings(test, NULL, DRIVES("((a (trigger (armed)) walk)) ((z arm))"), "");
    assert_findings(test, NULL, PLAN("(AP p (shout shout))", "((a @p))"), "possible-stall");
    assert_findings(test, NULL, PLAN("(AP p (shout walk))", "((a p))"), "");
    assert_findings(test, NULL, PLAN("(C k (elements ((s @shout))))", "((a k))"), "possible-stall");
    assert_findings(test, "classic", DRIVES("((a shout))"), "");
}

static void an_ad_that_is_chosen_after_its_goal(void **state) {
    rig *test = linting(state);
#define ADOPT "(AD d ((goal ((health 90 >))) (eat)))"
    assert_findings(test, NULL, PLAN(ADOPT, "((a (trigger (hungry)) @d)) ((z rest))"),
                    "possible-stall");
    assert_findings(test, NULL, PLAN(ADOPT, "((a (trigger ((health 90 <=))) d)) ((z rest))"), "");
}

static void a_competence_that_always_has_a_step(void **state) {
    rig *test = linting(state);
#define STEPS(mark, first, second)                                                                 \
    "(C " mark "k (elements ((s (trigger (" first ")) walk)) ((t (trigger (" second ")) jump))))"
    assert_findings(test, "pogamut", PLAN(STEPS("", "ready", "(ready false)"), "((a k))"), "");
    assert_findings(test, "pogamut", PLAN(STEPS("", "(health 9 <)", "(health 9 >=)"), "((a k))"),
                    "");
    assert_findings(test, "pogamut", PLAN(STEPS("@", "(health 9 <)", "(health 9 >)"), "((a k))"),
                    "possible-stall");
    assert_findings(test, "pogamut",
                    PLAN(STEPS("", "ready", "tired"), "((a (trigger (tired)) k)) ((z rest))"), "");
}

static void where_the_dialects_differ(void **state) {
    rig *test = linting(state);
    assert_findings(test, NULL, DRIVES("((a @aim))"), "dialects-differ");
    assert_findings(test, NULL, "((DC @life (drives ((a (trigger (ready)) walk)))))",
                    "dialects-differ");
    assert_findings(test, NULL, "((DC @life (goal (done)) (drives ((a walk)))))",
                    "dialects-differ");
    assert_findings(test, NULL, "((DC life (goal (fail)) (drives ((a walk)))))", "");
    assert_findings(test, NULL, PLAN("(AP p (@k jump)) (C k (elements ((s walk))))", "((a p))"),
                    "dialects-differ");
    assert_findings(test, NULL, PLAN("(AP p (walk))", "((a p @(hz 1))) ((z rest))"),
                    "dialects-differ");
    assert_findings(test, NULL, PLAN("(C k (elements ((s walk @3))))", "((a k))"),
                    "retries-ignored");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_rig(a_rule_that_an_earlier_one_hides),
        test_with_rig(a_rule_that_may_pass_its_turn_hides_nothing),
        test_with_rig(a_trigger_that_cannot_hold),
        test_with_rig(unused_elements),
        test_with_rig(advice_on_design),
        test_with_rig(instant_actions_that_change_no_trigger),
        test_with_rig(an_ad_that_is_chosen_after_its_goal),
        test_with_rig(a_competence_that_always_has_a_step),
        test_with_rig(where_the_dialects_differ),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
