#include "base/names.h"

#include "base/hash.h"

struct wt_name_entry {
    const char *name; // NULL in a free entry.
    uint32_t length;
    uint32_t hash;
    uint32_t value;
};

void wt_names_free(wt_names *names, const wits_allocator *allocator) {
    wt_free(allocator, names->entries, names->capacity * sizeof *names->entries);
    *names = (wt_names){0};
}

static struct wt_name_entry entry_for(const char *name, size_t length, uint32_t value) {
    return (struct wt_name_entry){name, (uint32_t)length, (uint32_t)wt_hash_bytes(0, name, length),
                                  value};
}

// The entry that holds the name, or the free one where it would go.
static struct wt_name_entry *probe(const wt_names *names, struct wt_name_entry wanted) {
    uint32_t mask = names->capacity - 1;
    for (uint32_t at = wanted.hash & mask;; at = (at + 1) & mask) {
        struct wt_name_entry *entry = &names->entries[at];
        if (!entry->name || (entry->hash == wanted.hash && entry->length == wanted.length &&
                             memcmp(entry->name, wanted.name, wanted.length) == 0)) {
            return entry;
        }
    }
}

uint32_t wt_names_find(const wt_names *names, const char *name, size_t length) {
    if (names->count == 0) {
        return WITS_NONE;
    }
    const struct wt_name_entry *entry = probe(names, entry_for(name, length, 0));
    return entry->name ? entry->value : WITS_NONE;
}

bool wt_names_reserve(wt_names *names, const wits_allocator *allocator, uint32_t count) {
    if (count <= names->capacity / 4 * 3) {
        return true;
    }
    if (count > 1U << 30) {
        return false;
    }
    wt_names grown = {.capacity = 8, .count = names->count};
    while (count > grown.capacity / 4 * 3) {
        grown.capacity *= 2;
    }
    grown.entries = wt_calloc(allocator, grown.capacity, sizeof *grown.entries);
    if (!grown.entries) {
        return false;
    }
    for (uint32_t i = 0; i < names->capacity; i++) {
        if (names->entries[i].name) {
            *probe(&grown, names->entries[i]) = names->entries[i];
        }
    }
    wt_names_free(names, allocator);
    *names = grown;
    return true;
}

bool wt_names_put(wt_names *names, const wits_allocator *allocator, const char *name, size_t length,
                  uint32_t value) {
    struct wt_name_entry added = entry_for(name, length, value);
    bool known = names->count > 0 && probe(names, added)->name;
    if (!known && !wt_names_reserve(names, allocator, names->count + 1)) {
        return false;
    }
    struct wt_name_entry *entry = probe(names, added);
    names->count += !entry->name;
    *entry = added;
    return true;
}

void wt_names_remove(wt_names *names, const char *name, size_t length) {
    struct wt_name_entry *entry = names->count ? probe(names, entry_for(name, length, 0)) : NULL;
    if (!entry || !entry->name) {
        return;
    }
    entry->name = NULL;
    names->count--;
    // The rest of the run may have probed past this entry, so each is placed again.
    uint32_t mask = names->capacity - 1;
    for (uint32_t at = ((uint32_t)(entry - names->entries) + 1) & mask; names->entries[at].name;
         at = (at + 1) & mask) {
        struct wt_name_entry moved = names->entries[at];
        names->entries[at].name = NULL;
        *probe(names, moved) = moved;
    }
}
