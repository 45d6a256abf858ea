// The way up from a node of a brain's graph.
#ifndef WT_ANCESTRY_H
#define WT_ANCESTRY_H

#include <wits/inspect.h>

// NULL for WITS_NONE, or any other index past the end.
static inline const wits_node *wt_node_at(const wits_graph *graph, uint32_t index) {
    return index < graph->node_count ? &graph->nodes[index] : NULL;
}

static inline const wits_node *wt_parent_of(const wits_graph *graph, const wits_node *node) {
    return wt_node_at(graph, node->parent);
}

// Whether `node` is `outer` or lies in it.
static inline bool wt_is_within(const wits_graph *graph, const wits_node *node,
                                const wits_node *outer) {
    while (node && node != outer) {
        node = wt_parent_of(graph, node);
    }
    return node != NULL;
}

#endif
