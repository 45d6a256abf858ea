// What `wits plan` and the studio share to run a search and to tell of it.
#ifndef WT_TOOLKIT_PLANNING_H
#define WT_TOOLKIT_PLANNING_H

#include <wits/planner.h>

#include "toolkit/json.h"

// In the order of their enums, the second from WITS_HEURISTIC_BLIND. Both end in NULL.
extern const char *const wt_search_names[];
extern const char *const wt_heuristic_names[];

// Counts what a runtime allocates, and refuses to go past `limit`.
typedef struct wt_memory_cap {
    size_t limit;
    size_t live;
    size_t peak;
} wt_memory_cap;

wits_allocator wt_capped_allocator(wt_memory_cap *cap);

// Searches for a moment. `*budget` starts at 1, and is carried from one call to the next.
wits_status wt_search_briefly(wits_search *search, uint64_t *budget, wits_search_outcome *outcome);

// A sum of costs, without the noise that adding doubles leaves.
double wt_tidy_cost(double cost);

json_t *wt_plan_steps_json(const wits_problem *problem, const wits_task *task,
                           const wits_plan *plan);
json_t *wt_obstacles_json(const wits_obstacle *links, uint32_t count);

#endif
