// Plans far larger or deeper than anyone means to write.
#include "posh/rig.h"

enum {
    MANY = 60000
};

static wt_buffer begin(rig *test, const char *opening) {
    wt_buffer text = wt_buffer_make(&test->host.allocator);
    wt_buffer_add_string(&text, opening);
    return text;
}

// Adds `piece` `count` times, with each '%' as the count so far, and each '+' as one more.
static void repeat(wt_buffer *text, int count, const char *piece, const char *then) {
    for (int i = 0; i < count; i++) {
        for (const char *at = piece; *at; at++) {
            if (*at == '%' || *at == '+') {
                wt_buffer_printf(text, "%d", i + (*at == '+'));
            } else {
                wt_buffer_add(text, at, 1);
            }
        }
    }
    wt_buffer_add_string(text, then);
}

static const char *load(rig *test, const char *dialect, wt_buffer *text) {
    const char *codes = rig_codes(test, dialect, wt_buffer_text(text));
    wt_buffer_free(text);
    return codes;
}

static void start(rig *test, const char *dialect, wt_buffer *text) {
    rig_start(test, dialect, wt_buffer_text(text));
    wt_buffer_free(text);
}

static void deep_brackets_and_long_words(void **state) {
    rig *test = *state;
    wt_buffer text = begin(test, "");
    repeat(&text, MANY, "(", "");
    assert_string_equal(load(test, NULL, &text), "too-deep@1:201");
    text = begin(test, "(");
    repeat(&text, 1025, "a", ")");
    assert_string_equal(load(test, NULL, &text), "word-too-long@1:2");
    text = begin(test, "(");
    repeat(&text, 10 * MANY, ".1", ")");
    assert_string_equal(load(test, "yaposh", &text), "syntax@1:2");
}

static void many_drives_on_one_line(void **state) {
    rig *test = *state;
    test->lint = true;
    wt_buffer text = begin(test, "((DC life (drives ");
    repeat(&text, MANY, "((d% (trigger ((health %))) walk(%)))", "((z rest)))))");
    start(test, NULL, &text);
    assert_string_equal(test->host.codes, "too-many-rules@1:6 ");
    rig_answer(test, "health", wits_number(MANY - 1));
    assert_ticks(test, 2, "+walk(59999) walk | walk");
}

static void limits_on_items(void **state) {
    rig *test = *state;
    wt_buffer text = begin(test, "((AP p (");
    repeat(&text, 65535, "walk ", ")))");
    assert_string_equal(load(test, "classic", &text), "too-many-items@1:8");
    text = begin(test, "((DC life (drives (parallel ");
    repeat(&text, 65, "(d walk)", "))))");
    assert_string_equal(load(test, "classic", &text), "too-many-items@1:19");
    text = begin(test, "((DC life (drives ((a (trigger (alarm)) flee)) (parallel ");
    repeat(&text, 64, "(d walk)", "))))");
    start(test, NULL, &text);
    rig_tick(test, 2);
    assert_int_equal(test->open_actions, 64);
}

static void a_long_pattern_is_no_stall(void **state) {
    rig *test = *state;
    for (int pogamut = 0; pogamut < 2; pogamut++) {
        wt_buffer text = begin(test, "((AP p (");
        repeat(&text, 15000, "shout ", "walk)) (DC life (drives ((a p)))))");
        start(test, pogamut ? "pogamut" : "yaposh", &text);
        assert_int_equal(wits_agent_tick(test->agent, 0), WITS_TICK_PAUSED);
        assert_int_equal(wits_agent_tick(test->agent, 0), WITS_TICK_YIELD);
    }
}

