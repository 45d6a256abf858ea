// The elementary functions, against the C library's long double ones.
#include "support/support.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

#include "base/compiler.h"
#include "base/maths.h"
#include "base/number.h"
#include "base/random.h"

#ifndef SAMPLES
#define SAMPLES 30000
#endif

// Where long double is only a double, the reference has an error of its own.
#define ULP_LIMIT (LDBL_MANT_DIG > DBL_MANT_DIG ? 1.0 : 2.0)

typedef struct unary {
    const char *name;
    double (*ours)(double);
    long double (*reference)(long double);
    double usual_range;
} unary;

static const unary unaries[] = {
    {"sin", wt_sin, sinl, 10},   {"cos", wt_cos, cosl, 10},   {"tan", wt_tan, tanl, 10},
    {"asin", wt_asin, asinl, 1}, {"acos", wt_acos, acosl, 1}, {"atan", wt_atan, atanl, 2},
    {"exp", wt_exp, expl, 750},  {"log", wt_log, logl, 4},
};

// In units of the last place. A wrong NaN, infinity or sign is infinitely wrong.
static double error_of(double result, long double reference) {
    double rounded = (double)reference;
    if (isnan(rounded) || isnan(result)) {
        return isnan(rounded) && isnan(result) ? 0 : INFINITY;
    }
    if (!signbit(result) != !signbit(rounded)) {
        return INFINITY;
    }
    if (isinf(rounded) || reference == 0) {
        return result == rounded ? 0 : INFINITY;
    }
    return (double)(fabsl(result - reference) / ldexpl(1, WT_MAX(ilogbl(reference), -1022) - 52));
}

static double check(const char *name, double x, double y, double result, long double reference) {
    double error = error_of(result, reference);
    if (error >= ULP_LIMIT) {
        fail_msg("%s(%a, %a) gave %a, %g ulp from %La", name, x, y, result, error, reference);
    }
    return error;
}

static double check_unary(const unary *function, double x) {
    return check(function->name, x, 0, function->ours(x), function->reference(x));
}

static double check_atan2(double y, double x) {
    return check("atan2", y, x, wt_atan2(y, x), atan2l(y, x));
}

static double check_pow(double base, double exponent) {
    return check("pow", base, exponent, wt_pow(base, exponent), powl(base, exponent));
}

static double within(wt_random *random, double range) {
    return (2 * wt_random_unit(random) - 1) * range;
}

// Any double at all, a usual one, one of middling size, or one near 1.
static double sample(wt_random *random, double usual_range) {
    uint32_t kind = wt_random_below(random, 4);
    int twos = (int)wt_random_below(random, 60);
    switch (kind) {
    case 0:
        return wt_bits_double(wt_random_bits(random));
    case 1:
        return within(random, usual_range);
    case 2:
        return within(random, ldexp(1, twos - 30));
    default:
        return 1 + within(random, ldexp(1, -twos));
    }
}

static void unary_functions_are_within_an_ulp(void **state) {
    (void)state;
    wt_random random = wt_random_make(1, 0);
    for (size_t f = 0; f < WT_COUNT(unaries); f++) {
        double worst = 0;
        for (int i = 0; i < SAMPLES; i++) {
            worst = fmax(worst, check_unary(&unaries[f], sample(&random, unaries[f].usual_range)));
        }
        print_message("%s: at worst %.3f ulp\n", unaries[f].name, worst);
    }
}

static void atan2_and_pow_are_within_an_ulp(void **state) {
    (void)state;
    wt_random random = wt_random_make(2, 0);
    double worst_atan2 = 0;
    double worst_pow = 0;
    for (int i = 0; i < SAMPLES; i++) {
        double x = sample(&random, 10);
        double y = sample(&random, 10);
        worst_atan2 = fmax(worst_atan2, check_atan2(y, x));
        worst_atan2 = fmax(worst_atan2, check_atan2(within(&random, x), x));
        worst_pow = fmax(worst_pow, check_pow(x, y));
        worst_pow = fmax(worst_pow, check_pow(x, floor(within(&random, 600))));
        // Results from underflow to overflow, where the logarithm's error counts most.
        worst_pow = fmax(worst_pow, check_pow(fabs(x), within(&random, 750) / log(fabs(x))));
    }
    print_message("atan2: at worst %.3f ulp; pow: %.3f\n", worst_atan2, worst_pow);
}

