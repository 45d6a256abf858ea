#include "engines/goap/searcher.h"

#include "base/system_threads.h"

enum {
    // Most plans in games are found within this many states, sooner than a stronger estimate could
    // repay its cost. The rest start again with one.
    QUICK_STATES = 512,
    // The stronger estimate looks at every action. This many take about as long as a unit of work.
    ACTIONS_A_UNIT = 8
};

struct goap_searcher {
    goap_searcher *next;
    const goap_searchers *home;
    goap_borrower who;
    bool paused;
    bool quick;
    uint64_t digest;
    uint64_t work;       // It may include part of the price of a state that is yet to come.
    uint64_t quick_work; // The quick search's share, which is one for each state.
    wits_search *full;   // Made when first needed.
    uint64_t block[];
};

struct goap_searchers {
    wt_monitor monitor;
    const wits_task *task;
    size_t block_size;
    goap_searcher *spare;
    WT_ARRAY(goap_searcher *) paused; // A list for each agent.
};

goap_searchers *wt_goap_searchers_create(const wits_task *task) {
    goap_searchers *made = wt_calloc(task->allocator, 1, sizeof *made);
    if (!made || !WT_MONITOR_INIT(&made->monitor)) {
        wt_free(task->allocator, made, sizeof *made);
        return NULL;
    }
    made->task = task;
    made->block_size = wits_quick_size(task, QUICK_STATES);
    return made;
}

static void free_list(const goap_searchers *searchers, goap_searcher *searcher) {
    while (searcher) {
        goap_searcher *next = searcher->next;
        wits_search_destroy(searcher->full);
        wt_free(searchers->task->allocator, searcher, sizeof *searcher + searchers->block_size);
        searcher = next;
    }
}

void wt_goap_searchers_destroy(goap_searchers *searchers) {
    if (!searchers) {
        return;
    }
    free_list(searchers, searchers->spare);
    for (uint32_t i = 0; i < searchers->paused.count; i++) {
        free_list(searchers, searchers->paused.items[i]);
    }
    WT_FREE_ARRAY(searchers->task->allocator, &searchers->paused);
    WT_MONITOR_FREE(&searchers->monitor);
    wt_free(searchers->task->allocator, searchers, sizeof *searchers);
}

// It makes room for the borrower's list now, so that giving back cannot fail.
static goap_searcher **find_link(goap_searchers *searchers, goap_borrower who) {
    if (!WT_RESERVE(searchers->task->allocator, &searchers->paused, (size_t)who.agent + 1)) {
        return NULL;
    }
    while (searchers->paused.count <= who.agent) {
        searchers->paused.items[searchers->paused.count++] = NULL;
    }
    goap_searcher **link = &searchers->paused.items[who.agent];
    while (*link && (*link)->who.depth != who.depth) {
        link = &(*link)->next;
    }
    return *link ? link : &searchers->spare;
}

goap_searcher *wt_goap_borrow(goap_searchers *searchers, goap_borrower who) {
    WT_LOCK(&searchers->monitor);
    goap_searcher **link = find_link(searchers, who);
    goap_searcher *searcher = link ? *link : NULL;
    if (searcher) {
        *link = searcher->next;
    }
    WT_UNLOCK(&searchers->monitor);
    if (link && !searcher) {
        searcher = wt_alloc(searchers->task->allocator, sizeof *searcher + searchers->block_size);
        if (searcher) {
            *searcher = (goap_searcher){.home = searchers};
        }
    }
    if (searcher) {
        searcher->who = who;
    }
    return searcher;
}

void wt_goap_give_back(goap_searchers *searchers, goap_searcher *searcher, bool paused) {
    searcher->paused = paused;
    WT_LOCK(&searchers->monitor);
    goap_searcher **list =
        paused ? &searchers->paused.items[searcher->who.agent] : &searchers->spare;
    searcher->next = *list;
    *list = searcher;
    WT_UNLOCK(&searchers->monitor);
}

static wits_status start_full(goap_searcher *searcher, const goap_search *search) {
    searcher->quick = false;
    wits_status status =
        searcher->full ? WITS_OK : wits_search_create(searcher->home->task, &searcher->full);
    return status == WITS_OK ? wits_search_start(searcher->full, &search->def) : status;
}

static wits_status start(goap_searcher *searcher, const goap_search *search) {
    const goap_searchers *home = searcher->home;
    searcher->digest = search->digest;
    searcher->work = searcher->quick_work = 0;
    searcher->quick = home->block_size > 0;
    return searcher->quick ? wits_quick_start(home->task, &search->def.request, searcher->block,
                                              home->block_size)
                           : start_full(searcher, search);
}

// Each takes the search on until its work reaches `until`, it ends, or it has had all its states.
static wits_status run_quick(goap_searcher *searcher, goap_search *search, uint64_t until) {
    uint64_t allowed = WT_MIN(until, search->most_states);
    uint64_t left = allowed - WT_MIN(allowed, searcher->work);
    uint64_t before = left;
    wits_status status = wits_quick_run(searcher->home->task, search->def.request.costs,
                                        searcher->block, &left, &search->outcome, &search->plan);
    search->states = searcher->quick_work = searcher->work += before - left;
    return status;
}

// An optimal search is mostly steps of its blind rival, which estimates nothing.
static uint64_t take_stock(const goap_searcher *searcher, goap_search *search, uint64_t surcharge) {
    wits_search_stats stats = wits_search_statistics(searcher->full);
    uint64_t estimates = search->def.method == WITS_SEARCH_OPTIMAL ? stats.evaluated : stats.work;
    search->states = searcher->quick_work + stats.work;
    return search->states + estimates * surcharge;
}

// A step is taken only if the dearest kind could be paid for, so how far the search has come
// depends on `until` alone, and not on where it has paused.
static wits_status run_full(goap_searcher *searcher, goap_search *search, uint64_t until) {
    uint64_t surcharge = searcher->home->task->action_count / ACTIONS_A_UNIT;
    uint64_t spent = take_stock(searcher, search, surcharge);
    uint64_t steps;
    wits_status status;
    bool goes_on;
    do {
        steps = WT_MIN((until - WT_MIN(until, spent)) / (1 + surcharge),
                       search->most_states - WT_MIN(search->most_states, search->states));
        status = wits_search_run(searcher->full, steps, &search->outcome);
        spent = take_stock(searcher, search, surcharge);
        goes_on = status == WITS_OK && search->outcome == WITS_SEARCH_PAUSED &&
                  search->states < search->most_states;
    } while (goes_on && steps > 0);
    wits_search_plan(searcher->full, &search->plan);
    searcher->work = goes_on ? until : spent;
    return status;
}

static wits_status run(goap_searcher *searcher, goap_search *search, uint64_t until) {
    if (!searcher->quick) {
        return run_full(searcher, search, until);
    }
    wits_status status = run_quick(searcher, search, until);
    if (status != WITS_ERROR_LIMIT) {
        return status;
    }
    status = start_full(searcher, search);
    return status == WITS_OK ? run_full(searcher, search, until) : status;
}

wits_status wt_goap_search(goap_searcher *searcher, goap_search *search, uint64_t budget) {
    wits_status status = WITS_OK;
    if (!searcher->paused || searcher->digest != search->digest || searcher->work > search->work ||
        searcher->quick_work > search->most_states) {
        status = start(searcher, search);
    }
    if (status == WITS_OK) {
        status = run(searcher, search, search->work + WT_MIN(budget, UINT64_MAX - search->work));
    }
    search->work = WT_MAX(search->work, searcher->work);
    return status;
}
