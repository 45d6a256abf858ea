// The ways in which editors save a file, look by look.
#include "program.h"

#include <stdio.h>

#include "base/runtime.h"
#include "base/source.h"
#include "toolkit/watcher.h"

static test_host host;
static wt_watcher watcher;

static wits_status read_through(const char *path) {
    wt_buffer bytes = wt_buffer_make(&host.allocator);
    wits_status status = wt_read_file(&watcher.runtime->files, path, &bytes);
    wt_buffer_free(&bytes);
    return status;
}

static int open_watcher(void **state) {
    int status = enter_folder(state);
    test_host_open(&host);
    assert_ok(wt_watcher_open(&watcher, host.runtime));
    write_file("a.lap", "old");
    assert_ok(read_through("a.lap"));
    return status;
}

static int close_watcher(void **state) {
    wt_watcher_close(&watcher);
    test_host_close(&host);
    return leave_folder(state);
}

static int count_saves(int looks) {
    int saves = 0;
    while (looks-- > 0) {
        saves += wt_watcher_look(&watcher);
    }
    return saves;
}

static void a_save_is_reported_once_it_has_stood_still(void **state) {
    (void)state;
    write_file("a.lap", "old");
    assert_int_equal(count_saves(5), 0);
    write_file("a.lap", "ne");
    assert_int_equal(count_saves(WT_SETTLING_LOOKS), 0);
    write_file("a.lap", "new");
    assert_int_equal(count_saves(WT_SETTLING_LOOKS), 0);
    assert_int_equal(count_saves(1), 1);
    assert_int_equal(count_saves(50), 0);
}

static void a_file_that_is_missing_or_empty_is_waited_for(void **state) {
    (void)state;
    assert_int_equal(rename("a.lap", "a.lap~"), 0);
    assert_int_equal(count_saves(WT_DOUBTFUL_LOOKS / 2), 0);
    write_file("a.lap", "");
    assert_int_equal(count_saves(WT_DOUBTFUL_LOOKS / 2), 0);
    write_file("a.tmp", "new");
    assert_int_equal(rename("a.tmp", "a.lap"), 0);
    assert_int_equal(count_saves(50), 1);
    write_file("a.lap", "");
    assert_int_equal(count_saves(50), 1);
}

static void a_file_that_was_looked_for_in_vain_is_watched_too(void **state) {
    (void)state;
    assert_int_equal(read_through("b.lap"), WITS_ERROR_NOT_FOUND);
    write_file("other.lap", "new");
    assert_int_equal(count_saves(50), 0);
    write_file("b.lap", "new");
    assert_int_equal(count_saves(WT_SETTLING_LOOKS + 1), 1);
}

#define WATCHED(name) cmocka_unit_test_setup_teardown(name, open_watcher, close_watcher)

int main(void) {
    const struct CMUnitTest tests[] = {
        WATCHED(a_save_is_reported_once_it_has_stood_still),
        WATCHED(a_file_that_is_missing_or_empty_is_waited_for),
        WATCHED(a_file_that_was_looked_for_in_vain_is_watched_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
