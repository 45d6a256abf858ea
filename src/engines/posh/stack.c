// The stacks of yaPOSH's drives, which both of its dialects keep.
#include "engines/posh/run.h"

void wt_posh_overflow(posh_runner *run, const posh_call *call) {
    wt_fault(run->turn, run->activation->brain, call->site.node, "too-deep",
             "calls are nested more than %d deep here; does '%s' lead back to itself?",
             POSH_DEEPEST, call->name);
}

// The depth of the stack up to and including its topmost AD.
static uint32_t adopted_depth(const posh_runner *run, const posh_stack *stack) {
    uint32_t depth = stack->depth;
    while (depth > 0 && posh_call_of(run, &stack->frames[depth - 1])->kind != POSH_ADOPT) {
        depth--;
    }
    return depth;
}

void wt_posh_switch_drive(posh_runner *run, const posh_rule *drive) {
    const posh_rule *drives = run->plan->root.rules;
    if (run->state->drive) {
        posh_stack *stack = posh_stack_of(run->state, &drives[run->state->drive - 1]);
        stack->depth = adopted_depth(run, stack);
    }
    run->state->drive = drive->number;
}

bool wt_posh_leave_adopted(posh_runner *run, posh_stack *stack) {
    uint32_t depth = adopted_depth(run, stack);
    if (depth == 0) {
        return false;
    }
    const posh_element *adopt = posh_call_of(run, &stack->frames[depth - 1])->element;
    posh_look_from(run, stack, depth);
    if (!posh_reached(run, adopt)) {
        return false;
    }
    posh_skip(run, adopt->node, "goal");
    stack->depth = depth - 1;
    return true;
}

static const char *stall_cause(const posh_call *call, wits_result result) {
    switch (call->kind) {
    case POSH_ACTION:
        return result == WITS_FAILED ? "an action fails, and is chosen again at once"
                                     : "an action finishes, and is chosen again at once";
    case POSH_COMPETENCE:
        return "no step of a competence is ready, and it is chosen again at once";
    default:
        return "an AD's goal already holds, and it is chosen again at once";
    }
}

void wt_posh_stall(posh_runner *run, const posh_call *call, wits_result result) {
    uint32_t trail[3] = {run->plan->root.rules[run->state->drive - 1].node};
    uint32_t count = 1;
    if (call->caller != &run->plan->root) {
        trail[count++] = call->caller->node;
    }
    trail[count++] = call->element ? call->element->node : call->site.node;
    run->state->steps = 0;
    wt_stall(run->activation, trail, count, stall_cause(call, result));
}
