// The reasoning cycle: choosing plans, and the ways in which intentions run.
#include "bdi/agents.h"

static void the_first_plan_that_applies_is_chosen(void **state) {
    (void)state;
    assert_prints("p(1). p(2). !g.\n"
                  "+!g : p(X) & X > 5 <- .print(wrong).\n"
                  "+!g : p(X) <- .print(X).\n"
                  "+!g <- .print(last).",
                  "1\n");
    assert_prints("!g(1)[k]. +!g(2) <- .print(wrong). +!g(_)[j] <- .print(wrong).\n"
                  "+!g(X)[k, source(S)] <- .print(X, S).",
                  "1self\n");
    assert_prints("!g. +!g <- !other(1). +!G <- .print(G).", "other(1)[source(self)]\n");
}

static void a_goal_gives_its_bindings_back(void **state) {
    (void)state;
    assert_prints("!g.\n"
                  "+!g <- !pair(1, P); !same(A, B); A = 2; .print(P, B).\n"
                  "+!pair(X, [X, Y]) <- Y = X + 1.\n"
                  "+!same(X, X).",
                  "[1,2]2\n");
    assert_prints("!g.\n"
                  "+!g <- !sum([1, 2, 3], 0, S); .print(S).\n"
                  "+!sum([], S, S).\n"
                  "+!sum([H|T], A, S) <- !sum(T, A + H, S).",
                  "6\n");
    assert_prints("!g.\n"
                  "+!g <- !upto(3, L); .print(L).\n"
                  "+!upto(0, []).\n"
                  "+!upto(N, [N|T]) <- !upto(N - 1, T).",
                  "[3,2,1]\n");
}

static void a_test_goal_tries_beliefs_and_then_plans(void **state) {
    (void)state;
    assert_prints("p(1). !g.\n"
                  "+!g <- ?p(X); ?q(Y); ?(p(Z) & Z < Y); .print(X, Y, Z).\n"
                  "+?p(9).\n"
                  "+?q(Y) <- Y = 5.",
                  "151\n");
    assert_prints("!g.\n"
                  "+!g <- ?q(Y); .print(Y).\n"
                  "+?q(_) <- 1 > 2.\n"
                  "-?q(none).",
                  "none\n");
}

static void intentions_take_turns_a_step_at_a_time(void **state) {
    (void)state;
    assert_prints("!a. !b.\n"
                  "+!a <- .print(a1); .print(a2); .print(a3); .print(a4).\n"
                  "+!b <- .print(b1); .print(b2); .print(b3).",
                  "a1\na2\nb1\na3\nb2\na4\nb3\n");
    assert_prints("!a.\n"
                  "+!a <- !!b; .print(a1); .print(a2); .print(a3).\n"
                  "+!b <- .print(b1); !c; .print(b2).\n"
                  "+!c <- .print(c).",
                  "a1\nb1\na2\na3\nc\nb2\n");
    assert_prints("!n(a, 3). !n(b, 2).\n"
                  "+!n(_, 0).\n"
                  "+!n(T, N) <- .print(T, N); !n(T, N - 1).",
                  "a3\nb2\na2\nb1\na1\n");
    assert_prints(
        "!a. !b.\n"
        "+!a <- for (.member(X, [1, 2])) { .print(a, X) }; if (true) { .print(a3) }; .print(a4).\n"
        "+!b <- .print(b1); .print(b2); .print(b3); .print(b4); .print(b5); .print(b6); "
        ".print(b7).",
        "a1\nb1\nb2\na2\nb3\nb4\nb5\na3\nb6\na4\nb7\n");
    assert_prints("n(0). !a. !b.\n"
                  "+!a <- while (n(X) & X < 2) { -+n(X + 1); .print(a, X) }; .print(a2).\n"
                  "+!b <- .print(b1); .print(b2); .print(b3); .print(b4); .print(b5); .print(b6); "
                  ".print(b7);\n"
                  "  .print(b8); .print(b9).",
                  "b1\na0\nb2\nb3\nb4\na1\nb5\nb6\na2\nb7\nb8\nb9\n");
}

static void if_keeps_its_bindings_and_loops_do_not(void **state) {
    (void)state;
    assert_prints("p(1). p(2). !g.\n"
                  "+!g <- if (p(X) & X > 1) { Y = yes } else { Y = no }; .print(X, Y);\n"
                  "  for (p(Z)) { W = Z }; Z = free; W = too; .print(Z, W).",
                  "2yes\nfreetoo\n");
    assert_prints(
        "!g.\n"
        "+!g <- for (.range(N, 1, 3)) {\n"
        "  if (N == 1) { .print(one) } elif (N == 2) { .print(two) } else { .print(many) } }.",
        "one\ntwo\nmany\n");
    assert_prints(
        "p(1). p(2). !g.\n"
        "+!g <- for (p(X)) { +p(X + 10); -p(2); for (.member(Y, [a, b])) { .print(X, Y) } }.",
        "1a\n1b\n2a\n2b\n");
    assert_prints(
        "n(3). !g.\n"
        "+!g <- while (n(X) & X > 0) { !show(X); -+n(X - 1) }; for (none(_)) { .print(wrong) }.\n"
        "+!show(X) <- .print(X).",
        "3\n2\n1\n");
}

