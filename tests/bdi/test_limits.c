// Programs that run away, and programs that must be able to run for ever.
#include <stdio.h>

#include "base/compiler.h"
#include "bdi/agents.h"

enum {
    SMALL_CAP = 64 << 10
};

// Which allocation is one too many depends on the cap, so it tries several.
static void expect_fault(const char *program, const char *code, const char *named) {
    for (uint32_t cap = SMALL_CAP; cap < 2 * SMALL_CAP; cap += 5000) {
        test_agents agents;
        agents_open(&agents);
        agents.agent_def.memory_cap = cap;
        wits_agent runaway = agents_add(&agents, "a", program);
        wits_agent bystander =
            agents_add(&agents, "b", "!g. +!g <- .wait(60000); .print(unharmed).");
        assert_string_equal(agents_run(&agents), "unharmed\n");
        assert_int_equal(wits_agent_outcome(runaway), WITS_TICK_FAULTED);
        assert_contains(wits_agent_fault(runaway), named);
        assert_contains(wits_agent_fault(runaway), "a.asl:1:");
        assert_contains(agents.host.codes, code);
        assert_null(wits_agent_fault(bystander));
        agents_close(&agents);
    }
}

static void endless_recursion_names_its_plan_or_rule(void **state) {
    (void)state;
    expect_fault("!g. +!g <- !g; .print(no).", "memory-cap",
                 "in the plan '+!g', the agent needs more than its");
    expect_fault("!g(1). +!g(_) <- !g(2); 1 < 2.", "memory-cap", "plan '+!g(_)'");
    expect_fault("!g. +!g <- !g; 1 < 2.", "memory-cap", "does a goal lead back to itself");
    expect_fault("p(X) :- p(X) & q. !g. +!g : p(1).", "memory-cap", "in the rule 'p(X)'");
    expect_fault("p :- p. !g. +!g <- ?p.", "memory-cap", "does a rule call itself");
    expect_fault("!go_a. +!go_a <- !go_b. +!go_b <- !go_a; 1 < 2.", "memory-cap", "plan '+!go_");
    expect_fault("p(0). +p(N) <- -p(N); +p(N + 1); 1 < 2.", "memory-cap", "plan '+p(N)'");
    expect_fault("!g. +!g <- !g |&| !g.", "memory-cap", "plan '+!g'");
    expect_fault("!g(z). +!g(T) <- !g(f(T, T)).", "memory-cap", "plan '+!g(T)'");
}

static void a_cyclic_term_names_its_plan(void **state) {
    (void)state;
    static const char *const bodies[] = {"X = f(X); .print(X)",
                                         "X = [1|X]; .length(X, _)",
                                         "X = f(X, X); +p(X)",
                                         "X = a[X]; !!g(X)",
                                         "X = (X & X); ?X",
                                         "X = {X; a}; X",
                                         "X = X + 1; X > 0",
                                         "X = f(X); .send(b, tell, X)",
                                         "X = [X|X]; Y = [Y|Y]; X = Y"};
    for (size_t i = 0; i < WT_COUNT(bodies); i++) {
        char program[100];
        (void)snprintf(program, sizeof program, "!g. +!g <- %s.", bodies[i]);
        expect_fault(program, "cyclic-term", "in the plan '+!g', a term contains itself");
    }
}

static void a_flood_names_its_plan(void **state) {
    (void)state;
    expect_fault("!g(0). +!g(N) <- +p(N); !g(N + 1).", "memory-cap", "plan '+!g(N)'");
    expect_fault("p(0). +p(N) <- ++p(N + 1).", "memory-cap", "plan '+p(N)'");
    expect_fault("!g(0). +!g(N) <- +p[k(N)]; !g(N + 1).", "memory-cap", "plan '+!g(N)'");
    expect_fault("!g. +!g <- !!g; !!g.", "memory-cap", "plan '+!g'");
    expect_fault("!g(0). +!g(N) <- +{+!h(N) <- a}; !g(N + 1).", "memory-cap", "plan '+!g(N)'");
    expect_fault("!g. +!g <- .findall(X, .range(X, 1, 1e9), _).", "memory-cap", "plan '+!g'");
}

static void a_flood_of_messages_faults_the_sender(void **state) {
    static const char *const floods[] = {
        "!g(0). +!g(N) <- .send(b, tell, p(N)); !g(N + 1).",
        "!g(0). +!g(N) <- .broadcast(tell, p(N)); !g(N + 1).",
        "!g(0). +!g(N) <- .send(a, achieve, g(N)); .send(a, achieve, g(N))."};
    test_agents *agents = *state;
    agents->agent_def.memory_cap = 1 << 20;
    for (size_t i = 0; i < WT_COUNT(floods); i++) {
        wits_agent sender = agents_add(agents, "a", floods[i]);
        wits_agent receiver = agents_add(agents, "b", "idle.");
        agents_run(agents);
        assert_contains(wits_agent_fault(sender), "in the plan '+!g(N)', it sends more mail than");
        assert_null(wits_agent_fault(receiver));
        assert_ok(wits_agent_destroy(sender));
        assert_ok(wits_agent_destroy(receiver));
    }
    // With a small cap, what it has sent in one tick is too much for the sender itself.
    expect_fault(floods[0], "memory-cap", "in the plan '+!g(N)'");
}

