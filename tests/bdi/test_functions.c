// The standard functions, and chance.
#include "bdi/agents.h"

#define assert_values(terms, values) assert_steps_print(".print([" terms "])", "[" values "]\n")

static void numbers_round_as_in_java(void **state) {
    (void)state;
    assert_values("math.round(2.5), math.round(-2.5), math.round(0.49999999999999994)", "3,-2,0");
    assert_values("math.round(1e30), math.round(0/0)", "9223372036854775807,0");
    assert_values("math.floor(-0.5), math.ceil(-0.5), math.ceil(1.2), math.abs(-2)", "-1,0,2,2");
}

static void elementary_functions_have_their_values(void **state) {
    (void)state;
    assert_values("math.pi, math.e", "3.141592653589793,2.718281828459045");
    assert_values("math.sqrt(9), math.sqrt(-1), math.log(math.e), math.log(0)",
                  "3,NaN,1,-Infinity");
    assert_values("math.sin(math.pi/2), math.cos(math.pi), math.round(100*math.tan(1))",
                  "1,-1,156");
    assert_values("math.asin(1)/math.pi, math.acos(-1)/math.pi, math.atan(1)/math.pi",
                  "0.5,1,0.25");
}

static void lists_are_summarised(void **state) {
    (void)state;
    assert_values("math.max(1,2), math.min(1,2), math.max([-3,a,-1]), math.min([3,1])", "2,1,-1,1");
    assert_values("math.sum([]), math.sum([1,a,2]), math.average([1,a,2]), math.mean([1,4])",
                  "0,3,1.5,2.5");
    assert_values("math.median([4,1,2,9]), math.median([3,1,1])", "3,1");
    assert_values("math.std_dev([1,2,4]), math.std_dev([1])", "1.5275252316519465,NaN");
    assert_values(".length([a,b]) + .length(\"é\")", "3");
}

static void a_function_without_a_value_stays_as_written(void **state) {
    (void)state;
    assert_steps_print("X = math.abs(Y); .print(X); Y = -2; .print(X)", "math.abs(Y)\n2\n");
    assert_logs(AGENTS_MAIN(".print(math.abs(a))"), "math.abs(a)\n",
                "math.abs(a) has no value, because math.abs needs a number");
    assert_logs(AGENTS_MAIN(".print(math.median([]))"), "math.median([])\n", "one or more numbers");
}

static void the_older_jason_takes_a_mistake_for_zero(void **state) {
    (void)state;
    agents_check(
        AGENTS_MAIN("A = a; .print([math.abs(A), .length(Y), A + 1, math.average([1,A,2])])"),
        (agents_expectation){"jason1", "[0,0,1,1.5]\n", "math.abs needs a number"}, __FILE__,
        __LINE__);
}

static void the_time_is_in_milliseconds(void **state) {
    test_agents *agents = *state;
    agents->now = 5000900;
    agents_add(agents, "a", AGENTS_MAIN(".print(system.time); .wait(2000); .print(system.time)"));
    assert_string_equal(agents_run(agents), "5000\n7000\n");
}

static void a_seed_gives_jasons_sequence(void **state) {
    (void)state;
    assert_steps_print(".set_random_seed(20); .random(A); .shuffle([a,b,c], _); "
                       ".print([A, math.random, math.random(1), math.random(10)])",
                       "[0.7320427537419555,0.20600366582289698,0.7938483742301582,"
                       "1.630765589278791]\n");
    assert_answers(".set_random_seed(-3.7) & .random(R)", "[0.2687634822372562]");
    assert_answers(".set_random_seed(20) & .random([a,b,c,d,e], R, 8)", "[d,b,b,b,a,a,d,a]");
    assert_answers(".set_random_seed(20) & .random([a,b,c,d], R, 8)", "[c,c,a,d,d,c,a,c]");
    assert_steps_print(".set_random_seed(20); ?(.random(X, 0) & X < 0.2); .print(X)",
                       "0.1630765589278791\n");
    assert_answers(".random([], R)", "[]");
    assert_steps_fail(".random(3)", "must be a variable, or a list followed by one");
}

static void unseeded_agents_draw_apart(void **state) {
    test_agents *agents = *state;
    agents_add(agents, "a", "!g. +!g <- .random(X); .send(b, tell, drew(X)).");
    agents_add(agents, "b", "+drew(X) : .random(Y) & X \\== Y & Y >= 0 & Y < 1 <- .print(apart).");
    assert_string_equal(agents_run(agents), "apart\n");
}

static void shuffle_reaches_every_order(void **state) {
    (void)state;
    assert_steps_print(".setof(L, .range(_, 1, 100) & .shuffle([a,b,c], L), All); .print(All)",
                       "[[a,b,c],[a,c,b],[b,a,c],[b,c,a],[c,a,b],[c,b,a]]\n");
    assert_answers(".shuffle([], R)", "[[]]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_round_as_in_java),
        cmocka_unit_test(elementary_functions_have_their_values),
        cmocka_unit_test(lists_are_summarised),
        cmocka_unit_test(a_function_without_a_value_stays_as_written),
        cmocka_unit_test(the_older_jason_takes_a_mistake_for_zero),
        test_with_agents(the_time_is_in_milliseconds),
        cmocka_unit_test(a_seed_gives_jasons_sequence),
        test_with_agents(unseeded_agents_draw_apart),
        cmocka_unit_test(shuffle_reaches_every_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
