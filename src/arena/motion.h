// How bodies run, fall, turn, and bump into walls and each other.
#ifndef WT_ARENA_MOTION_H
#define WT_ARENA_MOTION_H

#include "arena/world.h"

static inline bool wt_motion_on_floor(const wt_body *body) {
    return body->height <= 0 && body->climb <= 0;
}

// Moves a body for one step as it tries to reach the velocity `wanted`; in the air it cannot
// steer. Returns whether it touched a wall.
bool wt_motion_move(wt_world *world, wt_body *body, wt_vector wanted);

// Turns towards the unit vector `wanted` as fast as its skill allows. Returns whether it is there.
bool wt_motion_turn(wt_body *body, wt_vector wanted);

#endif
