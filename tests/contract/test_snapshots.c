// Copies and saves are exact, and a bad image changes nothing.
#include "contract/stage.h"
#include "support/image.h"

static stage on;
static stage twin;
static stage earlier;
static test_image image;
static test_image again;

static void assert_lockstep(uint32_t ticks) {
    while (ticks-- > 0) {
        on.work = twin.work = 0;
        stage_play(&on, 1);
        stage_play(&twin, 1);
        assert_int_equal(stage_hash(&twin), stage_hash(&on));
        assert_int_equal(twin.work, on.work);
        assert_int_equal(wits_agent_memory(twin.agents[0]), wits_agent_memory(on.agents[0]));
    }
}

static void copy_the_world(void) {
    memcpy(twin.actors, on.actors, sizeof on.actors);
    twin.now = on.now;
}

static void move_crowd_by_copy(void) {
    wits_copy *copy = NULL;
    assert_ok(wits_copy_create(on.test->host.runtime, &copy));
    assert_ok(wits_crowd_copy(on.crowd, copy));
    assert_ok(wits_crowd_rollback(twin.crowd, copy));
    wits_copy_destroy(copy);
    for (uint32_t i = 0; i < twin.count; i++) {
        assert_ok(wits_agent_set_user(twin.agents[i], &twin.actors[i]));
    }
}

static void move_crowd_by_save(void) {
    save_crowd(on.crowd, &image);
    wits_restore_def def = restore_def_for(&image);
    assert_ok(wits_crowd_restore(twin.crowd, &def));
    save_crowd(twin.crowd, &again);
    assert_same_image(&image, &again);
}

// Busy actors always have timers, mail and facts on the way, and a counter has paused work.
static void run_twins(contract *test, void (*move)(void)) {
    stage *const stages[] = {&on, &twin};
    wits_crowd_def crowd = wits_crowd_defaults();
    wits_agent_def slow = wits_agent_defaults();
    slow.budget = 3;
    for (size_t i = 0; i < WT_COUNT(stages); i++) {
        crowd.seed = i;
        crowd.threads = (uint32_t)i + 1;
        crowd.parallel_threshold = 2;
        stage_open(stages[i], test, &crowd);
        stage_fill(stages[i], 3);
        stage_add(stages[i], test->sources->counter, &slow);
    }
    for (uint32_t round = 0; round < 30; round++) {
        stage_play(&on, round % 4);
        move();
        copy_the_world();
        assert_lockstep(7);
    }
    assert_true(on.actors[0].messages > 20);
    assert_string_equal(test->host.log, "");
    stage_close(&on);
    stage_close(&twin);
}

static void a_copy_of_a_crowd_runs_in_lockstep_with_it(void **state) {
    run_twins(*state, move_crowd_by_copy);
}

static void a_save_of_a_crowd_runs_in_lockstep_with_it(void **state) {
    run_twins(*state, move_crowd_by_save);
}

static actor *start_caller(contract *test) {
    stage_open(&on, test, NULL);
    actor *caller = stage_add(&on, test->sources->caller, NULL);
    assert_ok(wits_agent_assert(on.agents[0], wits_atom("awake"), WITS_SOURCE_SELF));
    assert_ok(wits_agent_post(on.agents[0], wits_entity(LANDMARK), WITS_SECONDS(3)));
    stage_tick(&on, A_WHILE);
    assert_ok(wits_agent_send(on.agents[0], "a0", "whisper", wits_string("unread")));
    return caller;
}

// What follows outgrows the agent's heap. Shared facts are the crowd's, so they are cleared.
static uint64_t play_on(actor *caller) {
    caller->busy = caller->hoards = true;
    stage_play(&on, 60);
    assert_ok(wits_crowd_retract(on.crowd, wits_any()));
    return caller->hash;
}

static void an_agent_goes_back_with_restored_hooks_and_no_start_or_stop(void **state) {
    contract *test = *state;
    actor *caller = start_caller(test);
    wits_copy *copy = NULL;
    assert_ok(wits_copy_create(test->host.runtime, &copy));
    assert_ok(wits_agent_copy(on.agents[0], copy));
    save_agent(on.agents[0], &image);
    wits_restore_def def = restore_def_for(&image);
    earlier = on;
    uint64_t future = play_on(caller);
    for (int round = 0; round < 4; round++) {
        on = earlier;
        caller->steps = 0;
        assert_ok(round % 2 ? wits_agent_restore(on.agents[0], &def)
                            : wits_agent_rollback(on.agents[0], copy));
        assert_int_equal(caller->hash, earlier.actors[0].hash);
        assert_int_equal(caller->restorations, 1);
        assert_int_equal(caller->steps, earlier.actors[0].steps);
        assert_int_equal(play_on(caller), future);
    }
    wits_copy_destroy(copy);
    stage_close(&on);
}

static uint64_t add_a_thousand(void *context, uint64_t saved) {
    (void)context;
    return saved + 1000;
}

