// Which node a breakpoint goes on: the one asked for, if an agent is ever seen to come to it.
#include <stdio.h>

#include "base/diagnostic.h"
#include "base/text.h"
#include "server/breakpoint.h"
#include "server/moments.h"
#include "toolkit/ancestry.h"

typedef enum passage {
    TRACED,
    WITH_PARENT, // It runs as a part of the node above it, and leaves no trace of its own.
    APART        // It leaves none either, and the node above it is reached at other times.
} passage;

static passage passage_of(const wits_graph *graph, const wits_node *node) {
    static const struct {
        const char *engine;
        const char *kinds; // Each between spaces.
        passage passage;
    } untraced[] = {
        {"chart", " entry initial script assign raise send cancel log foreach reward sense ",
         WITH_PARENT},
        {"chart", " chart data exit history ", APART},
        {"bdi", " not ", WITH_PARENT},
        {"bdi", " belief vocabulary word ", APART},
        {"goap", " sense ", WITH_PARENT},
        {"goap", " definition profile ", APART},
        {"rules", " sense ", WITH_PARENT},
        {"rules", " function initial ", APART},
    };
    char kind[32];
    snprintf(kind, sizeof kind, " %s ", node->kind);
    for (size_t i = 0; i < WT_COUNT(untraced); i++) {
        if (strcmp(graph->engine, untraced[i].engine) == 0 && strstr(untraced[i].kinds, kind)) {
            return untraced[i].passage;
        }
    }
    return TRACED;
}

// The node itself, the one that it runs with, or else the first within it that is traced; or NULL.
static const wits_node *nearest_traced(const wits_graph *graph, const wits_node *node) {
    const wits_node *outer = node;
    while (outer && passage_of(graph, outer) == WITH_PARENT) {
        outer = wt_parent_of(graph, outer);
    }
    if (outer && passage_of(graph, outer) == TRACED) {
        return outer;
    }
    for (const wits_node *inner = node + 1; inner < graph->nodes + graph->node_count; inner++) {
        if (wt_is_within(graph, inner, node) && passage_of(graph, inner) == TRACED) {
            return inner;
        }
    }
    return NULL;
}

// The outermost node that begins on the line, or else the innermost that runs through it.
static const wits_node *node_on_line(const wits_graph *graph, uint32_t file, uint32_t line) {
    const char *text = graph->files[file].text;
    const char *start = text;
    for (uint32_t at = 1; start && at < line; at++) {
        start = strchr(start, '\n');
        start = start ? start + 1 : NULL;
    }
    const wits_node *round = NULL;
    for (const wits_node *node = graph->nodes; start && node < graph->nodes + graph->node_count;
         node++) {
        // The chart as a whole is never come to.
        if (node->file != file || node->span.begin == node->span.end ||
            strcmp(node->kind, "chart") == 0) {
            continue;
        }
        if (node->line == line) {
            return node;
        }
        round = node->line < line && text + node->span.end > start ? node : round;
    }
    return round;
}

static bool read_asked(wt_call *call, const wits_graph **graph, const wits_node **node) {
    uint32_t file = 0;
    uint32_t line = 0;
    if (!wt_param_node(call, WT_OPTIONAL, graph, node) || *node) {
        return *node != NULL;
    }
    if (!wt_param_brain(call, graph) || !wt_param_index(call, "file", WT_OPTIONAL, &file) ||
        !wt_param_index(call, "line", WT_REQUIRED, &line)) {
        return false;
    }
    if (file >= (*graph)->file_count) {
        wt_call_fail(call, "bad-param", "that brain has no file number %u", file);
    } else if ((*node = node_on_line(*graph, file, line)) == NULL) {
        wt_call_fail(call, "nothing-on-line", "nothing on line %u of %s is ever run", line,
                     wt_path_name((*graph)->files[file].path));
    }
    return *node != NULL;
}

bool wt_param_breakpoint_place(wt_call *call, const wits_graph **graph, const wits_node **node) {
    const wits_node *asked = NULL;
    if (!read_asked(call, graph, &asked)) {
        return false;
    }
    const char *path = (*graph)->files[asked->file].path;
    *node = nearest_traced(*graph, asked);
    if (!*node) {
        wt_call_fail(call, "never-hit",
                     "%s:%u: %s '%s' leaves no trace, so a breakpoint there would never be hit; "
                     "choose an action, a test or what leads to one",
                     wt_path_name(path), asked->line, asked->kind, asked->label);
    } else if (*node != asked) {
        wt_report_file(call->log, WITS_WARNING, path, "breakpoint-moved",
                       "%s '%s' leaves no trace of its own, so the breakpoint is on %s '%s', at "
                       "line %u",
                       asked->kind, asked->label, (*node)->kind, (*node)->label, (*node)->line);
    }
    return *node != NULL;
}
