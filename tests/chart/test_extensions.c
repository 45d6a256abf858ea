// Triggers, actions, chance, linear sections and learning.
#include <math.h>

#include "base/buffer.h"
#include "chart/rig.h"

static void a_sense_is_watched_in_every_tick_and_a_timer_lets_the_agent_sleep(void **state) {
    rig *test = *state;
    assert_int_equal(
        start(test, CHART("<state id='a'><transition cond='level > 5' target='b'/></state>"
                          "<state id='b'><transition w:after='2s' target='c'/>"
                          "<transition event='again' target='b'/></state>"
                          "<state id='c'><transition w:afterexpr='level' cond='flag'>" SAY(
                              "late") "</transition></state>")),
        WITS_TICK_IDLE);
    test->level = 6;
    assert_int_equal(pass(test, 100), WITS_TICK_BLOCKED);
    pass(test, 1000);
    post(test, "again");
    pass(test, 1999);
    assert_states(test, "b");
    pass(test, 1);
    assert_states(test, "c");
    pass(test, 6000);
    assert_journal(test, "");
    test->flag = true;
    tick(test);
    pass(test, 60000);
    assert_journal(test, "late ");
}

static void an_activity_lasts_as_long_as_its_state_and_its_end_completes_that(void **state) {
    rig *test = *state;
    start(test,
          CHART("<state id='a'><w:do action='last(1 + 1, foe)'/>"
                "<transition cond='flag' target='b'/></state>"
                "<state id='b'><w:do action='quick'/><w:do action='once'/>"
                "<transition w:on='completion' target='c'/></state>"
                "<state id='c'><w:do action='flop'/><transition w:on='completion' target='a'/>"
                "<transition event='error.invoke.flop' target='d'/></state><state id='d'/>"));
    assert_int_equal(tick(test), WITS_TICK_YIELD);
    assert_journal(test, "last:2:#7 last:2:#7 ");
    test->flag = true;
    tick(test);
    assert_journal(test, "interrupted quick once ");
    assert_states(test, "b");
    tick(test);
    assert_states(test, "d");
}

static void a_call_goes_on_until_its_state_is_left(void **state) {
    rig *test = *state;
    start(test,
          CHART("<state id='a'><onentry><script>pick('left'); aim(foe)\nlast</script></onentry>"
                "<onexit><w:call action=\"last('exit')\"/><w:call action='flop'/></onexit>"
                "<transition event='e' target='b'/></state>"
                "<state id='b'><transition event='error.call.flop' target='c'/></state>"
                "<state id='c'/>"));
    tick(test);
    assert_journal(test, "pick:left aim:#7 last last ");
    post(test, "e");
    assert_journal(test, "interrupted last:\"exit\" flop ");
    assert_states(test, "c");
    assert_int_equal(tick(test), WITS_TICK_BLOCKED);
    assert_journal(test, "interrupted ");
}

static void a_loop_through_an_action_that_waits_goes_round_once_in_a_tick(void **state) {
    rig *test = *state;
    start(test,
          CHART(DATA(
              "ammo",
              "2") "<state id='aim'><transition cond='ammo > 0' target='shoot'>"
                   "<script>once(ammo--)</script></transition><transition target='empty'/></state>"
                   "<state id='shoot'><transition target='aim'/></state><state id='empty'/>"));
    assert_journal(test, "once:2 ");
    assert_states(test, "aim");
    tick(test);
    assert_journal(test, "once:1 ");
    assert_states(test, "empty");
}

static void frequencies_match_the_probabilities_and_a_shared_state_rolls_once(void **state) {
    rig *test = *state;
    start(test, CHART("<script>a = b = c = 0</script><parallel><state/><state/>"
                      "<transition event='e' w:probability='0.6'><script>a++</script></transition>"
                      "<transition event='e' w:probability='30%'><script>b++</script></transition>"
                      "<transition event='e' w:probability='1/10' cond='!flag'><script>c++</script>"
                      "</transition></parallel>"));
    for (int i = 0; i < 10000; i++) {
        post(test, "e");
    }
    assert_true(number(test, "a") + number(test, "b") + number(test, "c") == 10000);
    assert_true(fabs(number(test, "a") - 6000) < 200 && fabs(number(test, "c") - 1000) < 120);
    double before = number(test, "c");
    test->flag = true;
    for (int i = 0; i < 100; i++) {
        post(test, "e");
    }
    assert_true(number(test, "c") == before);
    assert_true(number(test, "a") + number(test, "b") + before == 10100);
}

