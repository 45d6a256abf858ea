#include "planner/tuples.h"

#include "base/hash.h"

enum {
    FIRST_SLOTS = 64
};

void wt_tuples_free(wt_tuples *tuples, const wits_allocator *allocator) {
    WT_FREE_ARRAY(allocator, &tuples->cells);
    WT_FREE_ARRAY(allocator, &tuples->starts);
    wt_free(allocator, tuples->slots, tuples->slot_count * sizeof *tuples->slots);
    *tuples = (wt_tuples){0};
}

void wt_tuples_clear(wt_tuples *tuples) {
    if (tuples->starts.count) {
        memset(tuples->slots, 0, tuples->slot_count * sizeof *tuples->slots);
    }
    tuples->cells.count = tuples->starts.count = 0;
}

static bool grow_slots(wt_tuples *tuples, const wits_allocator *allocator) {
    uint32_t count = tuples->slot_count ? tuples->slot_count * 2 : FIRST_SLOTS;
    uint64_t *grown = count ? wt_calloc(allocator, count, sizeof *grown) : NULL;
    if (!grown) {
        return false;
    }
    for (uint32_t i = 0; i < tuples->slot_count; i++) {
        if (tuples->slots[i]) {
            uint32_t at = (uint32_t)(tuples->slots[i] >> 32) & (count - 1);
            while (grown[at]) {
                at = (at + 1) & (count - 1);
            }
            grown[at] = tuples->slots[i];
        }
    }
    wt_free(allocator, tuples->slots, tuples->slot_count * sizeof *grown);
    tuples->slots = grown;
    tuples->slot_count = count;
    return true;
}

WT_INLINE uint32_t hash_row(uint32_t head, const uint32_t *items, uint32_t count) {
    uint64_t hash = wt_hash_add(0, head);
    for (uint32_t i = 0; i < count; i++) {
        hash = wt_hash_add(hash, items[i]);
    }
    return (uint32_t)hash;
}

// The row's slot, or the empty one where it would go.
WT_INLINE uint64_t *probe(const wt_tuples *tuples, uint32_t hash, uint32_t head,
                          const uint32_t *items, uint32_t count) {
    for (uint32_t at = hash;; at++) {
        uint64_t *slot = &tuples->slots[at & (tuples->slot_count - 1)];
        if (!*slot) {
            return slot;
        }
        if (*slot >> 32 == hash && wt_tuple_head(tuples, (uint32_t)*slot - 1) == head) {
            const uint32_t *known = wt_tuple_items(tuples, (uint32_t)*slot - 1);
            uint32_t same = 0;
            while (same < count && known[same] == items[same]) {
                same++;
            }
            if (same == count) {
                return slot;
            }
        }
    }
}

uint32_t wt_tuples_find(const wt_tuples *tuples, uint32_t head, const uint32_t *items,
                        uint32_t count) {
    if (!tuples->slot_count) {
        return WITS_NONE;
    }
    return (uint32_t)*probe(tuples, hash_row(head, items, count), head, items, count) - 1;
}

uint32_t wt_tuples_add(wt_tuples *tuples, const wits_allocator *allocator, uint32_t head,
                       const uint32_t *items, uint32_t count) {
    if (tuples->starts.count >= tuples->slot_count / 8 * 5 && !grow_slots(tuples, allocator)) {
        return WITS_NONE;
    }
    uint32_t hash = hash_row(head, items, count);
    uint64_t *slot = probe(tuples, hash, head, items, count);
    if (!*slot) {
        if (!WT_RESERVE(allocator, &tuples->cells, (size_t)tuples->cells.count + count + 1) ||
            !WT_PUSH(allocator, &tuples->starts, tuples->cells.count)) {
            return WITS_NONE;
        }
        uint32_t *row = tuples->cells.items + tuples->cells.count;
        row[0] = head;
        for (uint32_t i = 0; i < count; i++) {
            row[i + 1] = items[i];
        }
        tuples->cells.count += count + 1;
        *slot = (uint64_t)hash << 32 | tuples->starts.count;
    }
    return (uint32_t)*slot - 1;
}
