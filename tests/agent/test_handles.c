// Calls with a stale handle, at the wrong time or with a wrong def are refused.
#include "agent/troupe.h"

static void assert_idle_calls_give(wits_agent agent, wits_status status) {
    size_t size = 0;
    wits_restore_def restore = wits_restore_defaults();
    assert_int_equal(wits_agent_destroy(agent), status);
    assert_int_equal(wits_agent_restart(agent), status);
    assert_int_equal(wits_agent_reload(agent, troupe.brain, NULL), status);
    assert_int_equal(wits_agent_set_traced(agent, true), status);
    assert_int_equal(wits_agent_copy(agent, NULL), status);
    assert_int_equal(wits_agent_rollback(agent, NULL), status);
    assert_int_equal(wits_agent_save(agent, NULL, 0, &size), status);
    assert_int_equal(wits_agent_restore(agent, &restore), status);
    assert_int_equal(wits_agent_tick(agent, 0), WITS_TICK_NONE);
}

static void assert_own_calls_give(wits_agent agent, wits_status status) {
    wits_value fact = wits_atom("x");
    wits_agent_def def = role(NULL);
    wits_cursor cursor = {0};
    assert_int_equal(wits_agent_assert(agent, fact, WITS_SOURCE_SELF), status);
    assert_int_equal(wits_agent_share(agent, fact), status);
    assert_int_equal(wits_agent_query(agent, fact, &cursor), status == WITS_OK);
    assert_int_equal(wits_agent_retract(agent, fact), status);
    assert_int_equal(wits_agent_unshare(agent, fact), status);
    assert_int_equal(wits_agent_post(agent, fact, 0), status);
    assert_int_equal(wits_agent_cancel(agent, fact), status);
    assert_int_equal(wits_agent_send(agent, NULL, NULL, fact), status);
    assert_int_equal(wits_agent_offer(agent, "x"), status);
    assert_int_equal(wits_agent_withdraw(agent, "x"), status);
    assert_int_equal(wits_agent_sleep(agent, 0), status);
    assert_int_equal(wits_agent_spawn(agent, &def), status);
    assert_int_equal(wits_agent_kill(agent, "bob"), status);
}

static void a_handle_stays_stale_when_its_slot_is_used_again(void **state) {
    (void)state;
    wits_agent gone = cast("ann");
    assert_ok(wits_agent_destroy(gone));
    assert_false(wits_agent_exists(wits_crowd_find(troupe.crowd, "ann")));
    wits_agent heir = cast("ann");
    assert_int_equal(heir.index, gone.index);
    const wits_agent stale[] = {gone, {0}, {troupe.crowd, 99, 1}};
    for (size_t i = 0; i < WT_COUNT(stale); i++) {
        assert_idle_calls_give(stale[i], WITS_ERROR_STALE);
        assert_own_calls_give(stale[i], WITS_ERROR_STALE);
        assert_int_equal(wits_agent_set_user(stale[i], NULL), WITS_ERROR_STALE);
        assert_false(wits_agent_name(stale[i]) || wits_agent_user(stale[i]) ||
                     wits_agent_brain(stale[i]) || wits_agent_fault(stale[i]) ||
                     wits_agent_memory(stale[i]) || wits_agent_random(stale[i]) > 0 ||
                     wits_agent_actions(stale[i], NULL, 0));
    }
    assert_int_equal(wits_crowd_find(troupe.crowd, "ann").generation, heir.generation);
}

static void try_everything(const wits_call *call) {
    wits_crowd *crowd = call->agent.crowd;
    wits_agent_def def = role(NULL);
    size_t size = 0;
    assert_idle_calls_give(call->agent, WITS_ERROR_BUSY);
    assert_own_calls_give(wits_crowd_find(crowd, "bob"), WITS_ERROR_BUSY);
    assert_own_calls_give(call->agent, WITS_OK);
    assert_int_equal(wits_crowd_tick(crowd, 0, NULL), WITS_ERROR_BUSY);
    assert_int_equal(wits_agent_create(crowd, &def, NULL), WITS_ERROR_BUSY);
    assert_int_equal(wits_crowd_assert(crowd, wits_atom("x")), WITS_ERROR_BUSY);
    assert_int_equal(wits_crowd_retract(crowd, wits_any()), WITS_ERROR_BUSY);
    assert_int_equal(wits_crowd_save(crowd, NULL, 0, &size), WITS_ERROR_BUSY);
    assert_int_equal(wits_crowd_restore(crowd, NULL), WITS_ERROR_BUSY);
    assert_int_equal(wits_crowd_set_tracer(crowd, (wits_tracer){0}), WITS_ERROR_BUSY);
}

static void a_callback_may_use_only_its_own_agent(void **state) {
    (void)state;
    wits_agent ann = cast("ann");
    wits_agent bob = cast("bob");
    tick_with(ann, try_everything);
    assert_false(wits_agent_exists(bob));

    bob = cast("bob");
    part_of(ann)->on_stop = try_everything;
    assert_ok(wits_agent_destroy(ann));
    assert_false(wits_agent_exists(bob));
}

static void assert_not_created(wits_agent_def def, const char *codes) {
    wits_agent agent;
    test_host_clear_log(&troupe.host);
    assert_int_equal(wits_agent_create(troupe.crowd, &def, &agent), WITS_ERROR_ARGUMENT);
    assert_false(wits_agent_exists(agent));
    assert_string_equal(troupe.host.codes, codes);
}

static void a_wrong_def_or_time_is_refused(void **state) {
    (void)state;
    cast("ann");
    assert_not_created(role("ann"), "name-in-use ");
    assert_not_created(wits_agent_defaults(), "bad-definition ");
    wits_value extra = wits_nil();
    wits_agent_def defs[] = {role(NULL), role(NULL), role(NULL)};
    defs[0].budget = 0;
    defs[1].period = -1;
    defs[2].args = &extra;
    defs[2].arg_count = 1;
    for (size_t i = 0; i < WT_COUNT(defs); i++) {
        assert_not_created(defs[i], "bad-definition ");
    }
    assert_int_equal(wits_crowd_tick(troupe.crowd, -1, NULL), WITS_ERROR_ARGUMENT);
    assert_int_equal(wits_crowd_tick(troupe.crowd, WITS_NEVER, NULL), WITS_ERROR_ARGUMENT);
    assert_int_equal(tick(0)->ticked, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_troupe(a_handle_stays_stale_when_its_slot_is_used_again),
        test_with_troupe(a_callback_may_use_only_its_own_agent),
        test_with_troupe(a_wrong_def_or_time_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
