// What follows when a step fails.
#include "bdi/agents.h"

static void the_step_after_the_goal_runs_once_a_handler_has(void **state) {
    (void)state;
    assert_prints("!g.\n"
                  "+!g <- !h; .print(after).\n"
                  "+!h <- +kept; .fail; .print(wrong).\n"
                  "+!h <- .print(wrong).\n"
                  "-!h : kept <- .print(handled).",
                  "handled\nafter\n");
    assert_prints("!g.\n"
                  "+!g <- !h(X); .print(X).\n"
                  "+!h(_) <- .fail.\n"
                  "-!h(fallback).",
                  "fallback\n");
    assert_prints("!g.\n"
                  "+!g <- for (.member(X, [1, 2, 3])) { !h(X) }; .print(end).\n"
                  "+!h(X) <- X \\== 2; .print(X).\n"
                  "-!h(X) <- .print(skipped, X).",
                  "1\nskipped2\n3\nend\n");
}

static void it_goes_outwards_to_the_nearest_handler(void **state) {
    (void)state;
    assert_prints("!a.\n"
                  "+!a <- !b; .print(after).\n"
                  "+!b <- !c; .print(wrong).\n"
                  "+!c <- while (true) { .fail }.\n"
                  "-!b <- .print(b).\n"
                  "-!a <- .print(wrong).",
                  "b\nafter\n");
    assert_prints("!a.\n"
                  "+!a <- !b; .print(wrong).\n"
                  "+!b <- .fail.\n"
                  "-!b <- .print(b); .fail.\n"
                  "-!a <- .print(a).",
                  "b\na\n");
    assert_prints("!a.\n"
                  "+!a <- +p; .print(wrong).\n"
                  "+p <- .fail.\n"
                  "-!a <- .print(a).",
                  "a\n");
    assert_prints("!a.\n"
                  "+!a <- !!b; .wait(30); .print(unharmed).\n"
                  "+!b <- .fail.\n"
                  "-!b <- .print(b).\n"
                  "-!a <- .print(wrong).",
                  "b\nunharmed\n");
    assert_prints("!a(0).\n"
                  "+!a(N) <- N > 2; .print(N).\n"
                  "-!a(N) <- !a(N + 1).",
                  "3\n");
}

static void the_event_says_what_went_wrong(void **state) {
    (void)state;
    assert_prints("!g.\n"
                  "+!g <- for (.range(N, 1, 9)) { !t(N) }.\n"
                  "+!t(1) <- .fail.\n"
                  "+!t(2) <- 1 > 2.\n"
                  "+!t(3) <- ?none.\n"
                  "+!t(4) <- !none.\n"
                  "+!t(5) <- !never.\n"
                  "+!t(6) <- act.\n"
                  "+!t(7) <- .send(nobody, tell, x).\n"
                  "+!t(8) <- !_G.\n"
                  "+!t(9) <- .no_such_thing(1).\n"
                  "+!never : false.\n"
                  "-!t(N)[error(E)] <- .print(N, E).",
                  "1ia_failed\n2constraint_failed\n3test_goal_failed\n"
                  "4no_relevant\n5no_applicable\n6action_failed\n"
                  "7receiver_not_found\n8body_var_without_value\n9action_failed\n");
    assert_prints("!g.\n"
                  "+!g <- X = 1;\n"
                  "  !h(X).\n"
                  "-!g[code(C), code_line(L)] <- .print(C, L).",
                  "h(1)[source(self)]3\n");
    assert_prints("!g.\n"
                  "+!g <- .fail(error(mine), why(3)).\n"
                  "-!g[error(mine), why(N)] <- .print(N).",
                  "3\n");
    assert_prints("!g.\n"
                  "+!g <- !h[hard_deadline(30)]; .print(after).\n"
                  "+!h <- .wait(400); .print(wrong).\n"
                  "-!h[error(E)] <- .print(E).",
                  "deadline_reached\nafter\n");
}

static void with_no_handler_the_intention_is_dropped(void **state) {
    (void)state;
    assert_logs("!a. !b.\n+!a <- !c; .print(wrong).\n+!c <- 1 > 2.\n+!b <- .wait(5); .print(b).",
                "b\n",
                "a.asl:3:8: warning: a: (1 > 2) does not hold; no -! plan handles that, so the "
                "intention for +!a is dropped");
    assert_logs("!a. +!a <- !b. +!b <- .fail. -!b : false. -!a <- .print(wrong).", "",
                "none of the plans that could handle that applies");
    assert_logs("!missing(1).", "", "there is no plan for !missing(1)");
}

static void jason1_drops_an_intention_whose_handler_fails(void **state) {
    (void)state;
    const char *program = "!a. +!a <- !b. +!b <- .fail. -!b <- .fail. -!a <- .print(outer).";
    assert_prints(program, "outer\n");
    agents_check(program, (agents_expectation){"jason1", "", "is dropped"}, __FILE__, __LINE__);
}

static void jason1_goes_past_an_unknown_action(void **state) {
    (void)state;
    const char *program = "!a. +!a <- jump; .print(on).";
    assert_logs(program, "", "the environment has no action called jump");
    agents_check(program, (agents_expectation){"jason1", "on\n", "so nothing is done"}, __FILE__,
                 __LINE__);
}

static void a_failed_retry_passes_the_goal_that_it_retried(void **state) {
    (void)state;
    assert_prints("!a. +!a <- !b. +!b : tried <- .fail(error(late)). +!b <- +tried; ?none.\n"
                  "-!b[error(test_goal_failed)] <- .print(retry); !b.\n"
                  "-!b <- .fail. -!a <- .print(outer).",
                  "retry\nouter\n");
}

static void an_initial_goal_with_no_plan_is_located(void **state) {
    (void)state;
    assert_logs("!go(1).\n!go(2).\n+!go(1).", "", "a.asl:2:");
}

static void a_step_that_fails_with_a_cyclic_term_faults_the_agent(void **state) {
    (void)state;
    assert_logs("!h. !k. +!h <- X = [X]; Y = [Y]; Z = [Z]; true. +!k <- .fail_goal(h).", "",
                "[cyclic-term]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_step_after_the_goal_runs_once_a_handler_has),
        cmocka_unit_test(it_goes_outwards_to_the_nearest_handler),
        cmocka_unit_test(the_event_says_what_went_wrong),
        cmocka_unit_test(with_no_handler_the_intention_is_dropped),
        cmocka_unit_test(jason1_drops_an_intention_whose_handler_fails),
        cmocka_unit_test(jason1_goes_past_an_unknown_action),
        cmocka_unit_test(a_failed_retry_passes_the_goal_that_it_retried),
        cmocka_unit_test(an_initial_goal_with_no_plan_is_located),
        cmocka_unit_test(a_step_that_fails_with_a_cyclic_term_faults_the_agent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
