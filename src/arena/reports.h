// Logs that stand between the library and the host's log.
#ifndef WT_ARENA_REPORTS_H
#define WT_ARENA_REPORTS_H

#include "base/diagnostic.h"

// Keeps the first error that passes on its way to `log`, which may be zeroed.
typedef struct wt_error_catcher {
    wits_log log;
    char first[2 * WT_LONGEST_MESSAGE]; // As "file:line:column: message", or "".
} wt_error_catcher;

wits_log wt_catch_error(wt_error_catcher *catcher);

enum {
    WT_MOST_WARNINGS = 200
};

// Passes on a warning only the first time that it comes from a place. A team's agents share their
// mistakes, and may repeat them on every step.
typedef struct wt_repeat_filter {
    wits_log log;
    bool hiding; // The last warning was dropped, so its notes are too.
    uint32_t count;
    uint64_t seen[WT_MOST_WARNINGS];
} wt_repeat_filter;

wits_log wt_filter_repeats(wt_repeat_filter *filter);

#endif
