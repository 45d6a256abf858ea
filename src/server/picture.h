// How the studio draws a brain of any engine: each node is a box, a row in a box, or an arrow.
#ifndef WT_PICTURE_H
#define WT_PICTURE_H

#include "base/memory.h"
#include "toolkit/json.h"
#include "toolkit/shapes.h"

typedef enum wt_drawn_as {
    WT_DRAWN_NOT,
    WT_DRAWN_BOX,
    WT_DRAWN_ROW,
    WT_DRAWN_ARROW,
    WT_DRAWN_EFFECT, // A line of its arrow's label.
    WT_DRAWN_MERGED  // It says no more than `shown_by`, which takes its marks.
} wt_drawn_as;

typedef struct wt_placing {
    wt_drawn_as as;
    uint32_t box;      // Its own, the one that it lies in or leaves; or WITS_NONE.
    uint32_t shown_by; // Itself, unless it is merged or an effect.
    uint32_t depth;    // Of a row: how many rows it lies within.
    bool is_source;
    bool is_target;
    bool leads_to_step;
    bool holds_steps; // As AgentSpeak's `if` and `while` do.
} wt_placing;

// A box without a node gathers a brain's outermost nodes: those of one file, kind or name. Or
// it is a group of states, where there are too many side by side.
typedef struct wt_picture_box {
    wt_shape shape;
    uint32_t node;
    uint32_t frame;       // The box that it lies in, or WITS_NONE.
    uint32_t first;       // Of the nodes that it gathers.
    uint32_t last;        // Only a group of states keeps this up.
    uint32_t name_length; // How much of that one's label they share, or 0 if only the kind.
} wt_picture_box;

typedef struct wt_picture {
    const wits_allocator *allocator;
    const wits_graph *graph;
    wt_placing *nodes;
    WT_ARRAY(wt_picture_box) boxes; // A frame comes before what lies in it.
    bool is_machine;                // It has states. The others read as trees of cards.
} wt_picture;

// Free it whether or not this succeeds.
bool wt_picture_make(wt_picture *picture, const wits_allocator *allocator, const wits_graph *graph);
void wt_picture_free(wt_picture *picture);

// The brain's files, nodes, boxes and links, as docs/studio-protocol.md has them. `calls` is null
// in every node. NULL if memory runs out.
json_t *wt_picture_json(const wits_allocator *allocator, const wits_graph *graph);

#endif
