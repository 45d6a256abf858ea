// What the compiling of formulas and the compiling of bodies share.
#ifndef WT_BDI_COMPILER_H
#define WT_BDI_COMPILER_H

#include "engines/bdi/code.h"

typedef struct bdi_compiler {
    const bdi_source *source;
    wt_builder *out;   // The clause's header and code.
    wt_builder *cells; // A copy of the source, and then any terms that had to be rewritten.
    uint32_t count;    // Of instructions.
    uint32_t variable_count;
    uint32_t node; // That new nodes go under.
    uint32_t depth;
    wt_term offender;
} bdi_compiler;

// Returns the new instruction's index.
uint32_t wt_bdi_emit_op(bdi_compiler *to, bdi_op op, uint32_t detail, uint32_t operand);

// The same with a part of the source for an operand, which it hoists first.
uint32_t wt_bdi_emit_term(bdi_compiler *to, bdi_op op, uint32_t detail, wt_term term);

// The same for a term in the cells that may hold arithmetic.
void wt_bdi_emit_computed(bdi_compiler *to, bdi_op op, uint32_t operand);

// Emits what must be settled before a part of the source can be an operand, and returns its offset
// or that of a rewritten copy. In a head, which has been matched by then, nothing is worked out.
uint32_t wt_bdi_hoist(bdi_compiler *to, wt_term term);
uint32_t wt_bdi_hoist_head(bdi_compiler *to, wt_term head);
// The same for a term that is a value and no call, and so may be hoisted as a whole.
uint32_t wt_bdi_hoist_value(bdi_compiler *to, wt_term term);
// Whether a term is known to stand for a number, and so is no formula.
bool wt_bdi_is_number(const bdi_compiler *to, wt_term term);

// Emits the RESULT of a collection, which must equal `wanted` once that is worked out.
void wt_bdi_emit_result(bdi_compiler *to, wt_term wanted);

// Appends the recipe for the call at `offset`, and returns its own offset; or 0 if that has none.
uint32_t wt_bdi_write_recipe(wt_builder *cells, uint32_t offset);

// Sets the target of an instruction.
void wt_bdi_aim(bdi_compiler *to, uint32_t instruction, uint32_t target);

// Adds a node for `term` and gives it to the last instruction. Returns that node.
uint32_t wt_bdi_add_node(bdi_compiler *to, const char *kind, wt_term term);

// Adds a variable that the source does not name, and returns its offset as an operand.
uint32_t wt_bdi_hidden_variable(bdi_compiler *to);

// False, with `term` as the offender, if it lies too deep or something has gone wrong before.
bool wt_bdi_can_enter(bdi_compiler *to, wt_term term);

static inline uint32_t bdi_offset(const bdi_compiler *to, wt_term term) {
    return (uint32_t)(term - to->source->term);
}

void wt_bdi_compile_formula(bdi_compiler *to, wt_term formula);

// Compiles the gathering of `item` from each solution of `formula`, up to its RESULT.
void wt_bdi_compile_collect(bdi_compiler *to, bdi_gathering how, uint32_t item, wt_term formula);

// `body` is a $body, or a single step.
void wt_bdi_compile_body(bdi_compiler *to, wt_term body);

#endif
