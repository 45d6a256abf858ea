// Allocation through the host's hook, and growable arrays.
#ifndef WT_MEMORY_H
#define WT_MEMORY_H

#include <wits/base.h>

#include "base/compiler.h"

wits_allocator wt_system_allocator(void);

// Both return NULL on failure. wt_calloc zeroes, and checks the product for overflow.
void *wt_alloc(const wits_allocator *allocator, size_t size);
void *wt_calloc(const wits_allocator *allocator, size_t count, size_t size);
void wt_free(const wits_allocator *allocator, void *block, size_t size);

char *wt_copy_string(const wits_allocator *allocator, const char *text);
void wt_free_string(const wits_allocator *allocator, char *text);

// A growable array, empty when zeroed: `WT_ARRAY(int) scores = {0};`
#define WT_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type cannot be bracketed */          \
        uint32_t count;                                                                            \
        uint32_t capacity;                                                                         \
    }

#define WT_ITEM_SIZE(array) sizeof(*(array)->items) /* NOLINT(bugprone-sizeof-expression) */

// These give false, and change nothing, when memory runs out.
#define WT_RESERVE(allocator, array, wanted)                                                       \
    ((size_t)(wanted) <= (array)->capacity ||                                                      \
     wt_array_grow(allocator, &(array)->items, &(array)->capacity, wanted, WT_ITEM_SIZE(array)))
#define WT_PUSH(allocator, array, item)                                                            \
    (WT_RESERVE(allocator, array, (size_t)(array)->count + 1) &&                                   \
     ((array)->items[(array)->count] = (item), ++(array)->count > 0))

#define WT_FREE_ARRAY(allocator, array)                                                            \
    (wt_free(allocator, (array)->items, (array)->capacity * WT_ITEM_SIZE(array)),                  \
     (array)->items = NULL, (array)->count = (array)->capacity = 0)

// `items` is the address of the array's pointer.
bool wt_array_grow(const wits_allocator *allocator, void *items, uint32_t *capacity, size_t wanted,
                   size_t item_size);

#endif
