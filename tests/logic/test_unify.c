// The unifier, by example and by the laws that any unifier obeys.
#include "logic/terms.h"
#include "logic/unify.h"

enum {
    VARIABLES = 4,
    CELLS = 4096
};

typedef struct attempt {
    wt_cell cells[CELLS];
    wt_bindings bindings;
    wt_scoped left;
    wt_scoped right;
} attempt;

// Each side has variables of its own.
static wt_match unify_apart(attempt *at, wt_term left, wt_term right) {
    at->bindings = wt_bindings_in(at->cells, CELLS);
    at->left = (wt_scoped){left, wt_bindings_push(&at->bindings, VARIABLES)};
    at->right = (wt_scoped){right, wt_bindings_push(&at->bindings, VARIABLES)};
    return wt_unify(&at->bindings, at->left, at->right);
}

// NULL if it is cyclic.
static wt_term resolved(const wt_bindings *bindings, wt_scoped scoped) {
    static wt_cell cells[2][CELLS * 4];
    static size_t next;
    wt_builder out = wt_builder_in(cells[next++ % 2], CELLS * 4);
    return wt_resolve(bindings, scoped, &out) && out.status == WITS_OK ? out.cells : NULL;
}

static void examples_bind_as_in_prolog_and_annotations_are_a_subset(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"p(A,b)", "p(a,A)", "p(a,b)"},
        {"p(A,A)", "p(f(A),f(1))", "p(f(1),f(1))"},
        {"p(A,A)", "p(1,2)", NULL},
        {"p(_,_)", "p(1,2)", "p(_,_)"},
        {"p(A,B,[A|B])", "p(A,B,[1,2,3])", "p(1,[2,3],[1,2,3])"},
        {"p(A,B,A,B)", "p(A,A,B,7)", "p(7,7,7,7)"},
        {"p(a)", "p(\"a\")", NULL},
        {"p(a)", "p(a,a)", NULL},
        {"p(#1)", "p(1)", NULL},
        {"~p(A)", "p(1)", NULL},
        {"p(A)", "p(1)[x]", "p(1)"},
        {"p[s(A,2)]", "p[x,s(0,1),s(1,2)]", "p[s(1,2)]"},
        {"p[x]", "p", NULL},
        {"p(q[x,y])", "p(q[x])", NULL},
    };
    static attempt at;
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        wt_match match = unify_apart(&at, term("%s", cases[i][0]), term("%s", cases[i][1]));
        assert_int_equal(match, cases[i][2] ? WT_MATCH : WT_MISMATCH);
        if (cases[i][2]) {
            assert_shows(wt_value_of(resolved(&at.bindings, at.left)), cases[i][2]);
        }
    }
}

static void a_match_is_symmetric_makes_both_sides_equal_and_can_be_undone(void **state) {
    (void)state;
    static attempt at;
    wt_random random = wt_random_make(3, 0);
    uint32_t matches = 0;
    for (int round = 0; round < 20000; round++) {
        wt_term a = random_term(&random, 2, VARIABLES);
        wt_term b = random_term(&random, 2, VARIABLES);
        wt_match backward = unify_apart(&at, b, a);
        assert_int_equal(unify_apart(&at, a, b), backward);
        wt_term left = backward == WT_MATCH ? resolved(&at.bindings, at.left) : NULL;
        if (left) {
            assert_true(wt_equal(left, resolved(&at.bindings, at.right)));
            matches++;
        }
        wt_bindings_undo(&at.bindings, (wt_bindings_mark){2 * VARIABLES, 0});
        assert_true(wt_equal(resolved(&at.bindings, at.left), a));
    }
    assert_in_range(matches, 2000, 18000);
}

static void a_pattern_matches_each_of_its_instances(void **state) {
    test_host *host = *state;
    static attempt at;
    wt_random random = wt_random_make(4, 0);
    for (int round = 0; round < 2000; round++) {
        wt_term pattern = random_term(&random, 3, VARIABLES);
        assert_int_equal(unify_apart(&at, pattern, term("_")), WT_MATCH);
        for (int variable = 0; variable < VARIABLES; variable++) {
            wt_scoped ground = {random_term(&random, 2, 0), 0};
            wt_scoped name = {term("%c", 'A' + variable), 0};
            assert_int_equal(wt_unify(&at.bindings, name, ground), WT_MATCH);
        }
        wt_builder scratch = wt_builder_make(&host->allocator);
        assert_true(wt_matches(pattern, resolved(&at.bindings, at.left), &scratch));
        wt_builder_free(&scratch);
    }
}

static void full_bindings_can_be_enlarged_and_outlive_the_subject(void **state) {
    (void)state;
    wt_cell small[6];
    wt_cell large[32];
    wt_cell subject[16];
    wt_term given = term("p(1,long(one,two))");
    memcpy(subject, given, wt_bytes(given));
    wt_bindings bindings = wt_bindings_in(small, WT_COUNT(small));
    wt_scoped pattern = {term("p(A,B)"), wt_bindings_push(&bindings, 2)};
    wt_bindings_mark start = wt_bindings_now(&bindings);
    assert_int_equal(wt_unify(&bindings, pattern, (wt_scoped){subject, 0}), WT_MATCH_FULL);
    wt_bindings_move(&bindings, large, WT_COUNT(large));
    wt_bindings_undo(&bindings, start);
    assert_shows(wt_value_of(resolved(&bindings, pattern)), "p(_0,_1)");
    assert_int_equal(wt_unify(&bindings, pattern, (wt_scoped){subject, 0}), WT_MATCH);
    memset(subject, 0, sizeof subject);
    assert_shows(wt_value_of(resolved(&bindings, pattern)), "p(1,long(one,two))");
}

static void cycles_end_in_an_error(void **state) {
    (void)state;
    static attempt at;
    assert_int_equal(unify_apart(&at, term("p(A,A)"), term("p(A,[1|A])")), WT_MATCH);
    assert_null(resolved(&at.bindings, at.left));
    assert_int_equal(unify_apart(&at, term("p(A,A,A)"), term("p(A,f(A,1),A)")), WT_MATCH_TOO_DEEP);
}

static void a_term_that_doubles_with_each_variable_is_not_written_out(void **state) {
    static wt_cell cells[CELLS];
    test_host *host = *state;
    wt_bindings bindings = wt_bindings_in(cells, CELLS);
    wt_bindings_push(&bindings, 41);
    wt_builder out = wt_builder_make(&host->allocator);
    wt_cell variable[] = {WT_CELL(WT_VARIABLE, 0, 1)};
    for (uint32_t i = 1; i <= 40; i++) {
        wt_cell pair[] = {WT_CELL(WT_CONS, 0, 3), variable[0], variable[0]};
        variable[0] = WT_CELL(WT_VARIABLE, i, 1);
        assert_int_equal(wt_unify(&bindings, (wt_scoped){variable, 0}, (wt_scoped){pair, 0}),
                         WT_MATCH);
        wt_builder_clear(&out);
        assert_int_equal(wt_resolve(&bindings, (wt_scoped){variable, 0}, &out), i <= 11);
        assert_true(out.count < 5000);
    }
    wt_builder_free(&out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(examples_bind_as_in_prolog_and_annotations_are_a_subset),
        cmocka_unit_test(a_match_is_symmetric_makes_both_sides_equal_and_can_be_undone),
        test_with_host(a_pattern_matches_each_of_its_instances),
        cmocka_unit_test(full_bindings_can_be_enlarged_and_outlive_the_subject),
        cmocka_unit_test(cycles_end_in_an_error),
        test_with_host(a_term_that_doubles_with_each_variable_is_not_written_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
