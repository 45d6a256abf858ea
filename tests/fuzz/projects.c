#include "projects.h"

#include "script/run.h"

enum {
    MOST_AGENTS_RUN = 16,
    MOST_TICKS = 4
};

static wits_status ignore_happening(void *context, const wt_happening *happening) {
    (void)context, (void)happening;
    return WITS_OK;
}

void fuzz_run_project(fuzz_parts *parts, const char *path) {
    wt_project project;
    bool loads = fuzz_accepted(parts, wt_project_load(&project, parts->runtime, path, parts->log));
    uint64_t agent_count = 0;
    for (uint32_t i = 0; loads && i < project.agents.count; i++) {
        const wt_project_agent *agent = &project.agents.items[i];
        fuzz_require(agent->name && agent->file && agent->span.end <= project.source.length);
        agent_count += agent->count;
    }
    wt_project_free(&project);
    if (loads && agent_count <= MOST_AGENTS_RUN) {
        wt_run_def def = {.paths = &path,
                          .path_count = 1,
                          .tick_limit = MOST_TICKS,
                          .observer.observe = ignore_happening,
                          .log = parts->log};
        int32_t stop_status = 0;
        fuzz_accepted(parts, wt_run(parts->runtime, &def, &stop_status));
    }
}
