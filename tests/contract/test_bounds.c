// A tick is bounded in work, and an agent in memory.
#include "contract/stage.h"

enum {
    BUDGET = 12,
    // A step that has begun is finished, and in these scenarios none costs more than this.
    OVERRUN = 10
};

static stage on;

static actor *add_on_a_budget(const char *source, uint32_t budget) {
    wits_agent_def def = wits_agent_defaults();
    def.budget = budget;
    return stage_add(&on, source, &def);
}

static void long_work_goes_on_over_many_ticks_to_the_same_end(void **state) {
    contract *test = *state;
    static const uint32_t budgets[] = {1, BUDGET, 10000};
    for (size_t i = 0; i < WT_COUNT(budgets); i++) {
        stage_open(&on, test, NULL);
        const actor *counter = add_on_a_budget(test->sources->counter, budgets[i]);
        for (int ticks = 0; !counter->open[WALK]; ticks++) {
            assert_true(ticks < COUNT_WANTED * OVERRUN);
            assert_true(stage_tick(&on, 1)->work <= budgets[i] + OVERRUN);
        }
        assert_int_equal(counter->stops[TALLY][WITS_STOP_FINISHED], COUNT_WANTED);
        assert_string_equal(test->host.log, "");
        stage_close(&on);
    }
}

static void a_called_brain_spends_the_budget_of_its_caller_and_pauses_it(void **state) {
    contract *test = *state;
    stage_open(&on, test, NULL);
    const actor *caller = add_on_a_budget(test->sources->caller, BUDGET);
    stage_reload(&on, test->sources->caller, test->sources->counter);
    for (int ticks = 0; !caller->open[WALK]; ticks++) {
        assert_true(ticks < COUNT_WANTED * OVERRUN);
        uint64_t work = stage_tick(&on, 1)->work;
        assert_true(work <= BUDGET + OVERRUN);
        if (work >= BUDGET && !caller->open[WALK]) {
            assert_int_equal(wits_agent_outcome(on.agents[0]), WITS_TICK_PAUSED);
        }
    }
    assert_int_equal(caller->runs[TALLY], COUNT_WANTED);
    stage_close(&on);
}

static void a_brain_that_never_yields_stalls_with_a_trail_or_stays_in_budget(void **state) {
    contract *test = *state;
    stage_open(&on, test, NULL);
    add_on_a_budget(test->sources->spinner, 500);
    const actor *guard = stage_add(&on, test->sources->guard, NULL);
    for (int ticks = 0; ticks < 50; ticks++) {
        assert_true(stage_tick(&on, 1)->work <= 500 + 2 * OVERRUN);
    }
    if (test->engine->stalls) {
        assert_contains(test->host.codes, "stall@");
        assert_contains(wits_agent_fault(on.agents[0]), "it keeps going through");
        assert_contains(wits_agent_fault(on.agents[0]), "'tally' (line ");
    } else {
        assert_null(wits_agent_fault(on.agents[0]));
    }
    assert_true(guard->runs[WALK] >= 50 - A_WHILE);
    stage_close(&on);
}

static void a_crowd_that_survives_stalls_warns_and_goes_on(void **state) {
    contract *test = *state;
    wits_crowd_def def = wits_crowd_defaults();
    def.survive_stalls = true;
    stage_open(&on, test, &def);
    const actor *caller = stage_add(&on, test->sources->caller, NULL);
    stage_reload(&on, test->sources->caller, test->sources->spinner);
    stage_tick(&on, A_WHILE);
    assert_int_equal(wits_agent_outcome(on.agents[0]) == WITS_TICK_STALLED, test->engine->stalls);
    assert_int_equal(strstr(test->host.log, "warning: a0: ") != NULL, test->engine->stalls);
    stage_set(&on, 0, "alarm", true);
    stage_tick(&on, A_WHILE);
    assert_int_equal(caller->open[FLEE], 1);
    stage_close(&on);
}

static void a_called_brain_that_never_yields_leaves_its_caller_time_to_react(void **state) {
    contract *test = *state;
    wits_crowd_def def = wits_crowd_defaults();
    def.survive_stalls = true;
    stage_open(&on, test, &def);
    const actor *caller = add_on_a_budget(test->sources->caller, 100);
    stage_reload(&on, test->sources->caller, test->sources->spinner);
    stage_tick(&on, A_WHILE);
    assert_true(caller->runs[TALLY] > 0);
    stage_set(&on, 0, "alarm", true);
    stage_tick(&on, 3);
    assert_int_equal(caller->open[FLEE], 1);
    stage_close(&on);
}

static void the_memory_cap_faults_one_agent_alone(void **state) {
    contract *test = *state;
    stage_open(&on, test, NULL);
    wits_agent_def def = wits_agent_defaults();
    def.memory_cap = 8192;
    const actor *other = stage_add(&on, test->sources->guard, &def);
    actor *hoarder = stage_add(&on, test->sources->caller, &def);
    hoarder->hoards = true;
    const wits_tick_report *report = stage_tick(&on, 1);
    for (int ticks = 0; report->ended_count == 0; ticks++) {
        assert_true(ticks < 200 && wits_agent_memory(on.agents[1]) <= def.memory_cap);
        report = stage_tick(&on, 1);
    }
    assert_int_equal(report->ended_count, 1);
    assert_int_equal(report->ended[0].index, on.agents[1].index);
    assert_contains(test->host.codes, "memory-cap");
    assert_contains(wits_agent_fault(on.agents[1]), "8192 bytes");
    assert_int_equal(hoarder->stops[WALK][WITS_STOP_INTERRUPTED], 1);
    uint32_t runs = other->runs[WALK];
    assert_int_equal(stage_tick(&on, 1)->ticked, 1);
    assert_true(other->runs[WALK] > runs);
    stage_close(&on);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(long_work_goes_on_over_many_ticks_to_the_same_end),
        cmocka_unit_test(a_called_brain_spends_the_budget_of_its_caller_and_pauses_it),
        cmocka_unit_test(a_brain_that_never_yields_stalls_with_a_trail_or_stays_in_budget),
        cmocka_unit_test(a_crowd_that_survives_stalls_warns_and_goes_on),
        cmocka_unit_test(a_called_brain_that_never_yields_leaves_its_caller_time_to_react),
        cmocka_unit_test(the_memory_cap_faults_one_agent_alone),
    };
    return contract_run(tests, WT_COUNT(tests));
}
