// Whole numbers just large enough to convert any double to or from decimal exactly.
#ifndef WT_BIGNUM_H
#define WT_BIGNUM_H

#include <wits/base.h>

// 3072 bits. Nothing checks for overflow: callers bound their inputs.
enum {
    WT_BIGNUM_WORDS = 96
};

typedef struct wt_bignum {
    int count;                       // The top word is never zero.
    uint32_t words[WT_BIGNUM_WORDS]; // Lowest first.
} wt_bignum;

void wt_bignum_set(wt_bignum *number, uint64_t value);
int wt_bignum_bit_length(const wt_bignum *number);

// Below, at or above zero as `a` is below, at or above `b`.
int wt_bignum_compare(const wt_bignum *a, const wt_bignum *b);

// `factor` is not zero.
void wt_bignum_multiply_add(wt_bignum *number, uint32_t factor, uint32_t addend);

// Multiplies by 2^twos times 5^fives. A negative power counts as zero.
void wt_bignum_scale(wt_bignum *number, int twos, int fives);

// `a` is at least `b`. `difference` may be `a`.
void wt_bignum_subtract(wt_bignum *difference, const wt_bignum *a, const wt_bignum *b);

// Leaves the remainder in `number`. By repeated subtraction, so only for a quotient of one digit.
uint32_t wt_bignum_take_digit(wt_bignum *number, const wt_bignum *divisor);

#endif
