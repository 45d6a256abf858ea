// The internal actions for beliefs, rules and namespaces.
#include "engines/bdi/introspection.h"

static bdi_flow abolish(const bdi_call *call) {
    bdi_machine *m = call->m;
    wt_scoped pattern = {bdi_arg(call, 0), 0};
    if (!bdi_can_be_head(pattern.term)) {
        return wt_bdi_wrong_argument(call, 0, "a belief");
    }
    wt_fact_cursor cursor = {0};
    wt_bindings_mark mark = wt_bindings_now(&m->bindings);
    for (wt_fact *fact;
         !bdi_halted(m) && (fact = wt_facts_next(m->facts, pattern, NULL, &cursor));) {
        m->turn->budget--;
        if (wt_bdi_match_belief(m, pattern, m->facts, fact, &(bdi_way){0})) {
            wt_bindings_undo(&m->bindings, mark);
            wt_bdi_forget(m, fact, &cursor);
        }
    }
    return BDI_NEXT;
}

static bdi_flow assert_at(const bdi_call *call, bool at_front) {
    bdi_machine *m = call->m;
    wt_term belief = bdi_arg(call, 0);
    wt_term event = NULL;
    if (bdi_is(belief, BDI_RULE, 2)) {
        return bdi_flow_if(wt_bdi_add_clause(m, belief, m->program->source_self, at_front));
    }
    if (!wt_is_literal(belief) || bdi_is_quoted(belief)) {
        return wt_bdi_wrong_argument(call, 0, "a belief or a rule");
    }
    if (wt_bdi_believe(m, belief, at_front, &event) && event) {
        wt_bdi_raise(m, BDI_ADDED, event);
    }
    return BDI_NEXT;
}

static bdi_flow asserta(const bdi_call *call) {
    return assert_at(call, true);
}

static bdi_flow assertz(const bdi_call *call) {
    return assert_at(call, false);
}

static void add_matches(const bdi_call *call, wt_facts facts) {
    bdi_machine *m = call->m;
    wt_scoped pattern = {bdi_arg(call, 0), 0};
    wt_fact_cursor cursor = {0};
    for (wt_fact *fact; !bdi_halted(m) && (fact = wt_facts_next(facts, pattern, NULL, &cursor));) {
        bdi_way way = {0};
        do {
            wt_bindings_mark before = wt_bindings_now(&m->bindings);
            m->turn->budget--;
            if (wt_bdi_match_belief(m, pattern, facts, fact, &way)) {
                wt_build_item(call->out);
                uint32_t mark = call->out->count;
                bool built = wt_bdi_build_quoted(m, pattern, call->out);
                wt_bindings_undo(&m->bindings, before);
                way.next = built && wt_bdi_freshen(m, call->out, mark) ? way.next : 0;
            }
        } while (way.next);
    }
}

// A query that leaves the rules out.
static bdi_flow belief(const bdi_call *call) {
    if (!bdi_can_be_head(bdi_arg(call, 0))) {
        return wt_bdi_wrong_argument(call, 0, "a belief");
    }
    add_matches(call, call->m->facts);
    add_matches(call, wt_shared_facts(call->m->turn));
    wt_build_end_list(call->out, 0);
    return bdi_halted(call->m) ? BDI_FAIL : wt_bdi_offer(call, bdi_arg(call, 0));
}

static bdi_flow relevant_rules(const bdi_call *call) {
    if (!bdi_can_be_head(bdi_arg(call, 0))) {
        return wt_bdi_wrong_argument(call, 0, "the head of a rule");
    }
    return wt_bdi_list_clauses(call->m, bdi_rules_for(bdi_arg(call, 0)), false, call->out)
               ? wt_bdi_answer_built(call, 1)
               : BDI_FAIL;
}

static bdi_flow list_rules(const bdi_call *call) {
    return wt_bdi_print_clauses(call->m, bdi_rules_for(NULL));
}

// The host's percepts are beliefs already, so only their events can be waiting.
static bdi_flow perceive(const bdi_call *call) {
    wt_bdi_read_news(call->m);
    return BDI_NEXT;
}

static const bdi_clause *next_property(const bdi_machine *m, const bdi_clause *after) {
    const bdi_clause *clause = wt_at_or_null(m->heap, after ? after->next : m->state->added);
    while (clause && (clause->event != BDI_QUERY || !bdi_is(bdi_head(clause), BDI_PROPERTY, 3))) {
        clause = wt_at_or_null(m->heap, clause->next);
    }
    return clause;
}

