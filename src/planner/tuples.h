// A set of short rows of numbers, numbered in the order in which they came. Empty when zeroed.
#ifndef WT_TUPLES_H
#define WT_TUPLES_H

#include "base/memory.h"

typedef struct wt_tuples {
    WT_ARRAY(uint32_t) cells; // Each row is its head, then its items.
    WT_ARRAY(uint32_t) starts;
    uint64_t *slots; // Half a hash above a row's number plus one.
    uint32_t slot_count;
} wt_tuples;

void wt_tuples_free(wt_tuples *tuples, const wits_allocator *allocator);
void wt_tuples_clear(wt_tuples *tuples);

// Rows with one head have one length. Gives WITS_NONE if the row is absent.
uint32_t wt_tuples_find(const wt_tuples *tuples, uint32_t head, const uint32_t *items,
                        uint32_t count);

// Finds or adds. Gives WITS_NONE if memory runs out. `items` does not point into the set.
uint32_t wt_tuples_add(wt_tuples *tuples, const wits_allocator *allocator, uint32_t head,
                       const uint32_t *items, uint32_t count);

static inline uint32_t wt_tuples_count(const wt_tuples *tuples) {
    return tuples->starts.count;
}

static inline uint32_t wt_tuple_head(const wt_tuples *tuples, uint32_t row) {
    return tuples->cells.items[tuples->starts.items[row]];
}

// Good until the next row is added.
static inline const uint32_t *wt_tuple_items(const wt_tuples *tuples, uint32_t row) {
    return tuples->cells.items + tuples->starts.items[row] + 1;
}

#endif
