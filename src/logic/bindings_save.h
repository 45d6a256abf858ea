// Bindings as a term, and the checks that make it safe to keep places in those that were loaded.
#ifndef WT_BINDINGS_SAVE_H
#define WT_BINDINGS_SAVE_H

#include "logic/unify.h"

// Appends the fields `items` and `trail`. Nothing is resolved, so every position stays good, and
// sharing and cycles are kept.
void wt_bindings_save(const wt_bindings *bindings, wt_builder *out);

// What lies where in loaded bindings.
typedef struct wt_bindings_map {
    wt_bindings_mark end;
    const wt_cell *places; // For each cell, and for the top.
    const wt_cell *reach;  // For each length of the trail, the least top that holds all it links.
} wt_bindings_map;

// Reads those fields of `record` into empty bindings, trusting nothing. The map lies in `scratch`.
// Fails with WITS_ERROR_INPUT or the status of `scratch`.
wits_status wt_bindings_load(wt_bindings *bindings, wt_term record, wt_builder *scratch,
                             wt_bindings_map *map);

// Whether undoing to the mark would leave nothing that refers past it.
bool wt_map_has_mark(const wt_bindings_map *map, wt_bindings_mark mark);

// Whether a term starts there that no binding or undoing can change.
bool wt_map_has_term(const wt_bindings_map *map, uint32_t position);

// Whether `count` variables from `base` are there.
bool wt_map_has_variables(const wt_bindings_map *map, uint32_t base, uint32_t count);

// Whether each variable in a term is one of those below `top`, or of the `fresh` to come after.
bool wt_map_covers(const wt_bindings_map *map, wt_term term, uint32_t top, uint32_t fresh);

#endif
