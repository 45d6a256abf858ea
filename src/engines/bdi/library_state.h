// What the standard library keeps in `state->library`. An agent that needs none of it has none.
#ifndef WT_BDI_LIBRARY_STATE_H
#define WT_BDI_LIBRARY_STATE_H

#include "engines/bdi/builtins.h"

typedef enum bdi_verbosity {
    BDI_QUIET,
    BDI_NORMAL,
    BDI_VERBOSE
} bdi_verbosity;

// A run of references within a block that is not counted against the agent's cap.
typedef struct bdi_refs {
    wt_ref block;
    uint32_t first;
    uint32_t count;
    uint32_t capacity;
} bdi_refs;

typedef struct bdi_library {
    uint64_t random; // The 48 bits of the seeded sequence.
    uint64_t last_id;
    bdi_refs collections; // By id.
    uint32_t bytes;       // That they take,
    uint32_t reclaim_at;  // and how many they may before those out of reach are looked for.
    bool seeded;
    uint8_t verbosity;
} bdi_library;

static inline bdi_library *bdi_library_of(const bdi_machine *m) {
    return wt_at_or_null(m->heap, m->state->library);
}

// Makes it if need be. NULL after a fault.
bdi_library *wt_bdi_need_library(bdi_machine *m);

#endif
