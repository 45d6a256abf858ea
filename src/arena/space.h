// A spatial index of up to 64 points, whose answers are sets of bits. Each axis is cut into bands,
// and for each band it keeps the points that lie before it. So any box costs four look-ups.
#ifndef WT_ARENA_SPACE_H
#define WT_ARENA_SPACE_H

#include "arena/vector.h"
#include "base/compiler.h"

enum {
    WT_SET_SIZE = 64,
    WT_BANDS = 255
};

static inline uint64_t wt_bit(uint32_t index) {
    return UINT64_C(1) << index;
}

static inline uint64_t wt_first_bits(uint32_t count) {
    return count >= WT_SET_SIZE ? UINT64_MAX : wt_bit(count) - 1;
}

// Removes and returns the lowest member of a set that is not empty.
static inline uint32_t wt_pop_bit(uint64_t *set) {
    uint32_t index = wt_lowest_bit(*set);
    *set &= *set - 1;
    return index;
}

static inline uint32_t wt_count_bits(uint64_t set) {
    uint32_t count = 0;
    for (; set; set &= set - 1) {
        count++;
    }
    return count;
}

typedef struct wt_bands {
    uint64_t before[WT_BANDS + 1];
    uint8_t band_of[WT_SET_SIZE];
} wt_bands;

typedef struct wt_space {
    float bands_per_unit;
    wt_bands x;
    wt_bands y;
} wt_space;

// Every point starts at the origin. `extent` is the longer side of the world.
static inline void wt_space_init(wt_space *space, float extent) {
    *space = (wt_space){.bands_per_unit = WT_BANDS / extent};
    for (uint32_t band = 1; band <= WT_BANDS; band++) {
        space->x.before[band] = space->y.before[band] = UINT64_MAX;
    }
}

static inline int32_t wt_space_band(const wt_space *space, float at) {
    int32_t band = (int32_t)(at * space->bands_per_unit);
    return WT_MIN(WT_MAX(band, 0), WT_BANDS - 1);
}

static inline void wt_bands_move(wt_bands *axis, uint32_t point, int32_t band) {
    int32_t last = WT_MAX(band, axis->band_of[point]);
    for (int32_t crossed = WT_MIN(band, axis->band_of[point]) + 1; crossed <= last; crossed++) {
        axis->before[crossed] ^= wt_bit(point);
    }
    axis->band_of[point] = (uint8_t)band;
}

static inline void wt_space_move(wt_space *space, uint32_t point, wt_vector place) {
    wt_bands_move(&space->x, point, wt_space_band(space, place.x));
    wt_bands_move(&space->y, point, wt_space_band(space, place.y));
}

// Every point within `reach` of `place`, and some that are a little further.
static inline uint64_t wt_space_near(const wt_space *space, wt_vector place, float reach) {
    return space->x.before[wt_space_band(space, place.x + reach) + 1] &
           ~space->x.before[wt_space_band(space, place.x - reach)] &
           space->y.before[wt_space_band(space, place.y + reach) + 1] &
           ~space->y.before[wt_space_band(space, place.y - reach)];
}

#endif
