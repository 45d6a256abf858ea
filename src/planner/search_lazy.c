// Lazy search in the manner of LAMA (Richter and Westphal 2010), with one more open list that goes
// by novelty (Corrêa and Seipp 2025). Each list holds a visit once, however many successors it
// has: they share one cursor, so no successor is tried twice.
#include "planner/search.h"

enum {
    NOVELTY_ROOM = 4 << 20,
    BOOST = 1000 // Extra turns for preferred actions, whenever an estimate improves.
};

static bool is_preferred_list(uint32_t list) {
    return list == WT_BY_FF_PREFERRED || list == WT_BY_LANDMARKS_PREFERRED;
}

void wt_lazy_begin(wits_search *search, wt_pricing pricing, uint32_t weight) {
    wt_lazy *lazy = &search->lazy;
    lazy->pricing = pricing;
    lazy->weight = weight;
    lazy->best_ff = lazy->best_landmarks = WT_DEAD_END;
    lazy->loaded = WITS_NONE;
    lazy->visits.count = lazy->successors.count = search->pasts.count = 0;
    for (uint32_t list = 0; list < WT_LAZY_QUEUES; list++) {
        lazy->turns[list] = lazy->open[list].count = 0;
    }
    lazy->effort = 0;
    memset(lazy->action_repute, 0, search->task->action_count * sizeof(uint16_t));
    memset(lazy->schema_repute, 0, search->task->problem->domain->schemas.count * sizeof(uint16_t));
    wt_novelty_reset(&lazy->novelty, NOVELTY_ROOM);
    wt_space_reset(&lazy->space, search->task, search->start);
    wt_explorer_price(&search->explorer, search->costs, pricing);
}

void wt_lazy_free(wt_lazy *lazy, const wits_allocator *allocator) {
    wt_space_free(&lazy->space);
    for (uint32_t list = 0; list < WT_LAZY_QUEUES; list++) {
        WT_FREE_ARRAY(allocator, &lazy->open[list]);
    }
    WT_FREE_ARRAY(allocator, &lazy->visits);
    WT_FREE_ARRAY(allocator, &lazy->successors);
    wt_novelty_free(&lazy->novelty, allocator);
}

static uint32_t schema_of(const wits_task *task, uint32_t action) {
    return wt_tuple_head(&task->instances, task->instance_of_action[action]);
}

// Without this, each state would try the same few fruitless actions before the good one. Among
// actions with like records, the schema's decides.
static uint32_t ill_repute(const wits_search *search, uint32_t action) {
    return search->lazy.action_repute[action] +
           search->lazy.schema_repute[schema_of(search->task, action)] / 256U;
}

// Moves a running average of how often something failed to bring the goal nearer.
static void judge(uint16_t *repute, bool failed, uint32_t memory) {
    *repute = (uint16_t)(*repute - *repute / memory + (failed ? 0xFF00 / memory : 0));
}

static void note_outcome(wits_search *search, uint32_t action, bool failed) {
    judge(&search->lazy.action_repute[action], failed, 4);
    judge(&search->lazy.schema_repute[schema_of(search->task, action)], failed, 16);
}

static void sort_by_repute(const wits_search *search, uint32_t *actions, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        uint32_t action = actions[i];
        uint32_t repute = ill_repute(search, action);
        uint32_t at = i;
        for (; at > 0 && ill_repute(search, actions[at - 1]) > repute; at--) {
            actions[at] = actions[at - 1];
        }
        actions[at] = action;
    }
}

// Lists the actions of the state in `next`, with those of its relaxed plan first.
static void list_successors(wits_search *search, wt_expansion *visit) {
    wt_numbers *successors = &search->lazy.successors;
    uint32_t count = wt_applicable(search->task, search->costs, search->next, search->actions);
    if (!wt_search_got(
            search, WT_RESERVE(search->allocator, successors, (size_t)successors->count + count))) {
        return;
    }
    visit->next = successors->count;
    for (uint32_t preferred = 2; preferred-- > 0;) {
        visit->preferred_end = successors->count;
        for (uint32_t i = 0; i < count; i++) {
            if (wt_in_relaxed_plan(&search->explorer, search->actions[i]) == preferred) {
                successors->items[successors->count++] = search->actions[i];
            }
        }
    }
    visit->end = successors->count;
    if (count) {
        sort_by_repute(search, successors->items + visit->next, visit->preferred_end - visit->next);
    }
    search->stats.expanded++;
    search->stats.generated += count;
}

static void reward_progress(wits_search *search, uint32_t ff, uint32_t landmarks) {
    wt_lazy *lazy = &search->lazy;
    if (ff < lazy->best_ff || landmarks < lazy->best_landmarks) {
        lazy->best_ff = WT_MIN(lazy->best_ff, ff);
        lazy->best_landmarks = WT_MIN(lazy->best_landmarks, landmarks);
        lazy->turns[WT_BY_FF_PREFERRED] -= BOOST;
        lazy->turns[WT_BY_LANDMARKS_PREFERRED] -= BOOST;
    }
    if (lazy->pricing == WT_PRICE_UNIT) {
        wt_search_note_estimate(search, ff);
    }
}

