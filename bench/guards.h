// A keep full of guards whose minds mix all five engines, and who plan. Benchmarks and the rollback
// test share it. It uses only the public API.
#ifndef BENCH_GUARDS_H
#define BENCH_GUARDS_H

#include <wits/wits.h>

enum {
    GUARD_COUNT = 1000,
    FRAMES_A_SECOND = 60,
    THOUGHTS_A_SECOND = 10
};

typedef struct guard {
    uint64_t hash; // Of all that its actions were told, and when.
    wits_time last_thought;
    wits_time longest_wait; // Between two thoughts.
    uint32_t health;
    uint32_t answered; // The last alarm that it has dealt with.
    uint32_t watches;  // Since its last report.
    uint32_t attacks;
    uint32_t reports;
    uint32_t bandages;
} guard;

// Plain data, so that a host rolls it back by assignment.
typedef struct keep_world {
    uint32_t frame;
    uint32_t alarm; // How many there have been. Each sends every guard after an intruder at once.
    guard guards[GUARD_COUNT];
} keep_world;

typedef struct keep {
    wits_crowd *crowd;
    keep_world world;
} keep;

// Loads guard.lap from `folder`, and creates the guards. `self` must not move afterwards. Destroy
// its crowd when done, after a failure too.
wits_status keep_open(keep *self, wits_runtime *runtime, const char *folder,
                      const wits_crowd_def *def);

// How many alarms the usual schedule has raised by a frame: one in every 7 seconds, from the 2nd.
uint32_t keep_alarms_by(uint32_t frame);

// Plays one frame, in which `alarm` alarms have been raised. `report` may be NULL.
wits_status keep_play(keep *self, uint32_t alarm, const wits_tick_report **report);

uint64_t keep_hash(const keep *self);

#endif
