// Indexes a program's clauses by what they answer to.
#include "engines/bdi/program.h"

static bdi_candidates *entry_for(bdi_candidates *table, uint32_t mask, uint32_t key) {
    uint32_t at = (key >> WT_LINK_BITS) & mask;
    while (table[at].key != key && table[at].key != 0) {
        at = (at + 1) & mask;
    }
    table[at].key = key;
    return &table[at];
}

// With no array yet, this only counts.
static void add(bdi_candidates *list, const bdi_clause *clause) {
    if (list->clauses) {
        list->clauses[list->count] = clause;
    }
    list->count++;
}

// A plan whose trigger is a variable is a candidate for every key of its event, except for the
// engine's own goals, which a program must not intercept.
static void add_all(bdi_program *program, bdi_candidates *table, const uint8_t *events) {
    for (uint32_t i = 0; i < program->clause_count; i++) {
        const bdi_clause *clause = program->clauses[i];
        add(&program->by_event[clause->event], clause);
        if (clause->key) {
            add(entry_for(table, program->key_mask, clause->key), clause);
            continue;
        }
        add(&program->unkeyed[clause->event], clause);
        for (uint32_t at = 0; at <= program->key_mask; at++) {
            if (table[at].key && events[at] == clause->event) {
                add(&table[at], clause);
            }
        }
    }
}

static void make_room(bdi_candidates *lists, size_t count, wt_region *region) {
    for (size_t i = 0; i < count; i++) {
        lists[i].clauses =
            lists[i].count ? WT_NEW(region, const bdi_clause *, lists[i].count) : NULL;
        lists[i].count = 0;
    }
}

void wt_bdi_index(bdi_program *program, wt_loader *loader) {
    size_t size = (size_t)4 << wt_highest_bit(program->clause_count | 1);
    bdi_candidates *table = WT_NEW(loader->region, bdi_candidates, size);
    uint8_t *events = WT_NEW(&loader->scratch, uint8_t, size);
    if (!table || !events) {
        return;
    }
    program->by_key = table;
    program->key_mask = (uint32_t)size - 1;
    for (uint32_t i = 0; i < program->clause_count; i++) {
        const bdi_clause *clause = program->clauses[i];
        if (clause->key) {
            bool private = clause->hidden && clause->order < 0;
            events[entry_for(table, program->key_mask, clause->key) - table] =
                private ? BDI_EVENT_COUNT : clause->event;
        }
    }
    add_all(program, table, events);
    make_room(table, size, loader->region);
    make_room(program->unkeyed, BDI_EVENT_COUNT, loader->region);
    make_room(program->by_event, BDI_EVENT_COUNT, loader->region);
    if (!loader->region->failed) {
        add_all(program, table, events);
    }
}
