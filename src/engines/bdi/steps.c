// The steps that raise goals, change beliefs, run quoted code and end a plan.
#include "engines/bdi/machine.h"

// Fails the step unless the term is a literal or, if allowed, has a variable for its predicate.
static WT_NOINLINE bool check_literal(bdi_machine *m, wt_term term, bool any_predicate) {
    bool unbound = wt_is(wt_bare(term), WT_VARIABLE);
    if (wt_is_literal(term) || (unbound && any_predicate)) {
        return true;
    }
    char text[100];
    wt_bdi_error(m, unbound ? BDI_BODY_VAR_WITHOUT_VALUE : BDI_IA_FAILED,
                 unbound ? "the variable %s has no value" : "%s is not a literal",
                 wt_bdi_show(term, text, sizeof text));
    return false;
}

// Only a literal with no wrapper has a recipe, and that needs no check.
WT_INLINE wt_builder *build_literal(bdi_machine *m, const bdi_instruction *instruction,
                                    bool any_predicate) {
    wt_builder *out = bdi_scratch_for(m, BDI_SCRATCH_CALL);
    if (!wt_bdi_build_operand(m, instruction, out)) {
        return NULL;
    }
    return WT_LIKELY(instruction->target) || check_literal(m, out->cells, any_predicate) ? out
                                                                                         : NULL;
}

bdi_flow wt_bdi_goal(bdi_machine *m, const bdi_instruction *instruction) {
    bdi_event event = (bdi_event)instruction->detail;
    wt_builder *goal = build_literal(m, instruction, false);
    if (!goal) {
        return BDI_FAIL;
    }
    if (instruction->op == BDI_OP_GOAL && instruction->target &&
        wt_bdi_restart_frame(m, event, goal->cells)) {
        return wt_bdi_pursue(m, event, m->clause->key);
    }
    wt_bdi_default_source(m, goal, 0);
    if (!bdi_check(m, goal->status)) {
        return BDI_DONE;
    }
    if (instruction->op == BDI_OP_SPAWN) {
        wt_bdi_raise(m, BDI_ACHIEVE, goal->cells);
        return BDI_NEXT;
    }
    return wt_bdi_call(m, event, goal->cells);
}

static bool is_same_clause(bdi_machine *m, const bdi_clause *clause, wt_term code) {
    wt_builder *own = bdi_scratch_for(m, BDI_SCRATCH_RESULT);
    wt_bdi_build_clause(clause, own);
    if (!bdi_check(m, own->status)) {
        return false;
    }
    if (clause->event == BDI_QUERY) {
        return wt_bdi_matches(m, code, own->cells);
    }
    // A plan that is given without a label goes by the rest.
    bool same = true;
    for (uint32_t part = wt_is(wt_arg(code, BDI_PLAN_LABEL), WT_NIL); same && part < BDI_PLAN_ARITY;
         part++) {
        same = wt_bdi_matches(m, wt_arg(code, part), wt_arg(own->cells, part));
    }
    return same;
}

static bdi_flow change_code(bdi_machine *m, const bdi_instruction *instruction, wt_term code) {
    bool is_rule = bdi_is(code, BDI_RULE, 2);
    if (instruction->op == BDI_OP_ADD) {
        bool at_front = is_rule && !(instruction->detail & BDI_AT_BACK);
        return bdi_flow_if(wt_bdi_add_clause(m, code, m->program->source_self, at_front));
    }
    bdi_event event = BDI_QUERY;
    wt_term head =
        is_rule ? wt_arg(code, 0) : wt_bdi_split_trigger(wt_arg(code, BDI_PLAN_TRIGGER), &event);
    bdi_clause_cursor cursor = BDI_CLAUSE_CURSOR_START;
    const bdi_clause *clause = NULL;
    while (head &&
           (clause = wt_bdi_next_clause(m, event, bdi_key(event, head), WITS_NONE, &cursor))) {
        if (!clause->hidden && is_same_clause(m, clause, code)) {
            wt_bdi_remove_clause(m, clause);
            break;
        }
    }
    return BDI_NEXT;
}

