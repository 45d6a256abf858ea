// Sine, cosine and tangent: take out whole quarter turns, then sum Taylor series on the rest.
#include "base/maths.h"

#include <math.h>

#include "base/compiler.h"
#include "base/hash.h"
#include "base/wide.h"

// Under this, sin x and tan x round to x.
#define NEGLIGIBLE_ANGLE 0x1p-27

// An angle as `quarters` times pi/2, plus a rest of at most about pi/4 either way.
typedef struct reduced_angle {
    wt_wide rest;
    uint32_t quarters; // Only the low two bits count.
} reduced_angle;

// The 32 bits of 2/pi that start `place` bits after the point.
static uint32_t two_over_pi_bits(int place) {
    static const uint32_t words[] = {
        0,          0,          0xA2F9836E, 0x4E441529, 0xFC2757D1, 0xF534DDC0, 0xDB629599,
        0x3C439041, 0xFE5163AB, 0xDEBBC561, 0xB7246E3A, 0x424DD2E0, 0x06492EEA, 0x09D1921C,
        0xFE1DEB1C, 0xB129A73E, 0xE88235F5, 0x2EBB4484, 0xE99C7026, 0xB45F7E41, 0x3991D639,
        0x835339F4, 0x9C845F8B, 0xBDF9283B, 0x1FF897FF, 0xDE05980F, 0xEF2F118B, 0x5A0A6D1F,
        0x6D367ECF, 0x27CB09B7, 0x4F463F66, 0x9E5FEA2D, 0x7527BAC7, 0xEBE5F17B, 0x3D0739F7,
        0x8A5292EA, 0x6BFB5FB1, 0x1F8D5D08, 0x56033046, 0xFC7B6BAB,
    };
    int at = place + 64; // Past the two words before the point.
    uint64_t both = (uint64_t)words[at / 32] << 32 | words[at / 32 + 1];
    return (uint32_t)(both >> (32 - at % 32));
}

enum {
    TURN_WORDS = 6
};

// `radians` times 2/pi, modulo 4, with 190 bits after the point and the lowest word first.
// Earlier bits of 2/pi would only add whole turns, so one window of it is enough.
static void count_quarters(double radians, uint32_t quarters[TURN_WORDS]) {
    uint64_t bits = wt_double_bits(radians);
    int exponent = (int)(bits >> 52) - 1075;
    const uint32_t mantissa[2] = {(uint32_t)bits, (uint32_t)(bits >> 32 & 0xFFFFF) | 0x100000};
    memset(quarters, 0, TURN_WORDS * sizeof *quarters);
    for (int half = 0; half < 2; half++) {
        uint64_t carry = 0;
        for (int i = 0; i + half < TURN_WORDS; i++) {
            uint64_t word = two_over_pi_bits(exponent + 190 - 32 * (i + 1));
            carry += word * mantissa[half] + quarters[i + half];
            quarters[i + half] = (uint32_t)carry;
            carry >>= 32;
        }
    }
}

// For any finite angle of at least 1/2 either way.
static WT_NOINLINE reduced_angle reduce_exactly(double radians) {
    static const wt_wide half_pi = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};
    uint32_t words[TURN_WORDS];
    count_quarters(fabs(radians), words);
    uint32_t top = words[TURN_WORDS - 1];
    uint32_t quarters = (top + (1U << 29)) >> 30;

    // Past half a quarter, the complement measures back from the next one.
    bool backward = (top >> 29 & 1) != 0;
    wt_wide fraction = {0, 0};
    double unit = 0x1p-190;
    for (int i = 0; i < TURN_WORDS; i++) {
        uint32_t word = backward ? ~words[i] : words[i];
        word &= i == TURN_WORDS - 1 ? 0x3FFFFFFF : 0xFFFFFFFF;
        fraction = wt_wide_add(fraction, (wt_wide){word * unit, 0});
        unit *= 0x1p32;
    }
    wt_wide rest = wt_wide_multiply(fraction, half_pi);
    if (backward != (radians < 0)) {
        rest = (wt_wide){-rest.high, -rest.low};
    }
    return (reduced_angle){rest, radians < 0 ? 0 - quarters : quarters};
}

