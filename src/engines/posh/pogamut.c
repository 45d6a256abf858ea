// The pogamut dialect: yaPOSH one small step at a time, with the quirks that follow from that.
#include "engines/posh/run.h"

// A competence and its chosen step are one frame here, which fires four times.
typedef enum phase {
    CHOOSE_STEP,
    PUSH_TARGET,
    POP_STEP,
    POP_COMPETENCE
} phase;

typedef struct stepper {
    posh_runner run;
    const posh_rule *drive;  // Stays chosen until an action runs or a frequency is stamped.
    const posh_call *latest; // The last call that came to an end, and how.
    wits_result result;
} stepper;

static const posh_rule *first_ready_drive(posh_runner *run) {
    for (uint32_t i = 0; i < run->plan->root.rule_count; i++) {
        const posh_rule *drive = &run->plan->root.rules[i];
        if (drive->gap &&
            !posh_has_passed(run->state->slots[drive->slot], wt_now(run->activation), drive->gap)) {
            posh_skip(run, drive->node, "too-soon");
        } else if (posh_holds(run, &drive->trigger)) {
            posh_choose(run, drive->node);
            return drive;
        }
    }
    return NULL;
}

static void fire_competence(stepper *at, posh_stack *stack, const posh_call *call) {
    posh_frame *frame = &stack->frames[stack->depth - 1];
    const posh_rule *steps = call->element->rules;
    if (frame->phase == CHOOSE_STEP) {
        const posh_rule *step = posh_first_ready_step(&at->run, call->element);
        if (!step) {
            stack->depth = 0;
            at->latest = call;
            return;
        }
        frame->position = (uint16_t)(step - steps);
    } else if (frame->phase == PUSH_TARGET) {
        posh_push(&at->run, at->drive, stack, &steps[frame->position].call);
    } else if (frame->phase != POP_STEP) {
        stack->depth--;
    }
    frame->phase++;
}

static void fire_pattern(stepper *at, posh_stack *stack, const posh_element *pattern) {
    posh_frame *frame = &stack->frames[stack->depth - 1];
    if (frame->position >= pattern->item_count) {
        stack->depth--;
        return;
    }
    const posh_call *item = &pattern->items[frame->position].call;
    frame->position = (uint16_t)(frame->position + (item->kind == POSH_PATTERN));
    posh_push(&at->run, at->drive, stack, item);
}

// Returns whether the tick ends.
static bool fire_action(stepper *at, posh_stack *stack, const posh_call *call) {
    posh_runner *run = &at->run;
    posh_look_from(run, stack, --stack->depth);
    wt_action *open = wt_first_action(run->activation);
    at->result = posh_act(run, call, run->plan->root.node, &open);
    at->latest = call;
    at->drive = NULL;
    if (at->result == WITS_FAILED) {
        stack->depth = 0;
    } else if (at->result != WITS_RUNNING && call->caller->kind == POSH_PATTERN) {
        stack->frames[stack->depth - 1].position++;
    }
    return at->result <= WITS_RUNNING_ONCE;
}

static bool take_step(stepper *at) {
    posh_runner *run = &at->run;
    const posh_rule *drive = at->drive;
    posh_stack *stack = posh_stack_of(run->state, drive);
    if (run->plan->root.rules + run->state->drive != drive + 1) {
        wt_posh_switch_drive(run, drive);
    }
    while (wt_posh_leave_adopted(run, stack)) {
        at->latest = posh_call_of(run, &stack->frames[stack->depth]);
    }
    if (stack->depth == 0) {
        posh_push(run, drive, stack, &drive->call);
        return false;
    }
    const posh_call *call = posh_call_of(run, &stack->frames[stack->depth - 1]);
    posh_look_from(run, stack, stack->depth);
    bool ends_tick = false;
    if (call->kind == POSH_ACTION) {
        ends_tick = fire_action(at, stack, call);
    } else if (call->kind == POSH_COMPETENCE) {
        fire_competence(at, stack, call);
    } else if (call->kind == POSH_PATTERN) {
        fire_pattern(at, stack, call->element);
    } else {
        posh_push(run, drive, stack, &call->element->items[0].call);
    }
    if (drive->gap) {
        run->state->slots[drive->slot] = (uint64_t)wt_now(run->activation) + 1;
        at->drive = NULL;
    }
    return ends_tick;
}

static wits_outcome end_tick(posh_runner *run, wits_outcome outcome) {
    run->state->steps = 0;
    return outcome;
}

wits_outcome wt_posh_tick_pogamut(wt_activation *activation) {
    stepper at = {.run = posh_runner_make(activation)};
    posh_runner *run = &at.run;
    // It pauses only where something has ended, so that a small budget never splits a descent.
    for (const posh_call *ended = NULL;
         !run->turn->halt && (!ended || wt_has_budget(activation));) {
        if (!at.drive) {
            run->activation->scope_depth = 0;
            if (posh_reached(run, &run->plan->root)) {
                return end_tick(run, WITS_TICK_GOAL);
            }
            at.drive = first_ready_drive(run);
            if (!at.drive) {
                return end_tick(run, WITS_TICK_IDLE);
            }
        }
        at.latest = NULL;
        if (take_step(&at)) {
            return end_tick(run, WITS_TICK_YIELD);
        }
        ended = at.latest;
        if (++run->state->steps >= run->plan->step_limit && ended) {
            wt_posh_stall(run, ended, at.result);
            return WITS_TICK_STALLED;
        }
    }
    return WITS_TICK_PAUSED;
}