bdi_flow wt_bdi_change(bdi_machine *m, const bdi_instruction *instruction) {
    bool adding = instruction->op == BDI_OP_ADD;
    wt_builder *belief = build_literal(m, instruction, !adding);
    if (!belief) {
        return BDI_FAIL;
    }
    if (WT_UNLIKELY(bdi_is_quoted(wt_unannotated(belief->cells)))) {
        return change_code(m, instruction, wt_unannotated(belief->cells));
    }
    if ((instruction->detail & BDI_REPLACING) && wt_bdi_replace_quietly(m, belief->cells)) {
        return BDI_NEXT;
    }
    wt_term event = NULL;
    if ((instruction->detail & BDI_REPLACING) && wt_bdi_disbelieve_like(m, belief->cells, &event) &&
        event) {
        wt_bdi_raise(m, BDI_REMOVED, event);
    }
    bool changed =
        adding ? wt_bdi_believe(m, belief->cells, !(instruction->detail & BDI_AT_BACK), &event)
               : wt_bdi_disbelieve(m, belief->cells, &event);
    if (!changed || !event) {
        return BDI_NEXT;
    }
    if ((instruction->detail & BDI_NEW_FOCUS) || m->state->new_focus) {
        wt_bdi_raise(m, adding ? BDI_ADDED : BDI_REMOVED, event);
        return BDI_NEXT;
    }
    // Replacing a frame needs the builder that the event is in.
    wt_builder_clear(belief);
    wt_build_term(belief, event);
    return bdi_check(m, belief->status)
               ? wt_bdi_call(m, adding ? BDI_ADDED : BDI_REMOVED, belief->cells)
               : BDI_DONE;
}

bdi_flow wt_bdi_do(bdi_machine *m, const bdi_instruction *instruction) {
    wt_builder *body = bdi_scratch_for(m, BDI_SCRATCH_CALL);
    wt_build_compound(body, BDI_BODY);
    uint32_t list = body->count;
    wt_build_item(body);
    if (!wt_bdi_build_quoted(m, bdi_operand(m, instruction), body)) {
        return BDI_DONE;
    }
    wt_term step = body->cells + list + 1;
    char text[100];
    if (!wt_is_literal(step)) {
        return wt_bdi_error(m, BDI_BODY_VAR_WITHOUT_VALUE,
                            wt_is(wt_bare(step), WT_VARIABLE) ? "the variable %s has no value"
                                                              : "%s is not a step",
                            wt_bdi_show(step, text, sizeof text));
    }
    wt_build_end_list(body, list);
    wt_build_end(body, 0);
    wt_bindings_mark mark = wt_bindings_now(&m->bindings);
    uint32_t base = 0;
    const bdi_clause *clause =
        bdi_check(m, body->status) ? wt_bdi_inline(m, body->cells, &base) : NULL;
    bdi_top_frame(m, m->focus)->pc = m->state->at.pc + 1;
    bdi_frame *frame = clause ? wt_bdi_push_frame(m, BDI_FRAME_PLAN, mark) : NULL;
    if (!frame) {
        return BDI_FAIL;
    }
    frame->clause = clause->id;
    frame->base = base;
    m->state->stepped = false;
    return bdi_resume(m);
}

bdi_flow wt_bdi_end(bdi_machine *m) {
    bdi_intention *intention = m->focus;
    wt_bdi_cut(m, 0);
    // A goal with a condition is achieved when that holds, not when its plan runs out.
    if (WT_UNLIKELY(bdi_top_frame(m, intention)->watched)) {
        return wt_bdi_park(m, BDI_AWAITS_CONDITION, WITS_NEVER);
    }
    bool goes_on = wt_bdi_finish(m, intention, intention->frame);
    return goes_on && !bdi_halted(m) ? bdi_resume(m) : BDI_DONE;
}
