// Breakpoints and their conditions, in a live match and in its replay.
#include "base/hash.h"
#include "base/runtime.h"
#include "nodes.h"
#include "server/condition.h"

#define PACER                                                                                      \
    "[*] --> Rest\n"                                                                               \
    "Rest --> Walk : after(1s)\n"                                                                  \
    "Walk : do / RunRandomly\n"                                                                    \
    "Walk --> Rest : after(1s) / laps = 1\n"

static const char pacer[] = "@startuml\n" PACER "\n' The end.\n@enduml\n";

enum {
    NEVER = -1
};

static json_t *break_at(const char *label, const char *condition) {
    int brain = own_brain();
    return ask("set_breakpoint", "{'brain': %d, 'node': %d, 'condition': '%s'}", brain,
               node_labelled(brain, label), condition);
}

// The step at which a breakpoint stops the next 150.
static json_int_t next_stop(void) {
    json_t *state = ask("step", "{'count': 150}");
    bool is_hit = at(state, "stopped.breakpoint") != NULL;
    return is_hit ? number_at(state, "step") : NEVER;
}

static void it_stops_the_world_each_time_the_agent_comes_to_the_node(void **state) {
    (void)state;
    start_with("pacer.puml", pacer);
    break_at("Walk", "");
    json_int_t first = next_stop();
    assert_in_range(first, 31, 32);
    json_t *stopped = ask("state", "{}");
    assert_int_equal(number_at(stopped, "last_step"), first);
    assert_int_equal(number_at(stopped, "stopped.agent"), 0);
    assert_string_equal(text_at(stopped, "stopped.message"),
                        "pacer reached state 'Walk' (pacer.puml:3)");
    json_int_t second = next_stop();
    assert_in_range(second - first, 60, 62);
    assert_int_equal(number_at(ask("breakpoints", "{}"), "0.hits"), 2);

    ask("save", "{'path': 'kept.replay'}");
    ask("open", "{'path': 'kept.replay'}");
    ask("seek", "{'step': %d}", (int)first + 5);
    assert_int_equal(next_stop(), second);
    ask("seek", "{'step': 0}");
    assert_int_equal(next_stop(), first);
}

static void a_plan_that_chooses_again_in_every_tick_is_stopped_once(void **state) {
    (void)state;
    start_with("bot.lap", "((DC life (drives (\n"
                          "(heal (trigger ((Health 30 <))) Jump)\n"
                          "(roam\n"
                          "  (trigger ((Health 30 >))) RunRandomly)))))\n");
    ask("set_breakpoint", "{'brain': %d, 'line': 2}", own_brain());
    json_t *all = ask("set_breakpoint", "{'brain': %d, 'line': 4}", own_brain());
    assert_string_equal(text_at(all, "0.label"), "heal");
    assert_string_equal(text_at(all, "1.label"), "Health 30 >");
    assert_int_equal(next_stop(), 1);
    assert_int_equal(next_stop(), NEVER);
    break_at("roam", "step > 200");
    assert_int_equal(next_stop(), 201);
}

static void it_moves_off_a_node_that_leaves_no_trace_or_is_refused(void **state) {
    (void)state;
    start_with("pacer.puml",
               "@startuml\n" PACER "Walk : exit / laps = 2\nRest : exit / Jump\n@enduml\n");
    break_at("after(1s)", "step > 0");
    json_t *all = break_at("laps = 1", "step > 1");
    assert_int_equal(number_at(all, "1.line"), 5);
    assert_string_equal(text_at(all, "1.label"), "after(1s)");
    ask("remove_breakpoint", "{'id': %d}", (int)number_at(all, "0.id"));
    int brain = own_brain();
    all =
        ask("set_breakpoint", "{'brain': %d, 'node': %d}", brain, node_labelled(brain, "laps = 1"));
    assert_string_equal(text_at(all, "0.condition"), "step > 1");
    assert_in_range(next_stop(), 61, 63);

    json_t *refusal =
        expect_refusal("never-hit", "set_breakpoint", "{'brain': %d, 'line': 6}", brain);
    assert_contains(text_at(refusal, "error.message"), "pacer.puml:6: exit");
    ask("set_breakpoint", "{'brain': %d, 'line': 7}", brain);
    next_stop();
    assert_contains(text_at(ask("state", "{}"), "stopped.message"), "reached action 'Jump'");

    start_with("bot.asl", "tired(no).\n!go.\n+!go <- jump.\n");
    expect_refusal("never-hit", "set_breakpoint", "{'brain': %d, 'line': 1}", own_brain());
}

