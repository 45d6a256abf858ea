// Steps through a problem's states by reading its formulas as they stand. It is slow and plain on
// purpose: it is the check on grounding and search, so it shares no code with them.
#ifndef WT_VALIDATOR_H
#define WT_VALIDATOR_H

#include "base/diagnostic.h"
#include "planner/model.h"

typedef struct wt_judged_facts {
    wt_tuples rows;
    WT_ARRAY(bool) holds;
} wt_judged_facts;

struct wits_validator {
    const wits_problem *problem;
    const wits_allocator *allocator;
    wt_judged_facts facts;
    wt_judged_facts derived; // Those asked about in this state.
    wt_numbers unsettled;    // Of `derived`: rows that may yet come to hold.
    uint32_t settling;       // Their stratum, or WITS_NONE.
    wt_numbers changes;      // Of `facts`: twice a row, plus one to delete it.
    double cost;
    uint32_t most_tries; // Bindings of quantifiers that one step, or the goal, may try.
    uint32_t tries;
    bool failed;
    char objection[WT_LONGEST_MESSAGE];
    const wt_formula *objected; // The condition that it is about, or NULL.
    uint32_t bindings[];        // WT_MOST_VARIABLES for a step, and again for each stratum.
};

#endif
