// A microstep: leaves states, carries out the transitions' content, and enters states.
#include "engines/chart/reactions.h"

// The states that a microstep enters.
typedef struct entry {
    uint64_t states[WT_CHART_MOST_WORDS];
    // Those whose initial transition is taken and, for a history, whose default is.
    uint64_t defaults[WT_CHART_MOST_WORDS];
} entry;

static uint32_t first_remembered(const wt_chart_run *run, const wt_chart_place *history) {
    return wt_set_next(wt_chart_memory_of(run, history), history->parent + 1,
                       run->program->states[history->parent].end);
}

// Widens `range` to hold the states that the targets stand for.
static void span_targets(const wt_chart_run *run, const wt_chart_arrow *arrow,
                         wt_chart_range *range) {
    for (uint32_t i = 0; i < arrow->target_count; i++) {
        const wt_chart_place *target = &run->program->states[arrow->targets[i]];
        uint32_t low = arrow->targets[i];
        uint32_t high = low;
        if (target->shape == WT_CHART_IS_HISTORY) {
            uint32_t end = run->program->states[target->parent].end;
            low = first_remembered(run, target);
            if (low >= end) {
                span_targets(run, target->initial, range);
                continue;
            }
            high = wt_set_previous(wt_chart_memory_of(run, target), target->parent, end);
        }
        range->first = WT_MIN(range->first, low);
        range->end = WT_MAX(range->end, high + 1);
    }
}

uint32_t wt_chart_domain_now(const wt_chart_run *run, const wt_chart_arrow *arrow) {
    wt_chart_range range = {WITS_NONE, 0};
    span_targets(run, arrow, &range);
    return wt_chart_domain(run->program, arrow, range.first, range.end - 1);
}

static void remember(wt_chart_run *run, uint32_t state) {
    const wt_chart_place *states = run->program->states;
    uint32_t end = states[state].end;
    for (uint32_t at = states[state].first_history; at; at = states[at].next_history) {
        uint64_t *memory = wt_chart_memory_of(run, &states[at]);
        wt_set_clear(memory + state / 64, (end - 1) / 64 - state / 64 + 1);
        WT_FOR_MEMBERS(inner, wt_chart_active(run), state + 1, end) {
            if (states[at].is_deep ? wt_set_has(run->program->leaves, inner)
                                   : states[inner].parent == state) {
                wt_set_add(memory, inner);
            }
        }
    }
}

static void run_routines(wt_chart_run *run, const wt_chart_routine *routines, uint32_t owner) {
    for (const wt_chart_routine *routine = routines; routine; routine = routine->next) {
        run->owner = owner;
        wt_chart_carry_out(run, routine->orders);
    }
}

// Its actions stop before its exit content runs, and charts that it invoked after.
WT_INLINE void leave(wt_chart_run *run, uint32_t state) {
    const wt_chart_place *place = &run->program->states[state];
    if (run->activation->record->actions && !run->program->is_made_at_run_time) {
        wt_chart_stop_actions_of(run, state);
    }
    if (place->on_exit) {
        run_routines(run, place->on_exit, WITS_NONE);
    }
    if (place->is_busy) {
        wt_chart_disarm(run, state);
    }
    wt_set_remove(wt_chart_active(run), state);
}

WT_INLINE void leave_within(wt_chart_run *run, uint32_t domain) {
    const uint64_t *active = wt_chart_active(run);
    for (uint32_t state = wt_set_previous(active, domain, run->program->states[domain].end);
         state > domain; state = wt_set_previous(active, domain, state)) {
        leave(run, state);
    }
}

void wt_chart_leave_all(wt_chart_run *run) {
    leave_within(run, 0);
}

WT_INLINE void add_with_ancestors(const wt_chart_program *program, entry *plan, uint32_t state,
                                  uint32_t domain) {
    for (; state > domain; state = program->states[state].parent) {
        wt_set_add(plan->states, state);
    }
}

static void add_history(const wt_chart_run *run, entry *plan, uint32_t history, uint32_t domain);

WT_INLINE void add_targets(const wt_chart_run *run, entry *plan, const wt_chart_arrow *arrow,
                           uint32_t domain) {
    for (uint32_t i = 0; i < arrow->target_count; i++) {
        if (run->program->states[arrow->targets[i]].shape == WT_CHART_IS_HISTORY) {
            add_history(run, plan, arrow->targets[i], domain);
        } else {
            add_with_ancestors(run->program, plan, arrow->targets[i], domain);
        }
    }
}

