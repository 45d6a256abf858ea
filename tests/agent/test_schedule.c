// Who ticks when: sleep, periods, the frame budget and the next deadline.
#include "agent/troupe.h"

static void nap(const wits_call *call) {
    assert_ok(wits_agent_sleep(call->agent, call->now + 100));
}

static void sleep_ends_at_its_time_or_with_news(void **state) {
    (void)state;
    assert_int_equal(tick(0)->next_deadline, WITS_NEVER);
    wits_agent ann = cast("ann");
    assert_int_equal(tick(5)->next_deadline, 5);
    part_of(ann)->on_run = nap;
    assert_int_equal(tick(10)->next_deadline, 110);
    assert_int_equal(tick(109)->ticked, 0);
    assert_int_equal(tick(110)->ticked, 1);

    assert_ok(wits_agent_post(ann, VALUE("ring"), 150));
    assert_int_equal(tick(120)->next_deadline, 150);
    assert_int_equal(tick(150)->next_deadline, 250);
    assert_ok(wits_agent_send(ann, "ann", NULL, VALUE("hi")));
    assert_int_equal(tick(151)->ticked, 1);
    assert_ok(wits_agent_assert(ann, VALUE("noise"), WITS_SOURCE_PERCEPT));
    assert_int_equal(tick(152)->ticked, 1);
    assert_ok(wits_agent_sleep(ann, 1));
    assert_int_equal(tick(153)->ticked, 1);
    assert_int_equal(tick(154)->ticked, 0);
}

static void sleepers_wake_as_a_list_of_their_times_says(void **state) {
    (void)state;
    wt_random random = wt_random_make(5, 0);
    wits_agent agents[100];
    wits_time wakes[WT_COUNT(agents)] = {0};
    for (size_t i = 0; i < WT_COUNT(agents); i++) {
        agents[i] = cast(NULL);
    }
    for (wits_time now = 1; now < 500; now++) {
        wits_time soonest = WITS_NEVER;
        for (size_t i = 0; i < WT_COUNT(agents); i++) {
            if (wakes[i] < now ? now % 50 > 3 : wt_random_below(&random, 50) == 0) {
                wakes[i] = now + wt_random_below(&random, 2000);
                assert_ok(wits_agent_sleep(agents[i], wakes[i]));
            }
            part_of(agents[i])->runs = 0;
            soonest = WT_MIN(soonest, wakes[i]);
        }
        assert_int_equal(tick(now)->next_deadline, WT_MAX(soonest, now));
        for (size_t i = 0; i < WT_COUNT(agents); i++) {
            assert_int_equal(part_of(agents[i])->runs, wakes[i] <= now);
        }
    }
}

static void agents_with_one_period_are_spread_evenly_over_it(void **state) {
    (void)state;
    for (int i = 0; i < 100; i++) {
        wits_agent_def def = role(NULL);
        def.period = WITS_MILLISECONDS(100);
        cast_as(def);
    }
    tick(0);
    for (int frame = 1; frame <= 50; frame++) {
        assert_in_range(tick(WITS_MILLISECONDS(10) * frame)->ticked, 8, 12);
    }
    for (int i = 1; i < 100; i++) {
        assert_int_equal(troupe.parts[i].runs, 5);
    }
}

static void cast_hungry(uint32_t count, uint32_t appetite, uint64_t frame_budget) {
    wits_crowd_def def = wits_crowd_defaults();
    def.frame_budget = frame_budget;
    use_crowd(def);
    use_brain("main");
    for (uint32_t i = 0; i < count; i++) {
        part_of(cast(NULL))->appetite = appetite;
    }
}

// With 99 of 100, every second agent gets the last unit only, and must not always be the same.
static void a_frame_budget_starves_nobody(void **state) {
    (void)state;
    static const uint32_t cases[][2] = {{2, 99}, {4, 99}, {10, 30}, {7, 50}, {3, 500}};
    for (size_t n = 0; n < WT_COUNT(cases); n++) {
        uint32_t count = cases[n][0];
        cast_hungry(count, cases[n][1], 100);
        for (uint32_t frame = 0; frame < 30 * count; frame++) {
            assert_int_equal(tick(frame)->work, 100);
        }
        for (uint32_t i = 0; i < count; i++) {
            assert_in_range(troupe.parts[i].fed, 2900, 3100);
        }
    }
}

static void a_frame_budget_that_is_enough_holds_nobody_back(void **state) {
    (void)state;
    cast_hungry(10, 10, 100);
    for (wits_time now = 0; now < 3; now++) {
        assert_int_equal(tick(now)->ticked, 10);
    }
    assert_int_equal(troupe.parts[9].fed, 30);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_troupe(sleep_ends_at_its_time_or_with_news),
        test_with_troupe(sleepers_wake_as_a_list_of_their_times_says),
        test_with_troupe(agents_with_one_period_are_spread_evenly_over_it),
        test_with_troupe(a_frame_budget_starves_nobody),
        test_with_troupe(a_frame_budget_that_is_enough_holds_nobody_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
