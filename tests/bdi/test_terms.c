// The internal actions that classify terms, take them apart and annotate them.
#include "bdi/agents.h"

#define EACH_KIND ".member(R, [1, \"s\", a, true, ~a, a[x], f(a), [], [a]]) & "

static void each_test_picks_its_kind(void **state) {
    (void)state;
    assert_answers(EACH_KIND ".number(R)", "[1]");
    assert_answers(EACH_KIND ".string(R)", "[\"s\"]");
    assert_answers(EACH_KIND ".atom(R)", "[a,true]");
    assert_answers(EACH_KIND ".list(R)", "[[],[a]]");
    assert_answers(EACH_KIND ".literal(R)", "[a,true,~a,a[x],f(a)]");
    assert_answers(EACH_KIND ".structure(R)", "[a,true,~a,a[x],f(a),[],[a]]");
    assert_answers(".member(R, [a, X, f(X), a[X], [a|X], f([1])]) & .ground(R)", "[a,f([1])]");
    assert_answers(".member(R, [.print(a), print, .wait(1), .no_such]) & .internal_action(R)",
                   "[.print(a),.wait(1)]");
}

static void type_gives_each_that_fits(void **state) {
    (void)state;
    assert_answers(".type(a, R)", "[atom,literal,ground]");
    assert_answers(".type(f(X), R)", "[literal,structure]");
    assert_answers(".type([], R)", "[list,structure,ground]");
    assert_answers(".type(X, R) | .type(1, R) | .type(\"s\", R)",
                   "[free,number,ground,string,ground]");
    assert_answers(".type({p(X) :- q}, R)", "[literal,structure,rule]");
}

static void annotations_reach_into_lists(void **state) {
    (void)state;
    assert_answers(".add_annot([a[z], 1, [b], \"s\"], k, R)", "[[a[k,z],1,[b[k]],\"s\"]]");
    assert_answers(".add_nested_source(a[source(b),k], c, R)", "[a[k,source(c)[source(b)]]]");
    assert_answers(".remove_source_annot([a[source(b),k], b[source(c)], f(c[source(d)])], R)",
                   "[[a[k],b,f(c[source(d)])]]");
}

static void a_copy_has_variables_of_its_own(void **state) {
    (void)state;
    assert_steps_print(".copy_term(f(X,Y,X), T); T = f(1,2,Z); .print(Z, X)", "1X<no-value>\n");
    assert_steps_print(".rename_apart(X, Y); Y = 1; .print(X)", "X<no-value>\n");
}

static void a_literal_comes_apart(void **state) {
    (void)state;
    assert_answers("p(1)[k] =.. R", "[[default,p,[1],[k]]]");
    assert_answers("n::~p(1,f(2)) =.. R", "[[n,~p,[1,f(2)],[]]]");
    assert_answers("a =.. R", "[[default,a,[],[]]]");
    assert_answers("n::p(R) =.. [p,[1],[]]", "[1]");
    assert_answers("p(1) =.. [R|_]", "[default]");
    assert_jason1_prints(AGENTS_MAIN("p(1)[k] =.. L; .print(L)"), "[p,[1],[k]]\n");
    assert_steps_fail("3 =.. L", "argument 1 of =.. must be a literal, but it is 3");
}

static void a_literal_is_put_together(void **state) {
    (void)state;
    assert_answers("R =.. [p,[1,a],[z,k,z]]", "[p(1,a)[k,z]]");
    assert_answers("R =.. [n,~p,[1],[k]] | R =.. [default,\"~q\",[],[]]", "[n::~p(1)[k],~q]");
    assert_answers("R =.. [p] | R =.. [p,[1]] | R =.. [true,[],[]]", "[p,p(1),true]");
    assert_steps_fail("R =.. [p,a,[]]",
                      "must be a list such as [name, [arguments], [annotations]]");
    assert_steps_fail("R =.. [a,b,[],[],[]]", "must be a list such as");
    assert_steps_fail("R =.. L", "nothing has given a value to L");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_test_picks_its_kind),
        cmocka_unit_test(type_gives_each_that_fits),
        cmocka_unit_test(annotations_reach_into_lists),
        cmocka_unit_test(a_copy_has_variables_of_its_own),
        cmocka_unit_test(a_literal_comes_apart),
        cmocka_unit_test(a_literal_is_put_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
