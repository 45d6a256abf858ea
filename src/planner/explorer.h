// Explores the relaxed task from a state, cheapest fact first. This gives the planning graph's
// heuristics: h-max and h-add (Bonet and Geffner 2001) and FF (Hoffmann and Nebel 2001).
#ifndef WT_EXPLORER_H
#define WT_EXPLORER_H

#include "planner/queue.h"
#include "planner/task.h"

// Estimates stop growing at WT_FARTHEST.
#define WT_DEAD_END UINT32_MAX
#define WT_FARTHEST 0x7FFFFFFFu

// An operator's counter holds its cost so far, above the number of conditions that it waits for.
#define WT_COUNTER_BITS 24
#define WT_COUNTER_MASK ((UINT64_C(1) << WT_COUNTER_BITS) - 1)

typedef enum wt_pricing {
    WT_PRICE_TRUE,
    WT_PRICE_UNIT,
    WT_PRICE_PLUS_ONE // So that free actions still count.
} wt_pricing;

typedef struct wt_explorer {
    const wits_task *task;
    uint32_t *goals; // Facts, each once.
    uint32_t goal_count;
    bool *is_goal;
    uint64_t *fresh_counters;
    uint64_t *counters;
    uint32_t *cost;      // For each fact; WT_DEAD_END if it was not reached.
    uint32_t *supporter; // For each fact: the operator that reached it, or WITS_NONE.
    uint32_t *stack;
    uint32_t *action_stamps; // Equal to `stamp` for the actions of the last relaxed plan.
    uint32_t stamp;
    wt_buckets queue;
} wt_explorer;

// It leaves the region failed if memory runs out.
void wt_explorer_open(wt_explorer *explorer, const wits_task *task, wt_region *region);
void wt_explorer_close(wt_explorer *explorer);

void wt_explorer_aim(wt_explorer *explorer, wt_range goal);
void wt_explorer_price(wt_explorer *explorer, const wits_costs *costs, wt_pricing pricing);

static inline uint32_t wt_operator_price(const wt_explorer *explorer, uint32_t op) {
    return (uint32_t)(explorer->fresh_counters[op] >> WT_COUNTER_BITS);
}

static inline uint32_t wt_saturate(uint64_t cost) {
    return (uint32_t)WT_MIN(cost, WT_FARTHEST);
}

// Empties the queue and the costs, and queues the state's facts.
void wt_explorer_seed(wt_explorer *explorer, const uint64_t *state);

// Gives each fact that can be reached its h-max cost, without stopping at the goal.
void wt_explore_all(wt_explorer *explorer, const uint64_t *state);

// Opens the explorer, and gives each fact its level in the request's planning graph. Gives false
// if memory runs out. Either way it must be closed.
bool wt_explore_levels(wt_explorer *explorer, const wits_task *task, wt_region *region,
                       const wt_plan_request *request);

uint32_t wt_estimate_max(wt_explorer *explorer, const uint64_t *state);
uint32_t wt_estimate_levels(wt_explorer *explorer, const uint64_t *state);
uint32_t wt_estimate_add(wt_explorer *explorer, const uint64_t *state);
uint32_t wt_estimate_ff(wt_explorer *explorer, const uint64_t *state);

// Searches that race each other share out their time by such counts, as they have no clock.
static inline uint64_t wt_exploration_effort(const wits_task *task) {
    const wt_relaxed *relaxed = &task->relaxed;
    return (uint64_t)relaxed->triggers.starts[relaxed->fact_count] +
           relaxed->effects.starts[relaxed->operator_count] + (uint64_t)relaxed->fact_count * 8;
}

// These two are for after wt_estimate_ff. The first also holds of the state's own facts.
static inline bool wt_relaxed_plan_needs(const wt_explorer *explorer, uint32_t fact) {
    return explorer->cost[fact] != WT_DEAD_END && explorer->supporter[fact] == WITS_NONE;
}

static inline bool wt_in_relaxed_plan(const wt_explorer *explorer, uint32_t action) {
    return explorer->action_stamps[action] == explorer->stamp;
}

#endif
