// Up to 64 fixed places, such as those of items. For each cell of the district it keeps how far
// they are on foot and which are in sight, so that agents need no search to choose among them.
#ifndef WT_ARENA_LANDMARKS_H
#define WT_ARENA_LANDMARKS_H

#include "arena/district.h"
#include "arena/space.h"

// What is in sight from one cell. A line is worked out only when someone there first needs it.
typedef struct wt_outlook {
    uint64_t known;
    uint64_t in_sight;
} wt_outlook;

typedef struct wt_landmarks {
    const wt_terrain *terrain;
    wt_vector places[WT_SET_SIZE];
    uint32_t count;
    wt_space space;
    float sight_range;
    // The tables cover the box round the district.
    wits_cell corner;
    uint32_t width;
    uint32_t height;
    uint16_t *distances; // `count` for each cell, in quarters of a cell.
    wt_outlook *outlooks;
} wt_landmarks;

wits_status wt_landmarks_build(wt_landmarks *landmarks, wits_runtime *runtime, wt_region *region,
                               const wt_terrain *terrain, const wt_district *district,
                               const wits_cell *cells, uint32_t count, float sight_range);

// The member of `among` that is nearest on foot, or WITS_NONE. `distance` may be NULL.
uint32_t wt_landmarks_nearest(const wt_landmarks *landmarks, wt_vector from, uint64_t among,
                              float *distance);

// The members of `among` that are no further than `distance` on foot.
uint64_t wt_landmarks_within(const wt_landmarks *landmarks, wt_vector from, uint64_t among,
                             float distance);

// The members of `among` with no wall between them and the cell of `from`.
uint64_t wt_landmarks_in_sight(const wt_landmarks *landmarks, wt_vector from, uint64_t among);

// The same, and it keeps the answer. So it is not for callbacks.
uint64_t wt_landmarks_survey(wt_landmarks *landmarks, wt_vector from, uint64_t among);

#endif
