// Beliefs, rules and terms.
#include "bdi/agents.h"

static void initial_ones_keep_their_order_and_new_ones_go_first(void **state) {
    (void)state;
    assert_prints("p(1). p(2). !g.\n"
                  "+!g <- +p(3); +>p(4); +<p(5); .findall(X, p(X), L); .print(L).",
                  "[5,3,1,2,4]\n");
    assert_prints("p(1). p(2). !g.\n"
                  "+p(X) <- .print(X).\n"
                  "+!g <- .print(g).",
                  "2\n1\ng\n");
    assert_prints("p(1). p(X) :- X = 2. p(3). !g.\n"
                  "+!g <- +p(0); .findall(X, p(X), L); .print(L).",
                  "[0,1,2,3]\n");
}

static void removing_takes_the_first_match_and_never_fails(void **state) {
    (void)state;
    assert_prints("p(1). p(2). p(3). !g.\n"
                  "+!g <- -p(X); -q; .findall(Y, p(Y), L); .print(X, L).",
                  "1[2,3]\n");
    assert_prints("p(1). p(2). !g.\n"
                  "+!g <- -+p(7); .findall(Y, p(Y), L); .print(L).",
                  "[7,2]\n");
    assert_prints("n(0). !g.\n"
                  "+!g <- ?n(X); -+n(X + 1); ?n(Y); -+n(Y * 5); ?n(Z); .print(Z).",
                  "5\n");
}

static void annotations_are_a_sorted_set_that_merges(void **state) {
    (void)state;
    assert_prints("!g.\n"
                  "+!g <- +p[c, a]; +p[b, a]; +p[a]; ?p[|L]; .print(L).\n"
                  "+p[|L] <- .print(added, L).",
                  "added[a,c,source(self)]\nadded[b]\n[a,b,c,source(self)]\n");
    assert_prints("!g.\n"
                  "+!g <- if (a = a[x]) { .print(subset) };\n"
                  "  if (a[x] = a) { .print(wrong) };\n"
                  "  p[a|R] = p[a, b, c]; .print(R);\n"
                  "  if (a[x] \\== a) { .print(differ) }.",
                  "subset\n[b,c]\ndiffer\n");
    assert_prints("p[k(1), k(2)]. !g.\n"
                  "+!g <- .findall(X, p[k(X)], L); .print(L).",
                  "[1,2]\n");
    // Jason tries only the first pairing.
    assert_prints("!g.\n"
                  "+!g <- +p[k(1), k(2)].\n"
                  "+p[k(X)] : X > 1 <- .print(X).",
                  "2\n");
    assert_prints("!g.\n"
                  "+!g <- X = p(1)[a]; Y = X[b]; .print(Y).",
                  "p(1)[a,b]\n");
}

static void a_belief_goes_with_its_last_source(void **state) {
    (void)state;
    assert_prints(
        "p[source(bob)]. !g.\n"
        "+!g <- -p; ?p[source(S)]; .print(S); -p[source(_)]; if (not p) { .print(gone) }.",
        "bob\ngone\n");
    assert_prints("p[source(bob), source(self), k]. !g.\n"
                  "+!g <- -p; ?p[|L]; .print(L); -p[source(bob)]; if (not p) { .print(gone) }.",
                  "[k,source(bob)]\ngone\n");
    assert_prints("!g.\n"
                  "+!g <- +p[k]; -p[k]; if (not p) { .print(gone) }.\n"
                  "-p[|L] <- .print(L).",
                  "[k,source(self)]\ngone\n");
}

static void strong_negation_is_a_belief_of_its_own(void **state) {
    (void)state;
    assert_prints(
        "~wet. !g.\n"
        "+!g <- if (~wet & not wet) { .print(dry) }; +wet; ?wet; ?~wet; -~wet; +~cold(1).\n"
        "-~wet <- .print(doubt).\n"
        "+~cold(X) <- .print(X).\n"
        "+cold(_) <- .print(wrong).",
        "dry\ndoubt\n1\n");
    assert_prints("~p(X) :- not p(X). p(1). !~g.\n"
                  "+!~g : ~p(2) & not ~p(1) <- .print(yes).",
                  "yes\n");
}

