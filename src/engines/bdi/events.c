// Raising events: for an intention of their own, or on top of the one that runs.
#include "engines/bdi/machine.h"

WT_INLINE bdi_frame *push_pending(bdi_machine *m, bdi_event event, uint32_t goal,
                                  wt_bindings_mark mark) {
    bdi_frame *frame = goal == WITS_NONE ? NULL : wt_bdi_push_frame(m, BDI_FRAME_PENDING, mark);
    if (frame) {
        frame->event = (uint8_t)event;
        frame->goal = goal;
    }
    return frame;
}

bdi_intention *wt_bdi_prepare_event(bdi_machine *m, bdi_event event, wt_term literal) {
    bdi_intention *focus = m->focus;
    bdi_intention *intention = wt_bdi_open_event(m, event);
    if (!intention) {
        return NULL;
    }
    bdi_focus(m, intention);
    uint32_t goal = wt_bdi_push_fresh(m, literal, 0);
    bdi_frames(m, intention)->goal = goal;
    bdi_focus(m, focus);
    return goal == WITS_NONE ? NULL : intention;
}

// A sub-plan that answers a change of beliefs runs beside its plan, in an intention of its own.
static void raise_in_scope(bdi_machine *m, bdi_intention *owner, uint32_t index, bdi_event event,
                           wt_term literal) {
    bdi_frame *scope = bdi_frames(m, owner) + index;
    const bdi_clause *plan = bdi_clause_of(m, scope->clause);
    bdi_clause_cursor cursor = BDI_CLAUSE_CURSOR_START;
    if (!plan->has_subplans ||
        !wt_bdi_next_clause(m, event, bdi_key(event, literal), plan->id, &cursor)) {
        return;
    }
    bdi_intention *focus = m->focus;
    bdi_intention *beside = wt_bdi_new_intention(m);
    bdi_focus(m, beside);
    bdi_frame *frame =
        beside ? wt_bdi_push_frame(m, BDI_FRAME_SCOPE, (wt_bindings_mark){0, 0}) : NULL;
    if (frame && bdi_new_variables(m, plan->variable_count) != WITS_NONE) {
        frame->clause = plan->id;
        bdi_use_clause(m, plan->id);
        beside->partner = owner->id;
        beside->anchor = index;
        scope->has_dependents = true;
        wt_bdi_share_variables(m, owner, scope->base, 0, plan->variable_count);
        wt_bindings_mark mark = wt_bindings_now(&m->bindings);
        push_pending(m, event, wt_bdi_push_fresh(m, literal, 0), mark);
    }
    bdi_focus(m, focus);
}

static WT_NOINLINE void tell_listeners(bdi_machine *m, bdi_intention *source) {
    const bdi_frame *frame = bdi_top_frame(m, source);
    bdi_event event = (bdi_event)frame->event;
    wt_builder *literal = bdi_scratch_for(m, BDI_SCRATCH_EVENT);
    if (!wt_bdi_build_goal(m, source, frame, literal)) {
        return;
    }
    wt_bdi_mark_event_waiters(m, event, literal->cells);
    if (event > BDI_REMOVED || m->state->scopes == 0) {
        return;
    }
    for (bdi_intention *at = wt_bdi_next_intention(m, NULL); at;
         at = wt_bdi_next_intention(m, at)) {
        for (uint32_t i = 0; i < at->frames.count && !bdi_halted(m); i++) {
            if (bdi_frames(m, at)[i].kind == BDI_FRAME_PLAN && !bdi_frames(m, at)[i].failed) {
                raise_in_scope(m, at, i, event, literal->cells);
            }
        }
    }
}

WT_INLINE void announce(bdi_machine *m, bdi_intention *intention, bdi_event event) {
    if (WT_UNLIKELY(m->state->event_waiters | m->state->scopes)) {
        tell_listeners(m, intention);
    }
    if (event == BDI_ACHIEVE) {
        bdi_goal_state(m, intention, intention->frame, "pending");
    }
}

void wt_bdi_announce(bdi_machine *m, bdi_intention *intention) {
    announce(m, intention, (bdi_event)bdi_top_frame(m, intention)->event);
}

bdi_intention *wt_bdi_raise(bdi_machine *m, bdi_event event, wt_term literal) {
    if (event != BDI_ACHIEVE && !bdi_may_be_heard(m, event, literal)) {
        return NULL;
    }
    bdi_intention *intention = wt_bdi_prepare_event(m, event, literal);
    if (intention) {
        announce(m, intention, event);
    }
    return intention;
}

