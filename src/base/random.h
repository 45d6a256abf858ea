// A seeded stream of random numbers (SplitMix64), the same on every platform.
#ifndef WT_RANDOM_H
#define WT_RANDOM_H

#include "base/hash.h"

typedef struct wt_random {
    uint64_t state;
} wt_random;

// Streams of one seed are unrelated to each other.
static inline wt_random wt_random_make(uint64_t seed, uint64_t stream) {
    return (wt_random){wt_scramble(wt_scramble(seed + WT_GOLDEN) + stream)};
}

static inline uint64_t wt_random_bits(wt_random *random) {
    random->state += WT_GOLDEN;
    return wt_scramble(random->state);
}

// At least 0 and under 1.
static inline double wt_random_unit(wt_random *random) {
    return (double)(wt_random_bits(random) >> 11) * 0x1p-53;
}

// At least 0 and under `limit`.
static inline uint32_t wt_random_below(wt_random *random, uint32_t limit) {
    return (uint32_t)((wt_random_bits(random) >> 32) * limit >> 32);
}

#endif
