// Scripts and tests. An input is one file, run as by `wits test` or, without `expect`, `wits run`.
// Its `brain` lines can name the built-in files, as in new/posh/guard.lap, and those of guards/.
//
// A refusal has a reason, a test that does not pass has a cause, and the trace is harmless.
#include "base/source.h"
#include "base/text.h"
#include "parts.h"
#include "script/suite.h"

#define SCRIPT "fuzzed.test"

enum {
    MOST_TICKS = 24,
    MOST_TESTS = 6,
    MEMORY_CAP = 1 << 20
};

// They hold all five engines in one mind.
static wits_status read_guard(const char *name, wits_sink sink) {
    wits_runtime *disk = NULL;
    char path[sizeof WITS_SOURCE_DIR + 64];
    snprintf(path, sizeof path, WITS_SOURCE_DIR "/tests/fixtures/guards/%s", name);
    fuzz_require(wits_runtime_create(NULL, &disk) == WITS_OK);
    wits_status status = disk->files.read(disk->files.context, path, sink);
    wits_runtime_destroy(disk);
    return status;
}

static wits_status read_brain(void *context, const char *path, wits_sink sink) {
    (void)context;
    const char *name = wt_path_name(path);
    if (wt_text_is(path, (size_t)(name - path), "guards/") && wt_is_letter(name[0])) {
        return read_guard(name, sink);
    }
    const wits_file *asset = wits_asset_find(path);
    return !asset                                      ? WITS_ERROR_NOT_FOUND
           : wt_write(sink, asset->bytes, asset->size) ? WITS_OK
                                                       : WITS_ERROR_FILE;
}

static wits_status check_happening(void *context, const wt_happening *happening) {
    fuzz_parts *parts = context;
    wt_buffer lines = wt_buffer_make(&parts->allocator);
    wt_happening_format(happening, &lines);
    fuzz_require(!lines.failed && fuzz_is_harmless(lines.bytes, lines.size));
    wt_buffer_free(&lines);
    return WITS_OK;
}

static void run_once(fuzz_parts *parts, wt_test_def def, const wt_script *script) {
    def.run.log = parts->log;
    def.run.describe = true;
    def.run.observer = (wt_observer){check_happening, NULL, parts};
    wt_script first;
    fuzz_require(wt_script_pick_test(script, 0, &first) == WITS_OK);
    fuzz_accepted(parts, wt_test_run(parts->runtime, &def, &first));
    wt_script_free(&first);
}

static void check_result(fuzz_parts *parts, const wt_test_result *result) {
    for (uint32_t i = 0; i < result->findings.count; i++) {
        parts->log.report(parts->log.context, &result->findings.items[i]);
    }
    const wits_diagnostic *cause = wt_test_result_cause(result);
    fuzz_require((result->verdict == WT_VERDICT_PASSED) == (cause == NULL));
    fuzz_require(!cause || strcmp(cause->code, "test-stopped") != 0);
    fuzz_require(!result->trace || fuzz_is_harmless(result->trace, strlen(result->trace)));
}

static void run_tests(fuzz_parts *parts, wt_test_def def, uint32_t count) {
    wt_suite suite = wt_suite_make(parts->runtime);
    suite.def = def;
    suite.keeps_traces = true;
    fuzz_require(wt_suite_run(&suite, SCRIPT, false) == WITS_OK && suite.results.count == count);
    wt_coverage_sort(&suite.coverage);
    for (uint32_t i = 0; i < count; i++) {
        check_result(parts, &suite.results.items[i]);
    }
    wt_suite_free(&suite);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_parts parts;
    fuzz_parts_open(&parts, SCRIPT, data, size);
    parts.count = 1; // Other targets fuzz the brains.
    parts.others.read = read_brain;
    wt_script script;
    if (fuzz_accepted(&parts, wt_script_load(&script, parts.runtime, SCRIPT, parts.log))) {
        wt_test_def def = {.run = {.tick_limit = MOST_TICKS, .memory_cap = MEMORY_CAP}};
        uint32_t count = wt_script_test_count(&script);
        if (wt_script_find(&script, WT_SCRIPT_EXPECT) && count <= MOST_TESTS) {
            run_tests(&parts, def, count);
        } else {
            run_once(&parts, def, &script);
        }
    }
    wt_script_free(&script);
    fuzz_parts_close(&parts);
    return 0;
}
