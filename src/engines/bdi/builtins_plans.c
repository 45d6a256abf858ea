// The internal actions that add, remove and look up plans.
#include "engines/bdi/introspection.h"

static wt_term label_of(const bdi_clause *plan) {
    return bdi_cells(plan) + plan->label;
}

// source(S) for an argument, or source(self) without it. NULL after a fault.
static wt_term source_argument(const bdi_call *call, uint32_t index) {
    if (index >= call->count) {
        return call->m->program->source_self;
    }
    wt_build_term_field(call->out, "source", bdi_arg(call, index));
    return bdi_check(call->m, call->out->status) ? call->out->cells : NULL;
}

// A plan that is only a trigger, such as {+!g}, is read as an event.
static void build_bodiless(bdi_event event, wt_term literal, wt_builder *out) {
    wt_build_compound(out, BDI_PLAN);
    wt_build_term(out, wt_nil());
    uint32_t trigger = wt_build_compound(out, BDI_TRIGGER);
    wt_build_atom(out, wt_bdi_event_text(event));
    wt_build_term(out, literal);
    wt_build_end(out, trigger);
    wt_build_value(out, wits_boolean(true));
    uint32_t body = wt_build_compound(out, BDI_BODY);
    wt_build_end_list(out, out->count);
    wt_build_end(out, body);
    wt_build_term(out, wt_nil());
    wt_build_end_list(out, out->count);
    wt_build_end(out, 0);
}

// A name such as p__3 was made up by whoever had the plan, and may be taken here.
static void build_unnamed(wt_term plan, wt_builder *out) {
    wt_term label = wt_arg(plan, BDI_PLAN_LABEL);
    wt_build_compound(out, BDI_PLAN);
    uint32_t mark = wt_build_branch(out, WT_ANNOTATED);
    wt_build_term(out,
                  wt_is(label, WT_ANNOTATED) ? label + 1 : (wt_cell[]){WT_CELL(WT_EMPTY, 0, 1)});
    wt_build_term(out, wt_nil());
    wt_build_end(out, mark);
    for (wt_term part = wt_after(label); part < wt_after(plan); part = wt_after(part)) {
        wt_build_term(out, part);
    }
    wt_build_end(out, 0);
}

// NULL after an error.
static wt_term as_plan(const bdi_call *call, wt_term given) {
    wt_builder *out = bdi_scratch_for(call->m, BDI_SCRATCH_WORK);
    bdi_event event = BDI_ADDED;
    if (wt_is(given, WT_STRING)) {
        given = wt_bdi_read_argument(call, given, BDI_TEXT_PLAN, out);
        out = bdi_scratch_for(call->m, BDI_SCRATCH_CODE);
    }
    wt_term literal = given ? wt_bdi_split_trigger(given, &event) : NULL;
    if (literal) {
        build_bodiless(event, literal, out);
    } else if (given && !bdi_is(given, BDI_PLAN, BDI_PLAN_ARITY)) {
        wt_bdi_wrong_argument(call, 0, "a plan, in braces or as text, or a list of plans");
        return NULL;
    } else if (given && bdi_has_made_name(wt_arg(given, BDI_PLAN_LABEL))) {
        build_unnamed(given, out);
    } else {
        return given;
    }
    return bdi_check(call->m, out->status) ? out->cells : NULL;
}

// Steps through the items of a list, or gives any other term once. NULL at the end.
static wt_term next_item(wt_term *rest) {
    wt_term at = *rest;
    *rest = at && wt_is(at, WT_CONS) ? wt_rest(at) : NULL;
    return !at || wt_is(at, WT_EMPTY) ? NULL : wt_is(at, WT_CONS) ? wt_first(at) : at;
}

static bdi_flow add_plan(const bdi_call *call) {
    bool at_front = bdi_is(bdi_arg(call, 2), "begin", 0);
    if (call->count > 2 && !at_front && !bdi_is(bdi_arg(call, 2), "end", 0)) {
        return wt_bdi_wrong_argument(call, 2, "begin or end");
    }
    wt_term source = source_argument(call, 1);
    for (wt_term rest = bdi_arg(call, 0), item; (item = next_item(&rest)) != NULL;) {
        wt_term plan = source ? as_plan(call, item) : NULL;
        if (!plan || !wt_bdi_add_clause(call->m, plan, source, at_front)) {
            return BDI_FAIL;
        }
    }
    return BDI_NEXT;
}

