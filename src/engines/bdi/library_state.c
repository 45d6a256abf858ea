#include "engines/bdi/collections.h"

#define LAST_ID (UINT64_C(1) << 63) // No run reaches it, so counting on cannot overflow.

static wits_status create(bdi_machine *m) {
    wits_status status = wt_heap_alloc(m->heap, sizeof(bdi_library), &m->state->library);
    if (status == WITS_OK) {
        bdi_library *library = wt_at(m->heap, m->state->library);
        memset(library, 0, sizeof *library);
        library->verbosity = BDI_NORMAL;
    }
    return status;
}

bdi_library *wt_bdi_need_library(bdi_machine *m) {
    return m->state->library || bdi_check(m, create(m)) ? bdi_library_of(m) : NULL;
}

void wt_bdi_set_verbosity(bdi_machine *m, uint32_t verbosity) {
    bdi_library *library = wt_bdi_need_library(m);
    if (library) {
        library->verbosity = (uint8_t)WT_MIN(verbosity, BDI_VERBOSE);
    }
}

void wt_bdi_free_library(bdi_machine *m) {
    if (m->state->library) {
        wt_bdi_sweep_collections(m);
        wt_heap_free(m->heap, m->state->library, sizeof(bdi_library));
        m->state->library = 0;
    }
}

// set(Id, Items), map(Id, Items), queue(Id, Items) or queue(Id, Items, priority).
static void save_collection(const bdi_machine *m, const bdi_collection *collection,
                            wt_builder *out) {
    uint32_t mark = wt_build_compound(out, bdi_class_name((bdi_class)collection->kind));
    wt_build_bits(out, collection->id);
    uint32_t list = out->count;
    for (uint32_t i = 0; i < collection->items.count; i++) {
        wt_build_item(out);
        wt_build_term(out, bdi_item_at(m, collection, i));
    }
    wt_build_end_list(out, list);
    if (collection->by_priority) {
        wt_build_atom(out, "priority");
    }
    wt_build_end(out, mark);
}

void wt_bdi_save_library(const bdi_machine *m, wt_builder *out) {
    const bdi_library *library = bdi_library_of(m);
    uint32_t mark = wt_build_compound(out, "library");
    if (library) {
        wt_build_count_field(out, "verbosity", library->verbosity);
        if (library->seeded) {
            wt_build_bits_field(out, "random", library->random);
        }
        wt_build_bits_field(out, "last_id", library->last_id);
        wt_build_count_field(out, "reclaim_at", library->reclaim_at);
        uint32_t field = wt_build_compound(out, "collections");
        uint32_t list = out->count;
        for (uint32_t i = 0; i < library->collections.count; i++) {
            wt_build_item(out);
            save_collection(m, wt_at(m->heap, bdi_refs_of(m, &library->collections)[i]), out);
        }
        wt_build_end_list(out, list);
        wt_build_end(out, field);
    }
    wt_build_end(out, mark);
}

// Items are added afresh, since their order changes if entities have been given other ids.
static wits_status load_collection(bdi_machine *m, wt_term saved) {
    bdi_collection model = {.id = wt_bits_or(wt_arg(saved, 0), 0), .kind = BDI_SET};
    while (model.kind <= BDI_QUEUE && !wt_is_named(saved, bdi_class_name((bdi_class)model.kind))) {
        model.kind++;
    }
    model.by_priority = model.kind == BDI_QUEUE && wt_is_named(wt_arg(saved, 2), "priority");
    if (model.kind > BDI_QUEUE || model.id <= bdi_library_of(m)->last_id) {
        return WITS_ERROR_INPUT;
    }
    bdi_collection *collection = NULL;
    wits_status status = wt_bdi_new_collection(m, model, &collection);
    for (wt_term at = wt_arg(saved, 1); wt_is(at, WT_CONS) && status == WITS_OK; at = wt_rest(at)) {
        status = model.kind == BDI_MAP && wt_list_length(wt_first(at)) != 2
                     ? WITS_ERROR_INPUT
                     : wt_bdi_store_item(m, collection, wt_first(at));
    }
    return status;
}

wits_status wt_bdi_load_library(bdi_machine *m, wt_term saved) {
    if (wt_arity(saved) == 0) {
        return WITS_OK;
    }
    uint32_t verbosity = wt_count_or(wt_field(saved, "verbosity"), BDI_NORMAL);
    uint64_t last_id = wt_bits_or(wt_field(saved, "last_id"), 0);
    wits_status status =
        verbosity <= BDI_VERBOSE && last_id < LAST_ID ? create(m) : WITS_ERROR_INPUT;
    if (status != WITS_OK) {
        return status;
    }
    bdi_library *library = wt_at(m->heap, m->state->library);
    library->verbosity = (uint8_t)verbosity;
    library->seeded = wt_is(wt_field(saved, "random"), WT_OBJECT);
    library->random = wt_bits_or(wt_field(saved, "random"), 0);
    library->reclaim_at = wt_count_or(wt_field(saved, "reclaim_at"), 0);
    for (wt_term at = wt_field(saved, "collections"); wt_is(at, WT_CONS) && status == WITS_OK;
         at = wt_rest(at)) {
        status = load_collection(m, wt_first(at));
    }
    status = status == WITS_OK && library->last_id > last_id ? WITS_ERROR_INPUT : status;
    library->last_id = last_id;
    return status;
}
