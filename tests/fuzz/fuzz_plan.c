// A domain, a problem and then a plan, which is validated. Search, which shares no code with the
// validator, must not contradict it.
#include "tasks.h"

// A task with a valid plan cannot be proved to have none, or only dearer ones.
static void check_against_search(const wits_problem *problem, double cost) {
    wits_task *task = fuzz_ground(problem, false);
    if (task && wits_task_action_count(task) <= 200) {
        wits_search *search = NULL;
        wits_search_def def = wits_search_defaults();
        def.method = WITS_SEARCH_OPTIMAL;
        wits_search_outcome outcome;
        fuzz_require(wits_search_create(task, &search) == WITS_OK);
        fuzz_require(wits_search_start(search, &def) == WITS_OK);
        fuzz_require(wits_search_run(search, 40, &outcome) == WITS_OK);
        fuzz_require(outcome != WITS_SEARCH_NO_PLAN);
        fuzz_require(wits_search_statistics(search).bound <= cost * 1.001 + 0.001);
        wits_search_destroy(search);
    }
    wits_task_destroy(task);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_host host;
    fuzz_host_open(&host, data, size);
    fuzz_task task = fuzz_task_load(&host);
    wits_pddl_def def = fuzz_pddl_def(&host, 2, "steps.plan");
    uint32_t length = 0;
    double cost = 0;
    if (task.problem &&
        fuzz_verdict(&host, wits_plan_validate(task.problem, &def, &length, &cost))) {
        fuzz_require(length <= def.length && cost >= 0);
        check_against_search(task.problem, cost);
    }
    fuzz_task_free(task);
    fuzz_host_close(&host);
    return 0;
}