bool wt_bdi_raise_plain_goal(bdi_machine *m, wt_term goal, wt_term sender) {
    uint32_t size = wt_size(goal);
    uint32_t whole = BDI_SOURCE_CELLS + wt_size(sender) + size;
    if ((!wt_is(goal, WT_COMPOUND) && !wt_is(goal, WT_ATOM)) || !wt_is(sender, WT_ATOM) ||
        whole + 2 > BDI_FIRST_CELLS || bdi_is_quoted(goal) || wt_may_hold_variable(goal)) {
        return false;
    }
    bdi_intention *intention = wt_bdi_open_event(m, BDI_ACHIEVE);
    if (intention) {
        wt_cell *to =
            bdi_write_source(bdi_cells_of(m, intention), m->program->source_self + 1, sender, size);
        wt_copy_cells(to, goal, size);
        intention->cells.count = whole;
        bdi_frames(m, intention)->goal = 0;
        announce(m, intention, BDI_ACHIEVE);
    }
    return true;
}

bdi_flow wt_bdi_pursue(bdi_machine *m, bdi_event event, uint32_t key) {
    announce(m, m->focus, event);
    if (bdi_is_alone(m) && !bdi_halted(m)) {
        return wt_bdi_select(m, key);
    }
    wt_bdi_set_status(m, m->focus, BDI_HAS_EVENT, false);
    return BDI_DONE;
}

bdi_flow wt_bdi_call(bdi_machine *m, bdi_event event, wt_term literal) {
    bdi_intention *intention = m->focus;
    bdi_top_frame(m, intention)->pc = m->state->at.pc + 1;
    uint32_t replaced = wt_bdi_replaceable_frame(m, event, literal);
    uint32_t atomic = intention->atomic;
    wt_bindings_mark mark = wt_bindings_now(&m->bindings);
    uint32_t goal = 0;
    if (replaced == WITS_NONE) {
        goal = wt_bdi_push(m, literal);
    } else {
        mark = bdi_frames(m, intention)[replaced].mark;
        wt_bdi_pop_frames(m, intention, replaced);
        goal = wt_bdi_keep_results(m, &mark, literal);
    }
    bdi_frame *frame = push_pending(m, event, goal, mark);
    if (!frame) {
        return BDI_DONE;
    }
    if (WT_UNLIKELY(intention->atomic < atomic)) {
        frame->atomic = true;
        intention->atomic++;
        m->state->atomic = m->state->atomic ? m->state->atomic : intention->id;
    }
    return wt_bdi_pursue(m, event, 0);
}

// Jason 1 has five states in place of nine. NULL for one that it does not tell of.
static const char *in_jason1(const char *state) {
    static const char *const pairs[][2] = {{"pending", "started"},     {"waiting", "suspended"},
                                           {"suspended", "suspended"}, {"resumed", "resumed"},
                                           {"woken", "resumed"},       {"achieved", "finished"},
                                           {"failed", "failed"}};
    for (size_t i = 0; i < WT_COUNT(pairs); i++) {
        if (strcmp(pairs[i][0], state) == 0) {
            return pairs[i][1];
        }
    }
    return NULL;
}

void wt_bdi_tell_goal_state(bdi_machine *m, bdi_intention *intention, uint32_t index,
                            const char *state) {
    state = m->program->jason1            ? in_jason1(state)
            : strcmp(state, "woken") == 0 ? "executing"
                                          : state;
    const bdi_frame *frames = bdi_frames(m, intention);
    while (index != WITS_NONE && frames[index].event == BDI_INLINE) {
        index = frames[index].caller;
    }
    if (!state || index == WITS_NONE || bdi_halted(m) ||
        (frames[index].event != BDI_ACHIEVE && frames[index].event != BDI_ACHIEVE_FAILED)) {
        return;
    }
    wt_term goal = bdi_cells_of(m, intention) + frames[index].goal;
    if (wt_is_named(wt_bare(goal), BDI_MESSAGE_GOAL) ||
        !bdi_may_be_heard(m, BDI_GOAL_STATE, goal)) {
        return;
    }
    wt_builder *event = bdi_scratch_for(m, BDI_SCRATCH_EVENT);
    wt_cell cells[8];
    wt_builder annotation = wt_builder_in(cells, WT_COUNT(cells));
    wt_build_compound(&annotation, "state");
    wt_build_atom(&annotation, state);
    wt_build_end(&annotation, 0);
    if (wt_bdi_build_goal(m, intention, &frames[index], event)) {
        wt_bdi_annotate(event, 0, cells, m->program->jason1);
    }
    bdi_intention *told = bdi_check(m, event->status) && !bdi_halted(m)
                              ? wt_bdi_raise(m, BDI_GOAL_STATE, event->cells)
                              : NULL;
    if (told) {
        wt_bdi_set_status(m, told, BDI_HAS_EVENT, true);
    }
}
