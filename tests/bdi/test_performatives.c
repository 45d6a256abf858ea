// What each kind of message does.
#include "bdi/agents.h"

static void expect_talk(const char *ann, const char *bob, const char *printed) {
    test_agents agents;
    agents_open(&agents);
    agents.show_names = true;
    agents_add(&agents, "ann", ann);
    agents_add(&agents, "bob", bob);
    agents_run(&agents);
    agents_close(&agents);
    assert_string_equal(agents.host.log, "");
    assert_string_equal(agents.printed, printed);
}

static void tell_and_untell_change_beliefs(void **state) {
    (void)state;
    expect_talk(
        "!g. +!g <- .send(bob, tell, p(1)); .send(bob, tell, [q, r[k]]); .send(bob, untell, p(_)).",
        "+p(X)[source(S)] <- .print(X, S).\n"
        "+r[|L] : q <- .print(L).\n"
        "-p(X)[source(S)] <- .print(gone, X, S).",
        "[bob] 1ann\n[bob] [k,source(ann)]\n[bob] gone1ann\n");
    expect_talk("!g. +!g <- .send(bob, tell, p[source(cy)]).", "+p[|L] <- .print(L).",
                "[bob] [source(ann)[source(cy)]]\n");
    expect_talk("!g. +!g <- .send(ann, tell, p). +p[source(S)] <- .print(S).", "idle.",
                "[ann] self\n");
    expect_talk("!g. +!g <- .send(bob, untell, p); .send(bob, achieve, look).",
                "p. +!look : p[|L] <- .print(L).", "[bob] [source(self)]\n");
}

static void achieve_and_unachieve_start_and_drop_goals(void **state) {
    (void)state;
    expect_talk("!g. +!g <- .send(bob, achieve, [h(1), h(2)]).",
                "+!h(X)[source(S)] <- .print(X, S).", "[bob] 1ann\n[bob] 2ann\n");
    expect_talk("!g. +!g <- .send(bob, achieve, h); .wait(300); .send(bob, unachieve, h).",
                "+!h <- .print(started); .wait(1500); .print(wrong).", "[bob] started\n");
}

static void a_signal_leaves_no_belief(void **state) {
    (void)state;
    expect_talk("!g. +!g <- .send(bob, signal, ping(1)).",
                "+ping(X)[source(S)] : not ping(_) <- .print(X, S).", "[bob] 1ann\n");
}

static void questions_are_answered_from_beliefs_rules_and_plans(void **state) {
    (void)state;
    expect_talk("!g. +!g <- for (.member(Q, [p(_), r(_), t(_), none])) { .send(bob, askOne, Q, A); "
                ".print(A) }.",
                "p(1). p(2). r(X) :- p(X) & X > 1. +?t(7).",
                "[ann] p(1)[source(bob)]\n[ann] r(2)[source(bob)]\n"
                "[ann] t(7)[source(bob)]\n[ann] false\n");
    expect_talk(
        "!g. +!g <- .send(bob, askAll, p(_), A); .send(bob, askAll, none, B); .print(A, B).",
        "p(1). p(2).", "[ann] [p(1)[source(bob)],p(2)[source(bob)]][]\n");
    expect_talk("!g. +!g <- .send(bob, askOne, p(_)). +p(X)[source(S)] <- .print(X, S).", "p(1).",
                "[ann] 1bob\n");
    expect_talk("!g. +!g <- .send(bob, askOne, p(_), A, 50); .print(A).", "+?p(1) <- .wait(1500).",
                "[ann] timeout\n");
    // Jason leaves the asker waiting.
    expect_talk("!g. +!g <- .send(bob, askOne, p(_), A); .print(A).", "+?p(_) <- 1 > 2.",
                "[ann] false\n");
    expect_talk("!g. !h. +!g <- .send(bob, askOne, p(_), p(X)); .print(X). +!h <- .wait(5); "
                ".print(meanwhile).",
                "+?p(1) <- .wait(600).", "[ann] meanwhile\n[ann] 1\n");
}

