// The states that a search has met, each once, and the best way that it knows to each.
// Where few atoms hold at a time, a state is kept as the gaps between them, a byte each.
#ifndef WT_PLANNER_SPACE_H
#define WT_PLANNER_SPACE_H

#include "planner/task.h"

typedef struct wt_search_node {
    uint64_t cost; // Of the path to it, in units.
    uint32_t parent;
    uint32_t action;
    uint32_t estimate;
    uint32_t mark; // The search's own.
} wt_search_node;

typedef struct wt_state_space {
    const wits_task *task;
    bool sparse;
    WT_ARRAY(uint64_t) words;
    wt_numbers starts; // Only if it is sparse.
    WT_ARRAY(wt_search_node) nodes;
    // A hash table. A node's number plus one is below `slot_count`, and the bits above that are its
    // hash's.
    uint32_t *slots;
    uint32_t slot_count;
} wt_state_space;

// Empties it, and picks the form that suits states like this one.
void wt_space_reset(wt_state_space *space, const wits_task *task, const uint64_t *typical);
void wt_space_free(wt_state_space *space);

// Finds or adds. A new state's node is for the caller to fill. Gives WITS_NONE if memory runs out.
uint32_t wt_space_add(wt_state_space *space, const uint64_t *state, bool *added);

void wt_space_get(const wt_state_space *space, uint32_t node, uint64_t *state);

// By what it holds, not by how it happened to grow.
uint64_t wt_space_bytes(const wt_state_space *space);

#endif
