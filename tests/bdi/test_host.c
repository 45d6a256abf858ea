// What a game supplies through the C API: actions, internal actions, functions and percepts.
#include <stdio.h>

#include "bdi/agents.h"

typedef struct walk {
    int32_t paces;
} walk;

static void note(const wits_call *call, const char *what, const char *detail) {
    test_agents *agents = call->context;
    size_t used = strlen(agents->printed);
    (void)snprintf(agents->printed + used, sizeof agents->printed - used, "<%s%s>", what, detail);
}

// It takes a tick for each pace, and fails if asked to go backwards.
static wits_result run_walk(const wits_call *call) {
    double paces = call->args[0].as.number;
    note(call, "pace", "");
    return paces < 0                                ? WITS_FAILED
           : ++((walk *)call->state)->paces < paces ? WITS_RUNNING
                                                    : WITS_FINISHED;
}

static void stop_walk(const wits_call *call, wits_stop_reason reason) {
    note(call, "stop ", wits_stop_reason_text(reason));
}

static wits_result run_shout(const wits_call *call) {
    note(call, "shout ", call->args[0].as.text);
    return WITS_FINISHED;
}

static wits_result run_open(const wits_call *call) {
    assert_ok(wits_agent_assert(call->agent, wits_atom("door_open"), WITS_SOURCE_PERCEPT));
    return WITS_RUNNING_ONCE;
}

static wits_value double_of(const wits_call *call) {
    return wits_number(2 * call->args[0].as.number);
}

static wits_value is_night(const wits_call *call) {
    return wits_boolean(call->now >= 500);
}

static int setup(void **state) {
    static const wits_parameter number = {.name = "n", .type = WITS_TYPE_NUMBER};
    static const wits_parameter text = {.name = "words", .type = WITS_TYPE_TEXT};
    static const wits_field paces = WITS_FIELD(walk, paces, WITS_FIELD_INT32);
    agents_setup(state);
    test_agents *agents = *state;
    wits_action_def action = wits_action_defaults();
    action.context = agents;
    action.parameter_count = 1;
    action.name = "ShoutOut";
    action.parameters = &text;
    action.run = run_shout;
    assert_ok(wits_define_action(agents->vocabulary, &action));
    action.name = "walk";
    action.parameters = &number;
    action.run = run_walk;
    action.stop = stop_walk;
    action.fields = &paces;
    action.field_count = 1;
    assert_ok(wits_define_action(agents->vocabulary, &action));
    wits_sense_def function = wits_sense_defaults();
    function.name = "game.double";
    function.query = double_of;
    function.parameters = &number;
    function.parameter_count = 1;
    assert_ok(wits_define_function(agents->vocabulary, &function));
    assert_ok(wits_add_sense(agents->vocabulary, "IsNight", "", is_night));
    assert_ok(wits_add_action(agents->vocabulary, "open", "", run_open));
    return 0;
}

static void expect(test_agents *agents, const char *program, const char *printed) {
    agents->printed[0] = '\0';
    wits_agent agent = agents_add(agents, "a", program);
    agents_run(agents);
    assert_ok(wits_agent_destroy(agent));
    assert_string_equal(agents->host.log, "");
    assert_string_equal(agents->printed, printed);
}

static void a_lasting_action_parks_only_its_own_intention(void **state) {
    expect(*state, "!a. !b. +!a <- walk(1 + 2); .print(there). +!b <- .print(meanwhile).",
           "<pace>meanwhile\n<pace><pace><stop finished>there\n");
    expect(*state, "!a. !b. @[atomic] +!a <- walk(2). +!b <- shout_out(late).",
           "<pace><pace><stop finished><shout late>");
}

static void an_action_that_fails_fails_its_goal(void **state) {
#define TELL_ERROR " -!g[error(E), error_msg(M)] <- .print(E, \": \", M)."
    expect(*state, "!g. +!g <- walk(-1)." TELL_ERROR,
           "<pace><stop failed>action_failed: the action walk failed\n");
    expect(*state, "!g. +!g <- walk(1, 2)." TELL_ERROR,
           "wrong_arguments: walk takes 1 argument, not 2\n");
    expect(*state, "!g. +!g <- walk(far). -!g[error(E)] <- .print(E).", "wrong_arguments\n");
    expect(*state, "!g. +!g <- walk(_). -!g[error(E)] <- .print(E).", "wrong_arguments\n");
}

static void every_way_of_ending_an_intention_stops_its_action(void **state) {
    const char *const stopped = "<pace><stop interrupted>";
    expect(*state, "!g. !h. +!g <- walk(9). +!h <- .drop_intention(g).", stopped);
    expect(*state, "!g. !h. +!g <- walk(9). +!h <- .succeed_goal(g).", stopped);
    expect(*state, "!g. !h. +!g <- walk(9). -!g. +!h <- .fail_goal(g).", stopped);
    expect(*state, "!g. !h. +!g <: done <- walk(9). +!h <- +done.", stopped);
    expect(*state, "!g. +!g <- walk(9) ||| 1 < 2.", stopped);
}

