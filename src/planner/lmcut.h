// The LM-cut heuristic (Helmert and Domshlak 2009). A cut is a set of actions of which every plan
// takes one, so it stays admissible with conditional effects. A state inherits the cuts that its
// parent's action is not in (Pommerening and Helmert 2013), and cuts are taken from the goal's
// side alone (Lauer and Fickert 2020).
#ifndef WT_LMCUT_H
#define WT_LMCUT_H

#include "planner/explorer.h"

typedef struct wt_lmcut {
    // A cut is its cost, a count and that many actions. A family is a count and that many cuts.
    // Both are known by where they start in here.
    wt_numbers pool;
    wt_numbers family;  // The one being made.
    uint32_t *left;     // For each action: what the cuts so far have left of its cost.
    uint32_t *critical; // For each operator: its dearest condition, or WITS_NONE.
    uint32_t *savings;  // For each action: see wt_lmcut_lend.
    bool *in_zone;      // For each fact.
    bool *in_cut;       // For each action.
    uint64_t effort;    // Operators looked at.
    bool failed;
} wt_lmcut;

// It leaves the region failed if memory runs out.
void wt_lmcut_open(wt_lmcut *lmcut, const wits_task *task, wt_region *region);
void wt_lmcut_close(wt_lmcut *lmcut, const wits_allocator *allocator);

// Estimates a state that `action` led to, from one with the family `inherited`, which may be
// WITS_NONE. Sets `*family` to the state's own, or to WITS_NONE when the pool is too full.
uint32_t wt_lmcut_estimate(wt_lmcut *lmcut, wt_explorer *explorer, const wits_costs *costs,
                           const uint64_t *state, uint32_t inherited, uint32_t action,
                           uint32_t *family);

// Sets `savings` to the cost of the family's cuts that each action is in, and gives the cost of
// them all. The difference is a bound for the successor. Call it again with `undo` afterwards.
uint32_t wt_lmcut_lend(wt_lmcut *lmcut, uint32_t family, bool undo);

#endif
