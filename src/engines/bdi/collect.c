// Gathering every solution of a formula, for `.findall`, `.setof`, `.count` and `for`.
#include "engines/bdi/machine.h"

enum {
    LONGEST_TRAIL = 256 // Past this it is quicker to copy a value than to show that it is settled.
};

static bdi_choice *newest_collection(const bdi_machine *m) {
    for (uint32_t i = m->state->choices.count; i > 0; i--) {
        if (bdi_choices(m)[i - 1].kind == BDI_CHOICE_COLLECT) {
            return bdi_choices(m) + i - 1;
        }
    }
    return NULL;
}

static bool leads_to(const bdi_machine *m, wt_term variable, wt_cell position) {
    uint32_t at = m->state->at.base + wt_detail(variable);
    while (at != position && wt_is(m->bindings.cells + at, WT_REFERENCE)) {
        at = wt_detail(m->bindings.cells + at);
    }
    return at == position;
}

static bool any_leads_to(const bdi_machine *m, wt_term variables, wt_cell position) {
    while (wt_is(variables, WT_CONS) && !leads_to(m, wt_first(variables), position)) {
        variables = wt_rest(variables);
    }
    return wt_is(variables, WT_CONS);
}

// Whether the search left this variable alone, and the others bring back all that it did bind.
static bool is_settled(const bdi_machine *m, wt_bindings_mark start, wt_term variables,
                       wt_term variable) {
    const wt_bindings *bindings = &m->bindings;
    uint32_t end = bindings->capacity - start.bound;
    bool settled = end - bindings->trail <= LONGEST_TRAIL;
    for (uint32_t at = bindings->trail; settled && at < end; at++) {
        wt_cell bound = bindings->cells[at];
        settled = bound >= start.top ||
                  (!leads_to(m, variable, bound) && any_leads_to(m, variables, bound));
    }
    return settled;
}

// The values of a `for`'s variables, with `_` for those that it had already. Otherwise each round
// of `for (.member(X, L))` would keep a copy of L.
static bool build_round(bdi_machine *m, wt_bindings_mark start, wt_scoped variables,
                        wt_builder *out) {
    for (wt_term at = variables.term; wt_is(at, WT_CONS); at = wt_rest(at)) {
        wt_scoped variable = {wt_first(at), variables.base};
        wt_build_item(out);
        if (wt_size(wt_follow(&m->bindings, variable).term) > 2 &&
            is_settled(m, start, variables.term, variable.term)) {
            wt_build_cell(out, WT_CELL(WT_VARIABLE, WT_ANY_VARIABLE, 1));
        } else if (!wt_bdi_build(m, variable, out)) {
            return false;
        }
    }
    wt_build_end_list(out, 0);
    return bdi_check(m, out->status);
}

static bool build_solution(bdi_machine *m, const bdi_instruction *instruction,
                           const bdi_choice *collection, wt_builder *out) {
    wt_scoped operand = bdi_operand(m, instruction);
    bool is_round = instruction->detail;
    return is_round ? build_round(m, collection->mark, operand, out)
                    : wt_bdi_build(m, operand, out);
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
    if (instruction->operand == WITS_NONE || !build_solution(m, instruction, collection, item)) {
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
    bdi_charge(m, out->count);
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
