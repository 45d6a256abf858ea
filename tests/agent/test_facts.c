// An agent's own facts and its crowd's, as the host sees them.
#include "agent/troupe.h"

static void learn(wits_agent agent, wits_value fact) {
    assert_ok(wits_agent_assert(agent, fact, WITS_SOURCE_SELF));
}

static void facts_are_held_once_in_order_with_their_sources(void **state) {
    (void)state;
    wits_agent ann = cast(NULL);
    assert_ok(wits_crowd_assert(troupe.crowd, VALUE("at(3,3)")));
    learn(ann, VALUE("at(1,2)"));
    learn(ann, VALUE("at(2,2)"));
    assert_ok(wits_agent_assert(ann, VALUE("at(1,2)"), WITS_SOURCE_MAIL));
    assert_string_equal(facts_of(ann, "_"), "at(1,2) at(2,2) *at(3,3) ");
    assert_string_equal(facts_of(ann, "at(A,A)"), "at(2,2) *at(3,3) ");
    assert_string_equal(facts_of(cast(NULL), "_"), "*at(3,3) ");

    wits_cursor cursor = {0};
    assert_true(wits_agent_query(ann, wits_any(), &cursor));
    assert_int_equal(cursor.sources, WITS_SOURCE_SELF | WITS_SOURCE_MAIL);
    assert_ok(wits_agent_retract(ann, VALUE("at(_,_)")));
    assert_int_equal(wits_agent_retract(ann, VALUE("at(_,_)")), WITS_ERROR_NOT_FOUND);
    assert_string_equal(facts_of(ann, "_"), "*at(3,3) ");
}

static void what_is_no_fact_is_refused_and_faults_nobody(void **state) {
    (void)state;
    wits_agent ann = cast(NULL);
    const wits_value wrong[] = {wits_number(1), VALUE("[a]"), wits_value_of_kind(WITS_INVALID)};
    for (size_t i = 0; i < WT_COUNT(wrong); i++) {
        assert_int_equal(wits_agent_assert(ann, wrong[i], WITS_SOURCE_SELF), WITS_ERROR_ARGUMENT);
        assert_int_equal(wits_agent_share(ann, wrong[i]), WITS_ERROR_ARGUMENT);
        assert_int_equal(wits_crowd_assert(troupe.crowd, wrong[i]), WITS_ERROR_ARGUMENT);
    }
    assert_int_equal(wits_agent_assert(ann, VALUE("a"), (wits_source)3), WITS_ERROR_ARGUMENT);
    assert_int_equal(tick(0)->ticked, 1);
}

static void change_the_weather(const wits_call *call) {
    assert_ok(wits_agent_unshare(call->agent, VALUE("sky(_)")));
    assert_int_equal(wits_agent_unshare(call->agent, VALUE("sky(_)")), WITS_ERROR_NOT_FOUND);
    assert_ok(wits_agent_share(call->agent, VALUE("sky(red)")));
    assert_ok(wits_agent_share(call->agent, VALUE("sky(grey)")));
    assert_ok(wits_agent_share(call->agent, VALUE("sky(grey)")));
    assert_ok(wits_agent_unshare(call->agent, VALUE("sky(red)")));
    assert_string_equal(facts_of(call->agent, "_"), "*wind *sky(grey) ");
}

static void see_the_old_weather(const wits_call *call) {
    assert_string_equal(facts_of(call->agent, "_"), "*sky(blue) *wind ");
}

static void an_author_sees_its_change_at_once_and_others_after_the_tick(void **state) {
    (void)state;
    wits_agent ann = cast(NULL);
    wits_agent bob = cast(NULL);
    assert_ok(wits_crowd_assert(troupe.crowd, VALUE("sky(blue)")));
    assert_ok(wits_crowd_assert(troupe.crowd, VALUE("wind")));
    part_of(bob)->on_run = see_the_old_weather;
    tick_with(ann, change_the_weather);
    assert_string_equal(facts_of(bob, "_"), "*wind *sky(grey) ");
}

static void hold_a_pending_fact(const wits_call *call) {
    wits_cursor cursor = {0};
    assert_ok(wits_agent_share(call->agent, VALUE("first(one)")));
    assert_true(wits_agent_query(call->agent, wits_any(), &cursor));
    for (int i = 0; i < 200; i++) {
        assert_ok(wits_agent_send(call->agent, NULL, NULL, cursor.fact));
    }
    assert_shows(cursor.fact, "first(one)");
}

