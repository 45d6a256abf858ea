#include "logic/unify.h"

typedef struct unifier {
    wt_bindings *bindings;
    uint32_t fuel; // A cycle through last arguments loops without recursing, so steps are counted.
} unifier;

void wt_bindings_move(wt_bindings *bindings, wt_cell *cells, uint32_t capacity) {
    uint32_t bound = bindings->capacity - bindings->trail;
    if (bindings->cells) {
        memcpy(cells, bindings->cells, bindings->top * sizeof *cells);
        memcpy(cells + capacity - bound, bindings->cells + bindings->trail, bound * sizeof *cells);
    }
    *bindings = (wt_bindings){cells, bindings->top, capacity - bound, capacity};
}

static bool lies_within(const wt_bindings *bindings, wt_term term) {
    return (uintptr_t)term - (uintptr_t)bindings->cells < bindings->top * sizeof *term;
}

// Copies a term in, so that it reads the same under base 0. The caller has checked for room.
static uint32_t copy_in(wt_bindings *bindings, wt_scoped value) {
    uint32_t place = bindings->top;
    wt_cell *copy = memcpy(bindings->cells + place, value.term, wt_bytes(value.term));
    bindings->top += wt_size(copy);
    if (value.base == 0) {
        return place;
    }
    for (wt_cell *end = copy + wt_size(copy); copy < end; copy += wt_descend(copy) - copy) {
        if (wt_is(copy, WT_VARIABLE) && wt_detail(copy) != WT_ANY_VARIABLE) {
            *copy = WT_CELL(WT_VARIABLE, wt_detail(copy) + value.base, wt_size(copy));
        }
    }
    return place;
}

// Both have been followed.
static wt_match bind(wt_bindings *bindings, wt_term variable, wt_scoped value) {
    uint32_t number = wt_detail(variable);
    bool to_variable = wt_is(value.term, WT_VARIABLE);
    if (number == WT_ANY_VARIABLE || value.term == variable ||
        (to_variable && wt_detail(value.term) == WT_ANY_VARIABLE)) {
        return WT_MATCH;
    }
    bool shared = value.base == 0 && lies_within(bindings, value.term);
    uint32_t size = wt_size(value.term);
    if (bindings->trail - bindings->top <= (shared || size == 1 ? 0 : size)) {
        return WT_MATCH_FULL;
    }
    wt_cell binding = *value.term;
    if (to_variable) {
        // The younger points at the older, so that chains stay short and outlive nothing.
        uint32_t other = wt_detail(value.term);
        binding = WT_CELL(WT_REFERENCE, WT_MIN(number, other), 1);
        number = WT_MAX(number, other);
    } else if (size > 1) {
        size_t place = shared ? (size_t)(value.term - bindings->cells) : copy_in(bindings, value);
        binding = WT_CELL(WT_REFERENCE, place, 1);
    }
    bindings->cells[number] = binding;
    bindings->cells[--bindings->trail] = number;
    return WT_MATCH;
}

static wt_match unify(unifier *state, wt_scoped a, wt_scoped b, uint32_t depth);

static wt_scoped part(wt_scoped whole, wt_term term) {
    return (wt_scoped){term, whole.base};
}

static wt_match unify_with_some(unifier *state, wt_scoped item, wt_scoped list, uint32_t depth) {
    wt_bindings_mark mark = wt_bindings_now(state->bindings);
    list = wt_follow(state->bindings, list);
    while (wt_is(list.term, WT_CONS)) {
        wt_match match = unify(state, item, part(list, wt_first(list.term)), depth);
        if (match != WT_MISMATCH) {
            return match;
        }
        wt_bindings_undo(state->bindings, mark);
        list = wt_follow(state->bindings, part(list, wt_rest(list.term)));
    }
    return WT_MISMATCH;
}

static wt_match unify_annotations(unifier *state, wt_scoped a, wt_scoped b, uint32_t depth) {
    wt_scoped offered = part(b, wt_is(b.term, WT_ANNOTATED) ? b.term + 1 : wt_nil());
    wt_scoped wanted = wt_follow(state->bindings, part(a, a.term + 1));
    wt_match match = WT_MATCH;
    while (match == WT_MATCH && wt_is(wanted.term, WT_CONS)) {
        match = unify_with_some(state, part(wanted, wt_first(wanted.term)), offered, depth);
        wanted = wt_follow(state->bindings, part(wanted, wt_rest(wanted.term)));
    }
    return match;
}

