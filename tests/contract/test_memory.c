// Steady ticks leave the host's allocator alone, and memory stays flat.
#include <stdlib.h>

#include "contract/stage.h"

static stage on;

// `make soak` asks for ten million.
static uint32_t soak_ticks(void) {
    const char *wanted = getenv("WITS_SOAK_TICKS");
    return wanted ? (uint32_t)strtoul(wanted, NULL, 10) : 10000;
}

static void ticks_stop_allocating_though_atoms_are_made_all_the_time(void **state) {
    contract *test = *state;
    for (uint32_t threads = 1; threads <= 2; threads++) {
        wits_crowd_def def = wits_crowd_defaults();
        def.threads = threads;
        def.parallel_threshold = 2;
        stage_open(&on, test, &def);
        stage_fill(&on, 2);
        stage_play(&on, 2000);
        int32_t allocations = test->host.allocations;
        uint32_t messages = on.actors[0].messages;
        stage_play(&on, 3000);
        assert_int_equal(test->host.allocations, allocations);
        assert_true(on.actors[0].messages > messages + 500);
        assert_true(wits_agent_memory(on.agents[0]) < 4096);
        stage_close(&on);
    }
}

// A rare peak of mail and timers may still add a segment to a heap.
static void memory_stays_flat_through_a_soak(void **state) {
    contract *test = *state;
    stage_open(&on, test, NULL);
    stage_fill(&on, 2);
    stage_play(&on, 2000);
    int32_t warm = test->host.live_bytes;
    stage_play(&on, soak_ticks());
    print_message("%d bytes once warm, and %d after %u more ticks\n", (int)warm,
                  (int)test->host.live_bytes, (unsigned)soak_ticks());
    assert_in_range(test->host.live_bytes, warm, warm + 8192);
    assert_true(!wits_agent_fault(on.agents[0]) && !wits_agent_fault(on.agents[1]));
    assert_true(on.actors[0].runs[WALK] > soak_ticks() / 4);
    stage_close(&on);
}

static void a_copy_that_is_used_again_allocates_nothing(void **state) {
    contract *test = *state;
    stage_open(&on, test, NULL);
    stage_add(&on, test->sources->caller, NULL);
    stage_play(&on, 100);
    wits_copy *of_agent = NULL;
    wits_copy *of_crowd = NULL;
    assert_ok(wits_copy_create(test->host.runtime, &of_agent));
    assert_ok(wits_copy_create(test->host.runtime, &of_crowd));
    for (int round = 0; round < 50; round++) {
        test->host.allocations = 0;
        assert_ok(wits_agent_copy(on.agents[0], of_agent));
        assert_ok(wits_crowd_copy(on.crowd, of_crowd));
        assert_ok(wits_agent_rollback(on.agents[0], of_agent));
        assert_ok(wits_crowd_rollback(on.crowd, of_crowd));
        stage_play(&on, 1);
        assert_int_equal(test->host.allocations > 0, round == 0);
    }
    wits_copy_destroy(of_agent);
    wits_copy_destroy(of_crowd);
    stage_close(&on);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ticks_stop_allocating_though_atoms_are_made_all_the_time),
        cmocka_unit_test(memory_stays_flat_through_a_soak),
        cmocka_unit_test(a_copy_that_is_used_again_allocates_nothing),
    };
    return contract_run(tests, WT_COUNT(tests));
}
