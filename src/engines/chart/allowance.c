#include "engines/chart/allowance.h"

static void *resize(void *context, void *block, size_t old_size, size_t new_size) {
    wt_chart_allowance *allowance = context;
    wt_heap *heap = allowance->heap;
    if (heap && new_size > old_size &&
        new_size - old_size > heap->cap - WT_MIN(heap->live, heap->cap)) {
        allowance->refusal = WITS_ERROR_LIMIT;
        return NULL;
    }
    void *moved = allowance->host->resize(allowance->host->context, block, old_size, new_size);
    if (new_size && !moved) {
        allowance->refusal = WITS_ERROR_MEMORY;
        return NULL;
    }
    allowance->used += new_size - old_size;
    if (heap) {
        heap->live += (uint32_t)(new_size - old_size);
    }
    return moved;
}

wits_allocator wt_chart_allowance_allocator(wt_chart_allowance *allowance) {
    return (wits_allocator){resize, allowance};
}
