// What the debugger is shown of each engine: pictures, lit nodes, panels and reasons.
#include "base/buffer.h"
#include "nodes.h"
#include "server/brief.h"
#include "server/moments.h"

static const char plan[] = "((C wander (elements ((hurt (trigger ((Health 30 <))) Jump)\n"
                           "                     (roam RunRandomly))))\n"
                           " (DC life (drives ((live wander)))))\n";

static const char machine[] = "@startuml\n"
                              "[*] --> Awake\n"
                              "state Awake {\n"
                              "  [*] --> Look\n"
                              "  Look : entry / laps = 7\n"
                              "  Look --> Walk : after(1s) [Health > 50] / laps = laps + 1\n"
                              "  Walk : do / plan\n"
                              "}\n"
                              "@enduml\n";

// The labels of the nodes in one list of what is lit in agent 0's brain number `depth`.
static const char *lit(const char *list, int depth, int step) {
    static char storage[512];
    wt_buffer labels = wt_buffer_in(storage, sizeof storage);
    json_t *all = at(ask("thoughts", "{'agent': 0, 'step': %d}", step), "brains");
    json_t *brain = json_incref(json_array_get(all, (size_t)depth));
    json_t *nodes = at(picture_of((int)number_at(brain, "brain")), "nodes");
    for (size_t i = 0; i < json_array_size(at(brain, list)); i++) {
        json_int_t index = json_integer_value(json_array_get(at(brain, list), i));
        wt_buffer_printf(&labels, "%s%s", i ? ", " : "",
                         text_at(json_array_get(nodes, (size_t)index), "label"));
    }
    json_decref(brain);
    return wt_buffer_text(&labels);
}

static void a_plan_is_lit_from_its_root_to_its_action(void **state) {
    (void)state;
    start_with("plan.lap", plan);
    assert_true(json_is_null(at(ask("thoughts", "{'agent': 0}"), "waited")));
    assert_string_equal(lit("active", 0, 0), "");
    ask("step", "{'count': 3}");
    assert_string_equal(lit("active", 0, 3), "life, live, wander, wander, roam, RunRandomly");
    int test = node_labelled(own_brain(), "Health 30 <");
    int action = node_labelled(own_brain(), "RunRandomly");
    json_t *brain = at(ask("thoughts", "{'agent': 0}"), "brains.0");
    assert_int_equal(number_at(brain, "focus"), action);
    assert_int_equal(number_at(brain, "tests.0.0"), test);
    assert_true(json_is_false(at(brain, "tests.0.1")));
    assert_string_equal(text_at(brain, "tests.0.2"), "100");
}

static void a_machine_shows_its_past_and_the_brain_that_it_calls(void **state) {
    (void)state;
    write_file("plan.lap", plan);
    start_with("machine.puml", machine);
    ask("step", "{'count': 90}");
    assert_string_equal(lit("active", 0, 10), "chart, Awake, Look");
    assert_string_equal(lit("active", 0, 90), "chart, Awake, Walk, plan");
    assert_contains(lit("fired", 0, 35), "after(1s) [Health > 50]");
    assert_string_equal(lit("fired", 0, 90), "");
    assert_contains(lit("active", 1, 90), "roam, RunRandomly");

    json_int_t callee = number_at(ask("thoughts", "{'agent': 0}"), "brains.1.brain");
    size_t call = (size_t)node_labelled(own_brain(), "plan");
    json_t *nodes = at(picture_of(own_brain()), "nodes");
    assert_int_equal(number_at(json_array_get(nodes, call), "calls"), callee);

    json_t *mind = ask("mind", "{'agent': 0, 'step': 10}");
    assert_string_equal(spelt(at(mind, "variables")), "[{\"name\":\"laps\",\"value\":\"7\"}]");
    assert_string_equal(text_at(mind, "timers.0.text"), "after(1s) [Health > 50]");
    assert_contains(spelt(at(mind, "senses")), "{\"name\":\"Armor\",\"value\":\"0\"}");
    mind = ask("mind", "{'agent': 0}");
    assert_string_equal(text_at(mind, "variables.0.value"), "8");
    assert_int_equal(json_array_size(at(mind, "timers")), 0);
    assert_string_equal(text_at(mind, "actions.1.text"), "RunRandomly");
}

