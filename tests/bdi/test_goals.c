// The internal actions that ask about goals and intentions, and those that change them.
#include "bdi/agents.h"

#define SLEEPER "+!g(X) <- .wait(100); .print(done(X)). "
#define NESTED "+!outer <- !inner; .print(after). +!inner <- .wait(100); .print(inner). "

static void a_goal_is_desired_at_once_and_intended_with_its_plan(void **state) {
    (void)state;
    assert_prints(SLEEPER
                  "!m. @[atomic] +!m <- !!g(1); .desire(g(X)); not .intend(g(_)); .print(X).",
                  "1\ndone(1)\n");
    assert_prints(
        NESTED AGENTS_MAIN("!!outer; .wait(1); .findall(G, .intend(G), L); .print(L);"
                           ".intend(inner, I); .intention(I, waiting); .drop_desire(outer)"),
        "[main[source(self)],inner[source(self)],outer[source(self)]]\n");
}

static void a_suspended_goal_is_desired_but_not_intended(void **state) {
    (void)state;
    const char *program = "+!s <- .suspend. " AGENTS_MAIN(
        "!!s; .wait(1); .desire(s); if (.intend(s)) { .print(yes) } else { .print(no) }");
    assert_prints(program, "no\n");
}

static void suspended_gives_the_reason(void **state) {
    (void)state;
    assert_prints(
        "!t. !e. !f. !s. !k. +!t <- .wait(500). +!e <- .wait({+b(1)}). +!f <- X = 2; .wait(b(X))."
        "+!s <- .suspend. +!k <- .wait(9) |&| .wait(9). " AGENTS_MAIN(
            ".wait(1); for (.member(G, [t, e, f, s, k, main]) & .suspended(G, R)) { .print(R) }"),
        "wait(1)[time(500)]\nwait(2)[b(1)]\nwait(3)[b(2)]\nsuspend_ia\nfork\n");
}

static void an_intention_shows_its_plans(void **state) {
    (void)state;
    assert_prints("!m.\n@top +!m <- X = 1; if (X > 0) { !look; .print(b) }; .print(c).\n"
                  "+!look : .intention(1, running, [im(L, T, B, [map(_, V)])], current)"
                  " <- .print(L, T, B, V).",
                  "top[code_line(2),code_src(\"file:a.asl\"),source(self),url(\"file:a.asl\")]"
                  "{ +!m[source(self)] }{ !look; .print(b); .print(c) }1\nb\nc\n");
    assert_prints(
        "b(1). +b(_) <- .current_intention(intention(_, [im(_, {+b(X)}, _, _)])); .print(X).",
        "1\n");
    assert_steps_print(".intention(_, _, [im(_, _, {A; _}, _)], current);"
                       ".intention(_, _, [im(_, _, {B; _}, _)], current); A \\== B; .print(ok)",
                       "ok\n");
}

static void dropping_goes_by_kind(void **state) {
    (void)state;
    assert_prints(SLEEPER
                  "!m. @[atomic] +!m <- !!g(1); !!g(2); .drop_intention(g(1)); .drop_event(g(2)).",
                  "done(1)\n");
    assert_prints(
        SLEEPER AGENTS_MAIN("!!g(1); !!g(2); .wait(1); .drop_event(g(1)); .drop_intention(g(2))"),
        "done(1)\n");
    assert_prints(SLEEPER AGENTS_MAIN("!!g(1); !!g(2); .wait(1); .drop_desire(g(_)); .print(x)"),
                  "x\n");
    assert_prints("+b <- .print(heard). !m. @[atomic] +!m <- ++b; .drop_event({+b}); .print(x).",
                  "x\n");
    assert_steps_print(".print(a); .drop_intention; .print(b)", "a\n");
    assert_steps_print(".print(a); .drop_desire(main); .print(b)", "a\n");
    assert_steps_fail(".drop_desire(3)", "argument 1 of .drop_desire must be a goal");
}

static void a_future_goal_is_one_that_is_still_to_be_called(void **state) {
    (void)state;
    assert_prints(SLEEPER "+!later(X) <- .wait(50); !g(X). +!now <- !g(1). " AGENTS_MAIN(
                      "!!later(1); !!later(2); !!now; .wait(1); .drop_future_intention(g(1))"),
                  "done(1)\ndone(2)\n");
}

static void dropping_all_spares_the_one_that_asks(void **state) {
    (void)state;
#define THEN(action)                                                                               \
    SLEEPER "!g(1). !m. +!m <- .wait(1); !a. @[atomic] +!a <- !!g(2);"                             \
            ".at(\"now +1 s\", {+!g(3)}); " action "; .print(x)."
    assert_prints(THEN(".drop_all_events"), "x\ndone(1)\ndone(3)\n");
    assert_prints(THEN(".drop_all_intentions"), "x\ndone(2)\n");
    assert_prints(THEN(".drop_all_desires"), "x\n");
    assert_steps_print("(.drop_all_desires; .print(a)) ||| .wait(9); .print(b)", "a\nb\n");
}

