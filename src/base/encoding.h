// The integers of our binary formats: little-endian fixed widths, and LEB128 varints.
#ifndef WT_ENCODING_H
#define WT_ENCODING_H

#include <wits/base.h>

bool wt_put_fixed(wits_sink sink, uint64_t number, size_t width);
bool wt_put_varint(wits_sink sink, uint64_t number);
bool wt_put_signed(wits_sink sink, int64_t number);

// A varint length, then the bytes.
bool wt_put_bytes(wits_sink sink, const void *bytes, size_t size);

// Reading past the end sets `failed`, which stays set, and gives zeros or NULL.
typedef struct wt_decoder {
    const unsigned char *at;
    size_t left;
    bool failed;
} wt_decoder;

static inline wt_decoder wt_decoder_make(const void *bytes, size_t size) {
    return (wt_decoder){.at = bytes, .left = size};
}

const void *wt_take(wt_decoder *decoder, uint64_t size);
uint64_t wt_get_fixed(wt_decoder *decoder, size_t width);
uint64_t wt_get_varint(wt_decoder *decoder);
int64_t wt_get_signed(wt_decoder *decoder);
const void *wt_get_bytes(wt_decoder *decoder, size_t *size);

#endif
