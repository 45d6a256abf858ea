// The instructions that unify and compare two terms.
#include "engines/bdi/machine.h"

static wt_scoped left_side(const bdi_machine *m, const bdi_instruction *relation) {
    wt_scoped whole = bdi_operand(m, relation);
    return (wt_scoped){whole.term + 3, whole.base}; // A relation's name takes two cells.
}

static wt_scoped right_side(wt_scoped left) {
    return (wt_scoped){wt_after(left.term), left.base};
}

// The value of the instruction's sum, or nil if it has none or that needs more than numbers.
static wt_cell work_out(const bdi_machine *m, const bdi_instruction *relation) {
    return relation->target ? wt_bdi_work_out(bdi_cells(m->clause) + relation->target,
                                              m->bindings.cells, m->state->at.base)
                            : WT_CELL(WT_NIL, 0, 1);
}

// A variable's value is built only if it is arithmetic that had to wait.
static bool settle_side(bdi_machine *m, wt_scoped *side, bdi_scratch use) {
    if (wt_is(side->term, WT_VARIABLE) && !bdi_arithmetic_of(wt_follow(&m->bindings, *side).term)) {
        return true;
    }
    wt_builder *out = bdi_scratch_for(m, use);
    bool built = wt_bdi_build(m, *side, out);
    *side = (wt_scoped){out->cells, 0};
    return built;
}

static WT_NOINLINE bdi_flow equate_any(bdi_machine *m, const bdi_instruction *instruction) {
    wt_scoped left = left_side(m, instruction);
    wt_scoped right = right_side(left);
    if (instruction->computes &&
        (!settle_side(m, &left, BDI_SCRATCH_CALL) || !settle_side(m, &right, BDI_SCRATCH_RESULT))) {
        return BDI_DONE;
    }
    return bdi_flow_if(bdi_unify(m, left, right));
}

// As a rule it gives a new variable the value of a sum.
bdi_flow wt_bdi_equate(bdi_machine *m, const bdi_instruction *instruction) {
    wt_cell value = work_out(m, instruction);
    wt_term variable = wt_follow(&m->bindings, left_side(m, instruction)).term;
    bool assigned = wt_is_number(&value) && wt_is(variable, WT_VARIABLE) &&
                    wt_detail(variable) != WT_ANY_VARIABLE &&
                    wt_bind(&m->bindings, wt_detail(variable), value);
    return assigned ? BDI_NEXT : equate_any(m, instruction);
}

// `order` is -1, 0 or 1.
static bdi_flow judge(const bdi_instruction *comparison, int order) {
    // For each comparison, the bits are whether it holds for less, for equal and for greater.
    static const uint8_t holds[] = {1, 3, 4, 6, 2, 5};
    return bdi_flow_if(holds[comparison->detail] >> (order + 1) & 1);
}

static WT_NOINLINE bdi_flow compare_built(bdi_machine *m, const bdi_instruction *instruction) {
    wt_scoped left = left_side(m, instruction);
    wt_builder *first = bdi_scratch_for(m, BDI_SCRATCH_CALL);
    wt_builder *second = bdi_scratch_for(m, BDI_SCRATCH_RESULT);
    if (!wt_bdi_build(m, left, first) || !wt_bdi_build(m, right_side(left), second)) {
        return BDI_DONE;
    }
    int order = wt_bdi_compare(first->cells, second->cells, m->program->jason1);
    return judge(instruction, (order > 0) - (order < 0));
}

// A difference is NaN if a side is, or if both are the same infinity.
bdi_flow wt_bdi_compare_terms(bdi_machine *m, const bdi_instruction *instruction) {
    wt_cell result = work_out(m, instruction);
    double difference = wt_number_of(&result);
    return wt_is_number(&result) && difference == difference
               ? judge(instruction, (difference > 0) - (difference < 0))
               : compare_built(m, instruction);
}
