// Mutable sets, maps and queues, and how their memory comes back.
#include "bdi/agents.h"

#define SET(items) ".set.create(S); .set.add_all(S, " items "); "
#define CHURN "for (.range(I, 1, 300)) { .set.create(T); .set.add_all(T, [I, f(I), g(T)]) }"

static void a_set_is_ordered_and_has_no_repeats(void **state) {
    (void)state;
    assert_steps_print(
        SET("[c,a,c]") ".set.add(S, 1); .set.add(S, a); .set.remove(S, c); "
                       ".set.remove(S, z); .set.to_list(S, L); .print(S, L, .length(S))",
        "{1,a}[1,a]2\n");
    assert_steps_print(SET("[f(2),b,f(1)]") ".findall(X, .member(f(X), S), L); .member(b, S); "
                                            "not .member(c, S); .type(S, T); .print(L, T)",
                       "[1,2]set\n");
    assert_steps_print(
        SET("[a,c,e]") ".set.copy(S, T); .set.union(S, [f,d,c,0]); .print(S); "
                       ".set.difference(S, [a,z]); .print(S); .set.intersection(S, T); "
                       ".set.clear(T); .empty(T); .print(S, T)",
        "{0,a,c,d,e,f}\n{0,c,d,e,f}\n{c,e}{}\n");
}

static void an_item_keeps_variables_of_its_own(void **state) {
    (void)state;
    assert_steps_print(SET("[f(X,X)]") "X = 1; .member(f(2,Y), S); .print(Y, S)", "2{f(X,X)}\n");
}

static void a_map_holds_a_value_for_each_key(void **state) {
    (void)state;
#define MAP ".map.create(M); .map.put(M, b, 1); .map.put(M, a, f(2)); .map.put(M, b, 4); "
    assert_steps_print(MAP ".map.get(M, b, X); .map.get(M, z, Y, none); not .map.get(M, z, _); "
                           ".print(M, X, Y)",
                       "{a->f(2),b->4}4none\n");
    assert_steps_print(MAP ".findall(X, .map.key(M, X) | .map.value(M, X), L); .print(L)",
                       "[a,b,f(2),4]\n");
    assert_steps_print(MAP ".map.copy(M, N); .map.remove(M, a, V); not .map.remove(M, a, _); "
                           ".print(V, M); .map.clear(M); .print(M, N)",
                       "f(2){b->4}\n{}{a->f(2),b->4}\n");
}

static void a_queue_gives_the_oldest_or_the_least(void **state) {
    (void)state;
    assert_steps_print(
        ".queue.create(Q); .queue.add(Q, c); .queue.add_all(Q, [a,c]); "
        ".queue.head(Q, H); .queue.remove(Q, X); .queue.to_list(Q, L); .print(H, X, Q, L); "
        ".queue.clear(Q); not .queue.head(Q, _); not .queue.remove(Q, _)",
        "cc[a, c][a,c]\n");
    assert_steps_print(".queue.create(Q, priority); .queue.add_all(Q, [5,3,4,1,2,3]); "
                       ".queue.copy(Q, P); .queue.remove(P, X); .print(Q, X, P)",
                       "[1, 2, 3, 5, 3, 4]1[2, 3, 3, 5, 4]\n");
}

static void random_changes_agree_with_lists(void **state) {
    (void)state;
    assert_prints(
        "!main. +!main <- .set_random_seed(1); .set.create(S); !round(200, S, []). "
        "+!round(0, _, _) <- .print(agreed). "
        "+!round(N, S, Old) <- "
        "  .findall(math.floor(X*60), .random(X, 1 + N mod 17), In); "
        "  .findall(math.floor(X*60), .random(X, 9), [One|Out]); "
        "  .set.add_all(S, In); .set.difference(S, Out); .set.remove(S, One); "
        "  .union(Old, In, Both); .difference(Both, [One|Out], New); .set.to_list(S, New); "
        "  .queue.create(P, priority); .queue.add_all(P, In); .sort(In, Sorted); "
        "  .findall(X, .member(_, In) & .queue.remove(P, X), Sorted); "
        "  .queue.create(Q); .queue.add_all(Q, In); "
        "  .findall(X, .member(_, In) & .queue.remove(Q, X) & .queue.add(Q, X), In); "
        "  !round(N - 1, S, New).",
        "agreed\n");
}

static void a_wrong_argument_is_explained(void **state) {
    (void)state;
    assert_steps_fail(".set.add([a], b)",
                      "must be a set that this agent has created, but it is [a]");
    assert_steps_fail(".map.create(M); .queue.add(M, b)",
                      "a queue that this agent has created, but it is <map>");
    assert_steps_fail(".queue.create(Q, priorty)", "must be priority or fifo");
    assert_steps_fail(SET("b"), "argument 2 of .set.add_all must be a list, a set or a queue");
    assert_steps_fail(".set.create(s)", "must be a variable without a value");
}

static void a_collection_may_hold_itself(void **state) {
    (void)state;
    assert_steps_print(SET("[S]") ".print(S)", "{{{{<set>}}}}\n");
    assert_steps_print(".queue.create(Q); .queue.add(Q, a); .queue.add_all(Q, Q); .print(Q)",
                       "[a, a]\n");
}

