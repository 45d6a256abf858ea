// Depth-first, breadth-first, best-first and A* search. A state is queued by a bound on its
// estimate, and is evaluated only when it comes to the front.
#include "planner/search.h"

// A node's mark is these flags, below its family of cuts plus one.
enum {
    EVALUATED = 1,
    CLOSED = 2,
    FLAG_BITS = 2
};

static uint32_t family_of(const wt_search_node *node) {
    return (node->mark >> FLAG_BITS) - 1;
}

WT_INLINE wt_open_entry entry_for(const wt_eager *eager, uint32_t number) {
    const wt_search_node *node = &eager->space.nodes.items[number];
    // Among equals the newest goes first, which tends to be the nearest to the goal.
    wt_open_entry entry = {0, node->estimate, ~number};
    if (eager->order == WT_ORDER_OLDEST) {
        entry.key = number;
    } else if (eager->order == WT_ORDER_ESTIMATE) {
        entry.key = (uint64_t)node->estimate << 32 | number;
    } else if (eager->order == WT_ORDER_TOTAL) {
        entry.key = node->cost + node->estimate * eager->weight / WT_WEIGHT_ONE;
    }
    return entry;
}

static void enqueue(wits_search *search, wt_eager *eager, uint32_t number) {
    wt_search_got(search, wt_open_push(&eager->open, search->allocator, entry_for(eager, number)));
}

static uint32_t first_mark(const wt_eager *eager) {
    return eager->heuristic == WITS_HEURISTIC_BLIND ? EVALUATED : 0;
}

void wt_eager_begin(wits_search *search, wt_eager *eager, wt_order order, wits_heuristic heuristic,
                    double weight) {
    eager->order = order;
    eager->heuristic = heuristic;
    eager->weight = (uint64_t)(weight * WT_WEIGHT_ONE);
    eager->admissible = heuristic == WITS_HEURISTIC_BLIND || heuristic == WITS_HEURISTIC_MAX ||
                        heuristic == WITS_HEURISTIC_LM_CUT;
    eager->effort = eager->open.count = 0;
    if (heuristic != WITS_HEURISTIC_BLIND && heuristic != WITS_HEURISTIC_USUAL) {
        wt_explorer_price(&search->explorer, search->costs,
                          heuristic == WITS_HEURISTIC_LEVEL ? WT_PRICE_UNIT : WT_PRICE_TRUE);
    }
    wt_space_reset(&eager->space, search->task, search->start);
    bool added;
    if (wt_search_got(search, wt_space_add(&eager->space, search->start, &added) == 0)) {
        eager->space.nodes.items[0] =
            (wt_search_node){.parent = WITS_NONE, .action = WITS_NONE, .mark = first_mark(eager)};
        enqueue(search, eager, 0);
    }
}

void wt_eager_free(wt_eager *eager, const wits_allocator *allocator) {
    wt_space_free(&eager->space);
    WT_FREE_ARRAY(allocator, &eager->open);
}

static uint32_t ask_host(const wits_search *search, const uint64_t *state) {
    double estimate = search->def.estimate(search->def.context, state);
    if (estimate > 1e300) {
        return WT_DEAD_END;
    }
    // The margin keeps 0.29 from rounding down to 28 hundredths.
    estimate = estimate * search->costs->scale + 1e-7;
    return estimate > 0 ? (uint32_t)WT_MIN(estimate, WT_FARTHEST) : 0;
}

static uint32_t cut_landmarks(wits_search *search, wt_eager *eager, wt_search_node *node) {
    uint32_t inherited =
        node->parent == WITS_NONE ? WITS_NONE : family_of(&eager->space.nodes.items[node->parent]);
    uint32_t family;
    uint32_t estimate = wt_lmcut_estimate(&search->lmcut, &search->explorer, search->costs,
                                          search->state, inherited, node->action, &family);
    node->mark |= (family + 1) << FLAG_BITS;
    return estimate;
}

static uint32_t estimate(wits_search *search, wt_eager *eager, uint32_t number) {
    wt_search_node *node = &eager->space.nodes.items[number];
    wt_explorer *explorer = &search->explorer;
    uint32_t levels;
    switch (eager->heuristic) {
    case WITS_HEURISTIC_LEVEL:
        levels = wt_estimate_levels(explorer, search->state);
        return levels == WT_DEAD_END ? levels
                                     : wt_saturate(levels * (uint64_t)search->costs->scale);
    case WITS_HEURISTIC_MAX:
        return wt_estimate_max(explorer, search->state);
    case WITS_HEURISTIC_ADD:
        return wt_estimate_add(explorer, search->state);
    case WITS_HEURISTIC_FF:
        return wt_estimate_ff(explorer, search->state);
    case WITS_HEURISTIC_LANDMARKS:
        return wt_search_count_landmarks(search, search->state, number, node->parent,
                                         WT_PRICE_TRUE);
    case WITS_HEURISTIC_LM_CUT:
        return cut_landmarks(search, eager, node);
    default:
        return ask_host(search, search->state);
    }
}

