// Charts that are compiled when they are invoked, from `srcexpr` or <content expr>. Only a session
// on the Duktape path has any, so no snapshot ever holds their addresses.
#ifndef WT_CHART_LATE_H
#define WT_CHART_LATE_H

#include "engines/chart/run.h"

// Sets `made` in the activity's slot. Returns false after an error or a halt.
bool wt_chart_make_program(wt_chart_run *run, uint32_t task);
const wt_chart_program *wt_chart_made_program(const wt_chart_slot *slot);
void wt_chart_unmake_program(wt_chart_slot *slot);

#endif
