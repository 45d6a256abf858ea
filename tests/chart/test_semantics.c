// What SCXML itself lays down.
#include <stdio.h>

#include "base/buffer.h"
#include "chart/rig.h"

static void states_are_left_inside_out_and_entered_outside_in(void **state) {
    rig *test = *state;
    start(test,
          CHART("<state id='a'>" NOISY("a") "<state id='b'>" NOISY(
              "b") "</state>"
                   "<transition event='out' target='y'>" SAY(
                       "t") "</transition>"
                            "<transition event='in' type='internal' target='b'/></state>"
                            "<parallel id='p'>" NOISY("p") "<state id='x'>" NOISY(
                                "x") "</state>"
                                     "<state id='y'>" NOISY(
                                         "y") "</state>"
                                              "<transition event='back' target='a'/></parallel>"));
    assert_journal(test, "+a +b ");
    post(test, "in");
    assert_journal(test, "-b +b ");
    post(test, "out");
    assert_journal(test, "-b -a t +p +x +y ");
    assert_states(test, "x y");
    assert_int_equal(post(test, "back"), WITS_TICK_BLOCKED);
    assert_journal(test, "-y -x -p +a +b ");
}

static void the_inner_transition_wins_a_conflict_and_otherwise_the_first(void **state) {
    rig *test = *state;
    const char *chart =
        CHART("<parallel id='p'><transition event='e' target='outer'/>"
              "<state id='l'><transition event='f' target='first'/></state>"
              "<state id='r'><state id='r1'><transition event='e f' target='r2'/></state>"
              "<state id='r2'/></state></parallel><state id='outer'/><state id='first'/>");
    start(test, chart);
    post(test, "e");
    assert_states(test, "l r2");
    start(test, chart);
    post(test, "f");
    assert_states(test, "first");
}

static void history_is_shallow_or_deep_and_has_a_default(void **state) {
    rig *test = *state;
    start(test,
          CHART("<state id='out'><transition event='deep' target='d'/>"
                "<transition event='shallow' target='s'/></state>"
                "<state id='in'><history id='s'/>"
                "<history id='d' type='deep'><transition target='b2'>" SAY(
                    "default") "</transition></history><transition event='leave' target='out'/>"
                               "<state id='a'/><state id='b'><state id='b1'/><state "
                               "id='b2'/></state></state>"));
    const char *const steps[][2] = {{"deep", "b2"}, {"shallow", "b1"}, {"deep", "b1"}};
    for (size_t i = 0; i < WT_COUNT(steps); i++) {
        post(test, steps[i][0]);
        assert_states(test, steps[i][1]);
        post(test, "leave");
    }
    assert_journal(test, "default ");
}

static void a_descriptor_matches_whole_tokens(void **state) {
    rig *test = *state;
    // clang-format off
    start(test, CHART("<state><transition event='a.b.c'>" SAY("abc") "</transition>"
        "<transition event='a-b'>" SAY("dash") "</transition><transition event='x a.*'>" SAY("a")
        "</transition><transition event='*'>" SAY("any") "</transition></state>"));
    // clang-format on
    const char *const events[] = {"a", "a.b", "a.b.c.d", "a.b.cd", "ab", "a-b", "x.y", ""};
    for (size_t i = 0; i < WT_COUNT(events); i++) {
        post(test, events[i]);
    }
    assert_journal(test, "a a abc a any dash a any ");
}

static void raised_events_come_before_sent_ones_and_delays_can_be_cancelled(void **state) {
    rig *test = *state;
    start(test, CHART("<state><onentry><send event='late' delay='2s'/>"
                      "<send id='t' event='never' delay='1.5s'/><send event='soon' delay='1s'/>"
                      "<send event='sent'/><raise event='raised'/></onentry>"
                      "<transition event='*'><log expr='_event.name + _event.type'/>"
                      "<if cond=\"_event.name == 'soon'\"><cancel sendid='t'/></if>"
                      "</transition></state>"));
    assert_journal(test, "raisedinternal sentexternal ");
    pass(test, 999);
    assert_journal(test, "");
    pass(test, 5000);
    assert_journal(test, "soonexternal lateexternal ");
}

static void a_pause_keeps_events_in_their_order(void **state) {
    rig *test = *state;
    for (test->agent_def.budget = 1; test->agent_def.budget < 12; test->agent_def.budget++) {
        // clang-format off
        start(test, CHART("<state><transition event='a'><raise event='b'/><raise event='c'/>"
            "</transition><transition event='b'>" SAY("b") "<raise event='d'/></transition>"
            "<transition event='c'>" SAY("c") "</transition><transition event='d'>" SAY("d")
            "</transition></state>"));
        // clang-format on
        assert_ok(wits_agent_post(test->agent, wits_atom("a"), 0));
        assert_ok(wits_agent_post(test->agent, wits_string("c"), 0));
        for (wits_outcome last = post(test, "b"); last == WITS_TICK_PAUSED;) {
            last = tick(test);
        }
        assert_journal(test, "b c d c b d ");
    }
}

