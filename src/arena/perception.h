// What bodies know of each other: sight, hearing, and a memory that fades.
#ifndef WT_ARENA_PERCEPTION_H
#define WT_ARENA_PERCEPTION_H

#include "arena/world.h"

// A body looks round once in this many steps, and not all in the same one.
enum {
    WT_GLANCE_STEPS = 4
};

static inline bool wt_perception_is_turn(const wt_world *world, const wt_body *body) {
    return (world->step + body->index) % WT_GLANCE_STEPS == 0;
}

// Whether `place` is within the body's field of view. Walls do not come into it.
static inline bool wt_perception_faces(const wt_world *world, const wt_body *body,
                                       wt_vector place) {
    wt_vector gap = wt_minus(place, body->place);
    return wt_dot(gap, body->facing) >= world->edge_of_view * wt_length(gap);
}

// Call it once a step, after the bodies have moved.
void wt_perception_update(wt_world *world);

// Enemies within `range` learn where `source` is, through walls.
void wt_perception_noise(wt_world *world, wt_body *source, float range);

// `body` learns where `other` is, as when it is hit.
void wt_perception_reveal(const wt_world *world, wt_body *body, const wt_body *other);

// The member of `among` that the body believes to be nearest, or WITS_NONE.
uint32_t wt_perception_nearest(const wt_body *body, uint64_t among);

#endif
