// Saves, as tests hold, compare and damage them.
#ifndef TEST_IMAGE_H
#define TEST_IMAGE_H

#include <wits/snapshot.h>

#include "base/hash.h"
#include "support/support.h"

typedef struct test_image {
    unsigned char bytes[16384];
    size_t size;
} test_image;

static inline void save_agent(wits_agent agent, test_image *image) {
    assert_ok(wits_agent_save(agent, image->bytes, sizeof image->bytes, &image->size));
}

static inline void save_crowd(wits_crowd *crowd, test_image *image) {
    assert_ok(wits_crowd_save(crowd, image->bytes, sizeof image->bytes, &image->size));
}

static inline wits_restore_def restore_def_for(const test_image *image) {
    wits_restore_def def = wits_restore_defaults();
    def.bytes = image->bytes;
    def.byte_count = image->size;
    return def;
}

static inline void assert_same_image(const test_image *a, const test_image *b) {
    assert_int_equal(a->size, b->size);
    assert_int_equal(memcmp(a->bytes, b->bytes, a->size), 0);
}

static inline void repair_checksum(test_image *image) {
    uint32_t checksum = wt_crc32(0, image->bytes, image->size - 4);
    for (size_t i = 0; i < 4; i++) {
        image->bytes[image->size - 4 + i] = (unsigned char)(checksum >> (8 * i));
    }
}

#endif
