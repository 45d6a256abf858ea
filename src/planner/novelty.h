// A state's novelty is the size of the smallest set of its atoms that no earlier state of its class
// had (Lipovetzky and Geffner 2017): 1, 2, or WT_NOT_NOVEL for anything more.
#ifndef WT_NOVELTY_H
#define WT_NOVELTY_H

#include "planner/task.h"

enum {
    WT_NOT_NOVEL = 3
};

typedef struct wt_novelty_class {
    uint32_t seen; // Where its atoms are in `sets`.
    uint32_t rows; // Where its run of `rows` starts, or WITS_NONE if there was no room for pairs.
} wt_novelty_class;

typedef struct wt_novelty {
    wt_tuples names;
    WT_ARRAY(wt_novelty_class) classes;
    wt_numbers rows; // For each atom: where the atoms seen with it are in `sets`, or 0.
    WT_ARRAY(uint64_t) sets;
    uint64_t room; // Past this many bytes, no more pairs are kept.
    uint64_t effort;
    bool failed;
} wt_novelty;

void wt_novelty_reset(wt_novelty *novelty, uint64_t room);
void wt_novelty_free(wt_novelty *novelty, const wits_allocator *allocator);
uint64_t wt_novelty_bytes(const wt_novelty *novelty);

// Notes the state as seen in the class that two numbers name. `parent` is NULL, or a state that was
// noted in the same class.
uint32_t wt_novelty_note(wt_novelty *novelty, const wits_task *task, uint32_t major, uint32_t minor,
                         const uint64_t *state, const uint64_t *parent);

#endif
