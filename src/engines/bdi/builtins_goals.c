// The internal actions that end, drop, suspend and raise goals.
#include "engines/bdi/introspection.h"

typedef enum reach {
    EVENTS = 1, // Goals that have no plan yet.
    PLANS = 2,
    DESIRES = EVENTS | PLANS
} reach;

typedef struct search {
    bdi_event event;
    wt_term pattern;
    reach reach;
    bool with_dependents;     // The branches of a fork also serve the goals of the one that forked.
    const wt_builder *spared; // Ids.
} search;

// Returns a frame of the intention if it is to be changed, or WITS_NONE.
typedef uint32_t finder(bdi_machine *m, bdi_intention *intention, const search *wanted);
typedef void change(bdi_machine *m, bdi_intention *intention, uint32_t index);

static void add_dependents(bdi_machine *m, const bdi_intention *partner, wt_builder *found) {
    for (bdi_intention *at = wt_bdi_next_intention(m, NULL); at;
         at = wt_bdi_next_intention(m, at)) {
        m->turn->budget -= at->id % 16 == 0;
        if (at->partner == partner->id && at->suspended != partner->suspended) {
            wt_build_cell(found, (wt_cell)at->id << 32);
        }
    }
}

// A change may free or move other intentions, so all are found first, and then kept by id.
static bdi_flow change_all(const bdi_call *call, finder *find, const search *wanted,
                           change *apply) {
    bdi_machine *m = call->m;
    wt_builder *found = call->out;
    for (bdi_intention *at = wt_bdi_next_intention(m, NULL); at;
         at = wt_bdi_next_intention(m, at)) {
        uint32_t index = at->frames.count > 0 ? find(m, at, wanted) : WITS_NONE;
        if (index != WITS_NONE) {
            wt_build_cell(found, (wt_cell)at->id << 32 | index);
        }
    }
    for (uint32_t i = 0; bdi_check(m, found->status) && i < found->count && !bdi_halted(m); i++) {
        bdi_intention *intention = wt_bdi_find_intention(m, (uint32_t)(found->cells[i] >> 32));
        m->turn->budget--;
        if (intention && (uint32_t)found->cells[i] < intention->frames.count) {
            apply(m, intention, (uint32_t)found->cells[i]);
            if (wanted->with_dependents) {
                add_dependents(m, intention, found);
            }
        }
    }
    return BDI_NEXT;
}

// The outermost, so that a goal which has called itself ends as a whole.
static uint32_t find_goal(bdi_machine *m, bdi_intention *intention, const search *wanted) {
    for (uint32_t i = 0; intention->status != BDI_SCHEDULED && i < intention->frames.count; i++) {
        const bdi_frame *frame = bdi_frames(m, intention) + i;
        if ((wanted->reach & (frame->kind == BDI_FRAME_PENDING ? EVENTS : PLANS)) &&
            wt_bdi_frame_matches(m, intention, frame, wanted->event, wanted->pattern)) {
            return i;
        }
    }
    return WITS_NONE;
}

// Jason 1 overlooks the intention that asks, so a plan can drop its own goal and then go on.
static uint32_t find_to_drop(bdi_machine *m, bdi_intention *intention, const search *wanted) {
    return m->program->jason1 && intention == m->focus ? WITS_NONE
                                                       : find_goal(m, intention, wanted);
}

static bdi_intention *partner_of(const bdi_machine *m, const bdi_intention *intention) {
    return intention->partner ? wt_bdi_find_intention(m, intention->partner) : NULL;
}

static uint32_t find_in_future(bdi_machine *m, bdi_intention *intention, const search *wanted) {
    for (uint32_t i = 0; i < intention->frames.count; i++) {
        const bdi_frame *frame = bdi_frames(m, intention) + i;
        if (!wt_bdi_is_means(m, intention, frame) || frame->failed) {
            continue;
        }
        wt_builder *steps = bdi_scratch_for(m, BDI_SCRATCH_CODE);
        wt_bdi_build_steps_left(m, frame, i == intention->frame, steps);
        wt_term at = bdi_check(m, steps->status) ? steps->cells : wt_nil();
        // A frame below the top is at the step that called the next, which is no longer to come.
        at = i != intention->frame && wt_is(at, WT_CONS) ? wt_rest(at) : at;
        for (wt_term end = wt_after(at); at < end && !bdi_halted(m); at = wt_descend(at)) {
            if (!bdi_is(at, BDI_STEP, 2) || wt_text_or(wt_arg(at, 0), "")[0] != '!') {
                continue;
            }
            bdi_intention *focus = m->focus;
            wt_builder *goal = bdi_scratch_for(m, BDI_SCRATCH_WORK);
            bdi_focus(m, intention);
            bool built = wt_bdi_build_quoted(m, (wt_scoped){wt_arg(at, 1), frame->base}, goal);
            bdi_focus(m, focus);
            if (built && wt_bdi_matches(m, wanted->pattern, goal->cells)) {
                return i;
            }
        }
    }
    return WITS_NONE;
}

