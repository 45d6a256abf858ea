// Choosing a plan for an event: the first whose trigger matches and whose context holds.
#include "engines/bdi/machine.h"

// Sub-plans come first, innermost first. Returns the next frame at or below `index` that has some.
static uint32_t scope_from(const bdi_machine *m, uint32_t index) {
    const bdi_frame *frames = bdi_frames(m, m->focus);
    while (index != WITS_NONE &&
           (!frames[index].clause || !bdi_clause_of(m, frames[index].clause)->has_subplans)) {
        index = frames[index].caller;
    }
    return index;
}

static bool is_for_scope_only(const bdi_machine *m, const bdi_frame *pending) {
    return pending->caller == 0 && bdi_frames(m, m->focus)->kind == BDI_FRAME_SCOPE;
}

static bool take_scope_variables(bdi_machine *m, const bdi_frame *scope, const bdi_clause *plan,
                                 uint32_t base) {
    // A sub-plan's variables are numbered along with its plan's. Hidden ones come after those.
    uint32_t count = wt_variable_count(bdi_cells(plan));
    count = WT_MIN(count, bdi_clause_of(m, scope->clause)->variable_count);
    for (uint32_t i = 0; i < count; i++) {
        wt_cell variable[] = {WT_CELL(WT_VARIABLE, i, 1)};
        wt_scoped value = wt_follow(&m->bindings, (wt_scoped){variable, scope->base});
        if (!wt_is(value.term, WT_VARIABLE) && !bdi_unify(m, (wt_scoped){variable, base}, value)) {
            return false;
        }
    }
    return true;
}

static void give_up_on_goal(bdi_machine *m, bool relevant) {
    bdi_intention *intention = m->focus;
    const bdi_frame *pending = bdi_top_frame(m, intention);
    wt_builder *goal = bdi_scratch_for(m, BDI_SCRATCH_CALL);
    if (!wt_bdi_build_goal(m, intention, pending, goal)) {
        return;
    }
    char text[160];
    const char *shown = wt_bdi_show(wt_unannotated(goal->cells), text, sizeof text);
    if (pending->event == BDI_TEST) {
        wt_bdi_error(m, BDI_TEST_GOAL_FAILED, "nothing answers the test goal ?%s", shown);
    } else if (pending->event == BDI_ACHIEVE) {
        wt_bdi_error(m, relevant ? BDI_NO_APPLICABLE : BDI_NO_RELEVANT,
                     relevant ? "no plan for !%s has a context that holds"
                              : "there is no plan for !%s",
                     shown);
    } else {
        wt_bdi_give_up(m, intention, wt_bdi_failure_message(bdi_annotations(goal->cells)),
                       "none of the plans that could handle that applies");
        return;
    }
    wt_bdi_fail_with(m, intention, intention->frame, m->error, m->message, wt_nil());
}

static WT_NOINLINE bdi_flow find_no_plan(bdi_machine *m, bool relevant) {
    bdi_intention *intention = m->focus;
    const bdi_frame *pending = bdi_top_frame(m, intention);
    m->state->choices.count = 0;
    m->clause = NULL;
    if (pending->event >= BDI_ACHIEVE && pending->event <= BDI_TEST_FAILED) {
        give_up_on_goal(m, relevant);
    } else if (!wt_bdi_finish(m, intention, intention->frame)) {
        // An event from outside that nothing wants does not use up the cycle.
        m->state->phase = BDI_PHASE_SELECT;
    }
    return BDI_DONE;
}

static const bdi_clause *next_candidate(bdi_machine *m, bdi_clause_cursor *cursor) {
    const bdi_frame *pending = bdi_top_frame(m, m->focus);
    bdi_event event = (bdi_event)pending->event;
    uint32_t key = bdi_key(event, m->bindings.cells + pending->goal);
    while (WT_UNLIKELY(cursor->scope != WITS_NONE)) {
        const bdi_frame *scope = bdi_frames(m, m->focus) + cursor->scope;
        const bdi_clause *plan = wt_bdi_next_clause(m, event, key, scope->clause, cursor);
        if (plan || is_for_scope_only(m, pending)) {
            return plan;
        }
        *cursor = BDI_CLAUSE_CURSOR_START;
        cursor->scope = scope_from(m, scope->caller);
    }
    return wt_bdi_next_clause(m, event, key, WITS_NONE, cursor);
}

static bool match_trigger(bdi_machine *m, const bdi_choice *choice, const bdi_clause *plan,
                          uint32_t scope, uint32_t *base) {
    *base = bdi_new_variables(m, plan->variable_count);
    return *base != WITS_NONE &&
           (WT_LIKELY(scope == WITS_NONE) ||
            take_scope_variables(m, bdi_frames(m, m->focus) + scope, plan, *base)) &&
           wt_bdi_unify_way(m, (wt_scoped){bdi_head(plan), *base},
                            bdi_in_bindings(m, bdi_top_frame(m, m->focus)->goal), choice->attempt);
}

static bdi_flow try_context(bdi_machine *m, bdi_choice *choice, const bdi_clause *plan,
                            uint32_t base) {
    choice->relevant = true;
    m->state->at = (bdi_registers){plan->id, 0, base, WITS_NONE};
    m->clause = plan;
    return BDI_JUMPED;
}

