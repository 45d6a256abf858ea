// An intention's bindings: one stack for all its frames and for the query under way.
#include "engines/bdi/machine.h"

bool wt_bdi_enlarge_bindings(bdi_machine *m, size_t cells) {
    bdi_block *block = &m->focus->cells;
    size_t used = m->bindings.top + (size_t)(m->bindings.capacity - m->bindings.trail);
    size_t capacity = WT_MAX((size_t)block->capacity * 2, BDI_FIRST_CELLS);
    while (capacity < used + cells && capacity <= WT_LARGEST_FIELD) {
        capacity *= 2;
    }
    if (capacity > WT_LARGEST_FIELD) {
        return wt_bdi_refuse(m, WITS_ERROR_LIMIT);
    }
    wt_ref ref = bdi_allocate(m, capacity * sizeof(wt_cell));
    if (!ref) {
        return false;
    }
    wt_bindings_move(&m->bindings, wt_at(m->heap, ref), (uint32_t)capacity);
    wt_bdi_free_block(m, block, sizeof(wt_cell));
    *block = (bdi_block){ref, m->bindings.top, (uint32_t)capacity};
    return true;
}

uint32_t wt_bdi_push(bdi_machine *m, wt_term term) {
    uint32_t size = wt_size(term);
    if (!bdi_reserve(m, (size_t)size + 2)) {
        return WITS_NONE;
    }
    // A variable by itself would pass for a new one, so it goes in a list.
    if (WT_UNLIKELY(wt_is(term, WT_VARIABLE))) {
        m->bindings.cells[m->bindings.top++] = WT_CELL(WT_CONS, 0, size + 2);
        m->bindings.cells[m->bindings.top + size] = WT_CELL(WT_EMPTY, 0, 1);
    }
    uint32_t position = m->bindings.top;
    memcpy(m->bindings.cells + position, term, size * sizeof *term);
    m->bindings.top += size + wt_is(term, WT_VARIABLE);
    return position;
}

static bool needs_number(wt_term term, uint32_t floor) {
    return wt_is(term, WT_VARIABLE) && wt_detail(term) >= floor &&
           wt_detail(term) != WT_ANY_VARIABLE;
}

static uint32_t count_from(wt_term term, uint32_t floor) {
    uint32_t count = 0;
    for (wt_term end = wt_after(term); term < end; term = wt_descend(term)) {
        count += needs_number(term, floor);
    }
    return count;
}

// The map is open-addressed. A cell holds an old number plus one, above the new one.
uint32_t wt_bdi_renumber(bdi_machine *m, wt_cell *term, uint32_t floor, uint32_t first) {
    uint32_t most = count_from(term, floor);
    if (most == 0) {
        return 0;
    }
    uint32_t size = 4U << wt_highest_bit(most);
    wt_builder *scratch = bdi_scratch_for(m, BDI_SCRATCH_MAP);
    wt_cell *map = wt_build_cells(scratch, size);
    if (!map || first + most >= WT_ANY_VARIABLE) {
        wt_bdi_refuse(m, map ? WITS_ERROR_LIMIT : scratch->status);
        return 0;
    }
    memset(map, 0, size * sizeof *map);
    uint32_t count = 0;
    for (wt_cell *end = term + wt_size(term); term < end; term += wt_descend(term) - term) {
        if (needs_number(term, floor)) {
            uint64_t old = (uint64_t)wt_detail(term) + 1;
            uint32_t at = (uint32_t)wt_hash_add(0, old) & (size - 1);
            while (map[at] && map[at] >> 32 != old) {
                at = (at + 1) & (size - 1);
            }
            map[at] = map[at] ? map[at] : old << 32 | (first + count++);
            *term = WT_CELL(WT_VARIABLE, (uint32_t)map[at], wt_size(term));
        }
    }
    return count;
}

static WT_NOINLINE uint32_t push_renumbered(bdi_machine *m, wt_term term, uint32_t floor) {
    if (count_from(term, floor) == 0) {
        return wt_bdi_push(m, term);
    }
    wt_builder *copy = bdi_scratch_for(m, BDI_SCRATCH_PART);
    wt_build_term(copy, term);
    if (!bdi_check(m, copy->status)) {
        return WITS_NONE;
    }
    uint32_t count = wt_bdi_renumber(m, copy->cells, floor, m->bindings.top);
    return bdi_halted(m) || bdi_new_variables(m, count) == WITS_NONE ? WITS_NONE
                                                                     : wt_bdi_push(m, copy->cells);
}

uint32_t wt_bdi_push_fresh(bdi_machine *m, wt_term term, uint32_t floor) {
    uint32_t size = wt_size(term);
    uint32_t position = m->bindings.top;
    if (size + 2 > m->bindings.trail - position ||
        !bdi_copy_if_ground(m->bindings.cells + position, term, size)) {
        return push_renumbered(m, term, floor);
    }
    m->bindings.top += size;
    return position;
}

