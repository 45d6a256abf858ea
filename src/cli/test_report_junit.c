// The report in JUnit's XML: a testsuite for each file, and one more that holds the coverage.
#include "base/text.h"
#include "cli/output.h"
#include "cli/test_report.h"

// XML cannot hold most control characters, even escaped.
static void print_escaped(const char *text, size_t length) {
    for (size_t at = 0, size = 0; at < length; at += WT_MAX(size, 1)) {
        uint32_t character = 0;
        size = wt_utf8_decode(text + at, length - at, &character);
        if (size == 0 || (character < ' ' && character != '\n' && character != '\t') ||
            character == 0xFFFE || character == 0xFFFF) {
            putchar('?');
        } else if (size == 1 && strchr("<>&\"'", text[at])) {
            printf("&#%u;", (unsigned)character);
        } else {
            fwrite(text + at, 1, size, stdout);
        }
    }
}

static void print_attribute(const char *name, const char *text) {
    printf(" %s=\"", name);
    print_escaped(text, strlen(text));
    putchar('"');
}

static void print_counts(const wt_test_result *results, uint32_t count) {
    unsigned verdicts[WT_VERDICT_COUNT] = {0};
    for (uint32_t i = 0; i < count; i++) {
        verdicts[results[i].verdict]++;
    }
    printf(" tests=\"%u\" failures=\"%u\" errors=\"%u\">\n", (unsigned)count,
           verdicts[WT_VERDICT_FAILED], verdicts[WT_VERDICT_BROKEN]);
}

static void print_case(const wt_test_result *result, wt_buffer *text) {
    static const char *const elements[] = {"system-out", "failure", "error"};
    fputs("    <testcase", stdout);
    print_attribute("classname", result->path);
    print_attribute("name", result->title ? result->title : wt_path_name(result->path));
    print_attribute("file", result->path);
    printf(" line=\"%u\" assertions=\"%u\"", (unsigned)result->line,
           (unsigned)result->expectations);
    wt_buffer_clear(text);
    wt_test_write_findings(result, wt_buffer_sink(text));
    if (result->verdict == WT_VERDICT_PASSED && text->size == 0) {
        puts("/>");
        return;
    }
    printf(">\n      <%s", elements[result->verdict]);
    if (result->verdict != WT_VERDICT_PASSED) {
        print_attribute("type", wt_test_result_cause(result)->code);
        print_attribute("message", wt_test_result_cause(result)->message);
    }
    putchar('>');
    print_escaped(text->bytes, text->size);
    printf("</%s>\n    </testcase>\n", elements[result->verdict]);
}

static void print_coverage(const wt_coverage *coverage, wt_buffer *text) {
    fputs("  <testsuite name=\"coverage\"", stdout);
    print_counts(NULL, 0);
    puts("    <properties>");
    for (wt_part_kind kind = 0; kind < WT_PART_KIND_COUNT; kind++) {
        printf("      <property name=\"%ss\" value=\"%u/%u\"/>\n", wt_part_kind_text(kind),
               (unsigned)coverage->reached[kind], (unsigned)coverage->totals[kind]);
    }
    fputs("    </properties>\n    <system-out>", stdout);
    wt_buffer_clear(text);
    wt_test_write_coverage(coverage, WITS_NONE, wt_buffer_sink(text));
    print_escaped(text->bytes, text->size);
    puts("</system-out>\n  </testsuite>");
}

void wt_test_report_junit(const wt_suite *suite) {
    const wt_test_result *results = suite->results.items;
    wt_buffer text = wt_buffer_make(suite->region.allocator);
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"wits\"", stdout);
    print_counts(results, suite->results.count);
    for (uint32_t first = 0, end = 0; first < suite->results.count; first = end) {
        while (end < suite->results.count && strcmp(results[end].path, results[first].path) == 0) {
            end++;
        }
        fputs("  <testsuite", stdout);
        print_attribute("name", results[first].path);
        print_counts(results + first, end - first);
        for (uint32_t i = first; i < end; i++) {
            print_case(&results[i], &text);
        }
        puts("  </testsuite>");
    }
    print_coverage(&suite->coverage, &text);
    puts("</testsuites>");
    wt_buffer_free(&text);
}
