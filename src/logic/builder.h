// Writes terms, one part after another. Failure is sticky, so check `status` once, at the end.
#ifndef WT_BUILDER_H
#define WT_BUILDER_H

#include "base/memory.h"
#include "logic/term.h"

typedef struct wt_builder {
    const wits_allocator *allocator; // NULL if the storage is the caller's and cannot grow.
    wt_cell *cells;
    uint32_t count;
    uint32_t capacity;
    wits_status status; // _MEMORY, _LIMIT, or _ARGUMENT after an invalid value.
} wt_builder;

static inline wt_builder wt_builder_make(const wits_allocator *allocator) {
    return (wt_builder){.allocator = allocator};
}

static inline wt_builder wt_builder_in(wt_cell *cells, uint32_t capacity) {
    return (wt_builder){.cells = cells, .capacity = WT_MIN(capacity, WT_LARGEST_FIELD)};
}

static inline void wt_builder_clear(wt_builder *out) {
    out->count = 0;
    out->status = WITS_OK;
}

void wt_builder_free(wt_builder *out);
bool wt_builder_grow(wt_builder *out, size_t extra);

// Appends `count` cells for the caller to fill, or returns NULL. The cells may move.
static inline wt_cell *wt_build_cells(wt_builder *out, size_t count) {
    if (WT_UNLIKELY(count > out->capacity - out->count) && !wt_builder_grow(out, count)) {
        return NULL;
    }
    out->count += (uint32_t)count;
    return out->cells + out->count - count;
}

static inline void wt_build_cell(wt_builder *out, wt_cell cell) {
    wt_cell *place = wt_build_cells(out, 1);
    if (place) {
        *place = cell;
    }
}

static inline void wt_build_number(wt_builder *out, double number) {
    wt_build_cell(out, wt_number_cell(number));
}

// What is copied must not lie in a builder that can grow.
void wt_build_term(wt_builder *out, wt_term term);
void wt_build_value(wt_builder *out, wits_value value);
void wt_build_text(wt_builder *out, wt_tag tag, const char *text, size_t length);
void wt_build_atom(wt_builder *out, const char *name);
void wt_build_string(wt_builder *out, const char *text);
void wt_build_bits(wt_builder *out, uint64_t bits);

// Starts a branch whose parts follow, and returns the mark to pass to wt_build_end.
static inline uint32_t wt_build_branch(wt_builder *out, wt_tag tag) {
    uint32_t mark = out->count;
    wt_build_cell(out, WT_CELL(tag, 0, 0));
    return mark;
}

// Starts `name(`. With no arguments it ends up an atom.
uint32_t wt_build_compound(wt_builder *out, const char *name);
void wt_build_end(wt_builder *out, uint32_t mark);

// A list starts with `mark = out->count`. Each item follows a call of wt_build_item.
static inline void wt_build_item(wt_builder *out) {
    wt_build_branch(out, WT_CONS);
}
void wt_build_end_list(wt_builder *out, uint32_t mark);
// The same when a tail was written in place of the last `[]`.
void wt_build_end_tail(wt_builder *out, uint32_t mark);

void wt_build_values(wt_builder *out, const wits_value *items, uint32_t count);

// Fields of a record, as wt_field reads them.
void wt_build_count_field(wt_builder *out, const char *name, uint32_t count);
void wt_build_bits_field(wt_builder *out, const char *name, uint64_t bits);
void wt_build_text_field(wt_builder *out, const char *name, const char *text);
void wt_build_term_field(wt_builder *out, const char *name, wt_term term);

// Any value as a term: its own cells if it has some, or else built in `out`, which is cleared
// first. NULL on failure, with the reason in `out->status`.
wt_term wt_term_of(wits_value value, wt_builder *out);

#endif
