#include "planner/lmcut.h"

enum {
    LARGEST_POOL = 1 << 26
};

void wt_lmcut_open(wt_lmcut *lmcut, const wits_task *task, wt_region *region) {
    lmcut->left = WT_NEW(region, uint32_t, task->action_count);
    lmcut->critical = WT_NEW(region, uint32_t, task->relaxed.operator_count);
    lmcut->savings = WT_NEW(region, uint32_t, task->action_count);
    lmcut->in_zone = WT_NEW(region, bool, task->relaxed.fact_count);
    lmcut->in_cut = WT_NEW(region, bool, task->action_count);
}

void wt_lmcut_close(wt_lmcut *lmcut, const wits_allocator *allocator) {
    WT_FREE_ARRAY(allocator, &lmcut->pool);
    WT_FREE_ARRAY(allocator, &lmcut->family);
}

// The numbers that follow a count in the pool.
static wt_range counted(const wt_lmcut *lmcut, uint32_t at) {
    const uint32_t *count = lmcut->pool.items + at;
    return (wt_range){count + 1, count + 1 + *count};
}

uint32_t wt_lmcut_lend(wt_lmcut *lmcut, uint32_t family, bool undo) {
    uint64_t total = 0;
    WT_EACH(cut, counted(lmcut, family)) {
        uint32_t cost = lmcut->pool.items[*cut.at];
        total += cost;
        WT_EACH(action, counted(lmcut, *cut.at + 1)) {
            lmcut->savings[*action.at] = undo ? 0 : lmcut->savings[*action.at] + cost;
        }
    }
    return wt_saturate(total);
}

static void add_to_family(wt_lmcut *lmcut, const wits_allocator *allocator, uint32_t cut) {
    lmcut->failed |= !WT_PUSH(allocator, &lmcut->family, cut);
    WT_EACH(action, counted(lmcut, cut + 1)) {
        lmcut->left[*action.at] -= lmcut->pool.items[cut];
    }
}

static void inherit(wt_lmcut *lmcut, const wits_allocator *allocator, uint32_t family,
                    uint32_t action) {
    WT_EACH(cut, counted(lmcut, family)) {
        wt_range actions = counted(lmcut, *cut.at + 1);
        while (actions.at != actions.end && *actions.at != action) {
            actions.at++;
        }
        if (actions.at == actions.end) {
            add_to_family(lmcut, allocator, *cut.at);
        }
    }
}

WT_INLINE uint32_t cost_left(const wt_lmcut *lmcut, const wt_relaxed *relaxed, uint32_t op) {
    return relaxed->action[op] == WITS_NONE ? 0 : lmcut->left[relaxed->action[op]];
}

WT_INLINE void offer_effects(const wt_lmcut *lmcut, wt_explorer *explorer, uint32_t op,
                             uint32_t cost) {
    const wt_relaxed *relaxed = &explorer->task->relaxed;
    uint32_t total = wt_saturate((uint64_t)cost + cost_left(lmcut, relaxed, op));
    WT_EACH(effect, wt_list(&relaxed->effects, op)) {
        if (total < explorer->cost[*effect.at]) {
            explorer->cost[*effect.at] = total;
            wt_buckets_push(&explorer->queue, total, *effect.at);
        }
    }
}

// With inherited cuts the goal is often free already. Then the rest need not be explored.
static void explore(wt_lmcut *lmcut, wt_explorer *explorer, const uint64_t *state) {
    const wt_relaxed *relaxed = &explorer->task->relaxed;
    const wt_lists triggers = relaxed->triggers;
    uint32_t goals_left = explorer->goal_count;
    wt_explorer_seed(explorer, state);
    memset(lmcut->critical, 0xFF, relaxed->operator_count * sizeof *lmcut->critical);
    for (uint32_t cost, fact; wt_buckets_pop(&explorer->queue, &cost, &fact);) {
        if (explorer->cost[fact] < cost) {
            continue;
        }
        if (cost == 0 && explorer->is_goal[fact] && --goals_left == 0) {
            return;
        }
        lmcut->effort += wt_range_count(wt_list(&triggers, fact)) + 1;
        WT_EACH(op, wt_list(&triggers, fact)) {
            if (!(--explorer->counters[*op.at] & WT_COUNTER_MASK)) {
                lmcut->critical[*op.at] = fact;
                offer_effects(lmcut, explorer, *op.at, cost);
            }
        }
    }
}

WT_INLINE void reconsider(wt_lmcut *lmcut, wt_explorer *explorer, uint32_t op) {
    uint32_t dearest = lmcut->critical[op];
    WT_EACH(fact, wt_list(&explorer->task->relaxed.conditions, op)) {
        dearest = explorer->cost[*fact.at] > explorer->cost[dearest] ? *fact.at : dearest;
    }
    lmcut->critical[op] = dearest;
    offer_effects(lmcut, explorer, op, explorer->cost[dearest]);
}

// Brings h-max up to date after a cut's actions have become cheaper.
static void explore_again(wt_lmcut *lmcut, wt_explorer *explorer, uint32_t cut) {
    const wits_task *task = explorer->task;
    wt_buckets_clear(&explorer->queue);
    WT_EACH(action, counted(lmcut, cut + 1)) {
        for (uint32_t op = task->first_operator[*action.at];
             op < task->first_operator[*action.at + 1]; op++) {
            if (lmcut->critical[op] != WITS_NONE) {
                reconsider(lmcut, explorer, op);
            }
        }
    }
    for (uint32_t cost, fact; wt_buckets_pop(&explorer->queue, &cost, &fact);) {
        if (explorer->cost[fact] < cost) {
            continue;
        }
        lmcut->effort += wt_range_count(wt_list(&task->relaxed.triggers, fact)) + 1;
        WT_EACH(op, wt_list(&task->relaxed.triggers, fact)) {
            if (lmcut->critical[*op.at] == fact) {
                reconsider(lmcut, explorer, *op.at);
            }
        }
    }
}

