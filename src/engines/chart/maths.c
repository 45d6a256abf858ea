// The functions of ECMAScript's `Math` that the native path has.
#include "base/maths.h"

#include <math.h>

#include "base/compiler.h"
#include "base/text.h"
#include "engines/chart/steps.h"

static double round_half_up(double x) {
    double below = floor(x);
    return copysign(x - below >= 0.5 ? below + 1 : below, x);
}

// C gives 1 for these, where ECMAScript gives NaN.
static double power(double base, double exponent) {
    return isnan(exponent) || (fabs(base) == 1 && isinf(exponent)) ? NAN : wt_pow(base, exponent);
}

static double lesser(double a, double b) {
    return isnan(a) || a < b || (a == b && signbit(a)) ? a : b;
}

static double greater(double a, double b) {
    return -lesser(-a, -b);
}

static const struct {
    const char *name;
    double (*of_one)(double);
    double (*of_two)(double, double);
    double of_none; // Set for a function that takes any number.
} functions[] = {
    {"abs", .of_one = fabs},
    {"floor", .of_one = floor},
    {"ceil", .of_one = ceil},
    {"round", .of_one = round_half_up},
    {"sqrt", .of_one = sqrt},
    {"sin", .of_one = wt_sin},
    {"cos", .of_one = wt_cos},
    {"tan", .of_one = wt_tan},
    {"exp", .of_one = wt_exp},
    {"log", .of_one = wt_log},
    {"atan2", .of_two = wt_atan2},
    {"pow", .of_two = power},
    {"min", .of_two = lesser, .of_none = INFINITY},
    {"max", .of_two = greater, .of_none = -INFINITY},
};

uint32_t wt_chart_find_maths(const char *name, size_t length) {
    for (uint32_t i = 0; i < WT_COUNT(functions); i++) {
        if (wt_text_is(name, length, functions[i].name)) {
            return i;
        }
    }
    return WITS_NONE;
}

double wt_chart_apply_maths(uint32_t function, const double *args, uint32_t count) {
    double first = count > 0 ? args[0] : NAN;
    if (functions[function].of_one) {
        return functions[function].of_one(first);
    }
    double result = functions[function].of_none;
    if (result == 0) {
        return functions[function].of_two(first, count > 1 ? args[1] : NAN);
    }
    for (uint32_t i = 0; i < count; i++) {
        result = functions[function].of_two(result, args[i]);
    }
    return result;
}
