#include "engines/bdi/introspection.h"

#include "agent/services.h"

// The literal of a frame's event, without its bindings; nil if it has none.
static wt_term stored_goal(const bdi_machine *m, const bdi_intention *intention,
                           const bdi_frame *frame) {
    return frame->kind > BDI_FRAME_PLAN || frame->goal == WITS_NONE
               ? wt_nil()
               : bdi_cells_of(m, intention) + frame->goal;
}

bool wt_bdi_is_private(const bdi_machine *m, const bdi_intention *intention,
                       const bdi_frame *frame) {
    return wt_is_named(wt_bare(stored_goal(m, intention, frame)), BDI_MESSAGE_GOAL) ||
           (frame->kind == BDI_FRAME_PLAN && bdi_clause_of(m, frame->clause)->hidden);
}

bool wt_bdi_is_means(const bdi_machine *m, const bdi_intention *intention, const bdi_frame *frame) {
    return (frame->kind == BDI_FRAME_PLAN || frame->kind == BDI_FRAME_BRANCH) &&
           bdi_clause_of(m, frame->clause)->event != BDI_INLINE &&
           !wt_bdi_is_private(m, intention, frame);
}

bool wt_bdi_frame_matches(bdi_machine *m, bdi_intention *intention, const bdi_frame *frame,
                          bdi_event event, wt_term pattern) {
    m->turn->budget--;
    if (frame->kind > BDI_FRAME_PLAN || frame->event != event || frame->failed ||
        !wt_bdi_same_predicate(pattern, stored_goal(m, intention, frame)) ||
        wt_bdi_is_private(m, intention, frame)) {
        return false;
    }
    wt_builder *goal = bdi_scratch_for(m, BDI_SCRATCH_WORK);
    return wt_bdi_build_goal(m, intention, frame, goal) && wt_bdi_matches(m, pattern, goal->cells);
}

static bool holds(wt_term whole, wt_term part) {
    return whole <= part && part < wt_after(whole);
}

// The compiler has bounded how deep bodies nest.
static void add_steps_from(wt_term within, wt_term step, wt_builder *out) {
    if (!wt_is(within, WT_CONS)) {
        for (wt_term part = wt_descend(within); within != step && part < wt_after(within);
             part = wt_after(part)) {
            if (holds(part, step)) {
                add_steps_from(part, step, out);
            }
        }
        return;
    }
    while (within != step && wt_is(within, WT_CONS) && !holds(wt_first(within), step)) {
        within = wt_rest(within);
    }
    if (within != step && wt_is(within, WT_CONS)) {
        wt_term outer = wt_first(within);
        add_steps_from(outer, step, out);
        if (wt_is_named(outer, ".fork")) {
            return;
        }
        within =
            bdi_is(outer, ".loop", 2) || bdi_is(outer, ".foreach", 2) ? within : wt_rest(within);
    }
    for (; wt_is(within, WT_CONS); within = wt_rest(within)) {
        wt_build_item(out);
        wt_build_term(out, wt_first(within));
    }
}

// Between steps a frame's `step` is the one that it has done, and its `pc` is at the next.
uint32_t wt_bdi_current_step(const bdi_machine *m, const bdi_frame *frame, bool is_top) {
    return is_top && bdi_clause_of(m, frame->clause)->code[frame->pc].op == BDI_OP_STEP
               ? frame->pc
               : frame->step;
}

void wt_bdi_build_steps_left(const bdi_machine *m, const bdi_frame *frame, bool is_top,
                             wt_builder *out) {
    const bdi_clause *clause = bdi_clause_of(m, frame->clause);
    uint32_t step = wt_bdi_current_step(m, frame, is_top);
    wt_term cells = bdi_cells(clause);
    uint32_t mark = out->count;
    if (step != WITS_NONE) {
        add_steps_from(cells, cells + clause->code[step].operand, out);
    }
    wt_build_end_list(out, mark);
}