static void entities_are_remapped_in_storage_facts_and_timers(void **state) {
    const actor *caller = start_caller(*state);
    uint64_t cells[16];
    wits_scratch scratch = {cells, WT_COUNT(cells), 0};
    wits_value before = wits_entity(LANDMARK);
    wits_value after = wits_entity(LANDMARK + 1000);
    wits_agent agent = on.agents[0];
    assert_ok(wits_agent_assert(agent, wits_term(&scratch, "at", &before, 1), WITS_SOURCE_SELF));
    save_agent(agent, &image);
    wits_restore_def def = restore_def_for(&image);
    def.remap_entity = add_a_thousand;
    assert_ok(wits_agent_restore(agent, &def));
    assert_int_equal(caller->target, LANDMARK + 1000);
    assert_ok(wits_agent_retract(agent, wits_term(&scratch, "at", &after, 1)));
    assert_ok(wits_agent_cancel(agent, after));
    stage_tick(&on, A_WHILE);
    assert_int_equal(caller->starts[WALK], 1);
    stage_close(&on);
}

static void a_save_carries_over_into_an_edited_brain_with_a_report(void **state) {
    contract *test = *state;
    actor *caller = start_caller(test);
    save_agent(on.agents[0], &image);
    wits_restore_def def = restore_def_for(&image);
    earlier = on;

    stage_reload(&on, test->sources->caller, test->sources->errand_resting);
    on = earlier;
    test_host_clear_log(&test->host);
    assert_ok(wits_agent_restore(on.agents[0], &def));
    assert_contains(test->host.log, "note: the action 'walk' does not carry over");
    assert_int_equal(caller->restorations, 0);
    assert_ok(wits_agent_retract(on.agents[0], wits_atom("awake")));

    stage_reload(&on, test->sources->caller, test->sources->errand_extended);
    assert_ok(wits_agent_restore(on.agents[0], &def));
    assert_string_equal(test->host.log, "");
    stage_tick(&on, A_WHILE);
    assert_int_equal(caller->starts[WALK], 1);
    assert_int_equal(caller->steps, caller->runs[WALK]);
    stage_close(&on);
}

// Returns whether `bad` was refused. If not, it made some sense, so it must run.
static bool offer(const test_image *bad) {
    test_host_clear_log(&on.test->host);
    wits_restore_def def = restore_def_for(bad);
    wits_status status = wits_agent_restore(on.agents[0], &def);
    if (status == WITS_OK) {
        stage_tick(&on, 3);
        def = restore_def_for(&image);
        assert_ok(wits_agent_restore(on.agents[0], &def));
        on = earlier;
        return false;
    }
    assert_int_equal(status, WITS_ERROR_INPUT);
    assert_contains(on.test->host.log, "error: ");
    assert_int_equal(on.actors[0].restorations, 0);
    save_agent(on.agents[0], &again);
    assert_same_image(&image, &again);
    return true;
}

static void a_bad_image_is_refused_and_leaves_the_agent_as_it_was(void **state) {
    static test_image bad;
    start_caller(*state);
    save_agent(on.agents[0], &image);
    earlier = on;
    size_t refused = 0;
    // Each offer costs in proportion to the image, so a large one is sampled.
    size_t stride = 1 + image.size * image.size / 1000000;
    for (size_t at = 0; at < image.size; at += stride) {
        bad = image;
        bad.size = at;
        assert_true(offer(&bad));
        if (at >= 4) {
            repair_checksum(&bad);
            assert_true(offer(&bad));
        }
        static const unsigned char flips[] = {0x01, 0x06, 0x80};
        for (size_t i = 0; i < WT_COUNT(flips); i++) {
            bad = image;
            bad.bytes[at] ^= flips[i];
            assert_true(offer(&bad));
            repair_checksum(&bad);
            refused += offer(&bad);
        }
    }
    assert_true(refused > image.size / stride / 4);
    stage_close(&on);
}

static void a_save_of_an_agent_that_ended_with_an_action_open_is_refused(void **state) {
    static test_image bad;
    static const char field[] = "outcome\3";
    start_caller(*state);
    save_agent(on.agents[0], &image);
    earlier = on;
    bad = image;
    size_t at = 0;
    while (memcmp(bad.bytes + at, field, strlen(field)) != 0) {
        assert_true(++at + sizeof field < bad.size);
    }
    bad.bytes[at + strlen(field)] = WITS_TICK_FINISHED * 2;
    repair_checksum(&bad);
    assert_true(offer(&bad));
    stage_close(&on);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_of_a_crowd_runs_in_lockstep_with_it),
        cmocka_unit_test(a_save_of_a_crowd_runs_in_lockstep_with_it),
        cmocka_unit_test(an_agent_goes_back_with_restored_hooks_and_no_start_or_stop),
        cmocka_unit_test(entities_are_remapped_in_storage_facts_and_timers),
        cmocka_unit_test(a_save_carries_over_into_an_edited_brain_with_a_report),
        cmocka_unit_test(a_bad_image_is_refused_and_leaves_the_agent_as_it_was),
        cmocka_unit_test(a_save_of_an_agent_that_ended_with_an_action_open_is_refused),
    };
    return contract_run(tests, WT_COUNT(tests));
}
