#include "base/heap.h"

enum {
    MOST_SEGMENTS = 24,
    LARGEST_SMALL = WT_HEAP_GRAIN * WT_HEAP_SMALL_CLASSES,
    LARGEST_SMALL_BITS = 8,
    LARGEST_BITS = WT_REF_OFFSET_BITS + 3,
    LARGE_CLASSES = 2 * (LARGEST_BITS - LARGEST_SMALL_BITS)
};

#define LARGEST_SEGMENT ((size_t)1 << LARGEST_BITS)

struct wt_heap_annex {
    char *segments[MOST_SEGMENTS];
    uint32_t sizes[MOST_SEGMENTS];
    wt_ref free_large[LARGE_CLASSES];
};

// Large blocks come in two sizes for each power of two: 384, 512, 768, 1024...
size_t wt_heap_block_size(size_t size) {
    size_t step =
        size <= LARGEST_SMALL ? WT_HEAP_GRAIN : (size_t)1 << (wt_highest_bit(size - 1) - 1);
    return (size + step - 1) & ~(step - 1);
}

static wt_ref *free_list(wt_heap *heap, size_t block_size) {
    if (block_size <= LARGEST_SMALL) {
        return &heap->free_small[block_size / WT_HEAP_GRAIN - 1];
    }
    uint32_t bits = wt_highest_bit(block_size - 1);
    size_t half = ((block_size - 1) >> (bits - 1)) & 1;
    return &heap->annex->free_large[(size_t)2 * (bits - LARGEST_SMALL_BITS) + half];
}

static wt_heap *make_first_segment(const wits_allocator *allocator, size_t size) {
    wt_heap *heap = size <= LARGEST_SEGMENT ? wt_alloc(allocator, size) : NULL;
    if (heap) {
        *heap = (wt_heap){.allocator = allocator,
                          .first = (char *)heap,
                          .first_size = (uint32_t)size,
                          .segment_count = 1,
                          .newest_size = (uint32_t)size,
                          .segments = &heap->first};
    }
    return heap;
}

wt_heap *wt_heap_create(const wits_allocator *allocator, size_t root_size, size_t room,
                        uint32_t cap) {
    size_t used = WT_HEAP_HEADER + ((root_size + 7) & ~(size_t)7);
    wt_heap *heap = make_first_segment(allocator, used + room);
    if (heap) {
        heap->newest_used = (uint32_t)used;
        heap->cap = WT_MIN(cap, (uint32_t)LARGEST_SEGMENT);
        memset(wt_heap_root(heap), 0, root_size);
    }
    return heap;
}

void wt_heap_destroy(wt_heap *heap) {
    if (!heap) {
        return;
    }
    for (uint32_t i = 1; i < heap->segment_count; i++) {
        wt_free(heap->allocator, heap->segments[i], heap->annex->sizes[i]);
    }
    wt_free(heap->allocator, heap->annex, sizeof *heap->annex);
    wt_free(heap->allocator, heap, heap->first_size);
}

static bool ensure_annex(wt_heap *heap) {
    if (!heap->annex) {
        heap->annex = wt_calloc(heap->allocator, 1, sizeof *heap->annex);
        if (!heap->annex) {
            return false;
        }
        heap->annex->segments[0] = heap->first;
        heap->annex->sizes[0] = heap->first_size;
        heap->segments = heap->annex->segments;
    }
    return true;
}

static bool add_segment(wt_heap *heap, size_t size) {
    char *segment = wt_alloc(heap->allocator, size);
    if (segment) {
        heap->segments[heap->segment_count] = segment;
        heap->annex->sizes[heap->segment_count++] = heap->newest_size = (uint32_t)size;
        heap->newest_used = 0;
    }
    return segment != NULL;
}

