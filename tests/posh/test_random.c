// Properties of seeded plans.
#include "posh/random_plan.h"
#include "posh/rig.h"

enum {
    TICKS = 30
};

static const struct {
    const char *dialect;
    plan_style style;
} kinds[] = {{"yaposh", PLAN_YAPOSH}, {"pogamut", PLAN_YAPOSH}, {"classic", PLAN_CLASSIC}};

// Changes the world a little, in a way that the seed alone decides.
static void stir(rig *test, wt_random random, bool may_fail) {
    static const char *const senses[] = {"alarm", "hungry", "ready"};
    static const char *const actions[] = {"eat", "jump", "walk"};
    static const char *const results[] = {"R", "O", "FR", "FFO", "FFFR", "XR", "FXO"};
    for (size_t i = 0; i < WT_COUNT(senses); i++) {
        if (wt_random_below(&random, 4) == 0) {
            rig_set(test, senses[i], wt_random_below(&random, 2));
        }
        rig_results(test, actions[i], results[wt_random_below(&random, may_fail ? 7 : 5)]);
        rig_effect(test, actions[i], senses[wt_random_below(&random, 3)],
                   wt_random_below(&random, 2));
    }
    rig_answer(test, "health", wits_number(wt_random_below(&random, 4)));
    test->now += WITS_MILLISECONDS(1);
}

// Ticks both in the same world. False once they have ended.
static bool tick_alike(rig *one, rig *other, wt_random world, bool may_fail, const char *plan) {
    stir(one, world, may_fail);
    stir(other, world, may_fail);
    const char *diary = rig_tick(one, 1);
    if (strcmp(diary, rig_tick(other, 1)) != 0) {
        fail_msg("%s\none:   %s\nother: %s", plan, diary, other->diary_text);
    }
    return wits_agent_outcome(one->agent) < WITS_TICK_FINISHED;
}

static void yaposh_and_pogamut_agree_outside_the_departures(void **state) {
    rig *yaposh = *state;
    rig pogamut;
    rig_open(&pogamut);
    yaposh->show_variables = pogamut.show_variables = true;
    // They count work differently, so neither may pause.
    yaposh->agent_def.budget = pogamut.agent_def.budget = UINT32_MAX;
    char text[4096];
    wt_buffer plan = wt_buffer_in(text, sizeof text);
    int compared = 0;
    for (uint64_t seed = 0; seed < 400; seed++) {
        wt_random random = wt_random_make(seed, 0);
        rig_start(yaposh, "yaposh", write_random_plan(&plan, &random, PLAN_COMMON));
        rig_start(&pogamut, "pogamut", text);
        for (uint64_t tick = 1;
             tick <= TICKS && tick_alike(yaposh, &pogamut, wt_random_make(seed, tick), false, text);
             tick++) {
            compared++;
        }
    }
    assert_true(compared > 400 * TICKS / 2);
    rig_close(&pogamut);
}

static void saving_at_every_tick_changes_nothing(void **state) {
    rig *steady = *state;
    rig saved;
    rig_open(&saved);
    char text[4096];
    wt_buffer plan = wt_buffer_in(text, sizeof text);
    for (uint64_t seed = 0; seed < 300; seed++) {
        wt_random random = wt_random_make(seed, 0);
        steady->agent_def.budget = saved.agent_def.budget = seed % 2 ? 1 : 10000;
        write_random_plan(&plan, &random, kinds[seed % 3].style);
        rig_start(steady, kinds[seed % 3].dialect, text);
        rig_start(&saved, kinds[seed % 3].dialect, text);
        for (uint64_t tick = 1;
             tick <= TICKS && tick_alike(steady, &saved, wt_random_make(seed, tick), true, text);
             tick++) {
            rig_save_into(&saved, &saved);
            assert_string_equal(saved.host.codes, "");
        }
    }
    rig_close(&saved);
}

static void run_a_while(rig *test, wt_random *random, int ticks) {
    for (; ticks > 0; ticks--) {
        stir(test, wt_random_make(wt_random_bits(random), 0), true);
        rig_tick(test, 1);
        assert_int_not_equal(wits_agent_outcome(test->agent), WITS_TICK_NONE);
        assert_int_equal(test->open_actions, wits_agent_actions(test->agent, NULL, 0));
    }
}

// The plans share their names, so much of the state fits, but seldom all of it.
static void reloading_into_another_plan_keeps_starts_and_stops_paired(void **state) {
    rig *test = *state;
    char text[4096];
    wt_buffer plan = wt_buffer_in(text, sizeof text);
    for (uint64_t seed = 0; seed < WT_COUNT(kinds); seed++) {
        wt_random random = wt_random_make(seed, 0);
        rig_start(test, kinds[seed].dialect, write_random_plan(&plan, &random, kinds[seed].style));
        for (int round = 0; round < 200; round++) {
            run_a_while(test, &random, 5);
            write_random_plan(&plan, &random, kinds[seed].style);
            assert_ok(rig_load(test, kinds[seed].dialect, text));
            assert_ok(wits_agent_reload(test->agent, test->brain, NULL));
        }
    }
}

static void a_mutated_plan_runs_or_gets_a_located_error(void **state) {
    rig *test = *state;
    test->lint = true;
    char text[4096];
    wt_buffer plan = wt_buffer_in(text, sizeof text);
    int loaded = 0;
    for (uint64_t seed = 0; seed < 3000; seed++) {
        wt_random random = wt_random_make(seed, 0);
        write_random_plan(&plan, &random, kinds[seed % 3].style);
        wits_status status =
            rig_load(test, seed % 2 ? kinds[seed % 3].dialect : NULL, mutate_plan(&plan, &random));
        if (status == WITS_OK) {
            loaded++;
            test->agent_def.budget = seed % 5 ? 10000 : 1;
            rig_replace_agent(test);
            run_a_while(test, &random, TICKS);
            continue;
        }
        assert_int_equal(status, WITS_ERROR_INPUT);
        assert_contains(test->host.log, ": error: ");
        assert_null(strstr(test->host.log, "plan.lap: error: "));
    }
    assert_in_range(loaded, 150, 2850);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_rig(yaposh_and_pogamut_agree_outside_the_departures),
        test_with_rig(saving_at_every_tick_changes_nothing),
        test_with_rig(reloading_into_another_plan_keeps_starts_and_stops_paired),
        test_with_rig(a_mutated_plan_runs_or_gets_a_located_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
