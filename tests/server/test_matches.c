// Starting, playing, scrubbing and taking part in a match. The tests supply the clock.
#include "base/random.h"
#include "desk.h"

#define DUEL "{'game': 'deathmatch', 'teams': ['default', 'hard'], 'seed': '5', 'minutes': %g}"

static double now = 100;

// Lets simulated time pass, with as many turns at each moment as the server asks for.
static void pass(double seconds) {
    for (int tenth = 0; tenth <= (int)(seconds * 10); tenth++) {
        now += tenth ? 0.1 : 0;
        while (wt_studio_serve(studio, now) <= 0) {
        }
    }
}

static void it_plays_the_match_that_the_command_line_does(void **state) {
    (void)state;
    ask("start", DUEL, 0.5);
    json_t *ended = ask("step", "{'count': 1800}");
    assert_int_equal(number_at(ended, "step"), 900);
    assert_string_equal(text_at(ended, "stopped.reason"), "end");
    assert_true(json_is_false(at(ended, "growing")));
    expect_status(0, "wits match deathmatch default hard --seed 5 --minutes 0.5 --json");
    assert_string_equal(text_at(ask("standing", "{}"), "hash"), text_at(out_json(), "hash"));

    ask("start", "%s", spelt(at(ask("subject", "{}"), "start")));
    ask("step", "{'count': 900}");
    assert_string_equal(text_at(ask("standing", "{}"), "hash"), text_at(out_json(), "hash"));
}

static void a_match_stops_when_its_recording_is_full_and_can_be_saved(void **state) {
    (void)state;
    ask("start", DUEL, 10.0);
    ask("step", "{'count': 100}");
    studio->subject->most_recorded =
        (size_t)number_at(ask("save", "{'path': 'a.replay'}"), "bytes");
    json_t *stopped = ask("step", "{'count': 1800}");
    assert_string_equal(text_at(stopped, "stopped.reason"), "error");
    assert_int_equal(number_at(stopped, "step"), 400);
    assert_true(json_is_false(at(stopped, "growing")));
    ask("save", "{'path': 'b.replay'}");
    assert_int_equal(number_at(ask("open", "{'path': 'b.replay'}"), "last_step"), 400);
}

static void playing_follows_the_clock_and_the_speed(void **state) {
    (void)state;
    ask("start", DUEL, 0.1);
    pass(1);
    assert_int_equal(number_at(ask("play", "{}"), "step"), 0);
    pass(1);
    assert_in_range(studio->subject->step, 29, 30);
    ask("speed", "{'speed': 2}");
    pass(1);
    assert_in_range(studio->subject->step, 89, 90);
    uint32_t paused_at = (uint32_t)number_at(ask("pause", "{}"), "step");
    pass(1);
    assert_int_equal(studio->subject->step, paused_at);

    // It runs through what is recorded, on into the live world, and stops at the end.
    ask("seek", "{'step': 10}");
    ask("play", "{}");
    pass(5);
    assert_string_equal(text_at(ask("state", "{}"), "stopped.reason"), "end");
    assert_int_equal(studio->subject->step, 180);
    assert_int_equal(number_at(ask("play", "{}"), "step"), 0);
}

static void any_past_frame_comes_back_the_same(void **state) {
    (void)state;
    static const int steps[] = {0, 1, 299, 300, 301, 650, 699};
    json_t *frames = json_array();
    ask("start", DUEL, 1.0);
    for (size_t i = 0; i < WT_COUNT(steps); i++) {
        ask("step", "{'count': %d}", steps[i] - (int)studio->subject->step);
        json_array_append(frames, ask("frame", "{}"));
    }
    ask("step", "{}");
    json_t *events = json_incref(ask("events", "{}"));
    for (int from_file = 0; from_file < 2; from_file++) {
        for (size_t i = WT_COUNT(steps); i-- > 0;) {
            assert_int_equal(number_at(ask("seek", "{'step': %d}", steps[i]), "step"), steps[i]);
            assert_true(json_equal(ask("frame", "{}"), json_array_get(frames, i)));
        }
        assert_true(json_equal(ask("events", "{}"), events));
        assert_int_equal(number_at(ask("seek", "{'step': 1e9}"), "step"), 700);
        assert_int_equal(number_at(ask("step", "{'count': -1000}"), "step"), 0);
        expect_refusal("no-such-step", "frame", "{'step': 701}");
        if (!from_file) {
            ask("save", "{'path': 'a.replay'}");
            ask("open", "{'path': 'a.replay'}");
        }
    }
    assert_string_equal(text_at(ask("subject", "{}"), "kind"), "replay");
    json_decref(events);
    json_decref(frames);
}