WT_INLINE reduced_angle reduce(double radians) {
    // pi/2 in three parts. The first two have 33 bits, so their multiples here are exact.
    static const double parts[] = {0x1.921fb54400000p+0, 0x1.0b4611a600000p-34,
                                   0x1.3198a2e037073p-69};
    if (WT_LIKELY(fabs(radians) < 0x1p20)) {
        double quarters = wt_nearest_whole(radians * (2 / WT_PI));
        wt_wide rest = wt_ordered_sum(radians - quarters * parts[0], -quarters * parts[1]);
        rest = wt_ordered_sum(rest.high, rest.low - quarters * parts[2]);
        // The error is about 2^-118 a quarter, which only a far smaller rest could feel.
        if (WT_LIKELY(fabs(rest.high) >= fabs(quarters) * 0x1p-56)) {
            return (reduced_angle){rest, (uint32_t)(int32_t)quarters};
        }
    }
    return isfinite(radians) ? reduce_exactly(radians) : (reduced_angle){{NAN, NAN}, 0};
}

// Terms are grouped in twos, so that they can be worked out side by side.
WT_INLINE wt_wide sine_series(wt_wide x) {
    double x2 = x.high * x.high;
    double x4 = x2 * x2;
    double early = (1.0 / 120 - x2 * (1.0 / 5040)) + x4 * (1.0 / 362880 - x2 * (1.0 / 39916800));
    double late = (1.0 / 6227020800 - x2 * (1.0 / 1307674368000)) + x4 * (1.0 / 355687428096000);
    double cube = x.high * x2;
    double small = cube * x2 * (early + x4 * x4 * late) + x.low * (1 - 0.5 * x2);
    return (wt_wide){x.high, small - cube * (1.0 / 6)};
}

WT_INLINE wt_wide cosine_series(wt_wide x) {
    double x2 = x.high * x.high;
    double x4 = x2 * x2;
    double early = (1.0 / 24 - x2 * (1.0 / 720)) + x4 * (1.0 / 40320 - x2 * (1.0 / 3628800));
    double late = (1.0 / 479001600 - x2 * (1.0 / 87178291200)) + x4 * (1.0 / 20922789888000);
    wt_wide start = wt_ordered_sum(1, -0.5 * x2);
    return (wt_wide){start.high, (start.low - x.high * x.low) + x4 * (early + x4 * x4 * late)};
}

// Without a branch, as the quarter of an angle is hard to predict.
static inline double signed_for_quarter(wt_wide value, uint32_t quarters) {
    return wt_bits_double(wt_double_bits(value.high + value.low) ^ (uint64_t)(quarters & 2) << 62);
}

WT_INLINE double sine_at(wt_wide rest, uint32_t quarters) {
    return signed_for_quarter(quarters & 1 ? cosine_series(rest) : sine_series(rest), quarters);
}

double wt_sin(double radians) {
    if (fabs(radians) < NEGLIGIBLE_ANGLE) {
        return radians;
    }
    reduced_angle angle = reduce(radians);
    return sine_at(angle.rest, angle.quarters);
}

double wt_cos(double radians) {
    reduced_angle angle = reduce(radians);
    return sine_at(angle.rest, angle.quarters + 1);
}

double wt_tan(double radians) {
    if (fabs(radians) < NEGLIGIBLE_ANGLE) {
        return radians;
    }
    reduced_angle angle = reduce(radians);
    wt_wide sine = sine_series(angle.rest);
    wt_wide cosine = cosine_series(angle.rest);
    sine = wt_ordered_sum(sine.high, sine.low);
    cosine = wt_ordered_sum(cosine.high, cosine.low);
    if (angle.quarters & 1) {
        return -wt_wide_divide(cosine, sine).high;
    }
    return wt_wide_divide(sine, cosine).high;
}
