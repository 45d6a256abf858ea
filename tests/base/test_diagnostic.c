// How findings are counted and printed.
#include "support/support.h"

#include <stdio.h>

#include "base/buffer.h"
#include "base/diagnostic.h"

// Reports an error on `length` bytes from `begin`, and returns the printed form.
static const char *printed(test_host *host, const char *text, uint32_t begin, uint32_t length) {
    wt_region region = wt_region_make(&host->allocator);
    wt_source source;
    assert_ok(wt_source_decode(&source, &region, "a.lap", text, strlen(text), host->runtime->log));
    wt_reporter reporter = {.log = host->runtime->log, .source = &source};
    wits_span span = {begin, begin + length};
    test_host_clear_log(host);
    wt_error(&reporter, span, "odd", "odd '%.*s'", WT_SPAN_ARGS(&source, span));
    wt_region_free(&region);
    return host->log;
}

static void the_caret_counts_characters(void **state) {
    assert_string_equal(printed(*state, "one\r\n\t(é hélth)\r\n", 9, 6),
                        "a.lap:2:5: error: odd 'hélth' [odd]\n"
                        "     (é hélth)\n"
                        "        ^~~~~\n");
}

static void an_error_names_a_character_that_only_looks_right(void **state) {
    assert_contains(printed(*state,
                            "a\xC2\xA0"
                            "b",
                            0, 1),
                    "odd 'a'; there is a no-break space here [odd]");
    assert_contains(printed(*state, "id=“a”", 3, 3), "; there is a curly quote here [odd]");
    assert_contains(printed(*state, "a \"“b”\"", 0, 1), "odd 'a' [odd]");
}

static void marks_stop_at_the_end_of_the_line(void **state) {
    assert_string_equal(printed(*state, "(ab\ncd)", 1, 5),
                        "a.lap:1:2: error: odd 'ab' [odd]\n    (ab\n     ^~\n");
    assert_string_equal(printed(*state, "(ab", 3, 0),
                        "a.lap:1:4: error: odd '' [odd]\n    (ab\n       ^\n");
    assert_string_equal(printed(*state, "", 0, 0), "a.lap:1:1: error: odd '' [odd]\n    \n    ^\n");
}

static void a_long_line_is_shown_around_the_caret(void **state) {
    char text[401] = {0};
    for (uint32_t at = 0; at < 400; at++) {
        memset(text, 'a', 400);
        text[at] = 'X';
        const char *excerpt = strchr(printed(*state, text, at, 400 - at), '\n') + 1;
        const char *marks = strchr(excerpt, '\n') + 1;
        assert_int_equal(strchr(excerpt, 'X') - excerpt, strchr(marks, '^') - marks);
        assert_in_range(marks - excerpt, strlen(marks), 128);
        assert_int_equal(excerpt[1] == '.', at > 90);
        assert_int_equal(marks[-2] == '.', at < 325);
    }
}

static void control_characters_never_reach_the_terminal(void **state) {
    test_host *host = *state;
    assert_string_equal(printed(host, "\x1B[2J\xC2\x9B\x7F!", 0, 8), "a.lap:1:1: error: odd '?[2J?"
                                                                     "?!' [odd]\n    ?[2J?"
                                                                     "?!\n    ^~~~~~~\n");
    test_host_clear_log(host);
    wt_report_file(host->runtime->log, WITS_WARNING, "\x1B\xE9.lap", "odd", "two\nlines");
    wt_report_file(host->runtime->log, WITS_NOTE, NULL, "odd", "no file");
    assert_string_equal(host->log, "??.lap: warning: two lines [odd]\nnote: no file [odd]\n");
}

static void a_long_message_is_cut_between_characters(void **state) {
    test_host *host = *state;
    wt_report_file(host->runtime->log, WITS_ERROR, NULL, "odd", "%*s€", WT_LONGEST_MESSAGE - 3,
                   "z");
    assert_contains(host->log, " z [odd]\n");
}

static void count_by_severity(void *context, const wits_diagnostic *diagnostic) {
    ((int *)context)[diagnostic->severity]++;
}

static void a_flood_is_counted_but_not_shown(void **state) {
    test_host *host = *state;
    int shown[3] = {0};
    wt_region region = wt_region_make(&host->allocator);
    wt_source source;
    assert_ok(wt_source_decode(&source, &region, "a.lap", "ab", 2, host->runtime->log));
    wt_reporter reporter = {.log = {count_by_severity, shown}, .source = &source};
    wt_reporter silent = {.source = &source};
    for (int i = 0; i < 200; i++) {
        wt_error(&reporter, (wits_span){1, 2}, "twice", "defined twice");
        wt_note(&reporter, (wits_span){0, 1}, "twice", "first defined here");
        wt_warning(&silent, (wits_span){0, 1}, "unused", "never used");
    }
    assert_true(reporter.errors == 200 && silent.warnings == 200);
    assert_int_equal(shown[WITS_ERROR], WT_MOST_REPORTED);
    // A hidden error hides its note too. One more note says that there are others.
    assert_int_equal(shown[WITS_NOTE], WT_MOST_REPORTED + 1);

    wt_warning(&reporter, (wits_span){0, 1}, "unused", "never used");
    wt_note(&reporter, (wits_span){0, 1}, "unused", "remove it");
    assert_int_equal(shown[WITS_WARNING], 1);
    assert_int_equal(shown[WITS_NOTE], WT_MOST_REPORTED + 2);
    wt_region_free(&region);
}

static void printing_reaches_a_stream_and_reports_a_full_sink(void **state) {
    (void)state;
    FILE *stream = tmpfile();
    assert_non_null(stream);
    wt_report_file(wits_log_to_stream(stream), WITS_ERROR, "a.lap", "odd", "%s", "100%s");
    rewind(stream);
    char line[64];
    assert_non_null(fgets(line, sizeof line, stream));
    fclose(stream);
    assert_string_equal(line, "a.lap: error: 100%s [odd]\n");

    wt_buffer small = wt_buffer_in(line, 8);
    wits_diagnostic diagnostic = {.code = "odd", .message = "does not fit"};
    assert_false(wits_diagnostic_print(&diagnostic, wt_buffer_sink(&small)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_host(the_caret_counts_characters),
        test_with_host(an_error_names_a_character_that_only_looks_right),
        test_with_host(marks_stop_at_the_end_of_the_line),
        test_with_host(a_long_line_is_shown_around_the_caret),
        test_with_host(control_characters_never_reach_the_terminal),
        test_with_host(a_long_message_is_cut_between_characters),
        test_with_host(a_flood_is_counted_but_not_shown),
        cmocka_unit_test(printing_reaches_a_stream_and_reports_a_full_sink),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
