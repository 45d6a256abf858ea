#include "engines/bdi/collections.h"

static void free_refs(bdi_machine *m, bdi_refs *refs) {
    if (refs->block) {
        wt_heap_free_uncounted(m->heap, refs->block, refs->capacity * sizeof(wt_ref));
    }
    *refs = (bdi_refs){0};
}

static wits_status move_refs(bdi_machine *m, bdi_refs *refs, uint32_t extra) {
    bdi_refs moved = {.count = refs->count, .capacity = WT_MAX(2 * (refs->count + extra), 4)};
    wits_status status =
        wt_heap_alloc_uncounted(m->heap, moved.capacity * sizeof(wt_ref), &moved.block);
    if (status == WITS_OK) {
        if (refs->block) {
            memcpy(wt_at(m->heap, moved.block), bdi_refs_of(m, refs), refs->count * sizeof(wt_ref));
        }
        free_refs(m, refs);
        *refs = moved;
    }
    return status;
}

static wits_status reserve_refs(bdi_machine *m, bdi_refs *refs, uint32_t extra) {
    return refs->first + refs->count + extra <= refs->capacity ? WITS_OK
                                                               : move_refs(m, refs, extra);
}

// The block is not counted against the cap, so it must stay in proportion to what is.
static void trim_refs(bdi_machine *m, bdi_refs *refs) {
    if (refs->count == 0) {
        free_refs(m, refs);
    } else if (refs->count < refs->capacity / 8) {
        move_refs(m, refs, 0);
    }
}

static wits_status keep_item(bdi_machine *m, wt_term item, wt_ref *ref) {
    wits_status status = wt_heap_alloc(m->heap, wt_bytes(item), ref);
    if (status == WITS_OK) {
        memcpy(wt_at(m->heap, *ref), item, wt_bytes(item));
        bdi_library_of(m)->bytes += (uint32_t)wt_heap_block_size(wt_bytes(item));
    }
    return status;
}

static void free_item(bdi_machine *m, wt_ref ref) {
    size_t size = wt_bytes(wt_at(m->heap, ref));
    bdi_library_of(m)->bytes -= (uint32_t)wt_heap_block_size(size);
    wt_heap_free(m->heap, ref, size);
}

wt_ref wt_bdi_find_collection(const bdi_machine *m, uint64_t id) {
    const bdi_library *library = bdi_library_of(m);
    for (uint32_t low = 0, high = library ? library->collections.count : 0; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        wt_ref ref = bdi_refs_of(m, &library->collections)[middle];
        const bdi_collection *collection = wt_at(m->heap, ref);
        if (collection->id == id) {
            return ref;
        }
        low = collection->id < id ? middle + 1 : low;
        high = collection->id < id ? high : middle;
    }
    return 0;
}

bdi_collection *wt_bdi_collection_of(const bdi_machine *m, wt_term term) {
    bdi_collection *collection =
        bdi_class_of(term) ? wt_at_or_null(m->heap, wt_bdi_find_collection(m, term[1])) : NULL;
    return collection && collection->kind == bdi_class_of(term) ? collection : NULL;
}

wits_status wt_bdi_new_collection(bdi_machine *m, bdi_collection model, bdi_collection **made) {
    bdi_library *library = bdi_library_of(m);
    wt_ref ref = 0;
    wits_status status = reserve_refs(m, &library->collections, 1);
    status = status == WITS_OK ? wt_heap_alloc(m->heap, sizeof model, &ref) : status;
    if (status == WITS_OK) {
        bdi_refs_of(m, &library->collections)[library->collections.count++] = ref;
        library->bytes += (uint32_t)sizeof model;
        library->last_id = model.id;
        *made = memset(wt_at(m->heap, ref), 0, sizeof model);
        (*made)->id = model.id;
        (*made)->kind = model.kind;
        (*made)->by_priority = model.by_priority;
    }
    return status;
}

bool wt_bdi_find_item(const bdi_machine *m, const bdi_collection *collection, wt_term key,
                      uint32_t *index) {
    *index = 0;
    for (uint32_t high = collection->items.count; *index < high;) {
        uint32_t middle = *index + (high - *index) / 2;
        wt_term item = bdi_item_at(m, collection, middle);
        int order = wt_bdi_compare(collection->kind == BDI_MAP ? wt_first(item) : item, key,
                                   m->program->jason1);
        if (order == 0) {
            *index = middle;
            return true;
        }
        *index = order < 0 ? middle + 1 : *index;
        high = order < 0 ? high : middle;
    }
    return false;
}

static bool comes_before(const bdi_machine *m, wt_ref a, wt_ref b) {
    return wt_bdi_compare(wt_at(m->heap, a), wt_at(m->heap, b), m->program->jason1) < 0;
}

