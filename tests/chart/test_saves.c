// Saves of all that a chart holds, and reloads of edited charts.
#include <stdio.h>

#include "base/random.h"
#include "chart/rig.h"
#include "support/image.h"

static const char everything[] = CHART(
    "<datamodel><data id='zero' expr='-0'/><data id='text' expr=\"''\"/><data "
    "id='seen'/></datamodel>"
    "<parallel><transition event='hit'><assign location='seen' expr='_event.data'/>"
    "<log expr='1 / zero + text + seen'/></transition>"
    "<state id='mood'><history id='h' type='deep'/>"
    "<state id='calm'><transition event='e' w:context='text.length % 2' target='busy'/>"
    "<transition event='e' w:learned='true'><script>text += 'x'</script></transition></state>"
    "<state id='busy'><transition event='f' target='calm'/><w:steps><w:do action='once(text)'/>"
    "<w:wait for='250ms'/><send event='f' delay='300ms'/><w:do action='last'/></w:steps></state>"
    "<transition event='g' type='internal' target='h'/></state>"
    "<state><invoke autoforward='true'><content><scxml>" DATA(
        "n", "0") "<state id='c'>"
                  "<transition w:after='400ms' target='c'><send target='#_parent' event='hit'>"
                  "<content "
                  "expr='n++'/></send></transition></state></scxml></content></invoke></state></"
                  "parallel>");

static void play(rig *test, uint64_t seed, int rounds) {
    static const char *const events[] = {"e", "f", "g", "e"};
    wt_random random = wt_random_make(seed, 0);
    for (int i = 0; i < rounds; i++) {
        uint32_t lot = wt_random_below(&random, 8);
        if (lot < WT_COUNT(events)) {
            post(test, events[lot]);
        } else if (lot == 4) {
            post_value(test, "reward", wits_number(wt_random_unit(&random) - 0.3));
        } else {
            pass(test, 130);
        }
    }
}

static void a_restored_chart_goes_on_as_the_original_did(void **state) {
    static test_image image;
    static test_image original;
    static test_image restored;
    static char future[sizeof((rig *)0)->journal];
    rig *test = *state;
    for (uint32_t budget = 2; budget < 1000; budget *= 50) {
        test->agent_def.budget = budget;
        start(test, everything);
        for (uint64_t seed = 0; seed < 60; seed++) {
            wits_time then = test->now;
            save_agent(test->agent, &image);
            test->journal[0] = '\0';
            play(test, seed, 7);
            memcpy(future, test->journal, sizeof future);
            save_agent(test->agent, &original);
            uint32_t memory = wits_agent_memory(test->agent);

            wits_restore_def def = restore_def_for(&image);
            assert_ok(wits_agent_restore(test->agent, &def));
            test->now = then;
            test->journal[0] = '\0';
            play(test, seed, 7);
            assert_journal(test, future);
            save_agent(test->agent, &restored);
            assert_same_image(&original, &restored);
            assert_int_equal(wits_agent_memory(test->agent), memory);
        }
        assert_true(number(test, "seen") > 3);
        assert_string_equal(test->host.log, "");
    }
}

static void a_damaged_save_is_refused_or_runs(void **state) {
    static test_image image;
    static test_image bad;
    rig *test = *state;
    start(test, everything);
    play(test, 3, 40);
    save_agent(test->agent, &image);
    size_t refused = 0;
    for (size_t at = 0; at < 2 * image.size; at++) {
        bad = image;
        bad.bytes[at / 2] ^= at % 2 ? 0x01 : 0x06;
        repair_checksum(&bad);
        wits_restore_def def = restore_def_for(&bad);
        wits_status status = wits_agent_restore(test->agent, &def);
        assert_true(status == WITS_OK || status == WITS_ERROR_INPUT);
        refused += status != WITS_OK;
        test->journal[0] = '\0';
        play(test, at, status == WITS_OK ? 6 : 0);
        test_host_clear_log(&test->host);
    }
    assert_in_range(refused, 1, 2 * image.size - 1);
}

#define TIMED(id, delay) "<state id='" id "'><transition w:after='" delay "' target='end'/></state>"

