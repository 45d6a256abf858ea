// Looks things up in a graph, and in an agent's history.
#include "explain/inquiry.h"

bool wt_ends_proof(const wt_thought *conclusion, const wt_thought *earlier) {
    if (earlier == conclusion || !earlier->node) {
        return false;
    }
    bool is_beside = earlier->node->parent == conclusion->node->parent;
    // Several conclusions may follow one proof.
    bool follows_test = earlier[1].kind != WITS_TRACE_CHOOSE;
    return earlier->kind == WITS_TRACE_TEST ? is_beside && !earlier->detail
                                            : earlier->kind == WITS_TRACE_CHOOSE && follows_test;
}

const wits_node *wt_next_lead(const wits_graph *graph, const wits_node *node, uint32_t *edge) {
    while (*edge < graph->edge_count) {
        const wits_edge *link = &graph->edges[(*edge)++];
        if (&graph->nodes[link->to] == node && strcmp(link->kind, "inhibits") != 0 &&
            strcmp(link->kind, "suppresses") != 0 && strcmp(link->kind, "uses") != 0) {
            return &graph->nodes[link->from];
        }
    }
    return NULL;
}

bool wt_visit_node(wt_inquiry *inquiry, const wits_node *node) {
    for (uint32_t i = 0; i < inquiry->visit_count; i++) {
        if (inquiry->visited[i] == node) {
            return false;
        }
    }
    if (inquiry->visit_count == WT_MOST_VISITS) {
        return false;
    }
    inquiry->visited[inquiry->visit_count++] = node;
    return true;
}

wt_scope wt_root_scope(const wt_moment *moment) {
    return (wt_scope){moment, moment->graph, 0, 0, UINT64_MAX};
}

const wt_thought *wt_earlier(const wt_scope *scope, const wt_thought *thought) {
    const wt_thoughts *history = &scope->moment->history;
    for (thought = thought ? thought : history->items + history->count;
         thought > history->items && thought[-1].order >= scope->since;) {
        thought--;
        if (thought->graph == scope->graph && thought->depth == scope->depth &&
            thought->order <= scope->until) {
            return thought;
        }
    }
    return NULL;
}

const wt_thought *wt_latest(const wt_scope *scope, wits_trace_kind kind, const wits_node *node) {
    const wt_thought *thought = wt_earlier(scope, NULL);
    while (thought && (thought->kind != kind || thought->node != node)) {
        thought = wt_earlier(scope, thought);
    }
    return thought;
}

const wt_thought *wt_latest_plan(const wt_scope *scope, const wits_node *goal) {
    const wt_thought *thought = wt_earlier(scope, NULL);
    while (thought && (thought->kind != WITS_TRACE_CHOOSE || !thought->node ||
                       (goal && thought->node != goal) || thought->detail != 1)) {
        thought = wt_earlier(scope, thought);
    }
    return thought;
}

const wt_thought *wt_latest_test(const wt_scope *scope, const wits_node *node) {
    for (const wt_thought *thought = NULL; (thought = wt_earlier(scope, thought)) != NULL;) {
        const wits_node *tested = thought->kind == WITS_TRACE_TEST ? thought->node : NULL;
        if (tested && (tested == node || (tested->role == WITS_ROLE_TEST &&
                                          wt_parent_of(scope->graph, tested) == node))) {
            return thought;
        }
    }
    return NULL;
}

const wt_thought *wt_latest_verdict(const wt_scope *scope, const wits_node *node) {
    return wt_later(wt_latest_test(scope, node), wt_later(wt_latest(scope, WITS_TRACE_CHOOSE, node),
                                                          wt_latest(scope, WITS_TRACE_SKIP, node)));
}

bool wt_is_fresh(const wt_scope *scope, const wt_thought *thought) {
    const wt_thought *last = wt_earlier(scope, NULL);
    while (last && (last->kind < WITS_TRACE_TEST || last->kind > WITS_TRACE_SKIP)) {
        last = wt_earlier(scope, last);
    }
    return wt_same_turn(last, thought);
}

const wits_node *wt_next_active(const wt_scope *scope, const wits_node *outer, uint32_t *place) {
    while (*place < scope->moment->state.count) {
        const wt_thought *part = &scope->moment->state.items[(*place)++];
        if (part->detail == WITS_STATE_ACTIVE && part->node && part->graph == scope->graph &&
            part->depth == scope->depth &&
            (!outer || wt_is_within(scope->graph, part->node, outer))) {
            return part->node;
        }
    }
    return NULL;
}

bool wt_is_active(const wt_scope *scope, const wits_node *node) {
    uint32_t place = 0;
    return wt_next_active(scope, node, &place) != NULL;
}
