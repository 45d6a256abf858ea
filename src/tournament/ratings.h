// The statistics of standings. They go by totals, so the order of the matches cannot matter.
#ifndef WT_RATINGS_H
#define WT_RATINGS_H

#include "base/memory.h"

// The standard errors on each side of a 95% interval.
#define WT_Z_95 1.959964

#define WT_MEAN_RATING 1500

// A value with its 95% interval.
typedef struct wt_estimate {
    double value;
    double low;
    double high;
} wt_estimate;

// Wilson's interval for a share that was seen in this many independent trials.
wt_estimate wt_estimate_share(double share, double trials);

// How one competitor did against another. When both forfeit, both have a loss.
typedef struct wt_tally {
    uint32_t wins;
    uint32_t draws;
    uint32_t losses;
    uint32_t distinct; // Matches that took a course of their own.
} wt_tally;

static inline uint32_t wt_tally_matches(const wt_tally *tally) {
    return tally->wins + tally->draws + tally->losses;
}

static inline double wt_tally_points(const wt_tally *tally) {
    return tally->wins + tally->draws / 2.0;
}

// From 0 to 1; 0 with no matches.
static inline double wt_tally_share(const wt_tally *tally) {
    return wt_tally_points(tally) / WT_MAX(wt_tally_matches(tally), 1);
}

// Fits the Bradley-Terry model to a square matrix, and gives ratings on the Elo scale.
wits_status wt_rate(const wits_allocator *allocator, const wt_tally *matrix, uint32_t count,
                    wt_estimate *ratings);

#endif