static void an_atomic_plan_holds_the_agent_even_while_it_waits(void **state) {
    (void)state;
    assert_prints("!a. !b.\n"
                  "@a[atomic] +!a <- .print(a1); !c; .wait(30); .print(a2).\n"
                  "+!c <- .print(c).\n"
                  "+!b <- .print(b).",
                  "a1\nc\na2\nb\n");
    assert_prints("!a.\n"
                  "+!a <- !!b; !c; .wait(30); .print(a).\n"
                  "@c[atomic] +!c <- .print(c1); .print(c2); .print(c3).\n"
                  "+!b <- .wait(1); .print(b).",
                  "c1\nc2\nc3\nb\na\n");
    assert_prints("!a. !b.\n"
                  "@a[atomic] +!a <- .print(a); 1 > 2.\n"
                  "-!a <- .print(handled).\n"
                  "+!b <- .wait(30); .print(b).",
                  "a\nhandled\nb\n");
}

static void a_fork_waits_for_both_or_for_the_first(void **state) {
    (void)state;
    assert_prints("!g.\n"
                  "+!g <- (.wait(60); .print(slow)) |&| (.wait(5); .print(quick)); .print(both).",
                  "quick\nslow\nboth\n");
    // Jason lets a branch that is in .wait run on.
    assert_prints("!g.\n"
                  "+!g <- (.wait(60); .print(slow)) ||| (.wait(5); .print(quick)); .wait(120); "
                  ".print(first).",
                  "quick\nfirst\n");
    assert_prints("!g.\n"
                  "+!g <- (.wait(60); .print(wrong)) |&| .fail; .print(wrong).\n"
                  "-!g <- .wait(120); .print(failed).",
                  "failed\n");
    assert_prints("!g.\n"
                  "+!g <- (.wait(20); .print(survivor)) ||| .fail; .print(on).",
                  "survivor\non\n");
    // Jason keeps the bindings of only one branch.
    assert_prints("!g.\n"
                  "+!g <- Z = 1; !v(Z, X) |&| !v(2, Y); .print(X, Y).\n"
                  "+!v(N, N * 10).",
                  "1020\n");
    assert_prints("!g.\n"
                  "+!g <- Z = 1; X = Z + 1 |&| Y = Z + 2; .print(X, Y).",
                  "23\n");
    assert_prints("!g.\n"
                  "+!g <- .wait(200) |&| .print(a) ||| .wait(20); .print(b).",
                  "a\nb\n");
}

static void sub_plans_are_seen_only_while_their_plan_runs(void **state) {
    (void)state;
    assert_prints("!g.\n"
                  "+!g <- !outer(7); !h.\n"
                  "+!outer(X) <- !h. { +!h <- .print(inner, X). }\n"
                  "+!h <- .print(plain).",
                  "inner7\nplain\n");
    assert_prints("!g. !poke.\n"
                  "+!g <: done <- .print(started). { +ping(N) <- .print(heard, N); +done. }\n"
                  "+!poke <- .wait(30); ++ping(1); .wait(300); ++ping(2); .print(end).",
                  "started\nheard1\nend\n");
}

static void a_goal_condition_ends_the_goal(void **state) {
    (void)state;
    assert_prints("!g. !other.\n"
                  "+!g <- !h; .print(achieved).\n"
                  "+!h <: done <- .print(working); .wait(400); .print(wrong).\n"
                  "+!other <- .wait(30); +done.",
                  "working\nachieved\n");
    assert_prints("!g. !other.\n"
                  "+!g <- !h; .print(achieved).\n"
                  "+!h <: done <- .print(ran_out).\n"
                  "+!other <- .wait(30); .print(adding); +done.",
                  "ran_out\nadding\nachieved\n");
    assert_prints("done. !g.\n"
                  "+!g <- !h; .print(achieved).\n"
                  "+!h <: done <- .print(one); .print(two).",
                  "achieved\n");
}

static void waiting_ends_with_a_time_an_event_or_a_formula(void **state) {
    (void)state;
    assert_prints("!a. !b.\n"
                  "+!a <- .wait({+p(_)}); .print(event); .wait(p(X) & X > 1); .print(X).\n"
                  "+!b <- .wait(30); +p(1); .wait(30); +p(2).",
                  "event\n2\n");
    assert_prints(
        "!g.\n"
        "+!g <- .wait(never, 20, T); if (T >= 20) { .print(late) }; .wait({+never}, 20).\n"
        "-!g[error(E)] <- .print(E).",
        "late\nwait_timeout\n");
}