static void angles_beside_a_quarter_turn_keep_their_digits(void **state) {
    (void)state;
    for (size_t f = 0; f < 3; f++) {
        for (int i = 1; i < SAMPLES; i++) {
            int quarters = i < 1000 ? i : i * 37;
            check_unary(&unaries[f], (double)(quarters * acosl(0)));
        }
        // Of all doubles, the nearest to a multiple of pi/2.
        check_unary(&unaries[f], ldexp(6381956970095103, 797));
    }
}

static void special_values_follow_c99(void **state) {
    (void)state;
    static const double sizes[] = {0,      5e-324,  DBL_MIN,  1e-200, 0.5,        1,
                                   1.5,    2,       3,        513,    709.78,     709.79,
                                   745.13, 745.14,  1075,     0x1p20, 0x1p53 - 1, 0x1p53,
                                   1e200,  DBL_MAX, INFINITY, NAN};
    for (size_t i = 0; i < 2 * WT_COUNT(sizes); i++) {
        double x = i % 2 ? -sizes[i / 2] : sizes[i / 2];
        for (size_t f = 0; f < WT_COUNT(unaries); f++) {
            check_unary(&unaries[f], x);
        }
        for (size_t j = 0; j < 2 * WT_COUNT(sizes); j++) {
            double y = j % 2 ? -sizes[j / 2] : sizes[j / 2];
            check_atan2(y, x);
            check_pow(x, y);
        }
    }
}

static void familiar_results_are_exact(void **state) {
    (void)state;
    assert_true(wt_exp(0) == 1 && wt_log(1) == 0 && wt_cos(0) == 1);
    assert_true(wt_exp(1) == 2.718281828459045 && wt_log(2.718281828459045) == 1);
    assert_true(wt_sin(WT_PI / 2) == 1 && wt_cos(WT_PI) == -1);
    assert_true(wt_atan2(0, -1) == WT_PI && wt_atan2(1, 0) == WT_PI / 2);
    assert_true(wt_atan(1) == WT_PI / 4 && wt_asin(1) == WT_PI / 2 && wt_acos(-1) == WT_PI);
    assert_true(wt_pow(-2, 3) == -8 && wt_pow(3, 33) == 5559060566555523);
    for (int twos = -1074; twos <= 1023; twos++) {
        assert_true(wt_pow(2, twos) == ldexp(1, twos));
    }
    for (int tens = -307; tens <= 308; tens++) {
        char text[16];
        double literal = 0;
        wt_parse_number(text, (size_t)snprintf(text, sizeof text, "1e%d", tens), &literal);
        assert_true(wt_pow(10, tens) == literal);
    }
    for (int whole = 2; whole < 2000; whole++) {
        double root = whole;
        assert_true(wt_pow(root * root, 1.5) == root * root * root);
        assert_true(wt_pow(root * root * root * root, 0.25) == root);
        double x = root / 7;
        assert_true(wt_pow(x, 0.5) == sqrt(x) && wt_pow(x, 2) == x * x);
        assert_true(wt_pow(x, 1) == x && wt_pow(x, -1) == 1 / x);
    }
}

// The bits of a NaN differ between processors.
static uint64_t portable_bits(double number) {
    return isnan(number) ? 1 : wt_double_bits(number);
}

// A change to this hash changes the course of every saved match.
static void every_compiler_reaches_the_same_bits(void **state) {
    (void)state;
    wt_random random = wt_random_make(4, 0);
    uint64_t hash = 0;
    for (int i = 0; i < 20000; i++) {
        double x = sample(&random, 10);
        double y = sample(&random, 10);
        for (size_t f = 0; f < WT_COUNT(unaries); f++) {
            hash = wt_hash_add(hash, portable_bits(unaries[f].ours(x)));
        }
        hash = wt_hash_add(hash, portable_bits(wt_atan2(y, x)));
        hash = wt_hash_add(hash, portable_bits(wt_pow(x, y)));
        char text[WT_NUMBER_TEXT];
        hash = wt_hash_bytes(hash, text, wt_format_number(x, text));
    }
    assert_int_equal(hash, UINT64_C(0x99B3C2AF11810CD3));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unary_functions_are_within_an_ulp),
        cmocka_unit_test(atan2_and_pow_are_within_an_ulp),
        cmocka_unit_test(angles_beside_a_quarter_turn_keep_their_digits),
        cmocka_unit_test(special_values_follow_c99),
        cmocka_unit_test(familiar_results_are_exact),
        cmocka_unit_test(every_compiler_reaches_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
