// Packs the answers for a run of steps. Their text mostly repeats and their numbers mostly drift,
// so each distinct piece of text is kept once, and each number as its change. The protocol's page
// gives the form.
#ifndef WT_SERIES_H
#define WT_SERIES_H

#include "base/buffer.h"
#include "base/names.h"
#include "base/region.h"
#include "toolkit/json.h"

typedef WT_ARRAY(int64_t) wt_millionths;

typedef struct wt_piece {
    const char *text; // With a mark in place of each number.
    uint32_t width;   // How many those are.
    wt_millionths numbers;
} wt_piece;

typedef struct wt_piece_use {
    uint32_t piece;
    uint32_t first_number;
} wt_piece_use;

typedef struct wt_series {
    wt_region region;
    wt_names indices; // Of the pieces, by their lane and text.
    WT_ARRAY(wt_piece) pieces;
    wt_buffer steps;
    wt_buffer text;              // Of the piece being built,
    wt_millionths numbers;       // and its numbers.
    json_t *last;                // The latest answer,
    WT_ARRAY(wt_piece_use) uses; // and what it was cut into.
} wt_series;

wt_series wt_series_make(const wits_allocator *allocator);
void wt_series_free(wt_series *series);

// It keeps a reference to the answer, which must not change. The same one again costs little.
void wt_series_add(wt_series *series, json_t *answer);

// If memory ran out at any time, `json` is marked as failed.
void wt_series_write(const wt_series *series, wt_buffer *json);

#endif
