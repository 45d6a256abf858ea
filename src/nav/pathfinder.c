// A pathfinder's life.
#include "nav/pathfinder.h"

#include "base/runtime.h"

wits_status wits_pathfinder_create(wits_runtime *runtime, wits_pathfinder **pathfinder) {
    if (!pathfinder) {
        return WITS_ERROR_ARGUMENT;
    }
    *pathfinder = NULL;
    if (!runtime) {
        return WITS_ERROR_ARGUMENT;
    }
    *pathfinder = wt_calloc(&runtime->allocator, 1, sizeof **pathfinder);
    if (!*pathfinder) {
        return WITS_ERROR_MEMORY;
    }
    (*pathfinder)->allocator = &runtime->allocator;
    return WITS_OK;
}

void wits_pathfinder_destroy(wits_pathfinder *pathfinder) {
    if (!pathfinder) {
        return;
    }
    const wits_allocator *allocator = pathfinder->allocator;
    WT_FREE_ARRAY(allocator, &pathfinder->points);
    WT_FREE_ARRAY(allocator, &pathfinder->point_at);
    WT_FREE_ARRAY(allocator, &pathfinder->open);
    WT_FREE_ARRAY(allocator, &pathfinder->goals);
    WT_FREE_ARRAY(allocator, &pathfinder->waypoints);
    WT_FREE_ARRAY(allocator, &pathfinder->waves[0].entries);
    WT_FREE_ARRAY(allocator, &pathfinder->waves[1].entries);
    WT_FREE_ARRAY(allocator, &pathfinder->queued);
    wt_free(allocator, pathfinder, sizeof *pathfinder);
}
