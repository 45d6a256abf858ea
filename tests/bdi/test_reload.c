// What carries over when an AgentSpeak agent's brain is edited, and what the host is told.
#include <stdio.h>

#include <wits/inspect.h>

#include "base/compiler.h"
#include "bdi/saving.h"

static wits_agent agent;
static test_image image;

static void start(test_agents *agents, const char *program, int ticks) {
    add_walking(agents);
    agent = agents_add(agents, "a", program);
    while (ticks-- > 0) {
        agents_tick(agents);
    }
}

static wits_brain *load(test_agents *agents, const char *program) {
    wits_brain_def def = agents->brain_def;
    def.path = "a.asl";
    def.text = program;
    def.text_size = strlen(program);
    wits_brain *brain = NULL;
    assert_ok(wits_brain_load(agents->host.runtime, &def, &brain));
    return brain;
}

static void reload(test_agents *agents, const char *program) {
    wits_brain *brain = load(agents, program);
    assert_ok(wits_agent_reload(agent, brain, NULL));
    wits_brain_release(brain);
}

#define MAIN "!main. +!main <- X = 1; +seen; !go(Y); ?seen; !say(X + Y).\n"

static void beliefs_and_intentions_in_unchanged_plans_carry_over(void **state) {
    test_agents *agents = *state;
    start(agents, MAIN "+!go(2) <- walk(3). +!say(S) <- .print(S).", 1);
    reload(agents, "+!say(S) <- .print(sum, S).\n" MAIN "+!go( 2 )\n <- walk(3).");
    assert_string_equal(agents_run(agents), "start\narrived\nsum3\n");
    assert_string_equal(agents->host.log, "");
}

static void the_goal_of_a_changed_plan_gets_a_plan_anew_without_its_old_results(void **state) {
    test_agents *agents = *state;
    start(agents, MAIN "@go +!go(2) <- walk(3). +!say(S) <- .print(S).", 1);
    reload(agents, MAIN "@go +!go(5) <- walk(3). +!say(S) <- .print(S).");
    assert_string_equal(agents_run(agents), "start\nreloaded\nstart\narrived\n6\n");
    assert_string_equal(agents->host.codes, "plan-restarted@2:1 action-dropped@2:16 ");
    assert_contains(agents->host.log, "a plan is chosen anew for +!go(Y), as '@go' has changed");
}

static void all_that_a_changed_plan_had_under_way_stops_once(void **state) {
    test_agents *agents = *state;
    const char *program = "!main. +!main <- !far |&| (!far ||| .wait(9)). +!far <- walk(50).";
    start(agents, program, 2);
    reload(agents, "!main. +!main <- .print(home). +!far <- walk(50).");
    assert_string_equal(agents_run(agents), "start\nstart\nreloaded\nreloaded\nhome\n");
}

static void a_called_brain_stops_with_the_changed_plan_that_called_it(void **state) {
    test_agents *agents = *state;
    test_host_file(&agents->host, "errand.asl", AGENTS_MAIN("walk(50) |&| .wait(9)"));
    agents->brain_def.resolver.resolve = wits_resolve_beside;
    start(agents, "!go. @go +!go <- errand.", 2);
    save_agent(agent, &image);
    reload(agents, "!go. @go +!go <- .print(stay); if (false) { errand }; errand.");
    assert_string_equal(agents->printed, "start\nreloaded\n");
    assert_contains(agents->host.log, "'errand' does not carry over, as what called for it has");

    // A restore stops nothing.
    wits_restore_def def = restore_def_for(&image);
    assert_ok(wits_agent_restore(agent, &def));
    assert_int_equal(wits_agent_actions(agent, NULL, 0), 0);
    assert_string_equal(agents_run(agents), "start\nreloaded\nstart\nstay\narrived\n");
}

static void a_goal_whose_plans_are_gone_fails_as_usual(void **state) {
    test_agents *agents = *state;
    start(agents, "!main. +!main <- !nap. @nap[atomic] +!nap <- .wait(50).", 1);
    reload(agents, "!main. +!main <- !nap. -!main[error(E)] <- .print(E).");
    assert_string_equal(agents_run(agents), "no_relevant\n");
}

