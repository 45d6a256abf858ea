// How a fork went, as `wits match --from` prints it.
#ifndef WT_FORK_REPORT_H
#define WT_FORK_REPORT_H

#include "base/buffer.h"
#include "fork/edits.h"
#include "fork/fork.h"
#include "toolkit/json.h"

typedef struct wt_fork_report {
    const wt_fork_def *def;
    const wt_difference *difference; // Or NULL.
    const wt_edits *edits;
    const wits_match_def *setup; // The fork's.
} wt_fork_report;

// Adds whole lines, which name files as the user did.
void wt_fork_describe_difference(const wt_difference *difference, const wt_edits *edits,
                                 wt_buffer *lines);

wits_status wt_fork_report_print(const wt_fork_report *report);
json_t *wt_fork_report_json(const wt_fork_report *report);

#endif
