// Bad input, lints and stalls.
#include "base/buffer.h"
#include "chart/rig.h"

typedef struct finding {
    const char *source;
    const char *codes;
    const char *words;
} finding;

static void expect_all(rig *test, const finding *findings, size_t count, wits_status status) {
    for (size_t i = 0; i < count; i++) {
        wits_brain *brain = NULL;
        wits_status found = try_load(test, findings[i].source, &brain);
        wits_brain_release(brain);
        assert_contains(test->host.log, findings[i].words);
        assert_string_equal(test->host.codes, findings[i].codes);
        assert_int_equal(found, status);
    }
}

#define IN_STATE(body) CHART("<state id='s'>\n" body "</state>")
#define WHEN(condition) IN_STATE("<transition w:after='1s' target='s'\ncond=\"" condition "\"/>")

static void mistakes_are_located(void **state) {
    static const finding findings[] = {
        {"<html/>", "not-scxml@1:2 ", "<scxml"},
        {CHART(""), "no-states@1:1 ", "add one"},
        {CHART("<state id='idle'>\n<transition target='idle idel'/></state>"),
         "unknown-state@3:26 ", "did you mean 'idle'?"},
        {CHART("<state id='a'/>\n<final id='a'/>"), "duplicate-id@3:12 duplicate-id@2:12 ", "'a'"},
        {CHART("<state id='a'>\n<transition target='a b'/></state><state id='b'/>"),
         "conflicting-targets@3:23 ", "regions"},
        {CHART("<state initial='b'><state/></state><state id='b'/>"), "bad-initial@2:17 ",
         "within"},
        {IN_STATE("<invoke type='wits:action' src='last'><finalize/>\n<finalize/></invoke>"),
         "repeated-element@4:2 ", "<invoke> has a <finalize> already"},
        {CHART("<state><final><donedata/>\n<donedata/></final></state>"), "repeated-element@3:2 ",
         "<final> has a <donedata> already"},
        {IN_STATE("<onentry><send event='e'><content>1</content>\n<content>2</content></send>"
                  "</onentry>"),
         "repeated-element@4:2 ", "<send> has a <content> already"},
        {IN_STATE("<transtion/>"), "unknown-element@3:2 ", "did you mean 'transition'?"},
        {IN_STATE("<transition w:afer='1s'/>"), "unknown-attribute@3:13 ", "'wits:after'?"},
        {IN_STATE("<transition w:after='soon'/>"), "bad-delay@3:22 ", "'250ms'"},
        {IN_STATE("<transition w:after='1s' event='e'/>"), "two-triggers@3:1 ", "not for two"},
        {IN_STATE("<transition w:probability='.7'/><transition w:probability='.2'/>"),
         "probability-sum@3:28 ", "in 's' sum to 0.9,"},
        {IN_STATE("<transition w:probability='often'/>"), "bad-probability@3:28 ", "25%"},
        {IN_STATE("<onentry><raise/></onentry>"), "missing-attribute@3:11 ", "event="},
        {IN_STATE("<w:do action=\"pick('lefft')\"/>"), "bad-argument@3:20 ", "'left'"},
        {IN_STATE("<w:do action='aim'/>"), "missing-argument@3:15 ", "'at'"},
        {IN_STATE("<w:do action='last(1'/>"), "bad-call@3:15 ", "shoot(1)"},
        {IN_STATE("<invoke src='https://example.org/a'/>"), "no-http@3:14 ", "never the network"},
        {IN_STATE("<invoke src='absent.scxml'/>"), "file-not-read@3:14 ", "no file"},
        {IN_STATE("<invoke type='wits:action' src='lats'/>"), "unknown-action@3:33 ", "'last'?"},
        {IN_STATE("<invoke type='wits:action' src='aim'/>"), "missing-argument@3:1 ", "'at'"},
        {IN_STATE("<invoke type='wits:action' src='aim'>\n<param name='ta' expr='foe'/></invoke>"),
         "unknown-parameter@4:24 ", "did you mean 'at'?"},
        {IN_STATE("<invoke type='wits:action' src='aim' namelist='at'>\n"
                  "<param name='at' expr='foe'/></invoke>"),
         "duplicate-parameter@4:24 unknown-name@3:48 ", "already"},
        {IN_STATE("<invoke type='wits:action' srcexpr='1'/>"), "bad-call@3:1 ", "needs 'src'"},
        {IN_STATE("<invoke src='far/away.lap'/>"), "bad-call@3:1 ", "without a folder"},
        {WHEN("1 &lt; 2 &amp;&amp; levl"), "unknown-sense@4:27 ", "did you mean 'level'?"},
        {WHEN("last"), "unknown-sense@4:7 ", "is an action"},
        {WHEN("level = 3"), "unknown-name@4:7 ", "is a sense; only the game changes it, and =="},
        {WHEN("count++"), "unknown-name@4:7 ", "give it a first value"},
        {WHEN("flag and flag"), "bad-code@4:12 ", "write && for 'and'"},
        {WHEN("not flag"), "bad-code@4:11 ", "write ! for 'not'"},
        {WHEN("level > 50%"), "bad-code@4:18 ", "a percentage as a plain number"},
        {WHEN("echo(left)"), "unknown-sense@4:12 ", "put it in quotes"},
        {WHEN("echo(s)"), "unknown-sense@4:12 ", "put it in quotes"},
        {IN_STATE("<w:do action='wait(2)'/>"), "unknown-action@3:15 ", "wait(2s)"},
        {WHEN("In('z')"), "unknown-state@4:10 ", "no state 'z'"},
        {WHEN("[1].length"), "needs-duktape@4:7 ", "the '['"},
    };
    expect_all(*state, findings, WT_COUNT(findings), WITS_ERROR_INPUT);
}