static void a_dotted_name_calls_the_host(void **state) {
    expect(*state, "!g. +!g <- .shout_out(\"hey\"); .walk(2).",
           "<shout hey><pace><pace><stop finished>");
    expect(*state, "!g. +!g : game.double(2, X) & not game.double(2, 5) <- .print(X).", "4\n");
    expect(*state,
           "big(X) :- game.double(X) > 10.\n"
           "!g. +!g : big(6) & not big(5) <- .print(1 + game.double(game.double(2))).",
           "9\n");
}

static void a_sense_can_be_waited_for(void **state) {
    test_agents *agents = *state;
    expect(agents, "!g. +!g : not .is_night <- .wait(.is_night); .is_night(X); .print(X).",
           "true\n");
    assert_in_range(agents->now, 500, 600);
}

static void percepts_raise_events_only_when_they_change(void **state) {
    test_agents *agents = *state;
    wits_agent agent = agents_add(agents, "a",
                                  "+sees(X)[source(S)] <- .print(X, \" by \", S); -sees(X).\n"
                                  "-sees(X) <- .print(X, \" gone\").");
    const wits_value seen[] = {wits_atom("cat"), wits_atom("dog"), wits_atom("rat")};
    for (uint32_t first = 0; first < 2; first++) {
        for (uint32_t again = 0; again < 2; again++) {
            assert_ok(wits_agent_set_percepts(agent, "sees", 1, seen + first, 2));
            agents_run(agents);
        }
    }
    assert_string_equal(agents->printed,
                        "cat by percept\ndog by percept\ncat gone\nrat by percept\n");
}

static void the_host_and_the_agent_see_the_same_facts(void **state) {
    test_agents *agents = *state;
    assert_ok(wits_crowd_assert(agents->crowd, wits_atom("raining")));
    wits_agent agent = agents_add(agents, "a",
                                  "!g. +!g : raining <- open; ?door_open[source(percept)]; +wet.\n"
                                  "+knock : not knock <- .print(who).");
    agents_run(agents);
    wits_cursor cursor = {0};
    assert_true(wits_agent_query(agent, wits_atom("wet"), &cursor));
    assert_int_equal(cursor.sources, WITS_SOURCE_SELF);
    assert_ok(wits_agent_post(agent, wits_atom("knock"), 0));
    assert_string_equal(agents_run(agents), "who\n");
}

static void a_brain_is_an_action_that_ends_with_its_goals(void **state) {
    test_agents *agents = *state;
    agents->brain_def.resolver.resolve = wits_resolve_beside;
    test_host_file(&agents->host, "errand.asl", "!go. +!go : far(N) <- walk(N); +back.");
    expect(agents, "far(2). !g. +!g <- errand; ?back; .print(home).",
           "<pace><pace><stop finished>home\n");
}

static wits_status define_on_request(void *context, const wits_request *request,
                                     wits_brain **brain) {
    (void)brain;
    ++*(int *)context;
    return wits_add_action(request->vocabulary, request->name, "", run_open);
}

static void a_resolver_is_asked_once_for_an_action(void **state) {
    test_agents *agents = *state;
    int requests = 0;
    agents->brain_def.resolver = (wits_resolver){define_on_request, &requests};
    expect(agents, "!g. +!g <- push; push; ?door_open; .print(in).", "in\n");
    assert_int_equal(requests, 1);
}

static void a_restart_keeps_beliefs_and_rules_in_the_order_written(void **state) {
    test_agents *agents = *state;
    wits_agent agent =
        agents_add(agents, "a",
                   "p(1). p(X) :- X = 2. p(3). !g.\n"
                   "+!g <- .findall(X, p(X), L); .print(L, .count(p(3)[k])); +p(3)[k].");
    agents_run(agents);
    assert_ok(wits_agent_restart(agent));
    assert_string_equal(agents_run(agents), "[1,2,3]0\n[1,2,3]1\n");
}

#define test_with_game(test) cmocka_unit_test_setup_teardown(test, setup, agents_teardown)

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_game(a_lasting_action_parks_only_its_own_intention),
        test_with_game(an_action_that_fails_fails_its_goal),
        test_with_game(every_way_of_ending_an_intention_stops_its_action),
        test_with_game(a_dotted_name_calls_the_host),
        test_with_game(a_sense_can_be_waited_for),
        test_with_game(percepts_raise_events_only_when_they_change),
        test_with_game(the_host_and_the_agent_see_the_same_facts),
        test_with_game(a_restart_keeps_beliefs_and_rules_in_the_order_written),
        test_with_game(a_resolver_is_asked_once_for_an_action),
        test_with_game(a_brain_is_an_action_that_ends_with_its_goals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
