// A double to the shortest decimal text that reads back as it.
#include "base/number.h"

#include <math.h>

#include "base/bignum.h"
#include "base/compiler.h"
#include "base/hash.h"

double wt_power_of_ten(int exponent) {
    static const double powers[WT_LAST_EXACT_TEN + 1] = {
        1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
        1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    return powers[exponent];
}

// Returns the digits written, with no terminator.
static int write_whole(uint64_t whole, char *text) {
    int count = 1;
    for (uint64_t rest = whole; rest >= 10; rest /= 10) {
        count++;
    }
    for (int i = count - 1; i >= 0; i--, whole /= 10) {
        text[i] = (char)('0' + whole % 10);
    }
    return count;
}

// `whole` times ten to the `tens`.
static wt_decimal decimal_of(uint64_t whole, int tens) {
    for (; whole % 10000 == 0; whole /= 10000) {
        tens += 4;
    }
    for (; whole % 10 == 0; whole /= 10) {
        tens++;
    }
    wt_decimal decimal = {0};
    decimal.count = write_whole(whole, decimal.digits);
    decimal.exponent = decimal.count + tens;
    return decimal;
}

// No two decimals of up to 15 digits read as one double, so one that reads back is the shortest.
static bool find_short_decimal(double number, wt_decimal *decimal) {
    if (number < 0x1p53 && number == (double)(int64_t)number) {
        *decimal = decimal_of((uint64_t)number, 0);
        return true;
    }
    for (int places = WT_LAST_EXACT_TEN; places > 0; places--) {
        double scale = wt_power_of_ten(places);
        if (number * scale < 1e15) {
            int64_t whole = (int64_t)(number * scale + 0.5);
            if ((double)whole / scale != number) {
                return false;
            }
            *decimal = decimal_of((uint64_t)whole, -places);
            return true;
        }
    }
    return false;
}

// A double and the range that reads back as it, all as multiples of 1/unit.
typedef struct rounding_range {
    wt_bignum value;
    wt_bignum below;
    wt_bignum above;
    wt_bignum unit;
    int ends_count; // 1 if a tie reads back as this double, or else 0.
} rounding_range;

// Scales the number to under 1, and returns the power of ten that it was divided by.
static int make_range(double number, rounding_range *range) {
    uint64_t bits = wt_double_bits(number);
    int field = (int)(bits >> 52);
    uint64_t fraction = bits << 12 >> 12;
    uint64_t mantissa = fraction | (uint64_t)(field > 0) << 52;
    int twos = WT_MAX(field, 1) - 1075;
    range->ends_count = mantissa % 2 == 0;

    // Counted in quarter steps, because steps are half as long just under a power of two.
    wt_bignum_set(&range->value, mantissa * 4);
    wt_bignum_set(&range->below, fraction == 0 && field > 1 ? 1 : 2);
    wt_bignum_set(&range->above, 2);
    wt_bignum_set(&range->unit, 4);

    const double log10_of_two = 0.30102999566398120;
    int tens = (int)floor((twos + (int)wt_highest_bit(mantissa) + 1) * log10_of_two) + 1;
    wt_bignum_scale(&range->value, twos - tens, -tens);
    wt_bignum_scale(&range->below, twos - tens, -tens);
    wt_bignum_scale(&range->above, twos - tens, -tens);
    wt_bignum_scale(&range->unit, tens - twos, tens);
    return tens;
}

// Takes digits until stopping there, or one higher, falls in the range.
static wt_decimal find_any_decimal(double number) {
    rounding_range range;
    int tens = make_range(number, &range);
    uint64_t whole = 0;
    for (;;) {
        wt_bignum_multiply_add(&range.value, 10, 0);
        wt_bignum_multiply_add(&range.below, 10, 0);
        wt_bignum_multiply_add(&range.above, 10, 0);
        whole = whole * 10 + wt_bignum_take_digit(&range.value, &range.unit);
        tens--;

        wt_bignum to_next;
        wt_bignum_subtract(&to_next, &range.unit, &range.value);
        bool down_fits = wt_bignum_compare(&range.value, &range.below) < range.ends_count;
        bool up_fits = wt_bignum_compare(&to_next, &range.above) < range.ends_count;
        if (down_fits && up_fits) {
            int nearer = wt_bignum_compare(&range.value, &to_next);
            up_fits = nearer > 0 || (nearer == 0 && whole % 2 == 1);
        }
        if (down_fits || up_fits) {
            return decimal_of(whole + up_fits, tens);
        }
    }
}

wt_decimal wt_shortest_decimal(double number) {
    wt_decimal decimal;
    return find_short_decimal(number, &decimal) ? decimal : find_any_decimal(number);
}

// Writes the digits with `point` of them before the dot, padding with zeros. Returns the end.
static char *write_positional(const wt_decimal *decimal, int point, char *out) {
    for (int i = WT_MIN(point - 1, 0); i < WT_MAX(decimal->count, point); i++) {
        if (i == point) {
            *out++ = '.';
        }
        *out++ = (char)(i >= 0 && i < decimal->count ? decimal->digits[i] : '0');
    }
    return out;
}

static char *write_decimal(wt_decimal decimal, char *out) {
    if (decimal.exponent > -6 && decimal.exponent <= 21) {
        return write_positional(&decimal, decimal.exponent, out);
    }
    int tens = decimal.exponent - 1;
    out = write_positional(&decimal, 1, out);
    *out++ = 'e';
    *out++ = tens < 0 ? '-' : '+';
    return out + write_whole((uint64_t)(tens < 0 ? -tens : tens), out);
}

size_t wt_format_number(double number, char text[WT_NUMBER_TEXT]) {
    char *out = text;
    if (number < 0) {
        *out++ = '-';
    }
    if (isfinite(number) && number != 0) {
        out = write_decimal(wt_shortest_decimal(fabs(number)), out);
    } else {
        const char *word = number == 0 ? "0" : isnan(number) ? "NaN" : "Infinity";
        while (*word) {
            *out++ = *word++;
        }
    }
    *out = '\0';
    return (size_t)(out - text);
}