static void enqueue(wits_search *search, uint32_t list, uint64_t key, uint32_t tie) {
    wt_lazy *lazy = &search->lazy;
    const wt_expansion *visit = &lazy->visits.items[lazy->visits.count - 1];
    if (visit->next < (is_preferred_list(list) ? visit->preferred_end : visit->end)) {
        wt_search_got(search, wt_open_push(&lazy->open[list], search->allocator,
                                           (wt_open_entry){key, tie, lazy->visits.count - 1}));
    }
}

// Evaluates and expands the state in `next`, which came from the one in `state`.
static void visit_node(wits_search *search, uint32_t number, uint32_t from) {
    wt_lazy *lazy = &search->lazy;
    wt_search_node *node = &lazy->space.nodes.items[number];
    uint32_t ff = node->estimate = wt_estimate_ff(&search->explorer, search->next);
    search->stats.evaluated++;
    lazy->effort += wt_exploration_effort(search->task) + 300;
    if (from != WITS_NONE) {
        note_outcome(search, node->action, ff >= lazy->space.nodes.items[node->parent].estimate);
    }
    if (ff == WT_DEAD_END) {
        return;
    }
    uint32_t landmarks =
        wt_search_count_landmarks(search, search->next, lazy->visits.count, from, lazy->pricing);
    wt_expansion visit = {.node = number, .landmark_estimate = landmarks};
    list_successors(search, &visit);
    if (!wt_search_got(search, WT_PUSH(search->allocator, &lazy->visits, visit))) {
        return;
    }
    reward_progress(search, ff, landmarks);
    uint64_t paid = lazy->weight ? node->cost + node->mark : 0;
    uint64_t weight = WT_MAX(lazy->weight, 1);
    for (uint32_t list = WT_BY_FF; list <= WT_BY_LANDMARKS_PREFERRED; list++) {
        bool by_ff = list < WT_BY_LANDMARKS;
        uint32_t other = by_ff ? landmarks : ff;
        enqueue(search, list, paid + weight * (by_ff ? ff : landmarks),
                is_preferred_list(list) ? other : 0);
    }
    if (!lazy->weight) {
        bool alike = from != WITS_NONE && lazy->visits.items[from].landmark_estimate == landmarks;
        uint64_t novelty = wt_novelty_note(&lazy->novelty, search->task, landmarks, 0, search->next,
                                           alike ? search->state : NULL);
        enqueue(search, WT_BY_NOVELTY, novelty << 32 | landmarks, node->mark);
    }
}

// `reached` holds the path to the state in `next`. Its mark is the number of steps.
static wt_progress arrive(wits_search *search, wt_search_node reached, uint32_t from) {
    wt_lazy *lazy = &search->lazy;
    bool added;
    uint32_t number = wt_space_add(&lazy->space, search->next, &added);
    if (!wt_search_got(search, number != WITS_NONE)) {
        return WT_GOING_ON;
    }
    wt_search_node *node = &lazy->space.nodes.items[number];
    if (!added && (!lazy->weight || reached.cost >= node->cost || node->estimate == WT_DEAD_END)) {
        return WT_GOING_ON;
    }
    *node = reached;
    if (wt_all_hold(search->next, wt_search_goal(search))) {
        return wt_search_trace(search, &lazy->space, number);
    }
    visit_node(search, number, from);
    return WT_GOING_ON;
}

// The best visit that has a successor left, from the list whose turn it is; or WITS_NONE.
static uint32_t choose_visit(wt_lazy *lazy) {
    for (;;) {
        uint32_t chosen = WITS_NONE;
        for (uint32_t list = 0; list < WT_LAZY_QUEUES; list++) {
            if (lazy->open[list].count &&
                (chosen == WITS_NONE || lazy->turns[list] < lazy->turns[chosen])) {
                chosen = list;
            }
        }
        if (chosen == WITS_NONE) {
            return WITS_NONE;
        }
        for (wt_open_list *open = &lazy->open[chosen]; open->count; wt_open_pop(open)) {
            const wt_expansion *visit = &lazy->visits.items[open->items[0].item];
            if (visit->next < (is_preferred_list(chosen) ? visit->preferred_end : visit->end)) {
                lazy->turns[chosen]++;
                return open->items[0].item;
            }
        }
    }
}

wt_progress wt_lazy_step(wits_search *search) {
    wt_lazy *lazy = &search->lazy;
    if (!lazy->space.nodes.count) {
        memcpy(search->next, search->start, search->task->words * sizeof *search->next);
        return arrive(search, (wt_search_node){.parent = WITS_NONE, .action = WITS_NONE},
                      WITS_NONE);
    }
    uint32_t from = choose_visit(lazy);
    if (from == WITS_NONE) {
        return WT_EXHAUSTED;
    }
    wt_expansion *visit = &lazy->visits.items[from];
    const wt_search_node *parent = &lazy->space.nodes.items[visit->node];
    uint32_t action = lazy->successors.items[visit->next++];
    wt_search_node reached = {.cost = parent->cost + search->costs->units[action],
                              .parent = visit->node,
                              .action = action,
                              .mark = parent->mark + 1};
    if (reached.cost >= search->bound) {
        return WT_GOING_ON;
    }
    if (lazy->loaded != visit->node) {
        wt_space_get(&lazy->space, lazy->loaded = visit->node, search->state);
    }
    wt_apply(search->task, search->state, action, search->next, search->stack);
    return arrive(search, reached, from);
}
