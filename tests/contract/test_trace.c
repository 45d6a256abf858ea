// Every decision has a reason, and asking for it changes nothing.
#include <stdio.h>

#include "base/hash.h"
#include "contract/stage.h"

typedef struct record {
    uint64_t hash;
    uint32_t counts[WITS_TRACE_GONE + 1];
    uint32_t nested;
    uint32_t flights; // Starts of `flee` that a test which held and a choice led up to.
    uint32_t reasons; // Of those two, how many have come since the last start.
} record;

static stage on;

static void keep(void *context, const wits_trace_event *event) {
    record *seen = context;
    const wits_graph *graph = wits_brain_graph(event->brain);
    bool of_a_node = event->kind >= WITS_TRACE_TEST && event->kind <= WITS_TRACE_STOP;
    assert_true(!of_a_node || event->node < graph->node_count);
    assert_int_equal(event->time, on.now);
    assert_int_equal(event->brain != wits_agent_brain(event->agent), event->depth);
    const char *id = of_a_node ? graph->nodes[event->node].id : "";
    seen->hash = wt_hash_bytes(seen->hash + event->kind + event->agent.index, id, strlen(id));
    seen->counts[event->kind]++;
    seen->nested += event->depth;
    if (event->kind == WITS_TRACE_TEST && event->detail) {
        assert_int_not_equal(event->value.kind, WITS_NIL);
        seen->reasons |= 1;
    }
    seen->reasons |= event->kind == WITS_TRACE_CHOOSE ? 2 : 0;
    if (event->kind == WITS_TRACE_START) {
        seen->flights += wits_value_is(event->value, "flee") && seen->reasons == 3;
        seen->reasons = 0;
    }
}

static void open_traced(contract *test, uint32_t threads, record *seen) {
    wits_crowd_def def = wits_crowd_defaults();
    def.threads = threads;
    def.parallel_threshold = 2;
    stage_open(&on, test, &def);
    assert_ok(wits_crowd_set_tracer(on.crowd, (wits_tracer){keep, seen}));
}

static void tracing_changes_no_decision_and_spends_no_work(void **state) {
    record seen[3] = {{0}};
    uint64_t hashes[3];
    uint64_t work[3];
    for (uint32_t round = 0; round < 3; round++) {
        open_traced(*state, round + 1, &seen[round]);
        stage_fill(&on, 6);
        for (uint32_t i = 0; i < on.count; i++) {
            assert_ok(wits_agent_set_traced(on.agents[i], round > 0));
        }
        stage_play(&on, 50);
        hashes[round] = stage_hash(&on);
        work[round] = on.work;
        stage_close(&on);
        assert_int_equal(hashes[round], hashes[0]);
        assert_int_equal(work[round], work[0]);
    }
    assert_int_equal(seen[0].counts[WITS_TRACE_TICK], 0);
    assert_true(seen[1].nested > 0);
    assert_int_equal(seen[1].hash, seen[2].hash);
}

typedef struct inputs {
    uint32_t ticks;
    uint32_t answers;
    uint32_t parts[WITS_MOMENT_RETRACT + 1];
} inputs;

static void count_inputs(void *context, const wits_trace_event *event) {
    inputs *seen = context;
    if (event->kind == WITS_TRACE_MOMENT) {
        assert_true(event->detail != WITS_MOMENT_SAVE ||
                    memcmp(event->value.as.text, "WITSSAVE", 8) == 0);
        seen->parts[event->detail]++;
    }
    seen->ticks += event->kind == WITS_TRACE_TICK;
    seen->answers += event->kind == WITS_TRACE_SENSE;
}

static void moments_hold_a_save_for_each_tick_and_change_nothing(void **state) {
    inputs seen[WITS_INPUTS_ALL + 1] = {{0}};
    uint64_t hashes[WITS_INPUTS_ALL + 1];
    for (wits_traced_inputs level = WITS_INPUTS_NONE; level <= WITS_INPUTS_ALL; level++) {
        open_traced(*state, 2, NULL);
        assert_ok(wits_crowd_set_tracer(on.crowd, (wits_tracer){count_inputs, &seen[level]}));
        assert_ok(wits_crowd_trace_inputs(on.crowd, level));
        stage_fill(&on, 6);
        for (uint32_t i = 0; i < on.count; i++) {
            assert_ok(wits_agent_set_traced(on.agents[i], true));
        }
        stage_play(&on, 50);
        hashes[level] = stage_hash(&on);
        bool asks = !wits_brain_graph(wits_agent_brain(on.agents[0]))->reads_facts;
        stage_close(&on);
        assert_int_equal(hashes[level], hashes[0]);
        assert_true(level == WITS_INPUTS_NONE ? !seen[level].answers
                                              : !asks || seen[level].answers);
        assert_int_equal(seen[level].parts[WITS_MOMENT_SAVE],
                         level == WITS_INPUTS_ALL ? seen[level].ticks : 0);
    }
    assert_true(seen[WITS_INPUTS_ALL].parts[WITS_MOMENT_SETTING] >= 6);
}

