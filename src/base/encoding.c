#include "base/encoding.h"

#include "base/buffer.h"

bool wt_put_fixed(wits_sink sink, uint64_t number, size_t width) {
    unsigned char bytes[8];
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (unsigned char)(number >> (8 * i));
    }
    return wt_write(sink, bytes, width);
}

bool wt_put_varint(wits_sink sink, uint64_t number) {
    unsigned char bytes[10];
    size_t size = 0;
    for (; number >= 0x80; number >>= 7) {
        bytes[size++] = (unsigned char)(number | 0x80);
    }
    bytes[size++] = (unsigned char)number;
    return wt_write(sink, bytes, size);
}

// The sign goes in the lowest bit, so that small negative numbers stay short.
bool wt_put_signed(wits_sink sink, int64_t number) {
    uint64_t doubled = (uint64_t)number << 1;
    return wt_put_varint(sink, number < 0 ? ~doubled : doubled);
}

bool wt_put_bytes(wits_sink sink, const void *bytes, size_t size) {
    return wt_put_varint(sink, size) && (size == 0 || wt_write(sink, bytes, size));
}

const void *wt_take(wt_decoder *decoder, uint64_t size) {
    if (decoder->failed || size > decoder->left || !decoder->at) {
        decoder->failed = true;
        return NULL;
    }
    decoder->at += size;
    decoder->left -= (size_t)size;
    return decoder->at - size;
}

uint64_t wt_get_fixed(wt_decoder *decoder, size_t width) {
    const unsigned char *bytes = wt_take(decoder, width);
    uint64_t number = 0;
    for (size_t i = 0; bytes && i < width; i++) {
        number |= (uint64_t)bytes[i] << (8 * i);
    }
    return number;
}

uint64_t wt_get_varint(wt_decoder *decoder) {
    uint64_t number = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        uint64_t byte = wt_get_fixed(decoder, 1);
        if (shift == 63 && byte > 1) {
            break;
        }
        number |= (byte & 0x7F) << shift;
        if (byte < 0x80) {
            return decoder->failed ? 0 : number;
        }
    }
    decoder->failed = true;
    return 0;
}

int64_t wt_get_signed(wt_decoder *decoder) {
    uint64_t folded = wt_get_varint(decoder);
    return folded & 1 ? -(int64_t)(folded >> 1) - 1 : (int64_t)(folded >> 1);
}

const void *wt_get_bytes(wt_decoder *decoder, size_t *size) {
    uint64_t length = wt_get_varint(decoder);
    const void *bytes = wt_take(decoder, length);
    *size = bytes ? (size_t)length : 0;
    return bytes;
}
