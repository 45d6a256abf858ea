#include "desk.h"

static json_t *type(const char *line) {
    return ask("console", "{'line': '%s', 'agent': 0}", line);
}

static const char *refusal(const char *code, const char *line) {
    return text_at(expect_refusal(code, "console", "{'line': '%s'}", line), "error.message");
}

static void start_duel(void) {
    ask("start", "{'game': 'deathmatch', 'teams': ['default', 'hard'], 'seed': 5}");
}

static void help_covers_every_command(void **state) {
    (void)state;
    size_t count = json_array_size(ask("commands", "{}"));
    assert_int_equal(json_array_size(at(type("help"), "lines")), count);
    assert_contains(text_at(type("  HELP npc_route "), "lines.0"), "route [AGENT]");
    assert_string_equal(spelt(type("")), "{\"lines\":[]}");
    assert_contains(refusal("unknown-command", "rout"), "did you mean 'route'?");
    refusal("no-match", "map crypt");
    refusal("no-match", "create");
    refusal("nothing-open", "select 1");
}

static void map_starts_again_with_the_same_teams(void **state) {
    (void)state;
    start_duel();
    assert_contains(text_at(type("map"), "lines.0"), "* courtyard");
    type("map crypt");
    assert_string_equal(text_at(ask("subject", "{}"), "title"), "deathmatch on crypt, seed 5");
    refusal("map-not-found", "map cript");
    type("restart 8");
    assert_string_equal(text_at(ask("subject", "{}"), "title"), "deathmatch on crypt, seed 8");
}

static void create_adds_one_agent_to_a_team(void **state) {
    (void)state;
    start_duel();
    type("npc_create");
    type("create easy 2");
    type("create planner:2 3");
    assert_string_equal(spelt(at(ask("subject", "{}"), "start.teams")),
                        "[\"default,default:1\",\"hard,easy:1\",\"planner:2\"]");
    assert_int_equal(number_at(ask("state", "{}"), "agents"), 6);
    assert_contains(refusal("no-such-team", "create easy 9"), "from 1 to 3, or 4");
    refusal("no-such-team", "create easy 0");
}

static void select_goes_by_name_or_number(void **state) {
    (void)state;
    start_duel();
    assert_int_equal(number_at(type("select hard"), "select"), 1);
    assert_int_equal(number_at(type("npc_select 2"), "select"), 1);
    assert_string_equal(text_at(type("agents"), "lines.0"), "*  1 default");
    assert_contains(refusal("no-such-agent", "select harf"), "did you mean 'hard'?");
    refusal("no-such-agent", "select 3");
    refusal("no-agent", "route");
}

static void tasks_route_and_conditions_are_shown(void **state) {
    (void)state;
    start_duel();
    type("step 5");
    json_t *tasks = type("tasks");
    assert_contains(spelt(at(tasks, "lines")), "RunForItem");
    assert_true(json_is_true(at(tasks, "show.task")));
    assert_string_equal(text_at(type("task_text"), "show.task"), "toggle");

    json_t *goal = at(ask("frame", "{}"), "bodies.1.goal");
    char expected[64];
    snprintf(expected, sizeof expected, "  to (%.1f, %.1f)", json_number_value(at(goal, "0")),
             json_number_value(at(goal, "1")));
    assert_contains(spelt(type("route hard")), expected);
    assert_contains(spelt(type("conditions")), "sees: nobody");

    write_file("bot.lap", "((DC life (drives\n((heal (trigger ((Health 30 <))) StopMoving)))))");
    ask("start", "{'game': 'deathmatch', 'teams': ['bot.lap', 'hard']}");
    type("step");
    assert_contains(spelt(type("conditions")), "false: Health 30 <, with 100 (bot.lap:2)");
}

static void the_playhead_can_be_typed_at(void **state) {
    (void)state;
    start_duel();
    type("step 9");
    type("step -2");
    type("speed 0.5");
    type("play");
    json_t *playing = ask("state", "{}");
    assert_int_equal(number_at(playing, "step"), 7);
    assert_true(json_is_true(at(playing, "playing")));
    assert_string_equal(spelt(at(playing, "speed")), "0.5");
    refusal("bad-number", "speed 2x");
    type("input control 1");
    type("step");
    assert_true(json_is_true(at(ask("frame", "{}"), "bodies.0.played")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(help_covers_every_command),
        DESK_TEST(map_starts_again_with_the_same_teams),
        DESK_TEST(create_adds_one_agent_to_a_team),
        DESK_TEST(select_goes_by_name_or_number),
        DESK_TEST(tasks_route_and_conditions_are_shown),
        DESK_TEST(the_playhead_can_be_typed_at),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