// The usual case: the brain's own plans are all there are, and no sub-plans are in scope.
WT_INLINE bdi_flow try_fixed_plans(bdi_machine *m, bdi_choice *choice, const bdi_frame *pending,
                                   uint32_t key) {
    bdi_event event = (bdi_event)pending->event;
    wt_term goal = wt_unannotated(m->bindings.cells + pending->goal);
    const bdi_candidates *candidates =
        bdi_candidates_for(m->program, event, key ? key : bdi_key(event, goal));
    wt_cell first_argument = bdi_first_argument(goal);
    for (uint32_t next = choice->clauses.fixed; next < candidates->count;
         next++, m->turn->budget--) {
        const bdi_clause *plan = candidates->clauses[next];
        if (bdi_differ(plan->first_argument, first_argument) || plan->event != event ||
            plan->parent != WITS_NONE) {
            continue;
        }
        wt_term head = bdi_head(plan);
        uint32_t base = bdi_new_variables(m, plan->variable_count);
        if (base != WITS_NONE &&
            bdi_unify(m, (wt_scoped){head, base}, bdi_in_bindings(m, pending->goal))) {
            choice->attempt = wt_is(head, WT_ANNOTATED);
            choice->clauses.fixed = next + 1 - choice->attempt;
            return try_context(m, choice, plan, base);
        }
        if (bdi_halted(m)) {
            return BDI_DONE;
        }
        wt_bindings_undo(&m->bindings, choice->mark);
    }
    return find_no_plan(m, choice->relevant);
}

// A trigger with annotations may match in several ways, so its plan stays next until it has none.
static WT_NOINLINE bdi_flow try_any_plans(bdi_machine *m, bdi_choice *choice) {
    for (;; m->turn->budget--) {
        bdi_clause_cursor cursor = choice->clauses;
        const bdi_clause *plan = next_candidate(m, &cursor);
        if (!plan || bdi_halted(m)) {
            return plan ? BDI_DONE : find_no_plan(m, choice->relevant);
        }
        uint32_t base = 0;
        bool matched = match_trigger(m, choice, plan, cursor.scope, &base);
        bool has_ways = matched && wt_is(bdi_head(plan), WT_ANNOTATED);
        choice->attempt = has_ways ? choice->attempt + 1 : 0;
        choice->clauses = has_ways ? choice->clauses : cursor;
        if (matched) {
            return try_context(m, choice, plan, base);
        }
        wt_bindings_undo(&m->bindings, choice->mark);
    }
}

bdi_flow wt_bdi_try_next_plan(bdi_machine *m, bdi_choice *choice) {
    bool usual = !(m->state->added | m->state->removed | choice->attempt) &&
                 choice->clauses.scope == WITS_NONE;
    return WT_LIKELY(usual) ? try_fixed_plans(m, choice, bdi_top_frame(m, m->focus), 0)
                            : try_any_plans(m, choice);
}

bdi_flow wt_bdi_select(bdi_machine *m, uint32_t key) {
    const bdi_frame *pending = bdi_top_frame(m, m->focus);
    m->state->stepped = false;
    m->diverted = false;
    m->clause = NULL;
    wt_bdi_cut(m, 0);
    bdi_choice *choice = wt_bdi_push_choice(m, BDI_CHOICE_PLAN);
    if (!choice) {
        return BDI_DONE;
    }
    if (WT_LIKELY(!(m->state->scopes | m->state->added | m->state->removed))) {
        return try_fixed_plans(m, choice, pending, key);
    }
    // A change of beliefs reaches sub-plans through intentions of their own.
    if (m->state->scopes && (pending->event > BDI_REMOVED || is_for_scope_only(m, pending))) {
        choice->clauses.scope = scope_from(m, pending->caller);
    }
    return wt_bdi_try_next_plan(m, choice);
}

static WT_NOINLINE void set_deadline(bdi_machine *m, bdi_frame *frame) {
    wt_term deadline = wt_bdi_find_annotation(m->bindings.cells + frame->goal, "hard_deadline", 1);
    if (!deadline || !wt_is_number(wt_arg(deadline, 0))) {
        return;
    }
    bdi_intention *timer = wt_bdi_new_intention(m);
    if (timer) {
        frame->has_dependents = true;
        timer->partner = m->focus->id;
        timer->anchor = m->focus->frame;
        timer->due = wt_bdi_time_after(m, wt_number_of(wt_arg(deadline, 0)));
        wt_bdi_set_status(m, timer, BDI_DEADLINE, false);
    }
}

bdi_flow wt_bdi_apply(bdi_machine *m) {
    bdi_state *state = m->state;
    bdi_intention *intention = m->focus;
    bdi_frame *frame = bdi_top_frame(m, intention);
    const bdi_clause *plan = m->clause;
    wt_bdi_cut(m, 0);
    if (WT_UNLIKELY(m->turn->traced)) {
        wt_bdi_trace_cause(m, frame, plan->node);
        wt_record(m->activation, WITS_TRACE_CHOOSE, plan->node, 0, wits_nil());
    }
    frame->kind = BDI_FRAME_PLAN;
    frame->clause = plan->id;
    frame->base = state->at.base;
    frame->pc = state->at.pc + 1;
    bdi_use_clause(m, plan->id);
    if (WT_UNLIKELY(plan->atomic | plan->has_subplans | plan->condition)) {
        intention->atomic += plan->atomic && !frame->atomic;
        frame->atomic |= plan->atomic;
        frame->watched = plan->condition != 0;
        state->atomic = state->atomic || !plan->atomic ? state->atomic : intention->id;
        state->scopes += plan->has_subplans;
        state->watched += frame->watched;
    }
    wt_term annotations = bdi_annotations(m->bindings.cells + frame->goal);
    if (frame->event == BDI_ACHIEVE && wt_is(annotations, WT_CONS) &&
        wt_is(wt_rest(annotations), WT_CONS)) {
        set_deadline(m, frame);
    }
    bdi_goal_state(m, intention, intention->frame, "executing");
    if (intention->status != BDI_READY) {
        wt_bdi_set_status(m, intention, BDI_READY, false);
    }
    if (!bdi_is_alone(m)) {
        return BDI_DONE;
    }
    state->phase = BDI_PHASE_LISTEN;
    return BDI_NEXT;
}
