// Each dialect's own state, carried by name into an edited plan.
#include "posh/rig.h"

static const char *const dialects[] = {"yaposh", "pogamut", "classic"};

static void reload(rig *test, const char *text) {
    assert_ok(rig_load(test, wits_brain_graph(test->brain)->dialect, text));
    assert_ok(wits_agent_reload(test->agent, test->brain, NULL));
}

// Leaves the agent at `walk`, the second item of a pattern that a competence called.
static void start_within(rig *test, const char *dialect) {
    rig_start(test, dialect, PLAN("(C k (elements ((s p)))) (AP p (jump walk wave))", "((a k))"));
    rig_results(test, "jump", "F");
    rig_results(test, "walk", "R");
    assert_contains(rig_tick(test, 3), "+walk walk");
}

static void a_place_in_a_pattern_follows_its_item(void **state) {
    rig *test = *state;
    for (size_t i = 0; i < WT_COUNT(dialects); i++) {
        start_within(test, dialects[i]);
        reload(test, PLAN("(AP p (flee jump walk eat))"
                          "(C k (elements ((r (trigger (tired)) rest)) ((s p))))",
                          "((new (trigger (alarm)) flee)) ((a k))"));
        assert_string_equal(test->host.codes, "");
        rig_save_into(test, test);
        assert_string_equal(test->host.codes, "");
        rig_results(test, "walk", "O");
        assert_ticks(test, 2, "walk -walk | +eat eat");
    }
}

static void a_place_whose_item_is_gone_is_reset(void **state) {
    rig *test = *state;
    for (size_t i = 0; i < WT_COUNT(dialects); i++) {
        start_within(test, dialects[i]);
        reload(test, PLAN("(C k (elements ((s p)))) (AP p (eat rest))", "((a k))"));
        assert_contains(test->host.codes, "place-reset@");
        assert_contains(test->host.log, "'life/a' loses its place, as the way to 'p/walk' is gone");
        const char *diary = rig_tick(test, 2);
        assert_contains(diary, "~walk");
        assert_contains(diary, "+eat eat");
    }
}

static void a_place_that_its_drive_no_longer_leads_to_is_reset(void **state) {
    rig *test = *state;
    for (size_t i = 0; i < WT_COUNT(dialects); i++) {
        start_within(test, dialects[i]);
        reload(test,
               PLAN("(C k (elements ((s p)))) (AP p (jump walk wave)) (AP q (eat))", "((a q))"));
        assert_contains(test->host.codes, "place-reset@");
        assert_ticks(test, 1, "~walk +eat eat");
    }
}

static wits_status try_reloading(void *context) {
    rig *test = context;
    return wits_agent_reload(test->agent, test->brain, NULL);
}

static void a_classic_cursor_stays_while_any_way_leads_to_it(void **state) {
    rig *test = *state;
    start_within(test, "classic");
    reload(test, PLAN("(C k (elements ((s p)))) (AP p (jump walk wave))"
                      "(C top (elements ((s top)) ((t q)))) (AP q (k))",
                      "((a top))"));
    test_each_allocation_failing(&test->host, try_reloading, test);
    assert_string_equal(test->host.codes, "");
    assert_ticks(test, 1, "walk");
}

static void a_last_firing_meets_the_new_frequency(void **state) {
    rig *test = *state;
    rig_results(test, "jump", "O");
    for (size_t i = 0; i < WT_COUNT(dialects); i++) {
        rig_start(test, dialects[i], "((RDC life (drives ((a jump (seconds 1))))))");
        assert_ticks(test, 1, "+jump jump -jump");
        reload(test,
               "((RDC life (drives ((b (trigger (alarm)) flee (hz 1))) ((a jump (seconds 5))))))");
        test->now = WITS_SECONDS(4);
        assert_ticks(test, 1, "[idle]");
        test->now = WITS_SECONDS(5);
        assert_ticks(test, 1, "+jump jump -jump");
        reload(test, "((RDC life (drives ((a jump)))))");
        assert_string_equal(test->host.codes, "timer-dropped@1:21 ");
    }
}

static void classic_keeps_its_cycles_retries_and_time_outs(void **state) {
    rig *test = *state;
    rig_start(test, "classic",
              PLAN("(C k (none 5) (elements ((s jump 2)) ((t walk))))", "((a k))"));
    rig_results(test, "jump", "F");
    rig_tick(test, 2);
    reload(test, PLAN("(AP q (none 1) (eat)) (C k (none 5) (elements ((s jump 3)) ((t walk))))",
                      "((a k))"));
    assert_ticks(test, 4, "+jump jump -jump | +walk walk | walk | ~walk");
}

static void parallel_drives_keep_their_actions(void **state) {
    rig *test = *state;
    rig_start(test, "classic", DRIVES("(parallel (a walk) (b wave) (d eat))"));
    rig_tick(test, 1);
    reload(test, DRIVES("(parallel (d eat) (a walk))"));
    assert_ticks(test, 1, "~wave eat walk");
}

static void yaposh_goes_on_with_a_rate_limited_drive(void **state) {
    rig *test = *state;
    rig_start(test, "yaposh", DRIVES("((a wave (hours 1))) ((b walk))"));
    rig_tick(test, 1);
    rig_save_into(test, test);
    assert_ticks(test, 1, "wave");
}

static void an_ad_that_was_set_aside_is_kept(void **state) {
    rig *test = *state;
    for (size_t i = 0; i < 2; i++) {
        rig_start(test, dialects[i],
                  PLAN("(C k (elements ((s d(1))))) (AD d vars($x=0) ((goal (done)) (eat($x))))",
                       "((a (trigger (alarm)) flee)) ((b k))"));
        rig_tick(test, 1);
        rig_set(test, "alarm", true);
        rig_tick(test, 1);
        reload(test, PLAN("(C k (elements ((r rest)) ((s d(2))))) (AD d vars($x=0) ((goal (done)) "
                          "(eat($x))))",
                          "((a (trigger (alarm)) flee)) ((b k))"));
        rig_set(test, "alarm", false);
        assert_ticks(test, 1, "~flee +eat(2) eat");
    }
}

static void an_action_whose_arguments_were_edited_starts_again(void **state) {
    rig *test = *state;
    rig_start(test, "yaposh", DRIVES("((a walk(1)))"));
    rig_tick(test, 1);
    reload(test, DRIVES("((a walk(2)))"));
    assert_ticks(test, 1, "~walk(1) +walk(2) walk");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_rig(a_place_in_a_pattern_follows_its_item),
        test_with_rig(a_place_whose_item_is_gone_is_reset),
        test_with_rig(a_place_that_its_drive_no_longer_leads_to_is_reset),
        test_with_rig(a_classic_cursor_stays_while_any_way_leads_to_it),
        test_with_rig(a_last_firing_meets_the_new_frequency),
        test_with_rig(classic_keeps_its_cycles_retries_and_time_outs),
        test_with_rig(parallel_drives_keep_their_actions),
        test_with_rig(yaposh_goes_on_with_a_rate_limited_drive),
        test_with_rig(an_ad_that_was_set_aside_is_kept),
        test_with_rig(an_action_whose_arguments_were_edited_starts_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
