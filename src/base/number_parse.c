// Decimal text to the nearest double.
#include "base/number.h"

#include <math.h>

#include "base/bignum.h"
#include "base/compiler.h"
#include "base/hash.h"
#include "base/text.h"

enum {
    // A point halfway between doubles has at most 768 digits, so later ones only break a tie.
    DECIDING_DIGITS = 800,
    // The most that always fit 64 bits.
    WORD_DIGITS = 19
};

// The number 0.d1d2... times ten to the `exponent`, where neither end digit is zero.
typedef struct numeral {
    const char *first; // NULL for zero. There may be a dot among the digits.
    int64_t count;
    int64_t exponent;
} numeral;

static size_t read_sign(const char *text, size_t length, bool *negative) {
    *negative = length > 0 && text[0] == '-';
    return *negative || (length > 0 && text[0] == '+');
}

static size_t read_digits(const char *text, size_t length, numeral *read) {
    size_t at = 0;
    bool after_dot = false;
    int64_t since_first = 0;
    for (; at < length && (wt_is_digit(text[at]) || (text[at] == '.' && !after_dot)); at++) {
        if (text[at] == '.') {
            after_dot = true;
        } else if (text[at] == '0' && !read->first) {
            read->exponent -= after_dot;
        } else {
            read->first = read->first ? read->first : text + at;
            read->exponent += !after_dot;
            since_first++;
            read->count = text[at] == '0' ? read->count : since_first;
        }
    }
    return at == 1 && after_dot ? 0 : at;
}

static size_t read_exponent(const char *text, size_t length, numeral *read) {
    if (length == 0 || wt_lower(text[0]) != 'e') {
        return 0;
    }
    bool negative;
    size_t start = 1 + read_sign(text + 1, length - 1, &negative);
    size_t at = start;
    int64_t exponent = 0;
    for (; at < length && wt_is_digit(text[at]); at++) {
        // No text is long enough for its zeros to make up for a larger one.
        exponent = WT_MIN(exponent * 10 + (text[at] - '0'), INT64_MAX / 100);
    }
    read->exponent += negative ? -exponent : exponent;
    return at == start ? 0 : at;
}

static uint32_t next_digit(const char **cursor) {
    *cursor += **cursor == '.';
    return (uint32_t)(*(*cursor)++ - '0');
}

// Where the digits and the power of ten are both exact doubles, one operation rounds correctly.
static bool convert_quickly(numeral read, double *number) {
    int64_t tens = read.exponent - read.count;
    if (read.count > WORD_DIGITS || tens < -WT_LAST_EXACT_TEN || tens > WT_LAST_EXACT_TEN) {
        return false;
    }
    uint64_t whole = 0;
    for (int64_t i = 0; i < read.count; i++) {
        whole = whole * 10 + next_digit(&read.first);
    }
    double scale = wt_power_of_ten((int)(tens < 0 ? -tens : tens));
    *number = tens < 0 ? (double)whole / scale : (double)whole * scale;
    return whole <= UINT64_C(1) << 53;
}

// Rounds top / bottom times 2^twos to the nearest double, ties to even, by long division.
static double round_fraction(wt_bignum *top, wt_bignum *bottom, int twos) {
    int lead = wt_bignum_bit_length(top) - wt_bignum_bit_length(bottom);
    wt_bignum_scale(top, -lead, 0);
    wt_bignum_scale(bottom, lead, 0);
    int exponent = twos + lead;
    if (wt_bignum_compare(top, bottom) < 0) {
        wt_bignum_scale(top, 1, 0);
        exponent--;
    }
    if (exponent > 1023) {
        return INFINITY;
    }
    // The fraction is now from 1 to 2. Take one bit more than the double can keep.
    int normal_exponent = WT_MAX(exponent, -1022);
    uint64_t bits = 0;
    for (int place = exponent; place >= normal_exponent - 53; place--) {
        bits = bits * 2 + wt_bignum_take_digit(top, bottom);
        wt_bignum_multiply_add(top, 2, 0);
    }
    bool round_up = (bits & 1) && (top->count > 0 || (bits & 2));
    // The leading bit, and any carry from rounding, add to the exponent field.
    return wt_bits_double(((uint64_t)(normal_exponent + 1022) << 52) + bits / 2 + round_up);
}

static double convert_exactly(numeral read) {
    if (read.exponent > 309 || read.exponent < -323) {
        return read.exponent > 0 ? INFINITY : 0;
    }
    wt_bignum top;
    wt_bignum bottom;
    wt_bignum_set(&top, 0);
    wt_bignum_set(&bottom, 1);
    int count = (int)WT_MIN(read.count, DECIDING_DIGITS);
    for (int i = 0; i < count; i++) {
        wt_bignum_multiply_add(&top, 10, next_digit(&read.first));
    }
    if (read.count > count) {
        wt_bignum_multiply_add(&top, 10, 1); // Stands for the rest, which is above zero.
        count++;
    }
    int tens = (int)read.exponent - count;
    wt_bignum_scale(&top, 0, tens);
    wt_bignum_scale(&bottom, 0, -tens);
    return round_fraction(&top, &bottom, tens);
}

size_t wt_parse_number(const char *text, size_t length, double *number) {
    if (length == 0) {
        return 0;
    }
    bool negative;
    numeral read = {0};
    size_t at = read_sign(text, length, &negative);
    size_t digits = read_digits(text + at, length - at, &read);
    if (digits == 0) {
        return 0;
    }
    at += digits;
    at += read_exponent(text + at, length - at, &read);
    double size = 0;
    if (read.first && !convert_quickly(read, &size)) {
        size = convert_exactly(read);
    }
    *number = negative ? -size : size;
    return at;
}

bool wt_parse_integer(const char *text, size_t length, int64_t *number) {
    bool negative;
    size_t at = read_sign(text, length, &negative);
    if (at == length) {
        return false;
    }
    uint64_t limit = (uint64_t)INT64_MAX + negative;
    uint64_t size = 0;
    for (; at < length; at++) {
        uint64_t digit = (uint64_t)(text[at] - '0');
        if (!wt_is_digit(text[at]) || size > (limit - digit) / 10) {
            return false;
        }
        size = size * 10 + digit;
    }
    *number = negative && size > 0 ? -(int64_t)(size - 1) - 1 : (int64_t)size;
    return true;
}