// A default that is itself a history lies deeper, so this ends.
static void add_history(const wt_chart_run *run, entry *plan, uint32_t history, uint32_t domain) {
    const wt_chart_place *place = &run->program->states[history];
    uint32_t end = run->program->states[place->parent].end;
    uint32_t first = first_remembered(run, place);
    if (first >= end) {
        wt_set_add(plan->defaults, history);
        add_targets(run, plan, place->initial, domain);
    }
    WT_FOR_MEMBERS(state, wt_chart_memory_of(run, place), first, end) {
        add_with_ancestors(run->program, plan, state, domain);
    }
}

// Adds what a state that is entered needs within it.
WT_INLINE void add_children(const wt_chart_run *run, entry *plan, uint32_t state) {
    const wt_chart_place *states = run->program->states;
    uint32_t end = states[state].end;
    if (states[state].shape == WT_CHART_IS_PARALLEL) {
        for (uint32_t child = state + 1; child < end; child = states[child].end) {
            if (states[child].shape != WT_CHART_IS_HISTORY) {
                wt_set_add(plan->states, child);
            }
        }
    } else if (states[state].shape == WT_CHART_IS_COMPOUND &&
               wt_set_next(plan->states, state + 1, end) >= end) {
        wt_set_add(plan->defaults, state);
        add_targets(run, plan, states[state].initial, state);
    }
}

static void raise_done(wt_chart_run *run, const wt_chart_place *done, const wt_chart_cargo *cargo) {
    wt_chart_forget(run->turn);
    wt_chart_value fields[2] = {wt_chart_from_term(run->turn, done->done_event)};
    if (!cargo || !wt_chart_load_cargo(run, cargo, &fields[WT_CHART_EVENT_DATA])) {
        fields[WT_CHART_EVENT_DATA] = WT_CHART_UNDEFINED;
    }
    wt_chart_enqueue(run->heap, &run->session->internal,
                     wt_chart_build_event(run->turn, WT_CHART_PLATFORM, fields, 2));
}

static WT_NOINLINE void reach_final(wt_chart_run *run, const wt_chart_place *final) {
    const wt_chart_place *states = run->program->states;
    if (final->parent == 0) {
        run->session->phase = WT_CHART_ENDED;
        return;
    }
    raise_done(run, &states[final->parent], &final->done_data);
    for (uint32_t above = states[final->parent].parent;
         states[above].shape == WT_CHART_IS_PARALLEL && wt_chart_is_done(run, above);
         above = states[above].parent) {
        raise_done(run, &states[above], NULL);
    }
}

static WT_NOINLINE void run_defaults(wt_chart_run *run, const entry *plan, uint32_t state) {
    const wt_chart_place *states = run->program->states;
    run->owner = state;
    if (wt_set_has(plan->defaults, state)) {
        wt_chart_carry_out(run, states[state].initial->orders);
    }
    for (uint32_t at = states[state].first_history; at; at = states[at].next_history) {
        if (wt_set_has(plan->defaults, at)) {
            wt_chart_carry_out(run, states[at].initial->orders);
        }
    }
}

WT_INLINE void enter(wt_chart_run *run, const entry *plan, uint32_t state) {
    const wt_chart_place *place = &run->program->states[state];
    wt_set_add(wt_chart_active(run), state);
    wt_trace(run->activation, WITS_TRACE_CHOOSE, place->node, 0, wits_nil());
    if (place->bindings.end > place->bindings.first) {
        wt_chart_bind(run, place->bindings, NULL);
    }
    if (place->on_entry) {
        run_routines(run, place->on_entry, state);
    }
    if (place->has_default_orders) {
        run_defaults(run, plan, state);
    }
    if (place->is_busy) {
        wt_chart_arm(run, state);
    }
    if (place->shape == WT_CHART_IS_FINAL) {
        reach_final(run, place);
    }
}

WT_INLINE void begin_entry(const wt_chart_program *program, entry *plan) {
    wt_set_clear(plan->states, program->words);
    wt_set_clear(plan->defaults, program->words);
}

void wt_chart_enter_missing(wt_chart_run *run) {
    const wt_chart_program *program = run->program;
    entry plan;
    begin_entry(program, &plan);
    memcpy(plan.states, wt_chart_active(run), program->words * sizeof *plan.states);
    wt_set_add(plan.states, 0);
    WT_FOR_MEMBERS(state, plan.states, 0, program->state_count) {
        add_children(run, &plan, state);
        if (!wt_set_has(wt_chart_active(run), state)) {
            enter(run, &plan, state);
            run->session->is_unsettled = program->has_eventless;
        }
    }
}

