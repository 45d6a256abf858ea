// The statements that PlantUML and Mermaid share: states, arrows, descriptions and regions.
#ifndef WT_SKETCH_H
#define WT_SKETCH_H

#include "base/names.h"
#include "diagram/draft.h"

typedef struct wt_sketch_scope {
    wt_vertex *owner; // The chart, or a state whose brace is open.
    wt_vertex *part;  // Where new vertices go: the owner, or its latest region.
    wits_span brace;
} wt_sketch_scope;

// One chart, while its lines are read.
typedef struct wt_sketch {
    wt_draft *draft;
    wt_vertex *chart;
    wt_names names; // To places in the draft's vertices, or to a mark for the name of a note.
    // Undoes the notation's escapes in a label or a title.
    wt_excerpt (*unescape)(wt_draft *draft, wt_excerpt text);
    bool abandoned; // The remaining lines could only add to the confusion.
    uint32_t depth;
    wt_sketch_scope scopes[WT_DIAGRAM_DEEPEST];
} wt_sketch;

// Returns false if memory ran out.
bool wt_sketch_open(wt_sketch *sketch, wt_draft *draft, wits_span span,
                    wt_excerpt (*unescape)(wt_draft *draft, wt_excerpt text));
void wt_sketch_close(wt_sketch *sketch, uint32_t end);

// Lines are trimmed and hold no comment. This reports one that it does not understand.
void wt_sketch_statement(wt_sketch *sketch, wt_excerpt line);

// Whether a line is an arrow or a description, even if its first word is a keyword too.
bool wt_sketch_starts_with_state(wt_excerpt line);

// Gives the chart the marks of a title, and the rest as its name if it has none.
void wt_sketch_title(wt_sketch *sketch, wt_excerpt title);

// Arrows to and from a note mean nothing.
void wt_sketch_add_note(wt_sketch *sketch, wt_excerpt name);

// The vertex of a name, which is made if it is new. NULL for a note, or if memory ran out.
wt_vertex *wt_sketch_vertex(wt_sketch *sketch, wt_excerpt name);

// The vertex of [*], [H] or [H*] in the state `named`, or if that is NULL in the open one.
wt_vertex *wt_sketch_symbol(wt_sketch *sketch, wt_vertex *named, wt_excerpt symbol, bool is_source);

bool wt_sketch_is_note(const wt_sketch *sketch, wt_excerpt name);
void wt_sketch_move_here(const wt_sketch *sketch, wt_vertex *vertex);
void wt_sketch_open_state(wt_sketch *sketch, wt_vertex *vertex, wt_excerpt line);
void wt_sketch_close_state(wt_sketch *sketch, wits_span brace);
void wt_sketch_start_region(wt_sketch *sketch, wits_span divider);

#endif
