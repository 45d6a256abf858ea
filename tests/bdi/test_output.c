// The internal actions that print.
#include "bdi/agents.h"

static void print_joins_its_arguments(void **state) {
    (void)state;
    assert_steps_print(".print(\"a \", 1, f(\"s\"), X)", "a 1f(\"s\")X<no-value>\n");
    assert_steps_print(".println(a, \"b\"); .println", "ab\n\n");
}

static void verbosity_chooses_the_levels_that_show(void **state) {
    (void)state;
#define EACH_LEVEL ".log(severe, 1); .log(warning, 2); .log(info, 3, x); .log(fine, 4); .print(5)"
    assert_steps_print(EACH_LEVEL, "severe: 1\nwarning: 2\n3x\n5\n");
    assert_steps_print(".verbose(0); " EACH_LEVEL, "severe: 1\nwarning: 2\n");
    assert_steps_print(".verbose(2); " EACH_LEVEL, "severe: 1\nwarning: 2\n3x\nfine: 4\n5\n");
    assert_steps_fail(".verbose(3)", "argument 1 of .verbose must be 0, 1 or 2, but it is 3");
    assert_steps_fail(".log(\"info\", a)", "must be severe, warning, info or fine");
}

static void printf_rounds_the_digits_that_print_shows(void **state) {
    (void)state;
    assert_steps_print(".printf(\"%f %.2f %08.3f|%-8.1f|%+.0f\", 3, 2.675, -1.5, 0.25, 2.5)",
                       "3.000000 2.68 -001.500|0.3     |+3\n");
    assert_steps_print(".printf(\"%.0f %.1f %.1f %.2f %.1f\", 0.5, 0.05, 0.004, 9.999, 1e20)",
                       "1 0.1 0.0 10.00 100000000000000000000.0\n");
    assert_steps_print(
        ".printf(\"%e %.2E %g %.3g %g\", 12345.678, 0.000123, 12345.678, 99.99, 1e-5)",
        "1.234568e+04 1.23E-04 12345.7 100 1.00000e-05\n");
    assert_steps_print(".printf(\"%,.2f %(.1f %03d %f %05.1f\", 1234567.891, -1, 7, 1/0, 0/0)",
                       "1,234,567.89 (1.0) 007 Infinity   NaN\n");
}

static void printf_shows_any_term_as_text(void **state) {
    (void)state;
    assert_steps_print(".printf(\"%3s|%-3s|%.2s|%S %% %b %b\", \"é\", b, \"éyz\", abc, x, false)",
                       "  é|b  |éy|ABC % true false\n");
    assert_steps_print(".printf(\"%2$s %1$s %3$s %4$s %5$s\", 3, 3.5, 1e10, [1,\"a\"], \"%d\")",
                       "3.5 3.0 1.0E10 [1, a] %d\n");
}

static void printf_says_what_is_wrong(void **state) {
    (void)state;
    assert_steps_fail(".printf(\"%s %s\", a)", ".printf has no value left for a %s");
    assert_steps_fail(".printf(\"%f\", a)", "argument 2 of .printf must be a number, but it is a");
    assert_steps_fail(".printf(\"%d\", 1.5)", "must be a whole number");
    assert_steps_fail(".printf(\"100%\")", "must be a format made of");
    assert_steps_fail(".printf(abc)", "must be a string");
}

static void puts_fills_in_variables_by_name(void **state) {
    (void)state;
    assert_steps_print("X = \"s\"; Y = f(X); .puts(\"#{X} #{Y} #{Z} #{X+1} #{\")",
                       "s f(\"s\") Z #{X+1} #{\n");
    assert_steps_print("X = \"#{Y}\"; Y = 1; .puts(\"is #{X}\", R); .print([R])",
                       "[\"is #{Y}\"]\n");
    assert_steps_fail(".puts(abc)", "must be a string");
}

static void print_unifier_lists_the_values(void **state) {
    (void)state;
    assert_steps_print("X = 1; Y = f(Z, X); .print_unifier", "X=1\nY=f(Z,1)\n");
}

static void the_older_jason_prints_some_things_otherwise(void **state) {
    (void)state;
#define QUOTED_IF AGENTS_MAIN(".print({if (a) {b} else {c}})")
    assert_prints(QUOTED_IF, "{ .if_then_else(a,b,c) }\n");
    assert_jason1_prints(QUOTED_IF, "{ .if_then_else(a,{ b },{ c }) }\n");
    assert_jason1_prints(AGENTS_MAIN("X = \"s\"; .puts(\"is #{X}\", \"b\", c)"), "is \"s\"b\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(print_joins_its_arguments),
        cmocka_unit_test(verbosity_chooses_the_levels_that_show),
        cmocka_unit_test(printf_rounds_the_digits_that_print_shows),
        cmocka_unit_test(printf_shows_any_term_as_text),
        cmocka_unit_test(printf_says_what_is_wrong),
        cmocka_unit_test(puts_fills_in_variables_by_name),
        cmocka_unit_test(print_unifier_lists_the_values),
        cmocka_unit_test(the_older_jason_prints_some_things_otherwise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
