// Following a path to a goal that may move, and noticing when a body gets nowhere.
#ifndef WT_ARENA_ROUTE_H
#define WT_ARENA_ROUTE_H

#include "arena/world.h"

enum {
    // A longer path is planned again from its last stored corner.
    WT_ROUTE_CORNERS = 16
};

// A callback may set `goal` and clear `planned`. The search waits for the world's turn.
typedef struct wt_route {
    wt_vector goal;
    bool planned;
    bool cut_short;
    wits_cell planned_for;
    uint32_t next;
    uint32_t count;
    wt_vector corners[WT_ROUTE_CORNERS];
} wt_route;

typedef enum wt_route_state {
    WT_ROUTE_UNDER_WAY,
    WT_ROUTE_ARRIVED,
    WT_ROUTE_NO_WAY
} wt_route_state;

// It leaves `planned` false if there is no way.
void wt_route_plan(wt_route *route, wt_world *world, wt_vector from);

// While it is under way, sets `direction` to a unit vector.
wt_route_state wt_route_steer(wt_route *route, wt_world *world, const wt_body *body,
                              wt_vector *direction);

// Sets the goal of a body in a frame and, if it is `travelling`, the corners that are left.
void wt_route_show(const wt_route *route, const wt_world *world, wits_body *view);

// Empty when zeroed.
typedef struct wt_progress {
    wt_vector since;
    uint32_t steps;
    uint32_t setbacks; // Half seconds in a row in which it got nowhere.
} wt_progress;

// Call it on each step in which the body tries to travel. Returns true at each new setback.
bool wt_progress_stalls(wt_progress *progress, const wt_world *world, const wt_body *body);

#endif