// Unifies all parts of two like branches but the last, and steps both to that.
static wt_match unify_leading_parts(unifier *state, wt_scoped *a, wt_scoped *b, uint32_t depth) {
    wt_term end = wt_after(a->term);
    a->term++;
    b->term++;
    while (wt_after(a->term) < end) {
        wt_match match = unify(state, *a, *b, depth);
        if (match != WT_MATCH) {
            return match;
        }
        a->term = wt_after(a->term);
        b->term = wt_after(b->term);
    }
    return WT_MATCH;
}

static wt_match unify(unifier *state, wt_scoped a, wt_scoped b, uint32_t depth) {
    for (;;) {
        if (WT_UNLIKELY(depth > WT_DEEPEST_TERM || state->fuel == 0)) {
            return WT_MATCH_TOO_DEEP;
        }
        state->fuel--;
        a = wt_follow(state->bindings, a);
        b = wt_follow(state->bindings, b);
        if (wt_is(a.term, WT_VARIABLE)) {
            return bind(state->bindings, a.term, b);
        }
        if (wt_is(b.term, WT_VARIABLE)) {
            return bind(state->bindings, b.term, a);
        }
        wt_match match = WT_MATCH;
        if (wt_is(a.term, WT_ANNOTATED) || wt_is(b.term, WT_ANNOTATED)) {
            match = wt_is(a.term, WT_ANNOTATED) ? unify_annotations(state, a, b, depth + 1) : match;
            a.term = wt_unannotated(a.term);
            b.term = wt_unannotated(b.term);
        } else if (wt_tag_of(a.term) < WT_COMPOUND) {
            return wt_equal(a.term, b.term) ? WT_MATCH : WT_MISMATCH;
        } else if (*a.term >> 24 != *b.term >> 24) {
            return WT_MISMATCH;
        } else {
            match = unify_leading_parts(state, &a, &b, depth + 1);
        }
        if (match != WT_MATCH) {
            return match;
        }
    }
}

wt_match wt_unify(wt_bindings *bindings, wt_scoped pattern, wt_scoped subject) {
    unifier state = {bindings, WT_LARGEST_FIELD};
    return unify(&state, pattern, subject, 0);
}

static bool resolve(const wt_bindings *bindings, wt_scoped scoped, wt_builder *out, uint32_t depth);

// A list that is longer than all the cells it could be made of must have a cycle.
static bool resolve_list(const wt_bindings *bindings, wt_scoped list, wt_builder *out,
                         uint32_t depth) {
    uint32_t mark = out->count;
    uint32_t most = wt_size(list.term) + bindings->top;
    bool ok = true;
    while (ok && wt_is(list.term, WT_CONS)) {
        wt_build_item(out);
        ok = most-- > 0 && resolve(bindings, part(list, wt_first(list.term)), out, depth);
        list = wt_follow(bindings, part(list, wt_rest(list.term)));
    }
    ok = ok && resolve(bindings, list, out, depth);
    if (ok) {
        wt_build_end_tail(out, mark);
    }
    return ok;
}

static bool resolve(const wt_bindings *bindings, wt_scoped scoped, wt_builder *out,
                    uint32_t depth) {
    scoped = wt_follow(bindings, scoped);
    wt_tag tag = wt_tag_of(scoped.term);
    if (tag < WT_COMPOUND || out->status != WITS_OK) {
        wt_build_term(out, scoped.term);
        return true;
    }
    if (depth >= WT_DEEPEST_TERM) {
        return false;
    }
    if (tag == WT_CONS) {
        return resolve_list(bindings, scoped, out, depth + 1);
    }
    uint32_t mark = wt_build_branch(out, tag);
    for (wt_term at = scoped.term + 1; at < wt_after(scoped.term); at = wt_after(at)) {
        if (!resolve(bindings, part(scoped, at), out, depth + 1)) {
            return false;
        }
    }
    wt_build_end(out, mark);
    return true;
}

bool wt_resolve(const wt_bindings *bindings, wt_scoped scoped, wt_builder *out) {
    return resolve(bindings, scoped, out, 0);
}

bool wt_matches(wt_term pattern, wt_term subject, wt_builder *scratch) {
    uint32_t pattern_variables = wt_variable_count(pattern);
    uint32_t variables = pattern_variables + wt_variable_count(subject);
    wt_builder_clear(scratch);
    for (;;) {
        wt_bindings bindings = wt_bindings_in(scratch->cells, scratch->capacity);
        if (wt_bindings_push(&bindings, variables) != WITS_NONE) {
            wt_match match = wt_unify(&bindings, (wt_scoped){pattern, 0},
                                      (wt_scoped){subject, pattern_variables});
            if (match != WT_MATCH_FULL) {
                return match == WT_MATCH;
            }
        }
        if (!wt_builder_grow(scratch, (size_t)scratch->capacity + 1)) {
            return false;
        }
    }
}
