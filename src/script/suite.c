#include "script/suite.h"

#include <stdlib.h>

#include "base/diagnostic.h"
#include "base/text.h"
#include "script/expect.h"

enum {
    MOST_FINDINGS = 200,
    LONGEST_TRACE = 1 << 20
};

// The test that is running.
typedef struct attempt {
    wt_suite *suite;
    wt_test_result result;
    wt_buffer trace;
    bool has_mistake; // An error other than an expectation that failed.
} attempt;

const char *wt_verdict_text(wt_verdict verdict) {
    static const char *const words[] = {"passed", "failed", "broken"};
    return words[verdict];
}

wt_suite wt_suite_make(wits_runtime *runtime) {
    return (wt_suite){.runtime = runtime,
                      .region = wt_region_make(&runtime->allocator),
                      .coverage.region = wt_region_make(&runtime->allocator)};
}

void wt_suite_free(wt_suite *suite) {
    for (uint32_t i = 0; i < suite->results.count; i++) {
        WT_FREE_ARRAY(suite->region.allocator, &suite->results.items[i].findings);
    }
    WT_FREE_ARRAY(suite->region.allocator, &suite->results);
    wt_coverage_free(&suite->coverage);
    wt_region_free(&suite->region);
}

const wits_diagnostic *wt_test_result_cause(const wt_test_result *result) {
    for (uint32_t i = 0; i < result->findings.count; i++) {
        if (result->findings.items[i].severity == WITS_ERROR) {
            return &result->findings.items[i];
        }
    }
    return NULL;
}

static void keep_finding(void *context, const wits_diagnostic *diagnostic) {
    attempt *self = context;
    wt_region *region = &self->suite->region;
    bool is_error = diagnostic->severity == WITS_ERROR;
    self->has_mistake |= is_error && strcmp(diagnostic->code, WT_EXPECTATION_FAILED) != 0;
    if (self->result.findings.count >= MOST_FINDINGS * (is_error ? 2U : 1U)) {
        return;
    }
    wits_diagnostic kept = *diagnostic;
    kept.code = wt_region_string(region, diagnostic->code);
    kept.message = wt_region_string(region, diagnostic->message);
    kept.path = diagnostic->path ? wt_region_string(region, diagnostic->path) : NULL;
    if (diagnostic->line_text) {
        kept.line_text = wt_region_text(region, diagnostic->line_text, diagnostic->line_length);
    }
    region->failed |= !WT_PUSH(region->allocator, &self->result.findings, kept);
}

static wits_status keep_happening(void *context, const wt_happening *happening) {
    attempt *self = context;
    if (self->trace.size < LONGEST_TRACE) {
        wt_happening_format(happening, &self->trace);
    }
    return self->trace.failed ? WITS_ERROR_MEMORY : WITS_OK;
}

static void add_brains(void *coverage, wits_crowd *crowd) {
    wt_coverage_add_crowd(coverage, crowd);
}

static attempt begin(wt_suite *suite, const char *path) {
    return (attempt){.suite = suite,
                     .result = {.path = wt_region_string(&suite->region, path), .line = 1},
                     .trace = wt_buffer_make(suite->region.allocator)};
}

static wits_status conclude(attempt *self, wits_status status) {
    wt_suite *suite = self->suite;
    wt_test_result *result = &self->result;
    if (status != WITS_OK && !wt_test_result_cause(result)) {
        wt_report_file((wits_log){keep_finding, self}, WITS_ERROR, result->path, "test-stopped",
                       "the test could not go on: %s", wits_status_text(status));
    }
    result->verdict = self->has_mistake   ? WT_VERDICT_BROKEN
                      : status != WITS_OK ? WT_VERDICT_FAILED
                                          : WT_VERDICT_PASSED;
    if (self->trace.size) {
        result->trace = wt_region_string(&suite->region, wt_buffer_text(&self->trace));
    }
    wt_buffer_free(&self->trace);
    if (status == WITS_ERROR_MEMORY || suite->region.failed || suite->coverage.region.failed ||
        !WT_PUSH(suite->region.allocator, &suite->results, *result)) {
        WT_FREE_ARRAY(suite->region.allocator, &result->findings);
        return WITS_ERROR_MEMORY;
    }
    suite->counts[result->verdict]++;
    return WITS_OK;
}

