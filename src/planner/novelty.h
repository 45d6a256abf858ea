// A state's novelty is the size of the smallest set of its atoms that no earlier state with the
// same estimate had (Lipovetzky and Geffner 2017): 1, 2, or 3 for anything more.
#ifndef WT_NOVELTY_H
#define WT_NOVELTY_H

#include "planner/task.h"

typedef struct wt_novelty {
    wt_tuples estimates;
    wt_numbers starts; // For each estimate: twice where its table starts, plus one if it has pairs.
    WT_ARRAY(uint64_t) tables; // The atoms seen; then, for each atom, those seen with it.
    bool failed;
} wt_novelty;

void wt_novelty_clear(wt_novelty *novelty);
void wt_novelty_free(wt_novelty *novelty, const wits_allocator *allocator);

// Notes the state as seen. `parent` is NULL, or a state that was noted with the same estimate.
uint32_t wt_novelty_note(wt_novelty *novelty, const wits_task *task, uint32_t estimate,
                         const uint64_t *state, const uint64_t *parent);

#endif
