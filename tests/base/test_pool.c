// The thread pool.
#include "base/pool.h"
#include "support/support.h"

enum {
    MOST_TASKS = 40
};

static void count_call(void *data, uint32_t index) {
    ((uint32_t *)data)[index]++;
}

static void each_task_has_run_once_when_the_call_returns(void **state) {
    test_host *host = *state;
    for (uint32_t threads = 1; threads <= 5; threads++) {
        wt_pool *pool = wt_pool_create(&host->allocator, threads);
        assert_non_null(pool);
        for (uint32_t round = 0; round < 300; round++) {
            uint32_t calls[MOST_TASKS] = {0};
            wt_pool_run(pool, count_call, calls, round % MOST_TASKS);
            for (uint32_t i = 0; i < MOST_TASKS; i++) {
                assert_int_equal(calls[i], i < round % MOST_TASKS);
            }
        }
        wt_pool_destroy(pool);
    }
}

static wits_status close_before_the_workers_are_up(void *context) {
    test_host *host = context;
    wt_pool *pool = wt_pool_create(&host->allocator, 8);
    wits_status status = pool ? WITS_OK : WITS_ERROR_MEMORY;
    wt_pool_destroy(pool);
    return status;
}

static void an_unused_or_unmade_pool_leaves_nothing(void **state) {
    test_each_allocation_failing(*state, close_before_the_workers_are_up, *state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_host(each_task_has_run_once_when_the_call_returns),
        test_with_host(an_unused_or_unmade_pool_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
