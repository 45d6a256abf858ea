// wits run and wits check, on state machines.
#include "cli/program.h"

#define CHART(body)                                                                                \
    "<scxml xmlns='http://www.w3.org/2005/07/scxml' xmlns:w='urn:wits:chart'>" body "</scxml>"

static const char lamp[] =
    CHART("<datamodel><data id='oil' expr='2'/></datamodel>"
          "<state id='dark'><transition event='light' target='lit'/></state>"
          "<state id='lit'><transition cond='wind' target='dark'/>"
          "<transition w:after='1s' cond='oil' target='lit'><script>oil--</script></transition>"
          "<transition w:after='1s' target='out'/></state><final id='out'/>");

static void a_script_gets_one_line_at_the_start_and_one_for_each_cue(void **state) {
    (void)state;
    write_file("lamp.scxml", lamp);
    write_file("s.txt", "sense wind false\nevent light\ntime 2999\ntime 3000\n");
    expect_status(0, "wits run lamp.scxml --script s.txt --json");
    assert_string_equal(out, "{\"states\": [\"dark\"], \"data\": {\"oil\": 2}}\n"
                             "{\"states\": [\"lit\"], \"data\": {\"oil\": 2}}\n"
                             "{\"states\": [\"lit\"], \"data\": {\"oil\": 0}}\n"
                             "{\"states\": [\"out\"], \"data\": {\"oil\": 0}}\n");
    assert_string_equal(err, "");
    write_file("s.txt", "sense wind false\nevent light\nsense wind true\ntick\n");
    expect_status(0, "wits run lamp.scxml --script s.txt");
    assert_string_equal(out, "states dark | oil=2\nstates lit | oil=2\nstates dark | oil=2\n");
}

static void without_a_script_a_chart_runs_until_it_is_final_or_idle(void **state) {
    (void)state;
    write_file("lamp.scxml", lamp);
    expect_status(0, "wits run lamp.scxml");
    assert_string_equal(out, "states dark | oil=2\n");
    write_file("a.scxml", CHART("<state id='a'><transition w:after='1h' target='b'/></state>"
                                "<final id='b'/>"));
    expect_status(0, "wits run a.scxml");
    assert_string_equal(out, "states a\nstates b\n");
    write_file("b.scxml", CHART("<state id='a'><transition target='a'/></state>"));
    expect_status(1, "wits run b.scxml");
    assert_contains(err, "[stall]");
}

static void check_says_which_path_a_chart_takes(void **state) {
    (void)state;
    write_file("lamp.scxml", lamp);
    expect_status(0, "wits check lamp.scxml --strict");
    assert_string_equal(out, "lamp.scxml: ok (scxml, native)\n");
#ifdef WITS_TEST_DUKTAPE
    write_file("a.scxml", CHART("<script>o = {a: [1, 'b'], c: {}}</script><final id='f'/>"));
    expect_status(0, "wits check a.scxml --strict");
    assert_string_equal(out, "a.scxml: ok (scxml, duktape)\n");
    assert_contains(err, "a.scxml:1:85: note: this chart runs on Duktape, because");
    expect_status(0, "wits run a.scxml --json");
    assert_string_equal(
        out, "{\"states\": [\"f\"], \"data\": {\"o\": {\"a\": [1, \"b\"], \"c\": {}}}}\n");
#endif
}

static void an_xmi_state_machine_without_rules_is_a_chart(void **state) {
    (void)state;
    write_file("door.xmi",
               "<XMI xmi.version='1.2' xmlns:U='org.omg.xmi.namespace.UML'>\n"
               "<U:SignalEvent xmi.id='e' name='push'/><U:StateMachine><U:StateMachine.top>\n"
               "<U:CompositeState><U:CompositeState.subvertex>\n"
               "<U:Pseudostate xmi.id='i' kind='initial'/><U:SimpleState xmi.id='a' name='Shut'/>\n"
               "<U:SimpleState xmi.id='b' name='Open'/></U:CompositeState.subvertex>\n"
               "</U:CompositeState></U:StateMachine.top><U:StateMachine.transitions>\n"
               "<U:Transition source='i' target='a'/>\n"
               "<U:Transition source='a' target='b' trigger='e'/>\n"
               "</U:StateMachine.transitions></U:StateMachine></XMI>\n");
    write_file("push.txt", "event push\n");
    expect_status(0, "wits run door.xmi --script push.txt");
    assert_string_equal(out, "states Shut\nstates Open\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(an_xmi_state_machine_without_rules_is_a_chart),
        TEST(a_script_gets_one_line_at_the_start_and_one_for_each_cue),
        TEST(without_a_script_a_chart_runs_until_it_is_final_or_idle),
        TEST(check_says_which_path_a_chart_takes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