static void terms_may_be_deep_up_to_a_limit(void **state) {
    (void)state;
#define NEST "nest(0, z). nest(N, s(T)) :- N > 0 & nest(N - 1, T). "
    assert_prints(NEST "!g. +!g : nest(900, A) & nest(900, B) & A == B & A = B\n"
                       "  <- +p(A); ?p(B); .term2string(A, S); .print(.length(S)).",
                  "2701\n");
    assert_logs(NEST "!g. +!g : nest(20000, A) <- .print(A).", "",
                "in the plan '+!g', a term contains itself, or is nested over 1000 deep");
    assert_logs("!g(z). +!g(T) <- !g(s(T)).", "", "in the plan '+!g(T)', a term contains itself");
}

// A copy of the list for each round would take 200 MB.
static void a_for_keeps_no_copy_of_what_it_walks(void **state) {
    (void)state;
    assert_prints("!g. +!g <- .findall(f(X), .range(X, 1, 2500), L); +sum(0);\n"
                  "  for (.member(f(X), L) & X > 0) { ?sum(S); -+sum(S + X) }; ?sum(T); .print(T).",
                  "3126250\n");
    // What the search binds within the list still shows in it.
    assert_prints("!g. +!g <- L = [A, f(B), A]; for (.member(f(1), L)) { .print(L) }.",
                  "[f(1),f(B),f(1)]\n[A,f(1),A]\n[f(1),f(B),f(1)]\n");
    assert_prints("!g. +!g <- L = [X, b]; for (.member(X, [1, 2]) & .list(L)) { .print(L) }.",
                  "[1,b]\n[2,b]\n");
}

static void a_belief_keeps_many_annotations_in_order_and_once(void **state) {
    (void)state;
    assert_prints("!g. +!g <- for (.range(I, 1, 400)) { +b[n((I * 37) mod 200)] };\n"
                  "  .findall(N, b[n(N)], All); .findall(N, .range(N, 0, 199), All); .print(yes).",
                  "yes\n");
}

static void lists_and_recursion_may_be_long(void **state) {
    (void)state;
    assert_prints("!g. +!g <- .findall(X, .range(X, 1, 50000), A); .reverse(A, B); .sort(B, C);\n"
                  "  A == C; A = C; +p(A); ?p(C); .send(a, achieve, h(C)).\n"
                  "+!h(L) <- .print(.length(L)).",
                  "50000\n");
    assert_prints("size([], 0). size([_|T], N) :- size(T, M) & N = M + 1.\n"
                  "!g. +!g : .findall(X, .range(X, 1, 20000), L) & size(L, N) <- .print(N).",
                  "20000\n");
    assert_prints("!g. +!g <- !depth(20000, N); .print(N).\n"
                  "+!depth(0, 0). +!depth(N, D) <- !depth(N - 1, E); D = E + 1.",
                  "20000\n");
}

static void expect_flat_memory(const char *program) {
    test_agents agents;
    agents_open(&agents);
    agents.agent_def.memory_cap = 8 << 10;
    agents_add(&agents, "a", program);
    agents_run(&agents);
    agents_close(&agents);
    assert_string_equal(agents.host.log, "");
    assert_string_equal(agents.printed, "done\n");
}

static void tail_calls_and_loops_take_constant_memory(void **state) {
    (void)state;
#define COUNT_DOWN "!g(5000). +!g(0) <- .print(done). "
    expect_flat_memory(COUNT_DOWN "+!g(N) <- !g(N - 1).");
    expect_flat_memory(COUNT_DOWN "+!g(N) <- if (N mod 2 == 0) { !g(N - 1) } else { !g(N - 1) }.");
    expect_flat_memory(COUNT_DOWN "+!g(N) <- !less(N, M); !g(M). +!less(N, M) <- M = N - 1.");
    expect_flat_memory(COUNT_DOWN "+!g(N) <- !!g(N - 1).");
    expect_flat_memory(COUNT_DOWN "+!g(N) <- !h(N). +!h(N) <- !i(N). +!i(N) <- !g(N - 1).");
    expect_flat_memory(COUNT_DOWN "+!g(N) <- !h(N). +!h(N) <- !g(N - 1). -!h(_).");
    expect_flat_memory(COUNT_DOWN "+!g(_) <- .fail. -!g(N) <- !g(N - 1).");
    expect_flat_memory(COUNT_DOWN "@[atomic] +!g(N) <- .wait(1); !g(N - 1).");
    expect_flat_memory(COUNT_DOWN "+!g(N) <- .concat(a, N, S); -+name(S); !g(N - 1).");
    expect_flat_memory(COUNT_DOWN "+!g(N) <- B = {?(N > 0)}; B; !g(N - 1).");
    expect_flat_memory(COUNT_DOWN "+!g(N) <- N > 0 |&| N > 0; !g(N - 1).");
    expect_flat_memory(COUNT_DOWN "+!g(N) <- +{@l +!h(N)}; !h(_); .remove_plan(l); !g(N - 1).");
    expect_flat_memory(COUNT_DOWN "+!g(N) <- .send(a, achieve, g(N - 1)).");
    expect_flat_memory("!top. +!top <- !g(5000, R); .print(R).\n"
                       "+!g(0, done). +!g(N, R) <- !g(N - 1, R).");
    expect_flat_memory("n(5000). +n(0) <- .print(done). +n(N) <- -+n(N - 1).");
    expect_flat_memory("n(5000). !g. +!g <- while (n(N) & N > 0) { -+n(N - 1) }; .print(done).");
}

