// The native path against Duktape, and the bounds on Duktape.
#include "base/buffer.h"
#include "base/random.h"
#include "chart/rig.h"

#define PICK(random, list) ((list)[wt_random_below(random, WT_COUNT(list))])

static void invent(wt_random *random, wt_buffer *out, int depth) {
    static const char *const leaves[] = {"0",
                                         "1",
                                         "2",
                                         "-0",
                                         "7",
                                         "0.5",
                                         "2.5",
                                         "33",
                                         "1e21",
                                         "1e-7",
                                         "4294967297",
                                         "0x1F",
                                         "NaN",
                                         "Infinity",
                                         "true",
                                         "false",
                                         "null",
                                         "undefined",
                                         "''",
                                         "' '",
                                         "'a'",
                                         "'B'",
                                         "'12'",
                                         "' 3 '",
                                         "'1e2'",
                                         "'0x10'",
                                         "'-Infinity'",
                                         "'\\u00e9\\n'",
                                         "'\xF0\x9F\x90\xB8'",
                                         "'length'",
                                         "a",
                                         "b",
                                         "c",
                                         "a",
                                         "b",
                                         "flag",
                                         "level",
                                         "foe",
                                         "places[1]",
                                         "places.length",
                                         "(places + 1)",
                                         "In('s')",
                                         "In('t')",
                                         "_event.name",
                                         "_event.data.hp",
                                         "_event.data.absent",
                                         "_event.sendid",
                                         "Math.random()",
                                         "Date.now()",
                                         "Math.PI",
                                         "(a++)",
                                         "(--b)"};
    static const char *const signs[] = {"+", "+",  "-",  "*",  "/",   "%",   "<",  "<=",
                                        ">", ">=", "==", "!=", "===", "!==", "&&", "||",
                                        "&", "|",  "^",  "<<", ">>",  ">>>"};
    // A `$` is an operand, and a `@` one of the signs.
    static const char *const forms[] = {"$ @ $",
                                        "$ @ $",
                                        "$ @ $",
                                        "($ @ $)",
                                        "($ @ $)",
                                        "! $",
                                        "- $",
                                        "+ $",
                                        "~ $",
                                        "typeof $",
                                        "($ ? $ : $)",
                                        "(a = $)",
                                        "(b += $)",
                                        "(c >>>= $)",
                                        "(c -= $)",
                                        "($).length",
                                        "echo($ + '')",
                                        "Math.abs($)",
                                        "Math.floor($)",
                                        "Math.ceil($)",
                                        "Math.round($)",
                                        "Math.sqrt($)",
                                        "Math.min($, $)",
                                        "Math.max($, $)",
                                        "Math.pow($, $)",
                                        "Math.sin($)",
                                        "Math.log($)"};
    if (depth == 0 || wt_random_below(random, 6) == 0) {
        wt_buffer_add_string(out, PICK(random, leaves));
        return;
    }
    for (const char *at = PICK(random, forms); *at; at++) {
        if (*at == '$') {
            invent(random, out, depth - 1);
        } else if (*at == '@') {
            wt_buffer_add_string(out, PICK(random, signs));
        } else {
            wt_buffer_add(out, at, 1);
        }
    }
}

// Each expression starts from the same data. Its line has the result, the sign of a zero, and what
// it assigned; it is missing if there was an error.
static void evaluate_all(rig *test, uint64_t seed, bool on_duktape) {
    static char source[1 << 17];
    wt_buffer out = wt_buffer_in(source, sizeof source);
    wt_random random = wt_random_make(seed, 0);
    wt_buffer_printf(&out,
                     OPENING "%s<state id='t'><transition event='go' target='s'/></state>"
                             "<state id='s'><transition event='error'/>",
                     on_duktape ? ON_DUKTAPE : "");
    for (int i = 0; i < 200; i++) {
        wt_buffer_add_string(&out, "<onentry><script><![CDATA[a = 3; b = '4'; c = null; r = ");
        invent(&random, &out, 3);
        wt_buffer_printf(&out,
                         "]]></script><log label='%d' expr=\"typeof r + r + 1 / r + a + b + c + "
                         "'\\n'\"/></onentry>\n",
                         i);
    }
    wt_buffer_add_string(&out, "</state></scxml>");
    assert_false(out.failed);
    start(test, wt_buffer_text(&out));
    assert_int_equal(wits_brain_graph(wits_agent_brain(test->agent))->needs_duktape, on_duktape);
    uint64_t cells[16];
    wits_scratch scratch = {cells, WT_COUNT(cells), 0};
    wits_value points = wits_number(12);
    test->now = 1234567;
    post_value(test, "go", wits_term(&scratch, "hp", &points, 1));
    while (tick(test) == WITS_TICK_PAUSED) {
    }
}

