// An intention's frames in a save, and where it starts again if one of their plans has changed.
#include "engines/bdi/saved.h"
#include "engines/bdi/shape.h"

static const char *const kinds[] = {"pending", "plan", "loop", "branch", "scope", NULL};
static const char *const events[] = {"+", "-", "+!", "-!", "+?", "-?", "^!", "rule", "none", NULL};
_Static_assert(WT_COUNT(events) == BDI_EVENT_COUNT + 1, "each event has a name");

static const wt_field_layout layout[] = {
    WT_FIELD_AS("kind", bdi_frame, kind, BDI_FRAME_PLAN, kinds),
    WT_FIELD_AS("event", bdi_frame, event, BDI_INLINE, events),
    WT_FIELD(bdi_frame, atomic),
    WT_FIELD(bdi_frame, failed),
    WT_FIELD(bdi_frame, has_dependents),
    WT_FIELD(bdi_frame, watched),
    WT_FIELD(bdi_frame, checked),
    WT_FIELD(bdi_frame, pc),
    WT_INDEX_FIELD(bdi_frame, step),
    WT_FIELD(bdi_frame, base),
    WT_INDEX_FIELD(bdi_frame, goal),
    WT_INDEX_FIELD(bdi_frame, handles),
    WT_FIELD_AS("top", bdi_frame, mark.top, 0, NULL),
    WT_FIELD_AS("bound", bdi_frame, mark.bound, 0, NULL),
    {0},
};

void wt_bdi_save_frames(bdi_saving *to, const bdi_intention *intention) {
    wt_list_field list = wt_build_list_field(to->out, "frames");
    for (uint32_t i = 0; i < intention->frames.count; i++) {
        const bdi_frame *frame = bdi_frames(to->m, intention) + i;
        wt_build_item(to->out);
        uint32_t mark = wt_build_compound(to->out, "frame");
        wt_build_fields(to->out, layout, frame);
        if (frame->clause) {
            wt_bdi_save_clause_field(to, "clause", frame->clause);
        }
        wt_build_end(to->out, mark);
    }
    wt_build_end_list_field(to->out, list);
}

static bool has_event(const bdi_frame *frame) {
    return frame->kind <= BDI_FRAME_PLAN && frame->event < BDI_QUERY;
}

// Whether the frame can stand on the ones below, so that ending it never resumes one without code.
static bool fits_on(const bdi_machine *m, const bdi_frame *frame) {
    const bdi_intention *intention = m->focus;
    if (intention->frames.count == 0) {
        return frame->kind != BDI_FRAME_LOOP && frame->handles == WITS_NONE;
    }
    if (frame->handles != WITS_NONE) {
        const bdi_frame *frames = bdi_frames(m, intention);
        return has_event(frame) && frame->handles < intention->frames.count &&
               bdi_is_goal(&frames[frame->handles]) && frames[frame->handles].handles == WITS_NONE;
    }
    bdi_frame_kind below = (bdi_frame_kind)bdi_top_frame(m, intention)->kind;
    return frame->kind <= BDI_FRAME_LOOP && below != BDI_FRAME_PENDING &&
           (below != BDI_FRAME_SCOPE || has_event(frame));
}

// A loop's list lies below its own mark, which each round goes back to. One that is empty may be
// the value of its variable.
static bool take_goal(bdi_loading *from, const bdi_frame *frame) {
    if (has_event(frame)) {
        return bdi_take_term(from, frame->goal);
    }
    if (frame->kind == BDI_FRAME_PENDING || frame->event != BDI_INLINE) {
        return false;
    }
    return frame->goal == WITS_NONE ||
           (frame->kind == BDI_FRAME_LOOP && frame->goal < frame->mark.top &&
            (wt_map_has_term(&from->map, frame->goal) ||
             wt_map_has_variables(&from->map, frame->goal, 1)));
}

