#include "engines/bdi/shape.h"

uint64_t wt_bdi_fingerprint(const bdi_clause *clause) {
    uint64_t hash = clause->variable_count;
    for (wt_term at = bdi_cells(clause), end = wt_after(at); at < end; at = wt_descend(at)) {
        hash = wt_is(at, WT_ATOM) || wt_is(at, WT_STRING)
                   ? wt_hash_bytes(hash + wt_tag_of(at), wt_text_of(at), wt_length_of(at))
                   : wt_hash_add(hash, *at);
    }
    for (uint32_t pc = 0; pc < clause->code_count; pc++) {
        hash = wt_hash_add(hash, clause->code[pc].op);
    }
    return hash;
}

bdi_part wt_bdi_part_at(const bdi_clause *clause, uint32_t pc) {
    if (pc >= clause->code_count) {
        return BDI_PART_NONE;
    }
    if (clause->event >= BDI_QUERY) {
        return clause->code[clause->code_count - 1].op == BDI_OP_END ? BDI_PART_BODY
                                                                     : BDI_PART_FORMULA;
    }
    uint32_t apply = 0;
    while (apply < pc && clause->code[apply].op != BDI_OP_APPLY) {
        apply++;
    }
    return apply == pc                                    ? BDI_PART_CONTEXT
           : clause->condition && pc >= clause->condition ? BDI_PART_CONDITION
                                                          : BDI_PART_BODY;
}

// Barriers nest in the code as they do when it runs, and none reaches across a step.
uint32_t wt_bdi_barrier_at(const bdi_clause *clause, uint32_t pc) {
    uint32_t closed = 0;
    while (pc-- > 0 && clause->code[pc].op != BDI_OP_STEP) {
        bdi_op op = (bdi_op)clause->code[pc].op;
        if ((op == BDI_OP_BEGIN || op == BDI_OP_COLLECT) && closed-- == 0) {
            return pc;
        }
        closed += op == BDI_OP_COMMIT || op == BDI_OP_GATHER || op == BDI_OP_VERDICT;
    }
    return WITS_NONE;
}