static void a_reload_keeps_states_data_and_timers_by_name(void **state) {
    rig *test = *state;
    start(test, CHART(DATA("n", "1") DATA("old", "2") TIMED("a", "1s") "<final id='end'/>"));
    pass(test, 600);
    reload(test, CHART(DATA("young", "n + 1")
                           DATA("n", "7") "<state id='first'/><final id='end'/>" TIMED("a", "9s")));
    assert_string_equal(test->host.codes, "data-dropped@1:1 ");
    pass(test, 399);
    assert_states(test, "a");
    assert_string_equal(data(test), "young(2) n(1)");
    assert_int_equal(pass(test, 1), WITS_TICK_FINISHED);
}

static void a_reload_enters_what_an_edit_left_missing(void **state) {
    rig *test = *state;
    start(test, CHART("<state id='p'><state id='gone'><w:do action='last'/></state></state>"));
    reload(test,
           CHART("<parallel id='all'>" NOISY("all") "<state id='p'><state id='new'>" NOISY(
               "new") "</state></state><state id='q'><w:do action='quick'/></state></parallel>"));
    assert_contains(test->host.log, "the state 'gone' is no longer active");
    tick(test);
    assert_journal(test, "last reloaded quick +new ");
    assert_states(test, "new q");
}

static void a_reload_looks_at_conditions_anew(void **state) {
    rig *test = *state;
    start(test,
          CHART("<state id='a'><transition cond='false' target='b'/></state><state id='b'/>"));
    reload(test,
           CHART("<state id='a'><transition cond='true' target='b'/></state><state id='b'/>"));
    tick(test);
    assert_states(test, "b");
}

static void a_drawn_chart_has_no_dialect_and_still_reloads(void **state) {
    rig *test = *state;
    const char *diagram = "@startuml\n[*] --> a\na --> b : e\n@enduml\n";
    test->brain_def.path = "test.puml";
    start(test, diagram);
    post(test, "e");
    reload(test, diagram);
    tick(test);
    assert_states(test, "b");
}

#define LEARNER(more)                                                                              \
    CHART("<state id='s'>" more "<transition event='e' w:learned='true' target='s'>" SAY(          \
        "good") "<w:reward expr='9'/></transition><transition event='e' w:learned='true'>"         \
                "<w:reward expr='-9'/></transition></state>")

static void a_reload_keeps_what_was_learned(void **state) {
    rig *test = *state;
    start(test, LEARNER(""));
    for (int i = 0; i < 30; i++) {
        post(test, "e");
    }
    reload(test, LEARNER("<transition event='other'/>"));
    wits_machine machine;
    assert_ok(wits_agent_machine(test->agent, &machine));
    wits_value chances = wits_value_at(wits_value_at(wits_value_at(machine.lessons, 0), 1), 0);
    assert_true(wits_value_at(wits_value_at(chances, 0), 1).as.number > 0.95);
}

// Each life is one choice. Only "good" is said, and rewarded.
#define MORTAL(more)                                                                               \
    CHART("<state id='s'>" more "<transition w:learned='true' target='end'>" SAY(                  \
        "good") "<w:reward expr='9'/></transition><transition w:learned='true' target='end'>"      \
                "<w:reward expr='-9'/></transition></state><final id='end'/>")

static uint32_t count_good_lives(rig *test, uint32_t lives) {
    uint32_t good = 0;
    while (lives-- > 0) {
        test->journal[0] = '\0';
        assert_ok(wits_agent_restart(test->agent));
        assert_int_equal(tick(test), WITS_TICK_FINISHED);
        good += strstr(test->journal, "good") != NULL;
    }
    return good;
}

static void what_was_learned_outlasts_a_finish_and_a_restart(void **state) {
    rig *test = *state;
    start(test, MORTAL(""));
    count_good_lives(test, 20);
    uint32_t memory = wits_agent_memory(test->agent);
    assert_in_range(count_good_lives(test, 100), 95, 100);
    assert_int_equal(wits_agent_memory(test->agent), memory);
    reload(test, CHART("<final id='end'/>"));
    assert_contains(test->host.log, "what this brain had learned is forgotten");
}

