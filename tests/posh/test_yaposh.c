// How yaPOSH runs: first what its two dialects share, and then where they part.
#include "posh/rig.h"

static const char *const both[] = {"yaposh", "pogamut"};

static void instant_actions_chain_within_a_tick(void **state) {
    rig *test = *state;
    for (size_t i = 0; i < WT_COUNT(both); i++) {
        rig_start(test, both[i], PLAN("(AP p (jump q walk)) (AP q (wave eat))", "((a p))"));
        rig_results(test, "jump", "F");
        rig_results(test, "wave", "O");
        rig_results(test, "eat", "RF");
        assert_ticks(test, 4,
                     "+jump jump -jump +wave wave -wave | +eat eat | eat -eat +walk walk | walk");
    }
}

static void a_switch_of_drives_resets_a_pattern_and_so_does_a_failure(void **state) {
    rig *test = *state;
    for (size_t i = 0; i < WT_COUNT(both); i++) {
        rig_start(test, both[i],
                  PLAN("(AP p (jump walk))", "((a (trigger (alarm)) flee)) ((b p))"));
        rig_results(test, "jump", "F");
        rig_results(test, "walk", "RXR");
        assert_ticks(test, 1, "+jump jump -jump +walk walk");
        assert_contains(rig_tick(test, 1), "walk +jump jump -jump +walk walk");
        rig_set(test, "alarm", true);
        assert_ticks(test, 1, "~walk +flee flee");
        rig_set(test, "alarm", false);
        assert_ticks(test, 1, "~flee +jump jump -jump +walk walk");
    }
}

static void competences_choose_anew_but_a_pattern_holds_its_place(void **state) {
    rig *test = *state;
    for (size_t i = 0; i < WT_COUNT(both); i++) {
        rig_start(
            test, both[i],
            PLAN(
                "(C k (elements ((s (trigger (tired)) rest)) ((t (trigger (ready)) p)) ((u walk))))"
                "(AP p (jump))",
                "((a k))"));
        rig_results(test, "jump", "RRF");
        rig_set(test, "ready", false);
        rig_set(test, "tired", false);
        assert_ticks(test, 1, "+walk walk");
        rig_set(test, "ready", true);
        assert_ticks(test, 1, "~walk +jump jump");
        rig_set(test, "tired", true);
        assert_ticks(test, 2, "jump | jump -jump +rest rest");
    }
}

static void an_action_stays_open_while_its_name_and_arguments_do(void **state) {
    rig *test = *state;
    for (size_t i = 0; i < WT_COUNT(both); i++) {
        rig_start(test, both[i],
                  DRIVES("((a (trigger ((health 1))) walk(2))) ((b (trigger ((health 2))) walk(1)))"
                         "((d walk(1)))"));
        rig_answer(test, "health", wits_number(3));
        assert_ticks(test, 1, "+walk(1) walk");
        rig_answer(test, "health", wits_number(2));
        assert_ticks(test, 1, "walk");
        rig_answer(test, "health", wits_number(1));
        assert_ticks(test, 1, "~walk(1) +walk(2) walk");
    }
}

static void an_ad_outlasts_its_trigger_and_a_switch(void **state) {
    rig *test = *state;
    for (size_t i = 0; i < WT_COUNT(both); i++) {
        rig_start(test, both[i],
                  PLAN("(C k (elements ((s (trigger (hungry)) dine)) ((t walk))))"
                       "(AD dine ((goal (done)) (eat)))",
                       "((a (trigger (alarm)) flee)) ((b k))"));
        rig_results(test, "eat", "FR");
        rig_effect(test, "eat", "hungry", false);
        rig_set(test, "hungry", true);
        rig_set(test, "done", false);
        assert_ticks(test, 2, "+eat eat -eat +eat eat | eat");
        rig_set(test, "alarm", true);
        assert_ticks(test, 1, "~eat +flee flee");
        rig_set(test, "alarm", false);
        assert_ticks(test, 1, "~flee +eat eat");
        rig_set(test, "done", true);
        assert_ticks(test, 1, "~eat +walk walk");
    }
}

static void a_frequency_counts_from_the_last_firing(void **state) {
    rig *test = *state;
    for (size_t i = 0; i < WT_COUNT(both); i++) {
        rig_start(test, both[i], DRIVES("((a jump (seconds 2))) ((b walk))"));
        rig_results(test, "jump", "F");
        assert_ticks(test, 1, "+jump jump -jump +walk walk");
        test->now = WITS_SECONDS(2) - 1;
        assert_ticks(test, 1, "walk");
        test->now++;
        assert_ticks(test, 2, "~walk +jump jump -jump +walk walk | walk");
    }
}

static void a_plan_that_cannot_yield_stalls_with_its_trail(void **state) {
    rig *test = *state;
    rig_results(test, "jump", "F");
    rig_set(test, "done", true);
    for (size_t i = 0; i < WT_COUNT(both); i++) {
        rig_start(test, both[i], PLAN("(C k (elements ((s\njump))))", "((a k))"));
        assert_int_equal(wits_agent_tick(test->agent, 0), WITS_TICK_FAULTED);
        assert_string_equal(test->host.codes, "stall@2:1 ");
        assert_contains(test->host.log, "an action finishes");
        assert_contains(test->host.log,
                        "drive 'a' (line 2), competence 'k' (line 1), action 'jump'");

        rig_start(test, both[i], PLAN("(AD d ((goal (done)) (walk)))", "((a d))"));
        assert_ticks(test, 1, "[fault]");
        assert_contains(test->host.log, "an AD's goal already holds");
    }
}

static void the_built_ins(void **state) {
    rig *test = *state;
    rig_start(test, NULL,
              DRIVES("((a (trigger (cz.cuni.Fail)) flee)) ((b (trigger (Succeed)) cz.DoNothing))"
                     "((d walk))"));
    assert_ticks(test, 2, "|");
}

