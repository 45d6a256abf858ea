// A growable run of bytes or text. Failure is sticky, so check `failed` once, at the end.
#ifndef WT_BUFFER_H
#define WT_BUFFER_H

#include "base/memory.h"

typedef struct wt_buffer {
    const wits_allocator *allocator; // NULL if the storage is the caller's and cannot grow.
    char *bytes;
    size_t size;
    size_t capacity;
    bool failed;
} wt_buffer;

static inline wt_buffer wt_buffer_make(const wits_allocator *allocator) {
    return (wt_buffer){.allocator = allocator};
}

// Text that does not fit in `storage` is cut short, between characters.
wt_buffer wt_buffer_in(char *storage, size_t capacity);

static inline void wt_buffer_clear(wt_buffer *buffer) {
    buffer->size = 0;
    buffer->failed = false;
}

void wt_buffer_free(wt_buffer *buffer);

// Appends `size` bytes for the caller to fill, or returns NULL.
void *wt_buffer_extend(wt_buffer *buffer, size_t size);

void wt_buffer_add(wt_buffer *buffer, const void *bytes, size_t size);
void wt_buffer_add_string(wt_buffer *buffer, const char *text);

// Not for floating point, which printf writes by the host's locale: see base/number.h.
void wt_buffer_printf(wt_buffer *buffer, const char *format, ...) WT_PRINTF(2, 3);

// The contents with a terminator. Never NULL.
const char *wt_buffer_text(wt_buffer *buffer);

// Drops "." and "folder/.." from a path, so that one file keeps one name.
void wt_buffer_tidy_path(wt_buffer *path);

// Adds a path that a file gives, with forward slashes, as it may have been written on Windows.
void wt_buffer_add_path(wt_buffer *path, const char *name);

// Fills an empty buffer with the tidy path of the file that the one at `caller` calls `name`.
void wt_buffer_path_beside(wt_buffer *path, const char *caller, const char *name);

wits_sink wt_buffer_sink(wt_buffer *buffer);

// Hands the contents over and frees them. Fails with WITS_ERROR_MEMORY, or _FILE if `sink` refuses.
wits_status wt_buffer_pour(wt_buffer *buffer, wits_sink sink);

static inline bool wt_write(wits_sink sink, const void *bytes, size_t size) {
    return sink.write(sink.context, bytes, size);
}

static inline bool wt_write_string(wits_sink sink, const char *text) {
    return wt_write(sink, text, strlen(text));
}

// `stream` is a FILE *.
wits_sink wt_stream_sink(void *stream);

#endif