static void changes_in_a_body_are_calls_unless_doubled(void **state) {
    (void)state;
    assert_prints("!g.\n"
                  "+!g <- +p; .print(after); ++q; .print(before).\n"
                  "+p <- .print(one); .print(two).\n"
                  "+q <- .wait(5); .print(q).",
                  "one\ntwo\nafter\nbefore\nq\n");
    assert_prints("p(0). !g.\n"
                  "+!g <- -+p(1); .print(after).\n"
                  "-p(0) <- .wait(900); .print(removed).\n"
                  "+p(1) <- .wait(5); .print(added).",
                  "added\nafter\nremoved\n");
    assert_prints("p. !g.\n"
                  "+!g <- --p; .print(after).\n"
                  "-p <- .wait(5); .print(removed).",
                  "after\nremoved\n");
}

static void rules_backtrack(void **state) {
    (void)state;
    assert_prints("parent(a, b). parent(b, c). parent(b, d).\n"
                  "above(X, Y) :- parent(X, Y).\n"
                  "above(X, Y) :- parent(X, Z) & above(Z, Y).\n"
                  "!g. +!g <- .findall(Y, above(a, Y), L); .print(L).",
                  "[b,c,d]\n");
    assert_prints("app([], L, L).\n"
                  "app([H|T], L, [H|R]) :- app(T, L, R).\n"
                  "!g. +!g <- for (app(A, B, [1, 2])) { .print(A, B) }.",
                  "[][1,2]\n[1][2]\n[1,2][]\n");
    assert_prints("n(1). n(2). n(3). odd(X) :- n(X) & not (X mod 2 == 0) | X = 9.\n"
                  "!g. +!g <- .findall(X, odd(X), L); .print(L).",
                  "[1,3,9]\n");
    assert_prints("fact(0, 1).\n"
                  "fact(N, N * F) :- N > 0 & fact(N - 1, F).\n"
                  "!g. +!g : fact(5, F) <- .print(F).",
                  "120\n");
    assert_prints("same(X, X). !g.\n"
                  "+!g : same(1, Y) & not same(1, 2) & same(f(A), f(B)) & A = 3 <- .print(Y, B).",
                  "13\n");
    assert_prints("p(1). p(2). !g.\n"
                  "+!g <- F = (p(X) & X > 1); ?F; .print(X); .print(.count(p(_)) + 1).",
                  "2\n3\n");
    assert_prints("p(1)[sure]. p(2). q(X)[derived] :- p(X)[sure]. !g.\n"
                  "+!g <- ?q(X)[derived]; .print(X).",
                  "1\n");
    assert_prints("!g.\n"
                  "+!g <- +{twice(X, Y) :- Y = X * 2}; ?twice(4, Z); .print(Z).",
                  "8\n");
}

static void namespaces_keep_names_apart(void **state) {
    (void)state;
    assert_prints("n::b(1). b(2). !g.\n"
                  "+!g <- ?n::b(X); ?b(Y); ?N::b(1); .print(X, Y, N); !n::h; !h; +m::c.\n"
                  "+!n::h <- .print(inner).\n"
                  "+!h <- .print(outer).\n"
                  "+S::c <- .print(S).",
                  "12n\ninner\nouter\nm\n");
    assert_prints("{begin namespace(n)} b(1). +!h(X) : b(X) & ::b(Y) <- .print(Y). {end}\n"
                  "b(2). !g.\n"
                  "+!g <- !n::h(X); .print(X).",
                  "1\n1\n");
    assert_prints("{namespace(own, local)} own::b(1). !g.\n"
                  "+!g : own::b(X) & not b(_) <- .print(X).",
                  "1\n");
}

static void arithmetic_is_done_in_doubles(void **state) {
    (void)state;
    assert_prints("!g.\n"
                  "+!g <- .print([10 - 3 - 2, 8 / 2 * 2, 2 ** 3 ** 2, -2 ** 2, -7 div 2, -7 mod 2, "
                  "1e10 div 1]).",
                  "[5,8,512,4,-3,-1,2147483647]\n");
    assert_prints("!g.\n"
                  "+!g <- .print([1 / 0, 0 / 0, 0.1 + 0.2, 1 / 10000, 1e19]).",
                  "[Infinity,NaN,0.30000000000000004,1.0E-4,1.0E19]\n");
    assert_prints("!g.\n"
                  "+!g <- X = f(Y + 1); .print(X); Y = 2; .print(X).",
                  "f((Y+1))\nf(3)\n");
}

