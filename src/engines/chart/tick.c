// A tick: SCXML's event loop, in steps between which the chart can pause.
#include <math.h>

#include "agent/activation.h"
#include "engines/chart/reactions.h"
#include "engines/chart/sandbox.h"

enum {
    // A chart stalls after this many steps in which nothing came from the world.
    MOST_RESTLESS = 100000,
    LONGEST_TRAIL = 8,
    MOST_WARNINGS = 10
};

static WT_NOINLINE void start(wt_chart_run *run) {
    const wt_chart_program *program = run->program;
    wt_chart_session *session = run->session;
    wt_ref invitation = session->event;
    session->event = 0;
    session->phase = WT_CHART_RUNNING;
    wt_spend(run->activation, 1);
    if (wt_chart_open_data(run)) {
        wt_term given = invitation
                            ? wt_chart_field_of(wt_at(run->heap, invitation), WT_CHART_EVENT_DATA)
                            : NULL;
        wt_chart_bind(run, program->states[0].bindings, given);
        if (!program->binds_late) {
            wt_chart_bind(run, (wt_chart_range){0, program->binding_count}, given);
        }
        run->owner = 0;
        for (const wt_chart_routine *script = program->scripts; script; script = script->next) {
            wt_chart_carry_out(run, script->orders);
        }
        wt_chart_enter_missing(run);
    }
    wt_chart_drop_event(run->heap, invitation);
}

// The final state stays in the set, for whoever inspects the chart.
static WT_NOINLINE void finish(wt_chart_run *run) {
    const wt_chart_program *program = run->program;
    uint32_t last = wt_set_next(wt_chart_active(run), 1, program->state_count);
    wt_chart_leave_all(run);
    wt_set_add(wt_chart_active(run), last);
    wt_chart_drop_events(run->heap, &run->session->internal.first);
    wt_chart_drop_events(run->heap, &run->session->external.first);
    wt_chart_drop_events(run->heap, &run->session->delayed);
}

static WT_COLD void warn_of_error(wt_chart_run *run, const wt_chart_event *event) {
    const wits_brain *brain = run->activation->brain;
    uint8_t *warnings = &wt_chart_root_session(run)->warnings;
    if (*warnings < MOST_WARNINGS) {
        ++*warnings;
        wt_warn(run->turn, brain,
                event->due <= brain->nodes.count ? (uint32_t)event->due - 1 : WITS_NONE,
                "unhandled-error", "%s; no transition takes the event '%s'%s",
                wt_text_or(wt_chart_field_of(event, WT_CHART_EVENT_DATA), "it failed"),
                wt_text_of(event->fields),
                *warnings == MOST_WARNINGS ? " (further errors will not be shown)" : "");
    }
}

static WT_NOINLINE void take_reward(wt_chart_run *run, const wt_chart_event *event) {
    wt_term amount = wt_chart_field_of(event, WT_CHART_EVENT_DATA);
    if (strcmp(wt_text_of(event->fields), "reward") == 0 && wt_is_number(amount) &&
        isfinite(wt_number_of(amount))) {
        wt_chart_reward(run, wt_number_of(amount));
    }
}

WT_INLINE void process(wt_chart_run *run, wt_chart_queue *queue) {
    const wt_chart_program *program = run->program;
    wt_chart_session *session = run->session;
    wt_ref ref = wt_chart_dequeue(run->heap, &queue->first);
    const wt_chart_event *event = wt_at(run->heap, ref);
    wt_spend(run->activation, 1);
    if (event->link == WT_CHART_FROM_HOST) {
        session->restless = 0;
    }
    if (program->reads_event) {
        wt_chart_drop_event(run->heap, session->event);
        session->event = ref;
    }
    if (WT_UNLIKELY(program->needs_duktape)) {
        wt_chart_use_sandbox(run, &(wt_chart_errand){.kind = WT_ERRAND_SHOW_EVENT});
    }
    if (WT_UNLIKELY(program->learns)) {
        take_reward(run, event);
    }
    if (program->task_count && queue == &session->external) {
        wt_chart_share_event(run, event);
    }
    if (!wt_chart_react(run, event->fields) && WT_UNLIKELY(event->due > 0)) {
        warn_of_error(run, event);
    }
    if (!program->reads_event) {
        wt_chart_drop_event(run->heap, ref);
    }
    session->is_unsettled = program->has_eventless;
}

