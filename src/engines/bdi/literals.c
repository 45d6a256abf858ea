#include "engines/bdi/literals.h"

wt_term wt_bdi_find_annotation(wt_term literal, const char *name, uint32_t arity) {
    for (wt_term at = bdi_annotations(literal); wt_is(at, WT_CONS); at = wt_rest(at)) {
        if (bdi_is(wt_unannotated(wt_first(at)), name, arity)) {
            return wt_first(at);
        }
    }
    return NULL;
}

bool wt_bdi_is_belief(wt_term formula) {
    static const char *const connectives[] = {"&",  "|", "not", "=",  "=..", "<",
                                              "<=", ">", ">=",  "==", "\\=="};
    for (size_t i = 0; wt_is(formula, WT_COMPOUND) && i < WT_COUNT(connectives); i++) {
        if (wt_is_named(formula, connectives[i])) {
            return false;
        }
    }
    wt_term bare = wt_bare(formula);
    return wt_is(bare, WT_VARIABLE) || (wt_is_literal(bare) && !bdi_is_dotted(wt_name(bare)));
}

wt_term wt_bdi_next_unquoted(wt_term at) {
    return bdi_is_quoted(at) ? wt_after(at) : wt_descend(at);
}

bool wt_bdi_computes(wt_term term) {
    for (wt_term at = term; at < wt_after(term); at = wt_bdi_next_unquoted(at)) {
        if (wt_is(at, WT_ATOM) ? bdi_is_dotted(at) : bdi_arithmetic_of(at) != BDI_NOT_ARITHMETIC) {
            return true;
        }
    }
    return false;
}

static wt_term namespace_of(wt_term literal) {
    literal = wt_unannotated(literal);
    return wt_is(literal, WT_NAMESPACED) ? literal + 1 : wt_nil();
}

static bool is_negated(wt_term literal) {
    literal = wt_unannotated(literal);
    return wt_is(wt_is(literal, WT_NAMESPACED) ? wt_after(literal + 1) : literal, WT_NEGATED);
}

bool wt_bdi_same_predicate(wt_term a, wt_term b) {
    a = wt_unannotated(a);
    b = wt_unannotated(b);
    if (WT_LIKELY(wt_is(a, WT_COMPOUND) && wt_is(b, WT_COMPOUND))) {
        return wt_same_functor(a, b);
    }
    wt_term bare_a = wt_bare(a);
    wt_term bare_b = wt_bare(b);
    if (wt_is(bare_a, WT_VARIABLE) || wt_is(bare_b, WT_VARIABLE)) {
        return true;
    }
    wt_term space_a = namespace_of(a);
    wt_term space_b = namespace_of(b);
    return wt_arity(bare_a) == wt_arity(bare_b) && wt_equal(wt_name(bare_a), wt_name(bare_b)) &&
           is_negated(a) == is_negated(b) &&
           (wt_equal(space_a, space_b) || wt_is(space_a, WT_VARIABLE) ||
            wt_is(space_b, WT_VARIABLE));
}

// Opens a gap of `count` cells at `offset`, or returns NULL.
static wt_cell *open_gap(wt_builder *out, uint32_t offset, uint32_t count) {
    uint32_t moved = out->count - offset;
    if (out->status != WITS_OK || !wt_build_cells(out, count)) {
        return NULL;
    }
    memmove(out->cells + offset + count, out->cells + offset, moved * sizeof(wt_cell));
    return out->cells + offset;
}

static bool give_empty_annotations(wt_builder *out, uint32_t mark) {
    if (out->status != WITS_OK || wt_is(out->cells + mark, WT_ANNOTATED)) {
        return out->status == WITS_OK;
    }
    wt_cell *gap = open_gap(out, mark, 2);
    if (gap) {
        gap[0] = WT_CELL(WT_ANNOTATED, 0, out->count - mark);
        gap[1] = WT_CELL(WT_EMPTY, 0, 1);
    }
    return gap != NULL;
}