static const bdi_clause *find_property(const bdi_call *call) {
    const bdi_clause *at = next_property(call->m, NULL);
    while (at && !(wt_equal(wt_arg(bdi_head(at), 0), bdi_arg(call, 0)) &&
                   wt_equal(wt_arg(bdi_head(at), 1), bdi_arg(call, 1)))) {
        at = next_property(call->m, at);
    }
    return at;
}

static void add_namespace_of(wt_term literal, wt_builder *out) {
    literal = wt_unannotated(literal);
    if (wt_is(literal, WT_NAMESPACED) && wt_is(literal + 1, WT_ATOM)) {
        wt_build_item(out);
        wt_build_term(out, literal + 1);
    }
}

// A namespace exists while it has a belief, a rule or a property.
static bdi_flow namespaces(const bdi_call *call) {
    bdi_machine *m = call->m;
    wt_builder *out = call->out;
    wt_build_item(out);
    wt_build_atom(out, "default");
    for (const wt_fact *fact = wt_at_or_null(m->heap, m->facts.store->all.first); fact;
         fact = wt_at_or_null(m->heap, fact->links[0].later)) {
        add_namespace_of(wt_fact_literal(fact), out);
    }
    m->turn->budget -= m->facts.store->all.count / 8;
    bdi_plan_walk rules = bdi_rules_for(NULL);
    for (const bdi_clause *rule; (rule = wt_bdi_next_plan(m, &rules)) != NULL;) {
        add_namespace_of(bdi_head(rule), out);
    }
    for (const bdi_clause *at = next_property(m, NULL); at; at = next_property(m, at)) {
        wt_build_item(out);
        wt_build_term(out, wt_arg(bdi_head(at), 0));
    }
    wt_build_end_list(out, 0);
    wt_bdi_sort_list(out, 0, true, m->program->jason1);
    return wt_bdi_offer(call, bdi_arg(call, 0));
}

static bdi_flow set_property(const bdi_call *call) {
    bdi_machine *m = call->m;
    for (uint32_t i = 0; i < 2; i++) {
        if (!wt_is(bdi_arg(call, i), WT_ATOM)) {
            return wt_bdi_wrong_argument(call, i, "a name");
        }
    }
    const bdi_clause *old = find_property(call);
    if (old) {
        wt_bdi_remove_clause(m, old);
    }
    wt_build_compound(call->out, BDI_RULE);
    uint32_t head = wt_build_compound(call->out, BDI_PROPERTY);
    for (uint32_t i = 0; i < 3; i++) {
        wt_build_term(call->out, bdi_arg(call, i));
    }
    wt_build_end(call->out, head);
    wt_build_value(call->out, wits_boolean(true));
    wt_build_end(call->out, 0);
    return bdi_flow_if(bdi_check(m, call->out->status) &&
                       wt_bdi_add_clause(m, call->out->cells, m->program->source_self, false));
}

static bdi_flow get_property(const bdi_call *call) {
    bdi_machine *m = call->m;
    if (call->count == 4 && wt_is(bdi_arg(call, 1), WT_ATOM) && !find_property(call)) {
        return wt_bdi_answer(call, 2, bdi_arg(call, 3));
    }
    for (const bdi_clause *at = next_property(m, NULL); at; at = next_property(m, at)) {
        wt_build_item(call->out);
        uint32_t mark = wt_build_compound(call->out, wt_text_of(wt_name(call->term)));
        for (uint32_t i = 0; i < WT_MIN(call->count, 3); i++) {
            wt_build_term(call->out, wt_arg(wt_arg(bdi_cells(at), 0), i));
        }
        if (call->count == 4) {
            wt_build_value(call->out, wits_any());
        }
        wt_build_end(call->out, mark);
        wt_bdi_freshen(m, call->out, mark);
    }
    wt_build_end_list(call->out, 0);
    return wt_bdi_offer(call, call->term);
}

const bdi_builtin wt_bdi_belief_builtins[] = {
    {".abolish", abolish, 1, 1},
    {".asserta", asserta, 1, 1},
    {".assertz", assertz, 1, 1},
    {".belief", belief, 1, 1},
    {".relevant_rules", relevant_rules, 2, 2},
    {".list_rules", list_rules, 0, 0},
    {".perceive", perceive, 0, 0},
    {".namespace", namespaces, 1, 1},
    {".namespace_set_prop", set_property, 3, 3},
    {".namespace_get_prop", get_property, 2, 4},
    {NULL, NULL, 0, 0},
};
