// Costly things that an engine derives from facts and a crowd shares, such as groundings. They are
// built after the agents' turns, under the crowd's budget.
//
// Whether one is ready is decided by the crowd's ledger, which holds only keys and is part of its
// snapshots. What has really been built is a cache: after a restore it is made again, unseen.
#ifndef WT_PREPARATION_H
#define WT_PREPARATION_H

#include "logic/builder.h"

typedef struct wt_turn wt_turn;
typedef struct wits_crowd wits_crowd;

// The first member of an engine's own struct. All in it must follow from the key.
typedef struct wt_preparation {
    // Works until it is finished, or `spent` has passed `until`. False if memory runs out.
    bool (*advance)(struct wt_preparation *preparation, uint64_t until);
    void (*destroy)(struct wt_preparation *preparation);
    uint64_t key;
    uint64_t spent; // Its total does not depend on how the work was cut.
    bool finished;
} wt_preparation;

// Copies what `advance` will need, and does no more. Gives NULL if memory runs out.
typedef wt_preparation *wt_draft_fn(void *context);

// Gives it finished, until the tick ends. NULL if it is not ready yet, or the agent has faulted.
// `at_once` builds it now, uncharged, so that an edit does not make an agent miss a beat.
wt_preparation *wt_find_prepared(wt_turn *turn, uint64_t key, bool at_once, wt_draft_fn *draft,
                                 void *context);

// The rest is the core's.

typedef struct wt_ledger_entry {
    uint64_t key;
    uint64_t granted; // Work units so far.
    wits_time asked;
    wits_time kept_until;
    bool ready;
} wt_ledger_entry;

// Both are in the order of their keys.
typedef WT_ARRAY(wt_ledger_entry) wt_ledger;
typedef WT_ARRAY(wt_preparation *) wt_shelf;

// What a lane's agents have asked for in this tick.
typedef struct wt_want {
    uint64_t key;
    wits_time asked;
    wits_time kept_until;
    bool at_once;
    wt_preparation *draft; // Or NULL, if the shelf has it.
} wt_want;
typedef WT_ARRAY(wt_want) wt_wants;

// Enters what the lanes want in the ledger, spends the budget on it, and frees what is unused.
void wt_prepare_wanted(wits_crowd *crowd);
void wt_shelf_free(wt_shelf *shelf, const wits_allocator *allocator);

// `to` must have room.
void wt_ledger_assign(wt_ledger *to, const wt_ledger *from);
void wt_ledger_save(const wt_ledger *ledger, wt_builder *out);
wits_status wt_ledger_load(wt_ledger *ledger, const wits_allocator *allocator, wt_term record);

#endif
