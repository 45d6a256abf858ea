// The table of clauses in a save: the brain's by node id, and the agent's own as terms.
#include "engines/bdi/saved.h"
#include "engines/bdi/shape.h"
#include "engines/bdi/shortcuts.h"

static const wits_allocator *allocator_of(const bdi_loading *from) {
    return from->m->turn->allocator;
}

static uint32_t find_number(const bdi_saving *to, uint32_t id) {
    return wt_names_find(&to->numbers, (const char *)&id, sizeof id);
}

static uint32_t number_for(bdi_saving *to, const bdi_clause *clause) {
    const wits_allocator *allocator = to->out->allocator;
    uint32_t number = find_number(to, clause->id);
    if (number != WITS_NONE) {
        return number;
    }
    number = to->clauses.count;
    if (!WT_PUSH(allocator, &to->clauses, clause) ||
        !wt_names_put(&to->numbers, allocator, (const char *)&clause->id, sizeof clause->id,
                      number)) {
        to->out->status = WITS_ERROR_MEMORY;
    }
    return number;
}

void wt_bdi_save_clause_field(bdi_saving *to, const char *name, uint32_t id) {
    wt_build_count_field(to->out, name, number_for(to, bdi_clause_of(to->m, id)));
}

void wt_bdi_list_own_clauses(bdi_saving *to) {
    const bdi_machine *m = to->m;
    const wt_ref lists[] = {m->state->added, m->state->transient};
    for (size_t i = 0; i < WT_COUNT(lists); i++) {
        for (const bdi_clause *clause = wt_at_or_null(m->heap, lists[i]); clause;
             clause = wt_at_or_null(m->heap, clause->next)) {
            number_for(to, clause);
        }
    }
    for (uint32_t i = 0; m->state->removed && i < m->program->clause_count; i++) {
        if (wt_bdi_is_removed(m, i)) {
            number_for(to, m->program->clauses[i]);
        }
    }
}

static void save_written(const bdi_saving *to, const bdi_clause *clause) {
    if (clause->node != WITS_NONE) {
        wt_build_text_field(to->out, "node",
                            to->m->activation->brain->nodes.items[clause->node].id);
    }
    if (wt_bdi_is_removed(to->m, clause->id - BDI_FIRST_FIXED_ID)) {
        wt_build_term_field(to->out, "removed", (wt_cell[]){WT_CELL(WT_BOOLEAN, true, 1)});
    }
}

// A plan that goes after the brain's counts from their end, which an edit may move.
static void save_own(const bdi_saving *to, const bdi_clause *clause) {
    wt_builder *out = to->out;
    wt_build_term_field(out, "term", bdi_cells(clause));
    if (clause->label != WITS_NONE) {
        wt_build_term_field(out, "label", bdi_cells(clause) + clause->label);
    }
    if (clause->removed) {
        return;
    }
    bool follows = clause->event != BDI_QUERY && clause->order > 0;
    int64_t order = clause->order - (follows ? to->m->program->clause_count : 0);
    wt_build_term_field(out, "order", (wt_cell[]){wt_number_cell((double)order)});
    if (clause->parent != WITS_NONE) {
        wt_build_count_field(out, "parent", find_number(to, clause->parent));
    }
}

void wt_bdi_save_clauses(bdi_saving *to) {
    wt_builder *out = to->out;
    wt_list_field list = wt_build_list_field(out, "clauses");
    for (uint32_t i = 0; i < to->clauses.count; i++) {
        const bdi_clause *clause = to->clauses.items[i];
        bool written = clause->id >= BDI_FIRST_FIXED_ID;
        wt_build_item(out);
        uint32_t mark = wt_build_compound(out, written                       ? "written"
                                               : !clause->removed            ? "added"
                                               : clause->event == BDI_INLINE ? "inline"
                                                                             : "retired");
        wt_build_bits_field(out, "fingerprint", wt_bdi_fingerprint(clause));
        (written ? save_written : save_own)(to, clause);
        wt_build_end(out, mark);
    }
    wt_build_end_list_field(out, list);
}

// Clauses lie in the order of their nodes, and the engine's own, which have none, come last.
static const bdi_clause *find_written(const bdi_machine *m, const char *id, uint64_t fingerprint) {
    const bdi_program *program = m->program;
    uint32_t node = id ? wits_brain_find_node(m->activation->brain, id) : WITS_NONE;
    uint32_t at = 0;
    for (uint32_t end = program->clause_count; at < end;) {
        uint32_t middle = at + (end - at) / 2;
        if (program->clauses[middle]->node < node) {
            at = middle + 1;
        } else {
            end = middle;
        }
    }
    for (; at < program->clause_count && program->clauses[at]->node == node; at++) {
        if (wt_bdi_fingerprint(program->clauses[at]) == fingerprint) {
            return program->clauses[at];
        }
    }
    return NULL;
}

