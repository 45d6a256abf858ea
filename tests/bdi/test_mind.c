// The internal actions for beliefs, rules, namespaces and plans, and code as terms.
#include "bdi/agents.h"

static void abolish_removes_every_match_whatever_its_source(void **state) {
    (void)state;
    assert_prints("p(1, a). p(2, b)[source(x)]. p(3, b)[source(x), source(y)]. ~p(4, b). -p(X, _) "
                  "<- .print(X). " AGENTS_MAIN(".abolish(p(N, b)); .wait(1); not .ground(N); "
                                               ".findall(X, p(X, _) | ~p(X, _), L); .print(L)"),
                  "2\n3\n[1,4]\n");
    assert_prints("p[source(x)]. q[source(x)]. r. " AGENTS_MAIN(
                      ".abolish(_[source(x)]); .findall(B, .belief(B), L); .print(L)"),
                  "[r[source(self)]]\n");
    assert_steps_fail(".abolish(1)", "argument 1 of .abolish must be a belief");
}

static void beliefs_and_rules_go_first_or_last(void **state) {
    (void)state;
    assert_prints("p(1). +p(0) <- .print(heard). " AGENTS_MAIN(
                      ".assertz(p(2)); .asserta(p(0)); .assertz({p(X) :- X = 3}); .wait(1);"
                      ".findall(Y, p(Y), L); .findall(Y, .belief(p(Y)), M); .print(L, M)"),
                  "heard\n[0,1,2,3][0,1,2]\n");
    assert_prints(
        "p[source(a), source(b)]. " AGENTS_MAIN(".findall(S, .belief(p[source(S)]), L); .print(L)"),
        "[a,b]\n");
}

static void rules_can_be_listed(void **state) {
    (void)state;
    assert_prints(
        "p(X) :- q(X). r :- s. " AGENTS_MAIN(".namespace_set_prop(n, k, 1); .perceive; "
                                             ".relevant_rules(p(1), L); .print(L); .list_rules"),
        "[{ p(X) :- q(X) }]\np(X) :- q(X).\nr :- s.\n");
}

static void a_rule_can_be_added_with_a_source(void **state) {
    (void)state;
    assert_steps_print("R = {p(X) :- X = 1}; +R[source(bob)]; ?p(Y); .print(Y)", "1\n");
}

static void namespaces_have_properties(void **state) {
    (void)state;
    assert_prints(
        "n::b. n::c. m::r :- true. " AGENTS_MAIN(".findall(N, .namespace(N), L); .print(L)"),
        "[default,m,n]\n");
    assert_steps_print(
        ".namespace_set_prop(n, a, 1); .namespace_set_prop(n, b, 2); .namespace_set_prop(m, a, 5);"
        ".namespace_set_prop(n, a, 3); .findall([K, V], .namespace_get_prop(n, K, V), L);"
        ".namespace_get_prop(n, a, A, none); .namespace_get_prop(n, z, Z, none);"
        "not .namespace_get_prop(n, z); .print(L, A, Z)",
        "[[b,2],[a,3]]3none\n");
}

static void plans_are_added_in_any_form(void **state) {
    (void)state;
    assert_prints(
        "+!g <- .print(own). " AGENTS_MAIN(".add_plan({+!g <- .print(last)}); !g; .add_plan(\"+!g "
                                           "<- .print(first).\", bob, begin); !g;"
                                           ".add_plan([{+!h}, {+b <- .print(b)}]); !h; +b"),
        "own\nfirst\nb\n");
    assert_steps_fail(".add_plan(\"+!g <- (\")", ".add_plan cannot read");
    assert_steps_fail(".add_plan(g)", "must be a plan");
    assert_steps_fail(".add_plan({+!g}, self, middle)", "must be begin or end");
}

static void a_made_up_label_replaces_no_plan(void **state) {
    (void)state;
    assert_prints(
        "+!g <- .print(own). " AGENTS_MAIN(".add_plan({@p__1[atomic] +!h <- .print(new)}); !g; !h;"
                                           ".relevant_plans({+!h}, _, [_[atomic]])"),
        "own\nnew\n");
}

static void only_its_source_removes_a_plan(void **state) {
    (void)state;
    assert_prints("@own +!g <- .print(own). " AGENTS_MAIN(
                      ".add_plan({@told +!g <- .print(told)}, bob); .remove_plan([own, told], bob);"
                      ".relevant_plans({+!g}, _, [own]); .remove_plan(own); .relevant_plans({+!g}, "
                      "L); .print(L)"),
                  "[]\n");
}

