// A plan's nodes, edges and editable fields, and the trace that refers to them.
#include "posh/rig.h"

static const char *list_nodes(rig *test) {
    const wits_graph *graph = wits_brain_graph(test->brain);
    wt_buffer_clear(&test->diary);
    for (const wits_node *node = graph->nodes; node < graph->nodes + graph->node_count; node++) {
        // A hash is shown as its mark alone.
        int length = (int)strcspn(node->id, "#");
        wt_buffer_printf(&test->diary, "%s %.*s [%s]\n", node->kind,
                         length + (node->id[length] == '#'), node->id, node->label);
    }
    return wt_buffer_text(&test->diary);
}

static const char *list_editables(rig *test) {
    const wits_graph *graph = wits_brain_graph(test->brain);
    wt_buffer_clear(&test->diary);
    for (uint32_t i = 0; i < graph->editable_count; i++) {
        const wits_editable *field = &graph->editables[i];
        wits_span whole = graph->nodes[field->node].span;
        assert_true(whole.begin <= field->span.begin && field->span.end <= whole.end);
        wt_buffer_printf(&test->diary, "%s=%.*s; ", field->name,
                         (int)(field->span.end - field->span.begin),
                         graph->files[0].text + field->span.begin);
    }
    return wt_buffer_text(&test->diary);
}

static const char yaposh[] = "((AP p vars($x=1) (walk walk jump( $x , \"a  b\" )))\n"
                             " (DC life (goal (done)) (drives\n"
                             "  ((heal (trigger (( health ; low\n 30 < ))) p(2) (hz 1))))))";

static void nodes_are_named_by_their_path(void **state) {
    rig *test = *state;
    assert_ok(rig_load(test, NULL, yaposh));
    assert_string_equal(list_nodes(test), "root life [life]\n"
                                          "test life/?done [done]\n"
                                          "drive life/heal [heal]\n"
                                          "test life/heal/?health# [health 30 <]\n"
                                          "call life/heal/p [p(2)]\n"
                                          "pattern p [p]\n"
                                          "action p/walk [walk]\n"
                                          "action p/walk~2 [walk]\n"
                                          "action p/jump# [jump($x,\"a  b\")]\n");
    const wits_graph *graph = wits_brain_graph(test->brain);
    const wits_node *call = &graph->nodes[graph->edges[0].from];
    assert_int_equal(graph->edge_count, 1);
    assert_string_equal(call->id, "life/heal/p");
    assert_string_equal(graph->nodes[graph->edges[0].to].id, "p");
    assert_string_equal(graph->nodes[call->parent].id, "life/heal");
    assert_int_equal(call->line, 4);
    assert_int_equal(call->column, 11);
}

static void a_sense_in_a_classic_pattern_is_a_test(void **state) {
    rig *test = *state;
    assert_ok(rig_load(test, NULL, "((AP p (ready (health 3 =) walk)))"));
    assert_contains(list_nodes(test), "test p/ready [ready]\ntest p/?health# [health 3 =]\n");
}

static void an_id_follows_the_tokens_and_not_their_place(void **state) {
    rig *test = *state;
    assert_ok(rig_load(test, NULL, yaposh));
    char id[64];
    wt_buffer kept = wt_buffer_in(id, sizeof id);
    wt_buffer_printf(&kept, "%s", wits_brain_graph(test->brain)->nodes[3].id);
    assert_ok(
        rig_load(test, NULL, DRIVES("((a rest)) ((heal (trigger (ready (health 30 <))) eat))")));
    assert_int_equal(wits_brain_find_node(test->brain, id), 5);
    assert_ok(rig_load(test, NULL, DRIVES("((heal (trigger ((health 31 <))) eat))")));
    assert_int_equal(wits_brain_find_node(test->brain, id), WITS_NONE);
}

static void editable_fields_span_their_text(void **state) {
    rig *test = *state;
    assert_ok(rig_load(test, NULL, yaposh));
    assert_string_equal(list_editables(test),
                        "name=life; goal=(goal (done)); target=done; name=heal; "
                        "trigger=(trigger (( health ; low\n 30 < ))); frequency=(hz 1); "
                        "target=health; operand=30; target=p; argument=2; name=p; parameter=$x=1; "
                        "target=walk; target=walk; target=jump; argument=$x; argument=\"a  b\"; ");
    assert_ok(rig_load(test, NULL, PLAN("(C k (minutes 1) (elements ((s walk 3))))", "((a k))")));
    assert_contains(list_editables(test), "name=k; timeout=(minutes 1); name=s; retries=3; ");
}

static void note_reason(void *context, const wits_trace_event *event) {
    static const char *const marks[] = {"", "?", ">", "x"};
    if (event->kind < WITS_TRACE_TEST || event->kind > WITS_TRACE_SKIP) {
        return;
    }
    wt_buffer_printf(context, "%s%s", marks[event->kind],
                     wits_brain_graph(event->brain)->nodes[event->node].label);
    if (event->kind != WITS_TRACE_CHOOSE) {
        wt_buffer_add_string(context, "=");
        wits_value_print(event->value, wt_buffer_sink(context));
    }
    wt_buffer_add_string(context, "; ");
}

static void check_trace(rig *test, const char *dialect, const char *plan, const char *expected) {
    char text[512];
    wt_buffer trace = wt_buffer_in(text, sizeof text);
    rig_start(test, dialect, plan);
    rig_tick(test, 1);
    assert_ok(wits_crowd_set_tracer(test->crowd, (wits_tracer){note_reason, &trace}));
    assert_ok(wits_agent_set_traced(test->agent, true));
    rig_tick(test, 1);
    assert_ok(wits_agent_set_traced(test->agent, false));
    assert_string_equal(wt_buffer_text(&trace), expected);
}

static void the_trace_gives_each_reason(void **state) {
    rig *test = *state;
    rig_results(test, "jump", "F");
    check_trace(test, "yaposh",
                PLAN("(C k (elements ((s (trigger ((health 9 <))) eat))))",
                     "((a jump (hz 1))) ((b k)) ((d walk))"),
                "xa=too-soon; >b; ?health 9 <=100; xk=no-step; >d; ");
    check_trace(test, "classic", PLAN("(C k (elements ((s jump 1)) ((t walk))))", "((a k))"),
                ">a; xs=no-retries; >t; ");
    check_trace(test, "classic", PLAN("(AP p (none 1) (walk))", "((a p))"), ">a; xp=timeout; ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_rig(nodes_are_named_by_their_path),
        test_with_rig(a_sense_in_a_classic_pattern_is_a_test),
        test_with_rig(an_id_follows_the_tokens_and_not_their_place),
        test_with_rig(editable_fields_span_their_text),
        test_with_rig(the_trace_gives_each_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
