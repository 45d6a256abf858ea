// Shows a planning agent's goal and plan, or why it has none, whenever that changes.
#ifndef WT_PLANS_H
#define WT_PLANS_H

#include "script/runner.h"

// `index` is the agent's place among the traced ones.
void wt_plans_show(wt_runner *run, uint32_t index);

#endif