static const char *run_failure(rig *test, const char *dialect) {
    rig_start(test, dialect, DRIVES("((a walk))"));
    rig_results(test, "walk", "XR");
    return rig_tick(test, 1);
}

static void departure_a_failed_action_is_stopped(void **state) {
    assert_string_equal(run_failure(*state, "yaposh"), "+walk walk !walk +walk walk");
    assert_string_equal(run_failure(*state, "pogamut"), "+walk walk walk");
}

// Runs into a pattern, and then has the sense say `answer` for one tick.
static void check_break(rig *test, const char *dialect, const char *sense, bool answer,
                        const char *during, const char *after) {
    rig_start(test, dialect,
              "((AP p (jump walk)) (DC life (goal (done)) (drives ((a (trigger (ready)) p)))))");
    rig_results(test, "jump", "F");
    rig_set(test, "ready", true);
    assert_ticks(test, 1, "+jump jump -jump +walk walk");
    rig_set(test, sense, answer);
    assert_ticks(test, 1, during);
    rig_set(test, sense, !answer);
    assert_ticks(test, 1, after);
}

static void departure_an_action_that_nothing_selects_is_stopped(void **state) {
    check_break(*state, "yaposh", "ready", false, "~walk [idle]", "+walk walk");
    check_break(*state, "pogamut", "ready", false, "[idle]", "walk");
    check_break(*state, "yaposh", "done", true, "~walk [goal]", "+walk walk");
    check_break(*state, "pogamut", "done", true, "[goal]", "walk");
}

static void departure_a_competence_with_no_step_fails(void **state) {
    rig *test = *state;
    static const char plan[] =
        PLAN("(C k (elements ((s (trigger (alarm)) flee)))) (AP p (jump walk))", "((a k)) ((b p))");
    rig_results(test, "jump", "F");
    rig_start(test, "pogamut", plan);
    assert_ticks(test, 1, "[fault]");
    assert_contains(test->host.log, "no step of a competence is ready");
    // The pattern keeps its place, so this was no switch of drives.
    rig_start(test, "yaposh", plan);
    assert_ticks(test, 3, "+jump jump -jump +walk walk | walk | walk");
}

static void departure_a_pattern_moves_past_any_finished_child(void **state) {
    rig *test = *state;
    static const char competence[] = PLAN("(C k (elements ((s jump)))) (AP p (k walk))", "((a p))");
    rig_results(test, "jump", "O");
    rig_start(test, "yaposh", competence);
    assert_ticks(test, 2, "+jump jump -jump | +walk walk");
    rig_start(test, "pogamut", competence);
    assert_ticks(test, 2, "+jump jump -jump | +jump jump -jump");

    static const char adopt[] = PLAN("(AD d ((goal (done)) (jump))) (AP p (d walk))", "((a p))");
    rig_effect(test, "jump", "done", true);
    rig_start(test, "yaposh", adopt);
    assert_ticks(test, 2, "+jump jump -jump | +walk walk");
    rig_set(test, "done", false);
    rig_start(test, "pogamut", adopt);
    assert_ticks(test, 2, "+jump jump -jump | [fault]");
}

static void departure_a_rate_limited_drive_runs_to_its_end(void **state) {
    rig *test = *state;
    static const char plan[] = PLAN("(AP p (jump wave))", "((a p (seconds 5))) ((b walk))");
    rig_results(test, "jump", "F");
    rig_results(test, "wave", "RF");
    rig_start(test, "pogamut", plan);
    assert_ticks(test, 2, "+walk walk | walk");

    rig_start(test, "yaposh", plan);
    assert_ticks(test, 1, "+jump jump -jump +wave wave");
    test->now = WITS_SECONDS(1);
    assert_ticks(test, 1, "wave -wave +walk walk");
    test->now = WITS_SECONDS(5);
    assert_ticks(test, 1, "walk");
    test->now = WITS_SECONDS(6);
    assert_ticks(test, 1, "~walk +jump jump -jump +wave wave -wave +walk walk");
}

static void an_idle_tick_does_not_let_a_rate_limited_action_start_early(void **state) {
    rig *test = *state;
    rig_start(test, "yaposh", DRIVES("((a (trigger (ready)) wave (seconds 5)))"));
    rig_set(test, "ready", true);
    assert_ticks(test, 2, "+wave wave | wave");
    rig_set(test, "ready", false);
    assert_ticks(test, 1, "~wave [idle]");
    rig_set(test, "ready", true);
    assert_ticks(test, 1, "[idle]");
    test->now = WITS_SECONDS(5);
    assert_ticks(test, 1, "+wave wave");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_rig(instant_actions_chain_within_a_tick),
        test_with_rig(a_switch_of_drives_resets_a_pattern_and_so_does_a_failure),
        test_with_rig(competences_choose_anew_but_a_pattern_holds_its_place),
        test_with_rig(an_action_stays_open_while_its_name_and_arguments_do),
        test_with_rig(an_ad_outlasts_its_trigger_and_a_switch),
        test_with_rig(a_frequency_counts_from_the_last_firing),
        test_with_rig(a_plan_that_cannot_yield_stalls_with_its_trail),
        test_with_rig(the_built_ins),
        test_with_rig(departure_a_failed_action_is_stopped),
        test_with_rig(departure_an_action_that_nothing_selects_is_stopped),
        test_with_rig(departure_a_competence_with_no_step_fails),
        test_with_rig(departure_a_pattern_moves_past_any_finished_child),
        test_with_rig(departure_a_rate_limited_drive_runs_to_its_end),
        test_with_rig(an_idle_tick_does_not_let_a_rate_limited_action_start_early),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