static void kills_are_marked_and_pickups_are_not(void **state) {
    (void)state;
    ask("start", "{'game': 'deathmatch', 'teams': ['hard:2', 'easy:2'], 'map': 'crypt'}");
    json_int_t count = number_at(ask("step", "{'count': 900}"), "events");
    json_t *events = at(ask("events", "{'from': 4}"), "events");
    assert_int_equal(json_array_size(events), count - 4);
    json_int_t marks = 0;
    for (size_t i = 0; i < json_array_size(events); i++) {
        json_t *event = json_array_get(events, i);
        bool marked = json_is_true(at(event, "marked"));
        assert_true(!marked || strcmp(text_at(event, "kind"), "pickup") != 0);
        marks += marked && strcmp(text_at(event, "kind"), "kill") == 0;
    }
    json_t *teams = at(ask("standing", "{}"), "teams");
    assert_true(marks > 0);
    assert_int_equal(
        marks, number_at(teams, "0.agents.0.deaths") + number_at(teams, "0.agents.1.deaths") +
                   number_at(teams, "1.agents.0.deaths") + number_at(teams, "1.agents.1.deaths"));
}

static bool is_floor(json_t *scene, json_t *place) {
    json_t *row = json_array_get(at(scene, "walls"), (size_t)json_number_value(at(place, "1")));
    return json_string_value(row)[(size_t)json_number_value(at(place, "0"))] == '.';
}

static void every_game_shows_routes(void **state) {
    (void)state;
    static const char *const games[] = {"'deathmatch', 'teams': ['default', 'hard']",
                                        "'ctf', 'teams': ['yaposh:2', 'yaposh:2']",
                                        "'workers', 'teams': ['default:3'], 'map': 'highlands'",
                                        "'stealth', 'teams': ['wanderer', 'default']"};
    for (size_t i = 0; i < WT_COUNT(games); i++) {
        ask("start", "{'game': %s}", games[i]);
        json_t *scene = json_incref(at(ask("subject", "{}"), "scene"));
        size_t corners = 0;
        for (int look = 0; look < 30; look++) {
            ask("step", "{'count': 10}");
            json_t *body = at(ask("frame", "{}"), "bodies.0");
            for (size_t j = 0; j < json_array_size(at(body, "route")); j++, corners++) {
                assert_true(is_floor(scene, json_array_get(at(body, "route"), j)));
                assert_true(json_is_array(at(body, "goal")));
            }
        }
        if (corners == 0) {
            fail_msg("%s showed no route", games[i]);
        }
        json_decref(scene);
    }
}

static void a_person_steers_and_it_is_in_the_replay(void **state) {
    (void)state;
    ask("start", DUEL, 1.0);
    ask("step", "{'count': 10}");
    ask("seek", "{'step': 2}");
    assert_int_equal(number_at(ask("input", "{'text': 'aim 1 90'}"), "step"), 10);
    ask("step", "{'count': 30}");
    json_t *body = at(ask("frame", "{}"), "bodies.0");
    assert_true(json_is_true(at(body, "played")));
    assert_string_equal(spelt(at(body, "heading")), "1.57");
    assert_null(strstr(spelt(ask("events", "{}")), "\"input\""));
    ask("save", "{'path': 'a.replay'}");
    ask("open", "{'path': 'a.replay'}");
    assert_string_equal(wt_subject_setup(studio->subject)->inputs[0].text, "aim 1 90");
    expect_refusal("no-match", "input", "{'text': 'aim 1 90'}");
}

static void a_click_can_close_a_building(void **state) {
    (void)state;
    ask("start", "{'game': 'workers', 'teams': ['default']}");
    json_t *things = at(ask("frame", "{}"), "things");
    size_t shop = 0;
    while (strcmp(text_at(json_array_get(things, shop), "name"), "shop") != 0) {
        shop++;
    }
    json_t *offers =
        ask("offers", "{'thing': %d}", (int)number_at(json_array_get(things, shop), "id"));
    ask("input", "{'text': '%s'}", text_at(offers, "0.input"));
    ask("step", "{}");
    assert_true(json_is_true(at(json_array_get(at(ask("frame", "{}"), "things"), shop), "off")));
    expect_refusal("no-such-agent", "offers", "{'thing': 0, 'agent': 1}");
}

static void a_broken_brain_is_located_and_loses_nothing(void **state) {
    (void)state;
    ask("start", DUEL, 1.0);
    ask("step", "{'count': 5}");
    write_file("bot.lap", "((DC life\n  (drives ((a (trigger ((Helth 3 <))) StopMoving)))))\n");
    json_t *answer = expect_refusal("unknown-sense", "start",
                                    "{'game': 'deathmatch', 'teams': ['bot.lap', 'hard']}");
    assert_contains(text_at(answer, "error.message"), "bot.lap:2:26: ");
    assert_int_equal(number_at(answer, "diagnostics.0.column"), 26);
    assert_contains(text_at(answer, "diagnostics.0.text"), "(Helth 3 <)");
    assert_int_equal(number_at(ask("step", "{}"), "step"), 6);
}

static void write_bot(const char *action) {
    char text[128];
    snprintf(text, sizeof text, "((DC life (drives ((only %s)))))", action);
    write_file("bot.lap", text);
}