static void malformed_xml_and_hostile_entities_are_refused_at_a_place(void **state) {
    rig *test = *state;
    static char bomb[4096];
    wt_buffer out = wt_buffer_in(bomb, sizeof bomb);
    wt_buffer_add_string(&out, "<!DOCTYPE scxml [<!ENTITY e0 'aaaaaaaaaa'>");
    for (int i = 1; i < 40; i++) {
        wt_buffer_printf(&out, "<!ENTITY e%d '&e%d;&e%d;'>", i, i - 1, i - 1);
    }
    wt_buffer_add_string(&out, "]>" CHART("<state id='&e39;'/>"));
    test_host_file(&test->host, "secret", "<state id='secret'/>");
    const char *const sources[] = {CHART("<state></final>"), wt_buffer_text(&out),
                                   "<!DOCTYPE scxml [<!ENTITY e SYSTEM 'secret'>]>" CHART("&e;")};
    for (size_t i = 0; i < WT_COUNT(sources); i++) {
        wits_brain *brain = NULL;
        assert_int_equal(try_load(test, sources[i], &brain), WITS_ERROR_INPUT);
        assert_contains(test->host.codes, "@");
    }
}

static void charts_may_not_invoke_each_other_in_a_circle(void **state) {
    rig *test = *state;
    test_host_file(&test->host, "other.scxml", IN_STATE("<invoke src='other.scxml'/>"));
    finding circle = {IN_STATE("<invoke src='other.scxml'/>"),
                      "call-cycle@3:14 callee-not-loaded@3:14 ", "other.scxml:3:14"};
    expect_all(test, &circle, 1, WITS_ERROR_INPUT);
    // However the file spells its own name.
    test_host_file(&test->host, "other.scxml", IN_STATE("<invoke src='./other.scxml'/>"));
    expect_all(test, &circle, 1, WITS_ERROR_INPUT);
}

#define STATE(id, body) "<state id='" id "'>" body "</state>\n"
#define TO(target, more) "<transition target='" target "' " more "/>"

static void lints_find_what_is_unwise_and_nothing_else(void **state) {
    static const finding findings[] = {
        {CHART(STATE("a", TO("a", "event='e'")) STATE("b", STATE("c", TO("a", "")))),
         "unreachable-state@3:12 ", "nothing leads to 'b'"},
        {CHART(STATE("a", TO("b", "event='e'")) STATE("b", "")), "dead-end@3:12 ", "'b'"},
        {CHART(STATE("a", TO("a", "event='e'") "\n" TO("a", "event='e.f' cond='flag'"))),
         "shadowed-transition@3:1 shadowed-transition@2:15 ", "never taken"},
        {CHART(STATE("a", TO("b", "cond='flag'")) STATE("b", TO("a", "cond=' flag'"))),
         "eventless-loop@2:15 ", "'a', 'b'"},
        {CHART(STATE("a", "<transition cond='flag'/>")), "eventless-loop@2:15 ", "can stall"},
        {CHART(STATE("a", TO("a", "event='e' cnd='flag'"))), "unknown-attribute@2:48 ", "'cond'?"},
        {CHART(STATE("a", TO("a", "event='e' guard='flag'"))), "unknown-attribute@2:48 ",
         "'cond'?"},
        {CHART("<final name='a'/>"), "unknown-attribute@2:8 ", "'id'?"},
        {CHART("<final id='a' name='The end'/>"), "", ""},
        {CHART(STATE("a", TO("a", "event='flag'"))), "sense-as-event@2:45 ", "is a sense"},
        {CHART(STATE("a", TO("a", "event='70'") TO("a", "event='30'"))), "number-as-event@2:45 ",
         "70%"},
        {CHART(STATE("a", TO("a", "event='0'") TO("a", "event='1'"))), "", ""},
        {IN_STATE("<transition event='e'><script>n = 2 * n</script></transition>"),
         "no-first-value@3:39 ", "first value"},
        {IN_STATE("<transition event='e'><script>n = 0; n = 2 * n</script></transition>"), "", ""},
        {WHEN("mode = 1"), "doubtful-condition@4:12 ", "write =="},
        {WHEN("5 > level + 1 > 2"), "doubtful-condition@4:21 ", "a < b && b < c"},
        {WHEN("(mode = level) > 1 || level > 2"), "", ""},
        {CHART(STATE("a", TO("b", "cond='flag'")) STATE("b", TO("a", "cond='!flag'"))), "", ""},
        {CHART(STATE("a", TO("a", "event='e.f'") TO("a", "event='e'"))), "", ""},
        {CHART(STATE("a", "<onentry><w:call action='once'/></onentry>" TO("a", ""))), "", ""},
        {CHART("<parallel>" STATE("a", "")
                   STATE("b", TO("f", "event='e'")) "</parallel><final id='f'/>"),
         "", ""},
        {CHART("<state id='a' xmlns:q='urn:editor' q:x='1' left='3'><q:layout w='2'><state/>"
               "</q:layout>" TO("a", "event='e'") "</state>"),
         "", ""},
    };
    rig *test = *state;
    test->brain_def.lint = true;
    expect_all(test, findings, WT_COUNT(findings), WITS_OK);
}

