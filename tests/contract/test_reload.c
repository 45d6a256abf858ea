// An edit keeps what still exists, stops the rest exactly once, and says what it reset.
#include <stdio.h>

#include "contract/stage.h"

static stage on;

static void reload_twice(contract *test, const char *first, const char *const edits[2][2]) {
    const actor *walker = stage_start_walking(&on, test, first);
    stage_reload(&on, edits[0][0], edits[0][1]);
    assert_string_equal(test->host.log, "");
    stage_tick(&on, A_WHILE);
    assert_int_equal(walker->starts[WALK], 1);
    assert_true(walker->runs[WALK] > A_WHILE);
    assert_int_equal(walker->steps, walker->runs[WALK]);

    stage_reload(&on, edits[1][0], edits[1][1]);
    assert_int_equal(walker->stops[WALK][WITS_STOP_RELOADED], 1);
    assert_contains(test->host.codes, "action-dropped");
    stage_tick(&on, A_WHILE);
    assert_int_equal(walker->open[REST], 1);
    assert_int_equal(walker->restorations, 0);
    stage_close(&on);
}

static void a_reload_keeps_an_action_until_its_call_is_gone(void **state) {
    contract *test = *state;
    const contract_sources *in = test->sources;
    const char *const edits[2][2] = {{in->guard_extended, NULL}, {in->guard_resting, NULL}};
    reload_twice(test, in->guard, edits);
}

static void so_does_a_reload_of_a_called_brain(void **state) {
    contract *test = *state;
    const contract_sources *in = test->sources;
    const char *const edits[2][2] = {{in->caller, in->errand_extended},
                                     {in->caller, in->errand_resting}};
    reload_twice(test, in->caller, edits);
}

static void a_reload_that_drops_a_called_brain_stops_what_that_had_open(void **state) {
    contract *test = *state;
    const actor *caller = stage_start_walking(&on, test, test->sources->caller);
    stage_reload(&on, test->sources->guard_resting, NULL);
    assert_int_equal(caller->stops[WALK][WITS_STOP_RELOADED], 1);
    stage_close(&on);
}

// Whichever engine calls whichever, an edit of either keeps or stops the inner one's action.
static void a_brain_that_is_called_by_another_engine_is_reloaded_alike(void **state) {
    contract *test = *state;
    const contract_sources *own = test->sources;
    char own_path[sizeof test->errand_path];
    memcpy(own_path, test->errand_path, sizeof own_path);
    for (const contract_engine *other = contract_engines; other->engine; other++) {
        memset(test->host.files, 0, sizeof test->host.files);
        snprintf(test->errand_path, sizeof test->errand_path, "errand%s",
                 other->sources->extension);
        contract_sources mixed = *own;
        mixed.errand = other->sources->errand;
        test->sources = &mixed;
        const char *const edits[2][2] = {{own->caller, other->sources->errand_extended},
                                         {own->caller, other->sources->errand_resting}};
        reload_twice(test, own->caller, edits);
    }
    test->sources = own;
    memcpy(test->errand_path, own_path, sizeof own_path);
}

static void a_reload_of_the_same_text_changes_no_decision(void **state) {
    contract *test = *state;
    uint64_t hashes[2];
    for (int reloads = 0; reloads < 2; reloads++) {
        stage_open(&on, test, NULL);
        stage_add(&on, test->sources->guard, NULL)->busy = true;
        for (int tick = 0; tick < 60; tick++) {
            stage_play(&on, 1);
            if (reloads) {
                stage_reload(
                    &on, tick % 2 ? test->sources->guard : test->sources->guard_reformatted, NULL);
                assert_string_equal(test->host.log, "");
            }
        }
        assert_true(on.actors[0].starts[FLEE] > 0);
        hashes[reloads] = stage_hash(&on);
        stage_close(&on);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

// Three agents share a guard's brain, and a fourth has one of its own.
static wits_brain *start_crowd(contract *test) {
    stage_open(&on, test, NULL);
    for (int i = 0; i < 4; i++) {
        stage_add(&on, test->sources->guard, NULL);
    }
    wits_brain *shared = wits_agent_brain(on.agents[0]);
    assert_ok(wits_agent_reload(on.agents[1], shared, NULL));
    assert_ok(wits_agent_reload(on.agents[2], shared, NULL));
    stage_tick(&on, A_WHILE);
    return shared;
}

static void a_crowd_moves_the_agents_of_one_brain_and_tells_each_loss_once(void **state) {
    contract *test = *state;
    wits_brain *old = start_crowd(test);
    wits_brain *same = load(test, test->sources->guard, NULL);
    wits_brain *edited = load(test, test->sources->guard_resting, NULL);
    assert_int_equal(wits_brain_fingerprint(same), wits_brain_fingerprint(old));
    assert_int_not_equal(wits_brain_fingerprint(edited), wits_brain_fingerprint(old));
    assert_ok(wits_crowd_reload(on.crowd, &old, &edited, 1, NULL));
    assert_contains(test->host.codes, "action-dropped");
    assert_null(strstr(strstr(test->host.codes, "action-dropped") + 1, "action-dropped"));
    stage_tick(&on, A_WHILE);
    for (int i = 0; i < 4; i++) {
        assert_int_equal(on.actors[i].stops[WALK][WITS_STOP_RELOADED], i < 3);
        assert_int_equal(on.actors[i].open[REST], i < 3);
    }
    wits_brain_release(same);
    wits_brain_release(edited);
    stage_close(&on);
}

static wits_status move_crowd(void *edited) {
    wits_brain *old = wits_agent_brain(on.agents[0]);
    wits_brain *to = edited;
    wits_status status = wits_crowd_reload(on.crowd, &old, &to, 1, NULL);
    for (int i = 0; i < 3; i++) {
        assert_ptr_equal(wits_agent_brain(on.agents[i]), status == WITS_OK ? to : old);
        assert_int_equal(on.actors[i].open[WALK], wits_agent_brain(on.agents[i]) != to);
    }
    return status;
}

static void a_crowd_that_cannot_move_every_agent_moves_none(void **state) {
    contract *test = *state;
    start_crowd(test);
    wits_brain *edited = load(test, test->sources->guard_resting, NULL);
    test_each_allocation_failing(&test->host, move_crowd, edited);
    wits_brain_release(edited);
    stage_close(&on);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reload_keeps_an_action_until_its_call_is_gone),
        cmocka_unit_test(so_does_a_reload_of_a_called_brain),
        cmocka_unit_test(a_reload_that_drops_a_called_brain_stops_what_that_had_open),
        cmocka_unit_test(a_brain_that_is_called_by_another_engine_is_reloaded_alike),
        cmocka_unit_test(a_reload_of_the_same_text_changes_no_decision),
        cmocka_unit_test(a_crowd_moves_the_agents_of_one_brain_and_tells_each_loss_once),
        cmocka_unit_test(a_crowd_that_cannot_move_every_agent_moves_none),
    };
    return contract_run(tests, WT_COUNT(tests));
}
