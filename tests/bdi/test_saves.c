// A save of an AgentSpeak agent goes on exactly as the agent would have.
#include "agent/crowd.h"
#include "bdi/saving.h"
#include "engines/bdi/machine.h"

static test_image image;
static test_image again;

static void restore(wits_agent agent) {
    wits_restore_def def = restore_def_for(&image);
    assert_ok(wits_agent_restore(agent, &def));
}

// Saves once `before` is printed, and runs the rest in a host that has only the bytes and the
// source.
static void assert_goes_on_elsewhere(test_agents *first, const char *program, const char *before,
                                     const char *after) {
    static test_agents second;
    add_walking(first);
    wits_agent agent = agents_add(first, "a", program);
    do {
        assert_true(agents_tick(first));
    } while (strlen(first->printed) < strlen(before));
    assert_string_equal(first->printed, before);
    save_agent(agent, &image);
    first->work = 0;

    agents_open(&second);
    add_walking(&second);
    second.agent_def = first->agent_def;
    second.now = first->now;
    restore(agents_add(&second, "a", program));
    assert_string_equal(agents_run(&second), after);
    assert_string_equal(agents_run(first) + strlen(before), after);
    assert_int_equal(second.work, first->work);
    assert_string_equal(second.host.log, "");
    agents_close(&second);
}

static void an_intention_goes_on_from_the_middle_of_an_action_in_a_loop(void **state) {
    assert_goes_on_elsewhere(
        *state,
        "!tour. +!tour <- !visit([a, b], Last); .print(Last).\n"
        "+!visit(L, f(X)) <- for (.member(P, L)) { walk(3); .print(P) }; X = 1.",
        "start\narrived\nstart\na\n", "arrived\nb\nf(1)\n");
}

static void a_query_goes_on_from_where_the_budget_ran_out(void **state) {
    test_agents *agents = *state;
    agents->agent_def.budget = 5;
    assert_goes_on_elsewhere(agents,
                             "d(1). d(2). d(3). d(4). d(5). !go.\n"
                             "sum(A, B, S) :- d(A) & d(B) & A < B & A + B == S.\n"
                             "+!go : .findall(A, sum(A, _, 6) & .print(A), L) <- .print(L).",
                             "1\n", "2\n[1,2]\n");
    assert_true(image_holds(&image, "solutions") && image_holds(&image, "literal"));
}

static void shared_and_cyclic_terms_are_saved_as_they_lie(void **state) {
    assert_goes_on_elsewhere(*state,
                             AGENTS_MAIN("X = f(X); A = [B, B]; C = p[k]; D = C[j]; .wait(5); "
                                         "B = 1; X = f(f(_)); .print(A, D)"),
                             "", "[1,1]p[j,k]\n");
}

static uint64_t add_a_thousand(void *context, uint64_t saved) {
    (void)context;
    return saved + 1000;
}

static void entities_are_remapped_in_bindings_events_and_added_plans(void **state) {
    test_agents *agents = *state;
    add_walking(agents);
    wits_agent agent = agents_add(agents, "a",
                                  "!go. +!go <- .post(E); +{+!own <- .wait(1); .print(E)}; !!own;\n"
                                  "  .at(\"now +2 ms\", {+!show(E)}); .wait(3); !show(E).\n"
                                  "+!show(E) <- .print(E).");
    agents_tick(agents);
    save_agent(agent, &image);
    wits_restore_def def = restore_def_for(&image);
    def.remap_entity = add_a_thousand;
    assert_ok(wits_agent_restore(agent, &def));
    assert_string_equal(agents_run(agents), "#1007\n#1007\n#1007\n");
    assert_string_equal(agents->host.log, "");
}

