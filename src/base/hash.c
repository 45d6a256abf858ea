#include "base/hash.h"

uint64_t wt_hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    const unsigned char *at = bytes;
    uint64_t word = 0;
    for (size_t i = 0; i < size; i++) {
        word = word << 8 | at[i];
        if (i % 8 == 7) {
            hash = wt_hash_add(hash, word);
            word = 0;
        }
    }
    return wt_hash_add(wt_hash_add(hash, word), size);
}

uint32_t wt_crc32(uint32_t crc, const void *bytes, size_t size) {
    static const uint32_t by_nibble[16] = {
        0x00000000, 0x1DB71064, 0x3B6E20C8, 0x26D930AC, 0x76DC4190, 0x6B6B51F4,
        0x4DB26158, 0x5005713C, 0xEDB88320, 0xF00F9344, 0xD6D6A3E8, 0xCB61B38C,
        0x9B64C2B0, 0x86D3D2D4, 0xA00AE278, 0xBDBDF21C,
    };
    const unsigned char *at = bytes;
    crc = ~crc;
    for (size_t i = 0; i < size; i++) {
        crc ^= at[i];
        crc = by_nibble[crc & 15] ^ (crc >> 4);
        crc = by_nibble[crc & 15] ^ (crc >> 4);
    }
    return ~crc;
}
