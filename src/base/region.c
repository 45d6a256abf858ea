#include "base/region.h"

// With WT_REGIONS_IN_PIECES each allocation is a block of its own, so that a sanitizer sees where
// it ends and a test can refuse it.
enum {
    FIRST_BLOCK = 1024,
#ifdef WT_REGIONS_IN_PIECES
    LARGEST_BLOCK = 1
#else
    LARGEST_BLOCK = 256 * 1024
#endif
};

struct wt_region_block {
    struct wt_region_block *older;
    size_t capacity;
    size_t used;
    _Alignas(8) uint64_t bytes[]; // Some 32-bit targets would align it to 4.
};

void wt_region_free(wt_region *region) {
    while (region->newest) {
        struct wt_region_block *block = region->newest;
        region->newest = block->older;
        wt_free(region->allocator, block, sizeof *block + block->capacity);
    }
    region->failed = false;
}

static struct wt_region_block *add_block(wt_region *region, size_t wanted) {
    size_t capacity = region->newest ? region->newest->capacity * 2 : FIRST_BLOCK;
    capacity = WT_MIN(capacity, LARGEST_BLOCK);
    capacity = WT_MAX(capacity, wanted);
    struct wt_region_block *block = wt_alloc(region->allocator, sizeof *block + capacity);
    if (block) {
        *block = (struct wt_region_block){.older = region->newest, .capacity = capacity};
        region->newest = block;
    }
    return block;
}

void *wt_region_alloc(wt_region *region, size_t count, size_t size) {
    if (size && count > SIZE_MAX / 4 / size) {
        region->failed = true;
        return NULL;
    }
    size_t wanted = (count * size + 7) & ~(size_t)7;
    struct wt_region_block *block = region->newest;
    if (!block || block->capacity - block->used < wanted) {
        block = add_block(region, wanted);
    }
    if (!block) {
        region->failed = true;
        return NULL;
    }
    block->used += wanted;
    return memset((char *)block->bytes + block->used - wanted, 0, wanted);
}

void *wt_region_copy(wt_region *region, const void *items, size_t count, size_t size) {
    void *copy = wt_region_alloc(region, count, size);
    return copy && count ? memcpy(copy, items, count * size) : copy;
}

char *wt_region_text(wt_region *region, const char *text, size_t length) {
    char *copy = wt_region_alloc(region, length + 1, 1);
    return copy && length ? memcpy(copy, text, length) : copy;
}

char *wt_region_string(wt_region *region, const char *text) {
    return wt_region_text(region, text, strlen(text));
}

const char *wt_region_take(wt_region *region, wt_buffer *text) {
    const char *kept = wt_region_text(region, text->bytes, text->size);
    region->failed |= text->failed;
    wt_buffer_free(text);
    return kept ? kept : "";
}