static void keep_unpacked(void *context, const wits_trace_event *event) {
    char bytes[200];
    uint64_t cells[64];
    wits_scratch scratch = {cells, WT_COUNT(cells), 0};
    wt_buffer packed = wt_buffer_in(bytes, sizeof bytes);
    wits_value value;
    size_t used = 0;
    assert_true(wits_value_pack(event->value, wt_buffer_sink(&packed)));
    assert_ok(wits_value_unpack(bytes, packed.size, &used, &scratch, &value));
    if (event->kind == WITS_TRACE_TEST) {
        wt_buffer_clear(context);
        wt_bdi_print(value.as.cells, context);
    }
}

static void a_traced_test_can_be_kept_though_a_variable_has_annotations_twice(void **state) {
    test_agents *agents = *state;
    char text[100];
    wt_buffer last = wt_buffer_in(text, sizeof text);
    assert_ok(wits_crowd_set_tracer(agents->crowd, (wits_tracer){keep_unpacked, &last}));
    assert_ok(
        wits_agent_set_traced(agents_add(agents, "a", AGENTS_MAIN("X = p[a]; p = ~X[b]")), true));
    agents_run(agents);
    assert_string_equal(wt_buffer_text(&last), "(p = ~p[a,b])");
}

static void ids_that_wrap_round_pass_over_those_in_use(void **state) {
    test_agents *agents = *state;
    wits_agent agent = agents_add(agents, "a",
                                  "!old. +!old <- .wait(1); !!new; !!new; !!new; .wait(9).\n"
                                  "+!new <- .intend(new, Id); .print(Id).");
    agents_tick(agents);
    const wt_member *member = wt_member_of(agent);
    wt_activation root = wt_root_activation(NULL, member);
    ((bdi_state *)wt_state(&root))->last_id = UINT32_MAX - 1;
    save_agent(agent, &image);
    restore(agent);
    assert_string_equal(agents_run(agents), "4294967295\n2\n3\n");
}

// All that a save can hold, which the sampler must come to.
static const char *const features[] = {
    "pending",   "loop",     "branch",     "scope",     "handles", "atomic",
    "watched",   "time",     "trigger",    "formula",   "reply",   "branches",
    "scheduled", "deadline", "timed_out",  "suspended", "family",  "context",
    "condition", "failing",  "either",     "barrier",   "collect", "literal",
    "builtin",   "offer",    "release",    "shared",    "fresh",   "inline",
    "retired",   "removed",  "look_again", "order",     "letter",  "priority"};

// Returns which features it met, a bit for each.
static uint64_t run_in_lockstep(uint32_t budget) {
    static test_agents straight;
    static test_agents twin;
    agents_open(&straight);
    agents_open(&twin);
    wits_agent agent = add_sampler(&straight, budget);
    wits_agent restored = add_sampler(&twin, budget);
    uint64_t met = 0;
    for (bool more = true; more;) {
        save_crowd(straight.crowd, &image);
        save_crowd(twin.crowd, &again);
        assert_same_image(&image, &again);
        wits_restore_def def = restore_def_for(&again);
        assert_ok(wits_crowd_restore(twin.crowd, &def));
        for (size_t i = 0; i < WT_COUNT(features); i++) {
            met |= (uint64_t)((met >> i & 1) || image_holds(&image, features[i])) << i;
        }
        more = agents_tick(&straight);
        assert_int_equal(agents_tick(&twin), more);
        assert_int_equal(twin.work, straight.work);
        assert_int_equal(wits_agent_memory(restored), wits_agent_memory(agent));
    }
    assert_string_equal(straight.host.log, "");
    assert_string_equal(twin.host.log, "");
    assert_string_equal(twin.printed, straight.printed);
    assert_contains(twin.printed, "#7\ndone\n");
    agents_close(&straight);
    agents_close(&twin);
    return met;
}

