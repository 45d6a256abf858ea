// A domain and a problem from text, with a task and a search on them.
#ifndef TEST_PLANNER_RIG_H
#define TEST_PLANNER_RIG_H

#include "support/support.h"

#include <wits/planner.h>

#include "base/buffer.h"

struct rig {
    wits_domain *domain;
    wits_problem *problem;
    wits_task *task;
    wits_search *search;
    char text[8192]; // What the functions below return.
};

// The files are called "d" and "p". `problem` may be NULL.
wits_status rig_load(struct rig *rig, test_host *host, const char *domain, const char *problem);

// Replaces the task and the search. `def` may be NULL.
wits_status rig_ground(struct rig *rig, const wits_task_def *def);

// Both, or the test fails.
void rig_open(struct rig *rig, test_host *host, const char *domain, const char *problem);
void rig_close(struct rig *rig);

// Runs a search to its end, `budget` at a time. Gives whether it has a plan.
bool rig_solve(struct rig *rig, const wits_search_def *def, uint64_t budget, wits_plan *plan);

// "(a x) (b y)".
const char *rig_spell(struct rig *rig, const wits_plan *plan);

// The plan that a method finds for a request, which may be NULL; or "none".
const char *rig_plan(struct rig *rig, wits_search_method method, const wits_plan_request *request);

const char *rig_why(struct rig *rig, const wits_plan_request *request);

// Of a fact such as "at hall".
uint32_t rig_atom(const struct rig *rig, const char *fact);

#endif