static const bdi_clause *find_labelled(bdi_machine *m, wt_term label) {
    label = wt_unannotated(bdi_is(label, BDI_PLAN, BDI_PLAN_ARITY) ? wt_first_arg(label) : label);
    bdi_plan_walk walk = bdi_plans_for(BDI_EVENT_COUNT, NULL);
    const bdi_clause *plan = NULL;
    do {
        plan = wt_bdi_next_plan(m, &walk);
    } while (
        plan && !wt_equal(wt_unannotated(label_of(plan)), label) &&
        !(wt_is(label, WT_STRING) && bdi_is(wt_unannotated(label_of(plan)), wt_text_of(label), 0)));
    return plan;
}

static bool has_source(const bdi_clause *plan, wt_term source) {
    wt_term at = bdi_annotations(label_of(plan));
    while (wt_is(at, WT_CONS) && !wt_equal(wt_unannotated(wt_first(at)), source)) {
        at = wt_rest(at);
    }
    return wt_is(at, WT_CONS);
}

static bdi_flow remove_plan(const bdi_call *call) {
    wt_term source = source_argument(call, 1);
    for (wt_term rest = bdi_arg(call, 0), item; source && (item = next_item(&rest)) != NULL;) {
        if (!wt_is_literal(item) && !wt_is(item, WT_STRING)) {
            return wt_bdi_wrong_argument(call, 0, "a plan's label, or a list of labels");
        }
        const bdi_clause *plan = find_labelled(call->m, item);
        if (plan && has_source(plan, source)) {
            wt_bdi_remove_clause(call->m, plan);
        }
    }
    return BDI_NEXT;
}

static bdi_flow plan_label(const bdi_call *call) {
    bdi_machine *m = call->m;
    wt_builder *out = call->out;
    bdi_plan_walk walk = bdi_plans_for(BDI_EVENT_COUNT, NULL);
    for (const bdi_clause *plan; (plan = wt_bdi_next_plan(m, &walk)) != NULL;) {
        if (wt_bdi_matches(m, bdi_arg(call, 1), label_of(plan))) {
            wt_build_item(out);
            uint32_t mark = wt_build_compound(out, ".plan_label");
            wt_bdi_build_clause(plan, out);
            wt_build_term(out, label_of(plan));
            wt_build_end(out, mark);
            wt_bdi_freshen(m, out, mark);
        }
    }
    wt_build_end_list(out, 0);
    return wt_bdi_offer(call, call->term);
}

static bool list_relevant(const bdi_call *call, bool labels) {
    bdi_event event = BDI_ADDED;
    wt_term literal = wt_bdi_trigger_argument(call, 0, &event);
    wt_builder_clear(call->out);
    return literal &&
           wt_bdi_list_clauses(call->m, bdi_plans_for(event, literal), labels, call->out);
}

static bdi_flow relevant_plan(const bdi_call *call) {
    return list_relevant(call, false) ? wt_bdi_offer(call, bdi_arg(call, 1)) : BDI_FAIL;
}

static bdi_flow relevant_plans(const bdi_call *call) {
    return bdi_flow_if(list_relevant(call, false) && wt_bdi_answer_built(call, 1) == BDI_NEXT &&
                       (call->count < 3 ||
                        (list_relevant(call, true) && wt_bdi_answer_built(call, 2) == BDI_NEXT)));
}

static bdi_flow list_plans(const bdi_call *call) {
    bdi_event event = BDI_EVENT_COUNT;
    wt_term literal = call->count ? wt_bdi_trigger_argument(call, 0, &event) : NULL;
    return call->count && !literal ? BDI_FAIL
                                   : wt_bdi_print_clauses(call->m, bdi_plans_for(event, literal));
}

// A plan or its label gives the plan's place. Any other literal gives the place of this step.
static bdi_flow get_src_info(const bdi_call *call) {
    wt_term term = bdi_arg(call, 0);
    const bdi_clause *plan = wt_is_literal(term) ? find_labelled(call->m, term) : NULL;
    if (!wt_is_literal(term) || (!plan && bdi_is_quoted(term))) {
        return wt_bdi_wrong_argument(call, 0, "a literal, or one of the agent's plans");
    }
    wt_build_term(call->out, bdi_is_quoted(term) ? wt_first_arg(term) : term);
    wt_bdi_annotate_place(call->m, plan ? plan->node : wt_bdi_node(call->m), call->out, 0);
    return wt_bdi_answer_built(call, 1);
}

const bdi_builtin wt_bdi_plan_builtins[] = {
    {".add_plan", add_plan, 1, 3},
    {".remove_plan", remove_plan, 1, 2},
    {".plan_label", plan_label, 2, 2},
    {".relevant_plan", relevant_plan, 2, 2},
    {".relevant_plans", relevant_plans, 2, 3},
    {".list_plans", list_plans, 0, 1},
    {".get_src_info", get_src_info, 2, 2},
    {NULL, NULL, 0, 0},
};
