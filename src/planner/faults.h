// Scores how far a condition is from ever holding, so that blame falls on the nearest miss.
#ifndef WT_FAULTS_H
#define WT_FAULTS_H

#include "planner/blame.h"

enum {
    WT_MOST_BLAME_WORK = 1 << 22,
    // A fact that no action could make true is a worse fault than any number of others.
    WT_FIXED_FAULT = 1 << 10,
    // Worse still is one that a reusable task was told can never change.
    WT_SETTLED_FAULT = WT_FIXED_FAULT + WT_FIXED_FAULT / 4,
    WT_HOPELESS = 1 << 30
};

// A schema's effect or a derivation, with some variables bound so that it makes a suspect hold.
typedef struct wt_way {
    wt_blame *blame;
    const wt_variables *variables;
    const wt_formula *conditions[2]; // Each is an `and`.
    uint32_t schema;                 // Or WITS_NONE.
    const wt_schema_effect *effect;
    uint32_t parameter_count;
} wt_way;

bool wt_blame_is_reached(const wt_blame *blame, wits_literal literal);
bool wt_blame_can_hold(const wt_blame *blame, uint32_t row, bool negated);

// 0 if the formula can hold.
uint32_t wt_faults(const wt_way *in, const wt_formula *formula);

// The literal that is most to blame for a formula's faults, with its variables bound; or NULL.
const wt_formula *wt_worst_literal(const wt_way *in, const wt_formula *formula);

#endif
