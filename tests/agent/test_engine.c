// What the core does for an engine: letters, notices, blocking and endings, at every depth.
#include "agent/troupe.h"

static wits_agent cast_nested(const char *innermost) {
    test_host_file(&troupe.host, "mid", "mid +low");
    test_host_file(&troupe.host, "low", innermost);
    use_brain("top +mid");
    wits_agent agent = cast("ann");
    tick(0);
    return agent;
}

static void letters_reach_brains_outermost_first_and_ends_come_innermost_first(void **state) {
    (void)state;
    wits_agent ann = cast_nested("low act");
    assert_ok(wits_agent_post(ann, VALUE("ping"), 0));
    assert_ok(wits_agent_send(ann, "ann", NULL, VALUE("hi")));
    tick(1);
    tick(2);
    assert_journal(ann, "top:!ping mid:!ping low:!ping top:@hi mid:@hi low:@hi ");
    assert_ok(wits_agent_restart(ann));
    assert_journal(ann, "low:end mid:end top:end ");
    assert_int_equal(wits_agent_memory(ann), wits_agent_memory(cast(NULL)));
}

static void only_a_brain_that_watches_hears_of_each_real_change_of_facts(void **state) {
    (void)state;
    wits_agent deaf = cast(NULL);
    use_brain("w watch");
    wits_agent watcher = cast(NULL);
    for (int again = 0; again < 2; again++) {
        assert_ok(wits_agent_assert(watcher, VALUE("own(1)"), WITS_SOURCE_PERCEPT));
        assert_ok(wits_agent_assert(deaf, VALUE("own(2)"), WITS_SOURCE_PERCEPT));
        assert_ok(wits_agent_share(deaf, VALUE("rain")));
    }
    assert_ok(wits_agent_retract(watcher, VALUE("own(_)")));
    assert_ok(wits_crowd_retract(troupe.crowd, VALUE("rain")));
    tick(0);
    assert_journal(watcher, "w:+own(1) w:+rain w:-own(1) w:-rain ");
    assert_journal(deaf, "");

    wits_agent ann = cast_nested("low watch");
    assert_ok(wits_crowd_assert(troupe.crowd, VALUE("sun")));
    tick(1);
    assert_journal(ann, "top:+sun mid:+sun low:+sun ");
}

static void a_blocked_agent_waits_for_its_time_a_letter_or_a_fact(void **state) {
    (void)state;
    use_brain("main watch act");
    wits_agent ann = cast(NULL);
    part_of(ann)->outcome = WITS_TICK_BLOCKED;
    part_of(ann)->wake = 50;
    assert_int_equal(tick(0)->next_deadline, 50);
    assert_int_equal(tick(49)->ticked, 0);
    part_of(ann)->wake = 0;
    assert_int_equal(tick(50)->next_deadline, WITS_NEVER);
    assert_int_equal(part_of(ann)->runs, 2);
    assert_int_equal(wits_agent_outcome(ann), WITS_TICK_BLOCKED);

    assert_ok(wits_agent_post(ann, VALUE("ping"), 0));
    assert_int_equal(tick(60)->ticked, 1);
    assert_int_equal(tick(61)->ticked, 0);
    assert_ok(wits_crowd_assert(troupe.crowd, VALUE("rain")));
    assert_int_equal(tick(70)->ticked, 1);
    assert_int_equal(wits_agent_tick(ann, 71), WITS_TICK_BLOCKED);
    assert_int_equal(part_of(ann)->runs, 5);
}

static void a_root_that_finishes_is_reported_once_and_may_be_restarted(void **state) {
    (void)state;
    wits_agent ann = cast(NULL);
    part_of(ann)->outcome = WITS_TICK_FINISHED;
    const wits_tick_report *report = tick(0);
    assert_int_equal(report->ended_count, 1);
    assert_int_equal(report->ended[0].generation, ann.generation);
    assert_journal(ann, "main:end ");
    assert_int_equal(part_of(ann)->open, 0);
    assert_int_equal(tick(1)->ended_count, 0);
    assert_int_equal(wits_agent_tick(ann, 2), WITS_TICK_FINISHED);
    assert_int_equal(part_of(ann)->runs, 1);
    assert_ok(wits_agent_restart(ann));
    assert_int_equal(tick(3)->ended_count, 1);
}

static void fault(const wits_call *call) {
    wits_call_fault(call, "broke");
}

static void a_fault_in_the_last_stop_is_reported_and_spends_no_work(void **state) {
    (void)state;
    wits_agent ann = cast("ann");
    part_of(ann)->outcome = WITS_TICK_FINISHED;
    part_of(ann)->on_stop = fault;
    const wits_tick_report *report = tick(0);
    assert_int_equal(report->work, 1);
    assert_int_equal(report->ended_count, 1);
    assert_string_equal(wits_agent_fault(ann), "main:1:6: broke");
    assert_string_equal(troupe.host.codes, "host-fault@1:6 ");
}

static void an_answer_that_is_no_result_faults_and_starts_nothing_more(void **state) {
    (void)state;
    test_host_file(&troupe.host, "low", "low act act");
    use_brain("top +low act");
    wits_agent ann = cast(NULL);
    part_of(ann)->result = (wits_result)17;
    assert_int_equal(wits_agent_tick(ann, 0), WITS_TICK_FAULTED);
    assert_contains(wits_agent_fault(ann), "low:1:5: the game's action 'act' answered 17");
    assert_int_equal(part_of(ann)->runs, 1);
    assert_int_equal(part_of(ann)->open, 0);
}

