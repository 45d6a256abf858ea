// What every test shares: cmocka, and a host that watches memory, diagnostics and files.
#ifndef TEST_SUPPORT_H
#define TEST_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <wits/base.h>

// Tells the static analyser that a failed assertion does not return.
#ifdef __clang_analyzer__
#include <stdlib.h>
#undef assert_true
#undef assert_false
#undef assert_non_null
#undef assert_int_equal
#define assert_true(condition) ((condition) ? (void)0 : abort())
#define assert_false(condition) assert_true(!(condition))
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define assert_int_equal(a, b) assert_true((uintmax_t)(a) == (uintmax_t)(b))
#endif

#define assert_ok(status) assert_int_equal(status, WITS_OK)
#define assert_contains(text, part) test_assert_contains(text, part, __FILE__, __LINE__)

typedef struct test_host {
    wits_runtime *runtime;
    wits_allocator allocator;
    int32_t live_bytes;
    int32_t allocations; // Calls that asked for memory.
    int32_t fail_at;     // The allocation to refuse, counted like `allocations`; 0 for none.
    char log[16384];     // Every diagnostic, as printed.
    char codes[2048];    // Each as "code@line:column ", or "code " if it has no line.
    struct {
        const char *path;
        const char *text;
    } files[16]; // Read in preference to the disk.
} test_host;

void test_host_open(test_host *host);

// Fails the test if memory leaked.
void test_host_close(test_host *host);

// Lists a test whose `*state` is an open host.
#define test_with_host(test)                                                                       \
    cmocka_unit_test_setup_teardown(test, test_host_setup, test_host_teardown)
int test_host_setup(void **state);
int test_host_teardown(void **state);

// Adds or replaces a file. Both strings are borrowed.
void test_host_file(test_host *host, const char *path, const char *text);
void test_host_clear_log(test_host *host);

// Calls `attempt` with each of its allocations refused in turn, until one call needs no refusal.
// It must give WITS_ERROR_MEMORY or WITS_OK, and in the end WITS_OK.
void test_each_allocation_failing(test_host *host, wits_status (*attempt)(void *context),
                                  void *context);

// How many of a long series of matches to play. With WITS_QUICK_TESTS in the environment that is
// only one for each side of four maps, which serves a second compiler or a sanitizer.
uint32_t test_match_count(uint32_t full);

void test_assert_contains(const char *text, const char *part, const char *file, int line);

#endif
