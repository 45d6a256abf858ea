// The instructions that unify and compare two terms.
#include "engines/bdi/machine.h"

static wt_scoped left_side(const bdi_machine *m, const bdi_instruction *relation) {
    wt_scoped whole = bdi_operand(m, relation);
    return (wt_scoped){whole.term + 3, whole.base}; // A relation's name takes two cells.
}

static wt_scoped right_side(wt_scoped left) {
    return (wt_scoped){wt_after(left.term), left.base};
}

// One side of an equation. It is worked out, into `out`, only if it has to be.
WT_INLINE bool settle_side(bdi_machine *m, wt_scoped *side, wt_cell *number, bdi_scratch use) {
    double value = 0;
    if (bdi_number(&m->bindings, *side, &value)) {
        *number = wt_number_cell(value);
        *side = (wt_scoped){number, 0};
        return true;
    }
    if (wt_is(side->term, WT_VARIABLE)) {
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
    wt_cell numbers[2];
    if (instruction->computes && (!settle_side(m, &left, &numbers[0], BDI_SCRATCH_CALL) ||
                                  !settle_side(m, &right, &numbers[1], BDI_SCRATCH_RESULT))) {
        return BDI_DONE;
    }
    return bdi_flow_if(bdi_unify(m, left, right));
}

// As a rule it gives a new variable the value of a sum.
bdi_flow wt_bdi_equate(bdi_machine *m, const bdi_instruction *instruction) {
    wt_scoped left = left_side(m, instruction);
    wt_term variable = wt_follow(&m->bindings, left).term;
    double value = 0;
    bool assigned = instruction->computes && wt_is(variable, WT_VARIABLE) &&
                    wt_detail(variable) != WT_ANY_VARIABLE &&
                    bdi_number(&m->bindings, right_side(left), &value) &&
                    wt_bind(&m->bindings, wt_detail(variable), wt_number_cell(value));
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

bdi_flow wt_bdi_compare_terms(bdi_machine *m, const bdi_instruction *instruction) {
    wt_scoped left = left_side(m, instruction);
    double a = 0;
    double b = 0;
    bool are_numbers = bdi_number(&m->bindings, left, &a) &&
                       bdi_number(&m->bindings, right_side(left), &b) && a == a && b == b;
    return are_numbers ? judge(instruction, (a > b) - (a < b)) : compare_built(m, instruction);
}
