// The working memory of searches, which a grounding lends to agents on any thread.
//
// An agent keeps only what it asked and how much work it has spent. A paused search waits here for
// its next turn; if that is gone, as after a restore, the same work is done again, uncharged.
#ifndef WT_GOAP_SEARCHER_H
#define WT_GOAP_SEARCHER_H

#include "engines/goap/grounding.h"

typedef struct goap_searchers goap_searchers;
typedef struct goap_searcher goap_searcher;

goap_searchers *wt_goap_searchers_create(const wits_task *task);
void wt_goap_searchers_destroy(goap_searchers *searchers);

typedef struct goap_borrower {
    uint32_t agent;
    uint32_t depth;
} goap_borrower;

// Gives the one that this borrower left paused, or any other. NULL if memory runs out.
goap_searcher *wt_goap_borrow(goap_searchers *searchers, goap_borrower who);
void wt_goap_give_back(goap_searchers *searchers, goap_searcher *searcher, bool paused);

typedef struct goap_search {
    wits_search_def def;
    uint64_t digest; // Of the def.
    uint64_t most_states;
    uint64_t work; // These two are so far.
    uint64_t states;
    wits_search_outcome outcome;
    wits_plan plan; // It lies in the searcher.
} goap_search;

// Goes on from `search->work` for at most `budget` units, and pauses at `most_states` too. Fails
// with WITS_ERROR_LIMIT or _MEMORY.
wits_status wt_goap_search(goap_searcher *searcher, goap_search *search, uint64_t budget);

#endif