static void load_written(bdi_loading *from, wt_term saved, bdi_saved_clause *entry) {
    bdi_machine *m = from->m;
    const char *id = wt_text_or(wt_field(saved, "node"), NULL);
    const bdi_clause *clause = find_written(m, id, wt_bits_or(wt_field(saved, "fingerprint"), 0));
    entry->id = clause ? clause->id : 0;
    entry->name = id ? id : BDI_MESSAGE_GOAL;
    if (wt_is(wt_field(saved, "removed"), WT_NIL)) {
        return;
    }
    if (clause) {
        wt_bdi_mark_removed(m, clause->id - BDI_FIRST_FIXED_ID);
        return;
    }
    const wits_brain *brain = m->activation->brain;
    wt_report_node(from->restore->log, WITS_NOTE, brain, wits_brain_find_node(brain, entry->name),
                   "removal-dropped",
                   "the agent's removal of '%s' does not carry over, as that has changed or gone",
                   entry->name);
}

static bool place_added(bdi_loading *from, wt_term saved, bdi_clause *clause,
                        bdi_saved_clause *entry) {
    bdi_machine *m = from->m;
    double order = wt_number_of(wt_field(saved, "order"));
    if (!(order > -0x1p53 && order < 0x1p53)) {
        return false;
    }
    bool follows = clause->event != BDI_QUERY && order > 0;
    clause->order = (int64_t)order + (follows ? m->program->clause_count : 0);
    if (!wt_is(wt_field(saved, "parent"), WT_NIL)) {
        // A parent comes earlier in the table, so there can be no cycle.
        const bdi_saved_clause *parent = wt_bdi_saved_clause(from, wt_field(saved, "parent"));
        if (!parent || parent->id >= BDI_FIRST_FIXED_ID || parent->depth == BDI_DEEPEST_SUBPLAN) {
            return false;
        }
        clause->parent = parent->id ? parent->id : WITS_NONE;
        entry->depth = parent->depth + 1;
    }
    wt_bdi_link_added(m, clause, true);
    return true;
}

// `last` is the end of the list of transient clauses.
static bool load_own(bdi_loading *from, wt_term saved, bdi_saved_clause *entry, wt_ref **last) {
    bdi_source source = {.term = wt_field(saved, "term"),
                         .label = wt_field(saved, "label"),
                         .is_inline = wt_is_named(saved, "inline")};
    bool is_plan = !source.is_inline && bdi_is(source.term, BDI_PLAN, BDI_PLAN_ARITY);
    // The compiler numbers variables of its own after the term's, at most one for each cell.
    bool fits = is_plan == wt_is_literal(source.label) &&
                wt_variable_count(source.term) + wt_size(source.term) < WT_ANY_VARIABLE;
    bdi_clause *clause = fits ? wt_bdi_keep_clause(from->m, &source) : NULL;
    if (!clause) {
        return false;
    }
    // A later release may compile it otherwise, and then no place in its code means anything.
    bool same = wt_bdi_fingerprint(clause) == wt_bits_or(wt_field(saved, "fingerprint"), 0);
    entry->id = same ? clause->id : 0;
    entry->name = is_plan ? wt_text_of(wt_name(wt_bare(source.label))) : "quoted code";
    if (wt_is_named(saved, "added")) {
        return place_added(from, saved, clause, entry);
    }
    clause->removed = true;
    clause->users = 1; // The load itself, whose table must stay good.
    **last = clause->id;
    *last = &clause->next;
    return source.is_inline || wt_is_named(saved, "retired");
}

bool wt_bdi_load_clauses(bdi_loading *from, wt_term list) {
    wt_ref *last = &from->m->state->transient;
    for (; wt_is(list, WT_CONS) && !bdi_halted(from->m); list = wt_rest(list)) {
        bdi_saved_clause entry = {0};
        if (wt_is_named(wt_first(list), "written")) {
            load_written(from, wt_first(list), &entry);
        } else if (!load_own(from, wt_first(list), &entry, &last)) {
            return false;
        }
        from->edited |= entry.id == 0;
        if (!WT_PUSH(allocator_of(from), &from->clauses, entry)) {
            return wt_bdi_refuse(from->m, WITS_ERROR_MEMORY);
        }
    }
    return !bdi_halted(from->m);
}

void wt_bdi_release_saved_clauses(const bdi_loading *from) {
    const bdi_machine *m = from->m;
    for (bdi_clause *clause = wt_at_or_null(m->heap, m->state->transient); clause;
         clause = wt_at_or_null(m->heap, clause->next)) {
        clause->users--;
        m->state->has_garbage |= from->edited && clause->users == 0;
    }
}

const bdi_saved_clause *wt_bdi_saved_clause(const bdi_loading *from, wt_term number) {
    uint32_t index = wt_count_or(number, WITS_NONE);
    return index < from->clauses.count ? &from->clauses.items[index] : NULL;
}
