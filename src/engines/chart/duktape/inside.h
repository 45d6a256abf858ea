// The parts of a sandbox. All that take a Duktape context may throw, and run under a protected
// call.
#ifndef WT_CHART_DUKTAPE_INSIDE_H
#define WT_CHART_DUKTAPE_INSIDE_H

#include <duktape.h>

#include "engines/chart/allowance.h"
#include "engines/chart/duktape/hooks.h"
#include "engines/chart/sandbox.h"

// One errand in a sandbox. A <foreach> has others within it.
typedef struct wt_chart_visit {
    wt_chart_run *run; // NULL while syntax is checked.
    wt_chart_errand *errand;
    uint64_t work;
    bool has_begun;
    bool has_raised;    // The error that is being thrown is already in the chart's queue.
    bool is_converting; // A term is half built, so the host must not be called.
} wt_chart_visit;

typedef struct wt_chart_sandbox {
    wt_duktape_hooks hooks;
    wt_chart_allowance allowance;
    duk_context *context;
    wt_chart_visit *visit;
    char *reserve; // Only while the heap is being made: see heap.c.
    size_t reserve_used;
} wt_chart_sandbox;

// heap.c

enum {
    WT_CHART_MOST_WORK = 20000000 // For one piece of code, in about Duktape's instructions.
};

// NULL on failure, with the reason in `refusal`. `heap` may be NULL.
wt_chart_sandbox *wt_chart_create_sandbox(const wits_allocator *host, wt_heap *heap,
                                          wits_status *refusal);
void wt_chart_destroy_sandbox(wt_chart_sandbox *sandbox);
wt_chart_visit *wt_chart_visit_of(duk_context *context);

// convert.c

void wt_chart_push_text(duk_context *context, const char *text, size_t length);
void wt_chart_push_term(duk_context *context, wt_term term);
// Appends the string at `index` as UTF-8.
void wt_chart_copy_text(duk_context *context, duk_idx_t index, wt_buffer *out);
wt_chart_value wt_chart_get_value(duk_context *context, duk_idx_t index);

// globals.c

void wt_chart_define_globals(duk_context *context, wt_chart_run *run);
void wt_chart_define_event(duk_context *context, wt_chart_run *run);

#endif
