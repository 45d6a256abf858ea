// It is a treap: a search tree by key and a heap by a hash, which keeps it about log N deep.
#include "engines/bdi/ranking.h"

#include "base/hash.h"

static bool is_lesser(const bdi_rank_key *a, const bdi_rank_key *b) {
    return a->group != b->group   ? a->group < b->group
           : a->value != b->value ? a->value < b->value
                                  : a->tie < b->tie;
}

static bool goes_above(wt_ref a, wt_ref b) {
    return wt_scramble(a) > wt_scramble(b);
}

static uint32_t count_ranked(const wt_heap *heap, wt_ref root) {
    return root ? ((const bdi_ranked *)wt_at(heap, root))->count : 0;
}

bdi_rank wt_bdi_rank(const wt_heap *heap, wt_ref root, bdi_rank_key key) {
    bdi_rank rank = {0};
    while (root) {
        const bdi_ranked *at = wt_at(heap, root);
        bool passes = is_lesser(&at->key, &key);
        if (passes) {
            rank.lesser += 1 + count_ranked(heap, at->below[0]);
            rank.before = at;
        } else {
            rank.next = at->key.group == key.group ? at : NULL;
        }
        root = at->below[passes];
    }
    return rank;
}

// The entry at `*link` changes places with the one below it on that side.
static void rotate(const wt_heap *heap, wt_ref *link, bool side) {
    bdi_ranked *upper = wt_at(heap, *link);
    wt_ref risen = upper->below[side];
    bdi_ranked *lower = wt_at(heap, risen);
    upper->below[side] = lower->below[!side];
    lower->below[!side] = *link;
    lower->count = upper->count;
    upper->count = 1 + count_ranked(heap, upper->below[0]) + count_ranked(heap, upper->below[1]);
    *link = risen;
}

static void link_ranked(const wt_heap *heap, wt_ref *link, wt_ref entry, const bdi_rank_key *key) {
    if (!*link) {
        *link = entry;
        return;
    }
    bdi_ranked *at = wt_at(heap, *link);
    bool side = is_lesser(&at->key, key);
    at->count++;
    link_ranked(heap, &at->below[side], entry, key);
    if (at->below[side] == entry && goes_above(entry, *link)) {
        rotate(heap, link, side);
    }
}

wits_status wt_bdi_add_ranked(wt_heap *heap, wt_ref *root, bdi_rank_key key, wt_ref item,
                              wt_ref *entry) {
    wits_status status = wt_heap_alloc_uncounted(heap, sizeof(bdi_ranked), entry);
    if (status == WITS_OK) {
        *(bdi_ranked *)wt_at(heap, *entry) = (bdi_ranked){.key = key, .item = item, .count = 1};
        link_ranked(heap, root, *entry, &key);
    }
    return status;
}

void wt_bdi_remove_ranked(wt_heap *heap, wt_ref *root, bdi_rank_key key) {
    for (wt_ref *link = root;;) {
        bdi_ranked *at = wt_at(heap, *link);
        bool side = is_lesser(&at->key, &key);
        if (side || is_lesser(&key, &at->key)) {
            at->count--;
            link = &at->below[side];
        } else if (at->below[0] && at->below[1]) {
            rotate(heap, link, goes_above(at->below[1], at->below[0]));
        } else {
            wt_ref entry = *link;
            *link = at->below[0] | at->below[1];
            wt_heap_free_uncounted(heap, entry, sizeof *at);
            return;
        }
    }
}

void wt_bdi_clear_ranking(wt_heap *heap, wt_ref *root) {
    bdi_ranked *at = wt_at_or_null(heap, *root);
    if (at) {
        wt_bdi_clear_ranking(heap, &at->below[0]);
        wt_bdi_clear_ranking(heap, &at->below[1]);
        wt_heap_free_uncounted(heap, *root, sizeof *at);
        *root = 0;
    }
}
