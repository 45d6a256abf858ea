// Which domain goes with which problem. They find each other by the domain's name.
#ifndef WT_PLAN_FILES_H
#define WT_PLAN_FILES_H

#include "server/workbench.h"

// If the bench's file is a problem, tells `log` what is wrong with it, given its domain.
void wt_pddl_check_problem(const wt_workbench *bench, wits_log log);

#endif
