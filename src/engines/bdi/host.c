// The host's vocabulary: environment actions, and dotted names that are not standard.
#include "agent/activation.h"
#include "engines/bdi/builtins.h"

// Returns the number of arguments once they are bound, or WITS_NONE after an error.
static uint32_t bind_arguments(bdi_machine *m, const wits_word *word, wt_term call, uint32_t count,
                               wits_value *args) {
    wt_term arg = wt_first_arg(call);
    for (uint32_t i = 0; i < WT_MIN(count, WITS_MAX_ARGS); i++, arg = wt_after(arg)) {
        args[i] = wt_value_of(arg);
    }
    uint32_t bound = wt_bind_arguments(word, args, count);
    if (bound == WITS_NONE) {
        wt_misfit room;
        wt_bdi_error(m, BDI_WRONG_ARGUMENTS, "%s", wt_explain_arguments(&room, word, args, count));
    }
    return bound;
}

bool wt_bdi_ask_host(bdi_machine *m, const bdi_word *word, wt_term call, uint32_t count,
                     wits_value *answer) {
    const wt_primitive *target = word->primitive;
    wits_value args[WITS_MAX_ARGS];
    count = bind_arguments(m, &target->word, call, count, args);
    if (count == WITS_NONE) {
        return false;
    }
    m->here.query = target->query;
    m->here.context = target->context;
    m->here.target = target;
    m->here.node = wt_bdi_node(m);
    m->state->sensed |= target->word.kind == WITS_WORD_SENSE;
    *answer = wt_query(m->turn, &m->here, args, count);
    m->turn->call.args = NULL;
    return !bdi_halted(m);
}

wt_action *wt_bdi_action_of(const bdi_machine *m, const bdi_intention *intention) {
    wt_action *action = wt_first_action(m->activation);
    while (action && action->key != intention->id) {
        action = wt_next_action(m->activation, action);
    }
    return action;
}

static wits_result run_once(bdi_machine *m, wt_action *action, const wits_value *args,
                            uint32_t count) {
    wits_result result =
        wt_run_action(m->activation, action, wt_site_of(m->activation, action), args, count);
    if (result != WITS_RUNNING) {
        wt_stop_action(m->activation, action,
                       result == WITS_FAILED ? WITS_STOP_FAILED : WITS_STOP_FINISHED);
    }
    return result;
}

static bdi_flow report_failure(bdi_machine *m, const bdi_instruction *instruction) {
    const char *name = wt_text_or(wt_name(wt_bare(bdi_operand(m, instruction).term)), "");
    return wt_bdi_error(m, instruction->op == BDI_OP_ACT ? BDI_ACTION_FAILED : BDI_IA_FAILED,
                        "the action %s failed", name);
}

// An action that lasts parks its intention. It can only be a step, since a formula cannot wait.
static bdi_flow start_action(bdi_machine *m, const bdi_instruction *instruction,
                             const wt_site *site, wt_term call) {
    bdi_intention *intention = m->focus;
    wits_value args[WITS_MAX_ARGS];
    uint32_t count = bind_arguments(m, &site->target->word, call, wt_arity(call), args);
    wt_action *action = count == WITS_NONE ? NULL
                                           : wt_start_action(m->activation, site, args, count,
                                                             site->node, intention->id);
    if (!action) {
        return BDI_FAIL;
    }
    bool in_formula = m->state->choices.count > 0;
    wits_result result = run_once(m, action, args, count);
    if (result == WITS_RUNNING && in_formula) {
        wt_stop_action(m->activation, action, WITS_STOP_INTERRUPTED);
    }
    if (result == WITS_FAILED) {
        return report_failure(m, instruction);
    }
    if (result == WITS_FINISHED || in_formula) {
        return BDI_NEXT;
    }
    intention->owed = result == WITS_RUNNING_ONCE;
    return wt_bdi_park(m, BDI_AWAITS_ACTION, WITS_NEVER);
}

static bdi_flow take_outcome(bdi_machine *m, const bdi_instruction *instruction) {
    bool succeeded = m->focus->wakeup == BDI_SUCCEEDED;
    m->focus->wakeup = BDI_FIRST_RUN;
    return succeeded ? BDI_NEXT : report_failure(m, instruction);
}

static const wt_site *site_for(const bdi_machine *m, const bdi_instruction *instruction,
                               const char *name) {
    const wt_site *site = instruction->node == WITS_NONE
                              ? NULL
                              : m->activation->brain->sites.items[instruction->node];
    const bdi_word *word = site ? NULL : wt_bdi_find_word(m->program, true, name);
    return word ? word->site : site;
}

