// The list of clauses that an agent has added, and its index.
#include "engines/bdi/shortcuts.h"

// Any other group is a clause's key, which is never a multiple of 8.
enum {
    IN_ORDER = 0,
    BY_LABEL = 8,
    FIRST_UNKEYED = 16,
    MOST_ENTRIES = 3
};

static uint32_t group_of_clauses(bdi_event event, uint32_t key) {
    return key ? key : FIRST_UNKEYED + 8 * (uint32_t)event;
}

static int64_t hash_label(wt_term label) {
    label = wt_unannotated(label);
    return (int64_t)(wt_hash_bytes(0, label, wt_bytes(label)) >> 1);
}

// Returns how many it has.
static uint32_t keys_of_added(const bdi_clause *clause, bdi_rank_key keys[MOST_ENTRIES]) {
    uint32_t group = group_of_clauses((bdi_event)clause->event, clause->key);
    uint32_t count = 0;
    keys[count++] = (bdi_rank_key){IN_ORDER, clause->order, clause->id};
    keys[count++] = (bdi_rank_key){group, clause->order, clause->id};
    if (clause->label != WITS_NONE) {
        keys[count++] =
            (bdi_rank_key){BY_LABEL, hash_label(bdi_cells(clause) + clause->label), clause->id};
    }
    return count;
}

// The ranking, or 0 if there is no index.
static wt_ref added_index(const bdi_machine *m) {
    return WT_UNLIKELY(m->state->shortcuts) ? bdi_shortcuts_of(m)->added : 0;
}

static bdi_clause *added_at(const bdi_machine *m, wt_ref ref) {
    return wt_at_or_null(m->heap, ref);
}

static void index_added(bdi_machine *m, const bdi_clause *clause) {
    bdi_rank_key keys[MOST_ENTRIES];
    for (uint32_t i = keys_of_added(clause, keys); i-- > 0 && m->state->shortcuts;) {
        wt_bdi_add_shortcut(m, &bdi_shortcuts_of(m)->added, keys[i], clause->id);
    }
}

static void index_added_if_many(bdi_machine *m) {
    const bdi_clause *at = added_at(m, m->state->added);
    for (uint32_t count = 0; at && count < BDI_LONG_WALK; count++) {
        at = added_at(m, at->next);
    }
    if (at && wt_bdi_need_shortcuts(m)) {
        for (at = added_at(m, m->state->added); at; at = added_at(m, at->next)) {
            index_added(m, at);
        }
    }
}

// The link to the first clause of that order or later. With an index, `*lesser` is how many come
// before. A rule and a plan may have the same order, and only the list says which is first.
static wt_ref *link_from(const bdi_machine *m, int64_t order, uint32_t *lesser) {
    bdi_rank rank = wt_bdi_rank(m->heap, added_index(m), (bdi_rank_key){IN_ORDER, order, 0});
    wt_ref *link = rank.before ? &added_at(m, rank.before->item)->next : &m->state->added;
    while (*link && added_at(m, *link)->order < order) {
        link = &added_at(m, *link)->next;
    }
    *lesser = rank.lesser;
    return link;
}

void wt_bdi_link_added(bdi_machine *m, bdi_clause *clause, bool after_equals) {
    wt_ref *link = link_from(m, clause->order + after_equals, &(uint32_t){0});
    clause->next = *link;
    *link = clause->id;
    if (added_index(m)) {
        index_added(m, clause);
    } else {
        index_added_if_many(m);
    }
}

void wt_bdi_unlink_added(bdi_machine *m, const bdi_clause *clause) {
    wt_ref *link = link_from(m, clause->order, &(uint32_t){0});
    while (*link != clause->id) {
        link = &added_at(m, *link)->next;
    }
    *link = clause->next;
    bdi_rank_key keys[MOST_ENTRIES];
    for (uint32_t i = added_index(m) ? keys_of_added(clause, keys) : 0; i-- > 0;) {
        wt_bdi_remove_ranked(m->heap, &bdi_shortcuts_of(m)->added, keys[i]);
    }
}

// Passes all that come before this order.
static const bdi_clause *skip_to_order(const bdi_machine *m, int64_t order, uint32_t *passed) {
    uint32_t lesser = 0;
    const wt_ref *link = link_from(m, order, &lesser);
    bdi_pass_many(m, passed, lesser);
    return added_at(m, *link);
}

static int64_t next_order_in(const bdi_machine *m, uint32_t group, int64_t after) {
    bdi_rank_key key = {group, after, UINT64_MAX};
    const bdi_ranked *next = wt_bdi_rank(m->heap, added_index(m), key).next;
    return next ? next->key.value : INT64_MAX;
}

const bdi_clause *wt_bdi_skip_to_candidate(const bdi_machine *m, bdi_event event, uint32_t key,
                                           int64_t after, uint32_t *passed) {
    if (!added_index(m)) {
        return added_at(m, m->state->added);
    }
    int64_t keyed = next_order_in(m, key ? key : IN_ORDER, after);
    int64_t unkeyed = next_order_in(m, group_of_clauses(event, 0), after);
    return skip_to_order(m, WT_MIN(keyed, unkeyed), passed);
}

const bdi_clause *wt_bdi_skip_to_label(const bdi_machine *m, wt_term label, uint32_t *passed) {
    wt_ref root = added_index(m);
    if (!root) {
        return added_at(m, m->state->added);
    }
    bdi_rank_key key = {BY_LABEL, hash_label(label), 0};
    int64_t order = INT64_MAX;
    for (const bdi_ranked *at = wt_bdi_rank(m->heap, root, key).next;
         at && at->key.value == key.value; at = bdi_ranked_after(m->heap, root, at->key)) {
        order = WT_MIN(order, added_at(m, at->item)->order);
    }
    return skip_to_order(m, order, passed);
}
