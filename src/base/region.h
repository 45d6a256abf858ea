// Many allocations with one lifetime, such as the parts of a compiled brain.
#ifndef WT_REGION_H
#define WT_REGION_H

#include "base/buffer.h"

typedef struct wt_region {
    const wits_allocator *allocator;
    struct wt_region_block *newest;
    bool failed; // Stays set once an allocation has failed.
} wt_region;

static inline wt_region wt_region_make(const wits_allocator *allocator) {
    return (wt_region){.allocator = allocator};
}

void wt_region_free(wt_region *region);

// All return NULL on failure. Memory is aligned to 8 bytes, and new memory is zeroed.
void *wt_region_alloc(wt_region *region, size_t count, size_t size);
void *wt_region_copy(wt_region *region, const void *items, size_t count, size_t size);
char *wt_region_text(wt_region *region, const char *text, size_t length);
char *wt_region_string(wt_region *region, const char *text);

// Moves a buffer's text in, and frees the buffer. If either has failed, so has the region, and the
// text may be "" but is never NULL.
const char *wt_region_take(wt_region *region, wt_buffer *text);

#define WT_NEW(region, type, count) ((type *)wt_region_alloc(region, count, sizeof(type)))

#endif
