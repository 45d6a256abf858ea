// The clauses that an agent has: its brain's, less those it removed, plus those it added.
#include "engines/bdi/shortcuts.h"

static size_t removed_size(const bdi_machine *m) {
    return m->program->clause_count / 8 + 1;
}

bool wt_bdi_is_removed(const bdi_machine *m, uint32_t index) {
    return m->state->removed &&
           (((const uint8_t *)wt_at(m->heap, m->state->removed))[index / 8] >> index % 8 & 1);
}

static bool has_parent(const bdi_clause *clause, uint32_t parent) {
    return parent == BDI_ANY_PARENT || clause->parent == parent;
}

static const bdi_clause *next_added(const bdi_machine *m, bdi_event event, uint32_t key,
                                    uint32_t parent, int64_t after) {
    uint32_t passed = 0;
    const bdi_clause *clause = wt_at_or_null(m->heap, m->state->added);
    if (WT_UNLIKELY(m->state->shortcuts)) {
        uint32_t skipped = 0; // Apart, so that `passed` can stay in a register.
        clause = wt_bdi_skip_to_candidate(m, event, key, after, &skipped);
        passed = skipped;
    }
    while (clause && (clause->order <= after || clause->event != event ||
                      !has_parent(clause, parent) || (key && clause->key && clause->key != key))) {
        bdi_pass(m, &passed);
        clause = wt_at_or_null(m->heap, clause->next);
    }
    return clause;
}

// Moves the cursor up to the next of the brain's clauses, but not past it.
WT_INLINE const bdi_clause *next_fixed(const bdi_machine *m, bdi_event event, uint32_t key,
                                       uint32_t parent, bdi_clause_cursor *cursor) {
    const bdi_candidates *candidates = bdi_candidates_for(m->program, event, key);
    for (; cursor->fixed < candidates->count; cursor->fixed++) {
        const bdi_clause *clause = candidates->clauses[cursor->fixed];
        if (clause->event == event && has_parent(clause, parent) &&
            !wt_bdi_is_removed(m, clause->id - BDI_FIRST_FIXED_ID)) {
            return clause;
        }
    }
    return NULL;
}

static WT_NOINLINE const bdi_clause *next_of_all(const bdi_machine *m, bdi_event event,
                                                 uint32_t key, uint32_t parent,
                                                 bdi_clause_cursor *cursor) {
    const bdi_clause *fixed = next_fixed(m, event, key, parent, cursor);
    const bdi_clause *added = next_added(m, event, key, parent, cursor->added);
    if (added &&
        (!fixed || added->order < (event == BDI_QUERY ? bdi_rule_order(m, fixed) : fixed->order))) {
        cursor->added = added->order;
        return added;
    }
    cursor->fixed += fixed != NULL;
    return fixed;
}

const bdi_clause *wt_bdi_next_clause(const bdi_machine *m, bdi_event event, uint32_t key,
                                     uint32_t parent, bdi_clause_cursor *cursor) {
    if (WT_UNLIKELY(m->state->added | m->state->removed)) {
        return next_of_all(m, event, key, parent, cursor);
    }
    const bdi_clause *fixed = next_fixed(m, event, key, parent, cursor);
    cursor->fixed += fixed != NULL;
    return fixed;
}

bdi_clause *wt_bdi_keep_clause(bdi_machine *m, const bdi_source *source) {
    wt_builder *code = bdi_scratch_for(m, BDI_SCRATCH_CODE);
    wt_term offender = NULL;
    bdi_source whole = *source;
    whole.functions = &m->program->functions;
    bool compiled = wt_bdi_compile(&whole, code, bdi_scratch_for(m, BDI_SCRATCH_CELLS), &offender);
    if (!bdi_check(m, code->status)) {
        return NULL;
    }
    if (!compiled) {
        char text[100];
        wt_bdi_error(m, BDI_IA_FAILED, "%s cannot be run as code",
                     wt_bdi_show(offender, text, sizeof text));
        return NULL;
    }
    m->turn->budget -= code->count / 16;
    wt_ref ref = bdi_allocate(m, code->count * sizeof(wt_cell));
    bdi_clause *clause = wt_at_or_null(m->heap, ref);
    if (clause) {
        memcpy(clause, code->cells, code->count * sizeof(wt_cell));
        clause->id = ref;
    }
    return clause;
}

