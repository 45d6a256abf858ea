// Calls of the host's senses and actions, and of other brains.
#include "agent/activation.h"
#include "engines/chart/run.h"

enum {
    // How much nearer to a stall an action that ends at once brings a chart; a transition is 1.
    WEIGHT_OF_ACTION = 50
};

// In the sandbox an entity is text such as "#7".
static void restore_entity(wits_value *value) {
    uint64_t id = 0;
    bool fits = value->kind == WITS_STRING && value->length > 1 && value->as.text[0] == '#';
    for (uint32_t i = 1; fits && i < value->length; i++) {
        uint32_t digit = wt_digit_value(value->as.text[i]);
        fits = digit < 10 && id <= (UINT64_MAX - digit) / 10;
        id = id * 10 + digit;
    }
    if (fits) {
        *value = wits_entity(id);
    }
}

// Returns the new count, or WITS_NONE after an error.
static uint32_t bind(wt_chart_run *run, const wt_chart_call *call, const wt_chart_value *args,
                     uint32_t count, wits_value *bound) {
    const wits_word *word = &call->site.target->word;
    if (!wt_chart_values_are_whole(run->turn)) {
        return WITS_NONE;
    }
    for (uint32_t i = 0; i < count; i++) {
        bound[i] = wt_chart_to_host(run->turn, args[i]);
        if (i < word->parameter_count && word->parameters[i].type == WITS_TYPE_ENTITY) {
            restore_entity(&bound[i]);
        }
    }
    uint32_t total = wt_bind_arguments(word, bound, count);
    if (total == WITS_NONE) {
        wt_misfit room;
        wt_chart_fail(run, call->site.node, "%s", wt_explain_arguments(&room, word, bound, count));
    }
    return total;
}

uint32_t wt_chart_evaluate_arguments(wt_chart_run *run, const wt_chart_call *call,
                                     wt_chart_value *args) {
    wt_chart_value list = 0;
    if (!call->arguments || !wt_chart_evaluate(run, call->arguments, &list)) {
        return call->arguments ? WITS_NONE : 0;
    }
    wt_chart_walk walk = wt_chart_walk_of(wt_chart_term(run->turn, &list));
    wt_term cells = wt_chart_temporaries(run->turn)->cells;
    uint32_t count = 0;
    for (wt_term item; count < WITS_MAX_ARGS && (item = wt_chart_walk_on(&walk)) != NULL;) {
        args[count++] = wt_chart_from_mark(run->turn, (uint32_t)(item - cells));
    }
    return count;
}

wt_action *wt_chart_find_action(const wt_chart_run *run, const wt_chart_call *call) {
    wt_action *action = wt_first_action(run->activation);
    while (action && action->node != call->site.node) {
        action = wt_next_action(run->activation, action);
    }
    return action;
}

wt_action *wt_chart_start_call(wt_chart_run *run, const wt_chart_call *call,
                               const wt_chart_value *args, uint32_t count, uint32_t owner) {
    wt_action *earlier = wt_chart_find_action(run, call);
    wits_value bound[WITS_MAX_ARGS];
    count = bind(run, call, args, count, bound);
    if (count == WITS_NONE) {
        return NULL;
    }
    if (earlier) {
        wt_stop_action(run->activation, earlier, WITS_STOP_INTERRUPTED);
    }
    return wt_start_action(run->activation, &call->site, bound, count,
                           run->program->states[owner == WITS_NONE ? 0 : owner].node,
                           owner == WITS_NONE ? WT_CHART_IS_BRIEF : 0);
}