static void a_parallel_is_done_when_all_its_regions_are(void **state) {
    rig *test = *state;
    start(test,
          CHART(DATA("n", "1") "<parallel id='p'><transition event='done.state.p' target='end'/>"
                               "<state><state id='a'><transition event='a' target='fa'/></state>"
                               "<final id='fa'/></state>"
                               "<state><state id='b'><transition event='b' target='fb'/></state>"
                               "<final id='fb'/></state></parallel><final id='end'>" NOISY(
                                   "end") "</final>"));
    post(test, "a");
    assert_states(test, "fa b");
    assert_int_equal(post(test, "b"), WITS_TICK_FINISHED);
    assert_journal(test, "+end -end ");
    assert_states(test, "end");
    assert_string_equal(data(test), "n(1)");
}

static void an_invoked_chart_talks_with_its_parent_and_is_cancelled_with_its_state(void **state) {
    rig *test = *state;
    test_host_file(
        &test->host, "child.scxml",
        CHART(DATA("n", "0") "<state><onexit>" SAY(
            "bye") "</onexit>"
                   "<transition event='ask'><send target='#_parent' event='answer' "
                   "namelist='n'/></transition><transition event='end' target='f'/></state>"
                   "<final id='f'><donedata><content expr='n + 1'/></donedata></final>"));
    const char *chart = CHART(
        DATA("got",
             "0") "<state id='s'><invoke id='c' src='file:child.scxml' "
                  "autoforward='true'><param name='n' expr='41'/><finalize>"
                  "<assign location='got' expr='_event.data.n || _event.data'/></finalize></invoke>"
                  "<transition event='done.invoke.c stop' target='t'/></state><state id='t'/>");
    start(test, chart);
    post(test, "ask");
    assert_true(number(test, "got") == 41);
    post(test, "end");
    assert_true(number(test, "got") == 42);
    assert_states(test, "t");
    start(test, chart);
    post(test, "stop");
    assert_journal(test, "bye ");
}

static void an_error_skips_the_rest_of_its_block_and_is_logged_if_nothing_takes_it(void **state) {
    rig *test = *state;
    start(test, CHART("<state><onentry>\n<log expr='null.x'/>" SAY(
                    "skipped") "</onentry>"
                               "<onentry>" SAY("next") "</onentry></state>"));
    assert_journal(test, "next ");
    assert_contains(test->host.log, "test.scxml:3:1: warning: me: cannot read 'x' of null");
    start(test, CHART("<state><onentry><log expr='nowhere'/></onentry>"
                      "<transition event='error.execution'><log expr='_event.data'/></transition>"
                      "</state>"));
    assert_journal(test, "there is no 'nowhere' ");
}

static void a_chart_of_many_words_moves_all_its_regions_at_once(void **state) {
    static char source[1 << 14];
    rig *test = *state;
    wt_buffer out = wt_buffer_in(source, sizeof source);
    wt_buffer_add_string(&out, OPENING "<state><history id='h' type='deep'/><parallel>");
    for (int i = 0; i < 70; i++) {
        wt_buffer_printf(&out,
                         "<state><state><transition event='e' target='b%d'/></state>"
                         "<state id='b%d'/></state>",
                         i, i);
    }
    wt_buffer_add_string(&out, "</parallel><transition event='out' target='o'/></state>"
                               "<state id='o'><transition target='h'/></state></scxml>");
    start(test, wt_buffer_text(&out));
    post(test, "e");
    post(test, "out");
    out = wt_buffer_in(source, sizeof source);
    for (int i = 0; i < 70; i++) {
        wt_buffer_printf(&out, "%sb%d", i ? " " : "", i);
    }
    assert_states(test, wt_buffer_text(&out));
}

static void the_guard_of_the_benchmark_ends_as_other_engines_do(void **state) {
    static char source[8192];
    rig *test = *state;
    FILE *file = fopen(WITS_SOURCE_DIR "/bench/guard.scxml", "r");
    assert_non_null(file);
    assert_true(fread(source, 1, sizeof source - 1, file) > 0);
    fclose(file);
    start(test, source);
    file = fopen(WITS_SOURCE_DIR "/bench/guard.events", "r");
    assert_non_null(file);
    for (char event[16]; fscanf(file, "%15s", event) == 1;) {
        post(test, event);
    }
    fclose(file);
    assert_states(test, "patrol loaded");
    assert_string_equal(data(test), "hp(95) dist(300) ammo(6) shots(1992) deaths(105)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(states_are_left_inside_out_and_entered_outside_in),
        TEST(the_inner_transition_wins_a_conflict_and_otherwise_the_first),
        TEST(history_is_shallow_or_deep_and_has_a_default),
        TEST(a_descriptor_matches_whole_tokens),
        TEST(raised_events_come_before_sent_ones_and_delays_can_be_cancelled),
        TEST(a_pause_keeps_events_in_their_order),
        TEST(a_parallel_is_done_when_all_its_regions_are),
        TEST(an_invoked_chart_talks_with_its_parent_and_is_cancelled_with_its_state),
        TEST(an_error_skips_the_rest_of_its_block_and_is_logged_if_nothing_takes_it),
        TEST(a_chart_of_many_words_moves_all_its_regions_at_once),
        TEST(the_guard_of_the_benchmark_ends_as_other_engines_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
