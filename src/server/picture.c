#include "server/picture.h"

#include "base/buffer.h"
#include "base/names.h"
#include "base/region.h"
#include "base/text.h"
#include "toolkit/ancestry.h"

enum {
    // More states than this side by side are divided into groups, which the page can fold.
    MOST_SIBLINGS = 64,
    LEAST_GROUP = 12
};

// The states that lie directly in one node.
typedef struct siblings {
    uint32_t count;
    uint32_t placed;
    uint32_t group; // The box that is being filled.
} siblings;

typedef struct drafting {
    wt_picture *picture;
    const wits_graph *graph;
    wt_region region;
    wt_names gatherings; // Boxes, by what their nodes share.
    uint32_t *file_frames;
    siblings *siblings; // By their parent plus one.
    bool failed;
} drafting;

static bool is_kind(const wits_node *node, const char *kind) {
    return strcmp(node->kind, kind) == 0;
}

static uint32_t add_box(drafting *draft, wt_picture_box box) {
    wt_picture *picture = draft->picture;
    draft->failed |= !WT_PUSH(picture->allocator, &picture->boxes, box);
    return draft->failed ? WITS_NONE : picture->boxes.count - 1;
}

static bool is_agentspeak(const drafting *draft) {
    return strcmp(draft->graph->engine, "bdi") == 0;
}

// Only AgentSpeak includes whole libraries. In the others, further files are part of the one brain.
static uint32_t library_of(const drafting *draft, uint32_t index) {
    return is_agentspeak(draft) ? draft->graph->nodes[index].file : 0;
}

// A library lies in a frame of its own, which folds away.
static uint32_t frame_of_file(drafting *draft, uint32_t index) {
    uint32_t file = library_of(draft, index);
    if (file == 0) {
        return WITS_NONE;
    }
    if (!draft->file_frames[file]) {
        wt_picture_box frame = {WT_SHAPE_BRAIN, WITS_NONE, WITS_NONE, index, index, 0};
        draft->file_frames[file] = add_box(draft, frame) + 1;
    }
    return draft->file_frames[file] - 1;
}

// Plans for one event and rules for one head are alternatives, so they share a card. So do all the
// small things of one kind. Gives WITS_NONE for a node that stands alone.
static uint32_t shared_name_length(const drafting *draft, const wits_node *node) {
    static const char *const small_kinds[] = {"belief",  "data",     "definition", "step",
                                              "profile", "function", "goal",       "script"};
    bool is_clause = is_kind(node, "plan") || is_kind(node, "rule");
    if (is_clause && is_agentspeak(draft)) {
        return (uint32_t)strcspn(node->label, "([");
    }
    for (size_t i = 0; i < WT_COUNT(small_kinds); i++) {
        if (is_kind(node, small_kinds[i])) {
            return 0;
        }
    }
    return WITS_NONE;
}

static uint32_t gathering_for(drafting *draft, uint32_t index, uint32_t name_length) {
    const wits_node *node = &draft->graph->nodes[index];
    char storage[200];
    wt_buffer key = wt_buffer_in(storage, sizeof storage);
    wt_buffer_printf(&key, "%u %s %.*s", (unsigned)library_of(draft, index), node->kind,
                     (int)name_length, node->label);
    uint32_t box = wt_names_find(&draft->gatherings, wt_buffer_text(&key), key.size);
    if (box == WITS_NONE) {
        box = add_box(draft, (wt_picture_box){WT_SHAPE_BOX, WITS_NONE, frame_of_file(draft, index),
                                              index, index, name_length});
        const char *kept = wt_region_text(&draft->region, storage, key.size);
        draft->failed |= !kept || !wt_names_put(&draft->gatherings, draft->picture->allocator, kept,
                                                key.size, box);
    }
    return box;
}

static siblings *siblings_of(const drafting *draft, uint32_t index) {
    uint32_t parent = draft->graph->nodes[index].parent;
    return &draft->siblings[parent == WITS_NONE ? 0 : parent + 1];
}

// There are about as many groups as states in each, so neither view is crowded.
static uint32_t group_within(drafting *draft, uint32_t index, uint32_t frame) {
    siblings *all = siblings_of(draft, index);
    if (all->count <= MOST_SIBLINGS) {
        return frame;
    }
    uint32_t size = LEAST_GROUP;
    while (size * size < all->count) {
        size++;
    }
    if (all->placed++ % size == 0) {
        all->group =
            add_box(draft, (wt_picture_box){WT_SHAPE_REGION, WITS_NONE, frame, index, index, 0});
    } else {
        draft->picture->boxes.items[all->group].last = index;
    }
    return all->group;
}

static void place_box(drafting *draft, uint32_t index, wt_shape shape, uint32_t frame) {
    frame = shape == WT_SHAPE_STATE ? group_within(draft, index, frame) : frame;
    wt_placing *place = &draft->picture->nodes[index];
    place->as = WT_DRAWN_BOX;
    place->box = add_box(draft, (wt_picture_box){shape, index, frame, index, index, 0});
}

static void place_outermost(drafting *draft, uint32_t index) {
    const wits_node *node = &draft->graph->nodes[index];
    uint32_t name_length = shared_name_length(draft, node);
    if (name_length == WITS_NONE) {
        place_box(draft, index, WT_SHAPE_BOX, frame_of_file(draft, index));
    } else {
        draft->picture->nodes[index].as = WT_DRAWN_ROW;
        draft->picture->nodes[index].box = gathering_for(draft, index, name_length);
    }
}

static void merge(wt_placing *place, const wt_placing *outer, wt_drawn_as as) {
    place->as = as;
    place->shown_by = outer->shown_by;
}

