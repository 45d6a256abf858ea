// The domains and the levels that are built in.
#include <stdio.h>

#include <wits/arena.h>

#include "base/runtime.h"
#include "puzzles/puzzles.h"

const char *wt_builtin_domain(const char *name) {
    char path[64];
    snprintf(path, sizeof path, "planning/%s.pddl", name);
    const wits_file *file = wits_asset_find(path);
    return file ? file->bytes : NULL;
}

wits_status wt_read_sokoban_level(wits_runtime *runtime, const char *path, uint32_t number,
                                  wt_buffer *problem) {
    const wits_file *own = wits_asset_find("planning/sokoban-levels.txt");
    wt_region region = wt_region_make(&runtime->allocator);
    wt_source source;
    wits_status status =
        path ? wt_source_read(&source, &region, &runtime->files, path, runtime->log)
             : wt_source_decode(&source, &region, own->path, own->bytes, own->size, runtime->log);
    wt_reporter reporter = {.log = runtime->log, .source = &source};
    if (status == WITS_OK && !wt_write_sokoban_problem(problem, &reporter, number)) {
        status = WITS_ERROR_INPUT;
    }
    wt_region_free(&region);
    return status == WITS_OK && problem->failed ? WITS_ERROR_MEMORY : status;
}
