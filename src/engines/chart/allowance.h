// Memory outside an agent's heap that still counts against its cap.
#ifndef WT_CHART_ALLOWANCE_H
#define WT_CHART_ALLOWANCE_H

#include "base/heap.h"

typedef struct wt_chart_allowance {
    const wits_allocator *host;
    wt_heap *heap; // NULL if there is no cap.
    size_t used;
    wits_status refusal; // Why a request was last refused: WITS_ERROR_LIMIT or _MEMORY.
} wt_chart_allowance;

// It is good while the allowance stays where it is.
wits_allocator wt_chart_allowance_allocator(wt_chart_allowance *allowance);

#endif
