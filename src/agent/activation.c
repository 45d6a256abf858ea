// The life cycle of actions, and brains that are called as actions.
#include "agent/activation.h"

#include "base/hash.h"

wt_activation wt_child_activation(const wt_activation *activation, wt_action *action) {
    return (wt_activation){.turn = activation->turn,
                           .brain = wt_site_of(activation, action)->target->brain,
                           .heap = activation->heap,
                           .record = (wt_activation_record *)action->state,
                           .args = action->args,
                           .depth = activation->depth + 1};
}

wits_value wt_parameter_value(const wt_activation *activation, uint32_t index) {
    return wits_value_at(wt_value_of(wt_at(activation->heap, activation->args)), index);
}

uint32_t wt_action_args(const wt_activation *activation, const wt_action *action,
                        wits_value *args) {
    const wt_site *site = wt_site_of(activation, action);
    uint32_t count = 0;
    if (!action->args) {
        for (; site->args && count < site->arg_count; count++) {
            args[count] = site->args[count];
        }
        return count;
    }
    for (wt_term at = wt_at(activation->heap, action->args); wt_is(at, WT_CONS); at = wt_rest(at)) {
        args[count++] = wt_value_of(wt_first(at));
    }
    // A term does not remember which choice an atom is.
    wt_bind_arguments(&site->target->word, args, count);
    return count;
}

static bool must_keep_args(const wt_site *site, const wits_value *args, uint32_t count) {
    return count > 0 && (args != site->args || site->target->brain);
}

wt_action *wt_open_action(wt_activation *activation, const wt_site *site, const wits_value *args,
                          uint32_t count) {
    wt_turn *turn = activation->turn;
    turn->site = site;
    wt_ref kept = must_keep_args(site, args, count) ? wt_keep_values(turn, args, count) : 0;
    wt_ref ref = turn->halt ? 0 : wt_new_block(turn, wt_action_size(site->target));
    if (!ref) {
        wt_drop_term(activation->heap, kept);
        return NULL;
    }
    wt_action *action = wt_at(activation->heap, ref);
    *action = (wt_action){.next = activation->record->actions, .node = site->node, .args = kept};
    if (site->target->state_size) {
        memset(action->state, 0, site->target->state_size);
    }
    activation->record->actions = ref;
    return action;
}

static WT_COLD void trace_start(const wt_activation *activation, const wt_site *site,
                                const wits_value *args, uint32_t count) {
    wt_builder *out = &activation->turn->matching;
    wt_builder_clear(out);
    uint32_t mark = wt_build_compound(out, site->target->word.name);
    for (uint32_t i = 0; i < count; i++) {
        wt_build_value(out, args[i]);
    }
    wt_build_end(out, mark);
    wt_record(activation, WITS_TRACE_START, site->node, 0,
              out->status == WITS_OK ? wt_value_of(out->cells) : wits_nil());
}

wt_action *wt_start_action(wt_activation *activation, const wt_site *site, const wits_value *args,
                           uint32_t count, uint32_t owner, uint64_t key) {
    wt_turn *turn = activation->turn;
    wt_action *action = wt_open_action(activation, site, args, count);
    if (!action) {
        return NULL;
    }
    action->owner = owner;
    action->key = key;
    if (WT_UNLIKELY(turn->traced)) {
        trace_start(activation, site, args, count);
    }
    if (site->target->start) {
        turn->call.state = action->state;
        site->target->start(wt_prepare_call(turn, site, args, count));
    }
    return action;
}

void wt_move_action(wt_activation *activation, wt_action *action, const wt_site *site,
                    const wits_value *args, uint32_t count) {
    if (!must_keep_args(site, args, count)) {
        // A restored action would not have them, and must count the same against the cap.
        wt_drop_term(activation->heap, action->args);
        action->args = 0;
    } else if (!action->args) {
        action->args = wt_keep_values(activation->turn, args, count);
        if (!action->args) {
            return;
        }
    }
    action->node = site->node;
}

WT_COLD void wt_refuse_arguments(wt_turn *turn, const wt_site *site, const wits_value *args,
                                 uint32_t count) {
    wt_misfit room;
    wt_fault(turn, site->brain, site->node, "bad-argument", "%s",
             wt_explain_arguments(&room, &site->target->word, args, count));
}

wits_result wt_refuse_result(wt_turn *turn, wits_result result) {
    wt_fault(turn, turn->site->brain, turn->site->node, "bad-result",
             "the game's action '%s' answered %u, which is not a wits_result",
             turn->site->target->word.name, (unsigned)result);
    return WITS_RUNNING;
}

static uint64_t digest_call(const wt_activation *activation, const wt_action *action) {
    uint64_t digest = action->node + 1;
    wt_term args = wt_at_or_null(activation->heap, action->args);
    for (uint32_t i = 0; args && i < wt_size(args); i++) {
        digest = wt_hash_add(digest, args[i]);
    }
    return digest;
}

static wits_outcome tick_callee(wt_activation *activation, wt_action *action) {
    wt_turn *turn = activation->turn;
    wt_activation child = wt_child_activation(activation, action);
    turn->activation = &child;
    wits_outcome outcome = child.brain->tick(&child);
    turn->activation = activation;
    if (outcome == WITS_TICK_PAUSED && !turn->halt) {
        turn->paused = turn->unusual = true;
    }
    return turn->halt ? WITS_TICK_YIELD : outcome;
}

