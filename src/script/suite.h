// Runs files and folders of tests, and keeps how each went.
#ifndef WT_SUITE_H
#define WT_SUITE_H

#include "script/coverage.h"
#include "script/test.h"

#define WT_TEST_EXTENSION ".test"

typedef enum wt_verdict {
    WT_VERDICT_PASSED,
    WT_VERDICT_FAILED, // An expectation did not hold.
    WT_VERDICT_BROKEN, // A mistake in the script or a brain, or a fault.
    WT_VERDICT_COUNT
} wt_verdict;

// "passed", "failed" or "broken".
const char *wt_verdict_text(wt_verdict verdict);

typedef struct wt_test_result {
    const char *path;
    const char *title; // NULL in a script without `test` lines.
    uint32_t line;
    wt_verdict verdict;
    uint32_t expectations;
    WT_ARRAY(wits_diagnostic) findings;
    const char *trace; // What `wits run` would print, if it was asked for; or NULL.
} wt_test_result;

typedef struct wt_suite {
    wits_runtime *runtime;
    wt_test_def def;  // For every test. The suite sets its log, observer, tracer and finale.
    const char *only; // NULL, or text that the title of a test must have for it to run.
    bool keeps_traces;

    wt_region region;
    WT_ARRAY(wt_test_result) results;
    uint32_t counts[WT_VERDICT_COUNT];
    wt_coverage coverage;
} wt_suite;

wt_suite wt_suite_make(wits_runtime *runtime);
void wt_suite_free(wt_suite *suite);

// Runs a script, or every WT_TEST_EXTENSION file in and under a folder. Whatever goes wrong is in
// the results, so this fails only for lack of memory.
wits_status wt_suite_run(wt_suite *suite, const char *path, bool is_folder);

// The first error of a test that did not pass.
const wits_diagnostic *wt_test_result_cause(const wt_test_result *result);

#endif
