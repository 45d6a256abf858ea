// Tables of structs in a replay. Each row is stored as its differences from an earlier one.
#ifndef WT_RECORDS_H
#define WT_RECORDS_H

#include <wits/base.h>

#include "base/buffer.h"
#include "base/encoding.h"
#include "base/names.h"
#include "base/region.h"

typedef enum wt_column_type {
    WT_COLUMN_BOOL,
    WT_COLUMN_CHAR,
    WT_COLUMN_32,      // Signed or not, an enum, or the bits of a float.
    WT_COLUMN_64,      // The same, or the bits of a double.
    WT_COLUMN_ROUNDED, // A float, to the nearest 1/256.
    WT_COLUMN_TEXT,
    WT_COLUMN_TEXT_OR_NULL,
    WT_COLUMN_BLOB // A wt_blob.
} wt_column_type;

// A NUL follows the bytes that a reader gives.
typedef struct wt_blob {
    const char *bytes;
    size_t size;
} wt_blob;

typedef struct wt_column {
    uint32_t offset;
    wt_column_type type;
    uint32_t limit; // If it is not 0, a reader refuses this value and any above.
} wt_column;

// Columns are only ever added at the end: a reader skips those that it does not know.
// Rows of several columns that come in numbers must have a text that is never NULL.
typedef struct wt_layout {
    const wt_column *columns;
    uint32_t column_count; // At most 64.
    uint32_t row_size;
    uint32_t most_rows;
} wt_layout;

#define WT_COLUMN(owner, member, type) WT_COLUMN_UNDER(owner, member, type, 0)
#define WT_COLUMN_UNDER(owner, member, type, limit)                                                \
    { offsetof(owner, member), WT_COLUMN_##type, limit }
#define WT_LAYOUT(owner, columns, most_rows)                                                       \
    { columns, WT_COUNT(columns), sizeof(owner), most_rows }

// The numbers of a table as it was last written or read. It is empty when zeroed.
typedef WT_ARRAY(uint64_t) wt_table;

// Builds the contents of one chunk: every distinct text once, then the tables.
typedef struct wt_packer {
    wt_region region;
    wt_names numbers; // Of the texts.
    wt_buffer texts;
    wt_buffer body;
    wits_status status; // The first failure.
} wt_packer;

wt_packer wt_packer_make(const wits_allocator *allocator);
void wt_packer_free(wt_packer *packer);

// Writes a table against its previous state, and updates that. With NULL, it writes against zeros.
void wt_pack_table(wt_packer *packer, const wt_layout *layout, const void *rows, uint32_t count,
                   wt_table *previous);

// Moves all that was packed to the end of `contents`, and starts afresh.
wits_status wt_packer_finish(wt_packer *packer, wt_buffer *contents);

typedef struct wt_unpacker {
    const wits_allocator *allocator;
    wt_decoder decoder;
    WT_ARRAY(wt_blob) texts;
    bool out_of_memory;
} wt_unpacker;

// The unpacker starts zeroed, and can be opened many times. Its texts point into `contents`.
void wt_unpacker_open(wt_unpacker *unpacker, const wits_allocator *allocator,
                      const wt_buffer *contents);
void wt_unpacker_free(wt_unpacker *unpacker);

// WITS_ERROR_INPUT if anything read so far made no sense.
wits_status wt_unpacker_status(const wt_unpacker *unpacker);

// For what a reader checks itself.
static inline void wt_require(wt_unpacker *unpacker, bool sound) {
    unpacker->decoder.failed = unpacker->decoder.failed || !sound;
}

static inline bool wt_under_or_none(uint32_t index, uint32_t count) {
    return index < count || index == WITS_NONE;
}

// Reads the next state of a table.
void wt_unpack_table(wt_unpacker *unpacker, const wt_layout *layout, wt_table *table);

// Makes structs in `region` from a table's numbers. On failure there are none.
void *wt_unpack_rows(wt_unpacker *unpacker, const wt_layout *layout, const wt_table *table,
                     wt_region *region, uint32_t *count);

// Both at once, for a table that was written against zeros.
void *wt_unpack_list(wt_unpacker *unpacker, const wt_layout *layout, wt_region *region,
                     uint32_t *count);

// The same for a list of exactly one row. NULL on failure.
void *wt_unpack_one(wt_unpacker *unpacker, const wt_layout *layout, wt_region *region);

#endif
