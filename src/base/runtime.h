// The host's hooks, with defaults filled in.
#ifndef WT_RUNTIME_H
#define WT_RUNTIME_H

#include "base/memory.h"

struct wits_runtime {
    wits_allocator allocator;
    wits_file_hook files;
    wits_log log;
};

// Lays the caller's def, which may be older and shorter or NULL, over `defaults`. Returns false
// if it did not come from a defaults function, or is newer than this library.
bool wt_read_def(void *defaults, size_t size, const void *given);

static inline wits_log wt_log_or(wits_log chosen, wits_log fallback) {
    return chosen.report ? chosen : fallback;
}

#endif
