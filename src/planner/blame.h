// Looks behind a goal that is out of reach, breadth first, for the nearest thing that nothing can
// bring about. It works on the lifted model, as the actions to blame were never ground.
#ifndef WT_BLAME_H
#define WT_BLAME_H

#include "planner/explorer.h"

// A literal that can never hold. It has the number of its row in `literals`.
typedef struct wt_suspect {
    uint32_t parent; // The one that needs it, or WITS_NONE for the goal.
    uint32_t way;    // By which the parent needs it: a row of `ways`, or WITS_NONE for a rule.
    wits_span span;
} wt_suspect;

// A suspect's row has twice its predicate as its head, plus one if it is negated.
#define WT_EQUALITY_PREDICATE 0x7FFFFFFEu

typedef struct wt_blame {
    const wits_task *task;
    const wt_explorer *levels;
    wt_tuples literals;
    wt_tuples ways; // Schemas with their objects.
    WT_ARRAY(wt_suspect) suspects;
    uint32_t culprit; // The end of the chain, or WITS_NONE if nothing is out of reach.
    wits_obstacle_cause cause;
    uint32_t forbidden_way;
    uint64_t work;
    bool failed;
    uint32_t binding[WT_MOST_VARIABLES];
    uint32_t given[WT_MOST_VARIABLES]; // As it was before any object was tried.
} wt_blame;

// `blame` starts zeroed, apart from its task and levels. `goal` is NULL for the problem's own.
void wt_blame_find(wt_blame *blame, const wt_range *goal);
void wt_blame_free(wt_blame *blame);

#endif