WT_INLINE void process_name(wt_chart_run *run, wt_term name) {
    wt_spend(run->activation, 1);
    wt_chart_react(run, name);
    run->session->is_unsettled = run->program->has_eventless;
}

WT_INLINE bool is_just_a_name(const wt_letter *letter) {
    return letter->kind == WT_LETTER_EVENT && wt_is(letter->content, WT_ATOM);
}

WT_INLINE void read_letter(wt_chart_run *run) {
    const wt_letter *letter = wt_at(run->heap, run->tick->letter);
    run->tick->letter = letter->next;
    if (WT_UNLIKELY(!is_just_a_name(letter))) {
        wt_chart_queue_letter(run->activation, letter);
        return;
    }
    run->session->restless = 0;
    process_name(run, letter->content);
}

// Puts in the queues what a pause would otherwise lose.
static WT_NOINLINE void keep_unread(wt_chart_run *run) {
    wt_chart_queue *internal = &run->session->internal;
    if (run->session->phase == WT_CHART_ENDED || run->turn->halt == WITS_TICK_FAULTED) {
        return;
    }
    wt_ref first = run->tick->raised
                       ? wt_chart_make_event(run->turn, WT_CHART_INTERNAL, run->tick->raised, 1)
                       : 0;
    if (first) {
        ((wt_chart_event *)wt_at(run->heap, first))->next = internal->first;
        *internal = (wt_chart_queue){first, internal->first ? internal->last : first};
    }
    for (const wt_letter *letter = wt_at_or_null(run->heap, run->tick->letter); letter;
         letter = wt_at_or_null(run->heap, letter->next)) {
        wt_chart_queue_letter(run->activation, letter);
    }
}

static WT_NOINLINE bool release_delayed(wt_chart_run *run) {
    wt_chart_session *session = run->session;
    const wt_chart_event *event = wt_at(run->heap, session->delayed);
    if (event->due > wt_now(run->activation)) {
        return false;
    }
    wt_ref ref = wt_chart_dequeue(run->heap, &session->delayed);
    wt_spend(run->activation, 1);
    wt_chart_forget(run->turn);
    if (event->kind == WT_CHART_TIMER) {
        wt_chart_marks(run)[run->program->arrows[event->link].mark] = WT_CHART_ELAPSED;
        session->is_unsettled = true;
        wt_chart_drop_event(run->heap, ref);
    } else {
        wt_chart_deliver(run, ref, run->program->states[0].node);
    }
    return true;
}

// Returns false if nothing is left to do in this tick.
WT_INLINE bool step(wt_chart_run *run) {
    wt_chart_session *session = run->session;
    if (WT_UNLIKELY(session->phase != WT_CHART_RUNNING)) {
        if (session->phase != WT_CHART_NEW) {
            return false;
        }
        start(run);
        return true;
    }
    if (session->is_unsettled) {
        if (wt_chart_react(run, NULL)) {
            return true;
        }
        session->is_unsettled = false;
    }
    wt_term raised = run->tick->raised;
    if (raised) {
        run->tick->raised = NULL;
        process_name(run, raised);
        return true;
    }
    if (WT_UNLIKELY(session->has_pending) && !session->internal.first) {
        wt_chart_start_activities(run);
    }
    if (session->internal.first | session->external.first) {
        process(run, session->internal.first ? &session->internal : &session->external);
        return true;
    }
    if (run->tick->letter) {
        read_letter(run);
        return true;
    }
    return (session->delayed && release_delayed(run)) ||
           ((run->program->task_count | run->activation->record->actions) &&
            wt_chart_run_activities(run));
}

// The trail starts anew in each tick, so a stall waits for it, unless the budget is too small.
static bool has_trail(const wt_chart_run *run) {
    return run->tick->trail_count >= LONGEST_TRAIL ||
           wt_chart_root_session(run)->restless > MOST_RESTLESS + MOST_RESTLESS / 100;
}

