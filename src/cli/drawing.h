// A brain's graph as boxes and links, ready to be written in a drawing language.
// Small nodes, such as tests and actions, become lines of text in the box around them.
#ifndef WT_DRAWING_H
#define WT_DRAWING_H

#include <stdio.h>
#include <wits/inspect.h>

#include "base/buffer.h"
#include "toolkit/shapes.h"

typedef struct wt_box {
    wt_shape shape;
    wt_buffer text; // Lines, parted by newlines.
    uint32_t frame; // The box that it lies in, or WITS_NONE.
    uint32_t first; // Of the boxes that lie in it, or WITS_NONE.
    uint32_t next;
    const wits_brain *brain; // Of WT_SHAPE_BRAIN.
} wt_box;

typedef struct wt_link {
    uint32_t from;
    uint32_t to;
    wt_buffer label;
    bool is_call;
} wt_link;

typedef struct wt_drawing {
    const wits_allocator *allocator;
    WT_ARRAY(wt_box) boxes;
    WT_ARRAY(wt_link) links;
    uint32_t first; // Of the boxes that lie in none.
    bool is_tree;   // It has no states, and reads best from left to right.
} wt_drawing;

// It borrows from the brain. Free it whether or not this succeeds.
wits_status wt_drawing_make(wt_drawing *drawing, const wits_allocator *allocator,
                            const wits_brain *brain);
void wt_drawing_free(wt_drawing *drawing);

void wt_drawing_write_dot(wt_drawing *drawing, FILE *out);
void wt_drawing_write_mermaid(wt_drawing *drawing, FILE *out);

#endif
