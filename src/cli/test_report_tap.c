// The report in the Test Anything Protocol.
#include "base/diagnostic.h"
#include "cli/output.h"
#include "cli/test_report.h"

// A `#` in a description would start a directive, such as SKIP.
static void print_description(const char *text) {
    while (*text) {
        size_t length = strcspn(text, "#\\");
        wt_write_visible(wt_stream_sink(stdout), text, length);
        text += length;
        if (*text) {
            printf("\\%c", *text++);
        }
    }
}

// `context` says whether a line is under way.
static bool write_comment(void *context, const void *bytes, size_t size) {
    bool *within_line = context;
    for (const char *at = bytes; at < (const char *)bytes + size; at++) {
        fputs(*within_line ? "" : "# ", stdout);
        putchar(*at);
        *within_line = *at != '\n';
    }
    return true;
}

static bool write_in_quotes(void *context, const void *bytes, size_t size) {
    (void)context;
    for (const char *at = bytes; at < (const char *)bytes + size; at++) {
        fputs(*at == '"' || *at == '\\' ? "\\" : "", stdout);
        putchar(*at);
    }
    return true;
}

static void print_yaml_text(const char *key, const char *text) {
    printf("  %s: \"", key);
    wt_write_visible((wits_sink){write_in_quotes, NULL}, text, strlen(text));
    puts("\"");
}

static void print_cause(const wt_test_result *result) {
    const wits_diagnostic *cause = wt_test_result_cause(result);
    puts("  ---");
    print_yaml_text("message", cause->message);
    print_yaml_text("code", cause->code);
    print_yaml_text("file", cause->path ? cause->path : result->path);
    printf("  line: %u\n  ...\n", (unsigned)cause->line);
}

void wt_test_report_tap(const wt_suite *suite) {
    bool within_line = false;
    wits_sink comments = {write_comment, &within_line};
    printf("TAP version 13\n1..%u\n", (unsigned)suite->results.count);
    for (uint32_t i = 0; i < suite->results.count; i++) {
        const wt_test_result *result = &suite->results.items[i];
        printf("%s %u - ", result->verdict == WT_VERDICT_PASSED ? "ok" : "not ok", (unsigned)i + 1);
        print_description(result->path);
        print_description(result->title ? ": " : "");
        print_description(result->title ? result->title : "");
        putchar('\n');
        if (result->verdict != WT_VERDICT_PASSED) {
            print_cause(result);
        }
        wt_test_write_findings(result, comments);
    }
    wt_test_write_coverage(&suite->coverage, WITS_NONE, comments);
}
