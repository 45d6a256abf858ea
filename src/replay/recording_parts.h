// A wt_recording from inside: where its brains and pages come from, be it a file or a journal.
#ifndef WT_RECORDING_PARTS_H
#define WT_RECORDING_PARTS_H

#include "replay/journal.h"
#include "replay/records.h"

// A place in one agent's page, from which later steps are read without going back.
typedef struct wt_bookmark {
    wt_diary_reader reader;
    bool is_set;
    uint32_t agent;
    uint32_t first_step; // Of the chunk.
    size_t offset;
} wt_bookmark;

// A chunk of thoughts that has been decompressed.
typedef struct wt_open_chunk {
    wt_buffer contents;
    uint32_t first_step; // Or WITS_NONE.
} wt_open_chunk;

enum {
    WT_BOOKMARKS = 64
};

struct wt_recording {
    const wits_allocator *allocator;
    wits_recorder *journal;      // Either this,
    const wt_chunk_reader *file; // or this with the three lists that come of it.
    wt_chunk_list thought_chunks;
    wt_chunk_list brain_chunks;
    WT_ARRAY(wt_recorded_agent) cast;
    wt_chunk_reader own_file;
    FILE *stream; // Or NULL.

    wt_region region;
    WT_ARRAY(const struct wt_recorded_brain *) brains; // NULL until each is needed.
    wt_open_chunk open_chunks[2]; // Odd and even, since a run of steps often lies across two.
    wt_bookmark bookmarks[WT_BOOKMARKS + 1]; // The last is the crowd's.
    wt_region answer;                        // What the caller was last given.
};

// The chunks of thoughts, oldest first. A journal's last may still be growing.
uint32_t wt_recording_chunk_count(const wt_recording *recording);
const wt_chunk *wt_recording_chunk(const wt_recording *recording, uint32_t index);

// It lasts until the next call. WITS_ERROR_NOT_FOUND if the agent has none in that chunk.
wits_status wt_recording_page(wt_recording *recording, uint32_t chunk, uint32_t agent,
                              wt_blob *page);

// Reports damage in a chunk, and returns WITS_ERROR_INPUT.
wits_status wt_recording_damaged(const wt_recording *recording, const wt_chunk *chunk);

#endif
