// The slip-stack.
#include "posh/rig.h"

#define TIMED(elements, drives) "(" elements "(RDC life (drives " drives ")))"

static rig *start(void **state, const char *text) {
    rig_start(*state, "classic", text);
    return *state;
}

static void the_root_ends_by_its_goal_or_with_no_drive(void **state) {
    static const char plan[] = "((SDC life (goal (done)) (drives ((a (trigger (ready)) walk)))))";
    rig *test = start(state, plan);
    assert_ticks(test, 1, "[failed]");
    start(state, plan);
    rig_set(test, "ready", true);
    assert_ticks(test, 2, "+walk walk | walk");
    rig_set(test, "done", true);
    assert_ticks(test, 1, "~walk [finished]");
}

static void a_cycle_runs_one_action_whatever_its_result(void **state) {
    rig *test = start(state, DRIVES("((a walk)) ((b jump))"));
    rig_results(test, "walk", "FXORF");
    assert_ticks(
        test, 5,
        "+walk walk -walk | +walk walk !walk | +walk walk -walk | +walk walk | walk -walk");
}

static void groups_and_their_members_go_in_written_order(void **state) {
    rig *test = start(state, DRIVES("((a (trigger (alarm)) flee) (b (trigger (hungry)) eat))"
                                    "((d nil walk) (e jump))"));
    assert_ticks(test, 2, "+walk walk | walk");
    rig_set(test, "hungry", true);
    assert_ticks(test, 1, "~walk +eat eat");
    rig_set(test, "alarm", true);
    assert_ticks(test, 2, "~eat +flee flee | flee");
}

static const char nested[] = PLAN("(C outer (elements ((s (trigger (tired)) rest)) ((t inner))))"
                                  "(C inner (goal (done)) (elements ((s (trigger (ready)) walk))))",
                                  "((a (trigger (alarm)) flee)) ((b outer))");

static void each_level_of_descent_costs_a_cycle(void **state) {
    rig *test = start(state, nested);
    rig_set(test, "ready", true);
    rig_results(test, "walk", "F");
    assert_ticks(test, 4, "| +walk walk -walk | | +walk walk -walk");
}

static void parents_are_not_tested_until_the_cursor_slips_back(void **state) {
    rig *test = start(state, nested);
    rig_set(test, "ready", true);
    assert_ticks(test, 2, "| +walk walk");
    rig_set(test, "tired", true);
    assert_ticks(test, 2, "walk | walk");
    rig_set(test, "done", true);
    assert_ticks(test, 2, "~walk | +rest rest");
}

static void a_competence_with_no_step_slips_back(void **state) {
    rig *test = start(state, nested);
    assert_ticks(test, 1, "");
    rig_set(test, "tired", true);
    assert_ticks(test, 2, "| +rest rest");
}

static void a_drive_that_was_set_aside_resumes(void **state) {
    rig *test =
        start(state, PLAN("(AP p (jump walk wave))", "((a (trigger (alarm)) flee)) ((b p))"));
    rig_results(test, "jump", "F");
    assert_ticks(test, 2, "+jump jump -jump | +walk walk");
    rig_set(test, "alarm", true);
    assert_ticks(test, 1, "~walk +flee flee");
    rig_set(test, "alarm", false);
    assert_ticks(test, 1, "~flee +walk walk");
}

static void a_pattern_rewinds_at_its_end_or_a_failure(void **state) {
    rig *test = start(state, PLAN("(AP p (jump (health 50 >) ready wave))", "((a p))"));
    rig_results(test, "jump", "XF");
    rig_results(test, "wave", "O");
    assert_ticks(test, 5, "+jump jump !jump | +jump jump -jump | | | +jump jump -jump");
    rig_set(test, "ready", true);
    assert_ticks(test, 4, "| | +wave wave -wave | +jump jump -jump");
    rig_answer(test, "health", wits_number(50));
    assert_ticks(test, 2, "| +jump jump -jump");
}

static void a_pattern_hands_over_to_its_last_item(void **state) {
    rig *test = start(state, PLAN("(AP p (jump k)) (C k (elements ((s walk))))", "((a p))"));
    rig_results(test, "jump", "F");
    rig_results(test, "walk", "F");
    assert_ticks(test, 4, "+jump jump -jump | | +walk walk -walk | +jump jump -jump");
}