// Each segment doubles the heap. Free blocks are never merged, so sizes that keep changing could
// grow it without reaching the cap; several times the cap therefore counts as the cap.
static wits_status grow(wt_heap *heap, size_t wanted) {
    if (!ensure_annex(heap)) {
        return WITS_ERROR_MEMORY;
    }
    uint64_t total = 0;
    for (uint32_t i = 0; i < heap->segment_count; i++) {
        total += heap->annex->sizes[i];
    }
    if (heap->segment_count == MOST_SEGMENTS || total > (uint64_t)heap->cap * 6 + 65536) {
        return WITS_ERROR_LIMIT;
    }
    size_t size = (size_t)WT_MIN(total, LARGEST_SEGMENT);
    return add_segment(heap, WT_MAX(size, wanted)) ? WITS_OK : WITS_ERROR_MEMORY;
}

wits_status wt_heap_alloc_uncounted(wt_heap *heap, size_t size, wt_ref *ref) {
    if (size > LARGEST_SEGMENT) {
        return WITS_ERROR_LIMIT;
    }
    size = wt_heap_block_size(size);
    if (size > LARGEST_SMALL && !ensure_annex(heap)) {
        return WITS_ERROR_MEMORY;
    }
    wt_ref *list = free_list(heap, size);
    if (*list) {
        *ref = *list;
        memcpy(list, wt_at(heap, *ref), sizeof *list);
        return WITS_OK;
    }
    if (heap->newest_size - heap->newest_used < size) {
        wits_status status = grow(heap, size);
        if (status != WITS_OK) {
            return status;
        }
    }
    *ref = (heap->segment_count - 1) << WT_REF_OFFSET_BITS | heap->newest_used / 8;
    heap->newest_used += (uint32_t)size;
    return WITS_OK;
}

void wt_heap_free_uncounted(wt_heap *heap, wt_ref ref, size_t size) {
    wt_ref *list = free_list(heap, wt_heap_block_size(size));
    memcpy(wt_at(heap, ref), list, sizeof *list);
    *list = ref;
}

wits_status wt_heap_alloc_slowly(wt_heap *heap, size_t size, wt_ref *ref) {
    if (size > heap->cap || heap->live + wt_heap_block_size(size) > heap->cap) {
        return WITS_ERROR_LIMIT;
    }
    wits_status status = wt_heap_alloc_uncounted(heap, size, ref);
    if (status == WITS_OK) {
        heap->live += (uint32_t)wt_heap_block_size(size);
    }
    return status;
}

void wt_heap_free_large(wt_heap *heap, wt_ref ref, size_t size) {
    wt_heap_free_uncounted(heap, ref, size);
    heap->live -= (uint32_t)wt_heap_block_size(size);
}

bool wt_heap_same_shape(const wt_heap *a, const wt_heap *b) {
    if (!a->annex || !b->annex) {
        return !a->annex && !b->annex && a->first_size == b->first_size;
    }
    return memcmp(a->annex->sizes, b->annex->sizes, sizeof a->annex->sizes) == 0;
}

void wt_heap_assign(wt_heap *to, const wt_heap *from) {
    memcpy(to->free_small, from->free_small, sizeof to->free_small);
    to->newest_used = from->newest_used;
    to->live = from->live;
    to->cap = from->cap;
    if (from->annex) {
        memcpy(to->annex->free_large, from->annex->free_large, sizeof to->annex->free_large);
    }
    for (uint32_t i = 0; i < from->segment_count; i++) {
        size_t begin = i == 0 ? WT_HEAP_HEADER : 0;
        bool newest = !from->annex || i + 1 == from->segment_count;
        size_t end = newest ? from->newest_used : from->annex->sizes[i];
        memcpy(to->segments[i] + begin, from->segments[i] + begin, end - begin);
    }
}

wt_heap *wt_heap_clone(const wt_heap *heap) {
    wt_heap *clone = make_first_segment(heap->allocator, heap->first_size);
    bool ok = clone && (!heap->annex || ensure_annex(clone));
    for (uint32_t i = 1; ok && heap->annex && i < heap->segment_count; i++) {
        ok = add_segment(clone, heap->annex->sizes[i]);
    }
    if (!ok) {
        wt_heap_destroy(clone);
        return NULL;
    }
    wt_heap_assign(clone, heap);
    return clone;
}
