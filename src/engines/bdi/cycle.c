// The reasoning cycle: news and one message, one event, goal conditions, and one step.
#include "engines/bdi/machine.h"

enum {
    MOST_IDLE_CHOICES = 64
};

static WT_NOINLINE bdi_intention *first_of_family(const bdi_machine *m, bdi_intention *at) {
    uint32_t atomic = m->state->atomic;
    while (at && at->id != atomic && at->family != atomic) {
        at = bdi_intention_at(m, at->later);
        m->turn->budget -= at && at->id % 16 == 0;
    }
    return at;
}

// The first in a queue that an atomic intention lets run.
WT_INLINE bdi_intention *first_allowed(const bdi_machine *m, bdi_queue queue) {
    bdi_intention *first = bdi_intention_at(m, m->state->queues[queue].first);
    return first && WT_UNLIKELY(m->state->atomic) ? first_of_family(m, first) : first;
}

WT_INLINE void begin_job(bdi_machine *m, bdi_intention *intention) {
    m->state->job = intention->self;
    m->state->stepped = false;
    m->diverted = false;
    bdi_focus(m, intention);
    if (intention->atomic && !m->state->atomic) {
        m->state->atomic = intention->id;
    }
}

static WT_NOINLINE void look_again(bdi_machine *m) {
    m->state->recheck = false;
    wt_bdi_wake_waiters(m);
    for (bdi_intention *at = wt_bdi_next_intention(m, NULL); at && m->state->watched;
         at = wt_bdi_next_intention(m, at)) {
        for (uint32_t i = 0; i < at->frames.count; i++) {
            bdi_frames(m, at)[i].checked = false;
        }
    }
}

static WT_NOINLINE bool check_a_condition(bdi_machine *m) {
    uint32_t passed = 0;
    for (bdi_intention *at = wt_bdi_next_intention(m, NULL); at;
         at = wt_bdi_next_intention(m, at)) {
        for (uint32_t i = 0; i < at->frames.count; i++) {
            bdi_frame *frame = bdi_frames(m, at) + i;
            bdi_pass(m, &passed);
            if (frame->watched && !frame->checked && !frame->failed) {
                frame->checked = true;
                begin_job(m, at);
                m->state->job_frame = i;
                m->state->sensed = false;
                uint32_t pc = bdi_clause_of(m, frame->clause)->condition;
                bdi_go_to(m, (bdi_registers){frame->clause, pc, frame->base, WITS_NONE});
                wt_bdi_run(m, BDI_JUMPED);
                return true;
            }
        }
    }
    return false;
}

// Returns whether it found anything to do.
static bool listen(bdi_machine *m) {
    bdi_state *state = m->state;
    if (WT_UNLIKELY(state->has_garbage)) {
        wt_bdi_sweep_clauses(m);
    }
    if (state->news.first) {
        wt_bdi_read_news(m);
    }
    bool read = state->mail.first && wt_bdi_read_mail(m);
    if (state->queues[BDI_TIMED].first) {
        wt_bdi_fire_timers(m);
    }
    bool rechecked = state->recheck;
    if (WT_UNLIKELY(rechecked)) {
        look_again(m);
    }
    return read || rechecked || first_allowed(m, BDI_EVENTS) || first_allowed(m, BDI_RUNNABLE);
}

// Takes the cycle one phase on. Returns false if there is nothing left to do.
static bool advance(bdi_machine *m) {
    bdi_state *state = m->state;
    bdi_intention *chosen = NULL;
    switch ((bdi_phase)state->phase) {
    case BDI_PHASE_LISTEN:
        if (!listen(m)) {
            return false;
        }
        state->phase = BDI_PHASE_SELECT;
        break;
    case BDI_PHASE_SELECT:
        state->phase = BDI_PHASE_CONDITIONS;
        if ((chosen = first_allowed(m, BDI_EVENTS)) != NULL) {
            begin_job(m, chosen);
            wt_bdi_run(m, wt_bdi_select(m, 0));
        }
        break;
    case BDI_PHASE_CONDITIONS:
        state->phase =
            state->watched && check_a_condition(m) ? BDI_PHASE_CONDITIONS : BDI_PHASE_STEP;
        break;
    default:
        state->phase = BDI_PHASE_LISTEN;
        if ((chosen = first_allowed(m, BDI_RUNNABLE)) != NULL) {
            begin_job(m, chosen);
            wt_bdi_run(m, bdi_resume(m));
        }
    }
    return true;
}

// Raises an event with no arguments if a plan has that very trigger. Returns whether one has.
static WT_NOINLINE bool signal_self(bdi_machine *m, bdi_event event, wt_term name) {
    bdi_clause_cursor cursor = BDI_CLAUSE_CURSOR_START;
    const bdi_clause *plan = NULL;
    do {
        plan = wt_bdi_next_clause(m, event, bdi_key(event, name), WITS_NONE, &cursor);
    } while (plan && !plan->key);
    return plan && wt_bdi_raise(m, event, name);
}

// Tells the agent, once, that it has nothing to do. Returns whether that gives it something.
static bool doze(bdi_machine *m) {
    bool first = m->state->rest == BDI_AWAKE;
    m->state->rest = first ? BDI_DOZING : BDI_ASLEEP;
    if (first && !m->state->atomic && (m->program->minds_sleep || m->state->added) &&
        signal_self(m, m->program->jason1 ? BDI_ACHIEVE : BDI_ADDED, m->program->sleeping)) {
        return true;
    }
    m->state->rest = BDI_ASLEEP;
    return false;
}

