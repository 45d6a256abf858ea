#include "base/pool.h"

#include "base/system_threads.h"

struct wt_pool {
    const wits_allocator *allocator;
    size_t size;
    wt_monitor monitor; // Guards all below.
    void (*task)(void *data, uint32_t index);
    void *data;
    uint32_t count;
    uint32_t claimed;
    uint32_t finished;
    bool closing;
    uint32_t worker_count;
    wt_thread workers[];
};

// The monitor is held on entry and on return.
static void run_unclaimed_tasks(wt_pool *pool) {
    while (pool->claimed < pool->count) {
        uint32_t index = pool->claimed++;
        WT_UNLOCK(&pool->monitor);
        pool->task(pool->data, index);
        WT_LOCK(&pool->monitor);
        if (++pool->finished == pool->count) {
            WT_WAKE_ALL(&pool->monitor);
        }
    }
}

WT_THREAD_MAIN(work, argument) {
    wt_pool *pool = argument;
    WT_LOCK(&pool->monitor);
    while (!pool->closing) {
        run_unclaimed_tasks(pool);
        WT_WAIT(&pool->monitor);
    }
    WT_UNLOCK(&pool->monitor);
    return 0;
}

wt_pool *wt_pool_create(const wits_allocator *allocator, uint32_t threads) {
    size_t size = sizeof(wt_pool) + threads * sizeof(wt_thread);
    wt_pool *pool = wt_calloc(allocator, 1, size);
    if (!pool || !WT_MONITOR_INIT(&pool->monitor)) {
        wt_free(allocator, pool, size);
        return NULL;
    }
    pool->allocator = allocator;
    pool->size = size;
    while (pool->worker_count + 1 < threads &&
           WT_THREAD_START(&pool->workers[pool->worker_count], work, pool)) {
        pool->worker_count++;
    }
    return pool;
}

void wt_pool_destroy(wt_pool *pool) {
    if (!pool) {
        return;
    }
    WT_LOCK(&pool->monitor);
    pool->closing = true;
    WT_WAKE_ALL(&pool->monitor);
    WT_UNLOCK(&pool->monitor);
    for (uint32_t i = 0; i < pool->worker_count; i++) {
        WT_THREAD_JOIN(pool->workers[i]);
    }
    WT_MONITOR_FREE(&pool->monitor);
    wt_free(pool->allocator, pool, pool->size);
}

void wt_pool_run(void *pool, void (*task)(void *data, uint32_t index), void *data, uint32_t count) {
    wt_pool *shared = pool;
    WT_LOCK(&shared->monitor);
    shared->task = task;
    shared->data = data;
    shared->count = count;
    shared->claimed = shared->finished = 0;
    WT_WAKE_ALL(&shared->monitor);
    run_unclaimed_tasks(shared);
    while (shared->finished < count) {
        WT_WAIT(&shared->monitor);
    }
    WT_UNLOCK(&shared->monitor);
}
