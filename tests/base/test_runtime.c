// The runtime, and defs from older and newer programs.
#include "support/support.h"

#include "base/runtime.h"

static void missing_hooks_get_defaults(void **state) {
    (void)state;
    wits_runtime *runtime;
    assert_ok(wits_runtime_create(NULL, &runtime));
    assert_true(runtime->allocator.resize && runtime->files.read && !runtime->log.report);
    wits_runtime_destroy(runtime);
    wits_runtime_destroy(NULL);
    assert_string_equal(wits_version(), WITS_VERSION);
}

static void an_older_def_is_read_only_as_far_as_it_goes(void **state) {
    test_host *host = *state;
    wits_runtime_def def = wits_runtime_defaults();
    def.size = offsetof(wits_runtime_def, log);
    def.allocator = host->allocator;
    def.log = host->runtime->log;
    wits_runtime *runtime;
    assert_ok(wits_runtime_create(&def, &runtime));
    assert_ptr_equal(runtime->allocator.context, host);
    assert_true(!runtime->log.report);
    wits_runtime_destroy(runtime);
}

static void a_failed_creation_leaves_no_runtime(void **state) {
    test_host *host = *state;
    assert_int_equal(wits_runtime_create(NULL, NULL), WITS_ERROR_ARGUMENT);
    wits_runtime_def def = wits_runtime_defaults();
    def.allocator = host->allocator;
    host->fail_at = host->allocations + 1;
    static const struct {
        uint32_t size;
        wits_status status;
    } cases[] = {{0, WITS_ERROR_ARGUMENT},
                 {sizeof def + 8, WITS_ERROR_ARGUMENT},
                 {sizeof def, WITS_ERROR_MEMORY}};
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        def.size = cases[i].size;
        wits_runtime *runtime = host->runtime;
        assert_int_equal(wits_runtime_create(&def, &runtime), cases[i].status);
        assert_null(runtime);
    }
}

static void each_status_has_its_own_text(void **state) {
    (void)state;
    for (int status = WITS_OK; status <= WITS_ERROR_STALE; status++) {
        const char *text = wits_status_text((wits_status)status);
        assert_string_not_equal(text, wits_status_text((wits_status)1000));
        for (int earlier = WITS_OK; earlier < status; earlier++) {
            assert_string_not_equal(text, wits_status_text((wits_status)earlier));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(missing_hooks_get_defaults),
        test_with_host(an_older_def_is_read_only_as_far_as_it_goes),
        test_with_host(a_failed_creation_leaves_no_runtime),
        cmocka_unit_test(each_status_has_its_own_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
