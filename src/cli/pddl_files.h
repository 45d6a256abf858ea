// Loads the PDDL files that a command names.
#ifndef WT_PDDL_FILES_H
#define WT_PDDL_FILES_H

#include <wits/planner.h>

#include "base/buffer.h"

typedef struct wt_pddl_files {
    wits_domain *domain;
    wits_problem *problem;
} wt_pddl_files;

// `domain` is a file, or else a built-in name. For sokoban, `problem` may be a file of levels.
// The files must be closed whatever the result.
wits_status wt_pddl_files_load(wt_pddl_files *files, wits_runtime *runtime, const char *domain,
                               const char *problem);
void wt_pddl_files_close(wt_pddl_files *files);

// Prints the line that ends a plan.
void wt_print_cost(double cost);

#endif