static wits_status run_test(wt_suite *suite, const wt_script *test) {
    const wt_script_line *heading = wt_script_find(test, WT_SCRIPT_TEST);
    if (suite->only && !strstr(heading ? heading->name.text : test->source.path, suite->only)) {
        return WITS_OK;
    }
    attempt self = begin(suite, test->source.path);
    wt_test_def def = suite->def;
    def.run.log = (wits_log){keep_finding, &self};
    def.run.observer = (wt_observer){suite->keeps_traces ? keep_happening : NULL, NULL, &self};
    def.run.tracer = wt_coverage_tracer(&suite->coverage);
    def.run.finale = (wt_finale){add_brains, &suite->coverage};
    if (heading) {
        self.result.title = wt_region_string(&suite->region, heading->name.text);
        self.result.line = wt_source_position(&test->source, heading->span.begin).line;
    }
    for (uint32_t i = 0; i < test->lines.count; i++) {
        self.result.expectations += test->lines.items[i].verb == WT_SCRIPT_EXPECT;
    }
    if (self.result.expectations) {
        return conclude(&self, wt_test_run(suite->runtime, &def, test));
    }
    wt_reporter reporter = {.log = def.run.log, .source = &test->source};
    wt_error(&reporter, heading ? heading->span : (wits_span){0, 0}, "script-no-expectation",
             "this test could never fail; add a line such as 'expect running patrol'");
    return conclude(&self, WITS_ERROR_INPUT);
}

static wits_status run_file(wt_suite *suite, const char *path) {
    attempt loading = begin(suite, path);
    wt_script script;
    wits_status status =
        wt_script_load(&script, suite->runtime, path, (wits_log){keep_finding, &loading});
    uint32_t count = status == WITS_OK ? wt_script_test_count(&script) : 0;
    status = status == WITS_OK ? WITS_OK : conclude(&loading, status);
    for (uint32_t i = 0; status == WITS_OK && i < count; i++) {
        wt_script test;
        status = wt_script_pick_test(&script, i, &test);
        status = status == WITS_OK ? run_test(suite, &test) : status;
        wt_script_free(&test);
    }
    if (count) {
        WT_FREE_ARRAY(suite->region.allocator, &loading.result.findings);
    }
    wt_script_free(&script);
    return status;
}

typedef struct listing {
    wt_region *region;
    size_t folder_length;
    WT_ARRAY(const char *) paths;
} listing;

// Hidden files include an editor's copies, and the "._NAME" that macOS leaves beside each one.
static bool list_path(void *context, const void *bytes, size_t size) {
    listing *self = context;
    const char *path = wt_region_text(self->region, bytes, size);
    if (!path) {
        return false;
    }
    return !wt_path_has_extension(path, WT_TEST_EXTENSION) ||
           strstr(path + self->folder_length - 1, "/.") ||
           WT_PUSH(self->region->allocator, &self->paths, path);
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static wits_status run_folder(wt_suite *suite, const char *folder) {
    const wits_file_hook *files = &suite->runtime->files;
    listing found = {.region = &suite->region, .folder_length = strlen(folder)};
    wits_status status = files->list
                             ? files->list(files->context, folder, (wits_sink){list_path, &found})
                             : WITS_ERROR_FILE;
    if (status != WITS_OK || found.paths.count == 0) {
        attempt self = begin(suite, folder);
        wt_report_file((wits_log){keep_finding, &self}, WITS_ERROR, folder, "no-tests", "%s",
                       status == WITS_OK ? "this folder has no file that ends in " WT_TEST_EXTENSION
                                         : "this folder cannot be listed");
        found.paths.count = 0;
        status = conclude(&self, WITS_ERROR_INPUT);
    } else {
        qsort(found.paths.items, found.paths.count, sizeof(const char *), compare_paths);
    }
    for (uint32_t i = 0; status == WITS_OK && i < found.paths.count; i++) {
        const char *path = found.paths.items[i];
        status = run_file(suite, path + (strncmp(path, "./", 2) == 0 ? 2 : 0));
    }
    WT_FREE_ARRAY(suite->region.allocator, &found.paths);
    return status;
}

wits_status wt_suite_run(wt_suite *suite, const char *path, bool is_folder) {
    return is_folder ? run_folder(suite, path) : run_file(suite, path);
}