static const char *with_pairs(const char *plan, int sum) {
    static char text[300];
    (void)snprintf(text, sizeof text,
                   "d(1). d(2). d(3). d(4). d(5). d(6). !go.\n"
                   "pair(A, B) :- d(A) & d(B) & A + B == %d.\n%s",
                   sum, plan);
    return text;
}

static void assert_restarts(const char *plan, const char *printed) {
    static test_agents agents;
    agents_open(&agents);
    agents.agent_def.budget = 30;
    start(&agents, with_pairs(plan, 12), 2);
    reload(&agents, with_pairs(plan, 2));
    assert_string_equal(agents_run(&agents), printed);
    assert_contains(agents.host.codes, "query-restarted");
    agents_close(&agents);
}

static void a_paused_query_starts_again_with_the_new_rules(void **state) {
    (void)state;
    assert_restarts("+!go : pair(A, B) <- .print(A, B).", "11\n");
    assert_restarts("+!go <- .print(once); .findall(A, pair(A, _), L); .print(L).", "once\n[1]\n");
    assert_restarts("+!go <- !inner; .print(over). +!inner <: pair(1, _) | pair(_, 1).", "over\n");
}

static void what_waits_on_a_formula_sees_new_rules_in_a_restored_save_too(void **state) {
    test_agents *agents = *state;
    start(agents, "ready :- false. " AGENTS_MAIN(".wait(ready); .print(go)"), 3);
    save_agent(agent, &image);
    reload(agents, "ready :- true. " AGENTS_MAIN(".wait(ready); .print(go)"));
    assert_string_equal(agents_run(agents), "go\n");
    wits_restore_def def = restore_def_for(&image);
    assert_ok(wits_agent_restore(agent, &def));
    assert_string_equal(agents_run(agents), "go\ngo\n");
}

#define CHANGES                                                                                    \
    AGENTS_MAIN("+{+!p <- .print(added)}; .remove_plan(one); .remove_plan(two); .wait(5); !p; !q") \
    "\n@one +!p <- .print(one).\n"

static void added_plans_keep_their_place_and_removed_ones_stay_out_unless_edited(void **state) {
    test_agents *agents = *state;
    start(agents, CHANGES "@two +!q <- .print(two).", 1);
    reload(agents,
           CHANGES "@two +!q <- .print(edited).\n"
                   "+a. +b. +c. +d. +e. +f. +g. +h. +i. +j. +k. +l. +!p <- .print(written).");
    assert_string_equal(agents_run(agents), "written\nedited\n");
    assert_string_equal(agents->host.codes, "removal-dropped@3:1 ");
}

#define SHOW "+!show <- .findall(S, speed(S), L); .print(L)."

static void initial_beliefs_and_goals_follow_the_edit(void **state) {
    test_agents *agents = *state;
    start(agents, "speed(1 + 2). " SHOW, 1);
    reload(agents, "speed(5). armed. !show. +armed <- .print(armed). " SHOW);
    assert_string_equal(agents_run(agents), "armed\n[5]\n");
    assert_string_equal(agents->host.codes, "belief-dropped ");
    // A goal that was there before is not adopted twice.
    reload(agents, "speed(5). !show. -armed <- .print(unarmed). " SHOW);
    assert_string_equal(agents_run(agents), "armed\n[5]\nunarmed\n");
}

static void a_belief_that_the_agent_has_changed_keeps_its_value(void **state) {
    test_agents *agents = *state;
    start(agents, "speed(3). !up. +!up <- -+speed(4). " SHOW, 5);
    reload(agents, "speed(9). !up. !show. +!up <- -+speed(4). " SHOW);
    assert_string_equal(agents_run(agents), "[4]\n");
    assert_string_equal(agents->host.codes, "belief-kept@1:1 ");
}

