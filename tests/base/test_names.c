// The table of names, against a plain array.
#include "support/support.h"

#include <stdio.h>

#include "base/names.h"
#include "base/random.h"

enum {
    NAME_COUNT = 90
};

static wits_status shuffle_names(void *context) {
    const wits_allocator *allocator = context;
    char texts[NAME_COUNT][8];
    uint32_t expected[NAME_COUNT];
    for (int i = 0; i < NAME_COUNT; i++) {
        snprintf(texts[i], sizeof texts[i], "%.0d", i); // The first is empty.
        expected[i] = WITS_NONE;
    }
    wt_random random = wt_random_make(1, 0);
    wt_names names = {0};
    bool ok = true;
    for (uint32_t step = 0; ok && step < 3000; step++) {
        uint32_t at = wt_random_below(&random, NAME_COUNT);
        if (wt_random_below(&random, 2)) {
            ok = wt_names_put(&names, allocator, texts[at], strlen(texts[at]), step);
            expected[at] = ok ? step : expected[at];
        } else {
            wt_names_remove(&names, texts[at], strlen(texts[at]));
            expected[at] = WITS_NONE;
        }
        uint32_t count = 0;
        for (int i = 0; i < NAME_COUNT; i++) {
            assert_int_equal(wt_names_find(&names, texts[i], strlen(texts[i])), expected[i]);
            count += expected[i] != WITS_NONE;
        }
        assert_int_equal(names.count, count);
    }
    wt_names_free(&names, allocator);
    return ok ? WITS_OK : WITS_ERROR_MEMORY;
}

static void the_table_matches_an_array_through_any_edits(void **state) {
    test_host *host = *state;
    test_each_allocation_failing(host, shuffle_names, &host->allocator);
}

static void reserved_names_need_no_memory_even_when_replaced(void **state) {
    test_host *host = *state;
    wt_names names = {0};
    assert_true(wt_names_reserve(&names, &host->allocator, 6));
    host->fail_at = host->allocations + 1;
    for (uint32_t i = 0; i < 12; i++) {
        assert_true(wt_names_put(&names, &host->allocator, "health", 1 + i % 6, i));
    }
    assert_int_equal(names.count, 6);
    assert_int_equal(wt_names_find(&names, "heal", 4), 9);
    wt_names_free(&names, &host->allocator);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_host(the_table_matches_an_array_through_any_edits),
        test_with_host(reserved_names_need_no_memory_even_when_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
