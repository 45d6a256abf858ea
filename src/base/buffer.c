#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/text.h"

wt_buffer wt_buffer_in(char *storage, size_t capacity) {
    storage[0] = '\0';
    return (wt_buffer){.bytes = storage, .capacity = capacity};
}

void wt_buffer_free(wt_buffer *buffer) {
    if (buffer->allocator) {
        wt_free(buffer->allocator, buffer->bytes, buffer->capacity);
        *buffer = wt_buffer_make(buffer->allocator);
    }
}

// Always leaves room for a terminator.
static bool make_room(wt_buffer *buffer, size_t size) {
    if (buffer->failed) {
        return false;
    }
    if (size < buffer->capacity - buffer->size) {
        return true;
    }
    const wits_allocator *allocator = buffer->allocator;
    if (allocator && size < SIZE_MAX / 4 && buffer->capacity < SIZE_MAX / 4) {
        size_t capacity = WT_MAX(buffer->capacity * 2, buffer->size + size + 64);
        char *bytes =
            allocator->resize(allocator->context, buffer->bytes, buffer->capacity, capacity);
        if (bytes) {
            buffer->bytes = bytes;
            buffer->capacity = capacity;
            return true;
        }
    }
    buffer->failed = true;
    return false;
}

void *wt_buffer_extend(wt_buffer *buffer, size_t size) {
    if (!make_room(buffer, size)) {
        return NULL;
    }
    buffer->size += size;
    return buffer->bytes + buffer->size - size;
}

static bool has_fixed_storage(const wt_buffer *buffer) {
    return !buffer->allocator && buffer->bytes;
}

static void keep_what_fitted(wt_buffer *buffer) {
    buffer->size = wt_utf8_whole_length(buffer->bytes, buffer->capacity - 1);
}

void wt_buffer_add(wt_buffer *buffer, const void *bytes, size_t size) {
    if (buffer->failed || size == 0) {
        return;
    }
    void *place = wt_buffer_extend(buffer, size);
    if (place) {
        memcpy(place, bytes, size);
    } else if (has_fixed_storage(buffer)) {
        memcpy(buffer->bytes + buffer->size, bytes, buffer->capacity - 1 - buffer->size);
        keep_what_fitted(buffer);
    }
}

void wt_buffer_add_string(wt_buffer *buffer, const char *text) {
    wt_buffer_add(buffer, text, strlen(text));
}

void wt_buffer_printf(wt_buffer *buffer, const char *format, ...) {
    if (buffer->failed) {
        return;
    }
    va_list args;
    va_start(args, format);
    int length = vsnprintf(NULL, 0, format, args);
    va_end(args);
    size_t start = buffer->size;
    bool fits = length >= 0 && wt_buffer_extend(buffer, (size_t)length);
    buffer->failed = !fits;
    if (fits || (length >= 0 && has_fixed_storage(buffer))) {
        va_start(args, format);
        vsnprintf(buffer->bytes + start, buffer->capacity - start, format, args);
        va_end(args);
        if (!fits) {
            keep_what_fitted(buffer);
        }
    }
}

const char *wt_buffer_text(wt_buffer *buffer) {
    if (!buffer->bytes) {
        return "";
    }
    buffer->bytes[buffer->size] = '\0';
    return buffer->bytes;
}

static bool write_to_buffer(void *context, const void *bytes, size_t size) {
    wt_buffer *buffer = context;
    wt_buffer_add(buffer, bytes, size);
    return !buffer->failed;
}

wits_sink wt_buffer_sink(wt_buffer *buffer) {
    return (wits_sink){write_to_buffer, buffer};
}

wits_status wt_buffer_pour(wt_buffer *buffer, wits_sink sink) {
    wits_status status = buffer->failed                                         ? WITS_ERROR_MEMORY
                         : wt_write(sink, wt_buffer_text(buffer), buffer->size) ? WITS_OK
                                                                                : WITS_ERROR_FILE;
    wt_buffer_free(buffer);
    return status;
}

static bool write_to_stream(void *context, const void *bytes, size_t size) {
    return size == 0 || fwrite(bytes, 1, size, context) == size;
}

wits_sink wt_stream_sink(void *stream) {
    return (wits_sink){write_to_stream, stream};
}
