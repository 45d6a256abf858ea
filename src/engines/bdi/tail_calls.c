// Which frames the last step of a plan can do without.
#include "engines/bdi/machine.h"

enum {
    SHALLOW = 8, // Up to this many frames, an intention looks just as it would in Jason.
    LONGEST_WALK = 64
};

static bool is_at_end(const bdi_clause *clause, uint32_t pc) {
    const bdi_instruction *next = &clause->code[pc];
    while (next->op == BDI_OP_JUMP) {
        next = &clause->code[next->target];
    }
    return next->op == BDI_OP_END;
}

// Whether the frame only waits for the one above it, to end as that does.
static bool is_spent(const bdi_machine *m, const bdi_frame *frame) {
    if (frame->kind != BDI_FRAME_PLAN || frame->watched || frame->has_dependents) {
        return false;
    }
    const bdi_clause *clause = bdi_clause_of(m, frame->clause);
    return is_at_end(clause, frame->pc) && !clause->has_subplans;
}

static bool is_for(const bdi_machine *m, const bdi_frame *frame, bdi_event event, wt_term literal) {
    return frame->event == event && wt_bdi_same_predicate(literal, m->bindings.cells + frame->goal);
}

// A failure of the new goal must reach the handler that it would have reached through the frames.
static bool keeps_handlers(const bdi_machine *m, uint32_t first) {
    const bdi_frame *frames = bdi_frames(m, m->focus);
    bool skips_one = false;
    for (uint32_t i = first + 1; i <= m->focus->frame; i++) {
        skips_one |= bdi_is_goal(&frames[i]) && wt_bdi_has_handler(m, &frames[i]);
    }
    return !skips_one || (bdi_is_goal(&frames[first]) && wt_bdi_has_handler(m, &frames[first]));
}

// Goals that hand over to each other in a circle lose their last round. The one before it stays,
// so that each of them is still intended.
static WT_NOINLINE uint32_t last_round(const bdi_machine *m, bdi_event event, wt_term literal) {
    const bdi_frame *frames = bdi_frames(m, m->focus);
    uint32_t start = WITS_NONE;
    uint32_t at = m->focus->frame;
    for (uint32_t left = WT_MIN(at, LONGEST_WALK); left > 0; left--, at--) {
        const bdi_frame *frame = &frames[at];
        if (frame->caller != at - 1 || frame->handles != WITS_NONE || frame->failed ||
            !is_spent(m, frame)) {
            break;
        }
        if (is_for(m, frame, event, literal)) {
            if (start != WITS_NONE) {
                return keeps_handlers(m, start) ? start : WITS_NONE;
            }
            start = at;
        }
    }
    return WITS_NONE;
}

WT_INLINE bool is_last_call(const bdi_machine *m, const bdi_frame *top) {
    return is_at_end(m->clause, m->state->at.pc + 1) &&
           !(top->watched | top->has_dependents | m->clause->has_subplans | m->state->keeps_frames);
}

static bool is_same_predicate(wt_term bare, wt_term head) {
    head = wt_unannotated(head);
    return wt_is(bare, WT_COMPOUND) ? wt_same_functor(bare, head) : wt_equal(bare, head);
}

bool wt_bdi_restart_frame(bdi_machine *m, bdi_event event, wt_term goal) {
    bdi_frame *top = bdi_top_frame(m, m->focus);
    wt_bindings *bindings = &m->bindings;
    if (!is_last_call(m, top) || top->handles != WITS_NONE || top->atomic ||
        top->clause < BDI_FIRST_FIXED_ID || top->event != event ||
        !is_same_predicate(goal, bdi_head(m->clause))) {
        return false;
    }
    wt_term source = m->program->source_self;
    uint32_t size = wt_size(goal);
    uint32_t end = top->mark.top + BDI_SELF_CELLS + size;
    if (end + 2 > bindings->capacity - top->mark.bound || bdi_has_results(m, top->mark) ||
        wt_may_hold_variable(goal)) {
        return false;
    }
    uint32_t start = top->mark.top;
    wt_copy_cells(bdi_write_source(bindings->cells + start, source + 1, source + 3, size), goal,
                  size);
    bindings->top = end;
    bindings->trail = bindings->capacity - top->mark.bound;
    bdi_start_frame(top, BDI_FRAME_PENDING, top->caller, top->mark);
    top->event = (uint8_t)event;
    top->goal = start;
    m->diverted = true;
    return true;
}

uint32_t wt_bdi_replaceable_frame(const bdi_machine *m, bdi_event event, wt_term literal) {
    const bdi_frame *top = bdi_top_frame(m, m->focus);
    if (!is_last_call(m, top)) {
        return WITS_NONE;
    }
    uint32_t index = top->handles == WITS_NONE ? m->focus->frame : top->handles;
    if (is_for(m, bdi_frames(m, m->focus) + index, event, literal)) {
        return index;
    }
    return m->focus->frame > SHALLOW ? last_round(m, event, literal) : WITS_NONE;
}
