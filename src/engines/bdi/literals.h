// Literals, their annotations, and the names that mean something to the engine.
#ifndef WT_BDI_LITERALS_H
#define WT_BDI_LITERALS_H

#include "engines/bdi/arithmetic.h"
#include "engines/bdi/syntax.h"

// The list of a literal's annotations, or nil.
static inline wt_term bdi_annotations(wt_term literal) {
    return wt_is(literal, WT_ANNOTATED) ? literal + 1 : wt_nil();
}

static inline bool bdi_is_source(wt_term annotation) {
    return bdi_is(wt_unannotated(annotation), "source", 1);
}

static inline bool bdi_can_be_head(wt_term term) {
    return wt_is_literal(term) || wt_is(wt_bare(term), WT_VARIABLE);
}

// The first annotation of that name and arity, or NULL.
wt_term wt_bdi_find_annotation(wt_term literal, const char *name, uint32_t arity);

// Whether a formula is a single literal or variable, and so no relation or internal action.
bool wt_bdi_is_belief(wt_term formula);

// Steps through a term in prefix order, leaving out the code that it quotes.
wt_term wt_bdi_next_unquoted(wt_term at);

// Whether the term holds arithmetic or a function.
bool wt_bdi_computes(wt_term term);

// Whether two literals agree in namespace, sign, name and arity, wherever neither has a variable.
bool wt_bdi_same_predicate(wt_term a, wt_term b);

// Copies a term of `size` cells, but gives up at what may be a variable. Returns whether it is
// done.
static inline bool bdi_copy_if_ground(wt_cell *to, wt_term term, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (wt_is(term + i, WT_VARIABLE)) {
            return false;
        }
        to[i] = term[i];
    }
    return true;
}

enum {
    BDI_SOURCE_CELLS = 6, // What [source(Who)] adds to a literal, apart from Who.
    BDI_SELF_CELLS = BDI_SOURCE_CELLS + 2
};

// Writes the start of a literal of `size` cells whose one annotation is source(Who), and returns
// where the literal goes. `word` is the atom `source`.
static inline wt_cell *bdi_write_source(wt_cell *to, wt_term word, wt_term who, uint32_t size) {
    uint32_t length = wt_size(who);
    to[0] = WT_CELL(WT_ANNOTATED, 0, BDI_SOURCE_CELLS) + length + size;
    to[1] = WT_CELL(WT_CONS, 0, BDI_SOURCE_CELLS - 1) + length;
    to[2] = WT_CELL(WT_COMPOUND, 1, 3) + length;
    memcpy(to + 3, word, 2 * sizeof *to);
    wt_copy_cells(to + 5, who, length);
    to[5 + length] = WT_CELL(WT_EMPTY, 0, 1);
    return to + BDI_SOURCE_CELLS + length;
}

// Each of these changes the term that starts at `mark`, which is the last in `out`. What it is
// given must not lie in `out`.

// The first part of a sorted list of annotations that does not start with an earlier one.
wt_term wt_bdi_place_of_annotation(wt_term list, wt_term annotation, bool jason1, bool *is_there);
// Adds an annotation in its place in the order, unless it is there already.
void wt_bdi_annotate(wt_builder *out, uint32_t mark, wt_term annotation, bool jason1);
// Makes a variable the tail of the annotations.
void wt_bdi_annotate_tail(wt_builder *out, uint32_t mark, wt_term tail);
void wt_bdi_negate(wt_builder *out, uint32_t mark);
// Moves it to a namespace, unless it has one.
void wt_bdi_put_in_namespace(wt_builder *out, uint32_t mark, wt_term space);

// Whether a compound is quoted code, within which nothing is computed.
static inline bool bdi_is_quoted(wt_term term) {
    return wt_is(term, WT_COMPOUND) && wt_text_of(term + 1)[0] == '$';
}

// Whether a step is an `if`, a `for` or a `while`.
static inline bool bdi_holds_steps(wt_term step) {
    return (wt_is_named(step, ".if_then_else") && wt_arity(step) >= 2) ||
           bdi_is(step, ".foreach", 2) || bdi_is(step, ".loop", 2);
}

// Whether an atom names an internal action or a function. It looks at eight letters at a time.
static inline bool bdi_is_dotted(wt_term atom) {
    const uint64_t ones = UINT64_C(0x0101010101010101);
    uint64_t found = 0;
    for (uint32_t i = wt_size(atom) - 1; i > 0; i--) {
        uint64_t word = atom[i] ^ ('.' * ones);
        found |= (word - ones) & ~word & (ones << 7);
    }
    return found && wt_text_of(atom)[0] != '\'' && wt_text_of(atom)[0] != '=';
}

#endif
