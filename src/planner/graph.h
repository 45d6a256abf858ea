// The planning graph, for those that write it out.
#ifndef WT_PLANNER_GRAPH_H
#define WT_PLANNER_GRAPH_H

#include "planner/explorer.h"

typedef struct wt_planning_graph {
    const wits_task *task;
    const wt_explorer *levels;
    uint32_t last; // The last layer of facts.
    wt_region *scratch;
    wt_buffer out;
    wt_buffer label;
} wt_planning_graph;

// The layer in which all of an operator's conditions first hold, or WT_DEAD_END.
uint32_t wt_operator_level(const wt_planning_graph *graph, uint32_t op);

// The fact that always holds is not drawn.
static inline uint32_t wt_drawn_facts(const wt_planning_graph *graph) {
    return graph->task->relaxed.fact_count - 1;
}

// It lasts until the next call.
const char *wt_graph_label(wt_planning_graph *graph, wits_instance instance, bool negated);

typedef struct wt_graph_format {
    uint64_t (*count_nodes)(const wt_planning_graph *graph);
    void (*draw)(wt_planning_graph *graph);
} wt_graph_format;

wits_status wt_graph_write(const wits_task *task, const wits_plan_request *request,
                           uint32_t most_nodes, wits_sink sink, wt_graph_format format);

#endif