static void keep_last_reason(void *context, const wits_trace_event *event) {
    if (event->kind == WITS_TRACE_STOP && event->depth == 0) {
        *(uint32_t *)context = event->detail;
    }
}

static void a_called_brain_that_faults_has_not_finished_whatever_it_says(void **state) {
    (void)state;
    wits_agent ann = cast_nested("low act");
    uint32_t reason = WITS_NONE;
    assert_ok(wits_crowd_set_tracer(troupe.crowd, (wits_tracer){keep_last_reason, &reason}));
    assert_ok(wits_agent_set_traced(ann, true));
    part_of(ann)->outcome = WITS_TICK_FINISHED;
    tick_with(ann, fault);
    assert_string_equal(wits_agent_fault(ann), "low:1:5: broke");
    assert_int_equal(reason, WITS_STOP_INTERRUPTED);
}

static void keep_an_invalid_value(const wits_call *call) {
    wits_value invalid = wits_value_of_kind(WITS_INVALID);
    assert_int_equal(wt_keep_values((wt_turn *)call, &invalid, 1), 0);
}

static void arguments_that_cannot_be_kept_are_a_fault(void **state) {
    (void)state;
    tick_with(cast(NULL), keep_an_invalid_value);
    assert_string_equal(troupe.host.codes, "bad-value ");
}

static void repeated_names_get_ids_that_no_other_node_has(void **state) {
    (void)state;
    use_brain("main x~2 x x");
    assert_string_equal(wits_brain_graph(troupe.brain)->nodes[3].id, "main/x~3");
}

static void count_facts(void *context, const wits_trace_event *event) {
    *(uint32_t *)context +=
        event->kind == WITS_TRACE_STATE &&
        (event->detail == WITS_STATE_FACT || event->detail == WITS_STATE_PERCEPT ||
         event->detail == WITS_STATE_SHARED);
}

static void facts_are_told_again_to_a_new_tracer_and_when_more_kinds_are_wanted(void **state) {
    (void)state;
    static uint32_t heard[2];
    wits_agent ann = cast("ann");
    assert_ok(wits_agent_assert(ann, VALUE("calm"), WITS_SOURCE_SELF));
    assert_ok(wits_agent_assert(ann, VALUE("noise"), WITS_SOURCE_PERCEPT));
    assert_ok(wits_crowd_assert(troupe.crowd, VALUE("night")));
    assert_ok(wits_agent_set_traced(ann, true));
    assert_ok(wits_crowd_set_tracer(troupe.crowd, (wits_tracer){count_facts, &heard[0]}));
    for (int round = 0; round < 2; round++) {
        assert_ok(wits_crowd_trace_state(troupe.crowd, 1U << WITS_STATE_FACT));
        tick(0);
        assert_int_equal(heard[0], 1);
    }
    assert_ok(wits_crowd_trace_state(troupe.crowd, WITS_STATE_EVERYTHING));
    tick(0);
    assert_int_equal(heard[0], 1 + 3);
    assert_ok(wits_crowd_set_tracer(troupe.crowd, (wits_tracer){count_facts, &heard[1]}));
    tick(0);
    assert_int_equal(heard[1], 3);
}

static part understudy;

static wits_value recast(const wits_call *call) {
    assert_ok(wits_agent_set_user(call->agent, &understudy));
    return wits_nil();
}

static void delegate_recasting(const wits_call *call) {
    wits_delegation to = {.vocabulary = troupe.vocabulary, .name = "recast"};
    wits_value answer;
    assert_ok(wits_call_sense(call, &to, &answer));
}

static void a_user_that_a_delegate_sets_holds_for_the_rest_of_the_turn(void **state) {
    (void)state;
    assert_ok(wits_add_sense(troupe.vocabulary, "recast", "", recast));
    use_brain("main act act");
    wits_agent ann = cast(NULL);
    part_of(ann)->on_run = delegate_recasting;
    tick(0);
    assert_int_equal(understudy.runs, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_troupe(letters_reach_brains_outermost_first_and_ends_come_innermost_first),
        test_with_troupe(only_a_brain_that_watches_hears_of_each_real_change_of_facts),
        test_with_troupe(a_blocked_agent_waits_for_its_time_a_letter_or_a_fact),
        test_with_troupe(a_root_that_finishes_is_reported_once_and_may_be_restarted),
        test_with_troupe(a_fault_in_the_last_stop_is_reported_and_spends_no_work),
        test_with_troupe(an_answer_that_is_no_result_faults_and_starts_nothing_more),
        test_with_troupe(a_called_brain_that_faults_has_not_finished_whatever_it_says),
        test_with_troupe(arguments_that_cannot_be_kept_are_a_fault),
        test_with_troupe(repeated_names_get_ids_that_no_other_node_has),
        test_with_troupe(facts_are_told_again_to_a_new_tracer_and_when_more_kinds_are_wanted),
        test_with_troupe(a_user_that_a_delegate_sets_holds_for_the_rest_of_the_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
