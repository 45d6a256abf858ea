#include "cli/drawing.h"

#include "base/text.h"
#include "toolkit/ancestry.h"

enum {
    LONGEST_LINE = 100,
    DEEPEST_INDENT = 8
};

typedef enum node_role {
    BOX,
    START, // A box without text.
    LINE,
    ARROW, // Its label goes on its edges, which start at its parent.
    ON_ARROW
} node_role;

// How a node is drawn.
typedef struct placing {
    node_role role;
    uint32_t box; // Its own, or the one that it belongs to. WITS_NONE if it is left out.
    uint32_t indent;
    bool is_target;
    bool is_source;
    wt_buffer effect; // What an arrow or a start does, for its edges.
} placing;

typedef struct layout {
    wt_drawing *drawing;
    const wits_graph *graph;
    placing *nodes;
    bool failed;
} layout;

static uint32_t add_box(layout *plan, wt_shape shape, uint32_t frame) {
    wt_drawing *drawing = plan->drawing;
    wt_box box = {shape, wt_buffer_make(drawing->allocator), frame, WITS_NONE, WITS_NONE, NULL};
    plan->failed |= !WT_PUSH(drawing->allocator, &drawing->boxes, box);
    drawing->is_tree &= shape == WT_SHAPE_BOX || shape == WT_SHAPE_BRAIN;
    return plan->failed ? WITS_NONE : drawing->boxes.count - 1;
}

static void add_link(layout *plan, uint32_t from, uint32_t to, const char *label, bool is_call) {
    wt_drawing *drawing = plan->drawing;
    if (from != WITS_NONE && to != WITS_NONE) {
        wt_link link = {from, to, wt_buffer_make(drawing->allocator), is_call};
        wt_buffer_add_string(&link.label, label);
        if (link.label.failed || !WT_PUSH(drawing->allocator, &drawing->links, link)) {
            wt_buffer_free(&link.label);
            plan->failed = true;
        }
    }
}

static void add_line(layout *plan, placing place, const char *kind, const char *label) {
    if (place.box == WITS_NONE) {
        return;
    }
    wt_buffer *text = &plan->drawing->boxes.items[place.box].text;

    size_t length = strcspn(label, "\n");
    length = length > LONGEST_LINE ? wt_utf8_whole_length(label, LONGEST_LINE) : length;
    wt_buffer_printf(text, "%s%*s%s%s%.*s%s", text->size ? "\n" : "", (int)place.indent * 2, "",
                     kind ? kind : "", kind && *label ? ": " : "", (int)length, label,
                     label[length] ? "..." : "");
    plan->failed |= text->failed;
}

static void place_box(layout *plan, uint32_t index, wt_shape shape, uint32_t outer) {
    const wits_node *node = &plan->graph->nodes[index];
    bool is_framed = outer != WITS_NONE && plan->drawing->boxes.items[outer].shape != WT_SHAPE_BOX;
    placing *place = &plan->nodes[index];
    place->box = add_box(plan, shape, is_framed ? outer : WITS_NONE);
    add_line(plan, *place, shape == WT_SHAPE_BOX ? wt_kind_to_show(node) : NULL, node->label);
    if (!is_framed) {
        add_link(plan, outer, place->box, "", false);
    }
}

static bool is_arrow(const layout *plan, uint32_t index) {
    return plan->nodes[index].is_source && !plan->nodes[index].is_target &&
           wt_may_be_arrow(plan->graph, &plan->graph->nodes[index]);
}

static void add_effect(layout *plan, placing *arrow, const wits_node *action) {
    const char *kind = wt_kind_to_show(action);
    wt_buffer_printf(&arrow->effect, "%s%s%s%s", arrow->effect.size ? "; " : "/ ", kind ? kind : "",
                     kind ? " " : "", action->label);
    plan->failed |= arrow->effect.failed;
}

// A node without a shape has a box only if it is outermost, or an edge leads to it.
static void place_node(layout *plan, uint32_t index) {
    const wits_node *node = &plan->graph->nodes[index];
    const wits_node *parent = wt_parent_of(plan->graph, node);
    placing nowhere = {.box = WITS_NONE};
    placing *outer = parent ? &plan->nodes[node->parent] : &nowhere;
    placing *place = &plan->nodes[index];
    wt_shape shape = wt_shape_of(plan->graph, node);
    bool is_said = parent && strstr(parent->label, node->label);
    place->box = outer->box;
    place->effect = wt_buffer_make(plan->drawing->allocator);
    if (strcmp(node->kind, "vocabulary") == 0 || (parent && outer->box == WITS_NONE)) {
        place->box = WITS_NONE;
    } else if (is_arrow(plan, index)) {
        place->role = ARROW;
    } else if (shape != WT_SHAPE_LINE || !parent || place->is_target) {
        place->role = shape == WT_SHAPE_START && place->is_source ? START : BOX;
        place_box(plan, index, shape == WT_SHAPE_LINE ? WT_SHAPE_BOX : shape, outer->box);
    } else if (outer->role == BOX || outer->role == LINE) {
        place->role = LINE;
        place->indent = outer->role == LINE ? WT_MIN(outer->indent + 1, DEEPEST_INDENT) : 0;
        // A step and its call read the same, but a drive may be named after its action.
        if (!is_said ||
            (outer->role == BOX && (parent == NULL || parent->parent == WITS_NONE ||
                                    wt_shape_of(plan->graph, parent) != WT_SHAPE_LINE))) {
            add_line(plan, *place, wt_kind_to_show(node), node->label);
        }
    } else {
        place->role = ON_ARROW;
        if (outer->role != ON_ARROW && !(is_said && strcmp(node->kind, "condition") == 0)) {
            add_effect(plan, outer, node);
        }
    }
}