// Lists the latest round of the loop, or as much of it as a message has room for.
static WT_COLD void stall(wt_chart_run *run) {
    const wt_chart_tick *tick = run->tick;
    uint32_t trail[LONGEST_TRAIL];
    uint32_t count = 0;
    for (; count < WT_MIN(tick->trail_count, WT_COUNT(trail)); count++) {
        uint32_t node = tick->trail[(tick->trail_count - 1 - count) % WT_CHART_TRAIL];
        if (count && node == trail[WT_COUNT(trail) - 1]) {
            break;
        }
        trail[WT_COUNT(trail) - 1 - count] = node;
    }
    wt_stall(run->activation, trail + WT_COUNT(trail) - count, count,
             "it takes one transition after another, and none waits for anything");
    // If the agent survives, the next event from outside gets its chance to end the loop.
    wt_chart_root_session(run)->restless = 0;
    wt_chart_drop_events(run->heap, &run->session->internal.first);
    run->tick->raised = NULL;
    run->session->is_unsettled = false;
}

// Follows each step. Returns whether there is budget for another.
WT_INLINE bool end_step(wt_chart_run *run, wt_chart_session *root) {
    if (WT_UNLIKELY(run->session->phase == WT_CHART_ENDED)) {
        finish(run);
    } else if (WT_UNLIKELY(++root->restless > MOST_RESTLESS) && has_trail(run)) {
        stall(run);
    }
    if (WT_UNLIKELY(run->turn->budget <= 0)) {
        run->tick->is_paused = true;
        return false;
    }
    return true;
}

bool wt_chart_work(wt_chart_run *run) {
    wt_chart_session *root = wt_chart_root_session(run);
    bool has_worked = false;
    while (step(run)) {
        has_worked = true;
        if (!end_step(run, root)) {
            break;
        }
    }
    return has_worked;
}

// Whether nothing is waiting or under way, apart from the events that are read in place.
WT_INLINE bool is_calm(const wt_chart_run *run, const wt_chart_session *session) {
    return !(session->internal.first | session->external.first | session->delayed |
             session->is_unsettled | session->has_pending | run->activation->record->actions) &&
           session->phase == WT_CHART_RUNNING;
}

// The steps of a calm chart that is small and has only transitions on events, without the looks
// that find nothing. Returns whether that was the whole of its tick.
WT_INLINE bool skim(wt_chart_run *run, wt_chart_tick *tick) {
    const wt_chart_ranking *ranking = run->program->ranking;
    wt_chart_session *session = run->session;
    while (is_calm(run, session)) {
        wt_term name = tick->raised;
        if (name) {
            tick->raised = NULL;
        } else if (!tick->letter) {
            return !tick->world_must_move;
        } else {
            const wt_letter *letter = wt_at(run->heap, tick->letter);
            if (WT_UNLIKELY(!is_just_a_name(letter))) {
                break;
            }
            tick->letter = letter->next;
            session->restless = 0;
            name = letter->content;
        }
        run->turn->budget--;
        uint32_t class = wt_chart_classify(run, name);
        wt_chart_react_by_rank(run, ranking, class);
        if (!end_step(run, session)) {
            break;
        }
    }
    return false;
}

static bool polls(const wt_chart_run *run) {
    return run->program->has_eventless &&
           wt_sets_meet(wt_chart_active(run), run->program->polling, run->program->words);
}

// Does for a session, and for those within it, what is done once in each tick.
static WT_NOINLINE void begin(wt_chart_run *run) {
    const wt_chart_program *program = run->program;
    if (run->session->phase == WT_CHART_RESTORED) {
        wt_chart_mend(run);
        if (run->session->phase == WT_CHART_ENDED) {
            finish(run);
        }
    }
    run->session->is_unsettled |= polls(run);
    for (uint32_t i = 0; i < program->task_count; i++) {
        wt_chart_run child;
        if (wt_chart_slots(run)[i].progress == WT_CHART_RESTING) {
            wt_chart_announce_end(run, i, false);
        } else if (wt_chart_child_run(run, i, &child)) {
            begin(&child);
        }
    }
}