static void plans_are_found_by_trigger_or_label(void **state) {
    (void)state;
    assert_prints(
        "@a +!g(1)[source(S)].\n@b +!g(2).\n@c -!g(1).\n" AGENTS_MAIN(
            ".findall(L, .relevant_plan({+!g(1)}, P) & .plan_label(P, L), [a]);"
            ".relevant_plans(\"+!g(_)\", _, [a, b]); .list_plans({-!_});"
            ".get_src_info(b, _[code_line(N)]); .get_src_info(x, _[code_line(M)]); .print(N, M)"),
        "@c[source(self),url(\"file:a.asl\")] -!g(1).\n24\n");
}

static void the_rest_of_a_body_is_a_body(void **state) {
    (void)state;
    assert_prints(
        "+!run({}). +!run({H; R}) <- .print(H); H; !run(R). +!g(X) <- .print(X). " AGENTS_MAIN(
            "!run({X = 1; !g(X)})"),
        "(X = 1)\n!g(1)\n1\n");
    assert_prints("size({}, 0). size({_; R}, N) :- size(R, M) & N = M + 1. " AGENTS_MAIN(
                      "{a; b; c} = {H; R}; S = d; B = {z; R}; C = {z; S}; ?size(B, N); .print(H, "
                      "R, B, C, N)"),
                  "a{ b; c }{ z; b; c }{ z; d }3\n");
}

static void a_plan_comes_apart_and_together(void **state) {
    (void)state;
    assert_prints(
        "@l +!g : 1 < 2 <- .print(x). " AGENTS_MAIN(
            ".plan_label(P, l); P =.. [l, T, C, B]; .substring(\".print\", B, 0); .print(T, C);"
            "Q =.. [k, {+!h}, C, B]; .add_plan(Q); !h"),
        "{ +!g }(1 < 2)\nx\n");
}

static void the_result_of_a_count_may_be_worked_out(void **state) {
    (void)state;
    assert_prints(
        "p(1). p(2). " AGENTS_MAIN(".count(p(_), .length([a, b])); not .count(p(_), 1 + 2);"
                                   ".findall(X, p(X), [1, .count(p(_))]); .print(ok)"),
        "ok\n");
}

static void rules_can_define_functions(void **state) {
    (void)state;
#define FUNCTIONS                                                                                  \
    "{register_function(\"my.sum\", 2, \"sum\")} {register_function(\"most\", 0, \"cap\")}"        \
    "sum(X, Y, S) :- S = X + Y. cap(10). cap(11). "
    assert_prints(FUNCTIONS AGENTS_MAIN(".print(my.sum(1 + 1, my.sum(2, most)) * 2, most(1))"),
                  "28most(1)\n");
    assert_prints(
        FUNCTIONS AGENTS_MAIN(".add_plan({+!g(X) : my.sum(X, 1) > 2 <- .print(X)}); !g(2)"), "2\n");
    assert_prints(FUNCTIONS AGENTS_MAIN(".findall(my.sum(X, .count(cap(_))), cap(X), L); "
                                        ".wait(most * 100); .time(_, _, S); .print(L, S)"),
                  "[12,13]1\n");
    assert_logs(FUNCTIONS AGENTS_MAIN(".abolish(cap(_)); .print(most)"), "", "intention-dropped");
    assert_logs("{register_function(\"f\", two, \"p\")}", "",
                "a.asl:1:1: error: write a function's name");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(abolish_removes_every_match_whatever_its_source),
        cmocka_unit_test(beliefs_and_rules_go_first_or_last),
        cmocka_unit_test(rules_can_be_listed),
        cmocka_unit_test(a_rule_can_be_added_with_a_source),
        cmocka_unit_test(namespaces_have_properties),
        cmocka_unit_test(plans_are_added_in_any_form),
        cmocka_unit_test(a_made_up_label_replaces_no_plan),
        cmocka_unit_test(only_its_source_removes_a_plan),
        cmocka_unit_test(plans_are_found_by_trigger_or_label),
        cmocka_unit_test(the_rest_of_a_body_is_a_body),
        cmocka_unit_test(a_plan_comes_apart_and_together),
        cmocka_unit_test(the_result_of_a_count_may_be_worked_out),
        cmocka_unit_test(rules_can_define_functions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
