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
    uint32_t nearest; // What its own way with the fewest faults lacks, or 0 if none is known.
} wt_suspect;

// A suspect's row has twice its predicate as its head, plus one if it is negated.
#define WT_EQUALITY_PREDICATE 0x7FFFFFFEu
// The suspect is not a literal, but the use of an action.
#define WT_ACTION_PREDICATE 0x7FFFFFFDu

// A goal that the task has no atom for, as no action that it kept brings it about.
typedef struct wt_lost_goal {
    uint32_t predicate;
    uint32_t schema; // With WT_ACTION_PREDICATE: the goal is to use this, with any objects.
    const uint32_t *objects;
    bool negated;
} wt_lost_goal;

typedef struct wt_blame {
    const wits_task *task;
    const wits_allocator *allocator;
    const wt_explorer *levels;
    const wt_lost_goal *lost; // Optional, and in place of the goal.
    wt_tuples literals;
    wt_tuples ways; // Schemas with their objects.
    WT_ARRAY(wt_suspect) suspects;
    uint32_t culprit; // The end of the chain, or WITS_NONE if nothing is out of reach.
    wits_obstacle_cause cause;
    uint32_t forbidden_way;
    uint32_t others[WITS_PLANNER_MAX_OTHER_OBSTACLES]; // Suspects that shut off other ways.
    uint32_t other_count;
    uint64_t work;
    bool failed;
    uint32_t binding[WT_MOST_VARIABLES];
    uint32_t given[WT_MOST_VARIABLES]; // As it was before any object was tried.
} wt_blame;

// `blame` starts zeroed, apart from its task, allocator and levels. `goal` is NULL for the
// problem's own.
void wt_blame_find(wt_blame *blame, const wt_range *goal);
void wt_blame_free(wt_blame *blame);

// explain.c: like wits_explanation_create, but about `lost` unless that is NULL.
wits_status wt_explain(const wits_task *task, const wits_plan_request *request,
                       const wt_lost_goal *lost, const wits_allocator *allocator,
                       wits_explanation **explanation);

// explain.c: tells `hear` of each schema that no plan from the request's start could use. The chain
// begins with the use of that schema, and is empty if the cause could not be found quickly.
typedef void wt_unusable_fn(void *context, uint32_t schema, const wits_explanation *explanation);
wits_status wt_explain_unusable(const wits_task *task, const wits_plan_request *request,
                                const wits_allocator *allocator, wt_unusable_fn *hear,
                                void *context);

#endif
