// The internal actions on lists, and those that take strings as well.
#include "bdi/agents.h"

static void member_tries_each_item(void **state) {
    (void)state;
    assert_answers(".member(R, [a,b,a|_])", "[a,b,a]");
    assert_answers(".member(f(R), [f(1),g(2),f(3)[x]])", "[1,3]");
    assert_answers(".member(R[x], [a,b[x]])", "[b]");
    assert_steps_fail(".member(a, b)", "argument 2 of .member must be a list, a set or a queue");
    assert_steps_fail(".member(a, L)", "but nothing has given a value to L");
}

static void lengths_count_items_or_characters(void **state) {
    (void)state;
    assert_answers(".member(X, [[], [a,[b,c]], \"héllo\", abc, 3]) & .length(X, R)", "[0,2,5]");
    assert_answers(".member(R, [[], [a], \"\", \"a\", a]) & .empty(R)", "[[],\"\"]");
}

static void nth_goes_either_way(void **state) {
    (void)state;
    assert_answers(".nth(1, [a,b], R)", "[b]");
    assert_answers(".nth(R, [a,b,a], a)", "[0,2]");
    assert_answers(".nth(I, \"aéc\", X) & R = p(I,X)", "[p(0,\"a\"),p(1,\"é\"),p(2,\"c\")]");
    assert_steps_fail(".nth(2, [a,b], X)", ".nth finds no item 2 among 2; the first is number 0");
    assert_steps_fail(".nth(-1e300, [a,b], X)", ".nth finds no item");
}

static void concat_follows_its_first_argument(void **state) {
    (void)state;
    assert_answers(".concat([a], [], [b,c], R)", "[[a,b,c]]");
    assert_answers(".concat(a, 2.0, f(\"x\"), \"y\", [1], R)", "[\"a2f(\"x\")y[1]\"]");
    assert_answers(".member(R, [ab, \"ab\", abc, ba]) & .concat(\"a\", \"b\", R)", "[ab,\"ab\"]");
    assert_steps_fail(".concat([a], b, R)", "argument 2 of .concat must be a list");
    assert_steps_fail(".concat([a|T], [b], R)", "must be a list whose end is known");
}

static void delete_takes_places_or_matches(void **state) {
    (void)state;
    assert_answers(".member(I, [-1,0,2,5]) & .delete(I, [a,b,0], R)",
                   "[[a,b,0],[b,0],[a,b],[a,b,0]]");
    assert_answers(".member(J, [0,3,9]) & .delete(1, J, [a,b,c,d], R)", "[[a,b,c,d],[a,d],[a]]");
    assert_answers(".delete(1, 3, \"bénana\", R)", "[\"bana\"]");
    assert_answers(".delete(\"a.\", \"ba.nana\", R)", "[\"bna\"]");
    assert_answers(".delete(a, [a,b,a[x]], R)", "[[b]]");
    assert_steps_print(".delete(f(X), [f(1),b,f(2),f(1)], R); .print(R, X)",
                       "[b,f(2)]X<no-value>\n");
}

static void reverse_keeps_items_and_characters_whole(void **state) {
    (void)state;
    assert_answers(".member(X, [[], [1,f(a,b),[c,d]], \"\", \"abé\"]) & .reverse(X, R)",
                   "[[],[[c,d],f(a,b),1],\"\",\"éba\"]");
    assert_steps_fail(".reverse(abc, R)", "must be a list or a string");
    assert_jason1_prints(AGENTS_MAIN(".reverse(abc, R); .print([R])"), "[\"cba\"]\n");
}

static void parts_come_longest_first(void **state) {
    (void)state;
    assert_answers(".prefix(R, [a,b,c])", "[[a,b,c],[a,b],[a],[]]");
    assert_answers(".suffix(R, \"abc\")", "[\"abc\",\"bc\",\"c\",\"\"]");
    assert_answers(".sublist(R, [a,b,c])", "[[a,b,c],[a,b],[a],[b,c],[b],[c],[]]");
    assert_answers(".prefix([a|R], [a,b])", "[[b],[]]");
    assert_answers(".suffix([R,_], [a,b,c])", "[b]");
    assert_answers(".member(R, [[],[b,c],[a,c],[a,b,c,d]]) & .sublist(R, [a,b,c])", "[[],[b,c]]");
}

static void lists_are_ordered_as_terms(void **state) {
    (void)state;
    assert_answers(".sort([b,1,\"s\",a,[1],b,f(a)], R)", "[[1,\"s\",[1],a,b,b,f(a)]]");
    assert_answers(".member(L, [[], [b,1,f(a)]]) & (.max(L, R) | .min(L, R))", "[f(a),1]");
    assert_jason1_prints(AGENTS_MAIN(".sort([a(1),b], L); .print(L)"), "[b,a(1)]\n");
    assert_answers(".union([c,a,a], [b,a], R)", "[[a,b,c]]");
    assert_answers(".intersection([c,a,a,b], [d,b,a], R)", "[[a,b]]");
    assert_answers(".difference([c,a,a,b], [b,d], R)", "[[a,c]]");
}

static void range_counts_in_whole_numbers(void **state) {
    (void)state;
    assert_answers(".range(R, 0.5, 2.7)", "[0,1,2]");
    assert_answers(".range(R, 1, 9, 3) | .range(R, 5, 1, -2) | .range(R, 5, 1)", "[1,4,7,5,3,1]");
    assert_answers(".range(R, 2147483646, 1e20)", "[2147483646,2147483647]");
    assert_answers(".member(R, [0,1,4,5]) & .range(R, 1, 4)", "[1,4]");
    assert_steps_fail(".range(X, 1, 5, 0)", "argument 4 of .range must be a step");
}

// Two million sublists are tried, and none fits.
static void a_long_search_is_spread_over_ticks(void **state) {
    test_agents *agents = *state;
    agents_add(agents, "a", AGENTS_MAIN(".findall(X, .range(X, 1, 2000), L); .sublist([0|_], L)"));
    for (int tick = 0; tick < 20; tick++) {
        uint64_t before = agents->work;
        assert_true(agents_tick(agents));
        assert_in_range(agents->work - before, 1, agents->agent_def.budget + 1000);
    }
}

static void a_paused_search_loses_no_answer(void **state) {
    test_agents *agents = *state;
    agents->agent_def.budget = 1;
    agents_add(agents, "a",
               AGENTS_MAIN(".findall(I, .nth(I, [a,b,b,b,b,b,b,b,b,b,b,a,b], a), L); "
                           ".substring(\"z\", \"aaaaaaaaaaaaaaaaaaaaz\", P); "
                           ".findall(T, .sublist([b|T], [a,b,c]), M); .print(L, P, M)"));
    assert_string_equal(agents_run(agents), "[0,11]20[[c],[]]\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(member_tries_each_item),
        cmocka_unit_test(lengths_count_items_or_characters),
        cmocka_unit_test(nth_goes_either_way),
        cmocka_unit_test(concat_follows_its_first_argument),
        cmocka_unit_test(delete_takes_places_or_matches),
        cmocka_unit_test(reverse_keeps_items_and_characters_whole),
        cmocka_unit_test(parts_come_longest_first),
        cmocka_unit_test(lists_are_ordered_as_terms),
        cmocka_unit_test(range_counts_in_whole_numbers),
        test_with_agents(a_long_search_is_spread_over_ticks),
        test_with_agents(a_paused_search_loses_no_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