static void collections_out_of_reach_are_reclaimed_at_the_same_moments(void **state) {
    static test_agents twin;
    static const char program[] =
        AGENTS_MAIN("for (.range(I, 1, 150)) { .set.create(S); .set.add_all(S, [I, a, b, c]); "
                    "-+newest(S) }; ?newest(S); .print(S)");
    test_agents *straight = *state;
    agents_open(&twin);
    straight->agent_def.budget = twin.agent_def.budget = 37;
    wits_agent agent = agents_add(straight, "a", program);
    wits_agent restored = agents_add(&twin, "a", program);
    uint32_t falls = 0;
    for (size_t memory = 0; agents_tick(straight); memory = wits_agent_memory(agent)) {
        agents_tick(&twin);
        save_agent(restored, &image);
        restore(restored);
        assert_int_equal(wits_agent_memory(restored), wits_agent_memory(agent));
        falls += wits_agent_memory(agent) + 1000 < memory;
    }
    assert_true(falls > 0);
    assert_contains(agents_run(&twin), "150");
    agents_close(&twin);
}

static void a_restore_on_every_tick_changes_nothing(void **state) {
    (void)state;
    uint64_t met = run_in_lockstep(1) | run_in_lockstep(7) | run_in_lockstep(10000);
    for (size_t i = 0; i < WT_COUNT(features); i++) {
        if (!(met >> i & 1)) {
            fail_msg("no save held '%s'", features[i]);
        }
    }
}

// Collections are reclaimed on both sides of the save, at the same moments.
static void collections_and_the_seeded_sequence_go_on(void **state) {
    assert_goes_on_elsewhere(
        *state,
        "!g. +!churn <- for (.range(I, 1, 150)) { .set.create(T); .set.add(T, I) }.\n"
        "+!g <- .set_random_seed(20); .random(_); .verbose(2); .set.create(S); .set.add(S, b);\n"
        "  .map.create(M); .map.put(M, k, S); .queue.create(P, priority); .queue.create(Q);\n"
        "  .queue.add_all(P, [3,1,2]); .queue.add_all(Q, [z,y,f(X)]); .queue.remove(Q, _);\n"
        "  !churn; .print(saved); .wait(10); !churn; .set.add(S, a); .queue.add(P, 0);\n"
        "  .queue.add(Q, a); .log(fine, M, P, Q, math.random).",
        "saved\n", "fine: {k->{a,b}}[0, 1, 2, 3][y, f(X), a]0.20600366582289698\n");
}

static wits_status save_and_restore(void *context) {
    wits_agent agent = *(wits_agent *)context;
    wits_status status = wits_agent_save(agent, image.bytes, sizeof image.bytes, &image.size);
    wits_restore_def def = restore_def_for(&image);
    return status == WITS_OK ? wits_agent_restore(agent, &def) : status;
}

static void any_allocation_may_fail_in_a_save_or_a_restore(void **state) {
    test_agents *agents = *state;
    wits_agent agent = add_sampler(agents, 23);
    while (agents_tick(agents)) {
        wits_status status = WITS_ERROR_MEMORY;
        for (int32_t spared = 0; status == WITS_ERROR_MEMORY; spared++) {
            agents->host.fail_at = agents->host.allocations + spared + 1;
            status = save_and_restore(&agent);
        }
        agents->host.fail_at = 0;
        assert_ok(status);
    }
    assert_contains(agents->printed, "#7\ndone\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_agents(an_intention_goes_on_from_the_middle_of_an_action_in_a_loop),
        test_with_agents(a_query_goes_on_from_where_the_budget_ran_out),
        test_with_agents(shared_and_cyclic_terms_are_saved_as_they_lie),
        test_with_agents(entities_are_remapped_in_bindings_events_and_added_plans),
        test_with_agents(a_traced_test_can_be_kept_though_a_variable_has_annotations_twice),
        test_with_agents(ids_that_wrap_round_pass_over_those_in_use),
        test_with_agents(collections_out_of_reach_are_reclaimed_at_the_same_moments),
        cmocka_unit_test(a_restore_on_every_tick_changes_nothing),
        test_with_agents(collections_and_the_seeded_sequence_go_on),
        test_with_agents(any_allocation_may_fail_in_a_save_or_a_restore),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