static void the_two_paths_agree_on_random_expressions(void **state) {
    static char native[sizeof((rig *)0)->journal];
    rig *test = *state;
    test->brain_def.allow_duktape = true;
    test->level = -2.5;
    for (uint64_t seed = 0; seed < 12; seed++) {
        evaluate_all(test, seed, false);
        memcpy(native, test->journal, sizeof native);
        evaluate_all(test, seed, true);
        int lines = 0;
        for (const char *ours = native, *theirs = test->journal; *ours || *theirs; lines++) {
            int length = (int)strcspn(ours, "\n") + 1;
            if (strncmp(ours, theirs, (size_t)length) != 0) {
                fail_msg("seed %d: natively %.*s, but on Duktape %.*s", (int)seed, length, ours,
                         (int)strcspn(theirs, "\n"), theirs);
            }
            length -= ours[length - 1] == '\0';
            ours += length;
            theirs += length;
        }
        assert_true(lines > 170);
    }
}

#define STATEMENTS                                                                                 \
    "<state><onentry><script>var n = 1, u\nif (n > 1) quick(1); else { n *= 5; quick(n) }\n"       \
    "aim(foe); last</script><foreach array='places' item='p' index='i'><log expr='i + p'/>"        \
    "</foreach></onentry><transition cond='flag' target='f'/></state><final id='f'/>"

static void statements_and_the_words_of_the_host_work_alike_on_both(void **state) {
    rig *test = *state;
    const char *const sources[] = {CHART(STATEMENTS), CHART(ON_DUKTAPE STATEMENTS)};
    for (size_t i = 0; i < WT_COUNT(sources); i++) {
        test->brain_def.allow_duktape = i;
        test->flag = false;
        start(test, sources[i]);
        test->flag = true;
        assert_int_equal(tick(test), WITS_TICK_FINISHED);
        assert_journal(test, "quick:5 aim:#7 last 4 1north 2 interrupted ");
        assert_string_equal(data(test), "p(nil) i(2) n(5) u(_)");
    }
}

#define SCRIPT(code) CHART("<state><onentry>\n<script>" code "</script></onentry></state>")

static void an_endless_script_stalls_even_if_it_catches_errors(void **state) {
    rig *test = *state;
    const char *const sources[] = {
        SCRIPT("for (;;) { try { for (;;) {} } catch (e) {} }"),
        SCRIPT("/(a+)+b/.test('aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa')"),
        SCRIPT("Array.prototype.indexOf.call({length: 2e9}, 1)")};
    test->brain_def.allow_duktape = true;
    for (size_t i = 0; i < WT_COUNT(sources); i++) {
        assert_int_equal(start(test, sources[i]), WITS_TICK_FAULTED);
        assert_string_equal(test->host.codes, "stall@3:1 ");
    }
}

static void a_greedy_script_faults_at_the_cap_of_its_agent(void **state) {
    rig *test = *state;
    test->brain_def.allow_duktape = true;
    for (uint32_t cap = 4096; cap < 400000; cap += cap / 3) {
        test->agent_def.memory_cap = cap;
        assert_int_equal(start(test, SCRIPT("for (var s = 'x';;) s += s")), WITS_TICK_FAULTED);
        assert_contains(test->host.codes, "memory-cap");
        assert_true(wits_agent_memory(test->agent) < 512);
    }
}

static void a_full_heap_is_named_and_cannot_be_fought_for_long(void **state) {
    rig *test = *state;
    test->brain_def.allow_duktape = true;
    test->agent_def.memory_cap = 2 << 20;
    assert_int_equal(start(test, SCRIPT("for (var all = [];;) all.push({})")), WITS_TICK_FAULTED);
    assert_string_equal(test->host.codes, "memory-cap@3:1 ");

    const char *source = SCRIPT("quick(); for (var all = [];;) try { all.push({}) } catch (e) { "
                                "try { quick() } catch (e) {} }");
    assert_int_equal(start(test, source), WITS_TICK_FAULTED);
    assert_string_equal(test->host.codes, "memory-cap@3:1 ");
    assert_in_range(strlen(test->journal) / strlen("quick "), 2, 300);
}

static void a_script_goes_on_after_a_value_that_cannot_be_passed(void **state) {
    rig *test = *state;
    test->brain_def.allow_duktape = true;
    start(test, SCRIPT("var a = []; a[0] = a; try { echo(a) } catch (e) {} var got = echo(7)"));
    assert_string_equal(test->host.codes, "");
    assert_true(number(test, "got") == 7);
}

static void snapshots_are_refused_and_a_reload_starts_afresh(void **state) {
    rig *test = *state;
    test->brain_def.allow_duktape = true;
    test_host_file(&test->host, "inner.scxml", SCRIPT("[1].map(function (n) { last(n) })"));
    start(test, CHART("<state><w:do action='inner'/></state>"));
    size_t size = 0;
    wits_copy *copy = NULL;
    assert_ok(wits_copy_create(test->host.runtime, &copy));
    assert_int_equal(wits_agent_copy(test->agent, copy), WITS_ERROR_ARGUMENT);
    assert_int_equal(wits_crowd_copy(test->crowd, copy), WITS_ERROR_ARGUMENT);
    assert_int_equal(wits_agent_save(test->agent, NULL, 0, &size), WITS_ERROR_ARGUMENT);
    assert_int_equal(wits_crowd_save(test->crowd, NULL, 0, &size), WITS_ERROR_ARGUMENT);
    assert_contains(test->host.log, "runs on Duktape");
    wits_copy_destroy(copy);

    start(test, SCRIPT("[1].map(function (n) { last(n) })"));
    reload(test, SCRIPT("[2].map(function (n) { last(n) })"));
    assert_contains(test->host.codes, "brain-reset");
    tick(test);
    assert_journal(test, "last:1 reloaded last:2 ");
}