bool wt_bdi_unify_way(bdi_machine *m, wt_scoped pattern, wt_scoped subject, uint32_t way) {
    wt_bindings_mark mark = wt_bindings_now(&m->bindings);
    for (;;) {
        wt_match match = WT_LIKELY(way == 0) ? wt_unify(&m->bindings, pattern, subject)
                                             : wt_unify_again(&m->bindings, pattern, subject, way);
        if (match == WT_MATCH) {
            return true;
        }
        wt_bindings_undo(&m->bindings, mark);
        if (match != WT_MATCH_FULL) {
            return match == WT_MATCH_TOO_DEEP &&
                   wt_bdi_fault(m, "cyclic-term",
                                "a term contains itself, or is nested over 1000 deep");
        }
        bdi_pinned pins[] = {bdi_pin(m, pattern), bdi_pin(m, subject)};
        if (!wt_bdi_enlarge_bindings(m, (size_t)wt_size(pattern.term) + wt_size(subject.term))) {
            return false;
        }
        pattern = bdi_unpin(m, pins[0]);
        subject = bdi_unpin(m, pins[1]);
    }
}

bool wt_bdi_matches(bdi_machine *m, wt_term pattern, wt_term subject) {
    wt_builder *both = bdi_scratch_for(m, BDI_SCRATCH_PART);
    wt_build_term(both, pattern);
    wt_build_term(both, subject);
    if (!bdi_check(m, both->status)) {
        return false;
    }
    wt_cell *second = both->cells + wt_size(pattern);
    wt_bdi_renumber(m, both->cells, 0, 0);
    wt_bdi_renumber(m, second, 0, 0);
    wt_builder *scratch = bdi_scratch_for(m, BDI_SCRATCH_MAP);
    bool matched = !bdi_halted(m) && wt_matches(both->cells, second, scratch);
    return bdi_check(m, scratch->status) && matched;
}

// Lists each variable below `floor` that has been bound since the mark, followed by its value.
static bool list_results(bdi_machine *m, wt_bindings_mark mark, wt_builder *out) {
    for (uint32_t i = m->bindings.trail; i < m->bindings.capacity - mark.bound; i++) {
        wt_cell variable[] = {WT_CELL(WT_VARIABLE, m->bindings.cells[i], 1)};
        if (wt_detail(variable) < mark.top) {
            wt_build_item(out);
            wt_build_term(out, variable);
            wt_build_item(out);
            if (!wt_bdi_build_quoted(m, (wt_scoped){variable, 0}, out)) {
                return false;
            }
        }
    }
    return true;
}

static WT_NOINLINE uint32_t keep_bundled(bdi_machine *m, wt_bindings_mark *mark, wt_term kept) {
    wt_builder *bundle = bdi_scratch_for(m, BDI_SCRATCH_EVENT);
    if (!list_results(m, *mark, bundle)) {
        return WITS_NONE;
    }
    wt_bindings_undo(&m->bindings, *mark);
    uint32_t last = bundle->count;
    wt_build_item(bundle);
    wt_build_term(bundle, kept ? kept : wt_nil());
    wt_build_end_list(bundle, 0);
    uint32_t start =
        bdi_check(m, bundle->status) ? wt_bdi_push_fresh(m, bundle->cells, mark->top) : WITS_NONE;
    for (uint32_t at = start; start != WITS_NONE && at < start + last;) {
        // Each pair is a cons, a variable of one cell, a cons and a value.
        bdi_unify(m, bdi_in_bindings(m, at + 1), bdi_in_bindings(m, at + 3));
        at += 3 + wt_size(m->bindings.cells + at + 3);
    }
    *mark = wt_bindings_now(&m->bindings);
    return bdi_halted(m) ? WITS_NONE : start + last + 1;
}

uint32_t wt_bdi_keep_results(bdi_machine *m, wt_bindings_mark *mark, wt_term kept) {
    if (bdi_has_results(m, *mark)) {
        return keep_bundled(m, mark, kept);
    }
    // Only variables that are going were bound, so none needs to be unbound.
    m->bindings.trail = m->bindings.capacity - mark->bound;
    m->bindings.top = mark->top;
    return kept ? wt_bdi_push_fresh(m, kept, mark->top) : 0;
}

bool wt_bdi_share_variables(bdi_machine *m, bdi_intention *from, uint32_t from_base, uint32_t base,
                            uint32_t count) {
    bdi_intention *to = m->focus;
    wt_builder *values = bdi_scratch_for(m, BDI_SCRATCH_CODE);
    bdi_focus(m, from);
    for (uint32_t i = 0; i < count && !bdi_halted(m); i++) {
        wt_cell variable[] = {WT_CELL(WT_VARIABLE, i, 1)};
        wt_build_item(values);
        wt_bdi_build_quoted(m, (wt_scoped){variable, from_base}, values);
    }
    bdi_focus(m, to);
    wt_build_end_list(values, 0);
    uint32_t at = bdi_check(m, values->status) && !bdi_halted(m)
                      ? wt_bdi_push_fresh(m, values->cells, 0)
                      : WITS_NONE;
    for (uint32_t i = 0; at != WITS_NONE && i < count; i++) {
        wt_cell variable[] = {WT_CELL(WT_VARIABLE, i, 1)};
        bdi_unify(m, (wt_scoped){variable, base}, bdi_in_bindings(m, at + 1));
        at += 1 + wt_size(m->bindings.cells + at + 1);
    }
    return !bdi_halted(m);
}
