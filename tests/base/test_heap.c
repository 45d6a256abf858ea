// The offset heap, against a list of the blocks that should be in it.
#include "base/heap.h"
#include "base/random.h"
#include "support/support.h"

enum {
    SLOTS = 64,
    CAP = 60000
};

// The model lies in the heap's root block, so it travels with every copy.
typedef struct block {
    wt_ref ref;
    uint32_t size;
    unsigned char fill;
} block;

static wt_heap *open_heap(test_host *host) {
    return wt_heap_create(&host->allocator, SLOTS * sizeof(block), 64, CAP);
}

static void check(const wt_heap *heap) {
    const block *blocks = wt_heap_root(heap);
    size_t live = 0;
    for (const block *at = blocks; at < blocks + SLOTS; at++) {
        if (at->ref) {
            const unsigned char *bytes = wt_at(heap, at->ref);
            assert_int_equal((uintptr_t)bytes % 8, 0);
            assert_int_equal(bytes[0], at->fill);
            assert_int_equal(memcmp(bytes, bytes + 1, at->size - 1), 0);
            live += wt_heap_block_size(at->size);
        }
    }
    assert_int_equal(heap->live, live);
}

static wits_status change(wt_heap *heap, wt_random *random) {
    block *at = (block *)wt_heap_root(heap) + wt_random_below(random, SLOTS);
    if (at->ref) {
        wt_heap_free(heap, at->ref, at->size);
        at->ref = 0;
        return WITS_OK;
    }
    at->size = 1 + wt_random_below(random, 4U << wt_random_below(random, 14));
    at->fill = (unsigned char)wt_random_below(random, 256);
    bool fits = heap->live + wt_heap_block_size(at->size) <= CAP;
    wits_status status = wt_heap_alloc(heap, at->size, &at->ref);
    if (status == WITS_OK) {
        memset(wt_at(heap, at->ref), at->fill, at->size);
    }
    assert_true(fits || status == WITS_ERROR_LIMIT);
    return fits ? status : WITS_OK;
}

static void blocks_keep_their_bytes_and_count_against_the_cap(void **state) {
    for (uint64_t seed = 0; seed < 5; seed++) {
        wt_random random = wt_random_make(seed, 0);
        wt_heap *heap = open_heap(*state);
        for (int round = 0; round < 2000; round++) {
            assert_ok(change(heap, &random));
            check(heap);
        }
        assert_true(wt_heap_segment_count(heap) > 3);
        wt_heap_destroy(heap);
    }
}

static void a_copy_goes_on_as_the_original_would(void **state) {
    wt_random random = wt_random_make(9, 0);
    wt_heap *heap = open_heap(*state);
    uint32_t assigned = 0;
    for (int round = 0; round < 100; round++) {
        wt_heap *copy = wt_heap_clone(heap);
        wt_random same = random;
        for (int step = 0; step < 10; step++) {
            assert_ok(change(heap, &random));
            assert_ok(change(copy, &same));
        }
        assert_memory_equal(wt_heap_root(heap), wt_heap_root(copy), SLOTS * sizeof(block));
        assert_ok(change(copy, &same));
        if (wt_heap_same_shape(copy, heap)) {
            wt_heap_assign(copy, heap);
            assert_int_equal(copy->live, heap->live);
            assigned++;
        }
        check(copy);
        wt_heap_destroy(copy);
    }
    assert_true(assigned > 80);
    wt_heap *fresh = open_heap(*state);
    assert_false(wt_heap_same_shape(fresh, heap));
    wt_heap_destroy(fresh);
    wt_heap_destroy(heap);
}

static void a_block_wastes_less_than_a_grain_or_a_third(void **state) {
    (void)state;
    for (size_t size = 1; size < 100000; size++) {
        assert_in_range(wt_heap_block_size(size), size, WT_MAX(size + 15, size * 3 / 2));
    }
}

static wits_status grow_and_clone(void *context) {
    wt_random random = wt_random_make(1, 0);
    wt_heap *heap = open_heap(context);
    wits_status status = heap ? WITS_OK : WITS_ERROR_MEMORY;
    for (int round = 0; status == WITS_OK && round < 100; round++) {
        status = change(heap, &random);
        check(heap);
    }
    wt_heap *clone = status == WITS_OK ? wt_heap_clone(heap) : NULL;
    wt_heap_destroy(heap);
    wt_heap_destroy(clone);
    return clone ? WITS_OK : WITS_ERROR_MEMORY;
}

static void any_allocation_may_fail(void **state) {
    test_each_allocation_failing(*state, grow_and_clone, *state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_host(blocks_keep_their_bytes_and_count_against_the_cap),
        test_with_host(a_copy_goes_on_as_the_original_would),
        cmocka_unit_test(a_block_wastes_less_than_a_grain_or_a_third),
        test_with_host(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
