// Priority queues: a heap for searches, and buckets for explorations. Both are empty when zeroed.
#ifndef WT_PLANNER_QUEUE_H
#define WT_PLANNER_QUEUE_H

#include "base/memory.h"

// Lowest first, by each field in turn.
typedef struct wt_open_entry {
    uint64_t key;
    uint32_t tie;
    uint32_t item;
} wt_open_entry;

typedef WT_ARRAY(wt_open_entry) wt_open_list;

bool wt_open_push(wt_open_list *open, const wits_allocator *allocator, wt_open_entry entry);
wt_open_entry wt_open_pop(wt_open_list *open);

enum {
    WT_BUCKETS = 1024
};

typedef struct wt_bucket_entry {
    uint32_t item;
    uint32_t next; // Plus one.
} wt_bucket_entry;

typedef struct wt_buckets {
    const wits_allocator *allocator;
    WT_ARRAY(wt_bucket_entry) entries;
    wt_open_list overflow; // For keys past the buckets.
    uint32_t waiting;      // In the buckets.
    uint32_t lowest;
    bool failed;
    uint32_t heads[WT_BUCKETS];
} wt_buckets;

void wt_buckets_free(wt_buckets *queue);
void wt_buckets_clear(wt_buckets *queue);
void wt_buckets_push_slowly(wt_buckets *queue, uint32_t key, uint32_t item);

WT_INLINE void wt_buckets_link(wt_buckets *queue, uint32_t key, uint32_t item) {
    queue->entries.items[queue->entries.count++] = (wt_bucket_entry){item, queue->heads[key]};
    queue->heads[key] = queue->entries.count;
    queue->lowest = WT_MIN(queue->lowest, key);
    queue->waiting++;
}

WT_INLINE void wt_buckets_push(wt_buckets *queue, uint32_t key, uint32_t item) {
    if (WT_LIKELY(key < WT_BUCKETS && queue->entries.count < queue->entries.capacity)) {
        wt_buckets_link(queue, key, item);
    } else {
        wt_buckets_push_slowly(queue, key, item);
    }
}

WT_INLINE bool wt_buckets_pop(wt_buckets *queue, uint32_t *key, uint32_t *item) {
    if (WT_LIKELY(queue->waiting)) {
        uint32_t at = queue->lowest;
        while (!queue->heads[at]) {
            at++;
        }
        wt_bucket_entry entry = queue->entries.items[queue->heads[at] - 1];
        queue->heads[at] = entry.next;
        queue->waiting--;
        *key = queue->lowest = at;
        *item = entry.item;
        return true;
    }
    if (!queue->overflow.count) {
        return false;
    }
    wt_open_entry entry = wt_open_pop(&queue->overflow);
    *key = (uint32_t)entry.key;
    *item = entry.item;
    return true;
}

#endif
