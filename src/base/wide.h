// Numbers of about 106 bits, each the unrounded sum of two doubles, for the elementary functions.
// All of this needs each operation rounded once, to nearest: no fused multiply-add, no x87.
#ifndef WT_WIDE_H
#define WT_WIDE_H

typedef struct wt_wide {
    double high;
    double low;
} wt_wide;

// The nearest whole number, for magnitudes under 2^51.
static inline double wt_nearest_whole(double x) {
    return (x + 0x1.8p52) - 0x1.8p52;
}

// Exact, given that `big` is zero or at least as large as `small`.
static inline wt_wide wt_ordered_sum(double big, double small) {
    double sum = big + small;
    return (wt_wide){sum, small - (sum - big)};
}

static inline wt_wide wt_exact_sum(double a, double b) {
    double sum = a + b;
    double share_of_b = sum - a;
    return (wt_wide){sum, (a - (sum - share_of_b)) + (b - share_of_b)};
}

// Two parts of 26 bits each, whose products are therefore exact.
static inline wt_wide wt_halves(double x) {
    double spread = x * (0x1p27 + 1);
    double high = spread - (spread - x);
    return (wt_wide){high, x - high};
}

// Exact, unless it comes near overflow or underflow.
static inline wt_wide wt_exact_product(double a, double b) {
    wt_wide x = wt_halves(a);
    wt_wide y = wt_halves(b);
    double product = a * b;
    double rest = ((x.high * y.high - product) + x.high * y.low) + x.low * y.high;
    return (wt_wide){product, rest + x.low * y.low};
}

static inline wt_wide wt_wide_add(wt_wide a, wt_wide b) {
    wt_wide sum = wt_exact_sum(a.high, b.high);
    return wt_ordered_sum(sum.high, sum.low + (a.low + b.low));
}

static inline wt_wide wt_wide_multiply(wt_wide a, wt_wide b) {
    wt_wide product = wt_exact_product(a.high, b.high);
    return wt_ordered_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

static inline wt_wide wt_wide_divide(wt_wide a, wt_wide b) {
    double quotient = a.high / b.high;
    wt_wide back = wt_exact_product(quotient, b.high);
    double remainder = ((a.high - back.high) - back.low) + (a.low - quotient * b.low);
    return wt_ordered_sum(quotient, remainder / b.high);
}

#endif
