// The contents of a chunk as one zstd frame. A build without zstd stores them as they are, in a
// frame that every build can read.
#ifndef WT_COMPRESSION_H
#define WT_COMPRESSION_H

#include "base/buffer.h"

// The most that a frame of this many bytes can take, whichever build wrote it.
static inline size_t wt_compressed_bound(size_t size) {
    return size + size / 128 + 128;
}

// `frame` has room for the bound. Returns its size, or 0 if memory ran out.
size_t wt_compress(void *frame, const void *bytes, size_t size, int level);

// Fills the empty `contents`, which must come to `size` bytes. It grows as bytes really come, so a
// false size cannot cause a large allocation. WITS_ERROR_INPUT means damage, and
// WITS_ERROR_NOT_FOUND that the frame needs zstd.
wits_status wt_decompress(const void *frame, size_t frame_size, size_t size, wt_buffer *contents);

#endif