static void retire(bdi_machine *m, bdi_clause *clause) {
    clause->removed = true;
    clause->next = m->state->transient;
    m->state->transient = clause->id;
    m->state->has_garbage |= clause->users == 0;
}

void wt_bdi_mark_removed(bdi_machine *m, uint32_t index) {
    bdi_state *state = m->state;
    if (!state->removed && (state->removed = bdi_allocate(m, removed_size(m))) != 0) {
        memset(wt_at(m->heap, state->removed), 0, removed_size(m));
    }
    if (state->removed) {
        ((uint8_t *)wt_at(m->heap, state->removed))[index / 8] |= (uint8_t)(1U << index % 8);
    }
}

static void remove_one(bdi_machine *m, const bdi_clause *clause) {
    if (clause->id < BDI_FIRST_FIXED_ID) {
        wt_bdi_unlink_added(m, clause);
        retire(m, wt_at(m->heap, clause->id));
        return;
    }
    wt_bdi_mark_removed(m, clause->id - BDI_FIRST_FIXED_ID);
}

void wt_bdi_remove_clause(bdi_machine *m, const bdi_clause *clause) {
    if (clause->removed) {
        return;
    }
    for (uint32_t event = 0; clause->has_subplans && event < BDI_QUERY; event++) {
        bdi_clause_cursor cursor = BDI_CLAUSE_CURSOR_START;
        for (const bdi_clause *inner;
             (inner = wt_bdi_next_clause(m, event, 0, clause->id, &cursor));) {
            wt_bdi_remove_clause(m, inner);
        }
    }
    remove_one(m, clause);
    wt_bdi_beliefs_changed(m);
}

static bool has_label(const bdi_clause *plan, wt_term label) {
    return plan->label != WITS_NONE && plan->parent == WITS_NONE && !plan->hidden &&
           wt_equal(wt_unannotated(bdi_cells(plan) + plan->label), wt_unannotated(label));
}

static const bdi_clause *find_namesake(const bdi_machine *m, wt_term label) {
    uint32_t passed = 0;
    for (uint32_t i = 0; i < m->program->clause_count; i++, bdi_pass(m, &passed)) {
        if (has_label(m->program->clauses[i], label) && !wt_bdi_is_removed(m, i)) {
            return m->program->clauses[i];
        }
    }
    const bdi_clause *added = wt_bdi_skip_to_label(m, label, &passed);
    for (; added && !has_label(added, label); bdi_pass(m, &passed)) {
        added = wt_at_or_null(m->heap, added->next);
    }
    return added;
}

// The same plan may be added again, but another must not oust it: it may have come by mail.
static bool free_label(bdi_machine *m, wt_term plan, wt_term label) {
    const bdi_clause *holder = find_namesake(m, label);
    for (uint32_t part = BDI_PLAN_TRIGGER; holder && part < BDI_PLAN_ARITY; part++) {
        if (wt_bdi_compare(wt_arg(bdi_cells(holder), part), wt_arg(plan, part), false) != 0) {
            char text[100];
            wt_bdi_error(m, BDI_IA_FAILED, "another plan has the label @%s; remove that one first",
                         wt_bdi_show(wt_unannotated(label), text, sizeof text));
            return false;
        }
    }
    if (holder) {
        wt_bdi_remove_clause(m, holder);
    }
    return true;
}

// Plans that an agent adds go before or after all of its brain's, and rules among the beliefs.
static void insert(bdi_machine *m, bdi_clause *clause, bool at_front) {
    if (clause->event == BDI_QUERY) {
        clause->order = at_front ? --m->facts.store->front : ++m->facts.store->back;
    } else {
        int64_t rank = ++m->state->labels;
        clause->order = at_front ? -rank : m->program->clause_count + rank;
    }
    wt_bdi_link_added(m, clause, false);
}

