// Which nodes of an agent's brains are in force at a moment, and how their tests came out.
#ifndef WT_LIGHTING_H
#define WT_LIGHTING_H

#include "base/region.h"
#include "replay/recording.h"

// A test stays lit for this long, and nothing else for longer.
#define WT_LIGHT_LASTS WITS_SECONDS(2)

// Two turns can have the same time, so that cannot tell.
static inline bool wt_is_of_last_turn(const wt_moment *moment, const wt_thought *thought) {
    return moment->turn.count > 0 && wt_turn_of(thought) == wt_turn_of(moment->turn.items);
}

typedef enum wt_glow {
    WT_GLOW_ACTIVE = 1, // The agent is in it.
    WT_GLOW_FIRED = 2,  // Its latest turn went through it.
    WT_GLOW_BEGUN = 4,  // In that turn it was entered, taken or started, and not just kept up.
    WT_GLOW_TRAIL = 8   // A transition that was taken a moment before.
} wt_glow;

typedef struct wt_lit_node {
    uint32_t index;
    uint32_t glow;          // wt_glow bits.
    const wt_thought *test; // Its latest, or NULL.
} wt_lit_node;

typedef struct wt_lit_brain {
    const wits_graph *graph;
    wt_lit_node *nodes; // Those with anything to show.
    uint32_t count;
    uint32_t focus; // The node that says most about what it is doing, or WITS_NONE.
    uint32_t focus_rank;
    uint32_t *slots; // For each node of the graph, its place in `nodes` plus one.
} wt_lit_brain;

enum {
    WT_MOST_LIT_BRAINS = 32
};

// It borrows from the moment.
typedef struct wt_lighting {
    wt_region region;
    wt_lit_brain brains[WT_MOST_LIT_BRAINS]; // The agent's own comes first.
    uint32_t count;
} wt_lighting;

// Free it whether or not this succeeds.
bool wt_lighting_make(wt_lighting *lighting, const wits_allocator *allocator,
                      const wt_moment *moment);
void wt_lighting_free(wt_lighting *lighting);

// Of all that it shows, within one recording.
uint64_t wt_lighting_digest(const wt_lighting *lighting, const wt_moment *moment);

#endif
