// How to build an instruction's operand or work out its arithmetic, settled when it is compiled, so
// that a running step need not look at what each part of the operand is.
#ifndef WT_BDI_RECIPE_H
#define WT_BDI_RECIPE_H

#include "engines/bdi/literals.h"

// A recipe is a run of cells among the clause's, each with one of these in its lowest byte and a
// number above that. "The part" is the term at that offset in the clause's cells.
typedef enum bdi_move {
    BDI_MOVE_END,
    // These append to a builder.
    BDI_MOVE_COPY,     // So many of the cells that follow.
    BDI_MOVE_OPEN,     // The same, and they start a branch,
    BDI_MOVE_CLOSE,    // whose size is known now.
    BDI_MOVE_VARIABLE, // The value of the part.
    BDI_MOVE_SUM,      // The sum that follows, or else the part.
    BDI_MOVE_PART,     // The part, by the general way.
    // A sum is in postfix order, and has an END of its own.
    BDI_MOVE_NUMBER,  // The next cell.
    BDI_MOVE_OPERAND, // The value of the variable with that number.
    BDI_MOVE_OPERATOR // This plus a bdi_arithmetic.
} bdi_move;

enum {
    BDI_DEEPEST_RECIPE = 8 // Of open branches, and of numbers that wait for an operator.
};

static inline uint32_t bdi_move_of(wt_cell cell) {
    return cell & 0xFF;
}

static inline uint32_t bdi_move_number(wt_cell cell) {
    return (uint32_t)(cell >> 32);
}

// The length of the sum that follows a BDI_MOVE_SUM.
static inline uint32_t bdi_sum_length(wt_cell cell) {
    return (uint32_t)cell >> 8;
}

// Each appends a recipe for the term at `offset` in `cells`, and returns its own offset; or 0 if
// the term has none. A relation has one if both its sides are sums, and that is a SUM for each.
uint32_t wt_bdi_call_recipe(wt_builder *cells, uint32_t offset);
uint32_t wt_bdi_relation_recipe(wt_builder *cells, uint32_t offset);

#endif
