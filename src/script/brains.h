// Every brain in a crowd, with those that they call.
#ifndef WT_SCRIPT_BRAINS_H
#define WT_SCRIPT_BRAINS_H

#include <wits/inspect.h>

#include "base/memory.h"

typedef WT_ARRAY(const wits_graph *) wt_graphs;

// These add each graph once, a caller before its callees. They give false if memory runs out.
bool wt_graphs_add(wt_graphs *graphs, const wits_allocator *allocator, const wits_brain *brain);

// It leaves out agents that only stand in for others.
bool wt_graphs_add_crowd(wt_graphs *graphs, const wits_allocator *allocator, wits_crowd *crowd);

bool wt_graphs_use_engine(const wt_graphs *graphs, const char *engine);

#endif
