// Names for contents: the first half of a SHA-256. Nobody can forge one, or guess what is behind
// it.
#ifndef WT_DIGEST_H
#define WT_DIGEST_H

#include <wits/base.h>

typedef struct wt_digest {
    char hex[33];
} wt_digest;

// Start with wt_digester_make.
typedef struct wt_digester {
    uint32_t state[8];
    uint8_t block[64];
    uint64_t size;
} wt_digester;

wt_digester wt_digester_make(void);
void wt_digester_add(wt_digester *digester, const void *bytes, size_t size);
wt_digest wt_digester_finish(wt_digester *digester);

// These add one field, in such a way that no two lists of fields run together alike.
void wt_digester_add_number(wt_digester *digester, uint64_t number);
void wt_digester_add_text(wt_digester *digester, const char *text);

wt_digest wt_digest_of(const void *bytes, size_t size);

// Its first 64 bits.
uint64_t wt_digest_number(const wt_digest *digest);

static inline bool wt_digest_is(const wt_digest *digest, const wt_digest *other) {
    return strcmp(digest->hex, other->hex) == 0;
}

#endif
