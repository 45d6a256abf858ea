// A handle means nothing to another agent, so a collection is sent as a list of its items.
#include "engines/bdi/collections.h"

static void copy_term(bdi_machine *m, wt_term term, uint32_t depth, wt_builder *out);

static void copy_items(bdi_machine *m, const bdi_collection *collection, uint32_t depth,
                       wt_builder *out) {
    uint32_t list = out->count;
    for (uint32_t i = 0; i < collection->items.count && !bdi_halted(m); i++) {
        wt_build_item(out);
        uint32_t item = out->count;
        copy_term(m, bdi_item_at(m, collection, i), depth, out);
        wt_bdi_freshen(m, out, item);
    }
    wt_build_end_list(out, list);
}

static void copy_term(bdi_machine *m, wt_term term, uint32_t depth, wt_builder *out) {
    uint32_t list = out->count;
    for (; wt_is(term, WT_CONS) && depth < WT_DEEPEST_TERM; term = wt_rest(term)) {
        wt_build_item(out);
        copy_term(m, wt_first(term), depth + 1, out);
    }
    const bdi_collection *collection = wt_bdi_collection_of(m, term);
    if (out->count > m->heap->cap / sizeof(wt_cell)) {
        out->status = WITS_ERROR_LIMIT;
    } else if (depth >= WT_DEEPEST_TERM || (!collection && wt_tag_of(term) < WT_COMPOUND)) {
        wt_build_term(out, term);
    } else if (collection) {
        copy_items(m, collection, depth + WT_DEEPEST_TERM / BDI_DEEPEST_COLLECTION, out);
    } else {
        uint32_t mark = wt_build_branch(out, wt_tag_of(term));
        for (wt_term part = term + 1; part < wt_after(term); part = wt_after(part)) {
            copy_term(m, part, depth + 1, out);
        }
        wt_build_end(out, mark);
    }
    wt_build_end_tail(out, list);
}

wt_term wt_bdi_without_collections(bdi_machine *m, wt_term term) {
    wt_term at = m->state->library ? term : wt_after(term);
    while (at < wt_after(term) && !bdi_class_of(at)) {
        at = wt_descend(at);
    }
    if (at == wt_after(term)) {
        return term;
    }
    wt_builder *out = bdi_scratch_for(m, BDI_SCRATCH_CELLS);
    copy_term(m, term, 0, out);
    bdi_charge(m, out->count);
    return bdi_check(m, out->status) && !bdi_halted(m) ? out->cells : NULL;
}