static void terms_are_ordered_and_taken_apart(void **state) {
    (void)state;
    assert_prints("!g.\n"
                  "+!g : 9 < \"a\" & \"a\" < [1] & [1] < a & a < b & f(1) < f(2) & 1 == 1.0 <- "
                  ".print(ordered).",
                  "ordered\n");
    assert_prints("!g.\n"
                  "+!g <- p(1)[k] =.. L; .print(L); T =.. [q, [2, 3], []]; .print(T).",
                  "[default,p,[1],[k]]\nq(2,3)\n");
    assert_prints("!g.\n"
                  "+!g <- [H|T] = [1, 2, 3]; [_, X|_] = T; .print(H, T, X).",
                  "1[2,3]3\n");
}

static void jason1_has_its_own_arithmetic_and_lists(void **state) {
    (void)state;
    assert_jason1_prints("!g. +!g <- p(1) =.. L; .print([10 - 3 - 2, 10 - 2 + 3, 8 / 2 * 2], L).",
                         "[9,5,2][p,[1],[]]\n");
}

static void sums_are_the_same_wherever_they_stand(void **state) {
    (void)state;
    assert_prints("!g(2, 7).\n"
                  "+!g(A, B) <- X = B - (A * (B mod 4) - -A); .print(X, \" \", "
                  "B - (A * (B mod 4) - -A), \" \", [B - (A * (B mod 4) - -A)]).",
                  "-1 -1 [-1]\n");
    assert_prints("!g(1).\n"
                  "+!g(A) <- X = A-(A-(A-(A-(A-(A-(A-(A-(A-(A-(A-(A-5))))))))))); "
                  "Y = A-(A-(A-(A-(A-(A-(A-(A-(A-(A-(A-(A-(A-5)))))))))))); .print([X, Y]).",
                  "[5,-4]\n");
    assert_prints("!g.\n"
                  "+!g <- X = Y + 1; Y = 2; X = 1 + 2; Z = X * 2; 3 + 3 = Z; X < Z; .print(Z).",
                  "6\n");
    assert_prints("!g(1 / 0, 0 / 0).\n"
                  "+!g(I, N) : I == I & I >= I & not I > I & -I < I & N == N & I < N & "
                  "1e308 > -1e308 <- .print(ordered).",
                  "ordered\n");
}

static void an_operand_is_filled_in_with_values_of_any_size(void **state) {
    (void)state;
    assert_prints(
        "!g(1, ab, a_name_that_is_longer_than_its_variable, h([1, 2])).\n"
        "+!g(N, A, L, C) <- .print(f(k, g(N, g(L, z), A), C, N + 1, e(U), [N|T], \"s\")).",
        "f(k,g(1,g(a_name_that_is_longer_than_its_variable,z),ab),h([1,2]),2,e(U),[1|T],"
        "\"s\")\n");
}

static void a_variable_anywhere_in_a_belief_is_its_own(void **state) {
    (void)state;
    assert_steps_print("+p(x[k(V)]); ?p(x[k(1)]); ?p(x[k(2)]); .print(done)", "done\n");
    assert_steps_print("+N::b; ?X; n::b = X; .print(X)", "n::b[source(self)]\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(initial_ones_keep_their_order_and_new_ones_go_first),
        cmocka_unit_test(removing_takes_the_first_match_and_never_fails),
        cmocka_unit_test(annotations_are_a_sorted_set_that_merges),
        cmocka_unit_test(a_belief_goes_with_its_last_source),
        cmocka_unit_test(strong_negation_is_a_belief_of_its_own),
        cmocka_unit_test(changes_in_a_body_are_calls_unless_doubled),
        cmocka_unit_test(rules_backtrack),
        cmocka_unit_test(namespaces_keep_names_apart),
        cmocka_unit_test(arithmetic_is_done_in_doubles),
        cmocka_unit_test(terms_are_ordered_and_taken_apart),
        cmocka_unit_test(jason1_has_its_own_arithmetic_and_lists),
        cmocka_unit_test(sums_are_the_same_wherever_they_stand),
        cmocka_unit_test(an_operand_is_filled_in_with_values_of_any_size),
        cmocka_unit_test(a_variable_anywhere_in_a_belief_is_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
