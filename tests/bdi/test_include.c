// Finding and reading included files.
#include "bdi/listing.h"

static void includes_into_namespaces(void **state) {
    test_host *host = *state;
    test_host_file(host, "part.asl", "{namespace(own, local)} a. own::b. {include(\"leaf.asl\")}");
    test_host_file(host, "leaf.asl", "own::c. d.");
    test_listing listing = {.host = host,
                            .text = "{include(\"part.asl\", n)} e. {include(\"./part.asl\")}"};
    assert_ok(test_list(&listing));
    assert_string_equal(listing.items, "n::a. #1own::b. own::c. n::d. e. a. #2own::b. own::c. d.");
    assert_int_equal(listing.file_count, 3);
}

static void searches_in_order(void **state) {
    static const char *const folders[] = {"first", "second/", NULL};
    static const char *const files[][2] = {
        {"x.asl", "as_given."},     {"second/x.asl", "second."},        {"first/x.asl", "first."},
        {"team/x.asl", "by_main."}, {"team/lib/x.asl", "by_includer."},
    };
    test_host *host = *state;
    test_host_file(host, "team/lib/part.asl", "{include(\"file:x.asl\")}");
    test_listing listing = {.host = host,
                            .path = "team/main.asl",
                            .text = "{include(\"lib/part.asl\")}",
                            .search_paths = folders};
    for (size_t i = 0; i < WT_COUNT(files); i++) {
        test_host_file(host, files[i][0], files[i][1]);
        assert_ok(test_list(&listing));
        assert_string_equal(listing.items, files[i][1]);
    }
}

static void looks_up_roots(void **state) {
    static const char *const roots[] = {"jasonJarred=wrong", "jasonJar=jar", NULL};
    test_host *host = *state;
    test_host_file(host, "jar/test/a.asl", "a.");
    test_listing listing = {.host = host, .text = "{include(\"$jasonJar/test/a.asl\")}"};
    assert_int_equal(test_list(&listing), WITS_ERROR_INPUT);
    assert_string_equal(host->codes, "include-not-found@1:1 ");
    assert_contains(host->log, "wits run --root jasonJar=DIR");
    listing.roots = roots;
    assert_ok(test_list(&listing));
    assert_string_equal(listing.items, "a.");
}

static void locates_errors_in_their_own_files(void **state) {
    test_host *host = *state;
    test_host_file(host, "part.asl", "a.\n{include(\"./main.asl\")}\n{include(\"absent.asl\")}");
    test_host_file(host, "main.asl", "{include(\"part.asl\")} B.");
    assert_int_equal(test_list(&(test_listing){.host = host}), WITS_ERROR_INPUT);
    assert_string_equal(host->codes,
                        "include-cycle@2:1 include-not-found@3:1 upper-case-name@1:23 ");
    assert_contains(host->log, "part.asl:3:1: error: there is no file 'absent.asl'");
    assert_contains(host->log, "main.asl:1:23");
}

static void finds_a_cycle_through_a_parent_folder(void **state) {
    test_host *host = *state;
    test_host_file(host, "team/main.asl", "{include(\"lib/part.asl\")}");
    test_host_file(host, "team/lib/part.asl", "{include(\"../main.asl\")}");
    test_listing listing = {
        .host = host, .path = "./team/main.asl", .text = "{include(\"lib/part.asl\")}"};
    assert_int_equal(test_list(&listing), WITS_ERROR_INPUT);
    assert_string_equal(host->codes, "include-cycle@1:1 ");
    assert_int_equal(listing.file_count, 2);
}

#define TEN(text) text text text text text text text text text text

static void stops_includes_that_multiply(void **state) {
    test_host *host = *state;
    test_host_file(host, "a", TEN(TEN("{include(\"b\")}")));
    test_host_file(host, "b", "");
    test_listing listing = {.host = host, .text = TEN(TEN("{include(\"a\")}"))};
    assert_int_equal(test_list(&listing), WITS_ERROR_INPUT);
    assert_contains(host->codes, "too-deep@1:");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_host(includes_into_namespaces),
        test_with_host(searches_in_order),
        test_with_host(looks_up_roots),
        test_with_host(locates_errors_in_their_own_files),
        test_with_host(finds_a_cycle_through_a_parent_folder),
        test_with_host(stops_includes_that_multiply),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