static void link_callee(layout *plan, uint32_t from, const wits_brain *callee) {
    const wt_drawing *drawing = plan->drawing;
    uint32_t box = drawing->boxes.count;
    while (box > 0 && drawing->boxes.items[box - 1].brain &&
           drawing->boxes.items[box - 1].brain != callee) {
        box--;
    }
    if (box > 0 && drawing->boxes.items[box - 1].brain == callee) {
        box--;
    } else if ((box = add_box(plan, WT_SHAPE_BRAIN, WITS_NONE)) != WITS_NONE) {
        drawing->boxes.items[box].brain = callee;
        add_line(plan, (placing){.box = box}, NULL,
                 wt_path_name(wits_brain_graph(callee)->files[0].path));
    }
    add_link(plan, from, box, "", true);
}

static void link_edge(layout *plan, const wits_edge *edge) {
    placing *from = &plan->nodes[edge->from];
    const wits_node *node = &plan->graph->nodes[edge->from];
    bool is_call = strcmp(edge->kind, "calls") == 0;
    bool is_plain =
        is_call || strcmp(edge->kind, "transition") == 0 || strcmp(edge->kind, "initial") == 0;
    const char *name = from->role == ARROW && strcmp(node->label, node->kind) != 0 ? node->label
                       : is_plain                                                  ? ""
                                                                                   : edge->kind;
    char storage[2 * LONGEST_LINE];
    wt_buffer label = wt_buffer_in(storage, sizeof storage);
    wt_buffer_printf(&label, "%s%s%s", name, *name && from->effect.size ? "\n" : "",
                     wt_buffer_text(&from->effect));
    add_link(plan, from->box, plan->nodes[edge->to].box, wt_buffer_text(&label), is_call);
}

static void lay_out(layout *plan) {
    const wits_graph *graph = plan->graph;
    wt_drawing *drawing = plan->drawing;
    for (uint32_t i = 0; i < graph->edge_count; i++) {
        plan->nodes[graph->edges[i].from].is_source = true;
        plan->nodes[graph->edges[i].to].is_target = true;
    }
    for (uint32_t i = 0; i < graph->node_count && !plan->failed; i++) {
        place_node(plan, i);
    }
    for (uint32_t i = 0; i < graph->edge_count && !plan->failed; i++) {
        link_edge(plan, &graph->edges[i]);
    }
    for (uint32_t i = 0; i < graph->node_count && !plan->failed; i++) {
        if (graph->nodes[i].callee && plan->nodes[i].box != WITS_NONE) {
            link_callee(plan, plan->nodes[i].box, graph->nodes[i].callee);
        }
    }
    for (uint32_t i = drawing->boxes.count; i-- > 0;) {
        wt_box *box = &drawing->boxes.items[i];
        uint32_t *first =
            box->frame == WITS_NONE ? &drawing->first : &drawing->boxes.items[box->frame].first;
        box->next = *first;
        *first = i;
    }
}

wits_status wt_drawing_make(wt_drawing *drawing, const wits_allocator *allocator,
                            const wits_brain *brain) {
    *drawing = (wt_drawing){.allocator = allocator, .first = WITS_NONE, .is_tree = true};
    const wits_graph *graph = wits_brain_graph(brain);
    size_t count = (size_t)graph->node_count + 1;
    layout plan = {drawing, graph, wt_calloc(allocator, count, sizeof(placing)), false};
    if (!plan.nodes) {
        return WITS_ERROR_MEMORY;
    }
    lay_out(&plan);
    for (size_t i = 0; i < count; i++) {
        wt_buffer_free(&plan.nodes[i].effect);
    }
    wt_free(allocator, plan.nodes, count * sizeof(placing));
    return plan.failed ? WITS_ERROR_MEMORY : WITS_OK;
}

void wt_drawing_free(wt_drawing *drawing) {
    for (uint32_t i = 0; i < drawing->boxes.count; i++) {
        wt_buffer_free(&drawing->boxes.items[i].text);
    }
    for (uint32_t i = 0; i < drawing->links.count; i++) {
        wt_buffer_free(&drawing->links.items[i].label);
    }
    WT_FREE_ARRAY(drawing->allocator, &drawing->boxes);
    WT_FREE_ARRAY(drawing->allocator, &drawing->links);
}
