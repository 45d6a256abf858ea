// exp, log and pow: take out a power of two, then sum a series on the rest.
#include "base/maths.h"

#include <math.h>

#include "base/compiler.h"
#include "base/hash.h"
#include "base/wide.h"

// The high part has 40 bits, so its product with any exponent is exact.
static const wt_wide log_of_two = {0x1.62e42fefa2000p-1, 0x1.9ef35793c7673p-41};

// Beyond this, either way, exp gives infinity or zero.
#define EXP_LIMIT 750.0

// Up to this, a whole exponent is worked out by multiplying, which cannot overflow a mantissa.
#define MULTIPLY_LIMIT 512.0

static double power_of_two(int exponent) {
    return wt_bits_double((uint64_t)(exponent + 1023) << 52);
}

// For x between 2^-300 and 2^300. The first product is exact unless the result is out of range.
static double times_power_of_two(double x, int exponent) {
    exponent = WT_MAX(-1400, WT_MIN(exponent, 1400));
    return x * power_of_two(exponent / 2) * power_of_two(exponent - exponent / 2);
}

// Writes a finite x above zero as a mantissa between sqrt(1/2) and sqrt(2), and a power of two.
static double split_mantissa(double x, int *exponent) {
    int lift = x < 0x1p-1022 ? 54 : 0;
    uint64_t bits = wt_double_bits(x * power_of_two(lift));
    double mantissa = wt_bits_double(bits << 12 >> 12 | UINT64_C(1023) << 52);
    bool halve = mantissa * mantissa > 2;
    *exponent = (int)(bits >> 52) - 1023 - lift + halve;
    return halve ? mantissa / 2 : mantissa;
}

// The lowest power comes first, and `count` is even. Two terms a step halves the waiting.
WT_INLINE double polynomial(const double *coefficients, size_t count, double x) {
    double sum = coefficients[count - 2] + x * coefficients[count - 1];
    for (size_t i = count - 2; i > 0; i -= 2) {
        sum = sum * (x * x) + (coefficients[i - 2] + x * coefficients[i - 1]);
    }
    return sum;
}

static double exp_of_wide(wt_wide x) {
    static const double from_cube[] = {1.0 / 6,         1.0 / 24,         1.0 / 120,
                                       1.0 / 720,       1.0 / 5040,       1.0 / 40320,
                                       1.0 / 362880,    1.0 / 3628800,    1.0 / 39916800,
                                       1.0 / 479001600, 1.0 / 6227020800, 1.0 / 87178291200};
    double twos = wt_nearest_whole(x.high * 0x1.71547652b82fep+0);
    wt_wide rest = wt_exact_sum(x.high - twos * log_of_two.high, x.low - twos * log_of_two.low);
    wt_wide square = wt_exact_product(rest.high, rest.high);
    wt_wide linear = wt_ordered_sum(1, rest.high);
    wt_wide quadratic = wt_ordered_sum(linear.high, square.high / 2);
    double lost = (linear.low + quadratic.low) + (square.low / 2 + rest.low * quadratic.high);
    double tail = rest.high * square.high * polynomial(from_cube, WT_COUNT(from_cube), rest.high);
    return times_power_of_two(quadratic.high + (tail + lost), (int)twos);
}

// log m = 2 (s + s^3/3 + s^5/5 + ...), where s = (m - 1) / (m + 1).
static const double log_series[] = {1.0 / 3,  1.0 / 5,  1.0 / 7,  1.0 / 9,  1.0 / 11,
                                    1.0 / 13, 1.0 / 15, 1.0 / 17, 1.0 / 19, 1.0 / 21,
                                    1.0 / 23, 1.0 / 25, 1.0 / 27, 1.0 / 29};

static wt_wide log_series_argument(double x, int *twos) {
    double mantissa = split_mantissa(x, twos);
    return wt_wide_divide((wt_wide){mantissa - 1, 0}, wt_exact_sum(mantissa, 1));
}

static wt_wide log_from_series(wt_wide sum, int twos) {
    return wt_wide_add((wt_wide){twos * log_of_two.high, twos * log_of_two.low},
                       (wt_wide){2 * sum.high, 2 * sum.low});
}

// Good to about 69 bits, since pow multiplies its error by up to 2^10.
static wt_wide wide_log(double x) {
    static const wt_wide third = {0x1.5555555555555p-2, 0x1.5555555555555p-56};
    static const wt_wide fifth = {0x1.999999999999ap-3, -0x1.999999999999ap-57};
    int twos;
    wt_wide s = log_series_argument(x, &twos);
    wt_wide s2 = wt_wide_multiply(s, s);
    wt_wide sum = wt_ordered_sum(fifth.high, s2.high * polynomial(log_series + 2, 12, s2.high));
    sum.low += fifth.low;
    sum = wt_wide_add(third, wt_wide_multiply(s2, sum));
    return log_from_series(wt_wide_add(s, wt_wide_multiply(wt_wide_multiply(s, s2), sum)), twos);
}

double wt_exp(double x) {
    if (isnan(x)) {
        return NAN;
    }
    return exp_of_wide((wt_wide){WT_MAX(-EXP_LIMIT, WT_MIN(x, EXP_LIMIT)), 0});
}

double wt_log(double x) {
    if (!(x > 0)) {
        return x == 0 ? -INFINITY : NAN;
    }
    if (isinf(x)) {
        return x;
    }
    int twos;
    wt_wide s = log_series_argument(x, &twos);
    double s2 = s.high * s.high;
    s.low += s2 * (s.high * polynomial(log_series, 10, s2) + s.low);
    return log_from_series(s, twos).high;
}

// Squaring at twice the precision makes 10^n the same double as the literal 1eN.
static double whole_power(double base, int exponent) {
    int twos;
    wt_wide factor = {split_mantissa(base, &twos), 0};
    wt_wide product = {1, 0};
    for (int left = exponent < 0 ? -exponent : exponent; left > 0; left /= 2) {
        if (left % 2) {
            product = wt_wide_multiply(product, factor);
        }
        factor = wt_wide_multiply(factor, factor);
    }
    if (exponent < 0) {
        product = wt_wide_divide((wt_wide){1, 0}, product);
    }
    return times_power_of_two(product.high, twos * exponent);
}

// Neither is NaN, the base is not negative and the exponent is not zero.
static double unsigned_power(double base, double exponent) {
    if (base == 1) {
        return 1;
    }
    double limit = (base > 1) == (exponent > 0) ? INFINITY : 0;
    if (base == 0 || isinf(base)) {
        return limit;
    }
    if (exponent == 0.5) {
        return sqrt(base);
    }
    if (exponent == -1) {
        return 1 / base;
    }
    if (fabs(exponent) <= MULTIPLY_LIMIT && exponent == (int)exponent) {
        return whole_power(base, (int)exponent);
    }
    wt_wide logarithm = wide_log(base);
    if (fabs(logarithm.high * exponent) > EXP_LIMIT) {
        return limit;
    }
    return exp_of_wide(wt_wide_multiply(logarithm, (wt_wide){exponent, 0}));
}

double wt_pow(double base, double exponent) {
    if (exponent == 0 || base == 1) {
        return 1;
    }
    if (isunordered(base, exponent)) {
        return NAN;
    }
    if (exponent == 2) {
        return base * base;
    }
    if (!signbit(base)) {
        return unsigned_power(base, exponent);
    }
    bool whole = floor(exponent) == exponent;
    if (!whole && base != 0 && !isinf(base)) {
        return NAN;
    }
    double size = unsigned_power(-base, exponent);
    return whole && floor(exponent / 2) != exponent / 2 ? -size : size;
}
