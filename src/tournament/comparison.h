// Whether one brain does better than another, on the same seeds against the same opponents.
#ifndef WT_COMPARISON_H
#define WT_COMPARISON_H

#include "tournament/standings.h"

// A match that went otherwise for the new brain than for the old.
typedef struct wt_flip {
    uint32_t opponent;
    uint32_t map;
    uint64_t seed;
    uint32_t side;
    double points[2]; // The old one's and the new one's.
    wt_digest ids[2];
} wt_flip;

typedef struct wt_comparison {
    double shares[2];
    wt_estimate difference;  // The new share less the old.
    uint32_t pair_count;     // Matches that both played.
    uint32_t distinct_count; // Seeds of a map and an opponent that took a course of their own.
    bool is_identical;       // Each match took the very same course for both.
    WT_ARRAY(wt_flip) flips;
} wt_comparison;

// The tournament's first two competitors are the old and the new, and the rest are of the staff.
// Free it whatever happens.
wits_status wt_compare(wt_comparison *comparison, const wt_contest *contest);
void wt_comparison_free(wt_comparison *comparison, const wits_allocator *allocator);

// "better", "worse", "identical" or "too close to call"
const char *wt_comparison_verdict(const wt_comparison *comparison);

// The one game that both teams can play, or failing that one of them; else NULL.
const wits_game *wt_game_for_both(wits_runtime *runtime, const char *const teams[2]);

#endif
