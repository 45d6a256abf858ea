// Traces what each plan of an intention answers, and the step that called for it.
#include "engines/bdi/machine.h"
#include "logic/pack.h"

enum {
    MOST_FRAMES = 16
};

static uint32_t calling_step(const bdi_machine *m, const bdi_frame *frames,
                             const bdi_frame *frame) {
    uint32_t index = frame->handles != WITS_NONE ? frame->handles : frame->caller;
    const bdi_frame *caller = index == WITS_NONE ? NULL : &frames[index];
    return caller && caller->clause && caller->step != WITS_NONE
               ? bdi_clause_of(m, caller->clause)->code[caller->step].node
               : WITS_NONE;
}

void wt_bdi_trace_cause(bdi_machine *m, const bdi_frame *frame, uint32_t plan) {
    if (plan == WITS_NONE || frame->goal == WITS_NONE) {
        return;
    }
    wt_builder *event = &m->turn->matching;
    wt_builder_clear(event);
    bool whole = wt_resolve(&m->bindings, bdi_in_bindings(m, frame->goal), event) &&
                 event->status == WITS_OK && wt_is_well_formed(event->cells);
    wt_record(m->activation, WITS_TRACE_CAUSE, plan,
              calling_step(m, bdi_frames(m, m->focus), frame),
              whole ? wt_value_of(wt_unannotated(event->cells)) : wits_nil());
}

void wt_bdi_trace_causes(bdi_machine *m, bdi_intention *intention) {
    bdi_intention *focus = m->focus;
    bdi_focus(m, intention);
    uint32_t count = intention->frames.count;
    for (uint32_t i = count - WT_MIN(count, MOST_FRAMES); i < count; i++) {
        const bdi_frame *frame = &bdi_frames(m, intention)[i];
        if (frame->kind == BDI_FRAME_PLAN && frame->clause) {
            wt_bdi_trace_cause(m, frame, bdi_clause_of(m, frame->clause)->node);
        }
    }
    bdi_focus(m, focus);
}
