// A picture as the page gets it.
#include "base/buffer.h"
#include "base/text.h"
#include "server/picture.h"

// What a row does, which picks its sign.
static const char *role_of(const wt_picture *picture, uint32_t index) {
    static const char *const roles[][2] = {
        {"test", "test"},  {"condition", "test"}, {"pattern", "test"},    {"func", "test"},
        {"not", "test"},   {"sense", "test"},     {"action", "action"},   {"do", "action"},
        {"call", "call"},  {"invoke", "action"},  {"conclusion", "fact"}, {"belief", "fact"},
        {"drive", "rule"}, {"plan", "rule"},      {"rule", "rule"},       {"definition", "rule"},
        {"goal", "rule"},  {"profile", "rule"},   {"transition", "rule"},
    };
    const wits_graph *graph = picture->graph;
    const wits_node *node = &graph->nodes[index];
    if (strcmp(node->kind, "step") == 0 && !picture->nodes[index].holds_steps) {
        bool is_rule = strcmp(graph->engine, "posh") == 0 || strcmp(graph->engine, "goap") == 0;
        return is_rule                                                   ? "rule"
               : picture->nodes[index].is_source && !picture->is_machine ? "call"
                                                                         : "action";
    }
    // POSH has patterns of actions, which are boxes.
    for (size_t i = 0; picture->nodes[index].as != WT_DRAWN_BOX && i < WT_COUNT(roles); i++) {
        if (strcmp(node->kind, roles[i][0]) == 0) {
            return roles[i][1];
        }
    }
    return "other";
}

// A step that holds others is labelled with its condition alone, so its keyword is put back.
static json_t *label_json(const wt_picture *picture, uint32_t index) {
    const wits_node *node = &picture->graph->nodes[index];
    if (!picture->nodes[index].holds_steps) {
        return wt_json_text(node->label);
    }
    const char *text = picture->graph->files[node->file].text + node->span.begin;
    char storage[200];
    wt_buffer label = wt_buffer_in(storage, sizeof storage);
    wt_buffer_printf(&label, "%.*s %s", (int)strcspn(text, "( \t\n"), text, node->label);
    return wt_json_text(wt_buffer_text(&label));
}

static json_t *node_json(const wt_picture *picture, uint32_t index) {
    static const char *const ways[] = {"nothing", "box", "row", "arrow", "effect", "merged"};
    const wits_node *node = &picture->graph->nodes[index];
    const wt_placing *place = &picture->nodes[index];
    return json_pack("{so so so so sI s[II] sI ss so so sI ss sn}", "id", wt_json_text(node->id),
                     "kind", wt_json_text(node->kind), "label", label_json(picture, index),
                     "parent", wt_json_index(node->parent), "file", (json_int_t)node->file, "span",
                     (json_int_t)node->span.begin, (json_int_t)node->span.end, "line",
                     (json_int_t)node->line, "drawn", ways[place->as], "box",
                     wt_json_index(place->box), "shown_by",
                     wt_json_index(place->as == WT_DRAWN_NOT ? WITS_NONE : place->shown_by),
                     "depth", (json_int_t)place->depth, "role", role_of(picture, index), "calls");
}

// A region, a choice or a final state that its author left unnamed has a made-up name.
static bool is_named(const wits_graph *graph, const wt_picture_box *box) {
    const wits_node *node = &graph->nodes[box->node];
    return box->shape == WT_SHAPE_BOX || box->shape == WT_SHAPE_STATE ||
           (box->shape != WT_SHAPE_START && strcmp(node->label, node->kind) != 0 &&
            strstr(graph->files[node->file].text, node->label));
}

static json_t *title_json(const wits_graph *graph, const wt_picture_box *box) {
    const wits_node *first = &graph->nodes[box->first];
    if (box->node != WITS_NONE) {
        return wt_json_text(is_named(graph, box) ? first->label : "");
    }
    if (box->shape == WT_SHAPE_BRAIN) {
        return wt_json_text(wt_path_name(graph->files[first->file].path));
    }
    if (box->name_length) {
        return wt_json_text_part(first->label, box->name_length);
    }
    char storage[200];
    wt_buffer title = wt_buffer_in(storage, sizeof storage);
    if (box->shape == WT_SHAPE_REGION) {
        wt_buffer_printf(&title, "%s … %s", first->label, graph->nodes[box->last].label);
    } else {
        wt_buffer_printf(&title, "%s%s", first->kind, strcmp(first->kind, "data") == 0 ? "" : "s");
    }
    return wt_json_text(wt_buffer_text(&title));
}

static json_t *box_json(const wits_graph *graph, const wt_picture_box *box) {
    static const char *const shapes[] = {
        [WT_SHAPE_BOX] = "card",      [WT_SHAPE_STATE] = "state", [WT_SHAPE_REGION] = "region",
        [WT_SHAPE_START] = "start",   [WT_SHAPE_FINAL] = "final", [WT_SHAPE_HISTORY] = "history",
        [WT_SHAPE_CHOICE] = "choice", [WT_SHAPE_BAR] = "bar",     [WT_SHAPE_BRAIN] = "file",
    };
    const char *kind = box->shape == WT_SHAPE_BRAIN                 ? "file"
                       : box->node != WITS_NONE || box->name_length ? graph->nodes[box->first].kind
                                                                    : "";
    return json_pack("{ss so so so so}", "shape", shapes[box->shape], "title",
                     title_json(graph, box), "kind", wt_json_text(kind), "node",
                     wt_json_index(box->node), "frame", wt_json_index(box->frame));
}

static json_t *links_json(const wt_picture *picture) {
    json_t *links = json_array();
    for (uint32_t i = 0; i < picture->graph->edge_count; i++) {
        const wits_edge *edge = &picture->graph->edges[i];
        const wt_placing *from = &picture->nodes[edge->from];
        const wt_placing *to = &picture->nodes[edge->to];
        bool is_inner = from->box == to->box && to->as != WT_DRAWN_BOX;
        if (from->box != WITS_NONE && to->box != WITS_NONE && !is_inner) {
            links = wt_json_append(
                links, json_pack("{sI sI so}", "from", (json_int_t)from->shown_by, "to",
                                 (json_int_t)to->shown_by, "kind", wt_json_text(edge->kind)));
        }
    }
    return links;
}

static json_t *whole_json(const wt_picture *picture) {
    const wits_graph *graph = picture->graph;
    json_t *files = json_array();
    json_t *nodes = json_array();
    json_t *boxes = json_array();
    for (uint32_t i = 0; i < graph->file_count; i++) {
        const wits_brain_file *file = &graph->files[i];
        files = wt_json_append(files, json_pack("{so so}", "path", wt_json_text(file->path), "text",
                                                wt_json_text_part(file->text, file->length)));
    }
    for (uint32_t i = 0; i < graph->node_count; i++) {
        nodes = wt_json_append(nodes, node_json(picture, i));
    }
    for (uint32_t i = 0; i < picture->boxes.count; i++) {
        boxes = wt_json_append(boxes, box_json(graph, &picture->boxes.items[i]));
    }
    return json_pack("{so sb so so so so}", "engine", wt_json_text(graph->engine), "is_machine",
                     picture->is_machine, "files", files, "nodes", nodes, "boxes", boxes, "links",
                     links_json(picture));
}

json_t *wt_picture_json(const wits_allocator *allocator, const wits_graph *graph) {
    wt_picture picture;
    json_t *json = wt_picture_make(&picture, allocator, graph) ? whole_json(&picture) : NULL;
    wt_picture_free(&picture);
    return json;
}