static void retries_count_selections(void **state) {
    rig *test =
        start(state, PLAN("(C k (goal (done)) (elements ((s jump 2)) ((t wave 1))))", "((a k))"));
    rig_results(test, "jump", "RRFX");
    rig_results(test, "wave", "F");
    assert_ticks(test, 5, "+jump jump | jump | jump -jump | +jump jump !jump | +wave wave -wave");
    // With no step left the competence ends, and its counts start again.
    assert_ticks(test, 3, "| +jump jump !jump | +jump jump !jump");
    rig_set(test, "done", true);
    assert_ticks(test, 1, "");
    rig_set(test, "done", false);
    assert_ticks(test, 1, "+jump jump !jump");
}

static void zero_retries_is_no_limit(void **state) {
    rig *test = start(state, PLAN("(C k (elements ((s jump 0)) ((t wave))))", "((a k))"));
    rig_results(test, "jump", "X");
    assert_ticks(test, 3, "+jump jump !jump | +jump jump !jump | +jump jump !jump");
}

static void a_competence_times_out_and_its_retries_start_again(void **state) {
    rig *test =
        start(state, TIMED("(C k (seconds 2) (elements ((s jump 1)) ((t walk))))", "((a k))"));
    rig_results(test, "jump", "F");
    test->now = WITS_SECONDS(10);
    assert_ticks(test, 2, "+jump jump -jump | +walk walk");
    test->now = WITS_SECONDS(12) - 1;
    assert_ticks(test, 1, "walk");
    test->now = WITS_SECONDS(12);
    assert_ticks(test, 3, "~walk | +jump jump -jump | +walk walk");
}

static void a_pattern_times_out_on_the_clock_of_cycles(void **state) {
    rig *test = start(state, PLAN("(AP p (none 3) (jump walk))", "((a p))"));
    rig_results(test, "jump", "F");
    assert_ticks(test, 5, "+jump jump -jump | +walk walk | walk | ~walk | +jump jump -jump");
}

static void every_unit_of_frequency(void **state) {
    static const struct {
        const char *plan;
        int milliseconds;
    } cases[] = {
        {TIMED("", "((a jump (hours 2)))"), 7200000},
        {TIMED("", "((a jump (Minutes .5)))"), 30000},
        {TIMED("", "((a jump (seconds 1.5)))"), 1500},
        {TIMED("", "((a jump (hz 3)))"), 333},
        {TIMED("", "((a jump (pm 7)))"), 8571},
        {"((SRDC l (drives ((a jump (none 9))))))", 9},
    };
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        rig *test = start(state, cases[i].plan);
        rig_results(test, "jump", "F");
        assert_ticks(test, 2, "+jump jump -jump | [idle]");
        test->now = WITS_MILLISECONDS(cases[i].milliseconds) - 1;
        assert_ticks(test, 1, "[idle]");
        test->now++;
        assert_ticks(test, 1, "+jump jump -jump");
    }
}

static void a_root_without_r_counts_cycles(void **state) {
    static const char *const plans[] = {DRIVES("((a jump (none 3))) ((b walk))"),
                                        "((SDC l (drives ((a jump (none 3))) ((b walk)))))"};
    for (size_t i = 0; i < WT_COUNT(plans); i++) {
        rig *test = start(state, plans[i]);
        assert_ticks(test, 1, "+jump jump");
        test->now = WITS_SECONDS(100);
        assert_ticks(test, 3, "~jump +walk walk | walk | ~walk +jump jump");
    }
}

static void parallel_drives_fire_together(void **state) {
    rig *test =
        start(state, DRIVES("((a (trigger (alarm)) flee))"
                            "(parallel (b (trigger (ready)) walk) (d (trigger (hungry)) eat))"
                            "((e rest))"));
    assert_ticks(test, 1, "+rest rest");
    rig_set(test, "hungry", true);
    assert_ticks(test, 1, "~rest +eat eat");
    rig_set(test, "ready", true);
    assert_ticks(test, 2, "+walk walk eat | walk eat");
    rig_set(test, "hungry", false);
    assert_ticks(test, 1, "~eat walk");
    rig_set(test, "hungry", true);
    assert_ticks(test, 1, "walk +eat eat");
    rig_set(test, "alarm", true);
    assert_ticks(test, 1, "~eat ~walk +flee flee");
}

