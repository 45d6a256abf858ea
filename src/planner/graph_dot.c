// Draws the planning graph as DOT.
#include "planner/graph.h"

static uint64_t count_nodes(const wt_planning_graph *graph) {
    uint64_t count = 0;
    for (uint32_t fact = 0; fact < wt_drawn_facts(graph); fact++) {
        count += graph->last + 1 - WT_MIN(graph->levels->cost[fact], graph->last + 1);
    }
    for (uint32_t op = 0; op < graph->task->first_rule[0]; op++) {
        count += graph->last - WT_MIN(wt_operator_level(graph, op), graph->last);
    }
    return count;
}

// Only a quote and a backslash mean anything in a DOT string; an ampersand starts an entity.
static void write_label(wt_planning_graph *graph, wits_instance instance, bool negated) {
    wt_buffer_add_string(&graph->out, "label=\"");
    for (const char *c = wt_graph_label(graph, instance, negated); *c; c++) {
        wt_buffer_add_string(&graph->out, *c == '"' || *c == '\\' ? "\\" : "");
        wt_buffer_add(&graph->out, c, 1);
        wt_buffer_add_string(&graph->out, *c == '&' ? "amp;" : "");
    }
    wt_buffer_add_string(&graph->out, "\"");
}

static void draw_facts(wt_planning_graph *graph, unsigned layer) {
    wt_buffer_printf(&graph->out, "  subgraph cluster_facts%u {\n    label=\"facts %u\";\n", layer,
                     layer);
    for (unsigned fact = 0; fact < wt_drawn_facts(graph); fact++) {
        wits_literal literal = wt_relaxed_literal(graph->task, fact);
        if (graph->levels->cost[fact] <= layer) {
            wt_buffer_printf(&graph->out, "    f%u_%u [", layer, fact);
            write_label(graph, wits_task_atom(graph->task, wits_literal_atom(literal)),
                        wits_literal_negated(literal));
            wt_buffer_printf(&graph->out, "%s%s];\n",
                             graph->levels->is_goal[fact] ? ", peripheries=2" : "",
                             graph->levels->cost[fact] < layer ? ", color=gray" : "");
        }
    }
    wt_buffer_add_string(&graph->out, "  }\n");
    for (unsigned fact = 0; fact < wt_drawn_facts(graph); fact++) {
        if (graph->levels->cost[fact] < layer) {
            wt_buffer_printf(&graph->out, "  f%u_%u -> f%u_%u [style=dotted, minlen=2];\n",
                             layer - 1, fact, layer, fact);
        }
    }
}

// A rule has no node: its conditions point at what it derives, in the layer where that first holds.
static void draw_rule(wt_planning_graph *graph, unsigned layer, uint32_t op) {
    const wt_relaxed *relaxed = &graph->task->relaxed;
    WT_EACH(fact, wt_list(&relaxed->conditions, op)) {
        WT_EACH(head, wt_list(&relaxed->effects, op)) {
            if (*fact.at < wt_drawn_facts(graph)) {
                wt_buffer_printf(&graph->out,
                                 "  f%u_%u -> f%u_%u [color=blue, constraint=false];\n", layer,
                                 (unsigned)*fact.at, layer, (unsigned)*head.at);
            }
        }
    }
}

static void draw_action(wt_planning_graph *graph, unsigned layer, unsigned op) {
    const wits_task *task = graph->task;
    uint32_t action = task->relaxed.action[op];
    wt_buffer_printf(&graph->out, "  a%u_%u [shape=box, ", layer, op);
    write_label(graph, wits_task_action(task, action), false);
    wt_buffer_add_string(&graph->out,
                         op == task->first_operator[action] ? "];\n" : ", style=rounded];\n");
    WT_EACH(fact, wt_list(&task->relaxed.conditions, op)) {
        if (*fact.at < wt_drawn_facts(graph)) {
            wt_buffer_printf(&graph->out, "  f%u_%u -> a%u_%u;\n", layer, (unsigned)*fact.at, layer,
                             op);
        }
    }
    WT_EACH(fact, wt_list(&task->relaxed.effects, op)) {
        wt_buffer_printf(&graph->out, "  a%u_%u -> f%u_%u;\n", layer, op, layer + 1,
                         (unsigned)*fact.at);
    }
    WT_EACH(literal, wt_effects(task->literals, &task->operators[op])) {
        unsigned atom = wits_literal_atom(*literal.at);
        if (wits_literal_negated(*literal.at) && graph->levels->cost[atom] <= layer + 1) {
            wt_buffer_printf(&graph->out, "  a%u_%u -> f%u_%u [style=dashed, color=red];\n", layer,
                             op, layer + 1, atom);
        }
    }
}

static void draw(wt_planning_graph *graph) {
    const wt_relaxed *relaxed = &graph->task->relaxed;
    wt_buffer_add_string(&graph->out, "digraph planning_graph {\n  rankdir=LR;\n  newrank=true;\n");
    for (uint32_t layer = 0; layer <= graph->last; layer++) {
        draw_facts(graph, layer);
    }
    for (uint32_t op = 0; op < relaxed->operator_count; op++) {
        uint32_t level = wt_operator_level(graph, op);
        if (relaxed->action[op] == WITS_NONE && level <= graph->last) {
            draw_rule(graph, level, op);
        }
        for (; relaxed->action[op] != WITS_NONE && level < graph->last; level++) {
            draw_action(graph, level, op);
        }
    }
    wt_buffer_add_string(&graph->out, "}\n");
}

wits_status wits_task_export_dot(const wits_task *task, const wits_plan_request *request,
                                 uint32_t most_nodes, wits_sink sink) {
    return wt_graph_write(task, request, most_nodes, sink, (wt_graph_format){count_nodes, draw});
}
