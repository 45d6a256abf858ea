#include "toolkit/planning.h"

#include <math.h>

#include "base/memory.h"
#include "toolkit/system.h"

#define SECONDS_BETWEEN_CHECKS 0.005

const char *const wt_search_names[] = {"fast",        "optimal",         "anytime",
                                       "depth-first", "breadth-first",   "best-first",
                                       "a-star",      "weighted-a-star", NULL};
const char *const wt_heuristic_names[] = {"blind", "level",     "max",    "add",
                                          "ff",    "landmarks", "lm-cut", NULL};

static void *resize_within_cap(void *context, void *block, size_t old_size, size_t new_size) {
    wt_memory_cap *cap = context;
    bool fits = new_size <= old_size || new_size - old_size <= cap->limit - cap->live;
    void *resized = fits ? wt_system_allocator().resize(NULL, block, old_size, new_size) : NULL;
    if (resized || new_size == 0) {
        cap->live += new_size - old_size;
        cap->peak = WT_MAX(cap->peak, cap->live);
    }
    return resized;
}

wits_allocator wt_capped_allocator(wt_memory_cap *cap) {
    return (wits_allocator){resize_within_cap, cap};
}

// Steps differ in length a millionfold between tasks, so the budget follows the clock.
wits_status wt_search_briefly(wits_search *search, uint64_t *budget, wits_search_outcome *outcome) {
    double before = wt_system_seconds();
    wits_status status = wits_search_run(search, *budget, outcome);
    bool quick = wt_system_seconds() - before < SECONDS_BETWEEN_CHECKS;
    *budget = quick && *outcome == WITS_SEARCH_PAUSED ? WT_MIN(*budget * 2, 64) : 1;
    return status;
}

double wt_tidy_cost(double cost) {
    return cost < 1e6 ? floor(cost * 1e9 + 0.5) / 1e9 : cost;
}

json_t *wt_plan_steps_json(const wits_problem *problem, const wits_task *task,
                           const wits_plan *plan) {
    json_t *steps = json_array();
    for (uint32_t i = 0; i < plan->length; i++) {
        wits_instance action = wits_task_action(task, plan->actions[i]);
        json_t *objects = json_array();
        for (uint32_t k = 0; k < action.object_count; k++) {
            objects = wt_json_append(
                objects, wt_json_text(wits_problem_object_name(problem, action.objects[k])));
        }
        steps = wt_json_append(
            steps, json_pack("{so so}", "action", wt_json_text(action.name), "arguments", objects));
    }
    return steps;
}

json_t *wt_obstacles_json(const wits_obstacle *links, uint32_t count) {
    static const char *const causes[] = {"needs", "no-way", "forbidden", "circle"};
    json_t *chain = json_array();
    for (uint32_t i = 0; i < count; i++) {
        const wits_obstacle *link = &links[i];
        chain = wt_json_append(
            chain, json_pack("{so so ss}", "condition", wt_json_text(link->condition), "way",
                             wt_json_text(link->way), "cause", causes[link->cause]));
    }
    return chain;
}
