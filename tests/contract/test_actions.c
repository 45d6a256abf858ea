// Actions last, and every start gets exactly one stop, with a reason. A brain is an action too.
#include "contract/stage.h"

static stage on;

static void an_action_keeps_its_storage_until_the_agent_is_destroyed(void **state) {
    contract *test = *state;
    const actor *guard = stage_start_walking(&on, test, test->sources->guard);
    assert_true(guard->runs[WALK] > 1);
    assert_int_equal(guard->steps, guard->runs[WALK]);
    assert_ok(wits_agent_destroy(on.agents[0]));
    assert_int_equal(guard->stops[WALK][WITS_STOP_DESTROYED], 1);
    stage_close(&on);
}

static void each_result_ends_in_its_own_reason(void **state) {
    contract *test = *state;
    actor *guard = stage_start_walking(&on, test, test->sources->guard);
    guard->verdict = WITS_FINISHED;
    stage_tick(&on, A_WHILE);
    guard->verdict = WITS_RUNNING_ONCE;
    stage_tick(&on, A_WHILE);
    assert_int_equal(guard->stops[WALK][WITS_STOP_FINISHED], 2);
    assert_int_equal(guard->starts[WALK], 3);

    guard->verdict = WITS_FAILED;
    stage_tick(&on, A_WHILE);
    assert_int_equal(guard->stops[WALK][WITS_STOP_FAILED], !test->engine->retries_in_place);
    assert_int_equal(guard->open[WALK], 1);
    assert_null(wits_agent_fault(on.agents[0]));
    stage_close(&on);
}

static void another_choice_or_a_restart_interrupts_at_any_depth(void **state) {
    contract *test = *state;
    const char *const sources[] = {test->sources->guard, test->sources->caller};
    for (size_t i = 0; i < WT_COUNT(sources); i++) {
        const actor *guard = stage_start_walking(&on, test, sources[i]);
        stage_set(&on, 0, "alarm", true);
        stage_tick(&on, A_WHILE);
        assert_int_equal(guard->stops[WALK][WITS_STOP_INTERRUPTED], 1);
        assert_int_equal(guard->open[FLEE], 1);
        stage_set(&on, 0, "alarm", false);
        stage_tick(&on, A_WHILE);
        assert_int_equal(guard->stops[FLEE][WITS_STOP_INTERRUPTED], 1);
        assert_ok(wits_agent_restart(on.agents[0]));
        assert_int_equal(guard->stops[WALK][WITS_STOP_INTERRUPTED], 2);
        stage_tick(&on, A_WHILE);
        stage_close(&on);
        assert_int_equal(guard->stops[WALK][WITS_STOP_DESTROYED], 1);
    }
}

static void a_called_brain_runs_until_it_finishes_and_then_its_caller_goes_on(void **state) {
    contract *test = *state;
    actor *caller = stage_start_walking(&on, test, test->sources->caller);
    wits_open_action open[3];
    assert_int_equal(wits_agent_actions(on.agents[0], open, 3), 2);
    assert_string_equal(open[0].name, "errand");
    assert_string_equal(open[1].name, "walk");
    assert_int_equal(open[1].depth, 1);
    assert_ptr_equal(wits_brain_graph(open[0].brain)->nodes[open[0].node].callee, open[1].brain);

    stage_set(&on, 0, "done", true);
    caller->verdict = WITS_FINISHED;
    stage_tick(&on, A_WHILE);
    assert_int_equal(caller->open[WALK], 0);
    assert_int_equal(caller->open[REST], 1);
    stage_close(&on);
}

static void a_fault_in_a_called_brain_is_located_there_and_stops_everything(void **state) {
    contract *test = *state;
    actor *caller = stage_start_walking(&on, test, test->sources->caller);
    caller->faults = true;
    const wits_tick_report *report = stage_tick(&on, 1);
    assert_int_equal(report->ended_count, 1);
    assert_in_range(report->work, 1, 100);
    assert_contains(wits_agent_fault(on.agents[0]), test->errand_path);
    assert_contains(test->host.log, "a0: it fell off the map [host-fault]");
    assert_int_equal(wits_agent_actions(on.agents[0], NULL, 0), 0);
    assert_int_equal(caller->starts[WALK] + caller->starts[REST], 1);
    assert_int_equal(stage_tick(&on, 1)->ticked, 0);

    caller->faults = false;
    stage_reload(&on, test->sources->caller, NULL);
    stage_tick(&on, A_WHILE);
    assert_null(wits_agent_fault(on.agents[0]));
    assert_int_equal(caller->open[WALK], 1);
    stage_close(&on);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_action_keeps_its_storage_until_the_agent_is_destroyed),
        cmocka_unit_test(each_result_ends_in_its_own_reason),
        cmocka_unit_test(another_choice_or_a_restart_interrupts_at_any_depth),
        cmocka_unit_test(a_called_brain_runs_until_it_finishes_and_then_its_caller_goes_on),
        cmocka_unit_test(a_fault_in_a_called_brain_is_located_there_and_stops_everything),
    };
    return contract_run(tests, WT_COUNT(tests));
}
