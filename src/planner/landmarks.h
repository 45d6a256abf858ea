// Landmarks are facts, or small choices of facts, that every plan makes hold at some point. They
// are found by working back from the goal, and the heuristic counts those still to come (Richter
// and Westphal 2010).
#ifndef WT_PLANNER_LANDMARKS_H
#define WT_PLANNER_LANDMARKS_H

#include "planner/explorer.h"

enum {
    WT_LARGEST_LANDMARK = 4
};

typedef struct wt_landmark {
    uint32_t facts[WT_LARGEST_LANDMARK];
    uint32_t fact_count; // 0 once one of its facts has turned out to be a landmark alone.
    uint32_t price;      // Of its cheapest achiever.
    bool is_goal;
} wt_landmark;

// `before` holds just before `after` first does.
typedef struct wt_ordering {
    uint32_t before;
    uint32_t after;
} wt_ordering;

typedef struct wt_landmarks {
    WT_ARRAY(wt_landmark) all;
    WT_ARRAY(wt_ordering) orderings;
    uint32_t examined;
    uint32_t *owner; // For each fact: its landmark, or WITS_NONE.
    uint32_t *uses;  // For each fact: how many achievers need it.
    wt_numbers achievers;
    uint64_t *holding; // A bit for each landmark.
    uint64_t *wanted;
    bool failed;
} wt_landmarks;

// It leaves the region failed if memory runs out.
void wt_landmarks_open(wt_landmarks *landmarks, const wits_task *task, wt_region *region);
void wt_landmarks_close(wt_landmarks *landmarks, const wits_allocator *allocator);

// Starts from the explorer's goals.
void wt_landmarks_begin(wt_landmarks *landmarks, const wt_explorer *explorer);

// Works back from one more landmark. Gives false if none was left.
bool wt_landmarks_examine(wt_landmarks *landmarks, wt_explorer *explorer, const wits_costs *costs,
                          const uint64_t *start);

static inline uint32_t wt_landmark_words(const wt_landmarks *landmarks) {
    return landmarks->all.count / 64 + 1;
}

// `past` has a bit for each landmark that the path so far has reached, and gains the state's.
uint32_t wt_landmarks_estimate(wt_landmarks *landmarks, const wits_task *task,
                               const uint64_t *state, uint64_t *past, wt_pricing pricing);

#endif
