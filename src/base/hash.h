// Hashes that are the same on every platform. Saves and replays store them, so they cannot change.
#ifndef WT_HASH_H
#define WT_HASH_H

#include <wits/base.h>

// A bijection in which each input bit affects every output bit (the SplitMix64 finaliser).
static inline uint64_t wt_scramble(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94D049BB133111EB);
    return bits ^ (bits >> 31);
}

// 2^64 divided by the golden ratio.
#define WT_GOLDEN UINT64_C(0x9E3779B97F4A7C15)

static inline uint64_t wt_hash_add(uint64_t hash, uint64_t word) {
    hash = (hash + word + 1) * WT_GOLDEN;
    return hash ^ (hash >> 32);
}

uint64_t wt_hash_bytes(uint64_t hash, const void *bytes, size_t size);

// The CRC-32 of zip and PNG. Start with 0.
uint32_t wt_crc32(uint32_t crc, const void *bytes, size_t size);

static inline uint64_t wt_double_bits(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static inline double wt_bits_double(uint64_t bits) {
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

#endif
