// compression.h for a build without zstd: frames of raw blocks, as RFC 8878 lays them out.
#include "replay/compression.h"

#include "base/encoding.h"

enum {
    LARGEST_BLOCK = 1 << 17,
    BLOCK_HEAD_SIZE = 3,
    LAST_BLOCK = 1,
    BLOCK_TYPE = 6, // These bits are 0 in a raw block.
    BLOCK_SIZE_SHIFT = 3
};

// The magic number, no options, and a window of one block.
static const unsigned char frame_head[] = {0x28, 0xB5, 0x2F, 0xFD, 0x00, 0x38};

size_t wt_compress(void *frame, const void *bytes, size_t size, int level) {
    (void)level;
    unsigned char *out = frame;
    memcpy(out, frame_head, sizeof frame_head);
    out += sizeof frame_head;
    size_t done = 0;
    do {
        size_t block = WT_MIN(size - done, LARGEST_BLOCK);
        size_t head = block << BLOCK_SIZE_SHIFT | (done + block == size ? LAST_BLOCK : 0);
        for (int i = 0; i < BLOCK_HEAD_SIZE; i++) {
            *out++ = (unsigned char)(head >> 8 * i);
        }
        if (block > 0) {
            memcpy(out, (const char *)bytes + done, block);
        }
        out += block;
        done += block;
    } while (done < size);
    return (size_t)(out - (unsigned char *)frame);
}

wits_status wt_decompress(const void *frame, size_t frame_size, size_t size, wt_buffer *contents) {
    if (frame_size < sizeof frame_head || memcmp(frame, frame_head, sizeof frame_head) != 0) {
        return WITS_ERROR_NOT_FOUND;
    }
    const char *bytes = frame;
    size_t at = sizeof frame_head;
    for (uint64_t head = 0; !(head & LAST_BLOCK);) {
        wt_decoder decoder = wt_decoder_make(bytes + at, frame_size - at);
        head = wt_get_fixed(&decoder, BLOCK_HEAD_SIZE);
        size_t block = (size_t)(head >> BLOCK_SIZE_SHIFT);
        if (head & BLOCK_TYPE) {
            return WITS_ERROR_NOT_FOUND;
        }
        if (decoder.failed || block > decoder.left) {
            return WITS_ERROR_INPUT;
        }
        wt_buffer_add(contents, bytes + at + BLOCK_HEAD_SIZE, block);
        at += BLOCK_HEAD_SIZE + block;
    }
    return contents->failed         ? WITS_ERROR_MEMORY
           : contents->size == size ? WITS_OK
                                    : WITS_ERROR_INPUT;
}