// Makes the literal, and each cons of its annotations before `offset`, `count` cells longer.
static void lengthen(wt_builder *out, uint32_t mark, uint32_t offset, uint32_t count) {
    out->cells[mark] += count;
    for (uint32_t at = mark + 1; at < offset; at += 1 + wt_size(out->cells + at + 1)) {
        out->cells[at] += count;
    }
}

// A belief may have thousands of sources, and passing one is far cheaper than comparing it.
static wt_term skip_earlier(wt_term list, wt_term annotation, bool jason1) {
    enum {
        STRIDE = 32
    };
    uint32_t passed = 0;
    for (wt_term at = list; wt_is(at, WT_CONS); at = wt_rest(at)) {
        if (++passed % STRIDE == 0) {
            if (wt_bdi_compare(wt_first(at), annotation, jason1) >= 0) {
                break;
            }
            list = at;
        }
    }
    return list;
}

wt_term wt_bdi_place_of_annotation(wt_term list, wt_term annotation, bool jason1, bool *is_there) {
    int order = -1;
    list = skip_earlier(list, annotation, jason1);
    while (wt_is(list, WT_CONS) &&
           (order = wt_bdi_compare(wt_first(list), annotation, jason1)) < 0) {
        list = wt_rest(list);
    }
    *is_there = order == 0;
    return list;
}

void wt_bdi_annotate(wt_builder *out, uint32_t mark, wt_term annotation, bool jason1) {
    if (!give_empty_annotations(out, mark)) {
        return;
    }
    bool is_there = false;
    wt_term at = wt_bdi_place_of_annotation(out->cells + mark + 1, annotation, jason1, &is_there);
    if (is_there) {
        return;
    }
    uint32_t offset = (uint32_t)(at - out->cells);
    uint32_t rest = wt_size(at);
    uint32_t count = 1 + wt_size(annotation);
    wt_cell *gap = open_gap(out, offset, count);
    if (gap) {
        gap[0] = WT_CELL(WT_CONS, 0, count + rest);
        memcpy(gap + 1, annotation, wt_bytes(annotation));
        lengthen(out, mark, offset, count);
    }
}

void wt_bdi_annotate_tail(wt_builder *out, uint32_t mark, wt_term tail) {
    if (!give_empty_annotations(out, mark)) {
        return;
    }
    wt_term at = out->cells + mark + 1;
    while (wt_is(at, WT_CONS)) {
        at = wt_rest(at);
    }
    uint32_t offset = (uint32_t)(at - out->cells);
    wt_cell *gap = wt_is(at, WT_EMPTY) ? open_gap(out, offset, wt_size(tail) - 1) : NULL;
    if (gap) {
        memcpy(gap, tail, wt_bytes(tail));
        lengthen(out, mark, offset, wt_size(tail) - 1);
    }
}

// Puts a wrapper inside those that rank above it, unless one of its kind is there.
static void wrap(wt_builder *out, uint32_t mark, wt_tag tag, wt_term first_part) {
    uint32_t offset = mark;
    while (out->status == WITS_OK && wt_tag_of(out->cells + offset) > tag) {
        offset += 1 + wt_size(out->cells + offset + 1);
    }
    uint32_t count = 1 + (first_part ? wt_size(first_part) : 0);
    wt_cell *gap = out->status == WITS_OK && !wt_is(out->cells + offset, tag)
                       ? open_gap(out, offset, count)
                       : NULL;
    if (!gap) {
        return;
    }
    gap[0] = WT_CELL(tag, 0, out->count - offset);
    if (first_part) {
        memcpy(gap + 1, first_part, wt_bytes(first_part));
    }
    for (uint32_t at = mark; at < offset; at += 1 + wt_size(out->cells + at + 1)) {
        out->cells[at] += count;
    }
}

void wt_bdi_negate(wt_builder *out, uint32_t mark) {
    wrap(out, mark, WT_NEGATED, NULL);
}

void wt_bdi_put_in_namespace(wt_builder *out, uint32_t mark, wt_term space) {
    if (!wt_is_named(space, "default")) {
        wrap(out, mark, WT_NAMESPACED, space);
    }
}
