// The classic dialect: a slip-stack, on which each drive keeps one cursor and no callers.
// A tick is one cycle, which fires one element for each drive that it chooses.
#include "engines/posh/run.h"

// One drive's share of a cycle.
typedef struct firing {
    posh_runner *run;
    wits_time now;
    const posh_rule *drive;
    posh_stack *cursor; // Empty while it is at the drive's own target.
    wt_action *open;
    bool acted;
} firing;

static wits_result act(firing *at, const posh_call *call) {
    at->acted = true;
    return posh_act(at->run, call, at->drive->node, &at->open);
}

static void move_cursor(firing *at, const posh_call *call, uint32_t position) {
    at->cursor->depth = 1;
    at->cursor->frames[0] = (posh_frame){.call = call->site.node, .position = (uint16_t)position};
}

// Its time and its retries start again, and the cursor slips back to the drive's target.
static void end_element(firing *at, const posh_element *element, const char *why) {
    uint64_t *slots = at->run->state->slots;
    if (element->timeout) {
        slots[element->slot] = 0;
    }
    for (uint32_t i = 0; i < element->rule_count; i++) {
        if (element->rules[i].retries) {
            slots[element->rules[i].slot] = 0;
        }
    }
    at->cursor->depth = 0;
    if (why) {
        posh_skip(at->run, element->node, why);
    }
}

static bool has_timed_out(firing *at, const posh_element *element) {
    if (!element->timeout) {
        return false;
    }
    uint64_t *began = &at->run->state->slots[element->slot];
    *began = *began ? *began : (uint64_t)at->now + 1;
    return posh_has_passed(*began, at->now, element->timeout);
}

// A step whose action is still running is not being tried again, so that does not count.
static bool take_try(firing *at, const posh_rule *step) {
    if (!step->retries || (at->open && at->open->node == step->call.site.node)) {
        return true;
    }
    uint64_t *tries = &at->run->state->slots[step->slot];
    if (*tries >= step->retries) {
        posh_skip(at->run, step->node, "no-retries");
        return false;
    }
    ++*tries;
    return true;
}

static void fire_competence(firing *at, const posh_call *call) {
    const posh_element *competence = call->element;
    if (posh_reached(at->run, competence)) {
        end_element(at, competence, "goal");
        return;
    }
    for (uint32_t i = 0; i < competence->rule_count; i++) {
        const posh_rule *step = &competence->rules[i];
        if (posh_holds(at->run, &step->trigger) && take_try(at, step)) {
            posh_choose(at->run, step->node);
            if (step->call.element) {
                move_cursor(at, &step->call, 0);
            } else if (act(at, &step->call) != WITS_RUNNING) {
                at->cursor->depth = 0;
            }
            return;
        }
    }
    end_element(at, competence, "no-step");
}

static void fire_pattern(firing *at, const posh_call *call) {
    const posh_element *pattern = call->element;
    uint32_t position = at->cursor->depth ? at->cursor->frames[0].position : 0;
    const posh_test *item = &pattern->items[position];
    if (item->call.element) {
        end_element(at, pattern, NULL);
        move_cursor(at, &item->call, 0);
        return;
    }
    wits_result result = item->call.kind == POSH_ACTION ? act(at, &item->call)
                         : posh_passes(at->run, item)   ? WITS_FINISHED
                                                        : WITS_FAILED;
    position += result != WITS_RUNNING;
    if (result == WITS_FAILED || position == pattern->item_count) {
        end_element(at, pattern, result == WITS_FAILED ? "failed" : NULL);
    } else {
        move_cursor(at, call, position);
    }
}

static void fire(posh_runner *run, const posh_rule *drive, wits_time now) {
    firing at = {
        run, now, drive, posh_stack_of(run->state, drive), wt_first_action(run->activation), false};
    while (at.open && at.open->owner != drive->node) {
        at.open = wt_next_action(run->activation, at.open);
    }
    const posh_call *call = at.cursor->depth ? posh_call_of(run, at.cursor->frames) : &drive->call;
    if (!call->element) {
        act(&at, call);
    } else if (has_timed_out(&at, call->element)) {
        end_element(&at, call->element, "timeout");
    } else if (call->kind == POSH_COMPETENCE) {
        fire_competence(&at, call);
    } else {
        fire_pattern(&at, call);
    }
    if (at.open && !at.acted) {
        wt_stop_action(run->activation, at.open, WITS_STOP_INTERRUPTED);
    }
}

// The drives that fire in this cycle: one, or several from a parallel group.
typedef struct choice {
    uint32_t first;
    uint64_t bits;  // Counted from `first`.
    bool triggered; // Whether any drive was held back only by its frequency.
} choice;

static choice choose_drives(posh_runner *run, wits_time now) {
    choice chosen = {0};
    for (uint32_t i = 0, end = run->plan->root.rule_count; i < end; i++) {
        const posh_rule *drive = &run->plan->root.rules[i];
        if (!posh_holds(run, &drive->trigger)) {
            continue;
        }
        chosen.triggered = true;
        if (drive->gap && !posh_has_passed(run->state->slots[drive->slot], now, drive->gap)) {
            posh_skip(run, drive->node, "too-soon");
            continue;
        }
        if (drive->gap) {
            run->state->slots[drive->slot] = (uint64_t)now + 1;
        }
        posh_choose(run, drive->node);
        chosen.first = chosen.bits ? chosen.first : i;
        chosen.bits |= UINT64_C(1) << (i - chosen.first);
        end = drive->parallel_end;
    }
    return chosen;
}

static const posh_rule *drive_at(const posh_runner *run, choice chosen, uint64_t bits) {
    return &run->plan->root.rules[chosen.first + wt_lowest_bit(bits)];
}

static void stop_unchosen(posh_runner *run, choice chosen) {
    for (wt_action *action = wt_first_action(run->activation), *next = NULL; action;
         action = next) {
        next = wt_next_action(run->activation, action);
        uint64_t bits = chosen.bits;
        while (bits && drive_at(run, chosen, bits)->node != action->owner) {
            bits &= bits - 1;
        }
        if (!bits) {
            wt_stop_action(run->activation, action, WITS_STOP_INTERRUPTED);
        }
    }
}

wits_outcome wt_posh_tick_classic(wt_activation *activation) {
    posh_runner run = posh_runner_make(activation);
    wits_time now = wt_now(activation);
    if (run.plan->counts_cycles) {
        now = (wits_time)(run.state->slots[run.plan->root.slot]++ * 1000 & INT64_MAX);
    }
    if (posh_reached(&run, &run.plan->root)) {
        return WITS_TICK_FINISHED;
    }
    choice chosen = choose_drives(&run, now);
    stop_unchosen(&run, chosen);
    for (uint64_t bits = chosen.bits; bits; bits &= bits - 1) {
        fire(&run, drive_at(&run, chosen, bits), now);
    }
    if (chosen.bits) {
        return WITS_TICK_YIELD;
    }
    return chosen.triggered ? WITS_TICK_IDLE : WITS_TICK_FAILED;
}
