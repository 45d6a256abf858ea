// Indexes that an agent gets once a list of its own has grown long. A save leaves them out, so
// nothing may show whether one is there: it finds what the walk would, and is charged the same.
#ifndef WT_BDI_SHORTCUTS_H
#define WT_BDI_SHORTCUTS_H

#include "engines/bdi/machine.h"
#include "engines/bdi/ranking.h"

enum {
    BDI_LONG_WALK = 64 // Past this many items, an index is quicker.
};

// It does not count against the agent's cap.
typedef struct bdi_shortcuts {
    uint64_t arrivals;      // Numbers the sleepers, to keep the order of their queues.
    uint32_t sleeper_count; // 0 while they have no index.
    wt_ref sleepers;        // Two rankings.
    wt_ref added;
} bdi_shortcuts;

static inline bdi_shortcuts *bdi_shortcuts_of(const bdi_machine *m) {
    return wt_at_or_null(m->heap, m->state->shortcuts);
}

// As bdi_pass, for so many items at once.
static inline void bdi_pass_many(const bdi_machine *m, uint32_t *passed, uint32_t count) {
    if (m->turn) {
        m->turn->budget -= (*passed % 16 + count) / 16;
    }
    *passed += count;
}

// shortcuts.c

// Makes them if need be. NULL after a fault.
bdi_shortcuts *wt_bdi_need_shortcuts(bdi_machine *m);
// Adds to one of their rankings, and returns the entry. A fault frees them all, and gives 0.
wt_ref wt_bdi_add_shortcut(bdi_machine *m, wt_ref *ranking, bdi_rank_key key, wt_ref item);
void wt_bdi_free_shortcuts(bdi_machine *m);

// added.c

void wt_bdi_link_added(bdi_machine *m, bdi_clause *clause, bool after_equals);
void wt_bdi_unlink_added(bdi_machine *m, const bdi_clause *clause);

// These two say where a walk of the added clauses can start, and pay for those before that.
const bdi_clause *wt_bdi_skip_to_candidate(const bdi_machine *m, bdi_event event, uint32_t key,
                                           int64_t after, uint32_t *passed);
const bdi_clause *wt_bdi_skip_to_label(const bdi_machine *m, wt_term label, uint32_t *passed);

// sleepers.c. Sleepers are the intentions in the last two queues.

static inline bdi_intention *bdi_first_sleeper(const bdi_machine *m) {
    const bdi_list *queues = m->state->queues;
    return bdi_intention_at(m, queues[BDI_TIMED].first ? queues[BDI_TIMED].first
                                                       : queues[BDI_PARKED].first);
}

static inline bool bdi_has_sleeper_index(const bdi_machine *m) {
    return WT_UNLIKELY(m->state->shortcuts) && bdi_shortcuts_of(m)->sleeper_count;
}

// Whether the next wt_bdi_wake_waiters wakes it.
static inline bool bdi_is_stirred(const bdi_intention *intention) {
    return intention->status == BDI_AWAITS_FORMULA ||
           (intention->status == BDI_AWAITS_EVENT && intention->wakeup == BDI_SUCCEEDED);
}

// Makes the index, if there is none. The rest need it.
void wt_bdi_index_sleepers(bdi_machine *m);
void wt_bdi_add_sleeper(bdi_machine *m, bdi_intention *sleeper);
void wt_bdi_remove_sleeper(bdi_machine *m, const bdi_intention *sleeper);
// After it has been marked as stirred.
void wt_bdi_refile_sleeper(bdi_machine *m, bdi_intention *sleeper);

// The first in the timed queue that is due later than this, or NULL.
bdi_intention *wt_bdi_first_due_after(const bdi_machine *m, wits_time due);

// These two return false, having done nothing, where only a walk will do. The first calls `mark`
// for each who may await the event.
typedef void bdi_mark_fn(bdi_machine *m, bdi_intention *sleeper, bdi_event event, wt_term literal);
bool wt_bdi_mark_by_index(bdi_machine *m, bdi_event event, wt_term literal, bdi_mark_fn *mark);
bool wt_bdi_wake_by_index(bdi_machine *m);

static inline void bdi_wake_stirred(bdi_machine *m, bdi_intention *sleeper) {
    wt_bdi_wake(m, sleeper, sleeper->status == BDI_AWAITS_FORMULA ? BDI_LOOK_AGAIN : BDI_SUCCEEDED);
}

#endif
