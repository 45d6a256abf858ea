// Rollback as a networked game does it, on 1,000 guards whose minds mix all five engines.
#include "base/hash.h"
#include "guards.h"
#include "support/support.h"

enum {
    LAG = 8, // Frames before the game learns what really happened.
    FRAMES = 8 * FRAMES_A_SECOND,
    FRAME_BUDGET = 1500 // An alarm overruns it, so searches are paused and guards wait their turn.
};

static keep castle;

static void open_keep(test_host *host, uint32_t threads) {
    wits_crowd_def def = wits_crowd_defaults();
    def.frame_budget = FRAME_BUDGET;
    def.threads = threads;
    def.parallel_threshold = 2;
    assert_ok(keep_open(&castle, host->runtime, WITS_SOURCE_DIR "/bench/guards", &def));
}

static void play_truly(uint32_t frames) {
    while (frames-- > 0) {
        assert_ok(keep_play(&castle, keep_alarms_by(castle.world.frame), NULL));
    }
}

// Of the world, and of all that the minds hold.
static uint64_t hash_everything(void) {
    size_t size = 0;
    assert_int_equal(wits_crowd_save(castle.crowd, NULL, 0, &size), WITS_ERROR_LIMIT);
    char *bytes = test_malloc(size);
    assert_ok(wits_crowd_save(castle.crowd, bytes, size, &size));
    uint64_t hash = wt_hash_bytes(keep_hash(&castle), bytes, size);
    test_free(bytes);
    return hash;
}

static void assert_every_engine_has_acted(void) {
    guard sum = {0};
    for (uint32_t i = 0; i < GUARD_COUNT; i++) {
        sum.attacks += castle.world.guards[i].attacks;
        sum.bandages += castle.world.guards[i].bandages;
        sum.reports += castle.world.guards[i].reports;
    }
    assert_true(sum.attacks > 50 && sum.bandages > 50 && sum.reports > 50);
}

static void going_back_8_ticks_on_every_frame_ends_as_a_straight_run_does(void **state) {
    test_host *host = *state;
    open_keep(host, 1);
    play_truly(FRAMES);
    assert_every_engine_has_acted();
    uint64_t straight = hash_everything();
    wits_crowd_destroy(castle.crowd);

    static keep_world known;
    wits_copy *minds = NULL;
    open_keep(host, 1);
    assert_ok(wits_copy_create(host->runtime, &minds));
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        play_truly(1);
        known = castle.world;
        assert_ok(wits_crowd_copy(castle.crowd, minds));
        // Every fourth guess is of an alarm that never comes, and the rest miss those that do.
        for (uint32_t ahead = 0; ahead < LAG; ahead++) {
            assert_ok(keep_play(&castle, known.alarm + (frame % 4 == 0), NULL));
        }
        assert_int_not_equal(memcmp(&castle.world.guards, &known.guards, sizeof known.guards), 0);
        castle.world = known;
        assert_ok(wits_crowd_rollback(castle.crowd, minds));
    }
    assert_int_equal(hash_everything(), straight);
    assert_string_equal(host->log, "");
    wits_copy_destroy(minds);
    wits_crowd_destroy(castle.crowd);
}

static void threads_make_no_difference(void **state) {
    uint64_t hashes[2];
    for (uint32_t i = 0; i < 2; i++) {
        open_keep(*state, 1 + 2 * i);
        play_truly(3 * FRAMES_A_SECOND);
        hashes[i] = hash_everything();
        wits_crowd_destroy(castle.crowd);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

// Makes one guard's heap grow, and replaces another guard with a newcomer.
static void change_two_guards(void) {
    wits_agent hoarder = wits_crowd_find(castle.crowd, "guard7");
    for (uint32_t i = 0; i < 500; i++) {
        uint64_t cells[8];
        wits_scratch scratch = {cells, 8, 0};
        wits_value number = wits_number(i);
        assert_ok(
            wits_agent_assert(hoarder, wits_term(&scratch, "seen", &number, 1), WITS_SOURCE_SELF));
    }
    wits_agent_def def = wits_agent_defaults();
    def.brain = wits_agent_brain(hoarder);
    def.name = "newcomer";
    def.user = &castle.world;
    assert_ok(wits_agent_destroy(wits_crowd_find(castle.crowd, "guard9")));
    assert_ok(wits_agent_create(castle.crowd, &def, NULL));
}

static void only_the_agents_that_have_changed_shape_are_allocated_again(void **state) {
    test_host *host = *state;
    static keep_world known;
    wits_copy *minds = NULL;
    open_keep(host, 1);
    play_truly(FRAMES_A_SECOND);
    assert_ok(wits_copy_create(host->runtime, &minds));
    assert_ok(wits_crowd_copy(castle.crowd, minds));
    known = castle.world;
    uint64_t before = hash_everything();

    change_two_guards();
    uint64_t changed = hash_everything();
    wits_status status = WITS_ERROR_MEMORY;
    int32_t refused = 0;
    while (status == WITS_ERROR_MEMORY) {
        assert_int_equal(hash_everything(), changed);
        host->fail_at = host->allocations + ++refused;
        status = wits_crowd_rollback(castle.crowd, minds);
        host->fail_at = 0;
    }
    assert_ok(status);
    assert_in_range(refused, 2, 30);
    castle.world = known;
    assert_int_equal(hash_everything(), before);
    assert_true(wits_agent_exists(wits_crowd_find(castle.crowd, "guard9")));
    assert_false(wits_agent_exists(wits_crowd_find(castle.crowd, "newcomer")));

    int32_t allocations = host->allocations;
    assert_ok(wits_crowd_copy(castle.crowd, minds));
    assert_ok(wits_crowd_rollback(castle.crowd, minds));
    assert_int_equal(host->allocations, allocations);
    wits_copy_destroy(minds);
    wits_crowd_destroy(castle.crowd);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_host(going_back_8_ticks_on_every_frame_ends_as_a_straight_run_does),
        test_with_host(threads_make_no_difference),
        test_with_host(only_the_agents_that_have_changed_shape_are_allocated_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
