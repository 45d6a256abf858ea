#include "planner/graph.h"

uint32_t wt_operator_level(const wt_planning_graph *graph, uint32_t op) {
    uint32_t level = graph->levels->counters[op] & WT_COUNTER_MASK ? WT_DEAD_END : 0;
    WT_EACH(fact, wt_list(&graph->task->relaxed.conditions, op)) {
        level = WT_MAX(level, graph->levels->cost[*fact.at]);
    }
    return level;
}

// The goal's layer, or else the one in which the graph stops growing.
static uint32_t last_layer(const wt_explorer *levels) {
    uint32_t goal = 0;
    uint32_t growing = 0;
    for (uint32_t fact = 0; fact < levels->task->relaxed.fact_count; fact++) {
        uint32_t level = levels->cost[fact];
        goal = levels->is_goal[fact] ? WT_MAX(goal, level) : goal;
        growing = level == WT_DEAD_END ? growing : WT_MAX(growing, level);
    }
    return WT_MIN(goal, growing);
}

const char *wt_graph_label(wt_planning_graph *graph, wits_instance instance, bool negated) {
    wt_buffer_clear(&graph->label);
    wt_literal_print(&graph->label, graph->task->problem, instance, negated);
    graph->out.failed |= graph->label.failed;
    return wt_buffer_text(&graph->label);
}

wits_status wt_graph_write(const wits_task *task, const wits_plan_request *request,
                           uint32_t most_nodes, wits_sink sink, wt_graph_format format) {
    wt_plan_request read;
    if (!wt_plan_request_read(task, request, &read)) {
        return WITS_ERROR_ARGUMENT;
    }
    wt_region region = wt_region_make(task->allocator);
    wt_explorer levels;
    wt_planning_graph graph = {.task = task,
                               .levels = &levels,
                               .scratch = &region,
                               .out = wt_buffer_make(task->allocator),
                               .label = wt_buffer_make(task->allocator)};
    wits_status status = WITS_ERROR_MEMORY;
    if (wt_explore_levels(&levels, task, &region, &read)) {
        graph.last = last_layer(&levels);
        status = format.count_nodes(&graph) > most_nodes ? WITS_ERROR_LIMIT : WITS_OK;
    }
    if (status == WITS_OK) {
        format.draw(&graph);
        status = wt_buffer_pour(&graph.out, sink);
    }
    wt_buffer_free(&graph.out);
    wt_buffer_free(&graph.label);
    wt_explorer_close(&levels);
    wt_region_free(&region);
    return status;
}