static void parallel_drives_have_their_own_cursors_and_actions(void **state) {
    rig *test = start(state, PLAN("(AP p (jump wave))", "(parallel (a p) (b p))"));
    rig_results(test, "jump", "FR");
    assert_ticks(test, 2, "+jump jump -jump +jump jump | +wave wave jump");
}

static void a_file_with_no_root_runs_its_element(void **state) {
    rig *test = start(state, "((C k (goal (done)) (elements ((s walk)))))");
    assert_ticks(test, 2, "+walk walk | walk");
    rig_set(test, "done", true);
    assert_ticks(test, 1, "~walk [finished]");
    start(state, "((AP p (jump wave)))");
    rig_results(test, "jump", "F");
    rig_results(test, "wave", "F");
    assert_ticks(test, 3, "+jump jump -jump | +wave wave -wave | +jump jump -jump");
}

static void a_cycle_of_calls_takes_one_step_a_tick(void **state) {
    rig *test =
        start(state, PLAN("(C k (elements ((s (trigger (ready)) walk)) ((t k))))", "((a k))"));
    assert_ticks(test, 3, "| |");
    rig_set(test, "ready", true);
    assert_ticks(test, 1, "+walk walk");
}

// The root comes first, the blanks are odd, and a stray '*' stands in a trigger.
static void a_plan_as_lectures_print_it(void **state) {
    rig *test = *state;
    assert_findings(test, NULL,
                    "((RDC sentry (goal( (fail) ) )\n"
                    "   ( drives\n"
                    "     (( bolt( trigger( @@* (alarm)(armed False) ) ) flee ))\n"
                    "     (( dine( trigger( (hungry) ) ) eat ))\n"
                    "     (( idle( trigger( (succeed) ) ) make-rounds ))))\n"
                    " (C make-rounds (minutes 10) (goal( (hungry) ) )\n"
                    "   ( elements\n"
                    "     (( nap( trigger( (tired) ) ) rest ))\n"
                    "     (( pace( trigger( (ready) ) ) walk )) )))",
                    "read-as-classic ignored-characters");
    rig_replace_agent(test);
    rig_set(test, "ready", true);
    assert_ticks(test, 1, "+walk walk");
    test->now = WITS_SECONDS(600);
    assert_ticks(test, 2, "~walk | +walk walk");
    rig_set(test, "hungry", true);
    assert_ticks(test, 1, "~walk +eat eat");
    rig_set(test, "alarm", true);
    assert_ticks(test, 1, "~eat +flee flee");
    rig_set(test, "armed", true);
    assert_ticks(test, 1, "~flee +eat eat");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_rig(the_root_ends_by_its_goal_or_with_no_drive),
        test_with_rig(a_cycle_runs_one_action_whatever_its_result),
        test_with_rig(groups_and_their_members_go_in_written_order),
        test_with_rig(each_level_of_descent_costs_a_cycle),
        test_with_rig(parents_are_not_tested_until_the_cursor_slips_back),
        test_with_rig(a_competence_with_no_step_slips_back),
        test_with_rig(a_drive_that_was_set_aside_resumes),
        test_with_rig(a_pattern_rewinds_at_its_end_or_a_failure),
        test_with_rig(a_pattern_hands_over_to_its_last_item),
        test_with_rig(retries_count_selections),
        test_with_rig(zero_retries_is_no_limit),
        test_with_rig(a_competence_times_out_and_its_retries_start_again),
        test_with_rig(a_pattern_times_out_on_the_clock_of_cycles),
        test_with_rig(every_unit_of_frequency),
        test_with_rig(a_root_without_r_counts_cycles),
        test_with_rig(parallel_drives_fire_together),
        test_with_rig(parallel_drives_have_their_own_cursors_and_actions),
        test_with_rig(a_file_with_no_root_runs_its_element),
        test_with_rig(a_cycle_of_calls_takes_one_step_a_tick),
        test_with_rig(a_plan_as_lectures_print_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
