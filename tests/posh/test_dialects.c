// Telling the dialects apart, and choosing an engine.
#include "posh/rig.h"

static const char *dialect_of(rig *test, const char *text) {
    assert_ok(rig_load(test, NULL, text));
    return wits_brain_graph(test->brain)->dialect;
}

static void a_plan_that_could_be_either_is_yaposh(void **state) {
    static const char *const plans[] = {
        DRIVES("((a walk))"),
        "((SRDC life (goal ((done))) (drives ((a (trigger ((health 1.e2 <))) walk (hz 2))))))",
        DRIVES("((a bot.walk))"),
        DRIVES("((a walk(1) \"# is text here\"))"),
        PLAN("(AD d ((goal (done)) (walk)))", "((a d))"),
    };
    for (size_t i = 0; i < WT_COUNT(plans); i++) {
        assert_string_equal(dialect_of(*state, plans[i]), "yaposh");
    }
}

static void any_mark_of_classic_decides(void **state) {
    rig *test = *state;
    static const char *const plans[] = {
        PLAN("(AP p (seconds 1) (walk))", "((a p))"),
        PLAN("(AP p nil (walk))", "((a p))"),
        PLAN("(AP p (walk (ready)))", "((a p))"),
        PLAN("(C k (goal (done)) (elements ((s walk))))", "((a k))"),
        PLAN("(C k (elements ((s nil walk nil))))", "((a k))"),
        DRIVES("((a (trigger ((health 1.e2 =))) walk))"),
        DRIVES("((a (trigger ((mood calm))) walk))"),
        DRIVES("(parallel (a walk) (b wave))"),
        "# costs $five, e.g.\n" DRIVES("((a walk \"see bot.walk\"))"),
        "((DC life (goal ()) (drives ((a walk)))))",
        "((AP p (walk)))",
    };
    for (size_t i = 0; i < WT_COUNT(plans); i++) {
        assert_string_equal(dialect_of(test, plans[i]), "classic");
        assert_string_equal(test->host.codes, "");
    }
}

static void the_user_hears_when_one_slip_made_a_plan_classic(void **state) {
    rig *test = *state;
    assert_findings(test, NULL, DRIVES("((a (trigger (ready)) walk)) ((@a jump))"),
                    "read-as-classic");
    assert_contains(test->host.log, "warning: ");
    assert_string_equal(dialect_of(test, DRIVES("((a (trigger ((health 30,5 <))) walk))")),
                        "classic");
    assert_contains(test->host.codes, "read-as-classic");
    test->lint = true;
    assert_findings(test, NULL, DRIVES("((a (trigger ((health 3 @=))) walk))"), "read-as-classic");
    assert_contains(test->host.log, "note: ");
    assert_findings(test, "classic", DRIVES("((a (trigger ((health 3 =))) walk))"), "");
}

static void a_broken_plan_is_judged_by_the_closer_dialect(void **state) {
    rig *test = *state;
    assert_findings(test, NULL, DRIVES("((a (trigger (@* ready)) bot.walk))"), "stray-character");
    assert_findings(test, NULL, PLAN("(AP p (minutes 1) (walk))", "((a p @p))"), "syntax");
    assert_findings(test, NULL, PLAN("(AP p (walk(1)))", "((a p @p))"), "syntax");
    assert_findings(test, "classic", "@//\n" DRIVES("((a walk))"), "ignored-characters");
    assert_contains(test->host.log, "a comment starts with ';'");
    assert_findings(test, NULL, "# notes\n" PLAN("(AP p (@)) (AP q (@))", "((a p))"),
                    "syntax syntax");
    assert_findings(test, NULL, "@# notes\n" DRIVES("((a walk(1)))"), "stray-character");
}

static void a_dialect_can_be_given(void **state) {
    rig *test = *state;
    assert_ok(rig_load(test, "Pogamut", DRIVES("((a walk))")));
    assert_string_equal(wits_brain_graph(test->brain)->dialect, "pogamut");
    assert_string_equal(rig_codes(test, "jyposh", DRIVES("((a walk))")), "unknown-dialect");
    assert_contains(test->host.log, "yaposh, pogamut, classic");
}

static void the_extension_or_a_name_chooses_the_engine(void **state) {
    rig *test = *state;
    assert_string_equal(wits_engine_for_path("bots.d/Guard.Lap"), "posh");
    assert_null(wits_engine_for_path("guard.lap/notes"));
    assert_null(wits_engine_for_path(NULL));

    test_host_file(&test->host, "guard.txt", DRIVES("((a walk))"));
    wits_brain_def def = wits_brain_defaults();
    def.path = "guard.txt";
    assert_int_equal(wits_brain_load(test->host.runtime, &def, &test->brain), WITS_ERROR_INPUT);
    def.engine = "push";
    assert_int_equal(wits_brain_load(test->host.runtime, &def, &test->brain), WITS_ERROR_INPUT);
    assert_string_equal(test->host.codes, "unknown-engine unknown-engine ");
    def.engine = "posh";
    assert_ok(wits_brain_load(test->host.runtime, &def, &test->brain));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_rig(a_plan_that_could_be_either_is_yaposh),
        test_with_rig(any_mark_of_classic_decides),
        test_with_rig(the_user_hears_when_one_slip_made_a_plan_classic),
        test_with_rig(a_broken_plan_is_judged_by_the_closer_dialect),
        test_with_rig(a_dialect_can_be_given),
        test_with_rig(the_extension_or_a_name_chooses_the_engine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
