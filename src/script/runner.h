// A run in progress: its agents, its clock, and the ways in which the two move on.
#ifndef WT_RUNNER_H
#define WT_RUNNER_H

#include "base/diagnostic.h"
#include "script/cast.h"
#include "script/run.h"
#include "script/stage.h"

typedef struct wt_runner {
    const wt_run_def *def;
    wt_stage stage;
    wt_cast cast;
    wits_time now;
    wits_time next_deadline;
    wits_time stop_at; // WITS_NEVER until an agent asks to end the run.
    int32_t stop_status;
    bool warns_of_stop; // The agents have yet to be told that the run will end.
    bool failed;        // An agent faulted or could not be created, and the others went on.
    bool all_traced;    // At the start.
    uint64_t unflushed; // Work since the observer last flushed.
    const wits_tick_report *report; // Of the last tick.
    // Among the traced agents: those that have not stopped, those whose last tick ended in an
    // action that lasts, and those whose last tick found nothing to do.
    uint32_t running;
    uint32_t waiting;
    uint32_t resting;
    bool all_machines;      // At the start.
    uint32_t idle_ticks;    // In a row, in which no state machine had anything to do.
    wits_time machines_due; // Their next timer.
    bool has_extras;
    bool has_resumed; // From a save, so state machines have started.
    bool has_news;    // The script has changed something since the last tick.
    uint32_t unmet;   // Expectations.
    // For each traced agent, a hash of what was last shown of its plan.
    WT_ARRAY(uint64_t) plans_shown;
} wt_runner;

// What the runner offers to its crowd.
wits_services wt_runner_services(wt_runner *run);

// Reports on the script.
static inline wt_reporter wt_runner_reporter(const wt_runner *run) {
    return (wt_reporter){.log = run->def->log, .source = &run->stage.script->source};
}

// Sets the crowd's tracer, if the logbook or the run's own tracer needs one.
wits_status wt_runner_watch(wt_runner *run);

static inline bool wt_runner_stopped(const wt_runner *run) {
    return run->now >= run->stop_at || (run->all_traced && !run->running);
}

wits_status wt_runner_tick(wt_runner *run);

// Sets the clock, and ticks nobody.
void wt_runner_set_clock(wt_runner *run, wits_time time);

// Does all that is due up to `time`, in order, and leaves the clock there.
wits_status wt_runner_advance(wt_runner *run, wits_time time);

// Ticks until the run is stopped or nothing is left to do.
wits_status wt_runner_run_freely(wt_runner *run);

#endif
