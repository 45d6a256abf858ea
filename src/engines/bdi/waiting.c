// `.wait`, and the timers that end it.
#include "engines/bdi/shortcuts.h"

wits_time wt_bdi_time_after(const bdi_machine *m, double milliseconds) {
    wits_time now = wt_now(m->activation);
    if (!(milliseconds > 0)) {
        return now;
    }
    wits_time delay = (wits_time)WT_MIN(milliseconds * 1000, 1e18);
    return delay < WITS_NEVER - now ? now + delay : WITS_NEVER;
}

bool wt_bdi_schedule(bdi_machine *m, bdi_event event, wt_term literal, double milliseconds) {
    bdi_intention *scheduled = wt_bdi_prepare_event(m, event, literal);
    if (scheduled) {
        scheduled->due = wt_bdi_time_after(m, milliseconds);
        wt_bdi_set_status(m, scheduled, BDI_SCHEDULED, false);
    }
    return scheduled != NULL;
}

static bdi_flow finish_wait(bdi_machine *m, const bdi_instruction *wait, bool timed_out) {
    bdi_intention *intention = m->focus;
    wt_scoped call = bdi_operand(m, wait);
    intention->wakeup = BDI_FIRST_RUN;
    intention->due = WITS_NEVER;
    if (wt_arity(call.term) == 3) {
        wits_time spent = wt_now(m->activation) - WT_MIN(intention->since, wt_now(m->activation));
        wits_time milliseconds = spent / 1000;
        wt_cell number[] = {wt_number_cell((double)milliseconds)};
        bdi_unify(m, (wt_scoped){wt_arg(call.term, 2), call.base}, (wt_scoped){number, 0});
    } else if (timed_out) {
        return wt_bdi_error(m, BDI_WAIT_TIMEOUT, "the time ran out in .wait");
    }
    m->state->at.pc = wait->target;
    return BDI_JUMPED;
}

static bdi_flow await_event(bdi_machine *m, wt_term what, wits_time due) {
    wt_builder *parsed = bdi_scratch_for(m, BDI_SCRATCH_RESULT);
    if (wt_is(what, WT_STRING)) {
        wt_buffer why = wt_buffer_in(m->message, sizeof m->message);
        bool read =
            wt_bdi_read_text(wt_text_of(what), BDI_TEXT_TRIGGER, m->program->jason1, parsed, &why);
        if (!bdi_check(m, parsed->status) || !read) {
            return wt_bdi_error(m, BDI_WRONG_ARGUMENTS, ".wait cannot read this event: %s",
                                wt_buffer_text(&why));
        }
        wt_anonymise(parsed->cells);
        what = parsed->cells;
    }
    bdi_event event = BDI_ADDED;
    char text[100];
    if (!wt_bdi_split_trigger(what, &event)) {
        return wt_bdi_error(m, BDI_WRONG_ARGUMENTS,
                            ".wait takes a time, an event or a formula, not %s",
                            wt_bdi_show(what, text, sizeof text));
    }
    m->focus->held = wt_bdi_push(m, what);
    return bdi_halted(m) ? BDI_DONE : wt_bdi_park(m, BDI_AWAITS_EVENT, due);
}

bdi_flow wt_bdi_wait(bdi_machine *m, const bdi_instruction *instruction) {
    bdi_intention *intention = m->focus;
    bool has_formula = instruction->target > m->state->at.pc + 1;
    m->state->sensed = false;
    if (intention->wakeup == BDI_LOOK_AGAIN && has_formula) {
        return BDI_NEXT;
    }
    if (intention->wakeup != BDI_FIRST_RUN) {
        return finish_wait(m, instruction, intention->wakeup == BDI_TIMED_OUT);
    }
    wt_builder *call = bdi_scratch_for(m, BDI_SCRATCH_CALL);
    if (!wt_bdi_build_call(m, bdi_operand(m, instruction), call)) {
        return BDI_DONE;
    }
    wt_term what = wt_arg(call->cells, 0);
    wt_term limit = wt_arg(call->cells, 1);
    intention->since = wt_now(m->activation);
    if (wt_is_number(what)) {
        return wt_bdi_park(m, BDI_AWAITS_TIME, wt_bdi_time_after(m, wt_number_of(what)));
    }
    bool limited = wt_is_number(limit) && wt_number_of(limit) >= 0;
    wits_time due = limited ? wt_bdi_time_after(m, wt_number_of(limit)) : WITS_NEVER;
    if (!has_formula || bdi_is_quoted(what) || wt_is(what, WT_STRING) || wt_is(what, WT_VARIABLE)) {
        return await_event(m, what, due);
    }
    intention->due = due;
    return BDI_NEXT;
}