wits_status wt_bdi_store_item(bdi_machine *m, bdi_collection *collection, wt_term item) {
    uint32_t count = collection->items.count;
    uint32_t index = count;
    bool known = collection->kind != BDI_QUEUE &&
                 wt_bdi_find_item(m, collection,
                                  collection->kind == BDI_MAP ? wt_first(item) : item, &index);
    if (known && collection->kind == BDI_SET) {
        return WITS_OK;
    }
    wt_ref ref = 0;
    wits_status status = reserve_refs(m, &collection->items, 1);
    status = status == WITS_OK ? keep_item(m, item, &ref) : status;
    if (status != WITS_OK) {
        return status;
    }
    wt_ref *refs = bdi_refs_of(m, &collection->items);
    if (known) {
        free_item(m, refs[index]);
    } else {
        memmove(refs + index + 1, refs + index, (count - index) * sizeof *refs);
        collection->items.count++;
    }
    while (collection->by_priority && index > 0 && comes_before(m, ref, refs[(index - 1) / 2])) {
        refs[index] = refs[(index - 1) / 2];
        index = (index - 1) / 2;
    }
    refs[index] = ref;
    return WITS_OK;
}

// The old items go up out of the way, and come down again between the new ones.
wits_status wt_bdi_add_sorted(bdi_machine *m, bdi_collection *set, wt_term list) {
    uint32_t extra = wt_list_length(list);
    wits_status status = reserve_refs(m, &set->items, extra);
    if (status != WITS_OK || extra == 0) {
        return status;
    }
    wt_ref *refs = bdi_refs_of(m, &set->items);
    bdi_collection rest = *set;
    rest.items.first += extra;
    memmove(refs + extra, refs, set->items.count * sizeof *refs);
    uint32_t count = 0;
    for (; wt_is(list, WT_CONS) && status == WITS_OK; list = wt_rest(list)) {
        uint32_t before = 0;
        bool known = wt_bdi_find_item(m, &rest, wt_first(list), &before);
        memmove(refs + count, bdi_refs_of(m, &rest.items), before * sizeof *refs);
        count += before;
        rest.items.first += before;
        rest.items.count -= before;
        status = known ? WITS_OK : keep_item(m, wt_first(list), refs + count);
        count += !known && status == WITS_OK;
    }
    memmove(refs + count, bdi_refs_of(m, &rest.items), rest.items.count * sizeof *refs);
    set->items.count = count + rest.items.count;
    trim_refs(m, &set->items);
    return status;
}

// Fills the gap at the top of a heap of `count` items with the one after them.
static void sift_down(const bdi_machine *m, wt_ref *refs, uint32_t count) {
    uint32_t index = 0;
    for (uint32_t child = 1; child < count; child = 2 * index + 1) {
        child += child + 1 < count && comes_before(m, refs[child + 1], refs[child]);
        if (!comes_before(m, refs[child], refs[count])) {
            break;
        }
        refs[index] = refs[child];
        index = child;
    }
    refs[index] = refs[count];
}

void wt_bdi_remove_item(bdi_machine *m, bdi_collection *collection, uint32_t index) {
    wt_ref *refs = bdi_refs_of(m, &collection->items);
    uint32_t count = --collection->items.count;
    free_item(m, refs[index]);
    if (collection->by_priority) {
        sift_down(m, refs, count);
    } else if (index == 0) {
        collection->items.first++;
    } else {
        memmove(refs + index, refs + index + 1, (count - index) * sizeof *refs);
    }
    trim_refs(m, &collection->items);
}

void wt_bdi_keep_items(bdi_machine *m, bdi_collection *collection, const wt_cell *keep) {
    wt_ref *refs = bdi_refs_of(m, &collection->items);
    uint32_t kept = 0;
    for (uint32_t i = 0; refs && i < collection->items.count; i++) {
        if (keep && keep[i]) {
            refs[kept++] = refs[i];
        } else {
            free_item(m, refs[i]);
        }
    }
    collection->items.count = kept;
    trim_refs(m, &collection->items);
}

void wt_bdi_sweep_collections(bdi_machine *m) {
    bdi_library *library = bdi_library_of(m);
    wt_ref *refs = bdi_refs_of(m, &library->collections);
    uint32_t kept = 0;
    for (uint32_t i = 0; refs && i < library->collections.count; i++) {
        bdi_collection *collection = wt_at(m->heap, refs[i]);
        if (collection->reached) {
            collection->reached = false;
            refs[kept++] = refs[i];
        } else {
            wt_bdi_keep_items(m, collection, NULL);
            wt_heap_free(m->heap, refs[i], sizeof *collection);
            library->bytes -= (uint32_t)sizeof *collection;
        }
    }
    library->collections.count = kept;
    trim_refs(m, &library->collections);
}
