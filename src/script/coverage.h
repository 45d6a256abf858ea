// Which parts of their brains some runs have reached, by the trace and the graphs alone.
#ifndef WT_COVERAGE_H
#define WT_COVERAGE_H

#include <wits/inspect.h>

#include "base/buffer.h"
#include "base/names.h"
#include "base/region.h"

typedef enum wt_part_kind {
    WT_PART_DRIVE,
    WT_PART_TRANSITION,
    WT_PART_RULE,
    WT_PART_PLAN,
    WT_PART_OPERATOR,
    WT_PART_KIND_COUNT
} wt_part_kind;

// "drive", "transition", "rule", "plan" or "operator".
const char *wt_part_kind_text(wt_part_kind kind);

typedef struct wt_part {
    wt_part_kind kind;
    const char *id;
    const char *label;
    const char *path;
    uint32_t line;
    uint32_t column;
    const char *line_text; // Without its indentation.
    bool reached;
} wt_part;

// Start with zeros and a region. A part is known by its file and its id, from run to run.
typedef struct wt_coverage {
    wt_region region; // Its `failed` is set by any lack of memory.
    WT_ARRAY(wt_part) parts;
    wt_names by_key;
    uint32_t totals[WT_PART_KIND_COUNT];
    uint32_t reached[WT_PART_KIND_COUNT];
} wt_coverage;

void wt_coverage_free(wt_coverage *coverage);

wits_tracer wt_coverage_tracer(wt_coverage *coverage);

// Adds the parts that no event has named.
void wt_coverage_add_crowd(wt_coverage *coverage, wits_crowd *crowd);

// Orders the parts by file and line. Nothing can be added after that.
void wt_coverage_sort(wt_coverage *coverage);

#endif