static const char *action_after_a_step(void) {
    ask("step", "{}");
    return text_at(ask("frame", "{}"), "bodies.0.action");
}

static void a_saved_brain_is_reloaded_and_marked(void **state) {
    (void)state;
    write_bot("StopMoving");
    ask("start", "{'game': 'deathmatch', 'teams': ['bot.lap', 'hard']}");
    write_bot("Jmup");
    pass(1);
    assert_string_equal(action_after_a_step(), "StopMoving");
    json_t *outcome = ask("reload", "{}");
    assert_true(json_is_false(at(outcome, "ok")));
    assert_int_equal(number_at(outcome, "diagnostics.0.column"), 26);
    write_bot("Jump");
    pass(1);
    assert_string_equal(action_after_a_step(), "Jump");
    json_t *event = at(ask("events", "{'from': 2}"), "events.0");
    assert_string_equal(text_at(event, "kind"), "reload");
    assert_true(json_is_true(at(event, "marked")));
    assert_true(json_is_false(at(ask("reload", "{}"), "changed")));
}

static void wrong_params_are_named(void **state) {
    (void)state;
    expect_refusal("nothing-open", "play", "{}");
    expect_refusal("unknown-game", "start", "{'game': 'chess', 'teams': []}");
    static const char *const starts[] = {
        "'teams': 'default'",          "'teams': [3]",
        "'teams': [], 'seed': -1",     "'teams': [], 'seed': '18446744073709551616'",
        "'teams': [], 'seed': '1x'",   "'teams': [], 'map': 4",
        "'teams': [], 'minutes': 'a'", "'teams': [], 'score_limit': 1.5"};
    for (size_t i = 0; i < WT_COUNT(starts); i++) {
        expect_refusal("bad-param", "start", "{'game': 'ctf', %s}", starts[i]);
    }
    ask("start", DUEL, 0.001);
    assert_contains(text_at(expect_refusal("bad-param", "seek", "{}"), "error.message"), "'step'");
    expect_refusal("bad-param", "speed", "{'speed': 0}");
    expect_refusal("bad-param", "step", "{'count': 1e9}");
    expect_refusal("bad-param", "frame", "{'step': -1}");
    ask("step", "{'count': 9}");
    expect_refusal("match-over", "input", "{'text': 'control 1'}");
}

static json_t *random_params(wt_random *random) {
    static const char *const names[] = {"agent", "brain", "condition", "count", "from",
                                        "game",  "line",  "name",      "node",  "path",
                                        "speed", "step",  "teams",     "text",  "thing"};
    static const char *const values[] = {
        "0",  "1",    "2",    "-1",   "0.5",          "4294967294", "1e300",   "[]",
        "{}", "null", "true", "\"\"", "\"a.replay\"", "\"tasks\"",  "\"%n%s\""};
    json_t *params = json_object();
    for (size_t i = 0; i < WT_COUNT(names); i++) {
        // Mostly small numbers, so that some requests get past their first check.
        uint32_t value = wt_random_below(random, wt_random_below(random, 2) ? 3 : WT_COUNT(values));
        if (wt_random_below(random, 4)) {
            json_object_set_new(params, names[i], json_loads(values[value], JSON_DECODE_ANY, NULL));
        }
    }
    return params;
}

static void any_params_get_a_result_or_a_reason(void **state) {
    (void)state;
    wt_random random = wt_random_make(1, 0);
    json_t *methods = json_incref(at(ask("hello", "{}"), "methods"));
    for (int round = 0; round < 3000; round++) {
        if (round == 500) {
            ask("start", DUEL, 0.05);
        }
        uint32_t choice = wt_random_below(&random, (uint32_t)json_array_size(methods));
        json_t *request =
            json_pack("{si sO so}", "id", 1, "method", json_array_get(methods, choice), "params",
                      random_params(&random));
        const char *text = spelt(request);
        json_t *answer = wt_studio_answer(studio, text, strlen(text));
        if (!at(answer, "result") && strcmp(text_at(answer, "error.code"), "out-of-memory") == 0) {
            fail_msg("%s failed without a reason", text);
        }
        json_decref(answer);
        json_decref(request);
    }
    json_decref(methods);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(it_plays_the_match_that_the_command_line_does),
        DESK_TEST(a_match_stops_when_its_recording_is_full_and_can_be_saved),
        DESK_TEST(playing_follows_the_clock_and_the_speed),
        DESK_TEST(any_past_frame_comes_back_the_same),
        DESK_TEST(kills_are_marked_and_pickups_are_not),
        DESK_TEST(every_game_shows_routes),
        DESK_TEST(a_person_steers_and_it_is_in_the_replay),
        DESK_TEST(a_click_can_close_a_building),
        DESK_TEST(a_broken_brain_is_located_and_loses_nothing),
        DESK_TEST(a_saved_brain_is_reloaded_and_marked),
        DESK_TEST(wrong_params_are_named),
        DESK_TEST(any_params_get_a_result_or_a_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
