// Threads for hosts that bring no job system of their own.
#ifndef WT_POOL_H
#define WT_POOL_H

#include "base/memory.h"

typedef struct wt_pool wt_pool;

// `threads` includes the caller. Where fewer can be started, the caller does more of the work.
wt_pool *wt_pool_create(const wits_allocator *allocator, uint32_t threads);
void wt_pool_destroy(wt_pool *pool);

// Calls `task(data, i)` for each i under `count`, and waits for them all. `pool` is a wt_pool.
void wt_pool_run(void *pool, void (*task)(void *data, uint32_t index), void *data, uint32_t count);

#endif
