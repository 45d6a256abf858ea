// The container of a replay or a trace: a signature, checksummed zstd chunks, and an index of them.
#ifndef WT_CHUNKS_H
#define WT_CHUNKS_H

#include <stdio.h>

#include "replay/records.h"

// Like PNG's, it shows up a transfer that changed line ends or dropped the top bit.
#define WT_REPLAY_SIGNATURE "\x89WITS\r\n\x1A"

// It rises only with a change that an older reader could not skip.
#define WT_REPLAY_FORMAT 1

#define WT_CHUNK_KIND(a, b, c, d)                                                                  \
    ((uint32_t)(a) | (uint32_t)(b) << 8 | (uint32_t)(c) << 16 | (uint32_t)(d) << 24)
#define WT_CHUNK_HEADER WT_CHUNK_KIND('H', 'E', 'A', 'D')
#define WT_CHUNK_BRAIN WT_CHUNK_KIND('B', 'R', 'A', 'N')
#define WT_CHUNK_CAST WT_CHUNK_KIND('C', 'A', 'S', 'T')
#define WT_CHUNK_THOUGHTS WT_CHUNK_KIND('T', 'R', 'A', 'C')
#define WT_CHUNK_FRAMES WT_CHUNK_KIND('F', 'R', 'A', 'M')
#define WT_CHUNK_INPUTS WT_CHUNK_KIND('I', 'N', 'P', 'T')
#define WT_CHUNK_RELOAD WT_CHUNK_KIND('L', 'O', 'A', 'D')
#define WT_CHUNK_INDEX WT_CHUNK_KIND('I', 'N', 'D', 'X')

// Readers go through a chunk step by step, so a small one may not claim to hold years.
enum {
    WT_MOST_STEPS_IN_CHUNK = 1 << 12
};

typedef struct wt_chunk {
    uint32_t kind;
    uint32_t first_step;
    uint32_t step_count;
    uint64_t offset;
    wits_time first_time; // Only thoughts have these two.
    wits_time last_time;
} wt_chunk;

typedef WT_ARRAY(wt_chunk) wt_chunk_list;

typedef struct wt_chunk_writer {
    const wits_allocator *allocator;
    wits_sink sink;
    uint64_t offset;
    wt_chunk_list chunks;
    int level; // For zstd, or 0 for one that suits a file that will be shared.
} wt_chunk_writer;

// They give WITS_ERROR_FILE if the sink refuses. The writer sets a chunk's offset.
wits_status wt_chunk_write(wt_chunk_writer *writer, wt_chunk chunk, const wt_buffer *contents);
// It empties the packer.
wits_status wt_chunk_write_packed(wt_chunk_writer *writer, wt_chunk chunk, wt_packer *packer);
wits_status wt_chunk_write_index(wt_chunk_writer *writer);

// Bytes that can be read in any order.
typedef struct wt_storage {
    bool (*read)(void *context, uint64_t offset, void *bytes, size_t size);
    void *context;
    uint64_t size;
} wt_storage;

// On success, or else if it is not NULL, `context` is a FILE * for the caller to close.
wits_status wt_storage_open_file(const char *path, wits_log log, wt_storage *storage);
// The same for a file that the caller has tried to open: NULL, with errno, if that failed.
wits_status wt_storage_of_file(FILE *file, const char *path, wits_log log, wt_storage *storage);

typedef struct wt_chunk_reader {
    const wits_allocator *allocator;
    wt_storage storage;
    const char *path; // For messages.
    wits_log log;
    wt_chunk_list chunks; // Every whole one but the index, in the order of the file.
    bool cut_off;
} wt_chunk_reader;

// These tell the log of any failure but lack of memory.
wits_status wt_chunk_list_all(wt_chunk_reader *reader);
wits_status wt_chunk_read(const wt_chunk_reader *reader, const wt_chunk *chunk,
                          wt_buffer *contents);

// Opens a copy of a chunk's contents that lasts as long as `region`.
wits_status wt_chunk_open(const wt_chunk_reader *reader, const wt_chunk *chunk, wt_region *region,
                          wt_unpacker *unpacker);
// The unpacker's status, with any nonsense reported as damage.
wits_status wt_chunk_judge(const wt_chunk_reader *reader, const wt_chunk *chunk,
                           const wt_unpacker *unpacker);

// Reports damage at `offset`, and returns WITS_ERROR_INPUT.
wits_status wt_chunk_damaged(const wt_chunk_reader *reader, uint64_t offset);

#endif
