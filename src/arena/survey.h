// Questions about a brain and all that it calls.
#ifndef WT_ARENA_SURVEY_H
#define WT_ARENA_SURVEY_H

#include <wits/inspect.h>

// Whether any of them is a planner.
bool wt_brain_plans(const wits_brain *brain);

#endif
