// Vectors on the floor plane. They use only arithmetic that IEEE 754 makes exact.
#ifndef WT_ARENA_VECTOR_H
#define WT_ARENA_VECTOR_H

#include <math.h>
#include <stdbool.h>

#include "base/maths.h"

typedef struct wt_vector {
    float x;
    float y;
} wt_vector;

static inline wt_vector wt_plus(wt_vector a, wt_vector b) {
    return (wt_vector){a.x + b.x, a.y + b.y};
}

static inline wt_vector wt_minus(wt_vector a, wt_vector b) {
    return (wt_vector){a.x - b.x, a.y - b.y};
}

static inline wt_vector wt_times(wt_vector a, float factor) {
    return (wt_vector){a.x * factor, a.y * factor};
}

static inline wt_vector wt_along(wt_vector from, wt_vector direction, float distance) {
    return wt_plus(from, wt_times(direction, distance));
}

static inline float wt_dot(wt_vector a, wt_vector b) {
    return a.x * b.x + a.y * b.y;
}

// Positive if `b` lies to the right of `a`, with y downward.
static inline float wt_cross(wt_vector a, wt_vector b) {
    return a.x * b.y - a.y * b.x;
}

static inline wt_vector wt_right_of(wt_vector a) {
    return (wt_vector){-a.y, a.x};
}

static inline float wt_length(wt_vector a) {
    return sqrtf(wt_dot(a, a));
}

static inline float wt_distance_squared(wt_vector a, wt_vector b) {
    wt_vector gap = wt_minus(a, b);
    return wt_dot(gap, gap);
}

static inline float wt_distance(wt_vector a, wt_vector b) {
    return sqrtf(wt_distance_squared(a, b));
}

static inline bool wt_within(wt_vector a, wt_vector b, float distance) {
    return wt_distance_squared(a, b) <= distance * distance;
}

// `a` at length 1, or `fallback` if it is too short to have a direction.
static inline wt_vector wt_unit_or(wt_vector a, wt_vector fallback) {
    float length = wt_length(a);
    return length > 1e-3F ? wt_times(a, 1 / length) : fallback;
}

static inline wt_vector wt_at_most(wt_vector a, float length) {
    float squared = wt_dot(a, a);
    return squared > length * length ? wt_times(a, length / sqrtf(squared)) : a;
}

// Turns `a` by the angle of the unit vector `turn`.
static inline wt_vector wt_rotate(wt_vector a, wt_vector turn) {
    return (wt_vector){a.x * turn.x - a.y * turn.y, a.x * turn.y + a.y * turn.x};
}

// Too slow to call on every step.
static inline wt_vector wt_direction(double degrees) {
    double radians = degrees * (WT_PI / 180);
    return (wt_vector){(float)wt_cos(radians), (float)wt_sin(radians)};
}

#endif
