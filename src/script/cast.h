// Creates the agents of a run: from brain files, from projects, and at other agents' request.
#ifndef WT_CAST_H
#define WT_CAST_H

#include <wits/crowd.h>

#include "script/shelf.h"

typedef struct wt_cast {
    wits_crowd *crowd;
    wt_shelf shelf;
    uint32_t memory_cap;
    // The agents whose every tick and action is announced.
    WT_ARRAY(wits_agent) traced;
    // Of these only the actions are. The `user` of any other agent is NULL.
    WT_ARRAY(wits_agent) machines;
} wt_cast;

// A brain file is one agent, named after it if `name` is NULL. A project is the agents that it
// lists.
wits_status wt_cast_add(wt_cast *cast, const char *path, const char *name);

// For wits_services.supply_agent.
wits_status wt_cast_supply(wt_cast *cast, const wits_agent_request *request, wits_agent_def *def);

// Destroys the crowd too.
void wt_cast_close(wt_cast *cast);

#endif
