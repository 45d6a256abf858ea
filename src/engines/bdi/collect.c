// Gathering every solution of a formula, for `.findall`, `.setof`, `.count` and `for`.
#include "engines/bdi/machine.h"

static bdi_choice *newest_collection(const bdi_machine *m) {
    for (uint32_t i = m->state->choices.count; i > 0; i--) {
        if (bdi_choices(m)[i - 1].kind == BDI_CHOICE_COLLECT) {
            return bdi_choices(m) + i - 1;
        }
    }
    return NULL;
}

// Variables that the search made would not outlast it, so each solution's are numbered on from
// where the bindings will end.
bdi_flow wt_bdi_gather(bdi_machine *m, const bdi_instruction *instruction) {
    bdi_choice *collection = newest_collection(m);
    if (!collection) {
        return BDI_FAIL;
    }
    collection->attempt++;
    wt_builder *item = bdi_scratch_for(m, BDI_SCRATCH_CALL);
    if (instruction->operand == WITS_NONE || !wt_bdi_build(m, bdi_operand(m, instruction), item)) {
        return BDI_FAIL;
    }
    uint32_t floor = collection->mark.top;
    collection->fresh += wt_bdi_renumber(m, item->cells, floor, floor + collection->fresh);
    bdi_block *solutions = &m->state->solutions;
    if (wt_bdi_grow(m, solutions, item->count, sizeof(wt_cell))) {
        memcpy((wt_cell *)wt_at(m->heap, solutions->ref) + solutions->count, item->cells,
               item->count * sizeof(wt_cell));
        solutions->count += item->count;
    }
    return BDI_FAIL;
}

static void list_solutions(bdi_machine *m, uint32_t start, wt_builder *out) {
    const bdi_block *solutions = &m->state->solutions;
    wt_term cells = wt_at_or_null(m->heap, solutions->ref);
    for (uint32_t at = start; cells && at < solutions->count; at += wt_size(cells + at)) {
        wt_build_item(out);
        wt_build_term(out, cells + at);
    }
    wt_build_end_list(out, 0);
    m->turn->budget -= out->count / 64;
}

bdi_flow wt_bdi_result(bdi_machine *m, const bdi_instruction *instruction) {
    bdi_choice *collection = newest_collection(m);
    if (!collection) {
        return BDI_FAIL;
    }
    wt_builder *out = bdi_scratch_for(m, BDI_SCRATCH_RESULT);
    uint32_t how = bdi_clause_of(m, collection->at.clause)->code[collection->at.pc].detail;
    uint32_t fresh = collection->fresh;
    if (how == BDI_GATHER_COUNT) {
        wt_build_number(out, collection->attempt);
    } else {
        list_solutions(m, collection->goal, out);
    }
    if (how == BDI_GATHER_SET) {
        wt_bdi_sort_list(out, 0, true, m->program->jason1);
    }
    m->state->solutions.count = collection->goal;
    wt_bdi_cut(m, (uint32_t)(collection - bdi_choices(m)));
    return bdi_flow_if(bdi_check(m, out->status) && bdi_new_variables(m, fresh) != WITS_NONE &&
                       bdi_unify(m, bdi_operand(m, instruction), (wt_scoped){out->cells, 0}));
}