static void it_can_be_disabled_and_removed(void **state) {
    (void)state;
    start_with("pacer.puml", pacer);
    int id = (int)number_at(break_at("Walk", ""), "0.id");
    ask("change_breakpoint", "{'id': %d, 'enabled': false}", id);
    assert_int_equal(next_stop(), NEVER);
    ask("change_breakpoint", "{'id': %d, 'enabled': true}", id);
    assert_int_not_equal(next_stop(), NEVER);
    assert_string_equal(spelt(ask("remove_breakpoint", "{'id': %d}", id)), "[]");
    assert_int_equal(next_stop(), NEVER);
    expect_refusal("no-such-breakpoint", "remove_breakpoint", "{'id': %d}", id);
    expect_refusal("nothing-on-line", "set_breakpoint", "{'brain': 1, 'line': 900}");
    expect_refusal("bad-param", "set_breakpoint", "{'brain': 1, 'line': 2, 'file': 5}");
    expect_refusal("no-such-node", "set_breakpoint", "{'brain': 1, 'node': 900}");
    expect_refusal("no-such-brain", "set_breakpoint", "{'brain': 900, 'node': 0}");
}

static void it_follows_its_node_through_a_reload(void **state) {
    (void)state;
    start_with("pacer.puml", pacer);
    break_at("RunRandomly", "");
    ask("step", "{}");
    write_file("pacer.puml", "@startuml\nstate Rest\nstate Idle\n" PACER "@enduml\n");
    assert_contains(spelt(ask("reload", "{}")), "\"changed\":true");
    assert_in_range(next_stop(), 31, 32);
    assert_int_equal(number_at(ask("breakpoints", "{}"), "0.line"), 6);
    write_file("pacer.puml", "@startuml\n[*] --> Rest\n@enduml\n");
    ask("reload", "{}");
    assert_int_equal(next_stop(), NEVER);
    assert_true(json_is_null(at(ask("breakpoints", "{}"), "0.line")));
}

static void conditions_test_senses_facts_and_the_agent(void **state) {
    (void)state;
    static const struct {
        const char *condition;
        bool holds;
    } cases[] = {
        {"Health == 100", true},
        {"health<100", false},
        {"loaded_weapons >= 0 && !IsHurt", true},
        {"IsHurt or Health", true},
        {"not (IsHurt or Health) or time > 5", false},
        {"IsHurt and Health or true", true},
        {"agent == \\'mind\\'", true},
        {"agent != \\'mind\\'", false},
        {"agent < 3", false},
        {"ready()", true},
        {"ready(_)", false},
        {"at(_, place(home, >= -2.5))", true},
        {"at(bob, place(\\'home\\', < -2.5))", false},
        {"at(!= bob, _)", false},
        {"health(> 99)", true},
    };
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        start_with("mind.asl", "ready. at(bob, place(home, -2.5)). !go. +!go <- run_randomly.");
        break_at("+!go", cases[i].condition);
        if ((next_stop() == 1) != cases[i].holds) {
            fail_msg("%s", cases[i].condition);
        }
    }
}

