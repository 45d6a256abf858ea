#include "engines/goap/mind.h"

wt_ref wt_goap_keep(wt_activation *activation, const goap_record *header, wt_term target,
                    wt_term body, size_t body_size) {
    size_t size = wt_size(target) + body_size;
    wt_ref ref = wt_new_block(activation->turn, sizeof *header + size * sizeof *body);
    goap_record *record = goap_record_at(activation, ref);
    if (record) {
        *record = *header;
        record->size = (uint32_t)size;
        memcpy(record->cells, target, wt_bytes(target));
    }
    if (record && body_size) {
        memcpy(record->cells + wt_size(target), body, body_size * sizeof *body);
    }
    return ref;
}

void wt_goap_forget(wt_activation *activation, wt_ref *link) {
    wt_ref ref = *link;
    const goap_record *record = goap_record_at(activation, ref);
    if (record) {
        *link = record->next;
        wt_heap_free(activation->heap, ref, sizeof *record + record->size * sizeof(wt_cell));
    }
}

void wt_goap_end(wt_activation *activation) {
    goap_mind *mind = goap_mind_of(activation);
    wt_goap_forget(activation, &mind->plan);
    wt_goap_forget(activation, &mind->search);
    while (mind->setbacks) {
        wt_goap_forget(activation, &mind->setbacks);
    }
}

wt_term wt_goap_next_step(const goap_program *program, wt_term step) {
    wt_term at = step + 1;
    for (uint32_t left = goap_schema(program, (uint32_t)*step)->parameter_count; left > 0; left--) {
        at = wt_after(at);
    }
    return at;
}

void wt_goap_build_step(const goap_program *program, wt_term step, wt_builder *out) {
    uint32_t mark = wt_build_compound(out, goap_schema(program, (uint32_t)*step)->name);
    for (wt_term at = step + 1, end = wt_goap_next_step(program, step); at < end;
         at = wt_after(at)) {
        wt_build_term(out, at);
    }
    wt_build_end(out, mark);
}

void wt_goap_build_steps(const goap_program *program, const goap_record *plan, wt_builder *out) {
    uint32_t mark = out->count;
    for (wt_term step = goap_body(plan); step < goap_end(plan);
         step = wt_goap_next_step(program, step)) {
        wt_build_item(out);
        wt_goap_build_step(program, step, out);
    }
    wt_build_end_list(out, mark);
}

bool wt_goap_next_literal(goap_literals *literals) {
    while (literals->at < literals->end &&
           (wt_is(literals->at, WT_CONS) || wt_is(literals->at, WT_EMPTY))) {
        literals->at++;
    }
    if (literals->at == literals->end) {
        return false;
    }
    wt_term whole = literals->whole = literals->at;
    literals->negated = wt_arity(whole) == 1 && wt_is_named(whole, "not");
    literals->fact = literals->negated ? wt_first_arg(whole) : whole;
    literals->at = wt_after(whole);
    return true;
}
