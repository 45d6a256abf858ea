// A breakpoint is hit when an agent comes to its node, and not again while it stays there.
#include "base/text.h"
#include "server/breakpoint.h"
#include "server/lighting.h"
#include "server/moments.h"

// The breakpoints at one agent's nodes in one step, a bit for each.
typedef struct visit {
    uint64_t within;
    uint64_t begun; // Those that it came to afresh, even if it was there before.
    struct {
        const wits_graph *graph;
        const wits_node *node;
    } places[WT_MOST_BREAKPOINTS];
} visit;

static void look_at_node(const wt_breakpoints *all, const wt_moment *moment,
                         const wits_graph *graph, const wt_lit_node *lit, visit *seen) {
    bool has_held = lit->test && lit->test->detail && wt_is_of_last_turn(moment, lit->test);
    if (!has_held && !(lit->glow & (WT_GLOW_ACTIVE | WT_GLOW_FIRED))) {
        return;
    }
    for (uint32_t i = 0; i < all->count; i++) {
        const wt_breakpoint *breakpoint = &all->items[i];
        const wits_node *node = &graph->nodes[lit->index];
        if (breakpoint->enabled && wt_breakpoint_is_at(breakpoint, graph, node) &&
            (!breakpoint->condition || wt_condition_holds(breakpoint->condition, moment))) {
            seen->within |= UINT64_C(1) << i;
            seen->begun |= lit->glow & WT_GLOW_BEGUN ? UINT64_C(1) << i : 0;
            seen->places[i].graph = graph;
            seen->places[i].node = node;
        }
    }
}

static void look(const wt_breakpoints *all, const wt_subject *subject, uint32_t agent,
                 uint32_t step, visit *seen) {
    wt_moment moment;
    wt_lighting lighting;
    seen->within = seen->begun = 0;
    if (wt_subject_moment(subject, agent, step, &moment) != WITS_OK) {
        return;
    }
    wt_lighting_make(&lighting, all->allocator, &moment);
    for (size_t at = 0; at < lighting.count; at++) {
        const wt_lit_brain *brain = &lighting.brains[at];
        for (uint32_t i = 0; i < brain->count; i++) {
            look_at_node(all, &moment, brain->graph, &brain->nodes[i], seen);
        }
    }
    wt_lighting_free(&lighting);
    seen->begun = moment.turn_step == step ? seen->begun : 0;
}

static json_t *reason_json(const wt_call *call, uint32_t agent, const wt_breakpoint *breakpoint,
                           const wits_graph *graph, const wits_node *node) {
    char storage[400];
    wt_buffer message = wt_buffer_in(storage, sizeof storage);
    wt_buffer_printf(&message, "%s reached %s '%s' (%s:%u)",
                     wt_subject_agent_name(call->subject, agent), node->kind, node->label,
                     wt_path_name(breakpoint->path), (unsigned)node->line);
    return wt_json_placed(json_pack("{ss so sI sI}", "reason", "breakpoint", "message",
                                    wt_json_text(wt_buffer_text(&message)), "breakpoint",
                                    (json_int_t)breakpoint->id, "agent", (json_int_t)agent),
                          graph, node);
}

static bool any_is_enabled(const wt_breakpoints *all) {
    bool any = false;
    for (uint32_t i = 0; i < all->count; i++) {
        any |= all->items[i].enabled;
    }
    return any;
}

json_t *wt_breakpoints_watch(wt_breakpoints *all, wt_call *call) {
    uint32_t step = call->subject->step;
    uint32_t agent_count = wt_subject_agent_count(call->subject);
    if (step == 0 || !any_is_enabled(all) ||
        !WT_RESERVE(all->allocator, &all->within, (size_t)agent_count + 1)) {
        return NULL;
    }
    json_t *reason = NULL;
    visit seen = {0};
    for (uint32_t agent = 0; agent < agent_count; agent++) {
        if (!all->is_known || all->known_step != step - 1 || agent >= all->within.count) {
            look(all, call->subject, agent, step - 1, &seen);
            all->within.items[agent] = seen.within;
        }
        look(all, call->subject, agent, step, &seen);
        uint64_t hit = seen.begun | (seen.within & ~all->within.items[agent]);
        all->within.items[agent] = seen.within;
        for (uint32_t i = 0; i < all->count; i++) {
            all->items[i].hits += hit >> i & 1;
            if (hit >> i & 1 && seen.places[i].node && !reason) {
                reason = reason_json(call, agent, &all->items[i], seen.places[i].graph,
                                     seen.places[i].node);
            }
        }
    }
    all->within.count = agent_count;
    all->known_step = step;
    all->is_known = true;
    return reason;
}
