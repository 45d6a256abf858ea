// Runs brains without a game: by a script, or freely on simulated time.
#ifndef WT_RUN_H
#define WT_RUN_H

#include <wits/record.h>

#include "script/happening.h"
#include "script/script.h"
#include "script/shelf.h"

// Holds a run to the wall clock.
typedef struct wt_pace {
    // Waits for `time` unless it has passed, and returns the time that it really is.
    wits_time (*wait_until)(void *context, wits_time time);
    void *context;
    // Optional. Says once whether a file has been saved, which may cut a wait short.
    bool (*was_saved)(void *context);
} wt_pace;

// Gets to see the agents as a run ends, if their brains loaded.
typedef struct wt_finale {
    void (*look)(void *context, wits_crowd *crowd);
    void *context;
} wt_finale;

typedef struct wt_run_def {
    const char *const *paths; // Each is a project, or an agent that is named after its file.
    uint32_t path_count;
    const char *const *names; // Optional. For each path, its agent's name or NULL.
    // Optional. The game's names: no others may be used, and calls are bound to their parameters.
    const wits_vocabulary *vocabulary;
    wt_places places;
    const char *script_path; // Or NULL.
    const char *dialect;     // Or NULL.
    uint64_t seed;
    uint64_t tick_limit; // Or 0.
    uint32_t memory_cap; // For each agent, or 0 for WT_RUN_MEMORY_CAP.
    bool describe;       // Announce each agent's state at the end.
    wits_time epoch;     // As in wits_services.
    wt_observer observer;
    wt_pace pace;            // Optional.
    wits_tracer tracer;      // Optional.
    wt_finale finale;        // Optional.
    wits_recorder *recorder; // Optional.
    wits_log log;
} wt_run_def;

#define WT_RUN_MEMORY_CAP (256U << 20)

// Gives WITS_ERROR_INPUT for a broken file or a fault, and WITS_ERROR_LIMIT for a run that had to
// be stopped. The log says why. `stop_status` is the one with which an agent ended the run, or 0.
wits_status wt_run(wits_runtime *runtime, const wt_run_def *def, int32_t *stop_status);

// The same, with one test of a script that has been loaded. It ignores `script_path`.
wits_status wt_run_script(wits_runtime *runtime, const wt_run_def *def, const wt_script *script,
                          int32_t *stop_status);

#endif