static void goals_tell_of_their_states(void **state) {
    (void)state;
    assert_prints("!g.\n"
                  "+!g <- .wait(20).\n"
                  "^!g[state(S)] <- .print(S).",
                  "pending\nexecuting\nwaiting\nexecuting\nachieved\nfinished\n");
    assert_prints("!g.\n"
                  "+!g <- 1 > 2.\n"
                  "-!g <- true.\n"
                  "^!g[state(S)] <- .print(S).",
                  "pending\nexecuting\nfailed\nexecuting\nachieved\nfinished\n");
    assert_prints("!g. !k.\n"
                  "+!g <- .wait(500).\n"
                  "+!k <- .wait(30); .drop_intention(g).\n"
                  "^!g[state(S)] <- .print(S).",
                  "pending\nexecuting\nwaiting\ndropped\nfinished\n");
    assert_jason1_prints("!g. +!g <- .wait(20). ^!g[state(S)] <- .print(S).",
                         "started\nsuspended\nresumed\nfinished\n");
}

static void code_is_a_term(void **state) {
    (void)state;
    // Jason adds only a plan that is written out in the step.
    assert_prints("!g.\n"
                  "+!g <- P = {+!h(X) : X > 1 <- .print(X)}; +P; !h(2).",
                  "2\n");
    assert_prints(
        "!g.\n"
        "+!g <- B = {.print(a); +p(1); ?p(X)}; B; .print(X); G = h(3); !G; A = .print(b); A.\n"
        "+!h(X) <- .print(X).",
        "a\n1\n3\nb\n");
    // Jason prints such a body without its braces.
    assert_prints("!g.\n"
                  "+!g <- {@l +!h : C <- B} = {@l +!h : a & b <- x; !y}; .print(C); .print(B).",
                  "(a & b)\n{ x; !y }\n");
    assert_prints("!g.\n"
                  "+!g <- +{@l +!h <- .print(added)}; !h; -{@l +!h <- .print(added)}; !h.\n"
                  "-!h[error(E)] <- .print(E).",
                  "added\nno_relevant\n");
}

static void a_label_belongs_to_one_plan(void **state) {
    (void)state;
    assert_prints("!g. @l +!h(X) <- .print(X).\n"
                  "+!g <- +{@l +!h(X) <- .print(X)}; !h(1); +{@l +!h(_) <- .print(wrong)}.\n"
                  "-!g[error_msg(M)] <- .print(M); !h(2).",
                  "1\nanother plan has the label @l; remove that one first\n2\n");
}

static void plan_patterns_run(void **state) {
    (void)state;
    // Jason does not try the failed goal again.
    assert_prints("!g.\n"
                  "{begin bdg(g)} +!g <- .print(trying); if (tried) { +g } else { +tried }. {end}",
                  "trying\ntrying\n");
    assert_prints("g. !top.\n"
                  "+!top <- !g; .print(already).\n"
                  "{begin dg(g)} +!g <- .print(wrong). {end}",
                  "already\n");
}

static void an_idle_agent_is_told_so(void **state) {
    (void)state;
    assert_prints("!g.\n"
                  "+!g <- .print(g).\n"
                  "+jag_sleeping : not told <- +told; .print(sleeping).",
                  "g\nsleeping\n");
}

static void a_goal_that_raises_itself_last_starts_afresh(void **state) {
    (void)state;
    assert_prints("!g(2)[source(bob), k].\n"
                  "+!g(N)[|L] <- .print(N, L); if (N > 1) { !g(N - 1); }.",
                  "2[k,source(bob)]\n1[source(self)]\n");
    assert_prints("!main. +!main <- !g(X); .print(X).\n"
                  "+!g(X) : not .ground(X) <- X = 1; !g(2).\n"
                  "+!g(N) <- .print(N).",
                  "2\n1\n");
    assert_prints("!g(3).\n"
                  "+!g(N) : N > 1 <- !g(N - 1).\n"
                  "-!g(N)[error(E)] <- .print(N, E).",
                  "1no_applicable\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_plan_that_applies_is_chosen),
        cmocka_unit_test(a_goal_gives_its_bindings_back),
        cmocka_unit_test(a_test_goal_tries_beliefs_and_then_plans),
        cmocka_unit_test(intentions_take_turns_a_step_at_a_time),
        cmocka_unit_test(if_keeps_its_bindings_and_loops_do_not),
        cmocka_unit_test(an_atomic_plan_holds_the_agent_even_while_it_waits),
        cmocka_unit_test(a_fork_waits_for_both_or_for_the_first),
        cmocka_unit_test(sub_plans_are_seen_only_while_their_plan_runs),
        cmocka_unit_test(a_goal_condition_ends_the_goal),
        cmocka_unit_test(waiting_ends_with_a_time_an_event_or_a_formula),
        cmocka_unit_test(goals_tell_of_their_states),
        cmocka_unit_test(code_is_a_term),
        cmocka_unit_test(a_label_belongs_to_one_plan),
        cmocka_unit_test(plan_patterns_run),
        cmocka_unit_test(an_idle_agent_is_told_so),
        cmocka_unit_test(a_goal_that_raises_itself_last_starts_afresh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
