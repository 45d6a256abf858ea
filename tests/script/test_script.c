// Reading scripts: every kind of line, and where each mistake is reported.
#include "support/support.h"

#include <stdio.h>

#include "base/buffer.h"
#include "base/random.h"
#include "script/script.h"

static test_host host;
static wt_script script;

static int open_host(void **state) {
    (void)state;
    test_host_open(&host);
    return 0;
}

static int close_host(void **state) {
    (void)state;
    wt_script_free(&script);
    test_host_close(&host);
    return 0;
}

static wits_status load(const char *text) {
    wt_script_free(&script);
    test_host_clear_log(&host);
    test_host_file(&host, "s.txt", text);
    return wt_script_load(&script, host.runtime, "s.txt", host.runtime->log);
}

static void assert_prints(wits_value value, const char *expected) {
    char storage[256];
    wt_buffer text = wt_buffer_in(storage, sizeof storage);
    wits_value_print(value, wt_buffer_sink(&text));
    assert_string_equal(wt_buffer_text(&text), expected);
}

static const char every_line[] = "# a comment\n"
                                 "\n"
                                 "sense flag[$team=\"a ]\"] 'bot.State.HOME  # why\n"
                                 "action go RUNNING failed\r\n"
                                 "\teffect go there true\n"
                                 "time 2.5\n"
                                 "tick\n"
                                 "tick\xC2\xA0"
                                 "3\n"
                                 "event Door.open\n"
                                 "fact at(guard, [1, #7])\n"
                                 "retract at(_, _)";

static void reads_every_kind_of_line(void **state) {
    (void)state;
    assert_ok(load(every_line));
    assert_int_equal(script.lines.count, 9);
    const wt_script_line *lines = script.lines.items;
    assert_string_equal(lines[0].sense.text, "flag");
    assert_string_equal(lines[0].filter.variable, "$team");
    assert_prints(lines[0].filter.value, "\"a ]\"");
    assert_prints(lines[0].value, "bot.State.HOME");
    assert_int_equal(lines[1].result_count, 2);
    assert_int_equal(lines[1].results[1], WITS_FAILED);
    assert_string_equal(lines[2].action.text, "go");
    assert_string_equal(lines[2].sense.text, "there");
    assert_int_equal(lines[3].time, 2500);
    assert_int_equal(lines[4].ticks, 1);
    assert_int_equal(lines[5].ticks, 3);
    assert_prints(lines[6].value, "Door.open");
    assert_prints(lines[7].value, "at(guard,[1,#7])");
    assert_int_equal(lines[8].verb, WT_SCRIPT_RETRACT);
    assert_int_equal(wits_value_at(lines[8].value, 1).kind, WITS_VARIABLE);
}

static void reads_values(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"-5", "-5"},
        {"2.0", "2"},
        {".5e1", "5"},
        {"TRUE", "true"},
        {"nil", "nil"},
        {"'caf\xC3\xA9\xC2\xA0", "caf\xC3\xA9"},
        {"\"\"", "\"\""},
        {"\"a # \\\"b\\\"\\t\\\\\"", "\"a # \\\"b\\\"\\t\\\\\""},
        {"\"\\101\\u00e9\\ud83d\\ude00\"", "\"A\xC3\xA9\xF0\x9F\x98\x80\""},
        {"[]", "[]"},
        {"[a,b,c,d,e,f,g,\"\",[],[[x]]]", "[a,b,c,d,e,f,g,\"\",[],[[x]]]"},
        {"f(g('H), 1)", "f(g(H),1)"},
    };
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        char line[128];
        snprintf(line, sizeof line, "sense s %s", cases[i][0]);
        assert_ok(load(line));
        assert_prints(script.lines.items[0].value, cases[i][1]);
    }
}

static void locates_mistakes(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"tick\nsence a 1", "script-command@2:1 ", "did you mean 'sense'?"},
        {"xyzzy", "script-command@1:1 ", "a line starts with"},
        {"; why", "script-syntax@1:1 ", "# for a comment"},
        {"sense", "script-syntax@1:6 ", "the name of a sense"},
        {"sense a", "script-syntax@1:8 ", "where a value should be"},
        {"sense a ture", "script-value@1:9 ", "ture is not a value"},
        {"sense a 1e999", "script-value@1:9 ", "is not a value"},
        {"sense a 1,5", "script-syntax@1:10 ", "the end of the line"},
        {"sense a \"x\\\"", "script-syntax@1:9 ", "no closing quote"},
        {"sense a \"\\q\"", "script-syntax@1:10 ", "not an escape"},
        {"sense a \"\\ud83d\"", "script-syntax@1:10 ", "not an escape"},
        {"sense a[$x 1] 2", "script-syntax@1:12 ", "expected '='"},
        {"sense a[$x=1 2", "script-syntax@1:14 ", "expected ']'"},
        {"action go", "script-syntax@1:10 ", "RUNNING, RUNNING_ONCE, FINISHED or FAILED"},
        {"action go RUNNING DONE", "script-syntax@1:19 ", "not 'DONE'"},
        {"time -1", "script-syntax@1:6 ", "milliseconds"},
        {"time 500\ntime 250", "script-time@2:6 ", "at 500 already"},
        {"tick 1.5", "script-syntax@1:6 ", "whole number"},
        {"fact 5", "script-syntax@1:6 ", "a term such as"},
        {"fact at(X)", "script-value@1:9 ", "small letter"},
        {"fact _", "script-value@1:6 ", "small letter"},
        {"fact at(a b)", "script-syntax@1:11 ", "',' or ')'"},
        {"sense a [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "script-syntax@1:41 ", "nested"},
        {"tick x\ntick\ntick y", "script-syntax@1:6 script-syntax@3:6 ", "not 'y'"},
    };
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        assert_int_equal(load(cases[i][0]), WITS_ERROR_INPUT);
        assert_string_equal(host.codes, cases[i][1]);
        assert_contains(host.log, cases[i][2]);
    }
}

static void a_mangled_script_loads_or_is_located(void **state) {
    (void)state;
    static const char noise[] = "\"'\\[](),#=$ \n_u0";
    wt_random random = wt_random_make(1, 0);
    for (int round = 0; round < 3000; round++) {
        char text[sizeof every_line];
        memcpy(text, every_line, sizeof text);
        for (int i = 0; i < 4; i++) {
            uint32_t at = wt_random_below(&random, sizeof text - 1);
            text[at] = noise[wt_random_below(&random, sizeof noise)];
        }
        wits_status status = load(text);
        assert_int_equal(status, strchr(host.codes, '@') ? WITS_ERROR_INPUT : WITS_OK);
    }
}

static wits_status load_every_line(void *context) {
    (void)context;
    wits_status status = load(every_line);
    assert_true(status != WITS_OK || script.lines.count == 9);
    wt_script_free(&script);
    return status;
}

static void survives_failed_allocations(void **state) {
    (void)state;
    test_each_allocation_failing(&host, load_every_line, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(reads_every_kind_of_line, open_host, close_host),
        cmocka_unit_test_setup_teardown(reads_values, open_host, close_host),
        cmocka_unit_test_setup_teardown(locates_mistakes, open_host, close_host),
        cmocka_unit_test_setup_teardown(a_mangled_script_loads_or_is_located, open_host,
                                        close_host),
        cmocka_unit_test_setup_teardown(survives_failed_allocations, open_host, close_host),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
