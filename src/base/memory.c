#include "base/memory.h"

#include <stdlib.h>

static void *system_resize(void *context, void *block, size_t old_size, size_t new_size) {
    (void)context;
    (void)old_size;
    if (new_size == 0) {
        free(block);
        return NULL;
    }
    return realloc(block, new_size);
}

wits_allocator wt_system_allocator(void) {
    return (wits_allocator){.resize = system_resize};
}

// An empty block takes one byte, so that NULL always means failure.
void *wt_alloc(const wits_allocator *allocator, size_t size) {
    return allocator->resize(allocator->context, NULL, 0, size ? size : 1);
}

void *wt_calloc(const wits_allocator *allocator, size_t count, size_t size) {
    if (size && count > SIZE_MAX / size) {
        return NULL;
    }
    void *block = wt_alloc(allocator, count * size);
    return block ? memset(block, 0, count * size) : NULL;
}

void wt_free(const wits_allocator *allocator, void *block, size_t size) {
    if (block) {
        allocator->resize(allocator->context, block, size ? size : 1, 0);
    }
}

char *wt_copy_string(const wits_allocator *allocator, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = wt_alloc(allocator, size);
    return copy ? memcpy(copy, text, size) : NULL;
}

void wt_free_string(const wits_allocator *allocator, char *text) {
    if (text) {
        wt_free(allocator, text, strlen(text) + 1);
    }
}

bool wt_array_grow(const wits_allocator *allocator, void *items, uint32_t *capacity, size_t wanted,
                   size_t item_size) {
    size_t most = WT_MIN((size_t)UINT32_MAX - 1, SIZE_MAX / 2 / item_size);
    if (wanted > most) {
        return false;
    }
    size_t grown = (size_t)*capacity + WT_MIN(*capacity / 2 + 4, most - *capacity);
    grown = WT_MAX(grown, wanted);
    void *block;
    memcpy(&block, items, sizeof block);
    block = allocator->resize(allocator->context, block, *capacity * item_size, grown * item_size);
    if (!block) {
        return false;
    }
    memcpy(items, &block, sizeof block);
    *capacity = (uint32_t)grown;
    return true;
}