// The facts from which the goal is free, on the explorer's stack. Gives their number.
static uint32_t find_zone(wt_lmcut *lmcut, const wt_explorer *explorer, uint32_t goal) {
    const wt_relaxed *relaxed = &explorer->task->relaxed;
    uint32_t *zone = explorer->stack;
    uint32_t count = 0;
    zone[count++] = goal;
    lmcut->in_zone[goal] = true;
    for (uint32_t i = 0; i < count; i++) {
        lmcut->effort += 2 * wt_range_count(wt_list(&relaxed->achievers, zone[i]));
        WT_EACH(op, wt_list(&relaxed->achievers, zone[i])) {
            uint32_t fact = lmcut->critical[*op.at];
            if (fact != WITS_NONE && !lmcut->in_zone[fact] && !cost_left(lmcut, relaxed, *op.at)) {
                lmcut->in_zone[fact] = true;
                zone[count++] = fact;
            }
        }
    }
    return count;
}

// Adds the actions that lead into the zone to the pool, which has room for them.
static uint32_t find_cut(wt_lmcut *lmcut, const wt_explorer *explorer, uint32_t goal) {
    const wt_relaxed *relaxed = &explorer->task->relaxed;
    uint32_t zone_count = find_zone(lmcut, explorer, goal);
    uint32_t cut = lmcut->pool.count;
    uint32_t *actions = lmcut->pool.items + cut + 2;
    uint32_t count = 0;
    uint32_t cheapest = UINT32_MAX;
    for (uint32_t i = 0; i < zone_count; i++) {
        WT_EACH(op, wt_list(&relaxed->achievers, explorer->stack[i])) {
            uint32_t fact = lmcut->critical[*op.at];
            uint32_t action = relaxed->action[*op.at];
            if (fact != WITS_NONE && !lmcut->in_zone[fact] && !lmcut->in_cut[action]) {
                lmcut->in_cut[action] = true;
                actions[count++] = action;
                cheapest = WT_MIN(cheapest, lmcut->left[action]);
            }
        }
    }
    for (uint32_t i = 0; i < zone_count; i++) {
        lmcut->in_zone[explorer->stack[i]] = false;
    }
    for (uint32_t i = 0; i < count; i++) {
        lmcut->in_cut[actions[i]] = false;
    }
    actions[-2] = cheapest;
    actions[-1] = count;
    lmcut->pool.count += count + 2;
    return cut;
}

// WITS_NONE if they are all free.
static uint32_t dearest_goal(const wt_explorer *explorer) {
    uint32_t dearest = WITS_NONE;
    uint32_t most = 0;
    for (uint32_t i = 0; i < explorer->goal_count; i++) {
        if (explorer->cost[explorer->goals[i]] > most) {
            dearest = explorer->goals[i];
            most = explorer->cost[dearest];
        }
    }
    return dearest;
}

static uint32_t keep_family(wt_lmcut *lmcut, const wits_allocator *allocator) {
    uint32_t family = lmcut->pool.count;
    if (!WT_RESERVE(allocator, &lmcut->pool, (size_t)family + lmcut->family.count + 1)) {
        lmcut->failed = true;
        return WITS_NONE;
    }
    lmcut->pool.items[lmcut->pool.count++] = lmcut->family.count;
    for (uint32_t i = 0; i < lmcut->family.count; i++) {
        lmcut->pool.items[lmcut->pool.count++] = lmcut->family.items[i];
    }
    return family;
}

uint32_t wt_lmcut_estimate(wt_lmcut *lmcut, wt_explorer *explorer, const wits_costs *costs,
                           const uint64_t *state, uint32_t inherited, uint32_t action,
                           uint32_t *family) {
    const wits_task *task = explorer->task;
    uint32_t pool_before = lmcut->pool.count;
    *family = WITS_NONE;
    lmcut->family.count = 0;
    memcpy(lmcut->left, costs->units, task->action_count * sizeof *lmcut->left);
    if (inherited != WITS_NONE) {
        inherit(lmcut, task->allocator, inherited, action);
    }
    explore(lmcut, explorer, state);
    for (uint32_t goal; (goal = dearest_goal(explorer)) != WITS_NONE;) {
        lmcut->failed |= explorer->queue.failed ||
                         !WT_RESERVE(task->allocator, &lmcut->pool,
                                     (size_t)lmcut->pool.count + task->action_count + 2);
        if (lmcut->failed || explorer->cost[goal] == WT_DEAD_END) {
            return WT_DEAD_END;
        }
        uint32_t cut = find_cut(lmcut, explorer, goal);
        add_to_family(lmcut, task->allocator, cut);
        explore_again(lmcut, explorer, cut);
    }
    uint64_t total = 0;
    for (uint32_t i = 0; i < lmcut->family.count; i++) {
        total += lmcut->pool.items[lmcut->family.items[i]];
    }
    if (pool_before < LARGEST_POOL) {
        *family = keep_family(lmcut, task->allocator);
    } else {
        lmcut->pool.count = pool_before;
    }
    return wt_saturate(total);
}
