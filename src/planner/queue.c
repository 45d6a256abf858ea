#include "planner/queue.h"

WT_INLINE bool comes_before(wt_open_entry a, wt_open_entry b) {
    return a.key != b.key ? a.key < b.key
                          : ((uint64_t)a.tie << 32 | a.item) < ((uint64_t)b.tie << 32 | b.item);
}

WT_INLINE void sift_up(wt_open_entry *entries, size_t at, wt_open_entry entry) {
    for (; at > 0 && comes_before(entry, entries[(at - 1) / 2]); at = (at - 1) / 2) {
        entries[at] = entries[(at - 1) / 2];
    }
    entries[at] = entry;
}

bool wt_open_push(wt_open_list *open, const wits_allocator *allocator, wt_open_entry entry) {
    if (!WT_RESERVE(allocator, open, (size_t)open->count + 1)) {
        return false;
    }
    sift_up(open->items, open->count++, entry);
    return true;
}

// The last entry nearly always belongs near the bottom, so the hole goes all the way down first.
wt_open_entry wt_open_pop(wt_open_list *open) {
    wt_open_entry *entries = open->items;
    wt_open_entry first = entries[0];
    size_t count = --open->count;
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = child * 2 + 1) {
        child += child + 1 < count && comes_before(entries[child + 1], entries[child]);
        entries[at] = entries[child];
    }
    sift_up(entries, at, entries[count]);
    return first;
}

void wt_buckets_free(wt_buckets *queue) {
    WT_FREE_ARRAY(queue->allocator, &queue->entries);
    WT_FREE_ARRAY(queue->allocator, &queue->overflow);
}

void wt_buckets_clear(wt_buckets *queue) {
    for (uint32_t at = queue->lowest; queue->waiting; at++) {
        for (uint32_t link = queue->heads[at]; link; link = queue->entries.items[link - 1].next) {
            queue->waiting--;
        }
        queue->heads[at] = 0;
    }
    queue->entries.count = queue->overflow.count = 0;
    queue->lowest = WT_BUCKETS - 1;
}

void wt_buckets_push_slowly(wt_buckets *queue, uint32_t key, uint32_t item) {
    if (key >= WT_BUCKETS) {
        queue->failed |=
            !wt_open_push(&queue->overflow, queue->allocator, (wt_open_entry){key, 0, item});
    } else if (WT_RESERVE(queue->allocator, &queue->entries, (size_t)queue->entries.count + 64)) {
        wt_buckets_link(queue, key, item);
    } else {
        queue->failed = true;
    }
}
