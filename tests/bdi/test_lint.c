// What `wits check` says of AgentSpeak, and what the graph gives an editor.
#include <wits/inspect.h>

#include "base/buffer.h"
#include "bdi/agents.h"

static wits_status try_load(test_agents *agents, const char *program, wits_brain **brain) {
    wits_brain_def def = agents->brain_def;
    def.path = "a.asl";
    def.text = program;
    def.text_size = strlen(program);
    def.lint = true;
    test_host_clear_log(&agents->host);
    return wits_brain_load(agents->host.runtime, &def, brain);
}

static void expect(void **state, const char *program, const char *codes, const char *said) {
    test_agents *agents = *state;
    wits_brain *brain = NULL;
    assert_ok(try_load(agents, program, &brain));
    wits_brain_release(brain);
    assert_contains(agents->host.log, said);
    assert_string_equal(agents->host.codes, codes);
}

static void expect_quiet(void **state, const char *program) {
    expect(state, program, "", "");
}

static void goals_need_plans(void **state) {
    expect(state, "!strat. +!start.", "no-plan@1:2 ", "!strat; did you mean 'start'?");
    expect(state, "+b <- if (c) { !!rest }; !rest.", "no-plan@1:18 ",
           "add one that starts '+!rest'");
    expect(state, "home(1). +b <- !home(_).", "no-plan@1:17 ", "write ?home(_)");
    expect(state, "!go(up). +!go(down).", "no-plan@1:2 ", "did you mean !go(down)?");
    expect(state, "!go. +!n::go.", "no-plan@1:2 ", "did you mean !n::go?");
    expect_quiet(state, "!go(1 + 1). +!go(2). +b(G) <- !G; !go(_)[urgent].");
    expect_quiet(state, "!go. +!_Any.");
    expect_quiet(state, "!go. -!go[error(no_relevant)].");
    expect_quiet(state, "+b <- +{+!go <- !elsewhere}; !go.");
    expect_quiet(state, "+b <- !go. { +!go. }");
    expect_quiet(state, "+b(P) <- .add_plan(P); !go.");
}

static void arguments_are_counted(void **state) {
    expect(state, "!go(1). +!go(_, _).", "wrong-arity@1:2 ",
           "this goal has 1 argument, but the plan for !go(_,_) has 2");
    expect(state, "+!go(_). -!go.", "wrong-arity@1:12 ", "this failure plan has 0 arguments");
    expect(state, "at(1, 2). +b : at(_) <- -at.", "wrong-arity@1:16 wrong-arity@1:26 ",
           "the belief at(1,2) has 2");
    expect(state, "+b <- .send(bob, hello).", "wrong-arity@1:7 ",
           ".send takes at least 3 arguments, not 2; add 1");
    expect(state, "+b : .findall(b, _).", "wrong-arity@1:6 ", ".findall takes 3 arguments, not 2");
    expect(state, "+b <- .print(math.abs(1, 2)).", "wrong-arity@1:14 ", "leave out 1");
    expect_quiet(state, "at(1, 2). +at(_) : at(_) & seen(_) <- .print(.count(b), .length([])).");
}

static void a_plan_may_be_shadowed(void **state) {
    static const char *const pairs[][2] = {
        {"+!g.", "+!g : ready."},
        {"+!g(_).", "+!g(0)."},
        {"+!g(X) : X > 0.", "+!g(N) : ready & N > 0."},
        {"+!g : at(X) & not busy(X).", "+!g : at(Y) & not busy(Y) & ready."},
        {"+!g : has(_).", "+!g : has(key)."},
        {"+b[source(_)].", "+b."},
        {"+b[k(_)].", "+b[j, k(1)]."},
        {"-!_.", "-!g[error(_)]."}};
    for (size_t i = 0; i < WT_COUNT(pairs); i++) {
        char text[200];
        wt_buffer program = wt_buffer_in(text, sizeof text);
        wt_buffer_printf(&program, "%s\n%s", pairs[i][0], pairs[i][1]);
        expect(state, wt_buffer_text(&program), "shadowed-plan@2:1 ", "so does the one on line 1");
    }
}

