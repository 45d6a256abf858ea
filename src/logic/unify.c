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

// Copies a term in, so that it reads the same under base 0. The caller has checked for room.
static uint32_t copy_in(wt_bindings *bindings, wt_scoped value) {
    uint32_t place = bindings->top;
    wt_cell *copy = bindings->cells + place;
    wt_copy_cells(copy, value.term, wt_size(value.term));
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

// Where a term of several cells lies in the bindings, once it does. WITS_NONE if there is no room.
WT_INLINE uint32_t place_of(wt_bindings *bindings, wt_scoped value) {
    size_t offset = (uintptr_t)value.term - (uintptr_t)bindings->cells;
    if (offset < bindings->top * sizeof(wt_cell) && value.base == 0) {
        return (uint32_t)(offset / sizeof(wt_cell));
    }
    uint32_t size = wt_size(value.term);
    if (bindings->trail - bindings->top <= size) {
        return WITS_NONE;
    }
    if (size > 2 || *value.term >= WT_CELL(WT_COMPOUND, 0, 0)) {
        return copy_in(bindings, value);
    }
    memcpy(bindings->cells + bindings->top, value.term, 2 * sizeof(wt_cell));
    bindings->top += 2;
    return bindings->top - 2;
}

// Both have been followed.
WT_INLINE wt_match bind(wt_bindings *bindings, wt_term variable, wt_scoped value) {
    uint32_t number = wt_detail(variable);
    wt_cell binding = *value.term;
    if (WT_UNLIKELY(number == WT_ANY_VARIABLE)) {
        return WT_MATCH;
    }
    if (wt_is_number(value.term)) {
        // It is its own binding, as is any other term of one cell.
    } else if (wt_is(value.term, WT_VARIABLE)) {
        uint32_t other = wt_detail(value.term);
        if (other == number || other == WT_ANY_VARIABLE) {
            return WT_MATCH;
        }
        // The younger points at the older, so that chains stay short and outlive nothing.
        binding = WT_CELL(WT_REFERENCE, WT_MIN(number, other), 1);
        number = WT_MAX(number, other);
    } else if (wt_size(value.term) > 1) {
        uint32_t place = place_of(bindings, value);
        if (place == WITS_NONE) {
            return WT_MATCH_FULL;
        }
        binding = WT_CELL(WT_REFERENCE, place, 1);
    }
    return wt_bind(bindings, number, binding) ? WT_MATCH : WT_MATCH_FULL;
}

static wt_match unify(unifier *state, wt_scoped a, wt_scoped b, uint32_t depth);

static wt_scoped part(wt_scoped whole, wt_term term) {
    return (wt_scoped){term, whole.base};
}

enum {
    MOST_WANTED = 16 // Annotations in a pattern that the search keeps track of.
};

// Walks the annotations of a literal, and of the literal that its variable stands for.
typedef struct annotation_walk {
    wt_scoped literal; // Bare once the walk is over.
    wt_scoped list;
    wt_scoped tail; // An unbound one that was met, or no term.
} annotation_walk;

static annotation_walk walk_annotations(wt_scoped literal) {
    return (annotation_walk){.literal = literal, .list = {wt_nil(), 0}};
}

static bool next_annotation(unifier *state, annotation_walk *walk, wt_scoped *item) {
    while (state->fuel > 0) {
        state->fuel--;
        walk->list = wt_follow(state->bindings, walk->list);
        if (wt_is(walk->list.term, WT_CONS)) {
            *item = part(walk->list, wt_first(walk->list.term));
            walk->list.term = wt_rest(walk->list.term);
            return true;
        }
        walk->tail = wt_is(walk->list.term, WT_VARIABLE) ? walk->list : walk->tail;
        walk->literal = wt_follow(state->bindings, walk->literal);
        if (!wt_is(walk->literal.term, WT_ANNOTATED)) {
            break;
        }
        walk->list = part(walk->literal, walk->literal.term + 1);
        walk->literal.term = wt_unannotated(walk->literal.term);
    }
    return false;
}

static annotation_walk skip_annotations(unifier *state, wt_scoped literal) {
    annotation_walk walk = walk_annotations(literal);
    for (wt_scoped item; next_annotation(state, &walk, &item);) {
    }
    return walk;
}

// A search for a way to pair each of the pattern's annotations with one of the subject's.
typedef struct pairing {
    wt_scoped sides[2]; // The pattern and the subject.
    wt_scoped tails[2];
    wt_term paired[2][MOST_WANTED];
    uint32_t count;
    uint32_t ways_to_skip;
    uint32_t depth;
} pairing;

static bool is_paired(const pairing *search, int side, wt_term annotation) {
    bool paired = false;
    for (uint32_t i = 0; i < search->count; i++) {
        paired |= search->paired[side][i] == annotation;
    }
    return paired;
}

// Binds the tail of one side to the list of what is left of the other.
static wt_match bind_tail(unifier *state, const pairing *search, int side) {
    wt_bindings *bindings = state->bindings;
    if (!search->tails[side].term) {
        return WT_MATCH;
    }
    uint32_t start = bindings->top;
    annotation_walk walk = walk_annotations(search->sides[!side]);
    for (wt_scoped item; next_annotation(state, &walk, &item);) {
        if (bindings->trail - bindings->top < wt_size(item.term) + 2) {
            return WT_MATCH_FULL;
        }
        if (!is_paired(search, !side, item.term)) {
            bindings->cells[bindings->top++] = WT_CELL(WT_CONS, 0, 0);
            copy_in(bindings, item);
        }
    }
    wt_builder list = {
        .cells = bindings->cells, .count = bindings->top, .capacity = bindings->trail};
    wt_build_end_list(&list, start);
    bindings->top = list.count;
    return list.status == WITS_OK ? unify(state, search->tails[side],
                                          (wt_scoped){bindings->cells + start, 0}, search->depth)
                                  : WT_MATCH_FULL;
}

static wt_match pair_from(unifier *state, pairing *search, annotation_walk wanted) {
    wt_scoped item;
    if (!next_annotation(state, &wanted, &item)) {
        wt_match match = bind_tail(state, search, 0);
        match = match == WT_MATCH ? bind_tail(state, search, 1) : match;
        if (match == WT_MATCH && search->ways_to_skip > 0) {
            search->ways_to_skip--;
            return WT_MISMATCH;
        }
        return match;
    }
    wt_bindings_mark mark = wt_bindings_now(state->bindings);
    annotation_walk offered = walk_annotations(search->sides[1]);
    for (wt_scoped offer;
         search->count < MOST_WANTED && next_annotation(state, &offered, &offer);) {
        wt_match match = is_paired(search, 1, offer.term)
                             ? WT_MISMATCH
                             : unify(state, item, offer, search->depth);
        if (match == WT_MATCH) {
            search->paired[0][search->count] = item.term;
            search->paired[1][search->count++] = offer.term;
            match = pair_from(state, search, wanted);
            search->count--;
        }
        if (match != WT_MISMATCH) {
            return match;
        }
        wt_bindings_undo(state->bindings, mark);
    }
    if (!search->tails[1].term || ++search->depth > WT_DEEPEST_TERM) {
        return WT_MISMATCH;
    }
    return pair_from(state, search, wanted);
}

// Past what the search can track, each annotation takes the first that fits.
static wt_match pair_greedily(unifier *state, const pairing *search) {
    annotation_walk wanted = walk_annotations(search->sides[0]);
    wt_match match = WT_MATCH;
    for (wt_scoped item; match == WT_MATCH && next_annotation(state, &wanted, &item);) {
        wt_bindings_mark mark = wt_bindings_now(state->bindings);
        annotation_walk offered = walk_annotations(search->sides[1]);
        match = WT_MISMATCH;
        for (wt_scoped offer; match == WT_MISMATCH && next_annotation(state, &offered, &offer);) {
            wt_bindings_undo(state->bindings, mark);
            match = unify(state, item, offer, search->depth);
        }
    }
    return match == WT_MATCH && search->ways_to_skip ? WT_MISMATCH : match;
}

// Its frames are large, so it counts as many levels.
static WT_NOINLINE wt_match unify_annotated(unifier *state, wt_scoped a, wt_scoped b,
                                            uint32_t ways_to_skip, uint32_t depth) {
    uint32_t fuel = state->fuel;
    annotation_walk pattern = skip_annotations(state, a);
    bool too_many = fuel - state->fuel > MOST_WANTED + 2;
    annotation_walk subject = skip_annotations(state, b);
    pairing search = {.sides = {a, b},
                      .tails = {pattern.tail, subject.tail},
                      .ways_to_skip = ways_to_skip,
                      .depth = depth + 20};
    wt_match match = unify(state, pattern.literal, subject.literal, search.depth);
    if (match == WT_MATCH) {
        match = too_many ? pair_greedily(state, &search)
                         : pair_from(state, &search, walk_annotations(a));
    }
    return state->fuel == 0 ? WT_MATCH_TOO_DEEP : match;
}

// A literal without a namespace is in the one called `default`. Steps `inside` into its own.
static WT_NOINLINE wt_match unify_with_default(unifier *state, wt_scoped *inside, wt_term other,
                                               uint32_t depth) {
    wt_cell name[2];
    wt_write_text(name, WT_ATOM, "default", strlen("default"));
    wt_scoped space = part(*inside, inside->term + 1);
    inside->term = wt_after(space.term);
    return wt_is_literal(other) ? unify(state, space, (wt_scoped){name, 0}, depth) : WT_MISMATCH;
}

// Only annotations that do not end in `[]` can have a tail to bind.
static bool may_have_tail(wt_term annotated) {
    return !wt_is(wt_unannotated(annotated) - 1, WT_EMPTY);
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
        if (wt_is(a.term, WT_VARIABLE) || wt_is(b.term, WT_VARIABLE)) {
            bool is_left = wt_is(a.term, WT_VARIABLE);
            return bind(state->bindings, is_left ? a.term : b.term, is_left ? b : a);
        }
        wt_match match = WT_MATCH;
        if (wt_is(a.term, WT_ANNOTATED)) {
            return unify_annotated(state, a, b, 0, depth);
        }
        if (wt_is(b.term, WT_ANNOTATED)) {
            if (may_have_tail(b.term)) {
                return unify_annotated(state, a, b, 0, depth);
            }
            b.term = wt_unannotated(b.term);
        } else if (wt_is(a.term, WT_NAMESPACED) != wt_is(b.term, WT_NAMESPACED)) {
            match = wt_is(a.term, WT_NAMESPACED) ? unify_with_default(state, &a, b.term, depth + 1)
                                                 : unify_with_default(state, &b, a.term, depth + 1);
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

static WT_NOINLINE wt_match unify_any(wt_bindings *bindings, wt_scoped a, wt_scoped b) {
    unifier state = {bindings, WT_LARGEST_FIELD};
    return unify(&state, a, b, 0);
}

// Settles variables and constants, which most arguments are, on the spot.
WT_INLINE wt_match unify_argument(wt_bindings *bindings, wt_scoped a, wt_scoped b) {
    a = wt_follow(bindings, a);
    b = wt_follow(bindings, b);
    if (wt_is(a.term, WT_VARIABLE)) {
        return bind(bindings, a.term, b);
    }
    if (wt_is(b.term, WT_VARIABLE)) {
        return bind(bindings, b.term, a);
    }
    if (*a.term < WT_CELL(WT_COMPOUND, 0, 0) && *b.term < WT_CELL(WT_COMPOUND, 0, 0)) {
        return wt_equal(a.term, b.term) ? WT_MATCH : WT_MISMATCH;
    }
    return unify_any(bindings, a, b);
}

static wt_match unify_compounds(wt_bindings *bindings, wt_scoped a, wt_scoped b) {
    if (!wt_same_functor(a.term, b.term)) {
        return WT_MISMATCH;
    }
    wt_term end = a.term + (*a.term & WT_LARGEST_FIELD);
    size_t leading = 1 + (a.term[1] & WT_LARGEST_FIELD);
    a.term += leading;
    b.term += leading;
    for (;;) {
        wt_match match = unify_argument(bindings, a, b);
        a.term = wt_after(a.term);
        if (match != WT_MATCH || a.term == end) {
            return match;
        }
        b.term = wt_after(b.term);
    }
}

// The compound within `compound[annotation]`, if that annotation is a compound too; or NULL.
static wt_term singly_annotated(wt_term term) {
    if (!wt_is(term, WT_ANNOTATED) || !wt_is(term + 1, WT_CONS) || !wt_is(term + 2, WT_COMPOUND)) {
        return NULL;
    }
    wt_term rest = wt_rest(term + 1);
    return wt_is(rest, WT_EMPTY) && wt_is(rest + 1, WT_COMPOUND) ? rest + 1 : NULL;
}

static WT_NOINLINE wt_match unify_unlike(wt_bindings *bindings, wt_scoped pattern,
                                         wt_scoped subject) {
    wt_term wanted = singly_annotated(pattern.term);
    wt_term inner = wanted ? singly_annotated(subject.term) : NULL;
    if (!inner) {
        return unify_argument(bindings, pattern, subject);
    }
    wt_match match = unify_compounds(bindings, part(pattern, wanted), part(subject, inner));
    return match != WT_MATCH ? match
                             : unify_compounds(bindings, part(pattern, pattern.term + 2),
                                               part(subject, subject.term + 2));
}

wt_match wt_unify(wt_bindings *bindings, wt_scoped pattern, wt_scoped subject) {
    wt_term inner = wt_is(subject.term, WT_ANNOTATED) && !may_have_tail(subject.term)
                        ? wt_unannotated(subject.term)
                        : subject.term;
    return wt_is(pattern.term, WT_COMPOUND) && wt_is(inner, WT_COMPOUND)
               ? unify_compounds(bindings, pattern, part(subject, inner))
               : unify_unlike(bindings, pattern, subject);
}

wt_match wt_unify_again(wt_bindings *bindings, wt_scoped pattern, wt_scoped subject, uint32_t way) {
    unifier state = {bindings, WT_LARGEST_FIELD};
    pattern = wt_follow(bindings, pattern);
    if (way == 0) {
        return unify(&state, pattern, subject, 0);
    }
    return wt_is(pattern.term, WT_ANNOTATED) ? unify_annotated(&state, pattern, subject, way, 0)
                                             : WT_MISMATCH;
}

enum {
    ALWAYS_RESOLVED = 4096 // Cells.
};

typedef struct resolver {
    const wt_bindings *bindings;
    wt_builder *out;
    size_t end; // Of `out`. Each variable may double the term, so it could be too large to write.
} resolver;

static bool resolve(const resolver *state, wt_scoped scoped, uint32_t depth);

// A list that is longer than all the cells it could be made of must have a cycle.
static bool resolve_list(const resolver *state, wt_scoped list, uint32_t depth) {
    const wt_bindings *bindings = state->bindings;
    wt_builder *out = state->out;
    uint32_t mark = out->count;
    uint32_t most = wt_size(list.term) + bindings->top;
    bool ok = true;
    while (ok && wt_is(list.term, WT_CONS)) {
        wt_build_item(out);
        ok = most-- > 0 && resolve(state, part(list, wt_first(list.term)), depth);
        list = wt_follow(bindings, part(list, wt_rest(list.term)));
    }
    ok = ok && resolve(state, list, depth);
    if (ok) {
        wt_build_end_tail(out, mark);
    }
    return ok;
}

static bool resolve(const resolver *state, wt_scoped scoped, uint32_t depth) {
    wt_builder *out = state->out;
    if (out->count > state->end) {
        return false;
    }
    scoped = wt_follow(state->bindings, scoped);
    wt_tag tag = wt_tag_of(scoped.term);
    if (tag < WT_COMPOUND || out->status != WITS_OK) {
        wt_build_term(out, scoped.term);
        return true;
    }
    if (depth >= WT_DEEPEST_TERM) {
        return false;
    }
    if (tag == WT_CONS) {
        return resolve_list(state, scoped, depth + 1);
    }
    uint32_t mark = wt_build_branch(out, tag);
    for (wt_term at = scoped.term + 1; at < wt_after(scoped.term); at = wt_after(at)) {
        if (!resolve(state, part(scoped, at), depth + 1)) {
            return false;
        }
    }
    wt_build_end(out, mark);
    return true;
}

bool wt_resolve(const wt_bindings *bindings, wt_scoped scoped, wt_builder *out) {
    size_t held = (size_t)wt_size(scoped.term) + bindings->top;
    return resolve(&(resolver){bindings, out, out->count + 4 * held + ALWAYS_RESOLVED}, scoped, 0);
}

bool wt_matches(wt_term pattern, wt_term subject, wt_builder *scratch) {
    uint32_t pattern_variables = wt_variable_count(pattern);
    uint32_t variables = pattern_variables + wt_variable_count(subject);
    wt_builder_clear(scratch);
    for (wt_cell none;;) {
        // C allows no arithmetic on NULL, not even adding 0.
        wt_bindings bindings =
            wt_bindings_in(scratch->cells ? scratch->cells : &none, scratch->capacity);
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
