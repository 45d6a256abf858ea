// Which shape suits a node of a brain's graph. Every tool that draws one goes by this.
#ifndef WT_SHAPES_H
#define WT_SHAPES_H

#include <wits/inspect.h>

typedef enum wt_shape {
    WT_SHAPE_LINE, // No box of its own.
    WT_SHAPE_BOX,
    WT_SHAPE_STATE,
    WT_SHAPE_REGION,
    WT_SHAPE_START,
    WT_SHAPE_FINAL,
    WT_SHAPE_HISTORY,
    WT_SHAPE_CHOICE,
    WT_SHAPE_BAR,
    WT_SHAPE_BRAIN // Another file, which this one calls.
} wt_shape;

wt_shape wt_shape_of(const wits_graph *graph, const wits_node *node);

// Whether its edges are drawn from its parent: a transition's are, and a history's default's.
bool wt_may_be_arrow(const wits_graph *graph, const wits_node *node);

// The node's kind, or NULL if its label says that well enough.
const char *wt_kind_to_show(const wits_node *node);

#endif
