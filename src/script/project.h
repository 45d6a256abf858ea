// A Jason project file (.mas2j): which agents to create, and where their sources lie.
#ifndef WT_PROJECT_H
#define WT_PROJECT_H

#include <wits/value.h>

#include "base/source.h"

// One entry under `agents:`.
typedef struct wt_project_agent {
    const char *name;
    const char *file; // By default the name. Without an extension it gains ".asl".
    wits_span span;   // Of the file if it is written, or else of the name.
    uint32_t count;   // With more than one, they are numbered from 1.
    const char *beliefs;
    const char *goals;
    wits_value options; // The others, as a list: `[tro=false, synchronised]` is [tro(false),
                        // synchronised].
} wt_project_agent;

typedef struct wt_project {
    wt_region region;
    wt_source source;
    WT_ARRAY(wt_project_agent) agents;
    WT_ARRAY(const char *) source_paths; // As written.
} wt_project;

bool wt_is_project_path(const char *path);

// Tells `log` of mistakes, and warns of each Java class. Free it whether or not it loads.
wits_status wt_project_load(wt_project *project, wits_runtime *runtime, const char *path,
                            wits_log log);
void wt_project_free(wt_project *project);

#endif
