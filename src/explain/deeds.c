// Finds the actions that are in force, and the calls of brains that they lie in.
#include "explain/inquiry.h"

// An open action can pass from one call to another, so its start may be at either.
static const wt_thought *start_of(const wt_scope *scope, const wits_node *node) {
    for (const wt_thought *thought = NULL; (thought = wt_earlier(scope, thought)) != NULL;) {
        if (thought->kind == WITS_TRACE_START && thought->node && thought->node->action &&
            node->action && strcmp(thought->node->action, node->action) == 0) {
            return thought;
        }
    }
    return NULL;
}

static wt_deed deed_of_run(const wt_moment *moment, const wt_thought *run) {
    wt_scope scope = {moment, run->graph, run->depth, 0, run->order};
    const wt_thought *start = start_of(&scope, run->node);
    return (wt_deed){scope, run->node, start ? start->value : wits_nil(), run, false};
}

static wt_deed deed_of_open(const wt_moment *moment, const wt_thought *open) {
    wt_deed deed = {
        {moment, open->graph, open->depth, 0, UINT64_MAX}, open->node, open->value, NULL, true};
    deed.run = wt_latest(&deed.scope, WITS_TRACE_RUN, open->node);
    deed.scope.until = deed.run ? deed.run->order : UINT64_MAX;
    return deed;
}

static bool is_listed(const wt_deeds *deeds, const wt_thought *thought) {
    for (uint32_t i = 0; i < deeds->count; i++) {
        if (deeds->items[i].node == thought->node &&
            deeds->items[i].scope.depth == thought->depth) {
            return true;
        }
    }
    return false;
}

// A host can restart or destroy an agent between ticks, when no state is traced.
static bool was_stopped_since(const wt_moment *moment, const wt_thought *open) {
    wt_scope root = wt_root_scope(moment);
    wt_scope scope = {moment, open->graph, open->depth, 0, UINT64_MAX};
    const wt_thought *end = wt_latest(&root, WITS_TRACE_END, NULL);
    return wt_later(end, wt_latest(&scope, WITS_TRACE_STOP, open->node)) != end;
}

void wt_find_deeds(const wt_moment *moment, wt_deeds *deeds) {
    deeds->count = 0;
    for (uint32_t i = 0; i < moment->state.count && deeds->count < WT_MOST_DEEDS; i++) {
        const wt_thought *open = &moment->state.items[i];
        if (open->detail == WITS_STATE_ACTION && open->node && !was_stopped_since(moment, open)) {
            deeds->items[deeds->count++] = deed_of_open(moment, open);
        }
    }
    for (uint32_t i = moment->turn.count; i > 0 && deeds->count < WT_MOST_DEEDS; i--) {
        const wt_thought *run = &moment->turn.items[i - 1];
        if (run->kind != WITS_TRACE_RUN || !run->node || is_listed(deeds, run)) {
            continue;
        }
        // One that was left running is open unless it was stopped, even if no state was traced.
        wt_scope rest = {moment, run->graph, run->depth, run->order, UINT64_MAX};
        bool is_running = run->detail == WITS_RUNNING;
        if (!is_running || !wt_latest(&rest, WITS_TRACE_STOP, run->node)) {
            deeds->items[deeds->count] = deed_of_run(moment, run);
            deeds->items[deeds->count++].is_open = is_running;
        }
    }
}

bool wt_find_last_deed(const wt_moment *moment, wt_deed *deed) {
    for (uint32_t i = moment->history.count; i > 0; i--) {
        const wt_thought *run = &moment->history.items[i - 1];
        if (run->kind == WITS_TRACE_RUN && run->node &&
            !wt_recorded_callee(run->graph, run->node)) {
            *deed = deed_of_run(moment, run);
            return true;
        }
    }
    return false;
}

static bool calls_into(const wt_thought *call, const wt_scope *scope) {
    return call->node && call->depth + 1 == scope->depth &&
           wt_recorded_callee(call->graph, call->node) == scope->graph;
}

// A call's run is traced after all that happens in it.
bool wt_find_caller(const wt_deed *deed, wt_deed *caller) {
    const wt_moment *moment = deed->scope.moment;
    for (uint32_t i = 0; deed->run && i < moment->history.count; i++) {
        const wt_thought *run = &moment->history.items[i];
        if (run->kind == WITS_TRACE_RUN && run->order > deed->run->order &&
            calls_into(run, &deed->scope)) {
            *caller = deed_of_run(moment, run);
            return true;
        }
    }
    for (uint32_t i = 0; i < moment->state.count; i++) {
        const wt_thought *open = &moment->state.items[i];
        if (open->detail == WITS_STATE_ACTION && calls_into(open, &deed->scope)) {
            *caller = deed_of_open(moment, open);
            return true;
        }
    }
    return false;
}

wt_scope wt_inner_scope(const wt_deed *deed) {
    const wt_scope *outer = &deed->scope;
    const wt_thought *start = start_of(outer, deed->node);
    return (wt_scope){outer->moment, wt_recorded_callee(outer->graph, deed->node), outer->depth + 1,
                      start ? start->order : 0, outer->until};
}