// All but those that are spared, and the mail that is being answered.
static uint32_t find_any_other(bdi_machine *m, bdi_intention *intention, const search *wanted) {
    for (uint32_t i = 0; i < wanted->spared->count; i++) {
        if (wanted->spared->cells[i] == intention->id) {
            return WITS_NONE;
        }
    }
    const bdi_frame *top = bdi_top_frame(m, intention);
    bool is_event = intention->status == BDI_HAS_EVENT;
    bool is_planned = !is_event || intention->frames.count > 1;
    bool chosen = (is_event && (wanted->reach & EVENTS)) || (is_planned && (wanted->reach & PLANS));
    return chosen && !wt_bdi_is_private(m, intention, top) ? 0 : WITS_NONE;
}

static bool read_goal(const bdi_call *call, search *wanted) {
    wanted->event = BDI_ACHIEVE;
    wanted->pattern = bdi_arg(call, 0);
    if (bdi_is_quoted(wanted->pattern)) {
        wanted->pattern = wt_bdi_split_trigger(wanted->pattern, &wanted->event);
    }
    if (!wanted->pattern || !bdi_can_be_head(wanted->pattern)) {
        wt_bdi_wrong_argument(call, 0, "a goal");
        return false;
    }
    return true;
}

static bdi_flow change_named(const bdi_call *call, finder *find, reach how_far, change *apply) {
    search wanted = {.reach = how_far};
    if (call->count == 0) {
        apply(call->m, call->m->focus, call->m->focus->frame);
        return BDI_NEXT;
    }
    return read_goal(call, &wanted) ? change_all(call, find, &wanted, apply) : BDI_FAIL;
}

static void drop(bdi_machine *m, bdi_intention *intention, uint32_t index) {
    (void)index;
    (intention->status == BDI_SCHEDULED ? wt_bdi_discard : wt_bdi_drop)(m, intention);
}

static bdi_flow drop_desire(const bdi_call *call) {
    return change_named(call, find_to_drop, DESIRES, drop);
}

static bdi_flow drop_event(const bdi_call *call) {
    return change_named(call, find_goal, EVENTS, drop);
}

static bdi_flow drop_intention(const bdi_call *call) {
    return change_named(call, find_to_drop, PLANS, drop);
}

static bdi_flow drop_future_intention(const bdi_call *call) {
    return change_named(call, find_in_future, PLANS, drop);
}

// It spares the intention that asks, and those that it depends on.
static bdi_flow drop_others(const bdi_call *call, reach how_far) {
    bdi_machine *m = call->m;
    wt_builder *spared = bdi_scratch_for(m, BDI_SCRATCH_WORK);
    for (const bdi_intention *own = m->focus; own; own = partner_of(m, own)) {
        wt_build_cell(spared, own->id);
        m->turn->budget--;
    }
    return bdi_check(m, spared->status)
               ? change_all(call, find_any_other, &(search){.reach = how_far, .spared = spared},
                            drop)
               : BDI_FAIL;
}

static bdi_flow drop_all_desires(const bdi_call *call) {
    return drop_others(call, DESIRES);
}

static bdi_flow drop_all_events(const bdi_call *call) {
    return drop_others(call, EVENTS);
}

static bdi_flow drop_all_intentions(const bdi_call *call) {
    return drop_others(call, PLANS);
}

static void suspend_one(bdi_machine *m, bdi_intention *intention, uint32_t index) {
    (void)index;
    wt_bdi_set_suspended(m, intention, true);
}

static void resume_one(bdi_machine *m, bdi_intention *intention, uint32_t index) {
    (void)index;
    wt_bdi_set_suspended(m, intention, false);
}

// As in Jason, the first match binds the pattern, so `.resume(g(_))` takes one goal from a queue.
static bdi_flow switch_oldest(const bdi_call *call, bool suspending) {
    bdi_machine *m = call->m;
    search wanted = {.reach = DESIRES, .with_dependents = true};
    if (!read_goal(call, &wanted)) {
        return BDI_FAIL;
    }
    bdi_intention *oldest = NULL;
    for (bdi_intention *at = wt_bdi_next_intention(m, NULL); at;
         at = wt_bdi_next_intention(m, at)) {
        if (at->suspended != suspending && (!oldest || at->id < oldest->id) &&
            find_goal(m, at, &wanted) != WITS_NONE) {
            oldest = at;
        }
    }
    if (!oldest || find_goal(m, oldest, &wanted) == WITS_NONE) {
        return BDI_NEXT;
    }
    wt_builder *goal = &m->turn->scratch[BDI_SCRATCH_WORK];
    wt_builder *bound = bdi_scratch_for(m, BDI_SCRATCH_CODE);
    wt_scoped pattern = {wanted.pattern, 0};
    if (!wt_bdi_freshen(m, goal, 0) || !bdi_unify(m, pattern, (wt_scoped){goal->cells, 0}) ||
        !wt_bdi_build_quoted(m, pattern, bound)) {
        return BDI_FAIL;
    }
    wanted.pattern = bound->cells;
    return change_all(call, find_goal, &wanted, suspending ? suspend_one : resume_one);
}

