// Tries plans out on the task: to check one, and to drop the steps that it does not need.
#include "planner/search.h"

enum {
    MOST_STAND_INS = 6,
    LONGEST_SHORTENED = 10000 // It takes the square of the length.
};

// Takes an action in one of the spare states, and gives the other.
static uint64_t *advance(wits_search *search, const uint64_t *state, uint32_t action) {
    uint64_t *next = search->spare[state == search->spare[0]];
    wt_apply(search->task, state, action, next, search->stack);
    return next;
}

static wt_range effects_of(const wits_task *task, uint32_t action) {
    return wt_effects(task->literals, &task->operators[task->first_operator[action]]);
}

// The cheapest action that can be taken, and that adds the first atom which `action` would have
// added and the state lacks; or WITS_NONE.
static uint32_t find_stand_in(const wits_search *search, const uint64_t *state, uint32_t action) {
    const wits_task *task = search->task;
    wt_range adds = effects_of(task, action);
    while (adds.at != adds.end &&
           (wits_literal_negated(*adds.at) || wt_literal_holds(state, *adds.at))) {
        adds.at++;
    }
    if (adds.at == adds.end) {
        return WITS_NONE;
    }
    uint32_t best = WITS_NONE;
    uint32_t least = WT_FORBIDDEN;
    WT_EACH(op, wt_list(&task->relaxed.achievers, wits_literal_atom(*adds.at))) {
        uint32_t other = task->relaxed.action[*op.at];
        if (search->costs->units[other] < least &&
            wt_all_hold(state, wt_preconditions(task, other))) {
            best = other;
            least = search->costs->units[other];
        }
    }
    return best;
}

// Goes through the steps after the one in doubt. The first few that can no longer be taken get
// stand-ins, and the rest are skipped. Says whether that reaches the goal at no more cost, in
// `rest`.
static bool works_without(wits_search *search, uint32_t stand_ins) {
    const wt_numbers *path = &search->path;
    const uint64_t *state = search->state;
    int64_t saved = search->costs->units[path->items[search->shortened]];
    search->rest.count = 0;
    for (uint32_t step = search->shortened + 1; step < path->count; step++) {
        uint32_t action = path->items[step];
        if (!wt_all_hold(state, wt_preconditions(search->task, action))) {
            saved += search->costs->units[action];
            action = stand_ins ? find_stand_in(search, state, action) : WITS_NONE;
            stand_ins -= stand_ins > 0;
            saved -= action == WITS_NONE ? 0 : search->costs->units[action];
        }
        if (action != WITS_NONE) {
            state = advance(search, state, action);
            search->rest.items[search->rest.count++] = action;
        }
    }
    return saved >= 0 && wt_all_hold(state, wt_search_goal(search));
}

// Action elimination (Nakhost and Müller 2010). Stand-ins let it also make one move of two.
// `state` is the one before the step in doubt.
bool wt_shorten_step(wits_search *search) {
    wt_numbers *path = &search->path;
    size_t size = search->task->words * sizeof *search->state;
    if (search->shortened == path->count || path->count > LONGEST_SHORTENED ||
        !wt_search_got(search, WT_RESERVE(search->allocator, &search->rest, path->count))) {
        return false;
    }
    if (search->shortened == 0) {
        memcpy(search->state, search->start, size);
    }
    if (works_without(search, 0) || works_without(search, MOST_STAND_INS)) {
        memcpy(path->items + search->shortened, search->rest.items,
               search->rest.count * sizeof *path->items);
        path->count = search->shortened + search->rest.count;
    } else {
        uint32_t needed = path->items[search->shortened++];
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
