// SHA-256, as FIPS 180-4 defines it.
#include "tournament/digest.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

// The fractions of the cube roots of the first primes.
static const uint32_t round_constants[64] = {
    0x428A2F98, 0x71374491, 0xB5C0FBCF, 0xE9B5DBA5, 0x3956C25B, 0x59F111F1, 0x923F82A4, 0xAB1C5ED5,
    0xD807AA98, 0x12835B01, 0x243185BE, 0x550C7DC3, 0x72BE5D74, 0x80DEB1FE, 0x9BDC06A7, 0xC19BF174,
    0xE49B69C1, 0xEFBE4786, 0x0FC19DC6, 0x240CA1CC, 0x2DE92C6F, 0x4A7484AA, 0x5CB0A9DC, 0x76F988DA,
    0x983E5152, 0xA831C66D, 0xB00327C8, 0xBF597FC7, 0xC6E00BF3, 0xD5A79147, 0x06CA6351, 0x14292967,
    0x27B70A85, 0x2E1B2138, 0x4D2C6DFC, 0x53380D13, 0x650A7354, 0x766A0ABB, 0x81C2C92E, 0x92722C85,
    0xA2BFE8A1, 0xA81A664B, 0xC24B8B70, 0xC76C51A3, 0xD192E819, 0xD6990624, 0xF40E3585, 0x106AA070,
    0x19A4C116, 0x1E376C08, 0x2748774C, 0x34B0BCB5, 0x391C0CB3, 0x4ED8AA4A, 0x5B9CCA4F, 0x682E6FF3,
    0x748F82EE, 0x78A5636F, 0x84C87814, 0x8CC70208, 0x90BEFFFA, 0xA4506CEB, 0xBEF9A3F7, 0xC67178F2};

wt_digester wt_digester_make(void) {
    // The fractions of their square roots.
    return (wt_digester){.state = {0x6A09E667, 0xBB67AE85, 0x3C6EF372, 0xA54FF53A, 0x510E527F,
                                   0x9B05688C, 0x1F83D9AB, 0x5BE0CD19}};
}

static uint32_t rotate(uint32_t word, int bits) {
    return word >> bits | word << (32 - bits);
}

static void expand(const uint8_t *block, uint32_t *words) {
    for (size_t i = 0; i < 16; i++, block += 4) {
        words[i] = (uint32_t)block[0] << 24 | (uint32_t)block[1] << 16 | (uint32_t)block[2] << 8 |
                   block[3];
    }
    for (size_t i = 16; i < 64; i++) {
        uint32_t far = words[i - 15];
        uint32_t near = words[i - 2];
        words[i] = words[i - 16] + (rotate(far, 7) ^ rotate(far, 18) ^ far >> 3) + words[i - 7] +
                   (rotate(near, 17) ^ rotate(near, 19) ^ near >> 10);
    }
}

static void compress(wt_digester *digester) {
    uint32_t words[64];
    uint32_t work[8];
    expand(digester->block, words);
    memcpy(work, digester->state, sizeof work);
    for (size_t i = 0; i < 64; i++) {
        uint32_t a = work[0];
        uint32_t e = work[4];
        uint32_t choice = (e & work[5]) ^ (~e & work[6]);
        uint32_t majority = (a & work[1]) ^ (a & work[2]) ^ (work[1] & work[2]);
        uint32_t sum = work[7] + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + choice +
                       round_constants[i] + words[i];
        memmove(work + 1, work, 7 * sizeof *work);
        work[4] += sum;
        work[0] = sum + (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + majority;
    }
    for (size_t i = 0; i < 8; i++) {
        digester->state[i] += work[i];
    }
}

void wt_digester_add(wt_digester *digester, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        digester->block[digester->size++ % 64] = ((const uint8_t *)bytes)[i];
        if (digester->size % 64 == 0) {
            compress(digester);
        }
    }
}

void wt_digester_add_number(wt_digester *digester, uint64_t number) {
    for (int shift = 56; shift >= 0; shift -= 8) {
        wt_digester_add(digester, &(uint8_t){(uint8_t)(number >> shift)}, 1);
    }
}

void wt_digester_add_text(wt_digester *digester, const char *text) {
    wt_digester_add(digester, text, strlen(text) + 1);
}

wt_digest wt_digester_finish(wt_digester *digester) {
    uint64_t bits = digester->size * 8;
    wt_digester_add(digester, "\x80", 1);
    while (digester->size % 64 != 56) {
        wt_digester_add(digester, "", 1);
    }
    wt_digester_add_number(digester, bits);
    wt_digest digest;
    for (size_t i = 0; i < 4; i++) {
        snprintf(digest.hex + 8 * i, 9, "%08" PRIx32, digester->state[i]);
    }
    return digest;
}

wt_digest wt_digest_of(const void *bytes, size_t size) {
    wt_digester digester = wt_digester_make();
    wt_digester_add(&digester, bytes, size);
    return wt_digester_finish(&digester);
}

uint64_t wt_digest_number(const wt_digest *digest) {
    char half[17] = {0};
    memcpy(half, digest->hex, 16);
    return strtoull(half, NULL, 16);
}