static void a_chance_on_a_condition_is_rolled_once_each_time_that_becomes_true(void **state) {
    rig *test = *state;
    start(
        test,
        CHART(DATA(
            "rolls",
            "0") "<state>"
                 "<transition cond='flag' w:probability='.5'><script>rolls++</script></transition>"
                 "<transition cond='flag' w:probability='.5'><script>rolls++</script></transition>"
                 "</state>"));
    for (int i = 0; i < 60; i++) {
        test->flag = i % 20 >= 10;
        tick(test);
    }
    assert_true(number(test, "rolls") == 3);
}

static void each_condition_may_have_a_choice_of_its_own(void **state) {
    rig *test = *state;
#define CHANCE(condition, share, word)                                                             \
    "<transition event='e' cond='" condition "' w:probability='" share                             \
    "'>" SAY(word) "</transition>"
    start(test, CHART("<state>" CHANCE("flag", "1", "on") CHANCE("!flag", "0", "never")
                          CHANCE("!flag", "1", "off") "</state>"));
    post(test, "e");
    test->flag = true;
    post(test, "e");
    assert_journal(test, "off on ");
}

static void steps_follow_one_another_and_can_be_interrupted(void **state) {
    rig *test = *state;
    const char *chart =
        CHART("<state id='s'><w:steps><w:do action='quick(1)'/><w:wait until='flag'/>" SAY(
            "go") "<w:wait for='1s'/><w:do action='quick(1)'/><w:wait event='e'/></w:steps>"
                  "<transition event='stop' target='t'/><transition w:on='completion' "
                  "target='end'/>"
                  "</state><state id='t'/><final id='end'/>");
    start(test, chart);
    assert_journal(test, "quick:1 ");
    test->flag = true;
    post(test, "e");
    assert_journal(test, "go ");
    pass(test, 1000);
    assert_journal(test, "quick:1 ");
    assert_states(test, "s");
    assert_int_equal(post(test, "e"), WITS_TICK_FINISHED);
    start(test, chart);
    post(test, "stop");
    pass(test, 1000);
    assert_journal(test, "quick:1 go ");
}

// The right branch is the one that `level` names.
static int count_right_picks(rig *test, int rounds) {
    int right = 0;
    for (int i = 0; i < rounds; i++) {
        test->level = i % 2;
        post(test, "e");
        bool is_right = number(test, "picked") == test->level;
        right += is_right;
        post_value(test, "reward", wits_number(is_right ? 2 : 1));
    }
    return right;
}

static void a_learned_choice_finds_the_better_branch_in_each_context(void **state) {
    rig *test = *state;
    start(
        test,
        CHART(DATA(
            "picked",
            "0") "<state>"
                 "<transition event='e' w:context='level'><script>picked = 0</script></transition>"
                 "<transition event='e' w:learned='true'><script>picked = 1</script></transition>"
                 "<transition event='e' w:learned='true'><script>picked = 2</script></transition>"
                 "</state>"));
    count_right_picks(test, 1000);
    assert_true(count_right_picks(test, 200) > 180);
}

static void a_chart_can_reward_itself(void **state) {
    rig *test = *state;
    start(test,
          CHART(DATA(
              "burns",
              "0") "<state>"
                   "<transition event='e' w:rate='1' w:probability='.9'><script>burns++</script>"
                   "<w:reward expr='-1'/></transition>"
                   "<transition event='e' w:learned='true'><w:reward "
                   "expr='0'/></transition></state>"));
    for (int i = 0; i < 300; i++) {
        post(test, "e");
    }
    assert_in_range((int)number(test, "burns"), 5, 30);
}

static void a_chart_is_called_with_parameters_and_finishes_or_fails(void **state) {
    rig *test = *state;
    test_host_file(
        &test->host, "job.scxml",
        CHART("<datamodel><data id='n' expr='5' w:parameter='true'/></datamodel>"
              "<state><onentry><script>quick(n)</script></onentry>"
              "<transition cond='n == 5' target='good'/><transition target='bad'/></state>"
              "<final id='good'/><final id='bad' w:outcome='failed'/>"));
    test_host_file(&test->host, "plan.lap", "((DC life (goal ((flag))) (drives ((go last)))))");
    start(test,
          CHART("<state><w:steps><w:do action='job'/><w:do action='job(2)'/>"
                "<w:do action='plan'/></w:steps><transition event='error'>" SAY(
                    "failed") "</transition><transition w:on='completion' target='end'/></state>"
                              "<final id='end'/>"));
    assert_journal(test, "quick:5 quick:2 last failed ");
    test->flag = true;
    assert_int_equal(tick(test), WITS_TICK_FINISHED);
}