wits_result wt_chart_run_action(wt_chart_run *run, wt_action *action) {
    const wt_site *site = &wt_chart_call_of(run, action)->site;
    wits_value args[WITS_MAX_ARGS];
    uint32_t count = action->args ? wt_action_args(run->activation, action, args) : 0;
    action->key |= WT_CHART_HAS_RUN;
    wits_result result = wt_run_action(run->activation, action, site, args, count);
    wt_chart_forget(run->turn); // A called brain may have used them.
    wt_builder_clear(&run->turn->scratch[WT_CHART_READINGS]);
    if (run->turn->halt) {
        return WITS_RUNNING;
    }
    if (result == WITS_RUNNING || result == WITS_RUNNING_ONCE) {
        run->tick->world_must_move = true;
        run->tick->needs_next |= !site->target->brain || action->key & WT_CHART_IS_BRIEF;
    } else {
        wt_chart_root_session(run)->restless += WEIGHT_OF_ACTION;
        wt_chart_leave_trail(run, site->node);
    }
    if (result != WITS_RUNNING) {
        wt_stop_action(run->activation, action,
                       result == WITS_FAILED ? WITS_STOP_FAILED : WITS_STOP_FINISHED);
    }
    return result;
}

static wits_result run_call(wt_chart_run *run, wt_action *action) {
    const wt_chart_call *call = wt_chart_call_of(run, action);
    wits_result result = wt_chart_run_action(run, action);
    if (result == WITS_FAILED) {
        wt_chart_value word = wt_chart_from_host(run->turn, wits_string(call->name));
        wt_chart_value name =
            wt_chart_compose(run->turn, "error.call.", wt_chart_term(run->turn, &word));
        wt_chart_enqueue(run->heap, &run->session->internal,
                         wt_chart_build_event(run->turn, WT_CHART_PLATFORM, &name, 1));
    }
    return result;
}

bool wt_chart_invoke_word(wt_chart_run *run, const wt_chart_call *call, const wt_chart_value *args,
                          uint32_t count, wt_chart_value *result) {
    wt_turn *turn = run->turn;
    if (call->site.target->word.kind == WITS_WORD_ACTION) {
        wt_action *action = wt_chart_start_call(run, call, args, count, run->owner);
        if (action) {
            run_call(run, action);
        }
        *result = WT_CHART_UNDEFINED;
        return action && !turn->halt;
    }
    wits_value bound[WITS_MAX_ARGS];
    if (count || call->site.target->word.parameter_count) {
        count = bind(run, call, args, count, bound);
    }
    if (count == WITS_NONE || turn->halt) {
        return false;
    }
    wits_value answer = wt_query(turn, &call->site, bound, count);
    // The answer may be one of the arguments, which would move as the temporaries grow.
    wt_term kept = count ? wt_term_of(answer, &turn->matching) : NULL;
    if (kept && kept != turn->matching.cells) {
        wt_builder_clear(&turn->matching);
        wt_build_term(&turn->matching, kept);
    }
    if (count && turn->matching.status == WITS_ERROR_MEMORY) {
        return wt_fault_memory(turn, WITS_ERROR_MEMORY) == WITS_OK;
    }
    *result = kept && turn->matching.status == WITS_OK
                  ? wt_chart_from_term(turn, turn->matching.cells)
                  : wt_chart_from_host(turn, answer);
    if (WT_UNLIKELY(turn->traced)) {
        wt_chart_note_reading(turn, call->name, *result);
    }
    return wt_chart_values_are_whole(turn);
}

bool wt_chart_run_calls(wt_chart_run *run) {
    bool any_ended = false;
    for (wt_action *action = wt_first_action(run->activation); action && !run->turn->halt;) {
        wt_action *next = wt_next_action(run->activation, action);
        const wt_chart_call *call = wt_chart_call_of(run, action);
        if (call->program == run->program && call->activity == WITS_NONE &&
            !(action->key & WT_CHART_HAS_RUN)) {
            any_ended |= run_call(run, action) != WITS_RUNNING;
        }
        action = next;
    }
    return any_ended;
}

void wt_chart_stop_actions_of(wt_chart_run *run, uint32_t state) {
    for (wt_action *action = wt_first_action(run->activation); action;) {
        wt_action *next = wt_next_action(run->activation, action);
        if (action->owner == run->program->states[state].node) {
            wt_stop_action(run->activation, action, WITS_STOP_INTERRUPTED);
        }
        action = next;
    }
}
