#include "replay/compression.h"

#include <zstd.h>
#include <zstd_errors.h>

enum {
    LARGEST_WINDOW_LOG = 24
};

size_t wt_compress(void *frame, const void *bytes, size_t size, int level) {
    size_t frame_size = ZSTD_compress(frame, wt_compressed_bound(size), bytes, size, level);
    return ZSTD_isError(frame_size) ? 0 : frame_size;
}

wits_status wt_decompress(const void *frame, size_t frame_size, size_t size, wt_buffer *contents) {
    ZSTD_DCtx *zstd = ZSTD_createDCtx();
    if (!zstd) {
        return WITS_ERROR_MEMORY;
    }
    ZSTD_DCtx_setParameter(zstd, ZSTD_d_windowLogMax, LARGEST_WINDOW_LOG);
    ZSTD_inBuffer in = {frame, frame_size, 0};
    size_t pending = 1;
    for (bool filled = true; filled && pending && !ZSTD_isError(pending);) {
        size_t room = WT_MIN(size - contents->size + 1, (size_t)1 << 17);
        ZSTD_outBuffer out = {wt_buffer_extend(contents, room), room, 0};
        if (!out.dst) {
            break;
        }
        pending = ZSTD_decompressStream(zstd, &out, &in);
        contents->size -= room - out.pos;
        filled = out.pos == room && contents->size <= size;
    }
    ZSTD_freeDCtx(zstd);
    if (contents->failed || ZSTD_getErrorCode(pending) == ZSTD_error_memory_allocation) {
        return WITS_ERROR_MEMORY;
    }
    return pending == 0 && contents->size == size ? WITS_OK : WITS_ERROR_INPUT;
}
