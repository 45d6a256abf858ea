#include "planner/explorer.h"

void wt_explorer_open(wt_explorer *explorer, const wits_task *task, wt_region *region) {
    const wt_relaxed *relaxed = &task->relaxed;
    explorer->task = task;
    explorer->queue.allocator = region->allocator;
    explorer->goals = WT_NEW(region, uint32_t, relaxed->fact_count);
    explorer->is_goal = WT_NEW(region, bool, relaxed->fact_count);
    explorer->fresh_counters = WT_NEW(region, uint64_t, relaxed->operator_count);
    explorer->counters = WT_NEW(region, uint64_t, relaxed->operator_count);
    explorer->cost = WT_NEW(region, uint32_t, relaxed->fact_count);
    explorer->supporter = WT_NEW(region, uint32_t, relaxed->fact_count);
    explorer->stack = WT_NEW(region, uint32_t, relaxed->fact_count);
    explorer->action_stamps = WT_NEW(region, uint32_t, task->action_count);
}

void wt_explorer_close(wt_explorer *explorer) {
    wt_buckets_free(&explorer->queue);
}

void wt_explorer_aim(wt_explorer *explorer, wt_range goal) {
    while (explorer->goal_count) {
        explorer->is_goal[explorer->goals[--explorer->goal_count]] = false;
    }
    WT_EACH(literal, goal) {
        uint32_t fact = wt_relaxed_fact(explorer->task, *literal.at);
        if (fact != WITS_NONE && !explorer->is_goal[fact]) {
            explorer->is_goal[fact] = true;
            explorer->goals[explorer->goal_count++] = fact;
        }
    }
    explorer->queue.failed = false;
}

void wt_explorer_price(wt_explorer *explorer, const wits_costs *costs, wt_pricing pricing) {
    const wt_relaxed *relaxed = &explorer->task->relaxed;
    for (uint32_t op = 0; op < relaxed->operator_count; op++) {
        uint64_t waits = wt_range_count(wt_list(&relaxed->conditions, op));
        uint64_t price = 0;
        if (relaxed->action[op] != WITS_NONE) {
            uint32_t units = costs->units[relaxed->action[op]];
            waits += units == WT_FORBIDDEN;
            price = (pricing == WT_PRICE_UNIT ? 0 : (uint64_t)units) + (pricing != WT_PRICE_TRUE);
        }
        explorer->fresh_counters[op] = (uint64_t)wt_saturate(price) << WT_COUNTER_BITS | waits;
    }
}

WT_INLINE void seed(wt_explorer *explorer, uint32_t fact) {
    explorer->cost[fact] = 0;
    explorer->supporter[fact] = WITS_NONE;
    wt_buckets_push(&explorer->queue, 0, fact);
}

void wt_explorer_seed(wt_explorer *explorer, const uint64_t *state) {
    const wits_task *task = explorer->task;
    const wt_relaxed *relaxed = &task->relaxed;
    wt_buckets_clear(&explorer->queue);
    memset(explorer->cost, 0xFF, relaxed->fact_count * sizeof *explorer->cost);
    memcpy(explorer->counters, explorer->fresh_counters,
           relaxed->operator_count * sizeof *explorer->counters);
    WT_EACH_BIT(atom, state, task->words) {
        seed(explorer, atom);
    }
    for (uint32_t i = 0; i < relaxed->negated_count; i++) {
        if (!wits_state_has(state, relaxed->negated_atoms[i])) {
            seed(explorer, task->atom_count + i);
        }
    }
    seed(explorer, relaxed->fact_count - 1);
}