bdi_flow wt_bdi_wait_check(bdi_machine *m, const bdi_instruction *instruction) {
    bdi_intention *intention = m->focus;
    if (instruction->detail || intention->due <= wt_now(m->activation)) {
        if (intention->wakeup == BDI_LOOK_AGAIN) {
            bdi_goal_state(m, intention, intention->frame, "woken");
        }
        return finish_wait(m, &m->clause->code[instruction->target], !instruction->detail);
    }
    // Looking again, and finding nothing, does not use up the cycle's step.
    if (intention->wakeup == BDI_LOOK_AGAIN) {
        m->state->phase = BDI_PHASE_STEP;
    }
    intention->sensing = m->state->sensed;
    m->state->at.pc = instruction->target;
    return wt_bdi_park(m, BDI_AWAITS_FORMULA, intention->due);
}

// An index does not pay where much of a walk finds what it is for.
static void index_if_wasteful(bdi_machine *m, uint32_t passed, uint32_t found) {
    if (WT_UNLIKELY(passed > BDI_LONG_WALK) && found < passed / 16) {
        wt_bdi_index_sleepers(m);
    }
}

static void mark_waiter(bdi_machine *m, bdi_intention *waiter, bdi_event event, wt_term literal) {
    bdi_event awaited = BDI_EVENT_COUNT;
    wt_term pattern = wt_bdi_split_trigger(bdi_cells_of(m, waiter) + waiter->held, &awaited);
    if (pattern && awaited == event && wt_bdi_same_predicate(pattern, literal) &&
        wt_bdi_matches(m, pattern, literal)) {
        waiter->wakeup = BDI_SUCCEEDED;
        m->state->recheck = true;
        if (bdi_has_sleeper_index(m)) {
            wt_bdi_refile_sleeper(m, waiter);
        }
    }
}

// They are only marked here, since waking may itself raise an event.
void wt_bdi_mark_event_waiters(bdi_machine *m, bdi_event event, wt_term literal) {
    if (!m->state->event_waiters ||
        (bdi_has_sleeper_index(m) && wt_bdi_mark_by_index(m, event, literal, mark_waiter))) {
        return;
    }
    uint32_t passed = 0;
    uint32_t found = 0;
    for (bdi_intention *at = bdi_first_sleeper(m); at; at = wt_bdi_next_intention(m, at)) {
        bdi_pass(m, &passed);
        if (at->status == BDI_AWAITS_EVENT) {
            mark_waiter(m, at, event, literal);
            found += at->wakeup == BDI_SUCCEEDED;
        }
    }
    index_if_wasteful(m, passed, found);
}

void wt_bdi_wake_waiters(bdi_machine *m) {
    if (bdi_has_sleeper_index(m) && wt_bdi_wake_by_index(m)) {
        return;
    }
    uint32_t passed = 0;
    uint32_t found = 0;
    for (bdi_intention *at = bdi_first_sleeper(m), *next = NULL; at; at = next) {
        bdi_pass(m, &passed);
        next = wt_bdi_next_intention(m, at);
        if (bdi_is_stirred(at)) {
            bdi_wake_stirred(m, at);
            found++;
        }
    }
    index_if_wasteful(m, passed, found);
}

static void miss_deadline(bdi_machine *m, bdi_intention *timer) {
    bdi_intention *late = wt_bdi_find_intention(m, timer->partner);
    uint32_t index = timer->anchor;
    wt_bdi_discard(m, timer);
    if (late && index < late->frames.count) {
        wt_bdi_fail_with(m, late, index, BDI_DEADLINE_REACHED, "the goal's deadline has passed",
                         wt_nil());
    }
}

void wt_bdi_fire_timers(bdi_machine *m) {
    bdi_intention *due = NULL;
    while ((due = bdi_intention_at(m, m->state->queues[BDI_TIMED].first)) != NULL &&
           due->due <= wt_now(m->activation) && !bdi_halted(m)) {
        m->turn->budget--;
        if (due->status == BDI_DEADLINE) {
            miss_deadline(m, due);
        } else if (due->status == BDI_SCHEDULED) {
            due->due = WITS_NEVER;
            wt_bdi_set_status(m, due, BDI_HAS_EVENT, false);
            wt_bdi_announce(m, due);
        } else {
            bool in_time = due->status == BDI_AWAITS_TIME || due->wakeup == BDI_SUCCEEDED;
            wt_bdi_wake(m, due, in_time ? BDI_SUCCEEDED : BDI_TIMED_OUT);
        }
    }
}
