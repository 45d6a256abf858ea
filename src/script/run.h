// Runs brains without a game: by a script, or freely on simulated time.
#ifndef WT_RUN_H
#define WT_RUN_H

#include "script/happening.h"

typedef struct wt_run_def {
    const char *const *paths; // Each is an agent, named after its file.
    uint32_t path_count;
    const char *script_path; // Or NULL.
    const char *dialect;     // Or NULL.
    uint64_t seed;
    uint64_t tick_limit; // Or 0.
    wt_observer observer;
    // Optional. Called before the clock moves on to `time`, to hold a run to the wall clock.
    void (*wait_until)(void *context, wits_time time);
    void *wait_context;
    wits_log log;
} wt_run_def;

// Gives WITS_ERROR_INPUT for a broken file or a fault, and WITS_ERROR_LIMIT for a run that had to
// be stopped. The log says why.
wits_status wt_run(wits_runtime *runtime, const wt_run_def *def);

#endif