const bdi_clause *wt_bdi_next_plan(bdi_machine *m, bdi_plan_walk *walk) {
    while (walk->event <= walk->last_event && !bdi_halted(m)) {
        uint32_t key = walk->literal ? bdi_key((bdi_event)walk->event, walk->literal) : 0;
        const bdi_clause *clause =
            wt_bdi_next_clause(m, (bdi_event)walk->event, key, WITS_NONE, &walk->cursor);
        if (!clause) {
            walk->event++;
            walk->cursor = BDI_CLAUSE_CURSOR_START;
            continue;
        }
        m->turn->budget--;
        if (!clause->hidden && !wt_is_named(bdi_head(clause), BDI_PROPERTY) &&
            (!walk->literal ||
             wt_bdi_matches(m, wt_unannotated(walk->literal), wt_unannotated(bdi_head(clause))))) {
            return clause;
        }
    }
    return NULL;
}

bool wt_bdi_list_clauses(bdi_machine *m, bdi_plan_walk walk, bool labels, wt_builder *out) {
    uint32_t list = out->count;
    for (const bdi_clause *clause; (clause = wt_bdi_next_plan(m, &walk)) != NULL;) {
        wt_build_item(out);
        uint32_t mark = out->count;
        if (labels) {
            wt_build_term(out, bdi_cells(clause) + clause->label);
        } else {
            wt_bdi_build_clause(clause, out);
        }
        wt_bdi_freshen(m, out, mark);
    }
    wt_build_end_list(out, list);
    return bdi_check(m, out->status) && !bdi_halted(m);
}

bdi_flow wt_bdi_print_clauses(bdi_machine *m, bdi_plan_walk walk) {
    wt_buffer *line = &m->turn->text;
    for (const bdi_clause *clause; (clause = wt_bdi_next_plan(m, &walk)) != NULL;) {
        wt_builder *code = bdi_scratch_for(m, BDI_SCRATCH_RESULT);
        wt_bdi_build_clause(clause, code);
        if (!bdi_check(m, code->status)) {
            break;
        }
        wt_buffer_clear(line);
        wt_bdi_print_code_in_style(code->cells, (bdi_style){.jason1 = m->program->jason1}, line);
        wt_buffer_add_string(line, ".");
        if (bdi_check(m, line->failed ? WITS_ERROR_MEMORY : WITS_OK)) {
            wt_say(m->turn, WITS_LEVEL_INFO, wt_buffer_text(line), line->size);
        }
    }
    return bdi_flow_if(!bdi_halted(m));
}

void wt_bdi_annotate_place(bdi_machine *m, uint32_t node, wt_builder *out, uint32_t mark) {
    wt_builder *place = bdi_scratch_for(m, BDI_SCRATCH_PART);
    wt_bdi_add_place(m, node, place);
    wt_build_end_list(place, 0);
    for (wt_term at = bdi_check(m, place->status) ? place->cells : wt_nil(); wt_is(at, WT_CONS);
         at = wt_rest(at)) {
        wt_bdi_annotate(out, mark, wt_first(at), m->program->jason1);
    }
}

wt_term wt_bdi_read_argument(const bdi_call *call, wt_term text, bdi_text_kind kind,
                             wt_builder *out) {
    char cause[200];
    wt_buffer why = wt_buffer_in(cause, sizeof cause);
    bool read = wt_bdi_read_text(wt_text_of(text), kind, call->m->program->jason1, out, &why);
    call->m->turn->budget -= wt_size(text) / 4;
    if (bdi_check(call->m, out->status) && !read) {
        wt_bdi_error(call->m, BDI_WRONG_ARGUMENTS, "%s cannot read \"%.60s\": %s",
                     wt_text_of(wt_name(call->term)), wt_text_of(text), wt_buffer_text(&why));
    }
    return read && !bdi_halted(call->m) ? out->cells : NULL;
}

wt_term wt_bdi_trigger_argument(const bdi_call *call, uint32_t index, bdi_event *event) {
    wt_term trigger = bdi_arg(call, index);
    if (wt_is(trigger, WT_STRING)) {
        trigger = wt_bdi_read_argument(call, trigger, BDI_TEXT_TRIGGER,
                                       bdi_scratch_for(call->m, BDI_SCRATCH_WORK));
    }
    wt_term literal = trigger ? wt_bdi_split_trigger(trigger, event) : NULL;
    if (trigger && !(literal && bdi_can_be_head(literal))) {
        wt_bdi_wrong_argument(call, index, "an event such as {+!go}");
        return NULL;
    }
    return literal;
}
