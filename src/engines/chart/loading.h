// Reads a saved session. The term may be damaged and the chart edited: what fits by name is kept.
#ifndef WT_CHART_LOADING_H
#define WT_CHART_LOADING_H

#include "engines/chart/run.h"

// NOLINTBEGIN(bugprone-macro-parentheses): a name that is declared cannot be bracketed
#define WT_FOR_ITEMS(item, list)                                                                   \
    for (wt_term item##_rest = (list), item = NULL;                                                \
         wt_is(item##_rest, WT_CONS) && ((item) = wt_first(item##_rest)) != NULL;                  \
         item##_rest = wt_rest(item##_rest))
// NOLINTEND(bugprone-macro-parentheses)

// load_states.c

// The transition whose node has this id, or WITS_NONE.
uint32_t wt_chart_find_arrow(const wt_chart_run *run, wt_term id);
void wt_chart_load_states(wt_chart_run *run, wt_term saved, wt_restore *restore);

// load_lessons.c

void wt_chart_load_lessons(wt_chart_run *run, wt_term saved, wt_restore *restore);

#endif
