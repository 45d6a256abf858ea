// Literals, their annotations, and the names that mean something to the engine.
#ifndef WT_BDI_LITERALS_H
#define WT_BDI_LITERALS_H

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

// Starts a literal with this one annotation. The rest follows, and then wt_build_end.
void wt_bdi_begin_annotated(wt_builder *out, wt_term annotation);

// Each of these changes the term that starts at `mark`, which is the last in `out`. What it is
// given must not lie in `out`.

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

typedef enum bdi_arithmetic {
    BDI_NOT_ARITHMETIC,
    BDI_PLUS,
    BDI_MINUS,
    BDI_TIMES,
    BDI_DIVIDE,
    BDI_DIV,
    BDI_MOD,
    BDI_POWER,
    BDI_NEGATIVE
} bdi_arithmetic;

static inline bdi_arithmetic bdi_arithmetic_of(wt_term term) {
    if (!wt_is(term, WT_COMPOUND)) {
        return BDI_NOT_ARITHMETIC;
    }
    // The name is padded with NULs, so four bytes can be read whatever its length.
    const char *name = wt_text_of(term + 1);
    if (wt_detail(term) != 2) {
        return wt_detail(term) == 1 && !memcmp(name, "-", 2) ? BDI_NEGATIVE : BDI_NOT_ARITHMETIC;
    }
    switch (name[0]) {
    case '+':
        return name[1] ? BDI_NOT_ARITHMETIC : BDI_PLUS;
    case '-':
        return name[1] ? BDI_NOT_ARITHMETIC : BDI_MINUS;
    case '*':
        return !name[1] ? BDI_TIMES : !memcmp(name, "**", 3) ? BDI_POWER : BDI_NOT_ARITHMETIC;
    case '/':
        return name[1] ? BDI_NOT_ARITHMETIC : BDI_DIVIDE;
    default:
        return !memcmp(name, "div", 4)   ? BDI_DIV
               : !memcmp(name, "mod", 4) ? BDI_MOD
                                         : BDI_NOT_ARITHMETIC;
    }
}

#endif
