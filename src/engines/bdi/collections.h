// Mutable sets, maps and queues. They lie in the agent's heap, and a term holds only a handle: an
// object whose class is the kind and whose cell is an id that is never used again.
#ifndef WT_BDI_COLLECTIONS_H
#define WT_BDI_COLLECTIONS_H

#include "engines/bdi/library_state.h"

// Each item is a term in a block of its own, with its variables numbered from 0. An item of a map
// is [Key,Value]. Sets and maps are in order, and a queue by priority is a binary heap.
typedef struct bdi_collection {
    uint64_t id;
    bdi_refs items;
    wt_ref next_reached; // These two are for reclaiming.
    bool reached;
    uint8_t kind;
    bool by_priority;
} bdi_collection;

enum {
    BDI_DEEPEST_COLLECTION = 4 // Of those within each other, when they are printed or sent.
};

static inline wt_ref *bdi_refs_of(const bdi_machine *m, const bdi_refs *refs) {
    return refs->block ? (wt_ref *)wt_at(m->heap, refs->block) + refs->first : NULL;
}

static inline wt_term bdi_item_at(const bdi_machine *m, const bdi_collection *collection,
                                  uint32_t index) {
    return wt_at(m->heap, bdi_refs_of(m, &collection->items)[index]);
}

static inline wt_term bdi_map_value(wt_term item) {
    return wt_first(wt_rest(item));
}

// The agent's own collection with this id, or 0.
wt_ref wt_bdi_find_collection(const bdi_machine *m, uint64_t id);

// NULL for any term but a handle to one of the agent's own.
bdi_collection *wt_bdi_collection_of(const bdi_machine *m, wt_term term);

// These fail as wt_heap_alloc does, and need no turn. An id must be above all earlier ones.
wits_status wt_bdi_new_collection(bdi_machine *m, bdi_collection model, bdi_collection **made);
// In a map it replaces the item with the same key.
wits_status wt_bdi_store_item(bdi_machine *m, bdi_collection *collection, wt_term item);
// Adds a sorted list without repeats to a set, moving the set's items only twice.
wits_status wt_bdi_add_sorted(bdi_machine *m, bdi_collection *set, wt_term list);

// Whether a set or a map has the key. `*index` is where it is, or would go.
bool wt_bdi_find_item(const bdi_machine *m, const bdi_collection *collection, wt_term key,
                      uint32_t *index);
// From a queue, only item 0 can be removed.
void wt_bdi_remove_item(bdi_machine *m, bdi_collection *collection, uint32_t index);
// Removes each item whose cell in `keep` is 0, or all if that is NULL.
void wt_bdi_keep_items(bdi_machine *m, bdi_collection *collection, const wt_cell *keep);

// Frees the collections that are not `reached`, and clears that mark on the rest.
void wt_bdi_sweep_collections(bdi_machine *m);

// Frees those that the agent can no longer reach, if enough has been added since the last time.
void wt_bdi_reclaim_collections(bdi_machine *m);

// Succeeds for each item of a set or a queue, or each key of a map, that `pattern` unifies with.
bdi_flow wt_bdi_offer_items(const bdi_call *call, const bdi_collection *collection,
                            wt_term pattern);

#endif