static void an_unconditional_loop_fails_a_check_and_stalls_a_run(void **state) {
    rig *test = *state;
    finding loop = {CHART(STATE("a", TO("b", "")) STATE("b", TO("a", ""))), "eventless-loop@2:15 ",
                    "for ever"};
    wits_outcome outcome = start(test, loop.source);
    for (int i = 0; i < 20 && outcome == WITS_TICK_PAUSED; i++) {
        outcome = tick(test);
    }
    assert_contains(test->host.codes, "stall@");
    assert_contains(wits_agent_fault(test->agent), "(line 2)");
    assert_contains(wits_agent_fault(test->agent), "(line 3)");
    test->brain_def.lint = true;
    expect_all(test, &loop, 1, WITS_ERROR_INPUT);
}

static void a_long_loop_and_a_flood_of_events_are_no_stall(void **state) {
    rig *test = *state;
    start(
        test,
        CHART(DATA(
            "n", "0") "<state><transition event='e'><script>n++</script></transition>"
                      "<transition cond='n &lt; 50000'><script>n++</script></transition></state>"));
    for (int i = 0; i < 110000; i++) {
        assert_ok(wits_agent_post(test->agent, wits_atom("e"), 0));
    }
    while (tick(test) == WITS_TICK_PAUSED) {
    }
    assert_true(number(test, "n") == 160000);
}

static void text_that_doubles_for_ever_reaches_the_memory_cap(void **state) {
    rig *test = *state;
    test->agent_def.memory_cap = 1 << 16;
    // clang-format off
    assert_int_equal(start(test, CHART(DATA("s", "'x'") "<state><transition>"
        "<script>s += s</script></transition></state>")), WITS_TICK_FAULTED);
    // clang-format on
    assert_contains(test->host.codes, "memory-cap");
}

static void files_that_multiply_one_another_are_refused(void **state) {
#define FOUR(text) text text text text
#define INVOKES(name) IN_STATE(FOUR(FOUR("<invoke src='" name ".scxml'/>")))
    rig *test = *state;
    wits_brain *brain = NULL;
    test_host_file(&test->host, "b.scxml", INVOKES("c"));
    test_host_file(&test->host, "c.scxml", INVOKES("d"));
    test_host_file(&test->host, "d.scxml", IN_STATE(""));
    assert_ok(try_load(test, INVOKES("c"), &brain));
    wits_brain_release(brain);
    assert_int_equal(try_load(test, INVOKES("b"), &brain), WITS_ERROR_INPUT);
    assert_contains(test->host.log, "invokes files over 4096 times [chart-too-large]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(mistakes_are_located),
        TEST(malformed_xml_and_hostile_entities_are_refused_at_a_place),
        TEST(charts_may_not_invoke_each_other_in_a_circle),
        TEST(lints_find_what_is_unwise_and_nothing_else),
        TEST(an_unconditional_loop_fails_a_check_and_stalls_a_run),
        TEST(a_long_loop_and_a_flood_of_events_are_no_stall),
        TEST(text_that_doubles_for_ever_reaches_the_memory_cap),
        TEST(files_that_multiply_one_another_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