static void one_of_several_beliefs_is_replaced_even_if_it_had_gone(void **state) {
    test_agents *agents = *state;
    start(agents, "speed(1). speed(2). !cut. +!cut <- -speed(1). " SHOW, 5);
    reload(agents, "speed(3). speed(2). !cut. !show. +!cut <- -speed(1). " SHOW);
    assert_string_equal(agents_run(agents), "[2,3]\n");
}

#define RACE "+!go(N) <- (walk(N) ||| .wait(9000)); .print(N)."

static void an_initial_goal_that_is_edited_takes_the_place_of_the_old(void **state) {
    test_agents *agents = *state;
    start(agents, "!go(50). " RACE, 2);
    reload(agents, "!go(2). " RACE);
    assert_string_equal(agents->printed, "start\nreloaded\n");
    assert_contains(agents->host.codes, "goal-dropped ");
    assert_string_equal(agents_run(agents), "start\nreloaded\nstart\narrived\n2\n");
}

// Loads the sampler once for each of its plans, with an idle step put first in that one.
static uint32_t load_edits(test_agents *agents, wits_brain **edits, uint32_t capacity) {
    uint32_t count = 0;
    for (const char *at = sampler_source; (at = strstr(at, "<-")) != NULL; at += 2) {
        static char text[8192];
        assert_true(count < capacity);
        (void)snprintf(text, sizeof text, "%.*s<- 1 < 2;%s", (int)(at - sampler_source),
                       sampler_source, at + 2);
        edits[count++] = load(agents, text);
    }
    return count;
}

// Whatever an edit leaves of the state must itself be fit to save.
static void any_plan_may_be_edited_at_any_moment(void **state) {
    static test_agents source;
    static test_image after;
    test_agents *agents = *state;
    wits_brain *edits[48];
    agents_open(&source);
    wits_agent model = add_sampler(&source, 3);
    agent = add_sampler(agents, 5);
    uint32_t count = load_edits(agents, edits, WT_COUNT(edits));
    assert_true(count > 0);
    uint32_t restarts = 0;
    for (uint32_t tick = 0; agents_tick(&source); tick++) {
        save_agent(model, &image);
        wits_restore_def def = restore_def_for(&image);
        assert_ok(wits_agent_reload(agent, edits[tick * 7 % count], NULL));
        test_host_clear_log(&agents->host);
        agents->printed[0] = '\0';
        assert_ok(wits_agent_restore(agent, &def));
        restarts += strstr(agents->host.codes, "plan-restarted") != NULL;
        assert_ok(wits_crowd_tick(agents->crowd, source.now, NULL));
        assert_null(wits_agent_fault(agent));
        save_agent(agent, &after);
        def = restore_def_for(&after);
        assert_ok(wits_agent_restore(agent, &def));
    }
    assert_true(restarts > 10);
    while (count > 0) {
        wits_brain_release(edits[--count]);
    }
    agents_close(&source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_agents(beliefs_and_intentions_in_unchanged_plans_carry_over),
        test_with_agents(the_goal_of_a_changed_plan_gets_a_plan_anew_without_its_old_results),
        test_with_agents(all_that_a_changed_plan_had_under_way_stops_once),
        test_with_agents(a_called_brain_stops_with_the_changed_plan_that_called_it),
        test_with_agents(a_goal_whose_plans_are_gone_fails_as_usual),
        cmocka_unit_test(a_paused_query_starts_again_with_the_new_rules),
        test_with_agents(what_waits_on_a_formula_sees_new_rules_in_a_restored_save_too),
        test_with_agents(added_plans_keep_their_place_and_removed_ones_stay_out_unless_edited),
        test_with_agents(initial_beliefs_and_goals_follow_the_edit),
        test_with_agents(a_belief_that_the_agent_has_changed_keeps_its_value),
        test_with_agents(one_of_several_beliefs_is_replaced_even_if_it_had_gone),
        test_with_agents(an_initial_goal_that_is_edited_takes_the_place_of_the_old),
        test_with_agents(any_plan_may_be_edited_at_any_moment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
