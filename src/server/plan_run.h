// One run of the planner for a page. It only works while it is asked to, a moment at a time.
#ifndef WT_PLAN_RUN_H
#define WT_PLAN_RUN_H

#include <wits/edit.h>

#include "puzzles/scene.h"
#include "server/workbench.h"
#include "toolkit/planning.h"

// It must stay where it was opened.
typedef struct wt_plan_run {
    uint32_t
        number; // Rises with each run, so that a page notices when another tab has started one.
    wt_memory_cap memory;
    wits_runtime *runtime;
    wits_domain *domain;
    wits_problem *problem;
    wits_outline *outline; // Of the problem, which has the goals as they are written.
    wits_grounder *grounder;
    wits_task *task;
    wits_search_def def;
    wits_search *search;
    uint64_t budget;
    uint64_t states;
    double seconds;
    bool is_over;
    const char *limit; // "memory" or "stopped", if that ended it.

    // The state after `step` steps of the plan.
    wits_validator *state;
    wt_scene scene;
    uint32_t step;
} wt_plan_run;

// Loads the bench's file as the problem. It logs to the call.
wits_status wt_plan_run_open(wt_plan_run *run, const wt_workbench *bench, const char *domain,
                             wits_search_def def);
void wt_plan_run_close(wt_plan_run *run);

// Grounds and searches for about a hundredth of a second.
void wt_plan_run_on(wt_plan_run *run);

// How far it is or, once it is over, the plan or why there is none.
json_t *wt_plan_run_json(wt_plan_run *run);

// The plan so far, which is empty if there is none.
wits_plan wt_plan_run_plan(const wt_plan_run *run);

// The facts and the scene after that many steps of the plan.
json_t *wt_plan_state_json(wt_plan_run *run, uint32_t step);

#endif
