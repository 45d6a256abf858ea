// Number parsing and printing, against the C library's strtod and printf.
#include "support/support.h"

#include <float.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/compiler.h"
#include "base/number.h"
#include "base/random.h"

#ifndef SAMPLES
#define SAMPLES 20000
#endif

static double parsed(const char *text) {
    double number = NAN;
    assert_int_equal(wt_parse_number(text, strlen(text), &number), strlen(text));
    return number;
}

static void assert_parses_like_strtod(const char *text) {
    double expected = strtod(text, NULL);
    if (wt_double_bits(parsed(text)) != wt_double_bits(expected)) {
        fail_msg("%s read as %a, not %a", text, parsed(text), expected);
    }
}

static double any_positive_double(wt_random *random) {
    return wt_bits_double(1 + wt_random_bits(random) % wt_double_bits(DBL_MAX));
}

static void parsing_takes_the_longest_number(void **state) {
    (void)state;
    static const struct {
        const char *text;
        size_t length;
        double value;
    } cases[] = {{"", 0, 7},          {".", 0, 7},      {"-", 0, 7},       {"+.e1", 0, 7},
                 {"e5", 0, 7},        {" 1", 0, 7},     {"inf", 0, 7},     {"--1", 0, 7},
                 {"1.", 2, 1},        {"-.5", 3, -0.5}, {"+2x", 2, 2},     {"1e", 1, 1},
                 {"1e+", 1, 1},       {"1.E2", 4, 100}, {"1.5.2", 3, 1.5}, {"0x10", 1, 0},
                 {"25e-1e3", 5, 2.5}, {"1,5", 1, 1},    {"-0", 2, -0.0},   {"007", 3, 7}};
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        double number = 7;
        const char *text = cases[i].text;
        assert_int_equal(wt_parse_number(text, strlen(text), &number), cases[i].length);
        assert_int_equal(wt_double_bits(number), wt_double_bits(cases[i].value));
    }
    double number;
    assert_int_equal(wt_parse_number("12e34", 4, &number), 4);
    assert_true(number == 12000);
}

static void parsing_rounds_hard_cases(void **state) {
    (void)state;
    static const char *const cases[] = {"9007199254740993",
                                        "9007199254740995",
                                        "9007199254740993.00000000000000000000001",
                                        "1e23",
                                        "1e22",
                                        "1.7976931348623157e308",
                                        "1.7976931348623158e308",
                                        "1.7976931348623159e308",
                                        "1e309",
                                        "-1e400",
                                        "2.2250738585072011e-308",
                                        "2.2250738585072014e-308",
                                        "4.9e-324",
                                        "2.4703282292062327e-324",
                                        "2.4703282292062328e-324",
                                        "1e-324",
                                        "-1e-400",
                                        "1e99999999999999999999999",
                                        "1e-99999999999999999999999",
                                        "0e99999999999999999999999",
                                        "18446744073709551616"};
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        assert_parses_like_strtod(cases[i]);
    }
    char text[5020];
    snprintf(text, sizeof text, "0.%05000de5000", 3);
    assert_true(parsed(text) == 3);
    snprintf(text, sizeof text, "3%05000de-5000", 1);
    assert_true(parsed(text) == 3);
}

static void parsing_agrees_with_strtod(void **state) {
    (void)state;
    wt_random random = wt_random_make(1, 0);
    for (int i = 0; i < SAMPLES; i++) {
        char text[1100];
        uint32_t count = 2 + wt_random_below(&random, i % 50 ? 22 : 1000);
        for (uint32_t at = 0; at < count; at++) {
            text[at] = (char)('0' + wt_random_below(&random, 10));
        }
        uint32_t dot = wt_random_below(&random, count);
        text[dot] = '.';
        int spread = i % 3 ? 30 : 340;
        int tens = (int)wt_random_below(&random, 2 * (uint32_t)spread) - spread - (int)dot;
        snprintf(text + count, sizeof text - count, "e%d", tens);
        assert_parses_like_strtod(text);
    }
}

static void a_distant_digit_breaks_a_tie(void **state) {
    (void)state;
    wt_random random = wt_random_make(2, 0);
    for (int i = 0; i < SAMPLES / 20; i++) {
        double low = i < 50 ? wt_bits_double((uint64_t)i) : any_positive_double(&random);
        char text[1000];
        snprintf(text, sizeof text, "%.900Le", ((long double)low + nextafter(low, DBL_MAX)) / 2);
        assert_parses_like_strtod(text);
        text[901] = '1';
        assert_parses_like_strtod(text);
    }
}