static void a_machine_is_drawn_as_nested_boxes_and_labelled_arrows(void **state) {
    (void)state;
    write_file("plan.lap", plan);
    start_with("machine.puml", machine);
    size_t arrow = (size_t)node_labelled(own_brain(), "after(1s) [Health > 50]");
    size_t guard = (size_t)node_labelled(own_brain(), "Health > 50");
    size_t effect = (size_t)node_labelled(own_brain(), "laps = laps + 1");
    json_t *picture = picture_of(own_brain());
    json_t *nodes = at(picture, "nodes");
    assert_true(json_is_true(at(picture, "is_machine")));
    assert_string_equal(text_at(picture, "files.0.text"), machine);
    assert_string_equal(text_at(picture, "boxes.1.title"), "Look");
    assert_int_equal(number_at(picture, "boxes.1.frame"), 0);
    assert_string_equal(text_at(json_array_get(nodes, arrow), "drawn"), "arrow");
    assert_string_equal(text_at(json_array_get(nodes, effect), "drawn"), "effect");
    assert_int_equal(number_at(json_array_get(nodes, guard), "shown_by"), arrow);
    assert_int_equal(json_array_size(at(picture, "links")), 3);
}

static void a_believer_shows_beliefs_intentions_and_mail(void **state) {
    (void)state;
    start_with("mind.asl", "likes(tea). !go.\n"
                           "+!go : not hurt <- .my_name(Me); .send(Me, tell, hi(1/3)); !rest(2).\n"
                           "+!rest(0).\n"
                           "+!rest(N) <- .wait(2000); if (N > 1) { !rest(0) }.\n");
    ask("step", "{'count': 9}");
    assert_contains(lit("active", 0, 9), "+!rest(N), .wait(2000)");
    assert_contains(spelt(at(picture_of(own_brain()), "boxes")), "\"title\":\"+!rest\"");
    assert_true(node_labelled(own_brain(), "if (N > 1)") > 0);
    size_t denied = (size_t)node_labelled(own_brain(), "hurt");
    json_t *nodes = at(picture_of(own_brain()), "nodes");
    assert_int_equal(number_at(json_array_get(nodes, denied), "parent"), denied - 1);
    assert_string_equal(text_at(json_array_get(nodes, denied - 1), "kind"), "not");
    json_t *mind = ask("mind", "{'agent': 0}");
    assert_contains(spelt(at(mind, "facts")), "{\"text\":\"likes(tea)\",\"source\":\"own\"}");
    assert_contains(spelt(at(mind, "facts")), "{\"text\":\"health(100)\",\"source\":\"percept\"}");
    assert_string_equal(text_at(mind, "mail.0.text"), "hi(0.33)");
    assert_contains(text_at(mind, "intentions.0.text"), "waiting until 2.");
    assert_contains(text_at(mind, "intentions.0.frames.0.text"), "at .wait(2000)");
    assert_string_equal(text_at(mind, "timers.0.text"), ".wait(2000)");
    assert_string_equal(text_at(mind, "mail.0.verb"), "tell");
    assert_string_equal(text_at(mind, "mail.0.sender"), "mind");
}

static void a_planner_shows_the_same_plan_live_and_in_its_replay(void **state) {
    (void)state;
    ask("start", "{'game': 'workers', 'teams': ['default']}");
    ask("step", "{'count': 60}");
    json_t *live = json_incref(ask("mind", "{'agent': 0, 'step': 30}"));
    assert_contains(text_at(live, "goals.0.text"), "goal: ");
    assert_true(json_array_size(at(live, "plan")) > 1);
    ask("save", "{'path': 'kept.replay'}");
    ask("open", "{'path': 'kept.replay'}");
    assert_true(json_equal(ask("mind", "{'agent': 0, 'step': 30}"), live));
    json_decref(live);
}

static void a_test_is_old_after_another_turn_at_the_same_time(void **state) {
    (void)state;
    write_file("plan.lap",
               "((DC life (drives ((a (trigger ((one))) act) (b (trigger ((two))) act)))))");
    write_file("script.txt",
               "action act RUNNING\nsense one false\nsense two true\ntick\nsense one true\ntick\n");
    expect_status(0, "wits run plan.lap --script script.txt --record kept.trace");
    ask("open", "{'path': 'kept.trace'}");
    json_t *tests = at(ask("thoughts", "{'agent': 0, 'step': 2}"), "brains.0.tests");
    assert_string_equal(spelt(tests), "[[2,true,\"\",false],[5,true,\"\",true]]");
}

