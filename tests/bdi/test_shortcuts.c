// An agent with long lists gets indexes, and does just what it would have done by walking them.
#include "agent/crowd.h"
#include "bdi/agents.h"
#include "engines/bdi/shortcuts.h"

enum {
    KEYS = 300
};

static bdi_rank_key key_number(uint32_t number) {
    return (bdi_rank_key){number / 100, (int64_t)(number / 10 % 10) - 5, number % 10};
}

static void assert_ranks(const wt_heap *heap, wt_ref root, const bool *there, uint32_t number) {
    uint32_t lesser = 0;
    uint32_t before = KEYS;
    for (uint32_t i = 0; i < number; i++) {
        lesser += there[i];
        before = there[i] ? i : before;
    }
    uint32_t next = number;
    while (next < KEYS && !there[next]) {
        next++;
    }
    bdi_rank rank = wt_bdi_rank(heap, root, key_number(number));
    assert_int_equal(rank.lesser, lesser);
    assert_int_equal(rank.before ? rank.before->item : KEYS, before);
    assert_int_equal(rank.next ? rank.next->item : KEYS, next / 100 == number / 100 ? next : KEYS);
}

static void a_ranking_agrees_with_an_array(void **state) {
    test_agents *agents = *state;
    wt_heap *heap = wt_heap_create(&agents->host.runtime->allocator, 8, 0, 1 << 20);
    bool there[KEYS] = {false};
    wt_ref root = 0;
    for (uint64_t step = 0; step < 4000; step++) {
        uint32_t number = (uint32_t)(wt_scramble(step) % KEYS);
        if (there[number]) {
            wt_bdi_remove_ranked(heap, &root, key_number(number));
        } else {
            assert_ok(wt_bdi_add_ranked(heap, &root, key_number(number), number, &(wt_ref){0}));
        }
        there[number] = !there[number];
        assert_ranks(heap, root, there, (uint32_t)(wt_scramble(~step) % KEYS));
    }
    assert_int_equal(heap->live, 0);
    wt_heap_destroy(heap);
}

static uint32_t depth_of(const wt_heap *heap, wt_ref root) {
    const bdi_ranked *at = wt_at_or_null(heap, root);
    uint32_t lesser = at ? depth_of(heap, at->below[0]) : 0;
    uint32_t greater = at ? depth_of(heap, at->below[1]) : 0;
    return (at != NULL) + WT_MAX(lesser, greater);
}

static void a_ranking_stays_shallow_though_its_keys_come_in_order(void **state) {
    test_agents *agents = *state;
    wt_heap *heap = wt_heap_create(&agents->host.runtime->allocator, 8, 0, 1 << 20);
    wt_ref root = 0;
    for (uint32_t i = 0; i < 20000; i++) {
        assert_ok(wt_bdi_add_ranked(heap, &root, (bdi_rank_key){0, i, 0}, i, &(wt_ref){0}));
        if (i >= 4096) {
            wt_bdi_remove_ranked(heap, &root, (bdi_rank_key){0, i - 4096, 0});
        }
    }
    assert_in_range(depth_of(heap, root), 13, 40);
    wt_heap_destroy(heap);
}

static const bdi_shortcuts *shortcuts_of(wits_agent agent) {
    const wt_member *member = wt_member_of(agent);
    const wt_activation_record *record = wt_at(member->heap, wt_mind_of(member)->root);
    return wt_at_or_null(member->heap, ((const bdi_state *)record->state)->shortcuts);
}

static void save_and_restore(wits_agent agent) {
    wits_restore_def def = wits_restore_defaults();
    wits_agent_save(agent, NULL, 0, &def.byte_count);
    void *bytes = test_malloc(def.byte_count);
    assert_ok(wits_agent_save(agent, bytes, def.byte_count, &def.byte_count));
    def.bytes = bytes;
    assert_ok(wits_agent_restore(agent, &def));
    test_free(bytes);
}

// The figures are those of a build in which BDI_LONG_WALK is too large to reach.
static void assert_as_if_walked(const char *program, uint64_t work, uint32_t printed) {
    static test_agents agents;
    for (int restores = 0; restores < 2; restores++) {
        agents_open(&agents);
        agents.agent_def.budget = 500;
        agents.agent_def.memory_cap = 1 << 22;
        wits_agent agent = agents_add(&agents, "a", program);
        bool indexed = false;
        for (uint32_t tick = 1; agents_tick(&agents); tick++) {
            indexed |= shortcuts_of(agent) != NULL;
            if (restores && tick % 16 == 0) {
                save_and_restore(agent);
            }
        }
        agents_close(&agents);
        assert_string_equal(agents.host.log, "");
        assert_int_equal(agents.work, work);
        assert_int_equal(wt_crc32(0, agents.printed, strlen(agents.printed)), printed);
        assert_true(indexed);
    }
}