// A step and its call often read the same, and so do an arrow and its guard.
static bool repeats(const wits_node *node, const wits_node *parent, const wt_placing *outer) {
    if (outer->as == WT_DRAWN_ARROW || is_kind(parent, "transition")) {
        return is_kind(node, "condition") && strstr(parent->label, node->label);
    }
    if (is_kind(node, "sense")) {
        return strstr(parent->label, node->label);
    }
    return outer->as == WT_DRAWN_ROW && strcmp(parent->label, node->label) == 0 &&
           !is_kind(parent, "drive");
}

// The steps of a linear section are rows, and what leads from one to the next goes without saying.
static bool is_implied_by_section(const wits_node *node, const wits_node *parent,
                                  const wt_placing *place) {
    return place->leads_to_step || (is_kind(parent, "step") && is_kind(node, "do")) ||
           (is_kind(node, "step") && strcmp(node->label, "end") == 0);
}

static void place_within(drafting *draft, uint32_t index) {
    const wits_node *node = &draft->graph->nodes[index];
    const wits_node *parent = &draft->graph->nodes[node->parent];
    wt_placing *place = &draft->picture->nodes[index];
    const wt_placing *outer = &draft->picture->nodes[node->parent];
    bool is_machine = draft->picture->is_machine;
    wt_shape shape = is_machine ? wt_shape_of(draft->graph, node) : WT_SHAPE_LINE;
    bool is_dot = outer->as == WT_DRAWN_BOX && is_kind(parent, "initial");
    place->box = outer->box;
    if (outer->as == WT_DRAWN_MERGED || outer->as == WT_DRAWN_EFFECT || is_dot ||
        (is_machine && is_implied_by_section(node, parent, place)) ||
        repeats(node, parent, outer)) {
        merge(place, outer, WT_DRAWN_MERGED);
    } else if (outer->as == WT_DRAWN_ARROW) {
        merge(place, outer, WT_DRAWN_EFFECT);
    } else if (place->is_source && !place->is_target && wt_may_be_arrow(draft->graph, node)) {
        place->as = WT_DRAWN_ARROW;
    } else if (shape != WT_SHAPE_LINE) {
        place_box(draft, index, shape, outer->box);
    } else {
        place->as = WT_DRAWN_ROW;
        place->depth = outer->as == WT_DRAWN_ROW ? outer->depth + 1 : 0;
    }
}

static void place_node(drafting *draft, uint32_t index) {
    const wits_node *node = &draft->graph->nodes[index];
    const wits_node *parent = wt_parent_of(draft->graph, node);
    // The chart as a whole is the sheet that the rest is drawn on.
    bool is_outermost = !parent || (is_kind(parent, "chart") && parent->parent == WITS_NONE);
    wt_shape shape = draft->picture->is_machine ? wt_shape_of(draft->graph, node) : WT_SHAPE_LINE;
    if (is_kind(node, "vocabulary") || (!parent && is_kind(node, "chart")) ||
        (!is_outermost && draft->picture->nodes[node->parent].as == WT_DRAWN_NOT)) {
        return;
    }
    if (!is_outermost) {
        place_within(draft, index);
    } else if (shape != WT_SHAPE_LINE) {
        place_box(draft, index, shape, WITS_NONE);
    } else {
        place_outermost(draft, index);
    }
}

static void survey(drafting *draft) {
    wt_picture *picture = draft->picture;
    const wits_graph *graph = picture->graph;
    for (uint32_t i = 0; i < graph->node_count; i++) {
        picture->nodes[i] = (wt_placing){.box = WITS_NONE, .shown_by = i};
        uint32_t parent = graph->nodes[i].parent;
        if (parent != WITS_NONE && is_kind(&graph->nodes[i], "step")) {
            picture->nodes[parent].holds_steps = is_kind(&graph->nodes[parent], "step");
        }
        wt_shape shape = wt_shape_of(graph, &graph->nodes[i]);
        picture->is_machine |= shape > WT_SHAPE_BOX;
        siblings_of(draft, i)->count += shape == WT_SHAPE_STATE;
    }
    for (uint32_t i = 0; i < graph->edge_count; i++) {
        picture->nodes[graph->edges[i].from].is_source = true;
        picture->nodes[graph->edges[i].from].leads_to_step |=
            is_kind(&graph->nodes[graph->edges[i].to], "step");
        picture->nodes[graph->edges[i].to].is_target = true;
    }
}

bool wt_picture_make(wt_picture *picture, const wits_allocator *allocator,
                     const wits_graph *graph) {
    *picture = (wt_picture){.allocator = allocator, .graph = graph};
    drafting draft = {.picture = picture, .graph = graph, .region = wt_region_make(allocator)};
    picture->nodes = wt_calloc(allocator, (size_t)graph->node_count + 1, sizeof *picture->nodes);
    draft.file_frames = WT_NEW(&draft.region, uint32_t, graph->file_count + 1);
    draft.siblings = WT_NEW(&draft.region, siblings, graph->node_count + 1);
    draft.failed = !picture->nodes || draft.region.failed;
    if (!draft.failed) {
        survey(&draft);
    }
    for (uint32_t i = 0; i < graph->node_count && !draft.failed; i++) {
        place_node(&draft, i);
    }
    wt_names_free(&draft.gatherings, allocator);
    wt_region_free(&draft.region);
    return !draft.failed;
}

void wt_picture_free(wt_picture *picture) {
    size_t count = (size_t)picture->graph->node_count + 1;
    wt_free(picture->allocator, picture->nodes, count * sizeof *picture->nodes);
    WT_FREE_ARRAY(picture->allocator, &picture->boxes);
}
