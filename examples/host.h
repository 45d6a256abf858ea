// The few lines of setting up that the larger examples share. guard.c spells them out.
#ifndef EXAMPLE_HOST_H
#define EXAMPLE_HOST_H

#include <wits/wits.h>

// A sense if it has `query`, and otherwise an action. A table of them ends in a row with no name.
typedef struct host_word {
    const char *name;
    const char *description;
    wits_query_fn *query;
    void (*start)(const wits_call *call);
    wits_run_fn *run;
    const wits_parameter *parameter; // NULL if it takes none.
} host_word;

typedef struct host {
    wits_runtime *runtime;
    wits_vocabulary *vocabulary;
    wits_crowd *crowd;
} host;

// Mistakes and faults go to standard error. Call host_close even if it fails.
bool host_open(host *self, const host_word *words, uint64_t seed);
void host_close(host *self);

// NULL if the file does not load.
wits_brain *host_load(const host *self, const char *path);

// Loads a file and creates one agent with it.
bool host_add(const host *self, const char *path, void *user, wits_agent *agent);

// Whether the agent has neither ended nor faulted.
bool host_is_running(wits_agent agent);

// The first innermost state that a chart is in. It lasts until the crowd is next used.
const char *host_state(wits_agent agent);

#endif