#define SLEEPERS                                                                                   \
    "!start. +!start <- for (.range(I, 1, 200)) { !!serve(I, I mod 10) }; .wait(5);\n"             \
    "  .suspend(serve(30, _)); .suspend(serve(36, _));\n"                                          \
    "  for (.range(J, 1, 200)) { I = J * 37 mod 201; +ready(I); +done(job, I); +count(I);\n"       \
    "    if (J mod 50 == 0) { +bell; -bell; !!ask(_, I); .drop_intention(serve(J + 1, _)) } };\n"  \
    "  +ready(_); .resume(serve(30, _)); .resume(serve(36, _)); .print(end).\n"                    \
    "+!ask(_, _).\n"                                                                               \
    "+!serve(I, 0) <- .wait({+ready(I)}); .print(I).\n"                                            \
    "+!serve(I, 1) <- .wait({+ready(I)}, I * 13 mod 7 * 20, T); .print(I, \" \", T).\n"            \
    "+!serve(I, 2) <- .wait({+done(_, I)[source(self)]}); .print(I).\n"                            \
    "+!serve(I, 3) <- .wait(\"-bell\", 900 - I mod 3, _); .print(I).\n"                            \
    "+!serve(I, 4) <- .wait({+!ask(f(I), _)}); .print(I).\n"                                       \
    "+!serve(I, 5) <- .wait({+ready(_)}); .wait({+done(job, I - 1)}, 40, _); .print(I).\n"         \
    "+!serve(I, 6) : I < 40 <- .wait(count(I)); .print(I).\n"                                      \
    "+!serve(I, _) <- .wait(I * 29 mod 31); .wait(200 - I); .print(I).\n"

static void many_sleepers_wake_in_the_order_of_their_queues(void **state) {
    (void)state;
    assert_as_if_walked(SLEEPERS, 35706, 2703237007);
}

static void some_may_await_any_event_or_the_state_of_a_goal(void **state) {
    (void)state;
    assert_as_if_walked(SLEEPERS "!spy. +!spy <- .wait(20); .wait({+Any}); .print(any);\n"
                                 "  .wait(\"^!serve(_, 0)[state(executing)]\"); .print(seen).\n"
                                 "^!serve(I, 0)[state(executing)] <- .print(on, I).",
                        51198, 3470545284);
}

static void many_added_plans_and_rules_are_tried_in_their_order(void **state) {
    (void)state;
    assert_as_if_walked(
        "!learn. +!learn <- for (.range(I, 1, 90)) { K = I mod 30; .concat(s, K, Name);\n"
        "    .term2string(G, Name); .concat(\"@l\", I, \" +!\", Name, \" <- .print(\", I, \").\", "
        "P);\n"
        "    if (I mod 4 == 0) { .add_plan(P, self, begin) } else { .add_plan(P) };\n"
        "    if (I mod 7 == 0) { .add_plan(P) };\n"
        "    if (I mod 9 == 0) { .concat(l, I - 3, L); .remove_plan(L) };\n"
        "    if (I == 70) { .add_plan({+!Any : Any == s15 <- .print(any)}, self, begin) };\n"
        "    +{ fits(I, X) :- X = I * 2 }; !G };\n"
        "  .findall(X, fits(_, X), All); .print(All); .abolish(fits(_, _)); !s3.",
        10380, 786787013);
}

static wits_status learn_and_sleep(void *context) {
    test_agents *agents = context;
    wits_agent agent = {0};
    wits_status status =
        agents_try_add(agents, "a",
                       "!go. +!go <- for (.range(I, 1, 300)) { .add_plan({+!use(I)}); !!nap(I) }.\n"
                       "+!nap(I) <- .wait({+call(I)}, 900 - I, _).",
                       &agent);
    for (int tick = 0; status == WITS_OK && tick < 3; tick++) {
        status = wits_crowd_tick(agents->crowd, 0, NULL);
    }
    if (status == WITS_OK && !wits_agent_fault(agent)) {
        assert_int_equal(shortcuts_of(agent)->sleeper_count, 300);
    }
    wits_agent_destroy(agent);
    return status;
}

static void any_allocation_may_fail_while_they_are_indexed(void **state) {
    test_agents *agents = *state;
    agents->agent_def.budget = 100000;
    agents->agent_def.memory_cap = 1 << 22;
    test_each_allocation_failing(&agents->host, learn_and_sleep, agents);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_agents(a_ranking_agrees_with_an_array),
        test_with_agents(a_ranking_stays_shallow_though_its_keys_come_in_order),
        cmocka_unit_test(many_sleepers_wake_in_the_order_of_their_queues),
        cmocka_unit_test(some_may_await_any_event_or_the_state_of_a_goal),
        cmocka_unit_test(many_added_plans_and_rules_are_tried_in_their_order),
        test_with_agents(any_allocation_may_fail_while_they_are_indexed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
