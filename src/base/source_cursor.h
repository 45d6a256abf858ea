// Many offsets of a source as offsets in its file, in one pass if they come in order.
#ifndef WT_SOURCE_CURSOR_H
#define WT_SOURCE_CURSOR_H

#include "base/source.h"

// Zeroed, it is at the start.
typedef struct wt_source_cursor {
    size_t decoded;
    size_t original;
} wt_source_cursor;

// Moves the cursor to `offset`, and gives what wt_source_original_offset would.
size_t wt_source_seek(const wt_source *source, wt_source_cursor *cursor, uint32_t offset);

#endif