static void a_plan_that_can_be_chosen_is_left_alone(void **state) {
    expect_quiet(state, "+!g(0). +!g(N) : N > 0. +!g(_). -!g(_). +g(_). +!~g(_). +!n::g(_).");
    expect_quiet(state, "+!g(X, X). +!g(_, _).");
    expect_quiet(state, "+b[source(self)]. +b[k]. +b.");
    expect_quiet(state, "+!g : a & b. +!g : a. +!g : a | c.");
    expect_quiet(state, "+!g : not has(_). +!g : not has(key).");
    expect_quiet(state, "+!g : not has(_X). +!g : item(X) & not has(X).");
    expect_quiet(state, "+!g : math.random < 0.5. +!g : math.random < 0.5.");
    expect_quiet(state, "+!g(X) <- !h(1). { +!h(X). +!h(_). } +!h(_).");
    expect_quiet(state, "@first +!g <- .remove_plan(first). +!g.");
}

static void overriding_an_included_plan_is_fine_but_not_the_reverse(void **state) {
    test_host_file(&((test_agents *)*state)->host, "base.asl", "+!g.\n+b <- .prnt(1).");
    expect(state, "+!g. {include(\"base.asl\")}", "unknown-internal-action@2:7 ", "base.asl:2:7");
    test_host_file(&((test_agents *)*state)->host, "base.asl", "+!g.");
    expect(state, "{include(\"base.asl\")}\n+!g.", "shadowed-plan@2:1 ", "line 1 of base.asl");
}

static void singletons_are_warned_of_where_they_matter(void **state) {
    expect(state, "+b(Name) <- .print(Name); .print(Nmae).", "singleton-variable@1:34 ",
           "warning: Nmae is used only once; did you mean 'Name'?");
    expect(state, "near(Place) :- at(Palce).", "singleton-variable@1:6 singleton-variable@1:19 ",
           "warning: Palce is used only once; did you mean 'Place'?");
    expect(state, "+b <- .send(Bob, tell, hi).", "singleton-variable@1:13 ",
           "warning: Bob is used only once, so it has no value here");
    expect(state, "+b : N > 1 <- +c(M); !g(K + 1). +!g(_).",
           "singleton-variable@1:6 singleton-variable@1:18 singleton-variable@1:25 ", "warning: K");
    expect(state, "+b(OldX, OldY) <- ?c(Other)[source(Who)].", "singleton-variable@1:4 ",
           "note: OldX is used only once, so it matches anything; write _OldX");
    expect_quiet(state, "+b(_Unused, X) <- .puts(\"#{X}\"); .send(bob, askHow, {+!g(Y)}).");
    expect_quiet(state, "+b(X) <- !g. { +!g <- .print(X). }");
}

static wits_result finish(const wits_call *call) {
    (void)call;
    return WITS_FINISHED;
}

static void misspelt_names_get_suggestions(void **state) {
    test_agents *agents = *state;
    agents->brain_def.vocabulary = NULL;
    expect(state, "+b <- .prnit(1); .prnit(2).", "unknown-internal-action@1:7 ", "mean '.print'?");
    expect(state, "r :- not .memebr(1, []).", "unknown-internal-action@1:10 ", "mean '.member'?");
    expect(state, "+b <- .print(math.sqr(2)).", "unknown-function@1:14 ", "mean 'math.sqrt'?");
    expect(state, "+b <- math.abs(2).", "unknown-internal-action@1:7 ", "is a function");
    expect(state, "+b <- print(2).", "missing-dot@1:7 ", "did you mean '.print'?");
    expect_quiet(state, "+b <- jump; tools.aim(1); .print(tools.range(2)).");

    agents->brain_def.vocabulary = agents->vocabulary;
    assert_ok(wits_add_action(agents->vocabulary, "RunAway", "", finish));
    expect(state, "+b <- run_awya.", "unknown-action@1:7 ", "did you mean 'run_away'?");
    expect(state, "+b <- .run_awya.", "unknown-internal-action@1:7 ", "did you mean '.run_away'?");
    expect(state, "+b <- tools.aim.", "unknown-internal-action@1:7 ", "the game's vocabulary");
    expect(state, "+b <- run_away(1).", "wrong-arity@1:7 ", "run_away takes 0 arguments, not 1");
    expect_quiet(state, "+b <- run_away; .run_away.");
}

static void a_syntax_error_brings_no_warnings_in_its_train(void **state) {
    test_agents *agents = *state;
    wits_brain *brain = NULL;
    assert_int_equal(try_load(agents, "!g. +!g <- a b.", &brain), WITS_ERROR_INPUT);
    assert_null(strstr(agents->host.codes, "no-plan"));
}

static wits_status load_many_slips(void *context) {
    wits_brain *brain = NULL;
    wits_status status = try_load(
        context, "!go(up). !og. +!go(down) : at(X) <- .prnt(Y); !go. +!go(down) : at(1).", &brain);
    wits_brain_release(brain);
    return status;
}

