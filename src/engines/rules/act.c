// The end of a pass: the open actions become those that it ordered, and each runs once.
#include "agent/activation.h"
#include "engines/rules/pass.h"

static const rules_command *command_of(const wt_activation *activation, const wt_action *action) {
    return (const rules_command *)(const void *)wt_site_of(activation, action);
}

static void stop_unwanted(wt_activation *activation, const rules_order *orders) {
    for (wt_action *action = wt_first_action(activation), *next = NULL; action; action = next) {
        next = wt_next_action(activation, action);
        const rules_command *open = command_of(activation, action);
        const rules_command *wanted = orders[open->group].command;
        if (!wanted || wanted->site.target != open->site.target) {
            wt_stop_action(activation, action, WITS_STOP_INTERRUPTED);
        }
    }
}

// Nothing but a trace can tell whether an action without hooks or storage has been started anew.
static bool is_forgetful(const wt_turn *turn, const wt_primitive *target) {
    return !target->start && !target->stop && !target->state_size && !turn->traced;
}

// Whether the action has these arguments, once any numbers are replaced that may be.
static bool adopt_arguments(const wt_activation *activation, const wt_action *action,
                            const wits_value *args, uint32_t count) {
    wt_cell *at = wt_at_or_null(activation->heap, action->args);
    bool may_replace = is_forgetful(activation->turn, wt_site_of(activation, action)->target);
    for (uint32_t i = 0; i < count; i++, at += 1 + wt_size(at + 1)) {
        if (!at || !wt_is(at, WT_CONS)) {
            return false;
        }
        if (may_replace && args[i].kind == WITS_NUMBER && wt_is_number(at + 1)) {
            at[1] = wt_number_cell(args[i].as.number);
        } else if (!wits_value_equal(wt_value_of(at + 1), args[i])) {
            return false;
        }
    }
    return !at || !wt_is(at, WT_CONS);
}

// The same action with the same arguments stays open, even if another rule now orders it.
static wt_action *keep_open(wt_activation *activation, const rules_command *command,
                            const wits_value *args, uint32_t count) {
    wt_action *kept = NULL;
    for (wt_action *action = wt_first_action(activation), *next = NULL; action; action = next) {
        next = wt_next_action(activation, action);
        if (command_of(activation, action)->group != command->group) {
            continue;
        }
        if (!kept && adopt_arguments(activation, action, args, count)) {
            kept = action;
        } else {
            wt_stop_action(activation, action, WITS_STOP_INTERRUPTED);
        }
    }
    if (kept && kept->node != command->site.node) {
        wt_move_action(activation, kept, &command->site, args, count);
        kept->owner = kept->node;
    }
    return kept;
}

static void carry_out(wt_activation *activation, const rules_command *command, wt_term call) {
    const wt_site *site = &command->site;
    wits_value args[WITS_MAX_ARGS];
    uint32_t count = wt_arity(call);
    wt_term arg = wt_first_arg(call);
    for (uint32_t i = 0; i < count; i++, arg = wt_after(arg)) {
        args[i] = rules_host_value(rules_value_of(arg));
    }
    count = wt_bind_or_fault(activation->turn, site, args, count);
    if (count == WITS_NONE) {
        return;
    }
    wt_action *action = keep_open(activation, command, args, count);
    action = action ? action : wt_start_action(activation, site, args, count, site->node, 0);
    wits_result result =
        action ? wt_run_action(activation, action, site, args, count) : WITS_RUNNING;
    if (result != WITS_RUNNING) {
        wt_stop_action(activation, action,
                       result == WITS_FAILED ? WITS_STOP_FAILED : WITS_STOP_FINISHED);
    }
    activation->turn->call.args = NULL;
}

bool wt_rules_act(wt_activation *activation, const rules_order *orders) {
    wt_turn *turn = activation->turn;
    const rules_program *program = activation->brain->program;
    const wt_builder *built = &turn->scratch[RULES_SCRATCH_CALLS];
    size_t size = built->count * sizeof *built->cells;
    // A called brain uses the same scratch.
    wt_ref copy = activation->brain->height && size ? wt_new_block(turn, size) : 0;
    const wt_cell *calls =
        copy ? memcpy(wt_at(activation->heap, copy), built->cells, size) : built->cells;
    stop_unwanted(activation, orders);
    for (uint32_t group = 0; group < program->group_count && !turn->halt; group++) {
        if (orders[group].command) {
            carry_out(activation, orders[group].command, calls + orders[group].call);
        }
    }
    if (copy) {
        wt_heap_free(activation->heap, copy, size);
    }
    return size > 0;
}
