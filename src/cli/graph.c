// wits graph: prints a brain as a drawing, or in another language of its engine.
#include <wits/edit.h>

#include "base/runtime.h"
#include "cli/commands.h"
#include "cli/drawing.h"
#include "cli/places.h"
#include "toolkit/json.h"

enum {
    FORMAT,
    DIALECT,
    SOURCE_PATH,
    ROOT
};

static const wt_option options[] = {
    [FORMAT] = {"--format", WT_OPTION_TEXT, "F",
                "dot (the default) or mermaid; scxml for a state machine; rules for rules", 0, 0},
    [DIALECT] = WT_DIALECT_OPTION,
    [SOURCE_PATH] = WT_SOURCE_PATH_OPTION,
    [ROOT] = WT_ROOT_OPTION,
};

static json_t *node_json(const wits_graph *graph, const wits_node *node) {
    const char *callee = node->callee ? wits_brain_graph(node->callee)->files[0].path : NULL;
    return json_pack("{so ss so so so sI sI so}", "id", wt_json_text(node->id), "kind", node->kind,
                     "label", wt_json_text(node->label), "parent", wt_json_index(node->parent),
                     "path", wt_json_text(graph->files[node->file].path), "line",
                     (json_int_t)node->line, "column", (json_int_t)node->column, "calls",
                     wt_json_text(callee));
}

static wits_status print_json(const wits_graph *graph) {
    json_t *nodes = json_array();
    json_t *edges = json_array();
    for (uint32_t i = 0; i < graph->node_count; i++) {
        nodes = wt_json_append(nodes, node_json(graph, &graph->nodes[i]));
    }
    for (uint32_t i = 0; i < graph->edge_count; i++) {
        const wits_edge *edge = &graph->edges[i];
        edges = wt_json_append(edges, json_pack("{so so ss}", "from", wt_json_index(edge->from),
                                                "to", wt_json_index(edge->to), "kind", edge->kind));
    }
    return wt_json_print(json_pack("{ss ss? so so}", "engine", graph->engine, "dialect",
                                   graph->dialect, "nodes", nodes, "edges", edges));
}

static wits_status draw(const wt_cli *cli, const wits_brain *brain,
                        void (*write)(wt_drawing *drawing, FILE *out)) {
    wt_drawing drawing;
    wits_status status = wt_drawing_make(&drawing, &cli->runtime->allocator, brain);
    if (status == WITS_OK) {
        write(&drawing, stdout);
    }
    wt_drawing_free(&drawing);
    return status;
}

static wt_exit refuse_format(const wt_cli *cli, const wits_brain *brain, const char *format) {
    char storage[128];
    wt_buffer known = wt_buffer_in(storage, sizeof storage);
    for (const char *const *name = wits_brain_formats(brain); *name; name++) {
        wt_buffer_printf(&known, ", %s", *name);
    }
    return wt_cli_misuse(cli->command,
                         "a %s brain cannot be printed as '%s'; there are: dot, mermaid%s",
                         wits_brain_graph(brain)->engine, format, wt_buffer_text(&known));
}

static wt_exit print_brain(const wt_cli *cli, const wits_brain *brain) {
    const char *format = cli->options[FORMAT].text;
    wits_status status;
    if (cli->json) {
        status = print_json(wits_brain_graph(brain));
    } else if (!format || strcmp(format, "dot") == 0) {
        status = draw(cli, brain, wt_drawing_write_dot);
    } else if (strcmp(format, "mermaid") == 0) {
        status = draw(cli, brain, wt_drawing_write_mermaid);
    } else {
        status = wits_brain_print(brain, format, wt_stream_sink(stdout));
    }
    return status == WITS_ERROR_NOT_FOUND ? refuse_format(cli, brain, format)
                                          : wt_cli_exit(cli, status);
}

static wt_exit graph(wt_cli *cli) {
    if (cli->json && cli->options[FORMAT].given) {
        return wt_cli_misuse(cli->command, "give --format or --json, not both");
    }
    wt_places places;
    wt_exit result = wt_cli_read_places(cli, SOURCE_PATH, ROOT, &places);
    if (result != WT_EXIT_OK) {
        return result;
    }
    wits_brain_def def = wits_brain_defaults();
    def.allow_duktape = true;
    def.dialect = cli->options[DIALECT].text;
    def.resolver.resolve = wits_resolve_beside;
    def.log = cli->log;
    wits_brain *brain = NULL;
    wt_shelf shelf;
    wits_status status = wt_shelf_open(&shelf, cli->runtime, &def, &places);
    if (status == WITS_OK) {
        status = wt_shelf_load(&shelf, cli->operands[0], &brain);
    }
    result = status == WITS_OK ? print_brain(cli, brain) : wt_cli_exit(cli, status);
    wt_shelf_close(&shelf);
    return result;
}

const wt_command wt_graph_command = {
    .name = "graph",
    .summary = "draw a brain, or convert a state machine to SCXML",
    .usage = "FILE",
    .description = "Prints a brain of any engine for Graphviz or Mermaid to draw. A state machine "
                   "can also be printed as SCXML that behaves the same. With --json it prints "
                   "every node and edge.",
    .examples = "wits graph mybot/bot.lap | dot -Tsvg > bot.svg\n"
                "wits graph buyer.asl --format mermaid\n"
                "wits graph guard.puml --format scxml > guard.scxml",
    .options = options,
    .option_count = WT_COUNT(options),
    .least_operands = 1,
    .most_operands = 1,
    .run = graph,
};
