#include "script/brains.h"

#include "script/extras.h"

bool wt_graphs_add(wt_graphs *graphs, const wits_allocator *allocator, const wits_brain *brain) {
    const wits_graph *graph = wits_brain_graph(brain);
    for (uint32_t i = 0; i < graphs->count; i++) {
        if (graphs->items[i] == graph) {
            return true;
        }
    }
    bool ok = WT_PUSH(allocator, graphs, graph);
    for (uint32_t i = 0; ok && i < graph->node_count; i++) {
        ok = !graph->nodes[i].callee || wt_graphs_add(graphs, allocator, graph->nodes[i].callee);
    }
    return ok;
}

bool wt_graphs_add_crowd(wt_graphs *graphs, const wits_allocator *allocator, wits_crowd *crowd) {
    bool ok = true;
    for (wits_agent agent = {0}; ok && wits_crowd_next(crowd, &agent);) {
        ok = wt_is_extra(agent) || wt_graphs_add(graphs, allocator, wits_agent_brain(agent));
    }
    return ok;
}

bool wt_graphs_use_engine(const wt_graphs *graphs, const char *engine) {
    for (uint32_t i = 0; i < graphs->count; i++) {
        if (strcmp(graphs->items[i]->engine, engine) == 0) {
            return true;
        }
    }
    return false;
}