static void it_survives_any_failed_allocation(void **state) {
    test_each_allocation_failing(&((test_agents *)*state)->host, load_many_slips, *state);
}

static void the_graph_has_editable_fields_and_calls(void **state) {
    const char *program = "at(home, 2). near(X) :- at(X, _). !go(1).\n"
                          "@l[atomic] +!go(N) : N > 0 <: done <- if (near(a)) { n::run(N + 1) };\n"
                          "  -+at(b, N); .wait(5); !go(0).\n"
                          "+!go(_).";
    wits_brain *brain = NULL;
    assert_ok(try_load(*state, program, &brain));
    const wits_graph *graph = wits_brain_graph(brain);
    char text[1200];
    wt_buffer listed = wt_buffer_in(text, sizeof text);
    for (const wits_editable *at = graph->editables; at < graph->editables + graph->editable_count;
         at++) {
        wits_span whole = graph->nodes[at->node].span;
        assert_true(whole.begin <= at->span.begin && at->span.end <= whole.end);
        wt_buffer_printf(&listed, "%s=%.*s|", at->name, (int)(at->span.end - at->span.begin),
                         program + at->span.begin);
    }
    for (const wits_edge *at = graph->edges; at < graph->edges + graph->edge_count; at++) {
        wt_buffer_printf(&listed, "%s %s %s|", graph->nodes[at->from].label, at->kind,
                         graph->nodes[at->to].label);
    }
    wits_brain_release(brain);
    assert_string_equal(
        wt_buffer_text(&listed),
        "target=at|argument=home|argument=2|"
        "head=near(X)|body=at(X, _)|target=at|argument=X|argument=_|"
        "target=go|argument=1|"
        "label=l[atomic]|trigger=+!go(N)|context=N > 0|"
        "body=if (near(a)) { n::run(N + 1) };\n  -+at(b, N); .wait(5); !go(0)|condition=done|"
        "operand=N|operand=0|condition=near(a)|target=near|argument=a|target=run|argument=N + 1|"
        "target=at|argument=b|argument=N|target=.wait|argument=5|target=go|argument=0|target=done|"
        "trigger=+!go(_)|"
        "go(1) calls +!go(N)|go(1) calls +!go(_)|!go(0) calls +!go(N)|!go(0) calls +!go(_)|");
}

static void a_registered_function_is_known(void **state) {
#define TWICE "{register_function(\"math.twice\", 1, \"twice\")}\n"
    expect_quiet(state, TWICE "+b <- .print(math.twice(2)).");
    expect(state, TWICE "+b <- .print(math.twice(2, 3)).", "wrong-arity@2:14 ", "leave out 1");
    expect(state, TWICE "+b <- .print(math.twise(2)).", "unknown-function@2:14 ",
           "mean 'math.twice'?");
}

static void a_misspelt_performative_gets_a_suggestion(void **state) {
    expect(state, "+b <- .send(bob, acheive, go).", "unknown-performative@1:18 ", "'achieve'?");
    expect(state, "+b <- .broadcast(askone, p).", "unknown-performative@1:18 ", "'askOne'?");
    expect_quiet(state, "+b(P) <- .send(bob, propose, p); .send(bob, P, p); .broadcast(tell, p).");
    expect_quiet(state, "+b <- .send(bob, sell, p). +!kqml_received(_, sell, _, _).");
}

static void a_troop_is_told_where_jgomas_comes_from(void **state) {
    test_agents *agents = *state;
    wits_brain *brain = NULL;
    assert_int_equal(try_load(agents, "{include(\"jgomas.asl\")}", &brain), WITS_ERROR_INPUT);
    assert_contains(agents->host.log, "'wits check --game ctf' and 'wits match ctf' supply one");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_agents(goals_need_plans),
        test_with_agents(arguments_are_counted),
        test_with_agents(a_plan_may_be_shadowed),
        test_with_agents(a_plan_that_can_be_chosen_is_left_alone),
        test_with_agents(overriding_an_included_plan_is_fine_but_not_the_reverse),
        test_with_agents(singletons_are_warned_of_where_they_matter),
        test_with_agents(misspelt_names_get_suggestions),
        test_with_agents(a_syntax_error_brings_no_warnings_in_its_train),
        test_with_agents(it_survives_any_failed_allocation),
        test_with_agents(the_graph_has_editable_fields_and_calls),
        test_with_agents(a_registered_function_is_known),
        test_with_agents(a_misspelt_performative_gets_a_suggestion),
        test_with_agents(a_troop_is_told_where_jgomas_comes_from),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
