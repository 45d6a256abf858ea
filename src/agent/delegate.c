// Lets one of the host's callbacks use another word of a vocabulary.
#include "agent/turn.h"

// Fills `bound`, and returns its length; or reports why not, and returns WITS_NONE.
static uint32_t bind(const wits_delegation *to, const wits_word *word, wits_value *bound) {
    for (uint32_t i = 0; i < WT_MIN(to->arg_count, WITS_MAX_ARGS); i++) {
        bound[i] = to->args[i];
    }
    uint32_t count = wt_bind_arguments(word, bound, to->arg_count);
    if (count == WITS_NONE) {
        wt_misfit room;
        wt_report_file(to->log, WITS_ERROR, NULL, "bad-argument", "%s",
                       wt_explain_arguments(&room, word, bound, to->arg_count));
    }
    return count;
}

static const wt_primitive *find(const wits_delegation *to, wits_word_kind kind) {
    const wt_primitive *target = wt_vocabulary_find(to->vocabulary, kind, to->name);
    if (!target) {
        wt_speller speller = wt_speller_make(to->name, strlen(to->name));
        wt_vocabulary_suggest(to->vocabulary, kind, &speller);
        wt_report_file(to->log, WITS_ERROR, NULL,
                       kind == WITS_WORD_ACTION ? "unknown-action" : "unknown-sense",
                       "unknown %s '%s'%s", wt_word_kind_text(kind), to->name,
                       wt_speller_hint(&speller));
    } else if (target->state_size > 0) {
        wt_report_file(to->log, WITS_ERROR, NULL, "action-has-storage",
                       "%s keeps storage from tick to tick, so only a brain can run it", to->name);
        return NULL;
    }
    return target;
}

static wits_result run_once(const wt_primitive *action, const wits_call *call) {
    if (action->start) {
        action->start(call);
    }
    wits_result result = action->run(call);
    if (action->stop) {
        action->stop(call, result == WITS_RUNNING  ? WITS_STOP_INTERRUPTED
                           : result == WITS_FAILED ? WITS_STOP_FAILED
                                                   : WITS_STOP_FINISHED);
    }
    return result;
}

// The other callback gets the same wits_call, since functions find the turn by its address.
static wits_status delegate(const wits_call *call, const wits_delegation *to, wits_value *answer,
                            wits_result *result) {
    if (!call || !to || !to->name || (to->arg_count && !to->args) || (!answer && !result)) {
        return WITS_ERROR_ARGUMENT;
    }
    wits_value args[WITS_MAX_ARGS];
    const wt_primitive *target = find(to, answer ? WITS_WORD_SENSE : WITS_WORD_ACTION);
    uint32_t count = target ? bind(to, &target->word, args) : WITS_NONE;
    if (count == WITS_NONE) {
        return WITS_ERROR_ARGUMENT;
    }
    wt_turn *turn = (wt_turn *)call;
    wits_call own = turn->call;
    turn->call.context = target->context;
    turn->call.args = args;
    turn->call.arg_count = count;
    turn->call.state = NULL;
    if (answer) {
        *answer = target->query(&turn->call);
    } else {
        *result = run_once(target, &turn->call);
    }
    own.user = turn->call.user; // The other callback may have set it.
    turn->call = own;
    return WITS_OK;
}

wits_status wits_call_sense(const wits_call *call, const wits_delegation *to, wits_value *answer) {
    return delegate(call, to, answer, NULL);
}

wits_status wits_call_action(const wits_call *call, const wits_delegation *to,
                             wits_result *result) {
    return delegate(call, to, NULL, result);
}
