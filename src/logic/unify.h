// The one unifier.
//
// Bindings are a stack of cells. A term is read under a `base`: its variable n is cell base + n.
// That cell holds nothing yet, a one-cell term, or a reference to a cell of the same stack. A term
// from elsewhere is copied in when it is bound, so bindings never point outside themselves: they
// can be moved, paused and saved while the facts they came from are removed.
#ifndef WT_UNIFY_H
#define WT_UNIFY_H

#include "logic/builder.h"

typedef struct wt_bindings {
    wt_cell *cells;
    uint32_t top;      // Variables and terms grow up from 0.
    uint32_t trail;    // The variables that were bound grow down from `capacity`.
    uint32_t capacity; // At most WT_LARGEST_FIELD.
} wt_bindings;

// A term with the base that its variables count from.
typedef struct wt_scoped {
    wt_term term;
    size_t base; // A whole word, so that the pair travels in two registers with nothing to mask.
} wt_scoped;

typedef struct wt_bindings_mark {
    uint32_t top;
    uint32_t bound;
} wt_bindings_mark;

typedef enum wt_match {
    WT_MISMATCH,
    WT_MATCH,
    WT_MATCH_FULL,    // Undo, enlarge the bindings and try again.
    WT_MATCH_TOO_DEEP // Nested past WT_DEEPEST_TERM, or cyclic.
} wt_match;

enum {
    WT_DEEPEST_TERM = 1000
};

static inline wt_bindings wt_bindings_in(wt_cell *cells, uint32_t capacity) {
    return (wt_bindings){.cells = cells, .trail = capacity, .capacity = capacity};
}

// Moves the bindings to larger storage.
void wt_bindings_move(wt_bindings *bindings, wt_cell *cells, uint32_t capacity);

// Adds `count` unbound variables and returns their base, or WITS_NONE if there is no room.
static inline uint32_t wt_bindings_push(wt_bindings *bindings, uint32_t count) {
    if (WT_UNLIKELY(count > bindings->trail - bindings->top)) {
        return WITS_NONE;
    }
    uint32_t base = bindings->top;
    size_t at = base; // An index, since `cells` is NULL until a variable needs one.
    wt_cell last = WT_CELL(WT_VARIABLE, base + count, 1);
    for (wt_cell unbound = WT_CELL(WT_VARIABLE, base, 1); unbound < last; unbound += 1 << 24) {
        bindings->cells[at++] = unbound;
    }
    bindings->top += count;
    return base;
}

static inline wt_bindings_mark wt_bindings_now(const wt_bindings *bindings) {
    return (wt_bindings_mark){bindings->top, bindings->capacity - bindings->trail};
}

static inline void wt_bindings_undo(wt_bindings *bindings, wt_bindings_mark mark) {
    while (bindings->trail < bindings->capacity - mark.bound) {
        wt_cell variable = bindings->cells[bindings->trail++];
        bindings->cells[variable] = WT_CELL(WT_VARIABLE, variable, 1);
    }
    bindings->top = mark.top;
}

// What a term stands for. An unbound variable comes back as its own cell, under base 0.
static inline wt_scoped wt_follow(const wt_bindings *bindings, wt_scoped scoped) {
    if (!wt_is(scoped.term, WT_VARIABLE) || wt_detail(scoped.term) == WT_ANY_VARIABLE) {
        return scoped;
    }
    wt_term term = bindings->cells + scoped.base + wt_detail(scoped.term);
    while (wt_is(term, WT_REFERENCE)) {
        term = bindings->cells + wt_detail(term);
    }
    return (wt_scoped){term, 0};
}

// Gives a value of one cell to the unbound variable at `place`. False if there is no room.
static inline bool wt_bind(wt_bindings *bindings, uint32_t place, wt_cell value) {
    if (WT_UNLIKELY(bindings->trail == bindings->top)) {
        return false;
    }
    bindings->cells[--bindings->trail] = place;
    bindings->cells[place] = value;
    return true;
}

// Unless it gives WT_MATCH, the caller undoes what it bound. The annotations of `pattern` must be
// among those of `subject`, at every depth, and the tail of either list takes what is left over.
wt_match wt_unify(wt_bindings *bindings, wt_scoped pattern, wt_scoped subject);

// Where the pattern's outer annotations can be paired in several ways, takes number `way`, from 0.
wt_match wt_unify_again(wt_bindings *bindings, wt_scoped pattern, wt_scoped subject, uint32_t way);

// Appends the term with its bindings applied. Unbound variables keep their place in the stack as
// their number. False if it is too deep, cyclic or far outgrows them; `out` has its own status.
bool wt_resolve(const wt_bindings *bindings, wt_scoped scoped, wt_builder *out);

// Whether two terms from anywhere unify, with `scratch` for the bindings, which are then dropped.
// On failure it gives false, and the reason is in `scratch->status`.
bool wt_matches(wt_term pattern, wt_term subject, wt_builder *scratch);

#endif