static void assert_saved_lessons_hold(rig *test) {
    static test_image learned;
    save_agent(test->agent, &learned);
    wits_restore_def def = restore_def_for(&learned);
    uint32_t good = 0;
    // Each of these lives is the first since the save, so none can have learned it anew.
    for (uint32_t life = 0; life < 40; life++) {
        assert_ok(wits_agent_restore(test->agent, &def));
        for (uint32_t draw = 0; draw < life; draw++) {
            wits_agent_random(test->agent);
        }
        good += count_good_lives(test, 1);
    }
    assert_in_range(good, 37, 40);
}

static void a_called_chart_keeps_its_lessons_between_calls_and_through_edits(void **state) {
    rig *test = *state;
    test->brain_def.resolver.resolve = wits_resolve_beside;
    test_host_file(&test->host, "pupil.scxml", MORTAL(""));
    start(test, CHART("<state id='a'><w:do action='pupil'/>"
                      "<transition w:on='completion' target='end'/></state><final id='end'/>"));
    count_good_lives(test, 20);
    test_host_file(&test->host, "pupil.scxml", MORTAL("<transition event='other'/>"));
    reload(test, CHART("<state id='b'><w:do action='pupil'/>"
                       "<transition w:on='completion' target='end'/></state><final id='end'/>"));
    assert_saved_lessons_hold(test);
}

// Names other than "pupil" all mean the brain in `context`.
static wits_status resolve_to_one(void *context, const wits_request *request, wits_brain **brain) {
    if (strcmp(request->name, "pupil") == 0) {
        return wits_resolve_beside(NULL, request, brain);
    }
    *brain = wits_brain_retain(context);
    return WITS_OK;
}

#define FORK "<state id='fork'><w:do action='a'/><w:do action='b'/><w:do action='c'/></state>"

// There are 3^30 ways down to `bottom`. The rig's resolver is left giving the top.
static wits_brain *load_diamonds(rig *test, const char *bottom) {
    wits_brain *top = NULL;
    assert_ok(try_load(test, bottom, &top));
    test->brain_def.resolver.resolve = resolve_to_one;
    for (int level = 0; level < 30; level++) {
        wits_brain *below = test->brain_def.resolver.context = top;
        assert_ok(try_load(test, CHART(FORK), &top));
        wits_brain_release(below);
    }
    return test->brain_def.resolver.context = top;
}

static void a_fingerprint_reaches_the_bottom_of_deep_diamonds(void **state) {
    static const char *const bottoms[] = {CHART("<final id='x'/>"), CHART("<final id='x'/>"),
                                          CHART("<final id='y'/>")};
    uint64_t prints[WT_COUNT(bottoms)];
    for (size_t i = 0; i < WT_COUNT(bottoms); i++) {
        wits_brain *top = load_diamonds(*state, bottoms[i]);
        prints[i] = wits_brain_fingerprint(top);
        wits_brain_release(top);
    }
    assert_int_equal(prints[0], prints[1]);
    assert_int_not_equal(prints[0], prints[2]);
}

static void lessons_are_found_beyond_deep_diamonds(void **state) {
    rig *test = *state;
    wits_brain *top = load_diamonds(test, MORTAL(""));
    test_host_file(&test->host, "pupil.scxml", MORTAL(""));
    start(test, CHART("<state id='idle'><transition target='school'/></state>" FORK
                      "<state id='school'><w:do action='pupil'/>"
                      "<transition w:on='completion' target='end'/></state><final id='end'/>"));
    count_good_lives(test, 20);
    assert_saved_lessons_hold(test);
    wits_brain_release(top);
}

static wits_status live_through_everything(void *context) {
    rig *test = context;
    wits_agent_def def = test->agent_def;
    wits_crowd *crowd = NULL;
    wits_agent agent;
    test->brain_def.lint = true;
    wits_status status = try_load(test, everything, &def.brain);
    status = status == WITS_OK ? wits_crowd_create(test->host.runtime, NULL, &crowd) : status;
    status = status == WITS_OK ? wits_agent_create(crowd, &def, &agent) : status;
    for (int i = 0; status == WITS_OK && i < 12; i++) {
        status = wits_agent_post(agent, wits_atom("e"), 0);
        status =
            status == WITS_OK ? wits_crowd_tick(crowd, WITS_MILLISECONDS(200 * i), NULL) : status;
    }
    status = status == WITS_OK ? wits_agent_reload(agent, def.brain, NULL) : status;
    wits_crowd_destroy(crowd);
    wits_brain_release(def.brain);
    test->journal[0] = '\0';
    return status;
}