static void a_goal_can_be_ended_from_outside(void **state) {
    (void)state;
    assert_prints(NESTED AGENTS_MAIN("!!outer; .wait(1); .succeed_goal(inner)"), "after\n");
    assert_prints(NESTED AGENTS_MAIN("!!outer; .wait(1); .suspend(outer); .succeed_goal(inner)"),
                  "after\n");
    assert_prints(NESTED "-!inner[error(E)] <- .print(E). " AGENTS_MAIN(
                      "!!outer; .wait(1); .fail_goal(inner)"),
                  "fail_goal\nafter\n");
    assert_prints(NESTED "-!inner <- .print(no). -!outer <- .print(yes). " AGENTS_MAIN(
                      "!!outer; .wait(1); .fail_goal(outer)"),
                  "yes\n");
    assert_logs(NESTED AGENTS_MAIN("!!outer; .wait(1); .fail_goal(inner); .print(x)"), "x\n",
                "the intention for +!outer is dropped");
}

static void a_goal_can_end_itself(void **state) {
    (void)state;
    assert_prints("+!g(X) <- X = 1; .done; .print(no). " AGENTS_MAIN("!g(X); .print(X)"), "1\n");
    assert_prints("+!g <- (.done |&| .wait(50)); .print(no). " AGENTS_MAIN("!g; .print(x)"), "x\n");
    assert_prints("+!g <- B = {.done}; B; .print(no). " AGENTS_MAIN("!g; .print(x)"), "x\n");
    assert_prints(
        "+!g(N) <- if (N > 2) { .succeed_goal(g(_)) }; !g(N + 1); .print(no). " AGENTS_MAIN(
            "!g(0); .print(x)"),
        "x\n");
    assert_prints(
        "-!main[error(E), cost(C)] <- .print(E, C). " AGENTS_MAIN(".fail(error(mine), cost(2))"),
        "mine2\n");
    assert_prints("-!main[error(E)] <- .print(E). " AGENTS_MAIN(".fail"), "ia_failed\n");
}

static void resume_takes_the_oldest_match_and_its_like(void **state) {
    (void)state;
    assert_prints("+!q(X) <- .suspend; .print(X). " AGENTS_MAIN(
                      "!!q(1); !!q(2); !!q(1); .wait(1); .resume(q(X)); .wait(1); .print(was(X)); "
                      ".resume(q(_))"),
                  "1\n1\nwas(1)\n2\n");
}

static void suspending_a_goal_holds_its_branches_too(void **state) {
    (void)state;
    assert_prints("+!f <- (.wait(10); .print(branch)) |&| .wait(10). " AGENTS_MAIN(
                      "!!f; .wait(1); .suspend(f); .wait(100); .print(held); .resume(f)"),
                  "held\nbranch\n");
}

static void events_can_be_raised_now_or_later(void **state) {
    (void)state;
    assert_prints("+b(X)[source(S)] <- .print(X, S). " AGENTS_MAIN(
                      ".signal({+b(1)}); .signal(\"+b(2)\"); not b(_)"),
                  "1self\n2self\n");
    assert_prints("+!t(X) <- .time(H, M, S); .print(X, [H, M, S]). " AGENTS_MAIN(
                      ".at(\"now +2 h\", {+!t(c)}); .at(\"now + 1.5 minutes\", \"+!t(b)\");"
                      ".at(\"now +3000\", {+!t(a)}); not .desire(t(_))"),
                  "a[0,0,3]\nb[0,1,30]\nc[2,0,0]\n");
    assert_steps_fail(".at(\"now +2 weeks\", {+!g})", "must be a time such as \"now +2 s\"");
    assert_steps_fail(".at(\"now\", \"+!g(\")", ".at cannot read \"+!g(\"");
    assert_steps_fail(".signal(b)", "must be an event such as {+!go}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_goal_is_desired_at_once_and_intended_with_its_plan),
        cmocka_unit_test(a_suspended_goal_is_desired_but_not_intended),
        cmocka_unit_test(suspended_gives_the_reason),
        cmocka_unit_test(an_intention_shows_its_plans),
        cmocka_unit_test(dropping_goes_by_kind),
        cmocka_unit_test(a_future_goal_is_one_that_is_still_to_be_called),
        cmocka_unit_test(dropping_all_spares_the_one_that_asks),
        cmocka_unit_test(a_goal_can_be_ended_from_outside),
        cmocka_unit_test(a_goal_can_end_itself),
        cmocka_unit_test(resume_takes_the_oldest_match_and_its_like),
        cmocka_unit_test(suspending_a_goal_holds_its_branches_too),
        cmocka_unit_test(events_can_be_raised_now_or_later),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