static bool take_code(bdi_loading *from, const bdi_frame *frame, const bdi_clause *clause) {
    bool can_go_on = frame->kind == BDI_FRAME_SCOPE
                         ? clause->has_subplans && frame->pc == 0
                         : wt_bdi_part_at(clause, frame->pc) == BDI_PART_BODY &&
                               wt_bdi_barrier_at(clause, frame->pc) == WITS_NONE;
    bool at_step = frame->step == WITS_NONE || (frame->step < clause->code_count &&
                                                clause->code[frame->step].op == BDI_OP_STEP);
    from->floor.top = frame->base + clause->variable_count;
    return can_go_on && at_step &&
           (frame->kind != BDI_FRAME_PLAN || frame->event == clause->event) &&
           wt_map_has_variables(&from->map, frame->base, clause->variable_count) &&
           (!frame->watched || (frame->kind == BDI_FRAME_PLAN && clause->condition));
}

static void push(bdi_machine *m, bdi_frame frame) {
    bdi_frame *pushed = wt_bdi_push_frame(m, (bdi_frame_kind)frame.kind, frame.mark);
    frame.caller = pushed->caller;
    *pushed = frame;
    m->focus->atomic += frame.atomic;
    m->state->watched += frame.watched;
    if (frame.clause) {
        bdi_use_clause(m, frame.clause);
        m->state->scopes +=
            frame.kind == BDI_FRAME_PLAN && bdi_clause_of(m, frame.clause)->has_subplans;
    }
}

// Makes the frame's event pending again or, if it has none, that of the nearest below which has.
static void start_over(bdi_machine *m, bdi_frame frame) {
    bdi_intention *intention = m->focus;
    while (!has_event(&frame) && intention->frames.count > 0) {
        bdi_frame *below = bdi_frames(m, intention) + intention->frames.count - 1;
        // Its dependents may be still to come, so they are dropped when all are there.
        below->has_dependents = false;
        frame = *below;
        wt_bdi_pop_frames(m, intention, intention->frames.count - 1);
    }
    if (has_event(&frame)) {
        if (frame.kind == BDI_FRAME_PLAN) {
            wt_bindings_undo(&m->bindings, (wt_bindings_mark){frame.base, frame.mark.bound});
        }
        push(m, (bdi_frame){.kind = BDI_FRAME_PENDING,
                            .event = frame.event,
                            .step = WITS_NONE,
                            .goal = frame.goal,
                            .handles = frame.handles,
                            .mark = frame.mark});
    }
}

static bool load_frame(bdi_loading *from, wt_term saved, const bdi_saved_clause **changed) {
    bdi_machine *m = from->m;
    bdi_frame frame = {0};
    if (m->focus->frames.count == m->focus->frames.capacity ||
        !wt_read_fields(saved, layout, &frame) || !fits_on(m, &frame) ||
        !bdi_take_mark(from, frame.mark) || !take_goal(from, &frame)) {
        return false;
    }
    if (frame.kind == BDI_FRAME_PENDING || frame.kind == BDI_FRAME_LOOP) {
        // A loop is left without a word to the counts of its intention.
        bool plain = frame.kind == BDI_FRAME_PENDING || !(frame.atomic || frame.has_dependents);
        push(m, frame);
        return plain && !frame.watched && frame.step == WITS_NONE;
    }
    const bdi_saved_clause *entry = wt_bdi_saved_clause(from, wt_field(saved, "clause"));
    if (!entry || !bdi_take_mark(from, (wt_bindings_mark){frame.base, frame.mark.bound})) {
        return false;
    }
    if (!entry->id) {
        *changed = entry;
        start_over(m, frame);
        return true;
    }
    frame.clause = entry->id;
    push(m, frame);
    return take_code(from, &frame, bdi_clause_of(m, frame.clause));
}

bool wt_bdi_load_frames(bdi_loading *from, wt_term list, const bdi_saved_clause **changed) {
    for (*changed = NULL; wt_is(list, WT_CONS) && !*changed; list = wt_rest(list)) {
        if (!load_frame(from, wt_first(list), changed)) {
            return false;
        }
    }
    return true;
}