static bdi_flow suspend(const bdi_call *call) {
    if (call->count == 0) {
        wt_bdi_set_suspended(call->m, call->m->focus, true);
        return BDI_NEXT;
    }
    return switch_oldest(call, true);
}

static bdi_flow resume(const bdi_call *call) {
    return switch_oldest(call, false);
}

static void succeed_one(bdi_machine *m, bdi_intention *intention, uint32_t index) {
    wt_bdi_set_suspended(m, intention, false);
    wt_bdi_finish(m, intention, index);
    wt_bdi_beliefs_changed(m);
}

static void fail_one(bdi_machine *m, bdi_intention *intention, uint32_t index) {
    wt_bdi_set_suspended(m, intention, false);
    wt_bdi_fail_with(m, intention, index, BDI_FAIL_GOAL, ".fail_goal ended the goal", wt_nil());
}

static bdi_flow succeed_goal(const bdi_call *call) {
    return change_named(call, find_goal, DESIRES, succeed_one);
}

static bdi_flow fail_goal(const bdi_call *call) {
    return change_named(call, find_goal, DESIRES, fail_one);
}

// Ends the plan that the step is written in, which a branch or a quoted body is only a part of.
static bdi_flow done(const bdi_call *call) {
    bdi_machine *m = call->m;
    bdi_intention *intention = m->focus;
    for (uint32_t index = intention->frame; intention && index < intention->frames.count;) {
        const bdi_frame *frame = bdi_frames(m, intention) + index;
        if (frame->kind == BDI_FRAME_BRANCH) {
            index = intention->anchor;
            intention = partner_of(m, intention);
        } else if (frame->event == BDI_INLINE) {
            index = frame->caller;
        } else {
            succeed_one(m, intention, index);
            break;
        }
    }
    return BDI_NEXT;
}

// Its arguments, or the items of a list, become annotations of the failure.
static bdi_flow fail(const bdi_call *call) {
    bdi_machine *m = call->m;
    if (call->count == 0 || m->state->choices.count > 0) {
        return BDI_FAIL;
    }
    for (wt_term arg = wt_first_arg(call->term); arg < wt_after(call->term); arg = wt_after(arg)) {
        wt_build_item(call->out);
        wt_build_term(call->out, arg);
    }
    wt_build_end_list(call->out, 0);
    wt_term first = bdi_arg(call, 0);
    if (bdi_check(m, call->out->status)) {
        wt_bdi_fail_with(m, m->focus, m->focus->frame, BDI_IA_FAILED, ".fail failed",
                         call->count == 1 && wt_is(first, WT_CONS) ? first : call->out->cells);
    }
    return BDI_NEXT;
}

static bdi_flow signal_event(const bdi_call *call) {
    bdi_event event = BDI_ADDED;
    wt_term literal = wt_bdi_trigger_argument(call, 0, &event);
    if (!literal || !wt_is_literal(literal)) {
        return literal ? wt_bdi_wrong_argument(call, 0, "an event that has a name") : BDI_FAIL;
    }
    wt_build_term(call->out, literal);
    wt_bdi_default_source(call->m, call->out, 0);
    if (bdi_check(call->m, call->out->status)) {
        wt_bdi_raise(call->m, event, call->out->cells);
    }
    return BDI_NEXT;
}

const bdi_builtin wt_bdi_goal_builtins[] = {
    {".fail", fail, 0, BDI_ANY_COUNT},
    {".done", done, 0, 0},
    {".succeed_goal", succeed_goal, 1, 1},
    {".fail_goal", fail_goal, 1, 1},
    {".suspend", suspend, 0, 1},
    {".resume", resume, 1, 1},
    {".drop_desire", drop_desire, 0, 1},
    {".drop_event", drop_event, 1, 1},
    {".drop_intention", drop_intention, 0, 1},
    {".drop_future_intention", drop_future_intention, 1, 1},
    {".drop_all_desires", drop_all_desires, 0, 0},
    {".drop_all_events", drop_all_events, 0, 0},
    {".drop_all_intentions", drop_all_intentions, 0, 0},
    {".signal", signal_event, 1, 1},
    {NULL, NULL, 0, 0},
};
