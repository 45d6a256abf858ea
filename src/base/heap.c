#include "base/heap.h"

enum {
    MOST_SEGMENTS = 24,
    LARGEST_SMALL = WT_HEAP_GRAIN * WT_HEAP_SMALL_CLASSES,
    LARGEST_SMALL_BITS = 8,
    LARGEST_BITS = WT_REF_OFFSET_BITS + 3,
    LARGE_CLASSES = 2 * (LARGEST_BITS - LARGEST_SMALL_BITS)
};

#define LARGEST_SEGMENT ((size_t)1 << LARGEST_BITS)

// What only a heap that has grown needs.
typedef struct heap_annex {
    char *segments[MOST_SEGMENTS]; // First, so that the heap's `segments` leads back here.
    uint32_t sizes[MOST_SEGMENTS];
    uint32_t segment_count;
    wt_ref free_large[LARGE_CLASSES];
} heap_annex;

static heap_annex *annex_of(const wt_heap *heap) {
    return heap->segments == &heap->first ? NULL : (heap_annex *)(void *)heap->segments;
}

uint32_t wt_heap_segment_count(const wt_heap *heap) {
    const heap_annex *annex = annex_of(heap);
    return annex ? annex->segment_count : 1;
}

static uint32_t segment_size(const wt_heap *heap, uint32_t segment) {
    const heap_annex *annex = annex_of(heap);
    return annex ? annex->sizes[segment] : heap->newest_size;
}

// Large blocks come in two sizes for each power of two: 384, 512, 768, 1024...
size_t wt_heap_block_size(size_t size) {
    size_t step =
        size <= LARGEST_SMALL ? WT_HEAP_GRAIN : (size_t)1 << (wt_highest_bit(size - 1) - 1);
    return (size + step - 1) & ~(step - 1);
}

// A heap that has had a large block has an annex.
static wt_ref *free_list(wt_heap *heap, size_t block_size) {
    if (block_size <= LARGEST_SMALL) {
        return &heap->free_small[block_size / WT_HEAP_GRAIN - 1];
    }
    uint32_t bits = wt_highest_bit(block_size - 1);
    size_t half = ((block_size - 1) >> (bits - 1)) & 1;
    heap_annex *annex = (heap_annex *)(void *)heap->segments;
    return &annex->free_large[(size_t)2 * (bits - LARGEST_SMALL_BITS) + half];
}

static wt_heap *make_first_segment(const wits_allocator *allocator, size_t size) {
    wt_heap *heap = size <= LARGEST_SEGMENT ? wt_alloc(allocator, size) : NULL;
    if (heap) {
        *heap = (wt_heap){.allocator = allocator,
                          .first = (char *)heap,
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
    size_t first_size = segment_size(heap, 0);
    for (uint32_t i = 1; i < wt_heap_segment_count(heap); i++) {
        wt_free(heap->allocator, heap->segments[i], segment_size(heap, i));
    }
    wt_free(heap->allocator, annex_of(heap), sizeof(heap_annex));
    wt_free(heap->allocator, heap, first_size);
}

// NULL if there is no memory for it.
static heap_annex *ensure_annex(wt_heap *heap) {
    heap_annex *annex = annex_of(heap);
    if (!annex && (annex = wt_calloc(heap->allocator, 1, sizeof *annex)) != NULL) {
        annex->segments[0] = heap->first;
        annex->sizes[0] = heap->newest_size;
        annex->segment_count = 1;
        heap->segments = annex->segments;
    }
    return annex;
}

static bool add_segment(wt_heap *heap, heap_annex *annex, size_t size) {
    char *segment = wt_alloc(heap->allocator, size);
    if (segment) {
        annex->segments[annex->segment_count] = segment;
        annex->sizes[annex->segment_count++] = heap->newest_size = (uint32_t)size;
        heap->newest_used = 0;
    }
    return segment != NULL;
}

// Each segment doubles the heap. Free blocks are never merged, so sizes that keep changing could
// grow it without reaching the cap; several times the cap therefore counts as the cap.
static wits_status grow(wt_heap *heap, size_t wanted) {
    heap_annex *annex = ensure_annex(heap);
    if (!annex) {
        return WITS_ERROR_MEMORY;
    }
    uint64_t total = 0;
    for (uint32_t i = 0; i < annex->segment_count; i++) {
        total += annex->sizes[i];
    }
    if (annex->segment_count == MOST_SEGMENTS || total > (uint64_t)heap->cap * 6 + 65536) {
        return WITS_ERROR_LIMIT;
    }
    size_t size = (size_t)WT_MIN(total, LARGEST_SEGMENT);
    return add_segment(heap, annex, WT_MAX(size, wanted)) ? WITS_OK : WITS_ERROR_MEMORY;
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
    *ref = (wt_heap_segment_count(heap) - 1) << WT_REF_OFFSET_BITS | heap->newest_used / 8;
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
    const heap_annex *of_a = annex_of(a);
    const heap_annex *of_b = annex_of(b);
    if (!of_a || !of_b) {
        return !of_a && !of_b && a->newest_size == b->newest_size;
    }
    return memcmp(of_a->sizes, of_b->sizes, sizeof of_a->sizes) == 0;
}

void wt_heap_assign(wt_heap *to, const wt_heap *from) {
    const heap_annex *source = annex_of(from);
    heap_annex *target = annex_of(to);
    memcpy(to->free_small, from->free_small, sizeof to->free_small);
    to->newest_used = from->newest_used;
    to->live = from->live;
    to->cap = from->cap;
    if (!source || !target) {
        memcpy(wt_heap_root(to), wt_heap_root(from), from->newest_used - WT_HEAP_HEADER);
        return;
    }
    memcpy(target->free_large, source->free_large, sizeof target->free_large);
    for (uint32_t i = 0; i < source->segment_count; i++) {
        size_t begin = i == 0 ? WT_HEAP_HEADER : 0;
        size_t end = i + 1 == source->segment_count ? from->newest_used : source->sizes[i];
        memcpy(target->segments[i] + begin, source->segments[i] + begin, end - begin);
    }
}

wt_heap *wt_heap_clone(const wt_heap *heap) {
    const heap_annex *source = annex_of(heap);
    wt_heap *clone = make_first_segment(heap->allocator, segment_size(heap, 0));
    heap_annex *target = clone && source ? ensure_annex(clone) : NULL;
    bool ok = clone && (!source || target);
    for (uint32_t i = 1; ok && target && i < source->segment_count; i++) {
        ok = add_segment(clone, target, source->sizes[i]);
    }
    if (!ok) {
        wt_heap_destroy(clone);
        return NULL;
    }
    wt_heap_assign(clone, heap);
    return clone;
}
