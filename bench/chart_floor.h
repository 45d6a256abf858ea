// The floor: guard.scxml by hand, as switches on events that are already numbers.
#ifndef BENCH_CHART_FLOOR_H
#define BENCH_CHART_FLOOR_H

typedef enum guard_event {
    GUARD_TICK,
    GUARD_SEE,
    GUARD_NOISE,
    GUARD_LOST,
    GUARD_HIT
} guard_event;

typedef struct plain_guard {
    double hp;
    double dist;
    double ammo;
    double shots;
    double deaths;
    int mind;
    int resume;
    int is_reloading;
} plain_guard;

guard_event guard_event_named(const char *name);
plain_guard plain_guard_make(void);
void plain_guard_take(plain_guard *self, guard_event event);

#endif
