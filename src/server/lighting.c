#include "server/lighting.h"

#include "base/hash.h"

// An engine that waits for events tests and moves for one step, which is too brief to be seen.
#define TRAIL_LASTS WITS_MILLISECONDS(600)

static bool is_engine(const wits_graph *graph, const char *name) {
    return strcmp(graph->engine, name) == 0;
}

// These choose again in every turn, so a choice says where the agent is and not that it has moved.
static bool chooses_anew(const wits_graph *graph) {
    return !is_engine(graph, "chart") && !is_engine(graph, "bdi");
}

static wt_lit_brain *lit_brain(wt_lighting *lighting, const wits_graph *graph) {
    for (uint32_t i = 0; i < lighting->count; i++) {
        if (lighting->brains[i].graph == graph) {
            return &lighting->brains[i];
        }
    }
    if (lighting->count == WT_MOST_LIT_BRAINS) {
        return NULL;
    }
    wt_lit_brain brain = {.graph = graph,
                          .nodes = WT_NEW(&lighting->region, wt_lit_node, graph->node_count + 1),
                          .slots = WT_NEW(&lighting->region, uint32_t, graph->node_count + 1),
                          .focus = WITS_NONE};
    lighting->brains[lighting->count] = brain;
    return lighting->region.failed ? NULL : &lighting->brains[lighting->count++];
}

static wt_lit_node *lit_node(wt_lit_brain *brain, uint32_t index) {
    if (!brain->slots[index]) {
        brain->nodes[brain->count++].index = index;
        brain->slots[index] = brain->count;
    }
    return &brain->nodes[brain->slots[index] - 1];
}

static uint32_t glow_of(const wt_lit_brain *brain, uint32_t index) {
    bool is_lit = index != WITS_NONE && brain->slots[index];
    return is_lit ? brain->nodes[brain->slots[index] - 1].glow : 0;
}

static void light_path(wt_lit_brain *brain, uint32_t index, wt_glow glow) {
    for (; index != WITS_NONE; index = brain->graph->nodes[index].parent) {
        lit_node(brain, index)->glow |= glow;
    }
}

typedef enum focus_rank {
    CHOSEN = 1,
    ACTIVE,
    JUST_RUN,
    RUNNING
} focus_rank;

// Among equals the first stands, unless a later one lies within it.
static void offer_focus(wt_lit_brain *brain, uint32_t index, focus_rank rank) {
    bool is_within = brain->graph->nodes[index].parent == brain->focus;
    if (rank > brain->focus_rank || (rank == brain->focus_rank && is_within)) {
        brain->focus = index;
        brain->focus_rank = rank;
    }
}

static void light_decision(wt_lit_brain *brain, uint32_t index, wits_trace_kind kind) {
    bool anew = chooses_anew(brain->graph);
    if (kind == WITS_TRACE_START || (kind == WITS_TRACE_CHOOSE && !anew)) {
        lit_node(brain, index)->glow |= WT_GLOW_BEGUN;
    }
    if (is_engine(brain->graph, "chart")) {
        // A transition lies within the state that it has just left.
        lit_node(brain, index)->glow |= WT_GLOW_FIRED;
    } else {
        light_path(brain, index, anew ? WT_GLOW_ACTIVE : WT_GLOW_FIRED);
    }
    offer_focus(brain, index, kind == WITS_TRACE_CHOOSE ? CHOSEN : JUST_RUN);
}

// A search for a match ends in failure even when it has found some, so success counts first.
static void light_test(wt_lit_node *node, const wt_thought *test) {
    if (!node->test || !node->test->detail || wt_turn_of(node->test) != wt_turn_of(test)) {
        node->test = test;
    }
}

