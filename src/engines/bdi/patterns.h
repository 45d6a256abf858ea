// Plan patterns: `{begin bc(g)} ... {end}` rewrites the plans inside it, and adds some of its own.
#ifndef WT_BDI_PATTERNS_H
#define WT_BDI_PATTERNS_H

#include "engines/bdi/syntax.h"

typedef struct bdi_pattern {
    wt_term term;
    const wt_source *source;
    wits_span span;
    uint32_t rewritten;
    struct bdi_pattern *outer;
} bdi_pattern;

// Where items go: through each open pattern, innermost first, and then to the reading.
typedef struct bdi_outlet {
    const bdi_reading *reading;
    bdi_pattern *pattern;
    bool stopped;
    bool out_of_memory;
} bdi_outlet;

void wt_bdi_emit(bdi_outlet *outlet, const bdi_item *item);

// Reports a bad pattern and returns false. Otherwise `pattern` must last until it is ended.
bool wt_bdi_begin_pattern(bdi_outlet *outlet, bdi_pattern *pattern);
void wt_bdi_end_pattern(bdi_outlet *outlet);

#endif