uint64_t wt_chart_foresee_entry(const wt_chart_run *blank, const wt_chart_arrow *arrow) {
    const wt_chart_program *program = blank->program;
    entry plan;
    begin_entry(program, &plan);
    add_targets(blank, &plan, arrow, arrow->domain);
    WT_FOR_MEMBERS(state, plan.states, 1, program->state_count) {
        add_children(blank, &plan, state);
    }
    return plan.states[0] | plan.defaults[0];
}

static void leave_all_of(wt_chart_run *run, const wt_chart_selection *selection) {
    const wt_chart_program *program = run->program;
    for (uint32_t i = 0; program->has_history && i < selection->count; i++) {
        uint32_t domain = selection->items[i].domain;
        uint32_t end = domain == WT_CHART_UNLINKED ? 0 : program->states[domain].end;
        WT_FOR_MEMBERS(state, wt_chart_active(run), domain + 1, end) {
            if (program->states[state].first_history) {
                remember(run, state);
            }
        }
    }
    // The domains are apart, and in the order written.
    for (uint32_t i = selection->count; i-- > 0;) {
        if (selection->items[i].domain != WT_CHART_UNLINKED) {
            leave_within(run, selection->items[i].domain);
        }
    }
}

// A state is entered by the transition whose domain it lies in.
static WT_COLD void trace_cause(const wt_chart_run *run, const wt_chart_selection *selection,
                                uint32_t state) {
    const wt_chart_program *program = run->program;
    for (uint32_t i = 0; i < selection->count; i++) {
        uint32_t domain = selection->items[i].domain;
        if (domain != WT_CHART_UNLINKED && wt_chart_is_within(program, state, domain)) {
            wt_record(run->activation, WITS_TRACE_CAUSE, program->states[state].node,
                      program->arrows[selection->items[i].arrow].node, wits_nil());
        }
    }
}

// Carries out the transitions' content, and enters their targets.
static void arrive(wt_chart_run *run, const wt_chart_selection *selection) {
    const wt_chart_program *program = run->program;
    entry plan;
    begin_entry(program, &plan);
    for (uint32_t i = 0; i < selection->count; i++) {
        const wt_chart_arrow *arrow = &program->arrows[selection->items[i].arrow];
        if (arrow->target_count || wt_set_has(wt_chart_active(run), arrow->source)) {
            wt_chart_fire(run, arrow);
        } else {
            // Another of them has left the state that its calls would last as long as.
            run->owner = WITS_NONE;
            wt_chart_carry_out(run, arrow->orders);
        }
        add_targets(run, &plan, arrow, selection->items[i].domain);
    }
    WT_FOR_MEMBERS(state, plan.states, 1, program->state_count) {
        add_children(run, &plan, state);
        if (WT_UNLIKELY(run->turn->traced)) {
            trace_cause(run, selection, state);
        }
        enter(run, &plan, state);
    }
}

void wt_chart_move_alone(wt_chart_run *run, const wt_chart_arrow *arrow) {
    const wt_chart_program *program = run->program;
    uint64_t *active = wt_chart_active(run);
    uint64_t eventful = *active & arrow->left & program->eventful_exits;
    for (uint64_t rest = eventful; rest; rest &= rest - 1) {
        for (uint32_t at = program->states[wt_lowest_bit(rest)].first_history; at;
             at = program->states[at].next_history) {
            *wt_chart_memory_of(run, &program->states[at]) = *active & program->states[at].kept;
        }
    }
    if (run->activation->record->actions || (eventful & program->busy_exits)) {
        leave_within(run, arrow->domain);
    }
    *active &= ~arrow->left;
    if (arrow->entered) {
        wt_chart_fire(run, arrow);
        *active |= arrow->entered;
    } else {
        wt_chart_selected only = {(uint16_t)(arrow - program->arrows), (uint16_t)arrow->domain};
        arrive(run, &(wt_chart_selection){1, &only});
    }
}

void wt_chart_take(wt_chart_run *run, const wt_chart_selection *selection) {
    const wt_chart_arrow *arrows = run->program->arrows;
    bool moves = false;
    for (uint32_t i = 0; i < selection->count; i++) {
        wt_chart_announce(run, &arrows[selection->items[i].arrow]);
        moves |= selection->items[i].domain != WT_CHART_UNLINKED;
    }
    wt_spend(run->activation, selection->count);
    if (moves) {
        leave_all_of(run, selection);
        arrive(run, selection);
        return;
    }
    for (uint32_t i = 0; i < selection->count; i++) {
        wt_chart_fire(run, &arrows[selection->items[i].arrow]);
    }
}