static void the_trace_has_each_action_and_what_led_to_it(void **state) {
    contract *test = *state;
    record seen = {0};
    open_traced(test, 1, &seen);
    const actor *guard = stage_add(&on, test->sources->guard, NULL);
    stage_add(&on, test->sources->guard, NULL);
    assert_ok(wits_agent_set_traced(on.agents[0], true));
    stage_tick(&on, A_WHILE);
    stage_set(&on, 0, "alarm", true);
    stage_tick(&on, A_WHILE);
    stage_close(&on);
    assert_int_equal(seen.counts[WITS_TRACE_TICK], 2 * A_WHILE);
    assert_int_equal(seen.counts[WITS_TRACE_END], 2 * A_WHILE);
    assert_int_equal(seen.counts[WITS_TRACE_MESSAGE], 1);
    assert_int_equal(seen.counts[WITS_TRACE_START], 2);
    assert_int_equal(seen.counts[WITS_TRACE_STOP], 2);
    assert_int_equal(seen.counts[WITS_TRACE_RUN], guard->runs[WALK] + guard->runs[FLEE]);
    assert_int_equal(seen.flights, 1);
}

typedef struct standing {
    uint32_t turns;
    uint32_t deepest; // Of the open actions in the last turn.
    char action[32];  // The innermost of those.
    bool alarm;
    bool knows_door;
    double due;
} standing;

static void keep_state(void *context, const wits_trace_event *event) {
    standing *seen = context;
    if (event->kind != WITS_TRACE_STATE) {
        return;
    }
    wits_value name = wits_value_name(event->value);
    assert_true(event->node == WITS_NONE ||
                event->node < wits_brain_graph(event->brain)->node_count);
    if (event->detail == WITS_STATE_BEGIN) {
        *seen = (standing){.turns = seen->turns + 1, .knows_door = seen->knows_door};
    } else if (event->detail == WITS_STATE_FACTS) {
        seen->knows_door = false;
    } else if (event->detail == WITS_STATE_ACTION && event->depth >= seen->deepest) {
        seen->deepest = event->depth;
        snprintf(seen->action, sizeof seen->action, "%s", name.as.text);
    } else if (event->detail == WITS_STATE_SENSE && wits_value_is(name, "alarm")) {
        seen->alarm = wits_value_at(event->value, 0).as.boolean;
    } else if (event->detail == WITS_STATE_PERCEPT) {
        seen->knows_door |= wits_value_is(name, "door");
    } else if (event->detail == WITS_STATE_TIMER) {
        seen->due = wits_value_at(event->value, 1).as.number;
    }
}

static void a_turn_ends_with_how_the_agent_stands(void **state) {
    contract *test = *state;
    standing seen = {0};
    stage_open(&on, test, NULL);
    assert_ok(wits_crowd_set_tracer(on.crowd, (wits_tracer){keep_state, &seen}));
    assert_ok(wits_crowd_trace_state(on.crowd, WITS_STATE_EVERYTHING));
    stage_add(&on, test->sources->caller, NULL);
    assert_ok(wits_agent_set_traced(on.agents[0], true));
    assert_ok(wits_agent_assert(on.agents[0], wits_atom("door"), WITS_SOURCE_PERCEPT));
    assert_ok(wits_agent_post(on.agents[0], wits_atom("dusk"), WITS_SECONDS(900)));
    stage_tick(&on, A_WHILE);
    assert_int_equal(seen.turns, A_WHILE);
    assert_string_equal(seen.action, "walk");
    assert_int_equal(seen.deepest, 1);
    assert_true(seen.knows_door && !seen.alarm && seen.due == 900);
    stage_set(&on, 0, "alarm", true);
    stage_tick(&on, A_WHILE);
    assert_string_equal(seen.action, "flee");
    assert_int_equal(seen.deepest, 0);
    assert_true(seen.alarm);
    stage_close(&on);
}

static void showing_the_state_changes_no_decision(void **state) {
    uint64_t hashes[2];
    uint64_t work[2];
    for (uint32_t round = 0; round < 2; round++) {
        standing seen = {0};
        stage_open(&on, *state, NULL);
        assert_ok(wits_crowd_set_tracer(on.crowd, (wits_tracer){keep_state, &seen}));
        assert_ok(wits_crowd_trace_state(on.crowd, round ? WITS_STATE_EVERYTHING : 0));
        stage_fill(&on, 6);
        for (uint32_t i = 0; i < on.count; i++) {
            assert_ok(wits_agent_set_traced(on.agents[i], true));
        }
        stage_play(&on, 50);
        hashes[round] = stage_hash(&on);
        work[round] = on.work;
        stage_close(&on);
        assert_int_equal(seen.turns > 0, round);
    }
    assert_int_equal(hashes[1], hashes[0]);
    assert_int_equal(work[1], work[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tracing_changes_no_decision_and_spends_no_work),
        cmocka_unit_test(moments_hold_a_save_for_each_tick_and_change_nothing),
        cmocka_unit_test(the_trace_has_each_action_and_what_led_to_it),
        cmocka_unit_test(a_turn_ends_with_how_the_agent_stands),
        cmocka_unit_test(showing_the_state_changes_no_decision),
    };
    return contract_run(tests, WT_COUNT(tests));
}