// Stops after `goals_left` goals.
WT_INLINE void explore(wt_explorer *explorer, const uint64_t *state, bool additive,
                       uint32_t goals_left) {
    const wt_lists triggers = explorer->task->relaxed.triggers;
    const wt_lists effects = explorer->task->relaxed.effects;
    uint64_t *counters = explorer->counters;
    uint32_t *costs = explorer->cost;
    wt_explorer_seed(explorer, state);
    for (uint32_t cost, fact; goals_left && wt_buckets_pop(&explorer->queue, &cost, &fact);) {
        if (costs[fact] < cost || (explorer->is_goal[fact] && --goals_left == 0)) {
            continue;
        }
        uint64_t change = (additive ? (uint64_t)cost << WT_COUNTER_BITS : 0) - 1;
        WT_EACH(op, wt_list(&triggers, fact)) {
            uint64_t counter = counters[*op.at] += change;
            if (counter & WT_COUNTER_MASK) {
                continue;
            }
            counter >>= WT_COUNTER_BITS;
            uint32_t total = wt_saturate(additive ? WT_MAX(counter, cost) : counter + cost);
            WT_EACH(effect, wt_list(&effects, *op.at)) {
                if (total < costs[*effect.at]) {
                    costs[*effect.at] = total;
                    explorer->supporter[*effect.at] = *op.at;
                    wt_buckets_push(&explorer->queue, total, *effect.at);
                }
            }
        }
    }
}

static void explore_by_max(wt_explorer *explorer, const uint64_t *state, uint32_t goals_left) {
    explore(explorer, state, false, goals_left);
}

void wt_explore_all(wt_explorer *explorer, const uint64_t *state) {
    explore_by_max(explorer, state, UINT32_MAX);
}

bool wt_explore_levels(wt_explorer *explorer, const wits_task *task, wt_region *region,
                       const wt_plan_request *request) {
    *explorer = (wt_explorer){0};
    wt_explorer_open(explorer, task, region);
    uint64_t *start = WT_NEW(region, uint64_t, task->words);
    if (region->failed) {
        return false;
    }
    wt_plan_request_start(task, request, start, explorer->stack);
    wt_explorer_aim(explorer, request->goal);
    wt_explorer_price(explorer, request->costs, WT_PRICE_UNIT);
    wt_explore_all(explorer, start);
    return !explorer->queue.failed;
}

static uint32_t combine_goals(const wt_explorer *explorer, bool additive) {
    uint64_t total = 0;
    for (uint32_t i = 0; i < explorer->goal_count; i++) {
        uint32_t cost = explorer->cost[explorer->goals[i]];
        if (cost == WT_DEAD_END) {
            return WT_DEAD_END;
        }
        total = additive ? total + cost : WT_MAX(total, cost);
    }
    return wt_saturate(total);
}

uint32_t wt_estimate_max(wt_explorer *explorer, const uint64_t *state) {
    explore_by_max(explorer, state, explorer->goal_count);
    return combine_goals(explorer, false);
}

uint32_t wt_estimate_levels(wt_explorer *explorer, const uint64_t *state) {
    explore_by_max(explorer, state, explorer->goal_count);
    return combine_goals(explorer, true);
}

uint32_t wt_estimate_add(wt_explorer *explorer, const uint64_t *state) {
    explore(explorer, state, true, explorer->goal_count);
    return combine_goals(explorer, true);
}

// Stacks a fact's supporter, which is then forgotten so that it is stacked only once.
WT_INLINE uint32_t *support(wt_explorer *explorer, uint32_t fact, uint32_t *top) {
    if (explorer->supporter[fact] != WITS_NONE) {
        *top++ = explorer->supporter[fact];
        explorer->supporter[fact] = WITS_NONE;
    }
    return top;
}

uint32_t wt_estimate_ff(wt_explorer *explorer, const uint64_t *state) {
    const wt_relaxed *relaxed = &explorer->task->relaxed;
    if (wt_estimate_add(explorer, state) == WT_DEAD_END) {
        return WT_DEAD_END;
    }
    if (++explorer->stamp == 0) {
        memset(explorer->action_stamps, 0, explorer->task->action_count * sizeof(uint32_t));
        explorer->stamp = 1;
    }
    uint32_t *top = explorer->stack;
    for (uint32_t i = 0; i < explorer->goal_count; i++) {
        top = support(explorer, explorer->goals[i], top);
    }
    uint64_t total = 0;
    while (top != explorer->stack) {
        uint32_t op = *--top;
        uint32_t action = relaxed->action[op];
        if (action != WITS_NONE && !wt_in_relaxed_plan(explorer, action)) {
            explorer->action_stamps[action] = explorer->stamp;
            total += wt_operator_price(explorer, op);
        }
        WT_EACH(fact, wt_list(&relaxed->conditions, op)) {
            top = support(explorer, *fact.at, top);
        }
    }
    return wt_saturate(total);
}
