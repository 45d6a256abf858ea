// A match's outside inputs, in the order in which they take effect.
#ifndef WT_ARENA_INPUTS_H
#define WT_ARENA_INPUTS_H

#include "arena/input_reader.h"

typedef struct wt_inputs {
    WT_ARRAY(wits_input) given;
    WT_ARRAY(wt_directive) directives; // One for each.
    uint32_t obeyed;
} wt_inputs;

// Checks the setup's inputs, makes them the match's own, and obeys those of step 0.
wits_status wt_inputs_load(wits_match *match);

// Obeys those whose step has come.
void wt_inputs_obey(wits_match *match);

void wt_inputs_free(wt_inputs *inputs, const wits_allocator *allocator);

#endif
