// What a brain that plans is after, as viewers show it.
#ifndef WT_ARENA_PURPOSE_H
#define WT_ARENA_PURPOSE_H

#include <wits/inspect.h>

// Each text is cut short to fit, and is empty if there is nothing to say.
typedef struct wt_purpose {
    char goal[128];
    char plan[2048];    // With no goal in hand, it gives the obstacle.
    char obstacle[512]; // The first goal that has no plan, and why.
} wt_purpose;

// Only between ticks. Returns false if memory ran out.
bool wt_purpose_read(wt_purpose *purpose, wits_agent mind);

#endif