static void a_wrong_condition_is_located_and_changes_nothing(void **state) {
    (void)state;
    static const struct {
        const char *condition;
        int column;
        const char *words;
    } cases[] = {
        {"time > 0 and Helth < 3", 14, "did you mean 'Health'?"},
        {"agent == bob", 10, "put text in quotation marks"},
        {"zzzz", 1, "a fact needs brackets"},
        {"Health <", 9, "expected a value, but the condition ends"},
        {"Health 30 <", 8, "expected 'and' or 'or' here"},
        {"(Health", 8, "expected ')'"},
        {"enemy(a b)", 9, "expected ',' or ')'"},
        {"agent == \\'é", 10, "never closed"},
        {"!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!true", 34, "fewer brackets"},
    };
    start_with("pacer.puml", pacer);
    int id = (int)number_at(break_at("Walk", "Health > 0"), "0.id");
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        json_t *refusal =
            expect_refusal(i < 3 ? "unknown-sense" : "bad-condition", "change_breakpoint",
                           "{'id': %d, 'condition': '%s'}", id, cases[i].condition);
        assert_contains(text_at(refusal, "error.message"), cases[i].words);
        assert_int_equal(number_at(refusal, "diagnostics.0.column"), cases[i].column);
    }
    assert_string_equal(text_at(ask("breakpoints", "{}"), "0.condition"), "Health > 0");
    assert_in_range(next_stop(), 31, 32);
}

static void count_finding(void *context, const wits_diagnostic *finding) {
    assert_true(finding->column > 0);
    ++*(int *)context;
}

static void any_text_is_a_condition_or_has_one_located_error(void **state) {
    (void)state;
    static const char *const pieces[] = {"(", ")",    "not ", " and ", "||", "time", "at(", "_",
                                         ",", "<=",   "=",    "-1e9",  "'",  "\"",   "é",   "!",
                                         " ", "true", "nil",  ".",     "-",  "step"};
    int read = 0;
    for (uint64_t seed = 0; seed < 5000; seed++) {
        char storage[128];
        wt_buffer text = wt_buffer_in(storage, sizeof storage);
        for (uint64_t i = 0; i <= seed % 7; i++) {
            wt_buffer_add_string(&text, pieces[wt_scramble(seed * 8 + i) % WT_COUNT(pieces)]);
        }
        int findings = 0;
        const wt_condition *condition = NULL;
        wt_region region = wt_region_make(&studio->runtime->allocator);
        wits_status status =
            wt_condition_read(&region, wt_buffer_text(&text), (wt_condition_names){0},
                              (wits_log){count_finding, &findings}, &condition);
        assert_int_equal(status, condition ? WITS_OK : WITS_ERROR_INPUT);
        assert_int_equal(findings, condition ? 0 : 1);
        read += condition != NULL;
        wt_region_free(&region);
    }
    assert_in_range(read, 100, 2500);
}

static void a_sense_is_named_as_any_language_spells_it(void **state) {
    (void)state;
    static const char *const senses[] = {"is-armed?", "$laps"};
    static const char *const texts[] = {"IsArmed", "not is-armed?", "laps > 1"};
    wt_region region = wt_region_make(&studio->runtime->allocator);
    for (size_t i = 0; i < WT_COUNT(texts); i++) {
        const wt_condition *condition = NULL;
        assert_ok(wt_condition_read(&region, texts[i], (wt_condition_names){senses, 2},
                                    (wits_log){0}, &condition));
    }
    wt_region_free(&region);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(it_stops_the_world_each_time_the_agent_comes_to_the_node),
        DESK_TEST(a_plan_that_chooses_again_in_every_tick_is_stopped_once),
        DESK_TEST(it_moves_off_a_node_that_leaves_no_trace_or_is_refused),
        DESK_TEST(it_can_be_disabled_and_removed),
        DESK_TEST(it_follows_its_node_through_a_reload),
        DESK_TEST(conditions_test_senses_facts_and_the_agent),
        DESK_TEST(a_wrong_condition_is_located_and_changes_nothing),
        DESK_TEST(a_sense_is_named_as_any_language_spells_it),
        DESK_TEST(any_text_is_a_condition_or_has_one_located_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
