// Finds the collections that an agent can still reach, and frees the rest.
#include "engines/bdi/collections.h"

enum {
    LEAST_GROWTH = 4096 // In bytes, between one search and the next.
};

typedef struct search {
    bdi_machine *m;
    wt_ref waiting; // Reached, but their items have not been looked through.
    uint64_t cells;
} search;

// Any cell that looks like a handle counts as one, so these need not be whole terms.
static void look_through(search *state, const wt_cell *cells, size_t count) {
    state->cells += count;
    for (size_t i = 0; cells && i + 1 < count; i++) {
        wt_ref ref = bdi_class_of(cells + i) ? wt_bdi_find_collection(state->m, cells[i + 1]) : 0;
        bdi_collection *collection = wt_at_or_null(state->m->heap, ref);
        if (collection && !collection->reached) {
            collection->reached = true;
            collection->next_reached = state->waiting;
            state->waiting = ref;
        }
    }
}

static void look_at(search *state, wt_term term) {
    if (term) {
        look_through(state, term, wt_size(term));
    }
}

static void look_at_clauses(search *state, wt_ref ref) {
    while (ref) {
        const bdi_clause *clause = wt_at(state->m->heap, ref);
        look_at(state, bdi_cells(clause));
        ref = clause->next;
    }
}

// Mail holds no handles: see wt_bdi_without_collections.
static void look_at_agent(search *state) {
    bdi_machine *m = state->m;
    for (const bdi_intention *intention = wt_bdi_next_intention(m, NULL); intention;
         intention = wt_bdi_next_intention(m, intention)) {
        look_through(state, wt_at_or_null(m->heap, intention->cells.ref),
                     intention == m->focus ? m->bindings.top : intention->cells.count);
    }
    look_through(state, wt_at_or_null(m->heap, m->state->solutions.ref), m->state->solutions.count);
    for (wt_ref ref = m->facts.store ? m->facts.store->all.first : 0; ref;) {
        const wt_fact *fact = wt_at(m->heap, ref);
        look_at(state, wt_fact_literal(fact));
        look_at(state, wt_at_or_null(m->heap, fact->annotations));
        ref = fact->links[0].later;
    }
    look_at_clauses(state, m->state->added);
    look_at_clauses(state, m->state->transient);
}

void wt_bdi_reclaim_collections(bdi_machine *m) {
    bdi_library *library = bdi_library_of(m);
    if (library->bytes < WT_MAX(library->reclaim_at, LEAST_GROWTH)) {
        return;
    }
    search state = {.m = m};
    look_at_agent(&state);
    while (state.waiting) {
        const bdi_collection *collection = wt_at(m->heap, state.waiting);
        state.waiting = collection->next_reached;
        for (uint32_t i = 0; i < collection->items.count; i++) {
            look_at(&state, bdi_item_at(m, collection, i));
        }
    }
    bdi_charge(m, state.cells + library->bytes / sizeof(wt_cell));
    wt_bdi_sweep_collections(m);
    // Growing by as much as was looked through pays for the next search.
    uint64_t growth = WT_MAX(state.cells * sizeof(wt_cell), LEAST_GROWTH);
    library->reclaim_at = library->bytes + (uint32_t)WT_MIN(growth, m->heap->cap / 8);
}
