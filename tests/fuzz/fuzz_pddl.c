// A PDDL domain and problem, which are edited, ground and searched a little. Searches must agree on
// whether there is a plan and on the least cost, and the validator must accept each plan.
#include <math.h>

#include "edits.h"
#include "tasks.h"

enum {
    MOST_ACTIONS = 200,
    SEARCH_BUDGET = 40
};

// What the searches so far have proved.
typedef struct findings {
    bool has_no_plan;
    double cheapest_found;
    double least_possible;
} findings;

static bool is_at_most(double cost, double limit) {
    return cost <= limit + 1e-3 + limit * 1e-3;
}

static void check_plan(const wits_problem *problem, const wits_task *task, wits_plan plan,
                       findings *found) {
    wits_validator *validator = NULL;
    fuzz_require(wits_validator_create(problem, &validator) == WITS_OK);
    for (uint32_t i = 0; i < plan.length; i++) {
        wits_instance step = wits_task_action(task, plan.actions[i]);
        fuzz_require(wits_instance_print(problem, step, fuzz_drain()));
        fuzz_require(wits_validator_step(validator, step.index, step.objects) == WITS_OK);
    }
    fuzz_require(wits_validator_check_goal(validator) == WITS_OK);
    double cost = wits_validator_cost(validator);
    fuzz_require(is_at_most(cost, plan.cost) && is_at_most(plan.cost, cost));
    wits_validator_destroy(validator);
    found->cheapest_found = fmin(found->cheapest_found, plan.cost);
    found->least_possible = fmax(found->least_possible, plan.optimal ? plan.cost : 0);
}

static void search(fuzz_host *host, const wits_problem *problem, const wits_task *task,
                   findings *found) {
    wits_search *search = NULL;
    fuzz_require(wits_search_create(task, &search) == WITS_OK);
    for (int round = 0; round < 2; round++) {
        wits_search_def def = wits_search_defaults();
        def.method =
            round ? fuzz_below(host, WITS_SEARCH_WEIGHTED_A_STAR + 1) : fuzz_below(host, 2);
        if (def.method >= WITS_SEARCH_BEST_FIRST) {
            def.heuristic = fuzz_below(host, WITS_HEURISTIC_LM_CUT + 1);
        }
        wits_search_outcome outcome;
        wits_plan plan;
        fuzz_require(wits_search_start(search, &def) == WITS_OK);
        fuzz_require(wits_search_run(search, SEARCH_BUDGET, &outcome) == WITS_OK);
        found->has_no_plan |= outcome == WITS_SEARCH_NO_PLAN;
        if (wits_search_plan(search, &plan)) {
            check_plan(problem, task, plan, found);
        }
    }
    wits_search_destroy(search);
}

static void search_quickly(fuzz_host *host, const wits_problem *problem, const wits_task *task,
                           findings *found) {
    size_t size = wits_quick_size(task, 64);
    wt_buffer storage = wt_buffer_make(&host->allocator);
    void *block = size ? wt_buffer_extend(&storage, size) : NULL;
    uint64_t budget = SEARCH_BUDGET;
    wits_search_outcome outcome;
    wits_plan plan;
    if (block && wits_quick_start(task, NULL, block, size) == WITS_OK &&
        wits_quick_run(task, NULL, block, &budget, &outcome, &plan) == WITS_OK) {
        found->has_no_plan |= outcome == WITS_SEARCH_NO_PLAN;
        if (outcome == WITS_SEARCH_FOUND) {
            check_plan(problem, task, plan, found);
        }
    }
    wt_buffer_free(&storage);
}

static void explain(const wits_task *task, findings *found) {
    wits_explanation *explanation = NULL;
    fuzz_require(wits_explanation_create(task, NULL, &explanation) == WITS_OK);
    fuzz_read(explanation->text);
    found->has_no_plan |= explanation->length > 0;
    wits_explanation_destroy(explanation);
    wits_status status = wits_task_export_dot(task, NULL, 100, fuzz_drain());
    fuzz_require(status == WITS_OK || status == WITS_ERROR_LIMIT);
    status = wits_task_export_json(task, NULL, 100, fuzz_drain());
    fuzz_require(status == WITS_OK || status == WITS_ERROR_LIMIT);
}

static void solve(fuzz_host *host, const wits_problem *problem, bool reusable, findings *found) {
    wits_task *task = fuzz_ground(problem, reusable);
    if (task && wits_task_action_count(task) <= MOST_ACTIONS) {
        search(host, problem, task, found);
        search_quickly(host, problem, task, found);
        if (fuzz_below(host, 4) == 0) {
            explain(task, found);
        }
    }
    wits_task_destroy(task);
}

static void edit(fuzz_host *host) {
    const fuzz_file *file = &host->files[fuzz_below(host, host->file_count)];
    wits_brain_def def = wits_brain_defaults();
    def.path = "task.pddl";
    def.text = file->text;
    def.text_size = file->size;
    fuzz_edit(host, &def);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_host host;
    fuzz_host_open(&host, data, size);
    fuzz_task task = fuzz_task_load(&host);
    findings found = {.cheapest_found = INFINITY};
    for (int round = 0; round < FUZZ_ROUNDS; round++) {
        if (task.problem) {
            solve(&host, task.problem, false, &found);
        }
        if (task.problem && fuzz_below(&host, 2)) {
            solve(&host, task.problem, true, &found);
        }
        if (FUZZ_ROUNDS > 1 || fuzz_below(&host, 8) == 0) {
            edit(&host);
        }
    }
    fuzz_require(!found.has_no_plan || isinf(found.cheapest_found));
    fuzz_require(is_at_most(found.least_possible, found.cheapest_found));
    fuzz_task_free(task);
    fuzz_host_close(&host);
    return 0;
}