static void a_circle_of_tail_calls_keeps_its_results_handlers_and_goals(void **state) {
    (void)state;
#define CIRCLE "!top. +!top <- !g(101, R); .print(R). +!h(N, R) <- !g(N - 1, R).\n"
    assert_prints(CIRCLE "+!g(0, R) : .intend(h(_, _)) <- R = done. +!g(N, R) <- !h(N, R).",
                  "done\n");
    assert_prints(CIRCLE "+!g(0, _) <- .fail. +!g(N, R) <- !h(N, R). -!h(N, R) <- R = at(N).",
                  "at(1)\n");
}

static void an_endless_loop_leaves_each_tick_bounded(void **state) {
    test_agents *agents = *state;
    wits_agent agent = agents_add(agents, "a", "!g. +!g : .range(X, 1, 1e15) & X < 0.");
    for (uint32_t tick = 1; tick <= 5; tick++) {
        assert_true(agents_tick(agents));
        assert_int_equal(wits_agent_outcome(agent), WITS_TICK_PAUSED);
        assert_in_range(agents->work, tick * 10000, tick * 10010);
    }
}

static uint64_t work_for(const char *format, unsigned count) {
    char program[300];
    (void)snprintf(program, sizeof program, "size(%u). %s", count, format);
    test_agents agents;
    agents_open(&agents);
    agents_add(&agents, "a", program);
    agents_run(&agents);
    agents_close(&agents);
    assert_string_equal(agents.host.log, "");
    return agents.work;
}

// Otherwise a tick's budget would say nothing of its time. Twice the size, looked through twice as
// often, must cost well over twice the work.
static void looking_through_many_plans_or_intentions_costs_work(void **state) {
    (void)state;
    static const char *const programs[] = {
        "!g. +!g : size(S) <- for (.range(N, 1, S)) { +{+!h(N) <- a} }.",
        "!g. +!g : size(S) <- for (.range(N, 1, S)) { +{r(N) :- true}; ?(not none) }.",
        "!g. +!g : size(S) <- for (.range(N, 1, S)) { !!w; -+n(N) }. +!w <- .wait({+never})."};
    for (size_t i = 0; i < WT_COUNT(programs); i++) {
        assert_true(work_for(programs[i], 1600) > work_for(programs[i], 800) * 5 / 2);
    }
}

static void an_agent_that_floods_itself_names_a_plan(void **state) {
    (void)state;
    static const char *const floods[] = {
        "!g. +!g <- while (true) { .send(a, achieve, g2) }. +!g2 <- .wait(1e9).",
        "!g. +!g <- .send(a, achieve, g); .send(a, achieve, g); .wait(1e9).",
        "!g(0). +!g(N) <- .send(a, tell, p(N)); .wait(1); !g(N + 1).",
        "!g. +!g <- .send(a, achieve, g); .wait(1e9)."};
    for (size_t i = 0; i < WT_COUNT(floods); i++) {
        expect_fault(floods[i], "", "in the plan '+!g");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(endless_recursion_names_its_plan_or_rule),
        cmocka_unit_test(a_cyclic_term_names_its_plan),
        cmocka_unit_test(a_flood_names_its_plan),
        test_with_agents(a_flood_of_messages_faults_the_sender),
        cmocka_unit_test(terms_may_be_deep_up_to_a_limit),
        cmocka_unit_test(a_for_keeps_no_copy_of_what_it_walks),
        cmocka_unit_test(a_belief_keeps_many_annotations_in_order_and_once),
        cmocka_unit_test(lists_and_recursion_may_be_long),
        cmocka_unit_test(tail_calls_and_loops_take_constant_memory),
        cmocka_unit_test(a_circle_of_tail_calls_keeps_its_results_handlers_and_goals),
        test_with_agents(an_endless_loop_leaves_each_tick_bounded),
        cmocka_unit_test(looking_through_many_plans_or_intentions_costs_work),
        cmocka_unit_test(an_agent_that_floods_itself_names_a_plan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