static void light_history(wt_lighting *lighting, const wt_moment *moment) {
    uint32_t turn_begins = moment->history.count - moment->turn.count;
    for (uint32_t i = 0; i < moment->history.count; i++) {
        const wt_thought *thought = &moment->history.items[i];
        wits_trace_kind kind = thought->kind;
        wits_time age = moment->turn_time - thought->time;
        bool is_trail = kind == WITS_TRACE_CHOOSE && age <= TRAIL_LASTS && thought->node &&
                        strcmp(thought->node->kind, "transition") == 0;
        bool is_decision = i >= turn_begins && (kind == WITS_TRACE_CHOOSE ||
                                                kind == WITS_TRACE_START || kind == WITS_TRACE_RUN);
        bool is_test = kind == WITS_TRACE_TEST && age <= WT_LIGHT_LASTS;
        wt_lit_brain *brain = thought->node && (is_trail || is_decision || is_test)
                                  ? lit_brain(lighting, thought->graph)
                                  : NULL;
        if (!brain) {
            continue;
        }
        uint32_t index = (uint32_t)(thought->node - thought->graph->nodes);
        if (is_test) {
            light_test(lit_node(brain, index), thought);
        } else if (is_decision) {
            light_decision(brain, index, kind);
        } else {
            lit_node(brain, index)->glow |= WT_GLOW_TRAIL;
        }
    }
}

static void light_state(wt_lighting *lighting, const wt_moment *moment) {
    for (uint32_t i = 0; i < moment->state.count; i++) {
        const wt_thought *part = &moment->state.items[i];
        bool is_action = part->detail == WITS_STATE_ACTION;
        wt_lit_brain *brain = part->node && (is_action || part->detail == WITS_STATE_ACTIVE)
                                  ? lit_brain(lighting, part->graph)
                                  : NULL;
        if (brain) {
            uint32_t index = (uint32_t)(part->node - part->graph->nodes);
            light_path(brain, index, WT_GLOW_ACTIVE);
            offer_focus(brain, index, is_action ? RUNNING : ACTIVE);
        }
    }
}

// A call within one brain leaves no event of its own, but lies between two that do.
static void light_calls(wt_lit_brain *brain) {
    const wits_graph *graph = brain->graph;
    for (uint32_t i = 0; chooses_anew(graph) && i < graph->edge_count; i++) {
        const wits_edge *edge = &graph->edges[i];
        const wits_node *call = &graph->nodes[edge->from];
        bool is_between = glow_of(brain, call->parent) & glow_of(brain, edge->to) & WT_GLOW_ACTIVE;
        if (is_between && strcmp(call->kind, "call") == 0) {
            lit_node(brain, edge->from)->glow |= WT_GLOW_ACTIVE;
        }
    }
}

bool wt_lighting_make(wt_lighting *lighting, const wits_allocator *allocator,
                      const wt_moment *moment) {
    lighting->region = wt_region_make(allocator);
    lighting->count = 0;
    lit_brain(lighting, moment->graph);
    light_history(lighting, moment);
    light_state(lighting, moment);
    for (uint32_t i = 0; i < lighting->count; i++) {
        light_calls(&lighting->brains[i]);
    }
    return !lighting->region.failed;
}

void wt_lighting_free(wt_lighting *lighting) {
    wt_region_free(&lighting->region);
}

static uint64_t hash_value(uint64_t hash, wits_value value) {
    hash = wt_hash_add(hash, value.kind);
    if (value.kind == WITS_STRING || value.kind == WITS_ATOM) {
        return wt_hash_bytes(hash, value.as.text, value.length);
    }
    size_t size = wits_value_size(value);
    return size > 0                     ? wt_hash_bytes(hash, value.as.cells, size)
           : value.kind == WITS_BOOLEAN ? wt_hash_add(hash, value.as.boolean)
                                        : wt_hash_add(hash, value.as.entity);
}

uint64_t wt_lighting_digest(const wt_lighting *lighting, const wt_moment *moment) {
    uint64_t digest = 0;
    for (uint32_t at = 0; at < lighting->count; at++) {
        const wt_lit_brain *brain = &lighting->brains[at];
        // A sum, since the order in which they were lit does not show.
        uint64_t nodes = 0;
        for (const wt_lit_node *lit = brain->nodes; lit < brain->nodes + brain->count; lit++) {
            uint64_t hash = wt_hash_add(wt_scramble(lit->index), lit->glow);
            if (lit->test) {
                hash = wt_hash_add(hash, wt_is_of_last_turn(moment, lit->test));
                hash = hash_value(wt_hash_add(hash, lit->test->detail), lit->test->value);
            }
            nodes += wt_scramble(hash);
        }
        digest = wt_hash_add(wt_hash_add(digest, wt_recorded_number(brain->graph)), brain->focus);
        digest = wt_hash_add(digest, nodes);
    }
    return digest;
}
