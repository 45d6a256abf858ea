// Tells a crowd the facts that hold for everyone. The first failure stays in `status`.
#ifndef WT_ARENA_COMMON_FACTS_H
#define WT_ARENA_COMMON_FACTS_H

#include <wits/facts.h>

#include "base/compiler.h"

typedef struct wt_common_facts {
    wits_crowd *crowd;
    wits_status status;
} wt_common_facts;

static inline void wt_common_fact(wt_common_facts *facts, const char *name, const wits_value *args,
                                  uint32_t count) {
    uint64_t cells[64];
    wits_scratch scratch = {cells, WT_COUNT(cells), 0};
    if (facts->status == WITS_OK) {
        facts->status = wits_crowd_assert(facts->crowd, wits_term(&scratch, name, args, count));
    }
}

#endif
