// A private heap whose blocks link to each other by offsets, so that copying it is memcpy.
// It grows by adding segments. Nothing moves, so a pointer is good until its block is freed.
#ifndef WT_HEAP_H
#define WT_HEAP_H

#include "base/memory.h"

// A segment number and an offset in it. 0 refers to nothing.
typedef uint32_t wt_ref;

enum {
    WT_REF_OFFSET_BITS = 27,
    WT_HEAP_GRAIN = 16,
    WT_HEAP_SMALL_CLASSES = 16
};

// It lies at the front of its own first segment, followed by the owner's root block.
typedef struct wt_heap {
    wt_ref free_small[WT_HEAP_SMALL_CLASSES];
    const wits_allocator *allocator;
    char *first;
    uint32_t newest_size;
    uint32_t newest_used;
    uint32_t live; // Bytes that count against `cap`.
    uint32_t cap;
    char **segments; // Just `first`, until a second segment or a large block needs an annex.
} wt_heap;

#define WT_HEAP_HEADER ((sizeof(wt_heap) + 7) & ~(size_t)7)

// The root block is zeroed, and `room` bytes of blocks fit before the heap has to grow.
wt_heap *wt_heap_create(const wits_allocator *allocator, size_t root_size, size_t room,
                        uint32_t cap);
void wt_heap_destroy(wt_heap *heap);

static inline void *wt_heap_root(const wt_heap *heap) {
    return (char *)heap + WT_HEAP_HEADER;
}

static inline void *wt_at(const wt_heap *heap, wt_ref ref) {
    return heap->segments[ref >> WT_REF_OFFSET_BITS] +
           (size_t)(ref & ((1U << WT_REF_OFFSET_BITS) - 1)) * 8;
}

static inline void *wt_at_or_null(const wt_heap *heap, wt_ref ref) {
    return ref ? wt_at(heap, ref) : NULL;
}

uint32_t wt_heap_segment_count(const wt_heap *heap);

// What a request of `size` bytes takes.
size_t wt_heap_block_size(size_t size);

wits_status wt_heap_alloc_slowly(wt_heap *heap, size_t size, wt_ref *ref);
void wt_heap_free_large(wt_heap *heap, wt_ref ref, size_t size);

// Fails with WITS_ERROR_LIMIT at the cap, or WITS_ERROR_MEMORY. The block is not zeroed.
static inline wits_status wt_heap_alloc(wt_heap *heap, size_t size, wt_ref *ref) {
    size_t class = (size - 1) / WT_HEAP_GRAIN;
    if (WT_LIKELY(class < WT_HEAP_SMALL_CLASSES && heap->free_small[class])) {
        uint32_t live = heap->live + (uint32_t)(class + 1) * WT_HEAP_GRAIN;
        if (WT_LIKELY(live <= heap->cap)) {
            *ref = heap->free_small[class];
            memcpy(&heap->free_small[class], wt_at(heap, *ref), sizeof *ref);
            heap->live = live;
            return WITS_OK;
        }
    }
    return wt_heap_alloc_slowly(heap, size, ref);
}

// `size` is what was asked for, and is above 0.
static inline void wt_heap_free(wt_heap *heap, wt_ref ref, size_t size) {
    size_t class = (size - 1) / WT_HEAP_GRAIN;
    if (WT_UNLIKELY(class >= WT_HEAP_SMALL_CLASSES)) {
        wt_heap_free_large(heap, ref, size);
        return;
    }
    memcpy(wt_at(heap, ref), &heap->free_small[class], sizeof ref);
    heap->free_small[class] = ref;
    heap->live -= (uint32_t)(class + 1) * WT_HEAP_GRAIN;
}

// For a block whose size depends on history that a save does not hold, such as a hash table.
// Counting it would let a restored agent reach its cap at another moment than the original.
wits_status wt_heap_alloc_uncounted(wt_heap *heap, size_t size, wt_ref *ref);
void wt_heap_free_uncounted(wt_heap *heap, wt_ref ref, size_t size);

wt_heap *wt_heap_clone(const wt_heap *heap);

// Heaps of one shape have segments of the same sizes, so one can be assigned to the other.
bool wt_heap_same_shape(const wt_heap *a, const wt_heap *b);
void wt_heap_assign(wt_heap *to, const wt_heap *from);

#endif
