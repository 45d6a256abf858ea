// Sets of states, as bits.
#ifndef WT_CHART_SETS_H
#define WT_CHART_SETS_H

#include <wits/base.h>

#include "base/compiler.h"

enum {
    WT_CHART_MOST_STATES = 16384, // So that a set fits on the C stack.
    WT_CHART_MOST_WORDS = WT_CHART_MOST_STATES / 64
};

static inline bool wt_set_has(const uint64_t *set, uint32_t member) {
    return set[member / 64] >> member % 64 & 1;
}

static inline void wt_set_add(uint64_t *set, uint32_t member) {
    set[member / 64] |= UINT64_C(1) << member % 64;
}

static inline void wt_set_remove(uint64_t *set, uint32_t member) {
    set[member / 64] &= ~(UINT64_C(1) << member % 64);
}

// Most charts have one word, for which a call of memset would cost more than the rest of a step.
static inline void wt_set_clear(uint64_t *set, uint32_t words) {
    set[0] = 0;
    if (WT_UNLIKELY(words > 1)) {
        memset(set, 0, words * sizeof *set);
    }
}

static inline bool wt_sets_meet(const uint64_t *a, const uint64_t *b, uint32_t words) {
    uint32_t word = 0;
    do {
        if (a[word] & b[word]) {
            return true;
        }
    } while (++word < words);
    return false;
}

// The lowest member from `from` on, if it is under `end`. Otherwise something not under `end`.
static inline uint32_t wt_set_next(const uint64_t *set, uint32_t from, uint32_t end) {
    for (; from < end; from = (from | 63) + 1) {
        // NOLINTNEXTLINE(clang-analyzer-core.Undefined*): the cleared words cover every state
        uint64_t rest = set[from / 64] >> from % 64;
        if (rest) {
            return from + wt_lowest_bit(rest);
        }
    }
    return end;
}

// The highest member under `end`, if it is above `floor`. Otherwise something not above `floor`.
static inline uint32_t wt_set_previous(const uint64_t *set, uint32_t floor, uint32_t end) {
    for (; end > floor + 1; end = (end - 1) & ~63U) {
        uint32_t last = end - 1;
        uint64_t rest = set[last / 64] << (63 - last % 64);
        if (rest) {
            return last - (63 - wt_highest_bit(rest));
        }
    }
    return floor;
}

// Sees members that are added ahead of it.
#define WT_FOR_MEMBERS(member, set, from, end)                                                     \
    for (uint32_t member = wt_set_next(set, from, end); (member) < (end);                          \
         (member) = wt_set_next(set, (member) + 1, end))

#endif