static bool add_numbered(bdi_machine *m, wt_term term, wt_term source, uint32_t parent,
                         bool at_front, uint32_t depth) {
    wt_builder *label = bdi_scratch_for(m, BDI_SCRATCH_PART);
    bool is_plan = bdi_is(term, BDI_PLAN, BDI_PLAN_ARITY);
    if (is_plan) {
        wt_bdi_build_label(term, m->program->clause_count + m->state->labels + 1, source, NULL,
                           m->program->jason1, label);
    }
    bdi_clause *clause =
        bdi_check(m, label->status)
            ? wt_bdi_keep_clause(m, &(bdi_source){.term = term, .label = label->cells})
            : NULL;
    if (!clause) {
        return false;
    }
    if (is_plan && parent == WITS_NONE && !free_label(m, term, bdi_cells(clause) + clause->label)) {
        wt_heap_free(m->heap, clause->id, clause->size);
        return false;
    }
    clause->parent = parent;
    insert(m, clause, at_front);
    wt_term inner =
        is_plan && depth < BDI_DEEPEST_SUBPLAN ? wt_arg(term, BDI_PLAN_SUBPLANS) : wt_nil();
    for (; wt_is(inner, WT_CONS); inner = wt_rest(inner)) {
        if (bdi_is(wt_first(inner), BDI_PLAN, BDI_PLAN_ARITY) &&
            !add_numbered(m, wt_first(inner), source, clause->id, false, depth + 1)) {
            return false;
        }
    }
    return true;
}

// A copy whose variables count from 0, or NULL.
static wt_term number_from_zero(bdi_machine *m, wt_term term) {
    wt_builder *copy = bdi_scratch_for(m, BDI_SCRATCH_EVENT);
    wt_build_term(copy, term);
    if (bdi_check(m, copy->status)) {
        wt_bdi_renumber(m, copy->cells, 0, 0);
    }
    return bdi_halted(m) ? NULL : copy->cells;
}

bool wt_bdi_add_clause(bdi_machine *m, wt_term term, wt_term source, bool at_front) {
    term = number_from_zero(m, term);
    wt_bdi_beliefs_changed(m);
    return term && add_numbered(m, term, source, WITS_NONE, at_front, 0);
}

const bdi_clause *wt_bdi_inline(bdi_machine *m, wt_term term, uint32_t *base) {
    wt_term copy = number_from_zero(m, term);
    bdi_clause *clause =
        copy ? wt_bdi_keep_clause(m, &(bdi_source){.term = copy, .is_inline = true}) : NULL;
    if (!clause) {
        return NULL;
    }
    clause->users = 1;
    retire(m, clause);
    *base = bdi_new_variables(m, clause->variable_count);
    for (wt_term at = copy; *base != WITS_NONE && at < wt_after(copy); at = wt_descend(at)) {
        if (wt_is(at, WT_VARIABLE)) {
            bdi_unify(m, (wt_scoped){at, *base}, (wt_scoped){term + (at - copy), 0});
        }
    }
    return bdi_halted(m) ? NULL : clause;
}

void wt_bdi_build_clause(const bdi_clause *clause, wt_builder *out) {
    wt_term term = bdi_cells(clause);
    if (clause->label == WITS_NONE) {
        wt_build_term(out, term);
        return;
    }
    uint32_t mark = wt_build_compound(out, BDI_PLAN);
    wt_build_term(out, term + clause->label);
    for (wt_term part = wt_arg(term, BDI_PLAN_TRIGGER); part < wt_after(term);
         part = wt_after(part)) {
        wt_build_term(out, part);
    }
    wt_build_end(out, mark);
}

void wt_bdi_release_clause(bdi_machine *m, uint32_t id) {
    bdi_clause *clause = id && id < BDI_FIRST_FIXED_ID ? wt_at(m->heap, id) : NULL;
    if (!clause || --clause->users > 0 || !clause->removed) {
        return;
    }
    // An inline formula is nearly always the newest, and a long query may make very many.
    if (m->state->transient == id && clause->event == BDI_INLINE && m->clause != clause) {
        m->state->transient = clause->next;
        wt_heap_free(m->heap, id, clause->size);
    } else {
        m->state->has_garbage = true;
    }
}

static void free_listed(bdi_machine *m, wt_ref *link, bool even_in_use) {
    while (*link) {
        bdi_clause *clause = wt_at(m->heap, *link);
        if (clause->users > 0 && !even_in_use) {
            link = &clause->next;
        } else {
            *link = clause->next;
            wt_heap_free(m->heap, clause->id, clause->size);
        }
    }
}

void wt_bdi_sweep_clauses(bdi_machine *m) {
    m->clause = NULL;
    m->state->has_garbage = false;
    free_listed(m, &m->state->transient, false);
}

void wt_bdi_free_clauses(bdi_machine *m) {
    free_listed(m, &m->state->transient, true);
    free_listed(m, &m->state->added, true);
    if (m->state->removed) {
        wt_heap_free(m->heap, m->state->removed, removed_size(m));
    }
}