static bool can_improve(const wits_search *search, const wt_eager *eager, uint64_t cost,
                        uint32_t estimate) {
    return estimate != WT_DEAD_END && cost + (eager->admissible ? estimate : 0) < search->bound;
}

static void evaluate(wits_search *search, wt_eager *eager, uint32_t number) {
    uint32_t found = estimate(search, eager, number);
    wt_search_node *node = &eager->space.nodes.items[number];
    node->estimate = WT_MAX(node->estimate, found);
    node->mark |= EVALUATED;
    search->stats.evaluated++;
    if (can_improve(search, eager, node->cost, node->estimate)) {
        wt_search_note_estimate(search, node->estimate / search->costs->scale);
        enqueue(search, eager, number);
    }
}

// `reached` holds the path to the state in `next`, and a bound on its estimate.
static void offer(wits_search *search, wt_eager *eager, wt_search_node reached) {
    bool added;
    uint32_t number = wt_space_add(&eager->space, search->next, &added);
    if (!wt_search_got(search, number != WITS_NONE)) {
        return;
    }
    wt_search_node *node = &eager->space.nodes.items[number];
    if (!added) {
        if (reached.cost >= node->cost || eager->order != WT_ORDER_TOTAL) {
            return;
        }
        reached.estimate = WT_MAX(reached.estimate, node->estimate);
        reached.mark = node->mark & ~(uint32_t)CLOSED;
    }
    *node = reached;
    if (reached.estimate != WT_DEAD_END) {
        enqueue(search, eager, number);
    }
}

static void expand(wits_search *search, wt_eager *eager, uint32_t number) {
    const wits_task *task = search->task;
    const wt_search_node parent = eager->space.nodes.items[number];
    uint32_t family = family_of(&parent);
    uint32_t lent = family == WITS_NONE ? 0 : wt_lmcut_lend(&search->lmcut, family, false);
    uint32_t count = wt_applicable(task, search->costs, search->state, search->actions);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t action = search->actions[i];
        uint32_t price = search->costs->units[action];
        wt_search_node reached = {parent.cost + price, number, action, 0, first_mark(eager)};
        if (eager->admissible) {
            uint32_t kept = lent - WT_MIN(lent, search->lmcut.savings[action]);
            reached.estimate = WT_MAX(parent.estimate - WT_MIN(parent.estimate, price), kept);
        }
        if (can_improve(search, eager, reached.cost, reached.estimate)) {
            wt_apply(task, search->state, action, search->next, search->stack);
            offer(search, eager, reached);
        }
    }
    if (family != WITS_NONE) {
        wt_lmcut_lend(&search->lmcut, family, true);
    }
    search->stats.expanded++;
    search->stats.generated += count;
    eager->effort += (uint64_t)(count + 1) * (16 + wt_operator_count(task) - task->first_rule[0]);
}

wt_progress wt_eager_step(wits_search *search, wt_eager *eager) {
    if (!eager->open.count) {
        return WT_EXHAUSTED;
    }
    wt_open_entry entry = wt_open_pop(&eager->open);
    uint32_t number = ~entry.item;
    wt_search_node *node = &eager->space.nodes.items[number];
    wt_open_entry current = entry_for(eager, number);
    if (node->mark & CLOSED || current.key != entry.key || current.tie != entry.tie) {
        return WT_GOING_ON;
    }
    if (eager->admissible && eager->order == WT_ORDER_TOTAL && eager->weight == WT_WEIGHT_ONE) {
        search->stats.bound = WT_MAX(search->stats.bound, (double)entry.key / search->costs->scale);
    }
    wt_space_get(&eager->space, number, search->state);
    if (!(node->mark & EVALUATED)) {
        evaluate(search, eager, number);
    } else if (wt_all_hold(search->state, wt_search_goal(search))) {
        return wt_search_trace(search, &eager->space, number);
    } else {
        node->mark |= CLOSED;
        expand(search, eager, number);
    }
    return WT_GOING_ON;
}
