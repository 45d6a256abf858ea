#include "toolkit/base64.h"

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";

void wt_base64_encode(wt_buffer *text, const void *bytes, size_t size) {
    const unsigned char *from = bytes;
    for (size_t at = 0; at < size; at += 3) {
        size_t count = WT_MIN(size - at, 3);
        uint32_t bits = 0;
        for (size_t i = 0; i < count; i++) {
            bits |= (uint32_t)from[at + i] << (16 - 8 * i);
        }
        char group[4];
        for (size_t i = 0; i < sizeof group; i++) {
            group[i] = digits[i <= count ? bits >> (18 - 6 * i) & 63 : 64];
        }
        wt_buffer_add(text, group, sizeof group);
    }
}

bool wt_base64_decode(const char *text, size_t length, char *bytes, size_t *size) {
    while (length > 0 && text[length - 1] == '=') {
        length--;
    }
    uint32_t bits = 0;
    uint32_t held = 0;
    *size = 0;
    for (size_t at = 0; at < length; at++) {
        const char *digit = memchr(digits, text[at], 64);
        if (!digit) {
            return false;
        }
        bits = bits << 6 | (uint32_t)(digit - digits);
        held += 6;
        if (held >= 8) {
            held -= 8;
            bytes[(*size)++] = (char)(bits >> held & 0xFF);
        }
    }
    return true;
}
