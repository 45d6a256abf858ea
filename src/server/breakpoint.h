// The breakpoints: breakpoints.c sets and lists them, and breakpoint_hits.c watches for them.
#ifndef WT_BREAKPOINT_H
#define WT_BREAKPOINT_H

#include "server/condition.h"
#include "server/method.h"

enum {
    WT_MOST_BREAKPOINTS = 64 // So that a set of them is one word.
};

// It goes by its node's file and id, so it outlasts a reload and holds in every brain with both.
typedef struct wt_breakpoint {
    uint32_t id;
    wt_region region; // Holds the rest.
    const char *path;
    const char *node;
    const char *label; // As the node was when it was set.
    const char *condition_text;
    const wt_condition *condition; // Or NULL.
    bool enabled;
    uint32_t hits;
} wt_breakpoint;

typedef struct wt_breakpoints {
    wt_breakpoint items[WT_MOST_BREAKPOINTS];
    uint32_t count;
    uint32_t last_id;
    // For each agent, a bit for each breakpoint that it was in at `known_step`.
    WT_ARRAY(uint64_t) within;
    uint32_t known_step;
    bool is_known; // Cleared whenever the breakpoints or the subject change.
    const wits_allocator *allocator;
} wt_breakpoints;

static inline bool wt_breakpoint_is_at(const wt_breakpoint *breakpoint, const wits_graph *graph,
                                       const wits_node *node) {
    return strcmp(breakpoint->node, node->id) == 0 &&
           strcmp(breakpoint->path, graph->files[node->file].path) == 0;
}

// Reads "brain", and "node" or "line" with "file". Where no hit could be seen it gives a node near
// by and says so, or sets the error and returns false.
bool wt_param_breakpoint_place(wt_call *call, const wits_graph **graph, const wits_node **node);

// The reason to stop at the step that is shown, or NULL. It counts the hits.
json_t *wt_breakpoints_watch(wt_breakpoints *all, wt_call *call);

#endif