static void any_allocation_may_fail(void **state) {
    rig *test = *state;
    test_each_allocation_failing(&test->host, live_through_everything, test);
}

static void a_save_is_the_same_after_the_last_event_outlived_its_activity(void **state) {
    static test_image image;
    static test_image again;
    rig *test = *state;
    start(test, CHART("<state><w:do action='quick'/>"
                      "<transition event='done' cond='_event.invokeid' target='b'/></state>"
                      "<state id='b'/>"));
    assert_states(test, "b");
    save_agent(test->agent, &image);
    wits_restore_def def = restore_def_for(&image);
    assert_ok(wits_agent_restore(test->agent, &def));
    save_agent(test->agent, &again);
    assert_same_image(&image, &again);
}

#define BLUNDERER(more)                                                                            \
    CHART(more "<state id='s'><onentry><raise event='first'/>\n"                                   \
               "<send event='e' targetexpr=\"'?'\"/></onentry></state>")

static void an_error_that_waits_through_an_edit_is_reported_at_its_own_place(void **state) {
    rig *test = *state;
    test->agent_def.budget = 1;
    assert_int_equal(start(test, BLUNDERER("")), WITS_TICK_PAUSED);
    assert_string_equal(test->host.codes, "");
    reload(test, BLUNDERER("<state id='new'><transition event='e' target='s'/></state>\n"));
    while (tick(test) == WITS_TICK_PAUSED) {
    }
    assert_string_equal(test->host.codes, "unhandled-error@4:1 ");
}

// The action `left` is the chart left/pupil.scxml, and so on.
static wits_status resolve_pupil(void *context, const wits_request *request, wits_brain **brain) {
    rig *test = context;
    char path[64];
    snprintf(path, sizeof path, "%s/pupil.scxml", request->name);
    wits_brain_def def = test->brain_def;
    def.path = path;
    return wits_brain_load(test->host.runtime, &def, brain);
}

static void called_charts_of_one_file_name_keep_their_own_lessons(void **state) {
    static test_image image;
    static test_image again;
    rig *test = *state;
    test->brain_def.resolver = (wits_resolver){.resolve = resolve_pupil, .context = test};
    test_host_file(&test->host, "left/pupil.scxml", MORTAL(""));
    test_host_file(&test->host, "right/pupil.scxml", MORTAL("<transition event='other'/>"));
    start(test, CHART("<state><w:steps><w:do action='left'/><w:do action='right'/></w:steps>"
                      "<transition w:on='completion' target='end'/></state><final id='end'/>"));
    count_good_lives(test, 5);
    uint32_t memory = wits_agent_memory(test->agent);
    save_agent(test->agent, &image);
    wits_restore_def def = restore_def_for(&image);
    assert_ok(wits_agent_restore(test->agent, &def));
    assert_int_equal(wits_agent_memory(test->agent), memory);
    save_agent(test->agent, &again);
    assert_same_image(&image, &again);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_restored_chart_goes_on_as_the_original_did),
        TEST(a_damaged_save_is_refused_or_runs),
        TEST(a_reload_keeps_states_data_and_timers_by_name),
        TEST(a_reload_enters_what_an_edit_left_missing),
        TEST(a_reload_looks_at_conditions_anew),
        TEST(a_drawn_chart_has_no_dialect_and_still_reloads),
        TEST(a_reload_keeps_what_was_learned),
        TEST(what_was_learned_outlasts_a_finish_and_a_restart),
        TEST(a_called_chart_keeps_its_lessons_between_calls_and_through_edits),
        TEST(lessons_are_found_beyond_deep_diamonds),
        TEST(a_fingerprint_reaches_the_bottom_of_deep_diamonds),
        TEST(any_allocation_may_fail),
        TEST(a_save_is_the_same_after_the_last_event_outlived_its_activity),
        TEST(an_error_that_waits_through_an_edit_is_reported_at_its_own_place),
        TEST(called_charts_of_one_file_name_keep_their_own_lessons),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
