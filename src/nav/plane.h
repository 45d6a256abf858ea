// A grid as bits, a line after a line, so that 64 cells of a line are tested at once.
#ifndef WT_NAV_PLANE_H
#define WT_NAV_PLANE_H

#include <stdbool.h>

#include "base/compiler.h"

// Lines follow each other without alignment, and walls surround them, so a step in any direction
// is one addition and a scan needs no bounds check.
typedef struct wt_plane {
    uint64_t *walls;
    // Where a straight run must stop, going forward and going back: at a wall, or at a cell
    // beside which a wall has just ended, since a shortest path may turn there.
    uint64_t *stops_forward;
    uint64_t *stops_back;
    int32_t stride; // Bits from one line to the next.
    int32_t origin; // The bit of the first cell.
    int32_t words;  // In each of the three arrays.
} wt_plane;

static inline int32_t wt_plane_index(const wt_plane *plane, int32_t along, int32_t line) {
    return plane->origin + line * plane->stride + along;
}

static inline bool wt_bit_at(const uint64_t *bits, int32_t index) {
    return bits[index >> 6] >> (index & 63) & 1;
}

// The 64 bits that start at `index`.
static inline uint64_t wt_bits_from(const uint64_t *bits, int32_t index) {
    const uint64_t *word = bits + (index >> 6);
    int32_t shift = index & 63;
    return word[0] >> shift | word[1] << 1 << (63 - shift);
}

// How many clear bits lie in a row from `index`, going by `sign`: 1 or -1. It may stop counting
// once it is past `enough`.
WT_INLINE int32_t wt_clear_run(const uint64_t *bits, int32_t index, int32_t sign, int32_t enough) {
    int32_t run = 0;
    for (; run <= enough; run += 64) {
        uint64_t window = wt_bits_from(bits, sign > 0 ? index + run : index - run - 63);
        if (window) {
            return run + (int32_t)(sign > 0 ? wt_lowest_bit(window) : 63 - wt_highest_bit(window));
        }
    }
    return run;
}

#endif
