// A table from names to numbers, empty when zeroed. It borrows the names.
#ifndef WT_NAMES_H
#define WT_NAMES_H

#include "base/memory.h"

typedef struct wt_names {
    struct wt_name_entry *entries;
    uint32_t capacity; // A power of two.
    uint32_t count;
} wt_names;

void wt_names_free(wt_names *names, const wits_allocator *allocator);

// Returns WITS_NONE if the name is absent.
uint32_t wt_names_find(const wt_names *names, const char *name, size_t length);

// Adds or replaces. It cannot fail for the first `count` names after reserving that many.
bool wt_names_put(wt_names *names, const wits_allocator *allocator, const char *name, size_t length,
                  uint32_t value);
bool wt_names_reserve(wt_names *names, const wits_allocator *allocator, uint32_t count);

void wt_names_remove(wt_names *names, const char *name, size_t length);

#endif