static void reasons_lead_to_nodes(void **state) {
    (void)state;
    start_with("plan.lap", plan);
    assert_int_equal(json_array_size(at(ask("why", "{'agent': 0}"), "reasons")), 0);
    ask("step", "{'count': 3}");
    int brain = own_brain();
    int step = node_labelled(brain, "roam");
    int idle = node_labelled(brain, "Jump");
    json_t *answer = ask("why", "{'agent': 0}");
    assert_contains(text_at(answer, "reasons.0.text"), "RunRandomly");
    assert_int_equal(number_at(answer, "reasons.1.node"), step);
    assert_int_equal(number_at(answer, "reasons.1.brain"), brain);
    answer = ask("why", "{'agent': 0, 'step': 2, 'brain': %d, 'node': %d}", brain, idle);
    assert_contains(spelt(answer), "Health is 100");
    expect_refusal("no-such-node", "why", "{'agent': 1, 'brain': %d, 'node': %d}", brain, idle);
}

static void a_reason_leaves_out_arguments_that_were_not_given(void **state) {
    (void)state;
    ask("start", "{'game': 'ctf', 'teams': ['default', 'default']}");
    ask("step", "{'count': 30}");
    assert_string_equal(text_at(ask("why", "{'agent': 0}"), "reasons.0.text"),
                        "allied_soldier1 at 1 s is running RunToFlag");
}

static void a_large_flat_machine_is_divided_into_groups(void **state) {
    (void)state;
    char storage[4096];
    wt_buffer text = wt_buffer_in(storage, sizeof storage);
    wt_buffer_add_string(&text, "@startuml\n[*] --> S0\n");
    for (int i = 0; i < 65; i++) {
        wt_buffer_printf(&text, "S%d --> S%d : next\n", i, (i + 1) % 65);
    }
    wt_buffer_add_string(&text, "@enduml\n");
    start_with("ring.puml", wt_buffer_text(&text));
    int brain = own_brain();
    int node = node_labelled(brain, "S64");
    json_t *picture = picture_of(brain);
    json_t *boxes = at(picture, "boxes");
    json_t *box = json_array_get(
        boxes, (size_t)number_at(json_array_get(at(picture, "nodes"), (size_t)node), "box"));
    json_t *group = json_array_get(boxes, (size_t)number_at(box, "frame"));
    assert_string_equal(text_at(group, "title"), "S60 … S64");
    assert_true(json_is_null(at(group, "node")) && json_is_null(at(group, "frame")));
}

static void watching_every_sense_changes_no_match(void **state) {
    (void)state;
    static const char *const games[][3] = {{"deathmatch", "layered", "believer"},
                                           {"ctf", "planner", "yaposh"},
                                           {"stealth", "default", "runner"}};
    for (size_t i = 0; i < WT_COUNT(games); i++) {
        ask("start", "{'game': '%s', 'teams': ['%s', '%s'], 'minutes': 0.5}", games[i][0],
            games[i][1], games[i][2]);
        ask("step", "{'count': 900}");
        char storage[256];
        wt_buffer command = wt_buffer_in(storage, sizeof storage);
        wt_buffer_printf(&command, "wits match %s %s %s --minutes 0.5 --json | grep %s",
                         games[i][0], games[i][1], games[i][2],
                         text_at(ask("standing", "{}"), "hash"));
        expect_status(0, wt_buffer_text(&command));
    }
}

static void values_are_rounded_and_cut_between_characters(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"at(1.23456,-0.004567)", "at(1.23,-0.0046)"},
        {"9.999 \"3.14159\" 1.2345e+30", "10 \"3.14159\" 1.2345e+30"},
        {"\"a \\\"2.718\\\"\" 2.718", "\"a \\\"2.718\\\"\" 2.72"},
        {"bot12.500.lap at 10.0.0.125", "bot12.500.lap at 10.0.0.125"},
        {"ééééééééééééééééééé", "ééééééééééééééé…"},
    };
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        json_t *brief = wt_json_brief_text(cases[i][0], 32);
        assert_string_equal(json_string_value(brief), cases[i][1]);
        json_decref(brief);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(a_plan_is_lit_from_its_root_to_its_action),
        DESK_TEST(a_machine_shows_its_past_and_the_brain_that_it_calls),
        DESK_TEST(a_machine_is_drawn_as_nested_boxes_and_labelled_arrows),
        DESK_TEST(a_believer_shows_beliefs_intentions_and_mail),
        DESK_TEST(a_planner_shows_the_same_plan_live_and_in_its_replay),
        DESK_TEST(a_test_is_old_after_another_turn_at_the_same_time),
        DESK_TEST(reasons_lead_to_nodes),
        DESK_TEST(a_reason_leaves_out_arguments_that_were_not_given),
        DESK_TEST(a_large_flat_machine_is_divided_into_groups),
        DESK_TEST(watching_every_sense_changes_no_match),
        cmocka_unit_test(values_are_rounded_and_cut_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
