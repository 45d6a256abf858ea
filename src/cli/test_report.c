// The report for people, and the one in JSON.
#include "cli/test_report.h"

#include "base/diagnostic.h"
#include "base/files.h"
#include "cli/output.h"
#include "toolkit/json.h"

enum {
    FEW_PARTS = 10
};

static void write_part(const wt_part *part, wits_sink sink) {
    char storage[WT_PATH_CAPACITY + WT_LONGEST_MESSAGE];
    wt_buffer line = wt_buffer_in(storage, sizeof storage);
    wt_buffer_printf(&line, "  %s:%u: %s: %s", part->path, (unsigned)part->line,
                     wt_part_kind_text(part->kind), part->line_text);
    wt_write_visible(sink, line.bytes, line.size);
    wt_write_string(sink, "\n");
}

void wt_test_write_coverage(const wt_coverage *coverage, uint32_t most_parts, wits_sink sink) {
    char storage[WT_LONGEST_MESSAGE];
    wt_buffer text = wt_buffer_in(storage, sizeof storage);
    uint32_t missed = 0;
    for (wt_part_kind kind = 0; kind < WT_PART_KIND_COUNT; kind++) {
        uint32_t total = coverage->totals[kind];
        missed += total - coverage->reached[kind];
        if (total) {
            wt_buffer_printf(&text, "%s%u of %u %s%s", text.size ? ", " : "Reached ",
                             (unsigned)coverage->reached[kind], (unsigned)total,
                             wt_part_kind_text(kind), total == 1 ? "" : "s");
        }
    }
    wt_buffer_add_string(&text, missed ? ". Never reached:\n" : text.size ? ".\n" : "");
    wt_write_string(sink, wt_buffer_text(&text));
    for (uint32_t i = 0, shown = 0; i < coverage->parts.count && shown < most_parts; i++) {
        if (!coverage->parts.items[i].reached) {
            write_part(&coverage->parts.items[i], sink);
            shown++;
        }
    }
    if (missed > most_parts) {
        wt_buffer_clear(&text);
        wt_buffer_printf(&text, "  and %u more; --coverage lists them all\n",
                         (unsigned)(missed - most_parts));
        wt_write_string(sink, wt_buffer_text(&text));
    }
}

void wt_test_write_findings(const wt_test_result *result, wits_sink sink) {
    for (uint32_t i = 0; i < result->findings.count; i++) {
        wits_diagnostic_print(&result->findings.items[i], sink);
    }
    wt_write_string(sink, result->trace ? result->trace : "");
}

static void print_verdict(const wt_test_result *result) {
    static const char *const words[] = {"ok    ", "FAILED", "BROKEN"};
    bool colourful = wt_cli_colourful(stdout);
    printf("%s%s%s  ",
           !colourful        ? ""
           : result->verdict ? "\033[1;31m"
                             : "\033[32m",
           words[result->verdict], colourful ? "\033[0m" : "");
    wt_cli_print("%s%s%s\n", result->path, result->title ? ": " : "",
                 result->title ? result->title : "");
}

void wt_test_report_text(const wt_suite *suite, bool all_parts) {
    wits_sink out = wt_stream_sink(stdout);
    for (uint32_t i = 0; i < suite->results.count; i++) {
        print_verdict(&suite->results.items[i]);
        wt_test_write_findings(&suite->results.items[i], out);
    }
    putchar('\n');
    wt_test_write_coverage(&suite->coverage, all_parts ? WITS_NONE : FEW_PARTS, out);
    printf("%u test%s", (unsigned)suite->results.count, suite->results.count == 1 ? "" : "s");
    const char *separator = ": ";
    for (wt_verdict verdict = 0; verdict < WT_VERDICT_COUNT; verdict++) {
        if (suite->counts[verdict]) {
            printf("%s%u %s", separator, (unsigned)suite->counts[verdict],
                   wt_verdict_text(verdict));
            separator = ", ";
        }
    }
    puts(".");
}

static json_t *result_json(const wt_test_result *result) {
    json_t *findings = json_array();
    for (uint32_t i = 0; i < result->findings.count; i++) {
        findings = wt_json_append(findings, wt_json_diagnostic(&result->findings.items[i]));
    }
    return json_pack("{so so si ss si so so*}", "path", wt_json_text(result->path), "title",
                     wt_json_text(result->title), "line", (int)result->line, "verdict",
                     wt_verdict_text(result->verdict), "expectations", (int)result->expectations,
                     "diagnostics", findings, "trace",
                     result->trace ? wt_json_text(result->trace) : NULL);
}

static json_t *kind_json(const wt_coverage *coverage, wt_part_kind kind) {
    json_t *missed = json_array();
    for (uint32_t i = 0; i < coverage->parts.count; i++) {
        const wt_part *part = &coverage->parts.items[i];
        if (part->kind == kind && !part->reached) {
            missed = wt_json_append(
                missed, json_pack("{so so so si si so}", "id", wt_json_text(part->id), "label",
                                  wt_json_text(part->label), "path", wt_json_text(part->path),
                                  "line", (int)part->line, "column", (int)part->column, "text",
                                  wt_json_text(part->line_text)));
        }
    }
    return json_pack("{si si so}", "reached", (int)coverage->reached[kind], "total",
                     (int)coverage->totals[kind], "never_reached", missed);
}

wits_status wt_test_report_json(const wt_suite *suite) {
    json_t *tests = json_array();
    for (uint32_t i = 0; i < suite->results.count; i++) {
        tests = wt_json_append(tests, result_json(&suite->results.items[i]));
    }
    const wt_coverage *coverage = &suite->coverage;
    const uint32_t *counts = suite->counts;
    return wt_json_print(json_pack(
        "{sb si si si so s{so so so so so}}", "ok",
        counts[WT_VERDICT_PASSED] == suite->results.count, "passed", (int)counts[WT_VERDICT_PASSED],
        "failed", (int)counts[WT_VERDICT_FAILED], "broken", (int)counts[WT_VERDICT_BROKEN], "tests",
        tests, "coverage", "drives", kind_json(coverage, WT_PART_DRIVE), "transitions",
        kind_json(coverage, WT_PART_TRANSITION), "rules", kind_json(coverage, WT_PART_RULE),
        "plans", kind_json(coverage, WT_PART_PLAN), "operators",
        kind_json(coverage, WT_PART_OPERATOR)));
}