static void a_collection_is_sent_as_a_list(void **state) {
    test_agents *agents = *state;
    agents_add(agents, "a",
               AGENTS_MAIN(SET("[b,a]") ".map.create(M); .map.put(M, k, S); "
                                        ".send(b, tell, has(S)); .broadcast(tell, has(f(M)))"));
    agents_add(agents, "b", "+has(X) <- .print(X).");
    assert_string_equal(agents_run(agents), "[a,b]\nf([[k,[a,b]]])\n");
}

// All that it makes would fill its memory many times over.
static void collections_out_of_reach_are_freed(void **state) {
    test_agents *agents = *state;
    agents->agent_def.memory_cap = 1 << 16;
    agents_add(agents, "a",
               "!g(5000). +!g(0) <- .print(done). "
               "+!g(N) <- .set.create(S); .set.add_all(S, [N, f(S)]); .map.create(M); "
               "          .map.put(M, S, N); -+latest(M); !g(N - 1).");
    assert_string_equal(agents_run(agents), "done\n");
}

static void collections_within_reach_are_kept(void **state) {
    (void)state;
    assert_prints(
        "!main. "
        "+!make(X, S) <- .set.create(S); .set.add(S, X). "
        "+!hide(belief) <- !make(1, S); +held(S). "
        "+!hide(annotation) <- !make(2, S); +noted[with(S)]. "
        "+!hide(plan) <- !make(3, S); .add_plan({+!show <- .print(S)}). "
        "+!hide(collection) <- !make(4, S); !make(S, Outer); +outer(Outer). "
        "+!hide(intention) <- !make(5, S); .wait({+wake}); .print(S). "
        "+!main <- for (.member(W, [belief,annotation,plan,collection])) { !hide(W) }; "
        "  !!hide(intention); !make(6, Own); "
        "  .findall(S, .range(I, 1, 300) & .set.create(S) & .set.add(S, I), [First|_]); " CHURN
        "  ?held(A); ?noted[with(B)]; ?outer(C); .print(A, B, C, Own, First); !show; +wake.",
        "{1}{2}{{4}}{6}{1}\n{3}\n{5}\n");
}

static void a_flood_of_items_faults_the_agent(void **state) {
    test_agents *agents = *state;
    agents->agent_def.memory_cap = 1 << 16;
    agents_add(agents, "a", AGENTS_MAIN(".queue.create(Q); while (true) { .queue.add(Q, x) }"));
    agents_run(agents);
    assert_contains(agents->host.codes, "memory-cap@1:");
}

static const char busy_program[] = AGENTS_MAIN(
    SET("[b,a]") ".set_random_seed(20); .verbose(2); .map.create(M); .map.put(M, k, S); "
                 ".queue.create(Q, priority); .queue.add_all(Q, [3,1,2]); .set.copy(S, T); "
                 ".set.intersection(T, [a]); .replace(\"abc\", \"b+\", \"x\", R); .wait(10); "
                 ".set.add(S, c); .queue.add(Q, 0); .queue.create(N); .shuffle([z], Z); "
                 ".concat(M, Q, T, N, R, Z, Text); .log(fine, Text, math.random)");
static const char busy_output[] = "fine: {k->{a,b,c}}[0, 1, 2, 3]{a}[]axc[z]0.7320427537419555\n";

static void any_allocation_may_fail(void **state) {
    (void)state;
    for (int32_t refused = 1;; refused++) {
        test_agents agents;
        agents_open(&agents);
        agents_add(&agents, "a", busy_program);
        agents.host.fail_at = agents.host.allocations + refused;
        wits_status status = WITS_OK;
        for (wits_time now = 0; now < 40000 && status == WITS_OK; now += 20000) {
            const wits_tick_report *report = NULL;
            status = wits_crowd_tick(agents.crowd, now, &report);
        }
        bool spared = agents.host.allocations < agents.host.fail_at;
        agents_close(&agents);
        if (status == WITS_OK && !strstr(agents.host.codes, "out-of-memory")) {
            assert_string_equal(agents.printed, busy_output);
        }
        if (spared) {
            assert_true(refused > 5);
            return;
        }
    }
}

static void an_unbound_set_or_map_is_created(void **state) {
    (void)state;
    assert_steps_print(".set.add_all(A, [b,a]); .set.add(B, a); .set.difference(C, [a]); "
                       ".map.put(M, a, 1); .print(A, B, C, M)",
                       "{a,b}{a}{}{a->1}\n");
    assert_steps_print(".set.clear(S); .map.get(M, a, V, none); .print(S, M, V)", "{}{}none\n");
    assert_answers(".set.add_all(S, [2]) & .set.add(S, 1) & .member(R, S)", "[1,2]");
    assert_steps_fail(".queue.add(Q, a)", "a queue that this agent has created");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_set_is_ordered_and_has_no_repeats),
        cmocka_unit_test(an_item_keeps_variables_of_its_own),
        cmocka_unit_test(a_map_holds_a_value_for_each_key),
        cmocka_unit_test(a_queue_gives_the_oldest_or_the_least),
        cmocka_unit_test(random_changes_agree_with_lists),
        cmocka_unit_test(a_wrong_argument_is_explained),
        cmocka_unit_test(a_collection_may_hold_itself),
        test_with_agents(a_collection_is_sent_as_a_list),
        test_with_agents(collections_out_of_reach_are_freed),
        cmocka_unit_test(collections_within_reach_are_kept),
        test_with_agents(a_flood_of_items_faults_the_agent),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(an_unbound_set_or_map_is_created),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