bdi_flow wt_bdi_act(bdi_machine *m, const bdi_instruction *instruction) {
    if (m->focus->wakeup != BDI_FIRST_RUN) {
        return take_outcome(m, instruction);
    }
    wt_builder *built = bdi_scratch_for(m, BDI_SCRATCH_CALL);
    if (!wt_bdi_build_operand(m, instruction, built)) {
        return BDI_DONE;
    }
    wt_term call = wt_bare(built->cells);
    const char *name = wt_text_or(wt_name(call), "");
    const wt_site *site = site_for(m, instruction, name);
    if (site) {
        return start_action(m, instruction, site, call);
    }
    if (!m->program->jason1) {
        return wt_bdi_error(m, BDI_ACTION_FAILED, "the environment has no action called %s", name);
    }
    wt_warn(m->turn, m->activation->brain, wt_bdi_node(m), "unknown-action",
            "the environment has no action called %s, so nothing is done", name);
    return BDI_NEXT;
}

// With one argument more than it has parameters, a sense or a function gives its answer there.
static bdi_flow ask(bdi_machine *m, const bdi_word *word, wt_term call) {
    const wits_word *declared = &word->primitive->word;
    uint32_t count = wt_arity(call);
    wt_term last = count ? wt_arg(call, count - 1) : wt_nil();
    bool has_result =
        declared->variadic || count <= declared->parameter_count ? wt_is(last, WT_VARIABLE) : true;
    wits_value answer;
    if (!wt_bdi_ask_host(m, word, call, count - has_result, &answer)) {
        return BDI_FAIL;
    }
    if (!has_result) {
        return bdi_flow_if(answer.kind == WITS_BOOLEAN ? answer.as.boolean
                                                       : answer.kind != WITS_NIL);
    }
    wt_builder *value = bdi_scratch_for(m, BDI_SCRATCH_RESULT);
    wt_build_value(value, answer);
    if (answer.kind == WITS_NIL || answer.kind == WITS_INVALID || !bdi_check(m, value->status)) {
        return BDI_FAIL;
    }
    wt_anonymise(value->cells);
    return bdi_flow_if(bdi_unify(m, (wt_scoped){last, 0}, (wt_scoped){value->cells, 0}));
}

bdi_flow wt_bdi_host(bdi_machine *m, const bdi_instruction *instruction) {
    if (m->state->choices.count == 0 && m->focus->wakeup != BDI_FIRST_RUN) {
        return take_outcome(m, instruction);
    }
    wt_builder *built = bdi_scratch_for(m, BDI_SCRATCH_CALL);
    if (!wt_bdi_build_operand(m, instruction, built)) {
        return BDI_DONE;
    }
    const char *name = wt_text_of(wt_name(built->cells));
    const bdi_word *word = wt_bdi_find_word(m->program, false, name);
    if (word) {
        return ask(m, word, built->cells);
    }
    const wt_site *site = site_for(m, instruction, name);
    return site ? start_action(m, instruction, site, built->cells)
                : wt_bdi_error(m, BDI_ACTION_FAILED, "there is no internal action called %s", name);
}

void wt_bdi_run_actions(bdi_machine *m) {
    bdi_intention *at = bdi_intention_at(m, m->state->queues[BDI_PARKED].first);
    for (bdi_intention *next = NULL; at && !bdi_halted(m); at = next) {
        next = bdi_intention_at(m, at->later);
        if (at->status != BDI_AWAITS_ACTION) {
            continue;
        }
        wt_action *action = wt_bdi_action_of(m, at);
        wits_value args[WITS_MAX_ARGS];
        if (!action) {
            // One that a reload has dropped is started again.
            wt_bdi_wake(m, at, at->owed ? BDI_SUCCEEDED : BDI_FIRST_RUN);
            continue;
        }
        if (WT_UNLIKELY(m->turn->traced)) {
            wt_bdi_trace_causes(m, at);
        }
        wits_result result = run_once(m, action, args, wt_action_args(m->activation, action, args));
        at->owed = result == WITS_RUNNING_ONCE;
        if (result == WITS_FINISHED || result == WITS_FAILED) {
            wt_bdi_wake(m, at, result == WITS_FINISHED ? BDI_SUCCEEDED : BDI_FAILED);
        }
    }
}
