// The Duktape path: each session has a sandbox, which counts against its agent's memory cap.
#ifndef WT_CHART_SANDBOX_H
#define WT_CHART_SANDBOX_H

#include "engines/chart/run.h"

bool wt_chart_has_duktape(void);

// Tells valid code from invalid. It is empty when zeroed, but for its allocator.
typedef struct wt_chart_checker {
    const wits_allocator *allocator;
    struct wt_chart_sandbox *sandbox;
} wt_chart_checker;

// Gives WITS_ERROR_INPUT and the reason for code that is not ECMAScript, and WITS_ERROR_NOT_FOUND
// in a build without Duktape.
wits_status wt_chart_check_syntax(wt_chart_checker *checker, const wt_chart_code *code,
                                  wt_buffer *reason);
void wt_chart_close_checker(wt_chart_checker *checker);

typedef enum wt_chart_errand_kind {
    WT_ERRAND_OPEN,
    WT_ERRAND_RUN,      // `code`, for its effects.
    WT_ERRAND_EVALUATE, // `code`, into `value`.
    WT_ERRAND_TEST,
    WT_ERRAND_ASSIGN, // `code` to `location`.
    WT_ERRAND_STORE,  // `value` to `location`.
    WT_ERRAND_LOOP,   // `order`.
    WT_ERRAND_SHOW_EVENT,
    WT_ERRAND_PEEK // The variable `name`, into `value`. It raises nothing and costs nothing.
} wt_chart_errand_kind;

typedef struct wt_chart_errand {
    wt_chart_errand_kind kind;
    const wt_chart_code *code;
    const wt_chart_code *location;
    const wt_chart_order *order;
    const char *name;
    wt_chart_value value;
    bool is_data; // What was peeked at exists, and is no function.
} wt_chart_errand;

// Returns false if it raised an error, or the turn has halted.
bool wt_chart_use_sandbox(wt_chart_run *run, wt_chart_errand *errand);
void wt_chart_close_sandbox(wt_chart_run *run);

#endif