static void plans_can_be_told_asked_for_and_taken_back(void **state) {
    (void)state;
    expect_talk("!g. +!g <- .send(bob, tellHow, {@l +!h(X) <- .print(X)}); .send(bob, achieve, "
                "h(1)); .wait(400);\n"
                "  .send(bob, untellHow, l); .send(bob, achieve, h(2)).",
                "-!h(X) <- .print(no, X).", "[bob] 1\n[bob] no2\n");
    expect_talk(
        "!g. +!g <- .send(bob, tellHow, \"+!h <- .print(taught).\"); .send(bob, achieve, h).",
        "idle.", "[bob] taught\n");
    expect_talk("!g. +!g <- .send(bob, askHow, {+!h(_)}); .wait(900); !h(1).",
                "+!h(X) <- .print(X).", "[ann] 1\n");
    expect_talk("!g. +!g <- .send(bob, askHow, {+!h}, L); .add_plan(L); !h.",
                "+!h <- .print(learnt).", "[ann] learnt\n");
}

static void own_plans_for_kqml_received_come_first(void **state) {
    (void)state;
    expect_talk("!g. +!g <- .send(bob, greet, hi); .send(bob, tell, lie); .send(bob, tell, truth).",
                "+!kqml_received(S, greet, C, _) <- .print(S, C).\n"
                "+!kqml_received(_, tell, lie, _).\n"
                "+lie <- .print(wrong).\n"
                "+truth <- .print(truth).",
                "[bob] annhi\n[bob] truth\n");
}

static void the_directory_finds_who_offers_a_service(void **state) {
    (void)state;
    expect_talk(
        "!g. +!g <- .wait(50); .df_search(smith, L); .send(L, achieve, retire); .wait(50);\n"
        "  .df_search(smith, M); .print(L, M).",
        "!open. +!open <- .df_register(smith). +!retire <- .df_deregister(smith).",
        "[ann] [bob][]\n");
}

static void a_broadcast_reaches_all_but_its_sender(void **state) {
    (void)state;
    expect_talk("!g. +!g <- .broadcast(tell, news). +news <- .print(wrong).",
                "+news[source(S)] <- .print(S).", "[bob] ann\n");
}

static void an_unknown_performative_is_named(void **state) {
    (void)state;
    assert_steps_fail(".send(a, acheive, go(1))",
                      "the message go(1) from self is dropped, as there is no performative called "
                      "acheive; did you mean 'achieve'?");
}

static void mail_that_a_tick_leaves_unread_keeps_its_order(void **state) {
    test_agents *agents = *state;
    agents_add(agents, "ann",
               "!g. +!g <- for (.range(I, 1, 6)) { .send(bob, achieve, say(I)); }; .wait(1);\n"
               ".send(bob, achieve, say(7)).");
    agents->agent_def.budget = 3;
    agents_add(agents, "bob", "+!say(N) <- .print(N).");
    assert_string_equal(agents_run(agents), "1\n2\n3\n4\n5\n6\n7\n");
}

static void mail_follows_a_name_and_not_the_place_of_its_last_holder(void **state) {
    test_agents *agents = *state;
    test_host_file(&agents->host, "cy.asl", "+!hi <- .print(cy).");
    agents_add(agents, "bob", "+!hi <- .print(bob).");
    agents_add(agents, "ann",
               "!g. +!g <- .send(bob, achieve, hi); .wait(10); .kill_agent(bob); !try; .wait(10);\n"
               ".create_agent(cy, \"cy.asl\"); .wait(10); !try; .send(cy, achieve, hi).\n"
               "+!try <- .send(bob, achieve, hi). -!try[error(E)] <- .print(E).");
    assert_string_equal(agents_run(agents), "bob\nreceiver_not_found\nreceiver_not_found\ncy\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tell_and_untell_change_beliefs),
        cmocka_unit_test(achieve_and_unachieve_start_and_drop_goals),
        cmocka_unit_test(a_signal_leaves_no_belief),
        cmocka_unit_test(questions_are_answered_from_beliefs_rules_and_plans),
        cmocka_unit_test(plans_can_be_told_asked_for_and_taken_back),
        cmocka_unit_test(own_plans_for_kqml_received_come_first),
        cmocka_unit_test(the_directory_finds_who_offers_a_service),
        cmocka_unit_test(a_broadcast_reaches_all_but_its_sender),
        cmocka_unit_test(an_unknown_performative_is_named),
        test_with_agents(mail_that_a_tick_leaves_unread_keeps_its_order),
        test_with_agents(mail_follows_a_name_and_not_the_place_of_its_last_holder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