static void mail_carries_data_and_can_be_answered(void **state) {
    rig *test = *state;
    start(
        test,
        CHART("<state><onentry><send type='wits:mail' target='me' event='hurt'>"
              "<param name='hp' expr='20'/></send>"
              "<send type='wits:mail' target='nobody' event='x'/></onentry>"
              "<transition event='hurt'><send typeexpr='_event.origintype' event='ok' "
              "targetexpr='_event.origin'><content expr='_event.data.hp + 1'/></send>"
              "</transition><transition event='*'><log expr='_event.data'/></transition></state>"));
    tick(test);
    tick(test);
    assert_journal(test, "there is no 'nobody' to send 'x' to 21 ");
}

static void note_test(void *context, const wits_trace_event *event) {
    if (event->kind == WITS_TRACE_TEST || event->kind == WITS_TRACE_CHOOSE) {
        wt_buffer_printf(context, "%s=", wits_brain_graph(event->brain)->nodes[event->node].label);
        wits_value_print(event->value, wt_buffer_sink(context));
        wt_buffer_printf(context, "/%u ", (unsigned)event->detail);
    }
}

static void the_trace_has_the_values_that_a_condition_read(void **state) {
    rig *test = *state;
    char storage[256];
    wt_buffer seen = wt_buffer_in(storage, sizeof storage);
    start(test, CHART(DATA("n", "3") "<state><transition cond='level > n' target='b'/></state>"
                                     "<state id='b'/>"));
    assert_ok(wits_crowd_set_tracer(test->crowd, (wits_tracer){note_test, &seen}));
    assert_ok(wits_agent_set_traced(test->agent, true));
    test->level = 4;
    tick(test);
    assert_string_equal(wt_buffer_text(&seen),
                        "level > n=values(level(4),n(3))/1 [level > n]=nil/0 b=nil/0 ");
    assert_ok(wits_agent_set_traced(test->agent, false));
}

static void a_call_does_not_outlast_a_state_that_another_region_leaves(void **state) {
    rig *test = *state;
    start(test, CHART("<parallel><state><transition event='e' target='out'/></state>"
                      "<state><transition event='e'><w:call action='last'/></transition></state>"
                      "</parallel><state id='out'/>"));
    post(test, "e");
    assert_states(test, "out");
    assert_int_equal(tick(test), WITS_TICK_BLOCKED);
    assert_journal(test, "last interrupted ");
}

static void text_stands_for_an_entity_only_if_its_number_fits(void **state) {
    rig *test = *state;
    start(test, CHART("<state w:label='a'><onentry><script>aim('#' + '18446744073709551615');"
                      "aim('#' + '18446744073709551623')</script></onentry></state>"));
    assert_journal(test, "aim:#18446744073709551615 ");
    assert_contains(test->host.log, "it must be an entity");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_sense_is_watched_in_every_tick_and_a_timer_lets_the_agent_sleep),
        TEST(an_activity_lasts_as_long_as_its_state_and_its_end_completes_that),
        TEST(a_call_goes_on_until_its_state_is_left),
        TEST(a_loop_through_an_action_that_waits_goes_round_once_in_a_tick),
        TEST(frequencies_match_the_probabilities_and_a_shared_state_rolls_once),
        TEST(a_chance_on_a_condition_is_rolled_once_each_time_that_becomes_true),
        TEST(each_condition_may_have_a_choice_of_its_own),
        TEST(steps_follow_one_another_and_can_be_interrupted),
        TEST(a_learned_choice_finds_the_better_branch_in_each_context),
        TEST(a_chart_can_reward_itself),
        TEST(a_chart_is_called_with_parameters_and_finishes_or_fails),
        TEST(mail_carries_data_and_can_be_answered),
        TEST(the_trace_has_the_values_that_a_condition_read),
        TEST(a_call_does_not_outlast_a_state_that_another_region_leaves),
        TEST(text_stands_for_an_entity_only_if_its_number_fits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
