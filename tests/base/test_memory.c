// Allocation, arrays, regions and buffers.
#include "support/support.h"

#include "base/buffer.h"
#include "base/random.h"
#include "base/region.h"

static wits_status push_numbers(void *context) {
    const wits_allocator *allocator = context;
    WT_ARRAY(uint32_t) numbers = {0};
    uint32_t pushed = 0;
    while (pushed < 1000 && WT_PUSH(allocator, &numbers, pushed * 3)) {
        pushed++;
    }
    assert_int_equal(numbers.count, pushed);
    for (uint32_t i = 0; i < pushed; i++) {
        assert_int_equal(numbers.items[i], i * 3);
    }
    WT_FREE_ARRAY(allocator, &numbers);
    return pushed == 1000 ? WITS_OK : WITS_ERROR_MEMORY;
}

static void an_array_keeps_its_items_when_memory_runs_out(void **state) {
    test_host *host = *state;
    test_each_allocation_failing(host, push_numbers, &host->allocator);
}

static void impossible_sizes_never_reach_the_allocator(void **state) {
    test_host *host = *state;
    host->allocations = 0;
    assert_null(wt_calloc(&host->allocator, SIZE_MAX / 2 + 2, 2));
    WT_ARRAY(char) letters = {0};
    assert_false(WT_RESERVE(&host->allocator, &letters, UINT32_MAX));
    wt_region region = wt_region_make(&host->allocator);
    assert_null(wt_region_alloc(&region, SIZE_MAX / 2 + 2, 2));
    assert_true(region.failed);
    wt_buffer buffer = wt_buffer_make(&host->allocator);
    assert_null(wt_buffer_extend(&buffer, SIZE_MAX));
    assert_true(buffer.failed);
    assert_int_equal(host->allocations, 0);
}

static void empty_blocks_are_not_failures(void **state) {
    test_host *host = *state;
    void *block = wt_calloc(&host->allocator, 0, 8);
    assert_non_null(block);
    wt_free(&host->allocator, block, 0);
    char *text = wt_copy_string(&host->allocator, "");
    assert_string_equal(text, "");
    wt_free_string(&host->allocator, text);
    wt_region region = wt_region_make(&host->allocator);
    assert_non_null(wt_region_copy(&region, NULL, 0, 8));
    assert_string_equal(wt_region_text(&region, NULL, 0), "");
    wt_region_free(&region);
}

static void region_blocks_are_zeroed_aligned_and_apart(void **state) {
    test_host *host = *state;
    wt_random random = wt_random_make(1, 0);
    wt_region region = wt_region_make(&host->allocator);
    unsigned char *blocks[200];
    uint32_t sizes[WT_COUNT(blocks)];
    for (size_t i = 0; i < WT_COUNT(blocks); i++) {
        sizes[i] = i == 100 ? 300000 : wt_random_below(&random, 700);
        blocks[i] = WT_NEW(&region, unsigned char, sizes[i]);
        assert_non_null(blocks[i]);
        assert_int_equal((uintptr_t)blocks[i] % 8, 0);
        for (size_t at = 0; at < sizes[i]; at++) {
            assert_int_equal(blocks[i][at], 0);
            blocks[i][at] = (unsigned char)(i + 1);
        }
    }
    for (size_t i = 0; i < WT_COUNT(blocks); i++) {
        for (size_t at = 0; at < sizes[i]; at++) {
            assert_int_equal(blocks[i][at], i + 1);
        }
    }
    wt_region_free(&region);
}

static void a_region_remembers_a_failure(void **state) {
    test_host *host = *state;
    wt_region region = wt_region_make(&host->allocator);
    host->fail_at = host->allocations + 1;
    assert_null(wt_region_string(&region, "lost"));
    assert_string_equal(wt_region_text(&region, "kept whole", 4), "kept");
    assert_true(region.failed);
    wt_region_free(&region);
    assert_false(region.failed);
}

static wits_status write_lines(void *context) {
    wt_buffer buffer = wt_buffer_make(context);
    assert_string_equal(wt_buffer_text(&buffer), "");
    for (int i = 0; i < 100; i++) {
        wt_buffer_printf(&buffer, "%03d", i);
        wt_write_string(wt_buffer_sink(&buffer), "\n");
    }
    // After a failure nothing more is taken, so the text has no gaps.
    const char *text = wt_buffer_text(&buffer);
    for (size_t line = 0; line < buffer.size / 4; line++) {
        assert_int_equal(text[line * 4 + 2], '0' + line % 10);
    }
    bool failed = buffer.failed;
    assert_int_equal(strlen(text) < 400, failed);
    wt_buffer_free(&buffer);
    return failed ? WITS_ERROR_MEMORY : WITS_OK;
}

static void a_buffer_grows_or_stays_failed(void **state) {
    test_host *host = *state;
    test_each_allocation_failing(host, write_lines, &host->allocator);
}

static void a_fixed_buffer_cuts_between_characters(void **state) {
    (void)state;
    static const char text[] = "é€😀";
    static const size_t kept[] = {0, 0, 2, 2, 2, 5, 5, 5, 5, 9};
    for (size_t i = 0; i < 2 * WT_COUNT(kept); i++) {
        char storage[WT_COUNT(kept)];
        size_t room = i / 2;
        wt_buffer buffer = wt_buffer_in(storage, room + 1);
        if (i % 2) {
            wt_buffer_add_string(&buffer, text);
        } else {
            wt_buffer_printf(&buffer, "%s", text);
        }
        assert_int_equal(buffer.failed, room < strlen(text));
        assert_int_equal(strlen(wt_buffer_text(&buffer)), kept[room]);
        assert_memory_equal(storage, text, kept[room]);
        wt_buffer_clear(&buffer);
        assert_false(buffer.failed);
        assert_string_equal(wt_buffer_text(&buffer), "");
    }
}

static void a_zeroed_buffer_takes_nothing(void **state) {
    (void)state;
    wt_buffer added = {0};
    wt_buffer formatted = {0};
    wt_buffer_add_string(&added, "lost");
    wt_buffer_printf(&formatted, "%d", 1);
    assert_true(added.failed && formatted.failed);
    assert_string_equal(wt_buffer_text(&added), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_host(an_array_keeps_its_items_when_memory_runs_out),
        test_with_host(impossible_sizes_never_reach_the_allocator),
        test_with_host(empty_blocks_are_not_failures),
        test_with_host(region_blocks_are_zeroed_aligned_and_apart),
        test_with_host(a_region_remembers_a_failure),
        test_with_host(a_buffer_grows_or_stays_failed),
        cmocka_unit_test(a_fixed_buffer_cuts_between_characters),
        cmocka_unit_test(a_zeroed_buffer_takes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
