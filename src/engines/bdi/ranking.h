// An ordered set in a heap, which also says how many entries come before a key.
#ifndef WT_BDI_RANKING_H
#define WT_BDI_RANKING_H

#include "base/heap.h"

// Its fields count in this order. No two entries of a ranking have the same key.
typedef struct bdi_rank_key {
    uint32_t group;
    int64_t value;
    uint64_t tie;
} bdi_rank_key;

// A ranking is a reference to its root entry, or 0. Entries do not count against the heap's cap.
typedef struct bdi_ranked {
    bdi_rank_key key;
    wt_ref item;
    uint32_t count;  // Of itself and those below it.
    wt_ref below[2]; // Those with lesser keys, and with greater.
} bdi_ranked;

// Where a key is, or would go.
typedef struct bdi_rank {
    uint32_t lesser;          // How many entries have a lesser key,
    const bdi_ranked *before; // and the last of them, or NULL.
    const bdi_ranked *next;   // The first of the others, or NULL if that is in another group.
} bdi_rank;

bdi_rank wt_bdi_rank(const wt_heap *heap, wt_ref root, bdi_rank_key key);

// The next entry of the same group, or NULL.
static inline const bdi_ranked *bdi_ranked_after(const wt_heap *heap, wt_ref root,
                                                 bdi_rank_key key) {
    key.tie++;
    return wt_bdi_rank(heap, root, key).next;
}

// Sets `*entry`, which is good until it is removed. A failure changes nothing.
wits_status wt_bdi_add_ranked(wt_heap *heap, wt_ref *root, bdi_rank_key key, wt_ref item,
                              wt_ref *entry);

// The key must be there.
void wt_bdi_remove_ranked(wt_heap *heap, wt_ref *root, bdi_rank_key key);

void wt_bdi_clear_ranking(wt_heap *heap, wt_ref *root);

#endif
