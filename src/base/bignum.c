#include "base/bignum.h"

#include "base/compiler.h"

void wt_bignum_set(wt_bignum *number, uint64_t value) {
    for (number->count = 0; value; value >>= 32) {
        number->words[number->count++] = (uint32_t)value;
    }
}

int wt_bignum_bit_length(const wt_bignum *number) {
    int top = number->count - 1;
    return top < 0 ? 0 : 32 * top + (int)wt_highest_bit(number->words[top]) + 1;
}

int wt_bignum_compare(const wt_bignum *a, const wt_bignum *b) {
    if (a->count != b->count) {
        return a->count - b->count;
    }
    for (int i = a->count - 1; i >= 0; i--) {
        if (a->words[i] != b->words[i]) {
            return a->words[i] < b->words[i] ? -1 : 1;
        }
    }
    return 0;
}

void wt_bignum_multiply_add(wt_bignum *number, uint32_t factor, uint32_t addend) {
    uint64_t carry = addend;
    int count = number->count;
    for (int i = 0; i < count; i++) {
        carry += (uint64_t)number->words[i] * factor;
        number->words[i] = (uint32_t)carry;
        carry >>= 32;
    }
    if (carry) {
        number->words[number->count++] = (uint32_t)carry;
    }
}

void wt_bignum_scale(wt_bignum *number, int twos, int fives) {
    while (fives > 0) {
        uint32_t factor = 1;
        for (; fives > 0 && factor <= UINT32_MAX / 5; fives--) {
            factor *= 5;
        }
        wt_bignum_multiply_add(number, factor, 0);
    }
    if (twos > 0 && number->count > 0) {
        wt_bignum_multiply_add(number, 1U << twos % 32, 0);
        int shift = twos / 32;
        memmove(number->words + shift, number->words, (size_t)number->count * sizeof(uint32_t));
        memset(number->words, 0, (size_t)shift * sizeof(uint32_t));
        number->count += shift;
    }
}

void wt_bignum_subtract(wt_bignum *difference, const wt_bignum *a, const wt_bignum *b) {
    uint64_t borrow = 0;
    int a_count = a->count;
    int b_count = b->count;
    int count = 0;
    for (int i = 0; i < a_count; i++) {
        uint64_t word = a->words[i] - borrow - (i < b_count ? b->words[i] : 0);
        difference->words[i] = (uint32_t)word;
        borrow = word >> 63;
        count = (uint32_t)word ? i + 1 : count;
    }
    difference->count = count;
}

uint32_t wt_bignum_take_digit(wt_bignum *number, const wt_bignum *divisor) {
    uint32_t digit = 0;
    for (; wt_bignum_compare(number, divisor) >= 0; digit++) {
        wt_bignum_subtract(number, number, divisor);
    }
    return digit;
}
