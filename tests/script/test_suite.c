// Suites of tests, and values as scripts spell them.
#include "support/support.h"

#include <math.h>

#include "base/random.h"
#include "script/saved_test.h"
#include "script/suite.h"
#include "script/values.h"

static const char every_line[] = "brain a.asl as one\n"
                                 "agent boss orders\n"
                                 "seed 7\n"
                                 "declare action go(to, pace: WALK|RUN = 'RUN, ...)\n"
                                 "action * RUNNING_ONCE\n"
                                 "sense near(_, 2) true\n"
                                 "effect go[1] fact there(gate)\n"
                                 "shared open(gate)\n"
                                 "test goes\n"
                                 "[one] mail boss achieve go(gate)\n"
                                 "expect ran go(gate, 'RUN)\n"
                                 "expect sent boss tell gone\n"
                                 "expect fact there(_)\n"
                                 "expect chose \"+!go(X)\"\n"
                                 "test waits\n"
                                 "time 5\n"
                                 "expect not printed \"x\"\n";

static void add_files(test_host *host, const char *script) {
    test_host_file(host, "a.asl",
                   "+!go(X) : open(X) & .near(X, 2) <- go(X); .send(boss, tell, gone).");
    test_host_file(host, "a.test", script);
}

static wits_status run_every_line(void *context) {
    test_host *host = context;
    wt_suite suite = wt_suite_make(host->runtime);
    suite.keeps_traces = true;
    wits_status status = wt_suite_run(&suite, "a.test", false);
    // Where the library says that memory ran out in its own words, the test is broken.
    bool passed = suite.counts[WT_VERDICT_PASSED] == 2;
    assert_int_equal(suite.counts[WT_VERDICT_FAILED], 0);
    wt_suite_free(&suite);
    return status == WITS_OK && !passed ? WITS_ERROR_MEMORY : status;
}

static void lack_of_memory_fails_no_expectation_and_leaks_nothing(void **state) {
    add_files(*state, every_line);
    assert_ok(run_every_line(*state));
    test_each_allocation_failing(*state, run_every_line, *state);
}

static void a_mangled_test_that_does_not_pass_says_why(void **state) {
    static const char noise[] = "\"'[](),#=|:* \n_0";
    test_host *host = *state;
    wt_random random = wt_random_make(3, 0);
    uint32_t verdicts[WT_VERDICT_COUNT] = {0};
    for (int round = 0; round < 600; round++) {
        char text[sizeof every_line];
        memcpy(text, every_line, sizeof text);
        text[wt_random_below(&random, sizeof text - 1)] =
            noise[wt_random_below(&random, sizeof noise - 1)];
        add_files(host, text);
        wt_suite suite = wt_suite_make(host->runtime);
        assert_ok(wt_suite_run(&suite, "a.test", false));
        for (uint32_t i = 0; i < suite.results.count; i++) {
            const wt_test_result *result = &suite.results.items[i];
            const wits_diagnostic *cause = wt_test_result_cause(result);
            assert_int_equal(cause != NULL, result->verdict != WT_VERDICT_PASSED);
            assert_true(!cause || cause->path);
            verdicts[result->verdict]++;
        }
        wt_suite_free(&suite);
    }
    assert_true(verdicts[WT_VERDICT_PASSED] && verdicts[WT_VERDICT_FAILED] &&
                verdicts[WT_VERDICT_BROKEN]);
}

static wits_value random_value(wt_random *random, wt_region *region, uint32_t depth) {
    static const char *const texts[] = {"a",           "Up",       "true",     "nil", "1",
                                        "_",           "a b",      "x.y-z",    "#",   "\"\\\n\033",
                                        "caf\xC3\xA9", "\xC2\xA0", "Infinity", "f(x)"};
    static const double numbers[] = {0, -1.5, 1e21, 5e-324, 0.1 + 0.2, HUGE_VAL, -HUGE_VAL};
    const char *text = texts[wt_random_below(random, WT_COUNT(texts))];
    uint32_t kind = wt_random_below(random, depth < 3 ? WITS_TERM + 1 : WITS_LIST);
    wits_value parts[3];
    uint32_t count = kind >= WITS_LIST ? wt_random_below(random, 4) : 0;
    for (uint32_t i = 0; i < count; i++) {
        parts[i] = random_value(random, region, depth + 1);
    }
    const wits_value plain[] = {wits_nil(),
                                wits_boolean(wt_random_below(random, 2)),
                                wits_number(numbers[wt_random_below(random, WT_COUNT(numbers))]),
                                wits_string(text),
                                wits_atom(text),
                                wits_entity(UINT64_MAX >> wt_random_below(random, 64))};
    return kind < WITS_LIST
               ? plain[kind]
               : wt_keep_compound(region, kind == WITS_TERM ? text : NULL, parts, count);
}

