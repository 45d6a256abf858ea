// Tries plans out on the task: to check one, and to drop the steps that it does not need.
#include "planner/search.h"

enum {
    LONGEST_SHORTENED = 10000 // It takes the square of the length.
};

// Takes an action in one of the spare states, and gives the other.
static uint64_t *advance(wits_search *search, const uint64_t *state, uint32_t action) {
    uint64_t *next = search->spare[state == search->spare[0]];
    wt_apply(search->task, state, action, next, search->stack);
    return next;
}

// Goes through the steps after the one in doubt, skipping those that can no longer be taken, and
// says whether they reach the goal. If it is to `commit`, only those that were taken stay.
static bool works_without(wits_search *search, bool commit) {
    wt_numbers *path = &search->path;
    const uint64_t *state = search->state;
    uint32_t kept = search->shortened;
    for (uint32_t step = search->shortened + 1; step < path->count; step++) {
        uint32_t action = path->items[step];
        if (wt_all_hold(state, wt_preconditions(search->task, action))) {
            state = advance(search, state, action);
            if (commit) {
                path->items[kept++] = action;
            }
        }
    }
    path->count = commit ? kept : path->count;
    return wt_all_hold(state, wt_search_goal(search));
}

// Action elimination (Nakhost and Müller 2010). `state` is the one before the step in doubt.
bool wt_shorten_step(wits_search *search) {
    size_t size = search->task->words * sizeof *search->state;
    if (search->shortened == search->path.count || search->path.count > LONGEST_SHORTENED) {
        return false;
    }
    if (search->shortened == 0) {
        memcpy(search->state, search->start, size);
    }
    if (works_without(search, false)) {
        works_without(search, true);
    } else {
        uint32_t needed = search->path.items[search->shortened++];
        memcpy(search->state, advance(search, search->state, needed), size);
    }
    return true;
}

wits_status wits_search_check(wits_search *search, const wits_plan_request *request,
                              const uint32_t *actions, uint32_t length, wits_plan_flaw *flaw) {
    const wits_task *task = search->task;
    wt_plan_request read;
    if (!wt_plan_request_read(task, request, &read) || (length && !actions)) {
        return WITS_ERROR_ARGUMENT;
    }
    uint64_t *state = search->spare[0];
    wt_plan_request_start(task, &read, state, search->stack);
    for (uint32_t step = 0; step < length; step++) {
        if (actions[step] >= task->action_count) {
            return WITS_ERROR_ARGUMENT;
        }
        *flaw =
            (wits_plan_flaw){step, wt_first_missing(state, wt_preconditions(task, actions[step]))};
        if (flaw->missing != WITS_NONE || read.costs->units[actions[step]] == WT_FORBIDDEN) {
            return WITS_OK;
        }
        state = advance(search, state, actions[step]);
    }
    flaw->missing = wt_first_missing(state, read.goal);
    flaw->step = flaw->missing != WITS_NONE || read.impossible ? length : WITS_NONE;
    return WITS_OK;
}
