// Gathers from a match's trace the actions that each agent runs in a step.
#ifndef WT_FORK_DEEDS_H
#define WT_FORK_DEEDS_H

#include <wits/arena.h>

#include "base/region.h"

enum {
    WT_LONGEST_DEED = 199
};

typedef struct wt_deed {
    const char *action; // With its arguments. NULL if there was none, like the texts below.
    const char *path;
    const char *node; // Its id.
    uint32_t line;
    uint32_t column;
} wt_deed;

// A call in a brain, and the action that it started last.
typedef struct wt_started {
    uint64_t call; // A hash of its file and node id, which outlasts a reload.
    char text[WT_LONGEST_DEED + 1];
} wt_started;

typedef struct wt_ran {
    const wits_graph *graph;
    const wits_node *node;
    char text[WT_LONGEST_DEED + 1]; // "" for an action that another call had started.
} wt_ran;

typedef struct wt_doer {
    WT_ARRAY(wt_started) started;
    WT_ARRAY(wt_ran) ran; // In this step, each once.
} wt_doer;

// It is empty when zeroed but for its allocator.
typedef struct wt_deeds {
    const wits_allocator *allocator;
    wt_doer doers[WITS_ARENA_MAX_AGENTS];
    bool failed; // Memory ran out.
} wt_deeds;

void wt_deeds_free(wt_deeds *deeds);

// `context` is the deeds.
void wt_deeds_record(void *context, const wits_trace_event *event);
void wt_deeds_end_step(wt_deeds *deeds);

// The first action that `doer` ran and `other` did not, or NULL.
const wt_ran *wt_deeds_unshared(const wt_doer *doer, const wt_doer *other);

// Copies what is shown of it into `region`. `ran` may be NULL.
wt_deed wt_deed_of(const wt_ran *ran, wt_region *region);

#endif
