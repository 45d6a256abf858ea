#include "engines/goap/searcher.h"

#include "base/system_threads.h"

enum {
    // Most plans in games are found within this many states, sooner than a stronger estimate could
    // repay its cost. The rest start again with one.
    QUICK_STATES = 512
};

struct goap_searcher {
    goap_searcher *next;
    const goap_searchers *home;
    goap_borrower who;
    bool paused;
    bool quick;
    uint64_t digest;
    uint64_t work;
    wits_search *full; // Made when first needed.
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
    searcher->work = 0;
    searcher->quick = home->block_size > 0;
    return searcher->quick ? wits_quick_start(home->task, &search->def.request, searcher->block,
                                              home->block_size)
                           : start_full(searcher, search);
}

static wits_status run(goap_searcher *searcher, goap_search *search, uint64_t budget) {
    wits_status status = WITS_OK;
    if (searcher->quick) {
        uint64_t left = budget;
        status = wits_quick_run(searcher->home->task, search->def.request.costs, searcher->block,
                                &left, &search->outcome, &search->plan);
        searcher->work += budget - left;
        if (status != WITS_ERROR_LIMIT) {
            return status;
        }
        budget = left;
        status = start_full(searcher, search);
    }
    if (status == WITS_OK) {
        uint64_t before = wits_search_statistics(searcher->full).work;
        status = wits_search_run(searcher->full, budget, &search->outcome);
        searcher->work += wits_search_statistics(searcher->full).work - before;
        wits_search_plan(searcher->full, &search->plan);
    }
    return status;
}

wits_status wt_goap_search(goap_searcher *searcher, goap_search *search, uint64_t budget) {
    wits_status status = WITS_OK;
    if (!searcher->paused || searcher->digest != search->digest || searcher->work > search->work) {
        status = start(searcher, search);
    }
    if (status == WITS_OK) {
        status = run(searcher, search, search->work - searcher->work + budget);
    }
    search->work = WT_MAX(search->work, searcher->work);
    return status;
}