// A planner whose goal holds, or that has no plan, ends at once however often it is called. So that
// its caller does not stall, a call that keeps coming round waits for the next tick. Remembering
// the 2nd, 4th, 8th... ending finds a round of any length.
static wits_result run_brain(wt_activation *activation, wt_action *action) {
    bool comes_round =
        activation->endings > 1 && activation->ended_call == digest_call(activation, action);
    wits_outcome outcome = comes_round ? WITS_TICK_YIELD : tick_callee(activation, action);
    if (outcome != WITS_TICK_GOAL && outcome != WITS_TICK_FINISHED && outcome != WITS_TICK_FAILED) {
        activation->has_wakeful_callee |= outcome != WITS_TICK_BLOCKED;
        return WITS_RUNNING;
    }
    uint32_t endings = ++activation->endings;
    if ((endings & (endings - 1)) == 0) {
        activation->ended_call = digest_call(activation, action);
    }
    return outcome == WITS_TICK_FAILED ? WITS_FAILED : WITS_FINISHED;
}

bool wt_actions_are_blocked(const wt_activation *activation) {
    const wt_action *action = wt_first_action(activation);
    while (action && wt_site_of(activation, action)->target->brain) {
        action = wt_next_action(activation, action);
    }
    return !action && !activation->has_wakeful_callee;
}

wits_result wt_run_action_slowly(wt_activation *activation, wt_action *action, const wt_site *site,
                                 const wits_value *args, uint32_t count) {
    wt_turn *turn = activation->turn;
    if (turn->halt) {
        return WITS_RUNNING;
    }
    turn->call.state = action->state;
    wits_result result = site->run ? site->run(wt_prepare_call(turn, site, args, count))
                                   : run_brain(activation, action);
    if ((uint32_t)result > WITS_FAILED) {
        return wt_refuse_result(turn, result);
    }
    wt_trace(activation, WITS_TRACE_RUN, site->node, result, wits_nil());
    return result;
}

// The engine's scope has moved on by now, so the callback is shown no variables.
static WT_NOINLINE void call_aside(wt_activation *activation, wt_action *action,
                                   const wits_stop_reason *reason) {
    wt_turn *turn = activation->turn;
    const wt_site *site = wt_site_of(activation, action);
    wits_value args[WITS_MAX_ARGS];
    const wits_call *call =
        wt_prepare_call(turn, site, args, wt_action_args(activation, action, args));
    wt_activation *running = turn->activation;
    turn->activation = NULL;
    turn->call.state = action->state;
    if (reason) {
        site->target->stop(call, *reason);
    } else {
        site->target->restored(call);
    }
    turn->call.args = NULL;
    turn->activation = running;
}

void wt_stop_action(wt_activation *activation, wt_action *action, wits_stop_reason reason) {
    const wt_primitive *target = wt_site_of(activation, action)->target;
    bool goes_on = action->owner == WT_CARRIED_OVER;
    if (target->brain) {
        wt_activation child = wt_child_activation(activation, action);
        wt_reset_activation(&child, reason == WITS_STOP_FINISHED || reason == WITS_STOP_FAILED
                                        ? WITS_STOP_INTERRUPTED
                                        : reason);
    } else if (target->stop && !goes_on) {
        call_aside(activation, action, &reason);
    }
    if (!goes_on) {
        wt_trace(activation, WITS_TRACE_STOP, action->node, reason, wits_nil());
    }
    wt_ref *link = &activation->record->actions;
    while (wt_at(activation->heap, *link) != action) {
        link = &((wt_action *)wt_at(activation->heap, *link))->next;
    }
    wt_ref ref = *link;
    *link = action->next;
    if (action->args) {
        wt_drop_term(activation->heap, action->args);
    }
    wt_heap_free(activation->heap, ref, wt_action_size(target));
}

void wt_stop_actions(wt_activation *activation, wits_stop_reason reason) {
    while (activation->record->actions) {
        wt_stop_action(activation, wt_at(activation->heap, activation->record->actions), reason);
    }
}

void wt_reset_activation(wt_activation *activation, wits_stop_reason reason) {
    wt_stop_actions(activation, reason);
    if (activation->brain->engine->end) {
        activation->brain->engine->end(activation);
    }
    memset(wt_state(activation), 0, activation->brain->state_size);
}

void wt_offer_letter(wt_activation *activation, const wt_letter *letter) {
    if (activation->brain->engine->receive) {
        activation->brain->engine->receive(activation, letter);
    }
    if (activation->brain->height == 0) {
        return;
    }
    for (wt_action *action = wt_first_action(activation); action;
         action = wt_next_action(activation, action)) {
        wt_activation child = wt_child_activation(activation, action);
        if (child.brain) {
            wt_offer_letter(&child, letter);
        }
    }
}

void wt_announce_restored(wt_activation *activation) {
    for (wt_action *action = wt_first_action(activation); action;
         action = wt_next_action(activation, action)) {
        const wt_primitive *target = wt_site_of(activation, action)->target;
        if (target->brain) {
            wt_activation child = wt_child_activation(activation, action);
            wt_announce_restored(&child);
        } else if (target->restored) {
            call_aside(activation, action, NULL);
        }
    }
}
