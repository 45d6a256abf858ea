// A searcher's life.
#include "nav/searcher.h"

#include "base/runtime.h"

wits_status wits_searcher_create(wits_runtime *runtime, wits_searcher **searcher) {
    if (!searcher) {
        return WITS_ERROR_ARGUMENT;
    }
    *searcher = NULL;
    if (!runtime) {
        return WITS_ERROR_ARGUMENT;
    }
    *searcher = wt_calloc(&runtime->allocator, 1, sizeof **searcher);
    if (!*searcher) {
        return WITS_ERROR_MEMORY;
    }
    (*searcher)->allocator = &runtime->allocator;
    return WITS_OK;
}

void wits_searcher_destroy(wits_searcher *searcher) {
    if (!searcher) {
        return;
    }
    const wits_allocator *allocator = searcher->allocator;
    WT_FREE_ARRAY(allocator, &searcher->points);
    WT_FREE_ARRAY(allocator, &searcher->point_at);
    WT_FREE_ARRAY(allocator, &searcher->open);
    WT_FREE_ARRAY(allocator, &searcher->goals);
    WT_FREE_ARRAY(allocator, &searcher->waypoints);
    WT_FREE_ARRAY(allocator, &searcher->waves[0].entries);
    WT_FREE_ARRAY(allocator, &searcher->waves[1].entries);
    WT_FREE_ARRAY(allocator, &searcher->queued);
    wt_free(allocator, searcher, sizeof *searcher);
}