static void integers_must_fit(void **state) {
    (void)state;
    static const struct {
        const char *text;
        int64_t value;
    } good[] = {{"-0", 0},
                {"+012", 12},
                {"-5", -5},
                {"9223372036854775807", INT64_MAX},
                {"-9223372036854775808", INT64_MIN}};
    static const char *const bad[] = {"",
                                      "-",
                                      "1.0",
                                      "1e3",
                                      "1 ",
                                      "9223372036854775808",
                                      "-9223372036854775809",
                                      "18446744073709551617"};
    int64_t number;
    for (size_t i = 0; i < WT_COUNT(good); i++) {
        assert_true(wt_parse_integer(good[i].text, strlen(good[i].text), &number));
        assert_int_equal(number, good[i].value);
    }
    for (size_t i = 0; i < WT_COUNT(bad); i++) {
        assert_false(wt_parse_integer(bad[i], strlen(bad[i]), &number));
    }
}

static void printing_follows_ecmascript(void **state) {
    (void)state;
    static const struct {
        double value;
        const char *text;
    } cases[] = {{0, "0"},
                 {-0.0, "0"},
                 {3, "3"},
                 {-1200, "-1200"},
                 {0.1, "0.1"},
                 {12.5, "12.5"},
                 {0.1 + 0.2, "0.30000000000000004"},
                 {1e20, "100000000000000000000"},
                 {1e21, "1e+21"},
                 {1e23, "1e+23"},
                 {1.5e-6, "0.0000015"},
                 {1.5e-7, "1.5e-7"},
                 {5e-324, "5e-324"},
                 {-DBL_MAX, "-1.7976931348623157e+308"},
                 {DBL_MIN, "2.2250738585072014e-308"},
                 {0x1p53, "9007199254740992"},
                 {0x1p-44, "5.684341886080802e-14"},
                 {NAN, "NaN"},
                 {-NAN, "NaN"},
                 {INFINITY, "Infinity"},
                 {-INFINITY, "-Infinity"}};
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        char text[WT_NUMBER_TEXT];
        assert_int_equal(wt_format_number(cases[i].value, text), strlen(cases[i].text));
        assert_string_equal(text, cases[i].text);
    }
}

static double value_of(long long digits, int tens) {
    char text[48];
    snprintf(text, sizeof text, "%llde%d", digits, tens);
    return strtod(text, NULL);
}

static void assert_prints_shortest_and_closest(double number) {
    char text[WT_NUMBER_TEXT];
    wt_format_number(number, text);
    assert_true(strtod(text, NULL) == number);

    wt_decimal decimal = wt_shortest_decimal(number);
    long long shorter = strtoll(decimal.digits, NULL, 10) / 10;
    int tens = decimal.exponent - decimal.count + 1;
    assert_true(value_of(shorter, tens) != number && value_of(shorter + 1, tens) != number);

    // Beside a power of two the closest decimal of this length may not read back.
    snprintf(text, sizeof text, "%.*e", decimal.count - 1, number);
    if (strtod(text, NULL) == number) {
        assert_int_equal(text[0], decimal.digits[0]);
        assert_memory_equal(text + 2, decimal.digits + 1, (size_t)decimal.count - 1);
    }
}

static void printing_is_shortest_and_closest(void **state) {
    (void)state;
    wt_random random = wt_random_make(3, 0);
    for (int i = 0; i < SAMPLES; i++) {
        assert_prints_shortest_and_closest(any_positive_double(&random));
        long long digits = 1 + (long long)(wt_random_bits(&random) >> (7 + i % 57));
        assert_prints_shortest_and_closest(value_of(digits, 5 - (int)wt_random_below(&random, 35)));
        assert_prints_shortest_and_closest((double)digits / 8);
    }
    for (int twos = -1073; twos <= 1023; twos++) {
        assert_prints_shortest_and_closest(ldexp(1, twos));
        assert_prints_shortest_and_closest(nextafter(ldexp(1, twos), 0));
    }
    for (int tens = -323; tens <= 308; tens++) {
        assert_prints_shortest_and_closest(value_of(1, tens));
        assert_prints_shortest_and_closest(nextafter(value_of(1, tens), 0));
    }
}

static void a_decimal_comma_changes_nothing(void **state) {
    (void)state;
    if (!setlocale(LC_NUMERIC, "de_DE.ISO-8859-1")) {
        skip();
    }
    char by_printf[8];
    char text[WT_NUMBER_TEXT];
    snprintf(by_printf, sizeof by_printf, "%.1f", 1.5);
    wt_format_number(1.5, text);
    double number = parsed("2.25");
    setlocale(LC_NUMERIC, "C");
    assert_string_equal(by_printf, "1,5");
    assert_string_equal(text, "1.5");
    assert_true(number == 2.25);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parsing_takes_the_longest_number),
        cmocka_unit_test(parsing_rounds_hard_cases),
        cmocka_unit_test(parsing_agrees_with_strtod),
        cmocka_unit_test(a_distant_digit_breaks_a_tie),
        cmocka_unit_test(integers_must_fit),
        cmocka_unit_test(printing_follows_ecmascript),
        cmocka_unit_test(printing_is_shortest_and_closest),
        cmocka_unit_test(a_decimal_comma_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
