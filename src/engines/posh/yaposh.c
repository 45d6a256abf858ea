// The yaposh dialect. Senses keep their answers between actions, so it goes from the drive
// straight down to an action, where the original takes one step at a time.
#include "engines/posh/run.h"

// Drops the frames that end with their child, and moves a pattern on.
static void finish_child(const posh_runner *run, posh_stack *stack) {
    for (; stack->depth > 0; stack->depth--) {
        posh_frame *top = &stack->frames[stack->depth - 1];
        const posh_call *call = posh_call_of(run, top);
        if (call->kind == POSH_ADOPT ||
            (call->kind == POSH_PATTERN && ++top->position < call->element->item_count)) {
            return;
        }
    }
}

// Where a drive goes on from; NULL if an AD has just ended. `*last` is what it looked at.
static const posh_call *resume(posh_runner *run, const posh_rule *drive, posh_stack *stack,
                               const posh_call **last) {
    if (drive->call.element->can_adopt && wt_posh_leave_adopted(run, stack)) {
        *last = posh_call_of(run, &stack->frames[stack->depth]);
        return NULL;
    }
    const posh_frame *top = &stack->frames[stack->depth - 1];
    const posh_call *call = posh_call_of(run, top);
    stack->depth -= call->kind == POSH_COMPETENCE;
    posh_look_from(run, stack, stack->depth);
    return call->kind == POSH_COMPETENCE ? call : &call->element->items[top->position].call;
}

typedef enum descent {
    REACHED_ACTION,
    FOUND_NO_STEP,
    ADOPTION_ENDED,
    FAULTED
} descent;

// `*kept` is the depth to go back to if the action keeps running: competences choose anew.
WT_INLINE descent descend(posh_runner *run, const posh_rule *drive, posh_stack *stack,
                          const posh_call **reached, uint32_t *kept) {
    const posh_call *call = stack->depth ? resume(run, drive, stack, reached) : &drive->call;
    if (WT_UNLIKELY(!call)) {
        return ADOPTION_ENDED;
    }
    *kept = stack->depth;
    while (call->kind != POSH_ACTION) {
        *reached = call;
        if (!posh_push(run, drive, stack, call)) {
            return FAULTED;
        }
        if (WT_LIKELY(call->kind == POSH_COMPETENCE)) {
            const posh_rule *step = posh_first_ready_step(run, call->element);
            if (!step) {
                return FOUND_NO_STEP;
            }
            call = &step->call;
        } else if (call->kind == POSH_ADOPT && wt_posh_leave_adopted(run, stack)) {
            return ADOPTION_ENDED;
        } else {
            *kept = stack->depth;
            call = &call->element->items[0].call;
        }
    }
    *reached = call;
    return REACHED_ACTION;
}

static bool is_current(const posh_runner *run, const posh_rule *drive) {
    return run->state->drive == drive->number;
}

static bool is_too_soon(const posh_runner *run, const posh_rule *drive) {
    if ((run->state->unfinished && is_current(run, drive)) ||
        posh_has_passed(run->state->slots[drive->slot], wt_now(run->activation), drive->gap)) {
        return false;
    }
    posh_skip(run, drive->node, "too-soon");
    return true;
}

// The first drive from `drive` on that is ready, or NULL.
static WT_NOINLINE const posh_rule *find_drive_slowly(posh_runner *run, const posh_rule *drive) {
    for (uint32_t left = run->plan->root.rule_count - (drive->number - 1U); left > 0;
         left--, drive++) {
        if (!(drive->gap && is_too_soon(run, drive)) && posh_holds(run, &drive->trigger)) {
            posh_choose(run, drive->node);
            return drive;
        }
    }
    return NULL;
}

// Returns how the drive's action ended. An AD that ends counts as an action that finished.
WT_INLINE wits_result fire(posh_runner *run, const posh_rule *drive, posh_stack *stack,
                           const posh_call *call, uint32_t kept) {
    if (WT_UNLIKELY(!is_current(run, drive))) {
        wt_posh_switch_drive(run, drive);
    }
    wt_action *open = wt_first_action(run->activation);
    wits_result result = call->kind == POSH_ACTION
                             ? posh_act(run, call, run->plan->root.node, &open)
                             : WITS_FINISHED;
    if (WT_LIKELY(result == WITS_RUNNING)) {
        stack->depth = kept;
    } else if (result == WITS_FAILED) {
        stack->depth = 0;
    } else {
        finish_child(run, stack);
    }
    if (WT_UNLIKELY(drive->gap)) {
        run->state->slots[drive->slot] = (uint64_t)wt_now(run->activation) + 1;
        run->state->unfinished = result == WITS_RUNNING || stack->depth > 0;
    }
    return result;
}

// Fires the first drive that has something to do, and returns what it came to; or NULL. A drive
// whose competence has no step has done nothing, so it costs the others neither turn nor place.
WT_INLINE const posh_call *fire_first_ready(posh_runner *run, wits_result *result) {
    const posh_element *root = &run->plan->root;
    for (const posh_rule *drive = root->rule_count ? root->rules : NULL; drive;
         drive = drive->number < root->rule_count ? drive + 1 : NULL) {
        drive = WT_LIKELY(posh_is_quick(run, root)) ? posh_follow_triggers(run, drive)
                                                    : find_drive_slowly(run, drive);
        if (!drive) {
            break;
        }
        posh_stack *stack = posh_stack_of(run->state, drive);
        const posh_call *call = &drive->call;
        uint32_t kept = 0;
        descent how = descend(run, drive, stack, &call, &kept);
        if (WT_LIKELY(how == REACHED_ACTION || how == ADOPTION_ENDED)) {
            *result = fire(run, drive, stack, call, kept);
            return call;
        }
        stack->depth = run->activation->scope_depth = 0;
        run->state->unfinished &= !is_current(run, drive);
    }
    return NULL;
}

static WT_NOINLINE wits_outcome rest(posh_runner *run, wits_outcome outcome) {
    wt_stop_actions(run->activation, WITS_STOP_INTERRUPTED);
    // With its action stopped, a drive that has no place to go on from would be starting anew.
    posh_state *state = run->state;
    if (state->unfinished) {
        state->unfinished =
            posh_stack_of(state, &run->plan->root.rules[state->drive - 1])->depth > 0;
    }
    run->state->steps = 0;
    return outcome;
}

wits_outcome wt_posh_tick_yaposh(wt_activation *activation) {
    posh_runner run = posh_runner_make(activation);
    for (;; activation->scope_depth = 0) {
        if (posh_reached(&run, &run.plan->root)) {
            return rest(&run, WITS_TICK_GOAL);
        }
        wits_result result = WITS_RUNNING;
        const posh_call *call = fire_first_ready(&run, &result);
        if (!call) {
            return rest(&run, WITS_TICK_IDLE);
        }
        if (WT_LIKELY(result <= WITS_RUNNING_ONCE)) {
            run.state->steps = 0;
            return WITS_TICK_YIELD;
        }
        if (++run.state->steps >= run.plan->step_limit) {
            wt_posh_stall(&run, call, result);
            return WITS_TICK_STALLED;
        }
        if (!wt_has_budget(activation)) {
            return WITS_TICK_PAUSED;
        }
    }
}
