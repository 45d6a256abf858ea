// The internal actions on strings, and their regular expressions.
#include "bdi/agents.h"

#define REPLACE(text, pattern, with) ".replace(\"" text "\", \"" pattern "\", \"" with "\", R)"
#define assert_replaced(text, pattern, with, result)                                               \
    assert_answers(REPLACE(text, pattern, with), "[\"" result "\"]")
#define assert_refused(pattern, why) assert_steps_fail(REPLACE("ab", pattern, ""), why)

static void substring_finds_a_part(void **state) {
    (void)state;
    assert_answers(".substring(\"aa\", \"éaaa\", R)", "[1,2]");
    assert_answers(".substring(\"an\", \"banana\", X, Y) & R = p(X,Y)", "[p(1,2),p(3,4)]");
    assert_answers(".member(R, [a, z, \"\", \"(1)\"]) & .substring(R, banana(1))",
                   "[a,\"\",\"(1)\"]");
    assert_answers(".member(R, [-1,0,1,9]) & .substring(\"a\", \"ba\", R)", "[1]");
}

static void substring_cuts_one_out(void **state) {
    (void)state;
    assert_answers(".substring(R, \"bénana\", 2) | .substring(a(10,20), R, 5, 7)",
                   "[\"nana\",\"20\"]");
    assert_steps_fail(".substring(R, \"banana\", 2, 40)", "from 2 to 40 of a text of 6 characters");
    assert_steps_fail(".substring(R, \"banana\")", "nothing has given a value to R");
}

static void replace_takes_a_regular_expression(void **state) {
    (void)state;
    assert_replaced("banana", "an", "X", "bXXa");
    assert_replaced("a.é", ".", "-", "---");
    assert_replaced("a.é", "[.]", "-", "a-é");
    assert_replaced("a1b22", "[0-9]+", "#", "a#b#");
    assert_replaced("a1 b-", "[^a-z-]", "", "ab-");
    assert_replaced("ab", "(a)(x)?(b)", "$3$2$1$0", "baab");
    assert_replaced("abc", "", "-", "-a-b-c-");
    assert_replaced("baac", "a*", "-", "-b--c-");
    assert_replaced("<a><b>", "<.+?>", "x", "xx");
    assert_replaced("aaaaaaa", "a{2,3}", "x", "xxa");
    assert_replaced("cat dog cow", "^c|o(?:g|w)$|t|d", "_", "_a_ _og c_");
    assert_replaced("a1 b_2", "\\\\d", "", "a1 b_2");
    assert_replaced("a1 b_2", "\\b\\w|\\s", "", "1_2");
}

static void a_bad_expression_is_explained(void **state) {
    (void)state;
    assert_refused("(", ".replace cannot use \"(\" as a regular expression: a '(' has no ')'");
    assert_refused("a)", "a ')' has no '('");
    assert_refused("[a", "a '[' has no ']'");
    assert_refused("[z-a]", "a range runs backwards");
    assert_refused("*", "has nothing before it to repeat");
    assert_refused("a{3,1}", "must start a count");
    assert_refused("(?=a)", "only '(?:' is supported");
    assert_refused("(a{999}){999}", "it has over 10000 parts");
    assert_steps_fail(REPLACE("ab", "a", "$1"), "names none of its groups");
}

static void nested_repeats_take_no_longer(void **state) {
    test_agents *agents = *state;
    agents_add(agents, "a",
               AGENTS_MAIN("S = \"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa\"; "
                           ".replace(S, \"(a*)*b\", \"\", S); .print(same)"));
    assert_string_equal(agents_run(agents), "same\n");
    assert_in_range(agents->work, 1, 200);
}

static void text_that_outgrows_the_agent_faults_it(void **state) {
    test_agents *agents = *state;
    agents->agent_def.memory_cap = 1 << 16;
    agents_add(agents, "a", "!g(\"ab\"). +!g(S) <- .replace(S, \"\", S, T); !g(T).");
    agents_run(agents);
    assert_contains(agents->host.codes, "memory-cap@1:");
}

static void case_changes_beyond_english(void **state) {
    (void)state;
    assert_answers(".upper_case(\"aéßñÿłωςж1÷\", R)", "[\"AÉSSÑŸŁΩΣЖ1÷\"]");
    assert_answers(".lower_case(f(\"AÉŸŁłΩЖ×\"), R)", "[\"f(\"aéÿłłωж×\")\"]");
}

static void term2string_goes_either_way(void **state) {
    (void)state;
    assert_answers(".term2string(f(\"s\",1), R)", "[\"f(\"s\",1)\"]");
    assert_answers(".term2string(R, \"pos(1.5, 1+1, [a])\")", "[pos(1.5,2,[a])]");
    assert_answers(".term2string(R, \"f(A,B,A)\") & R = f(1,2,_)", "[f(1,2,1)]");
    assert_answers(".term2string(R, \"f(X)\") & X = 3", "[f(3)]");
    assert_answers(".term2string(R, \"a b(\") & .atom(R)", "[a b(]");
    assert_steps_fail(".term2string(T, S)", "nothing has given a value to S");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(substring_finds_a_part),
        cmocka_unit_test(substring_cuts_one_out),
        cmocka_unit_test(replace_takes_a_regular_expression),
        cmocka_unit_test(a_bad_expression_is_explained),
        test_with_agents(nested_repeats_take_no_longer),
        test_with_agents(text_that_outgrows_the_agent_faults_it),
        cmocka_unit_test(case_changes_beyond_english),
        cmocka_unit_test(term2string_goes_either_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