static WT_NOINLINE bool waits_on_senses(const bdi_machine *m) {
    if (m->state->watched && m->state->sensed) {
        return true;
    }
    for (bdi_intention *at = wt_bdi_next_intention(m, NULL); at && m->state->formula_waiters;
         at = wt_bdi_next_intention(m, at)) {
        if (at->status == BDI_AWAITS_FORMULA && at->sensing) {
            return true;
        }
    }
    return false;
}

static bool is_sensing(const bdi_machine *m) {
    return (m->state->formula_waiters | m->state->watched) && waits_on_senses(m);
}

// An intention whose action has closed goes on in the next tick.
static WT_NOINLINE bool waits_only_for_blocked_brains(const bdi_machine *m) {
    if (m->activation->brain->height == 0 || !wt_actions_are_blocked(m->activation)) {
        return false;
    }
    const bdi_intention *at = bdi_intention_at(m, m->state->queues[BDI_PARKED].first);
    while (at && (at->status != BDI_AWAITS_ACTION || wt_bdi_action_of(m, at))) {
        at = bdi_intention_at(m, at->later);
    }
    return !at;
}

static wits_outcome rest(bdi_machine *m) {
    bdi_state *state = m->state;
    if (state->choices.capacity > MOST_IDLE_CHOICES) {
        wt_bdi_free_block(m, &state->choices, sizeof(bdi_choice));
    }
    wt_bdi_free_block(m, &state->solutions, sizeof(wt_cell));
    if (state->acting && !waits_only_for_blocked_brains(m)) {
        return WITS_TICK_YIELD;
    }
    // In Jason 1 the goal `idle` comes again and again.
    if (is_sensing(m) || (m->program->jason1 && m->program->minds_sleep)) {
        return WITS_TICK_IDLE;
    }
    const bdi_intention *sleeper = bdi_intention_at(m, state->queues[BDI_TIMED].first);
    if (sleeper) {
        wt_wake_at(m->activation, sleeper->due);
    }
    return WITS_TICK_BLOCKED;
}

static bool has_cause_to_wake(const bdi_machine *m) {
    const bdi_intention *sleeper = bdi_intention_at(m, m->state->queues[BDI_TIMED].first);
    return m->state->mail.first || m->state->news.first || m->state->queues[BDI_RUNNABLE].first ||
           (sleeper && sleeper->due <= wt_now(m->activation));
}

// A called brain could spend all of the budget, and leave none for the plan that would stop it.
static WT_NOINLINE void run_actions(bdi_machine *m) {
    const bdi_state *state = m->state;
    bool has_work = state->job || state->recheck || state->queues[BDI_EVENTS].first ||
                    has_cause_to_wake(m) || is_sensing(m);
    int64_t kept = has_work ? WT_MAX(m->turn->budget, 0) / 2 : 0;
    m->turn->budget -= kept;
    wt_bdi_run_actions(m);
    *(bdi_halted(m) ? &m->turn->forfeit : &m->turn->budget) += kept;
}

static void begin_tick(bdi_machine *m) {
    bdi_state *state = m->state;
    if (m->turn->letters) {
        wt_bdi_borrow_letters(m);
    }
    if (WT_UNLIKELY(!state->started)) {
        wt_bdi_start(m);
    }
    if (state->acting) {
        run_actions(m);
    }
    if (state->rest == BDI_ASLEEP && (m->program->jason1 || has_cause_to_wake(m))) {
        state->rest = BDI_AWAKE;
        if (!m->program->jason1 && (m->program->minds_sleep || state->added)) {
            signal_self(m, BDI_ADDED, m->program->waking);
        }
    }
    if (!state->job) {
        // Senses and the time may have changed.
        if (is_sensing(m)) {
            state->recheck = true;
        }
    } else if (!bdi_halted(m)) {
        bdi_focus(m, bdi_intention_at(m, state->job));
        bdi_go_to(m, state->at);
        wt_bdi_run(m, state->failing ? BDI_FAIL : BDI_JUMPED);
    }
}

// Called as an action, a brain ends with its initial goals. On its own it stays to answer events.
static bool has_done_its_goals(const bdi_machine *m) {
    return m->activation->depth > 0 && m->state->had_goals &&
           (m->state->goals_left == 0 || m->state->goal_failed);
}

wits_outcome wt_bdi_tick(wt_activation *activation) {
    bdi_machine m;
    wt_bdi_open_machine(&m, activation);
    bdi_state *state = m.state;
    begin_tick(&m);
    // Whatever its callers and its actions have spent, it does at least one unit of work.
    int64_t floor = WT_MIN(m.turn->budget - 1, 0);
    wits_outcome outcome = WITS_TICK_PAUSED;
    while (!state->job && !bdi_halted(&m) && !has_done_its_goals(&m) && m.turn->budget > floor) {
        if (!advance(&m) && !doze(&m)) {
            outcome = rest(&m);
            break;
        }
    }
    if (has_done_its_goals(&m)) {
        outcome = state->goal_failed ? WITS_TICK_FAILED : WITS_TICK_FINISHED;
    } else if (outcome == WITS_TICK_PAUSED && !bdi_halted(&m)) {
        wt_pause_at(activation, wt_bdi_node(&m));
    }
    if (m.borrowed && m.borrowed->first) {
        wt_bdi_keep_borrowed(&m);
    }
    wt_bdi_close_machine(&m);
    return outcome;
}
