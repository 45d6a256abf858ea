// A list of numbers for each key, all in one array. It is filled by saying the same thing twice:
//     for (wt_lists_open(&lists, region, keys); wt_lists_pass(&lists, region);) { wt_lists_add... }
// Afterwards, the region has failed or the lists are whole.
#ifndef WT_LISTS_H
#define WT_LISTS_H

#include "base/region.h"

typedef struct wt_lists {
    uint32_t *starts;
    uint32_t *items;
    uint32_t key_count;
    uint32_t passes;
} wt_lists;

typedef struct wt_range {
    const uint32_t *at;
    const uint32_t *end;
} wt_range;

static inline void wt_lists_open(wt_lists *lists, wt_region *region, uint32_t key_count) {
    *lists = (wt_lists){.starts = WT_NEW(region, uint32_t, (size_t)key_count + 2),
                        .key_count = key_count};
}

static inline bool wt_lists_pass(wt_lists *lists, wt_region *region) {
    if (lists->starts && lists->passes == 1) {
        for (uint32_t key = 0; key < lists->key_count; key++) {
            lists->starts[key + 2] += lists->starts[key + 1];
        }
        lists->items = WT_NEW(region, uint32_t, lists->starts[lists->key_count + 1]);
    }
    return lists->starts && !region->failed && lists->passes++ < 2;
}

static inline void wt_lists_add(wt_lists *lists, uint32_t key, uint32_t item) {
    if (lists->items) {
        lists->items[lists->starts[key + 1]++] = item;
    } else {
        lists->starts[key + 2]++;
    }
}

WT_INLINE wt_range wt_list(const wt_lists *lists, uint32_t key) {
    return (wt_range){lists->items + lists->starts[key], lists->items + lists->starts[key + 1]};
}

WT_INLINE uint32_t wt_range_count(wt_range range) {
    return (uint32_t)(range.end - range.at);
}

// Runs a statement with `*name.at` as each number in turn.
#define WT_EACH(name, range) for (wt_range name = (range); (name).at != (name).end; (name).at++)

#endif