static void the_limit_on_depth_holds_in_either_order(void **state) {
    rig *test = *state;
    wt_buffer text = begin(test, "(");
    repeat(&text, 255, "(AP p% (p+))", "(AP p255 (walk)) (DC life (drives ((a p0)))))");
    start(test, "pogamut", &text);
    assert_ticks(test, 1, "+walk walk");
    text = begin(test, "((AP p0 (walk))");
    repeat(&text, 255, "(AP p+ (p%))", "(DC life (drives ((a p255)))))");
    start(test, "yaposh", &text);
    assert_ticks(test, 1, "+walk walk");

    text = begin(test, "(");
    repeat(&text, 256, "(AP p% (p+))\n", "(AP p256 (walk)) (DC life (drives ((a p0)))))");
    assert_string_equal(load(test, "yaposh", &text), "too-deep@256:11");
    text = begin(test, "((AP p0 (walk))");
    repeat(&text, 256, "(AP p+ (p%))\n", "(DC life (drives ((a p256)))))");
    assert_string_equal(load(test, "yaposh", &text), "too-deep@256:11");
}

static void classic_nests_to_any_depth(void **state) {
    rig *test = *state;
    test->lint = true;
    wt_buffer text = begin(test, "(");
    repeat(&text, MANY, "(AP p% (p+))", "(AP p60000 (walk)) (DC life (drives ((a p0)))))");
    start(test, "classic", &text);
    rig_tick(test, MANY);
    rig_save_into(test, test);
    assert_ticks(test, 1, "+walk walk");
}

static void a_call_graph_of_diamonds_is_not_unfolded(void **state) {
    rig *test = *state;
    test->lint = true;
    wt_buffer text = begin(test, "(");
    repeat(&text, 200, "(AP p% (p+ p+))", "(AP p200 (arm))\n(DC life (drives ((a p0)))))");
    start(test, NULL, &text);
    assert_string_equal(test->host.codes, "possible-stall@2:22 ");
    assert_int_equal(wits_agent_tick(test->agent, 0), WITS_TICK_FAULTED);
}

static void costly_checks_give_way_and_say_so(void **state) {
    rig *test = *state;
    test->lint = true;
    wt_buffer text = begin(test, "(");
    repeat(&text, 5000, "(AP p% (arm))", "(DC life (drives ");
    repeat(&text, 5000, "((d% (trigger ((health %) (armed false))) p%))", "((z rest)))))");
    assert_contains(load(test, NULL, &text), " partly-checked");
    assert_null(strstr(test->host.codes, "possible-stall"));
}

static void a_huge_goal_is_not_held_against_every_drive(void **state) {
    rig *test = *state;
    test->lint = true;
    wt_buffer text = begin(test, "((DC life (goal (");
    repeat(&text, 2000, "(health -1 >)", ")) (drives ");
    repeat(&text, 2000, "((d% (trigger ((health %))) walk))", ")))");
    assert_string_equal(load(test, "classic", &text), "too-many-rules@1:6 long-condition@1:11");
}

static void an_ad_that_calls_itself_faults(void **state) {
    rig *test = *state;
    static const char *const plans[] = {
        PLAN("(AD d ((goal (done)) (d)))", "((a d))"),
        PLAN("(AD d ((goal (done)) (k))) (C k (elements ((s d))))", "((a d (hz 1)))"),
        PLAN("(AD d ((goal nil) (p))) (AP p (shout d))", "((a shout (hz 5))) ((b p))"),
    };
    test->agent_def.budget = 1;
    for (size_t i = 0; i < 2 * WT_COUNT(plans); i++) {
        rig_start(test, i % 2 ? "pogamut" : "yaposh", plans[i / 2]);
        for (int tick = 0; tick < 2000; tick++) {
            wits_agent_tick(test->agent, WITS_SECONDS(tick / 2));
        }
        assert_non_null(wits_agent_fault(test->agent));
        assert_true(strstr(test->host.codes, "too-deep@") || strstr(test->host.codes, "stall@"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_rig(deep_brackets_and_long_words),
        test_with_rig(many_drives_on_one_line),
        test_with_rig(limits_on_items),
        test_with_rig(a_long_pattern_is_no_stall),
        test_with_rig(the_limit_on_depth_holds_in_either_order),
        test_with_rig(classic_nests_to_any_depth),
        test_with_rig(a_call_graph_of_diamonds_is_not_unfolded),
        test_with_rig(costly_checks_give_way_and_say_so),
        test_with_rig(a_huge_goal_is_not_held_against_every_drive),
        test_with_rig(an_ad_that_calls_itself_faults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
