// Text files as people save them, decoded to UTF-8 with LF line ends.
#ifndef WT_SOURCE_H
#define WT_SOURCE_H

#include "base/buffer.h"
#include "base/region.h"
#include "base/runtime.h"

#define WT_LARGEST_SOURCE ((size_t)256 << 20)

typedef struct wt_source {
    const char *path;
    const char *text; // Ends in NUL, and holds no other.
    uint32_t length;
    const uint32_t *line_starts;
    uint32_t line_count;  // A final newline starts one more, empty line.
    const char *original; // The bytes as they were loaded.
    size_t original_size;
} wt_source;

// Reads a file as it is, telling nobody of a failure.
wits_status wt_read_file(const wits_file_hook *files, const char *path, wt_buffer *bytes);

// The same for a file that another names or implies. Its extension may be in the other letter case,
// as on Windows and macOS, and then `path` is changed to match.
wits_status wt_read_named_file(const wits_file_hook *files, wt_buffer *path, wt_buffer *bytes);

// Both keep everything in `region`, and tell `log` about any failure but lack of memory.
wits_status wt_source_decode(wt_source *source, wt_region *region, const char *path,
                             const void *bytes, size_t size, wits_log log);
wits_status wt_source_read(wt_source *source, wt_region *region, const wits_file_hook *files,
                           const char *path, wits_log log);

// For a caller that says itself where a missing file was named: `log` hears only of its contents.
wits_status wt_source_read_named(wt_source *source, wt_region *region, const wits_file_hook *files,
                                 wt_buffer *path, wits_log log);

// Line `index`, from 0, without its newline.
wits_span wt_source_line(const wt_source *source, uint32_t index);

// Both count from 1, and columns count characters.
typedef struct wt_position {
    uint32_t line;
    uint32_t column;
} wt_position;

wt_position wt_source_position(const wt_source *source, uint32_t offset);

// The same, but quick along one long line if `known` is the position of an earlier offset.
wt_position wt_source_position_after(const wt_source *source, uint32_t offset, uint32_t earlier,
                                     wt_position known);

size_t wt_source_original_offset(const wt_source *source, uint32_t offset);

// Cuts the next run of non-blanks from the front of `rest`. It is empty if there is none.
wits_span wt_source_next_word(const wt_source *source, wits_span *rest);

// For printf's "%.*s". It cuts a long span short, so that a message stays readable.
#define WT_SPAN_ARGS(source, span)                                                                 \
    wt_source_quoted_length(source, span), (source)->text + (span).begin

int wt_source_quoted_length(const wt_source *source, wits_span span);

#endif
