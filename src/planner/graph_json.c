// Writes the planning graph as JSON, with each node once.
#include "base/text.h"
#include "planner/graph.h"

static bool has_fact(const wt_planning_graph *graph, uint32_t fact) {
    return fact < wt_drawn_facts(graph) &&
           (graph->levels->cost[fact] <= graph->last || graph->levels->is_goal[fact]);
}

// A rule derives its fact within a layer, so the last layer has rules and no actions.
static bool has_operator(const wt_planning_graph *graph, uint32_t op) {
    uint32_t level = wt_operator_level(graph, op);
    return graph->task->relaxed.action[op] == WITS_NONE ? level <= graph->last
                                                        : level < graph->last;
}

static uint64_t count_nodes(const wt_planning_graph *graph) {
    uint64_t count = 0;
    for (uint32_t fact = 0; fact < wt_drawn_facts(graph); fact++) {
        count += has_fact(graph, fact);
    }
    for (uint32_t op = 0; op < graph->task->relaxed.operator_count; op++) {
        count += has_operator(graph, op);
    }
    return count;
}

static void write_comma(wt_buffer *out) {
    bool is_first = out->size == 0 || out->bytes[out->size - 1] == '[';
    wt_buffer_add_string(out, is_first ? "" : ",");
}

static void open_node(wt_planning_graph *graph, const char *label, uint32_t layer) {
    write_comma(&graph->out);
    wt_buffer_add_string(&graph->out, "{\"label\":");
    wt_write_quoted(wt_buffer_sink(&graph->out), label, strlen(label));
    if (layer <= graph->last) {
        wt_buffer_printf(&graph->out, ",\"layer\":%u", (unsigned)layer);
    } else {
        wt_buffer_add_string(&graph->out, ",\"layer\":null");
    }
}

// `places` has the index of each fact among those written.
static void refer_to(wt_planning_graph *graph, const uint32_t *places, uint32_t fact) {
    if (has_fact(graph, fact)) {
        write_comma(&graph->out);
        wt_buffer_printf(&graph->out, "%u", (unsigned)places[fact]);
    }
}

static void write_operator(wt_planning_graph *graph, const uint32_t *places, uint32_t op) {
    const wits_task *task = graph->task;
    uint32_t action = task->relaxed.action[op];
    open_node(graph,
              action == WITS_NONE ? "rule"
                                  : wt_graph_label(graph, wits_task_action(task, action), false),
              wt_operator_level(graph, op));
    wt_buffer_add_string(&graph->out, ",\"needs\":[");
    WT_EACH(fact, wt_list(&task->relaxed.conditions, op)) {
        refer_to(graph, places, *fact.at);
    }
    wt_buffer_add_string(&graph->out, "],\"adds\":[");
    WT_EACH(fact, wt_list(&task->relaxed.effects, op)) {
        refer_to(graph, places, *fact.at);
    }
    wt_buffer_add_string(&graph->out, "],\"deletes\":[");
    if (action != WITS_NONE) {
        WT_EACH(literal, wt_effects(task->literals, &task->operators[op])) {
            if (wits_literal_negated(*literal.at)) {
                refer_to(graph, places, wits_literal_atom(*literal.at));
            }
        }
    }
    wt_buffer_add_string(&graph->out, "]}");
}

static void draw(wt_planning_graph *graph) {
    const wits_task *task = graph->task;
    uint32_t *places = WT_NEW(graph->scratch, uint32_t, task->relaxed.fact_count);
    if (!places) {
        graph->out.failed = true;
        return;
    }
    wt_buffer_add_string(&graph->out, "{\"facts\":[");
    for (uint32_t fact = 0, written = 0; fact < wt_drawn_facts(graph); fact++) {
        if (has_fact(graph, fact)) {
            places[fact] = written++;
            wits_literal literal = wt_relaxed_literal(task, fact);
            wits_instance atom = wits_task_atom(task, wits_literal_atom(literal));
            open_node(graph, wt_graph_label(graph, atom, wits_literal_negated(literal)),
                      graph->levels->cost[fact]);
            wt_buffer_printf(&graph->out, ",\"is_goal\":%s}",
                             graph->levels->is_goal[fact] ? "true" : "false");
        }
    }
    wt_buffer_add_string(&graph->out, "],\"actions\":[");
    for (uint32_t op = 0; op < task->relaxed.operator_count; op++) {
        if (has_operator(graph, op)) {
            write_operator(graph, places, op);
        }
    }
    wt_buffer_add_string(&graph->out, "]}");
}

wits_status wits_task_export_json(const wits_task *task, const wits_plan_request *request,
                                  uint32_t most_nodes, wits_sink sink) {
    return wt_graph_write(task, request, most_nodes, sink, (wt_graph_format){count_nodes, draw});
}