static WT_NOINLINE void begin_actions(wt_activation *activation) {
    for (wt_action *action = wt_first_action(activation); action;) {
        wt_action *next = wt_next_action(activation, action);
        action->key &= ~(uint64_t)WT_CHART_HAS_RUN;
        if (action->key) {
            wt_stop_action(activation, action,
                           action->key & WT_CHART_IS_ORPHAN ? WITS_STOP_RELOADED
                                                            : WITS_STOP_INTERRUPTED);
        }
        action = next;
    }
}

wits_time wt_chart_next_due(wt_chart_run *run) {
    const wt_chart_event *first = wt_at_or_null(run->heap, run->session->delayed);
    wits_time due = first ? first->due : WITS_NEVER;
    wt_chart_run child;
    for (uint32_t i = 0; i < run->program->task_count; i++) {
        wits_time inner = wt_chart_child_run(run, i, &child) ? wt_chart_next_due(&child) : due;
        due = WT_MIN(due, inner);
    }
    return due;
}

// Returns whether the session, or one within it, must look at its conditions in the next tick.
static WT_NOINLINE bool keep_watch(wt_chart_run *run) {
    bool watches = polls(run);
    run->session->is_unsettled |= run->tick->is_held && run->program->has_eventless;
    wt_chart_run child;
    for (uint32_t i = 0; i < run->program->task_count; i++) {
        watches |= wt_chart_child_run(run, i, &child) && keep_watch(&child);
    }
    return watches;
}

static WT_NOINLINE wits_outcome conclude(wt_chart_run *run) {
    const wt_chart_program *program = run->program;
    if (run->session->phase == WT_CHART_ENDED) {
        uint32_t last = wt_set_next(wt_chart_active(run), 1, program->state_count);
        return program->states[last].fails ? WITS_TICK_FAILED : WITS_TICK_FINISHED;
    }
    bool watches = keep_watch(run);
    if (run->tick->world_must_move || !run->tick->is_paused) {
        run->session->restless = 0;
    }
    if (run->tick->is_paused) {
        return WITS_TICK_PAUSED;
    }
    if (run->tick->needs_next || run->tick->is_held || !wt_actions_are_blocked(run->activation)) {
        return WITS_TICK_YIELD;
    }
    if (watches) {
        return run->activation->record->actions ? WITS_TICK_YIELD : WITS_TICK_IDLE;
    }
    wt_wake_at(run->activation, wt_chart_next_due(run));
    return WITS_TICK_BLOCKED;
}

static WT_NOINLINE wits_outcome finish_tick(wt_chart_run *run) {
    wt_activation *activation = run->activation;
    const wt_chart_tick *tick = run->tick;
    wt_chart_session *session = run->session;
    if (!tick->is_paused) {
        wt_chart_work(run);
    }
    if (WT_UNLIKELY(tick->letter || tick->raised)) {
        keep_unread(run);
    }
    if (!(run->program->task_count | run->program->has_eventless) &&
        !(tick->is_paused | tick->world_must_move) &&
        !(session->delayed | activation->record->actions) && session->phase == WT_CHART_RUNNING) {
        session->restless = 0;
        return WITS_TICK_BLOCKED;
    }
    return conclude(run);
}

static WT_NOINLINE void begin_tick(wt_chart_run *run) {
    // One that had ended is ticked only after a reload, and starts afresh like any other brain.
    if (WT_UNLIKELY(run->session->phase == WT_CHART_ENDED)) {
        wt_reset_activation(run->activation, WITS_STOP_INTERRUPTED);
    }
    if (run->activation->record->actions) {
        begin_actions(run->activation);
    }
    if (run->program->task_count || run->program->has_eventless ||
        run->session->phase == WT_CHART_RESTORED) {
        begin(run);
    }
}

wits_outcome wt_chart_tick_activation(wt_activation *activation) {
    wt_chart_tick tick;
    tick.trail_count = 0;
    tick.raised = NULL;
    tick.letter = wt_chart_reads_in_place(activation) ? activation->turn->letters : 0;
    tick.world_must_move = tick.needs_next = tick.is_held = tick.is_paused = false;
    wt_chart_run run = wt_chart_root_run(activation, &tick);
    if (!run.program->can_skim || !is_calm(&run, run.session)) {
        begin_tick(&run);
    } else if (skim(&run, &tick)) {
        run.session->restless = 0;
        return WITS_TICK_BLOCKED;
    }
    return finish_tick(&run);
}