static void a_value_that_is_spelt_reads_back_the_same(void **state) {
    test_host *host = *state;
    wt_random random = wt_random_make(5, 0);
    for (int round = 0; round < 3000; round++) {
        wt_region region = wt_region_make(&host->allocator);
        wt_buffer text = wt_buffer_make(&host->allocator);
        wits_value value = random_value(&random, &region, 0);
        wt_buffer_add_string(&text, "sense s ");
        assert_true(wt_spell_value(&text, value));
        wt_script script;
        if (wt_script_load_text(&script, host->runtime, "s", wt_buffer_text(&text),
                                host->runtime->log) != WITS_OK ||
            !wits_value_equal(script.lines.items[0].value, value)) {
            fail_msg("%s\n%s", wt_buffer_text(&text), host->log);
        }
        wt_script_free(&script);
        wt_buffer_free(&text);
        wt_region_free(&region);
    }
}

static wits_result go_on(const wits_call *call) {
    (void)call;
    return WITS_RUNNING;
}

static wits_status save_a_hosts_moment(test_host *host, wits_traced_inputs inputs) {
    test_host_file(host, "a.lap", "((DC life (drives ((d walk)))))");
    wits_brain_def source = wits_brain_defaults();
    wits_agent_def agent = wits_agent_defaults();
    wits_recorder_def def = wits_recorder_defaults();
    source.path = "a.lap";
    def.keep_ticks = 50;
    def.inputs = inputs;
    wits_crowd *crowd = NULL;
    wits_recorder *recorder = NULL;
    assert_ok(wits_vocabulary_create(host->runtime, &source.vocabulary) ||
              wits_add_action(source.vocabulary, "walk", "", go_on) ||
              wits_brain_load(host->runtime, &source, &agent.brain) ||
              wits_crowd_create(host->runtime, NULL, &crowd) ||
              wits_recorder_create(host->runtime, &def, &recorder) ||
              wits_recorder_attach(recorder, crowd) || wits_agent_create(crowd, &agent, NULL));
    for (wits_time now = 0; now < 1000; now++) {
        assert_ok(wits_crowd_tick(crowd, now, NULL));
    }
    wt_recording *recording = NULL;
    wt_moment moment;
    assert_ok(wt_recording_open_live(recorder, &recording) ||
              wt_recording_moment(recording, 0, wt_at_time(990), &moment));
    wt_buffer script = wt_buffer_make(&host->allocator);
    wt_saved_test_def saved = {&moment, NULL, "r.trace", "t.test", NULL, host->runtime->log};
    wits_status status = wt_saved_test_make(host->runtime, &saved, &script);
    assert_int_equal(strstr(wt_buffer_text(&script), "expect running walk") != NULL,
                     status == WITS_OK);
    wt_buffer_free(&script);
    wt_recording_close(recording);
    wits_crowd_destroy(crowd);
    wits_recorder_destroy(recorder);
    wits_brain_release(agent.brain);
    wits_vocabulary_release(source.vocabulary);
    return status;
}

static void a_flight_recorder_needs_all_inputs_for_a_test(void **state) {
    test_host *host = *state;
    assert_ok(save_a_hosts_moment(host, WITS_INPUTS_ALL));
    assert_int_equal(save_a_hosts_moment(host, WITS_INPUTS_SENSES), WITS_ERROR_INPUT);
    assert_contains(host->log, "set the recorder's 'inputs' to WITS_INPUTS_ALL");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_host(lack_of_memory_fails_no_expectation_and_leaks_nothing),
        test_with_host(a_mangled_test_that_does_not_pass_says_why),
        test_with_host(a_value_that_is_spelt_reads_back_the_same),
        test_with_host(a_flight_recorder_needs_all_inputs_for_a_test),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