static void a_chart_can_be_chosen_and_compiled_at_run_time(void **state) {
    rig *test = *state;
    test->brain_def.allow_duktape = true;
    test_host_file(&test->host, "a.scxml", CHART("<final>" NOISY("a") "</final>"));
    test_host_file(&test->host, "b.scxml", CHART("<state initial='x'/>"));
    start(test, CHART("<state><invoke srcexpr=\"'a.scxml'\"/><invoke srcexpr=\"'b.scxml'\"/>"
                      "<transition event='*'><log expr='_event.data || _event.name'/></transition>"
                      "</state>"));
    assert_contains(test->journal, "b.scxml:2:17: ");
    assert_contains(test->journal, "+a -a done.invoke.");
}

static void a_chart_of_run_time_cannot_call_an_action_even_if_it_is_not_strict(void **state) {
    static const char *const callers[] = {
        "<scxml xmlns:w='urn:wits:chart' w:strict='false'><state>\n"
        "<onentry><w:call action='last'/></onentry></state></scxml>",
        "<scxml xmlns:w='urn:wits:chart' w:strict='false'><state>\n"
        "<w:do id='some-lasting' action='last'/></state></scxml>"};
    static const char *const errors[] = {"a.scxml:2:26: 'last' is neither data nor an action ",
                                         "a.scxml:2:33: 'last' is neither data nor an action "};
    rig *test = *state;
    test->brain_def.allow_duktape = true;
    for (size_t i = 0; i < WT_COUNT(callers); i++) {
        test_host_file(&test->host, "a.scxml", callers[i]);
        start(test, CHART("<state><invoke srcexpr=\"'a.scxml'\"/>"
                          "<transition event='error'><log expr='_event.data'/></transition>"
                          "</state>"));
        assert_journal(test, errors[i]);
    }
}

static void code_that_is_no_ecmascript_fails_only_a_strict_chart(void **state) {
    rig *test = *state;
    wits_brain *brain = NULL;
    start(test, SCRIPT("int x = 1;"));
    assert_string_equal(test->host.codes, "bad-code@3:13 unhandled-error@3:1 ");
    assert_int_equal(try_load(test, CHART("<script>int x;</script><state w:label='s'/>"), &brain),
                     WITS_ERROR_INPUT);
}

static wits_status run_a_script(void *context) {
    rig *test = context;
    wits_agent_def def = test->agent_def;
    wits_crowd *crowd = NULL;
    wits_status status = try_load(test, SCRIPT("quick([1, 2].join())"), &def.brain);
    status = status == WITS_OK ? wits_crowd_create(test->host.runtime, NULL, &crowd) : status;
    status = status == WITS_OK ? wits_agent_create(crowd, &def, NULL) : status;
    status = status == WITS_OK ? wits_crowd_tick(crowd, 0, NULL) : status;
    wits_crowd_destroy(crowd);
    wits_brain_release(def.brain);
    return status;
}

// Duktape allocates thousands of times, so only a sample of those is refused.
static void the_allocator_may_refuse_duktape(void **state) {
    rig *test = *state;
    test->brain_def.allow_duktape = true;
    int32_t live = test->host.live_bytes;
    test->host.allocations = 0;
    assert_ok(run_a_script(test));
    assert_journal(test, "quick:\"1,2\" ");
    for (int32_t refused = test->host.allocations; refused > 0; refused -= 41) {
        test->host.allocations = 0;
        test->host.fail_at = refused;
        wits_status status = run_a_script(test);
        assert_true(status == WITS_OK || status == WITS_ERROR_MEMORY);
        assert_int_equal(test->host.live_bytes, live);
    }
    test->host.fail_at = 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_two_paths_agree_on_random_expressions),
        TEST(statements_and_the_words_of_the_host_work_alike_on_both),
        TEST(an_endless_script_stalls_even_if_it_catches_errors),
        TEST(a_greedy_script_faults_at_the_cap_of_its_agent),
        TEST(a_full_heap_is_named_and_cannot_be_fought_for_long),
        TEST(a_script_goes_on_after_a_value_that_cannot_be_passed),
        TEST(snapshots_are_refused_and_a_reload_starts_afresh),
        TEST(a_chart_can_be_chosen_and_compiled_at_run_time),
        TEST(a_chart_of_run_time_cannot_call_an_action_even_if_it_is_not_strict),
        TEST(code_that_is_no_ecmascript_fails_only_a_strict_chart),
        TEST(the_allocator_may_refuse_duktape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
