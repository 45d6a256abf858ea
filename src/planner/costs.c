// Prices a task's actions. Searches add whole units, so that no rounding can change a choice.
#include <math.h>

#include "planner/task.h"

#define FINEST_SCALE 1e6

bool wt_schema_cost(const wits_problem *problem, const wt_schema *schema, const uint32_t *objects,
                    double *cost) {
    *cost = problem->has_costs ? schema->cost : 1;
    for (const wt_formula *term = schema->cost_terms; term && problem->has_costs;
         term = term->next) {
        uint32_t row = wt_formula_find(term, objects, &problem->valued);
        if (row == WITS_NONE) {
            return false;
        }
        *cost += problem->values.items[row];
    }
    return true;
}

static size_t priced_literals(const wits_task *task) {
    return wt_task_is_small(task) ? (size_t)task->atom_count * 2 : 0;
}

static size_t costs_size(const wits_task *task) {
    return sizeof(wits_costs) + task->action_count * (sizeof(double) + sizeof(uint32_t)) +
           priced_literals(task) * sizeof(uint32_t);
}

void wits_costs_destroy(wits_costs *costs) {
    if (costs) {
        wt_free(costs->task->allocator, costs, costs_size(costs->task));
    }
}

static bool is_whole(double number) {
    return fabs(number - floor(number + 0.5)) < 1e-7;
}

static void find_units(wits_costs *costs, double dearest) {
    uint32_t count = costs->task->action_count;
    for (uint32_t action = 0; action < count; action++) {
        while (costs->exact[action] <= dearest && !is_whole(costs->exact[action] * costs->scale) &&
               costs->scale < FINEST_SCALE &&
               dearest * costs->scale * 10 <= WITS_PLANNER_MAX_COST) {
            costs->scale *= 10;
        }
    }
    for (uint32_t action = 0; action < count; action++) {
        double exact = costs->exact[action];
        costs->units[action] = exact > dearest
                                   ? WT_FORBIDDEN
                                   : (uint32_t)WT_MIN(exact * costs->scale + 0.5, WT_FORBIDDEN - 2);
    }
}

static void price_literals(wits_costs *costs) {
    const wits_task *task = costs->task;
    costs->cheapest = costs->units + task->action_count;
    for (uint32_t literal = 0; literal < priced_literals(task); literal++) {
        costs->cheapest[literal] = literal / 2 < task->basic_count ? WT_FORBIDDEN : 0;
    }
    for (uint32_t op = 0; priced_literals(task) && op < task->first_rule[0]; op++) {
        uint32_t units = costs->units[task->relaxed.action[op]];
        WT_EACH(literal, wt_effects(task->literals, &task->operators[op])) {
            costs->cheapest[*literal.at] = WT_MIN(costs->cheapest[*literal.at], units);
        }
    }
}

wits_status wits_costs_create(const wits_task *task, wits_cost_fn *function, void *context,
                              wits_costs **costs) {
    wits_costs *made = wt_alloc(task->allocator, costs_size(task));
    *costs = NULL;
    if (!made) {
        return WITS_ERROR_MEMORY;
    }
    *made = (wits_costs){.task = task, .exact = (double *)(made + 1), .scale = 1};
    made->units = (uint32_t *)(made->exact + task->action_count);
    double dearest = 0;
    for (uint32_t action = 0; action < task->action_count; action++) {
        wits_instance instance = wits_task_action(task, action);
        double cost;
        wt_schema_cost(task->problem, &task->problem->domain->schemas.items[instance.index],
                       instance.objects, &cost);
        if (function) {
            cost = function(context, instance, cost);
            if (!(cost >= 0) || (cost > WITS_PLANNER_MAX_COST && !isinf(cost))) {
                wits_costs_destroy(made);
                return WITS_ERROR_ARGUMENT;
            }
        }
        made->exact[action] = cost;
        dearest = isinf(cost) ? dearest : WT_MAX(dearest, cost);
    }
    find_units(made, dearest);
    price_literals(made);
    *costs = made;
    return WITS_OK;
}
