// The variables that a brain shows to a callback, for wits_call_variables.
#ifndef WT_AGENT_VARIABLES_H
#define WT_AGENT_VARIABLES_H

#include "agent/engine.h"

// Adds one to the `count` so far. Of them all, `bindings` keeps the first `capacity` by name.
void wt_insert_binding(wits_binding *bindings, uint32_t count, uint32_t capacity,
                       wits_binding added);

#endif
