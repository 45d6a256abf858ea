// What can be told of a compiled clause without running it.
#ifndef WT_BDI_SHAPE_H
#define WT_BDI_SHAPE_H

#include "engines/bdi/code.h"

// A hash of its term and its code, alike on every platform, that leaves out the ids of entities.
uint64_t wt_bdi_fingerprint(const bdi_clause *clause);

typedef enum bdi_part {
    BDI_PART_NONE,    // Past its code.
    BDI_PART_FORMULA, // Of a rule, or inline.
    BDI_PART_CONTEXT,
    BDI_PART_BODY,
    BDI_PART_CONDITION
} bdi_part;

bdi_part wt_bdi_part_at(const bdi_clause *clause, uint32_t pc);

// The innermost BEGIN or COLLECT whose choice is still there at `pc`, or WITS_NONE.
uint32_t wt_bdi_barrier_at(const bdi_clause *clause, uint32_t pc);

#endif