static void a_fact_that_is_not_committed_yet_stays_readable_for_the_turn(void **state) {
    (void)state;
    tick_with(cast(NULL), hold_a_pending_fact);
}

static void a_cursor_survives_edits_ticks_and_a_rollback(void **state) {
    (void)state;
    wits_agent ann = cast(NULL);
    for (int i = 1; i <= 5; i++) {
        learn(ann, VALUE("n(%d)", i));
    }
    wits_copy *copy = NULL;
    assert_ok(wits_copy_create(troupe.host.runtime, &copy));
    assert_ok(wits_agent_copy(ann, copy));
    wits_cursor cursor = {0};
    assert_true(wits_agent_query(ann, VALUE("n(_)"), &cursor));
    assert_ok(wits_agent_retract(ann, cursor.fact));
    assert_ok(wits_agent_retract(ann, VALUE("n(2)")));
    for (int i = 6; i < 200; i++) {
        learn(ann, VALUE("n(%d)", i));
    }
    tick(0);
    assert_true(wits_agent_query(ann, VALUE("n(_)"), &cursor));
    assert_shows(cursor.fact, "n(3)");
    assert_ok(wits_agent_rollback(ann, copy));
    for (int i = 4; i <= 5; i++) {
        assert_true(wits_agent_query(ann, VALUE("n(_)"), &cursor));
        assert_true(wits_value_equal(cursor.fact, VALUE("n(%d)", i)));
    }
    assert_false(wits_agent_query(ann, VALUE("n(_)"), &cursor));
    wits_copy_destroy(copy);
}

static void share_many(const wits_call *call) {
    for (int i = 0; i < 100; i++) {
        assert_ok(wits_agent_share(call->agent, VALUE("n(%d)", i)));
    }
}

static void who_passes_the_shared_cap_faults(void **state) {
    (void)state;
    wits_crowd_def def = wits_crowd_defaults();
    def.shared_memory_cap = 1000;
    use_crowd(def);
    cast(NULL);
    wits_agent ann = cast(NULL);
    assert_int_equal(tick_with(ann, share_many)->ended_count, 1);
    assert_string_equal(troupe.host.codes, "crowd-full@1:6 ");
    assert_int_equal(part_of(ann)->open, 0);
    assert_int_equal(wits_crowd_assert(troupe.crowd, VALUE("n(-1)")), WITS_ERROR_LIMIT);
    assert_int_equal(tick(1)->ticked, 1);
}

static void search_without_memory(const wits_call *call) {
    wits_cursor cursor = {0};
    troupe.host.fail_at = troupe.host.allocations + 1;
    assert_false(wits_agent_query(call->agent, VALUE("n(A)"), &cursor));
}

static void a_search_that_lacks_memory_is_a_fault_and_not_a_miss(void **state) {
    (void)state;
    wits_agent ann = cast(NULL);
    learn(ann, VALUE("n(1)"));
    part_of(ann)->on_run = search_without_memory;
    assert_int_equal(wits_crowd_tick(troupe.crowd, 0, NULL), WITS_ERROR_MEMORY);
    assert_string_equal(troupe.host.codes, "out-of-memory@1:6 ");
}

static void a_fact_can_go_before_the_others(void **state) {
    (void)state;
    wits_agent ann = cast(NULL);
    assert_ok(wits_agent_assert(ann, VALUE("at(1)"), WITS_SOURCE_SELF));
    assert_ok(wits_agent_assert_first(ann, VALUE("at(2)"), WITS_SOURCE_SELF));
    assert_ok(wits_agent_assert_first(ann, VALUE("at(1)"), WITS_SOURCE_SELF));
    assert_string_equal(facts_of(ann, "at(_)"), "at(2) at(1) ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_troupe(facts_are_held_once_in_order_with_their_sources),
        test_with_troupe(what_is_no_fact_is_refused_and_faults_nobody),
        test_with_troupe(an_author_sees_its_change_at_once_and_others_after_the_tick),
        test_with_troupe(a_fact_that_is_not_committed_yet_stays_readable_for_the_turn),
        test_with_troupe(a_cursor_survives_edits_ticks_and_a_rollback),
        test_with_troupe(who_passes_the_shared_cap_faults),
        test_with_troupe(a_search_that_lacks_memory_is_a_fault_and_not_a_miss),
        test_with_troupe(a_fact_can_go_before_the_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
