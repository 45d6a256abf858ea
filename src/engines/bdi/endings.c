// How goals and intentions end: achieved, failed or dropped.
#include "engines/bdi/machine.h"

bool wt_bdi_finish(bdi_machine *m, bdi_intention *intention, uint32_t index) {
    const bdi_frame *frame = bdi_frames(m, intention) + index;
    if (frame->event != BDI_INLINE) {
        bdi_goal_state(m, intention, index, "achieved");
        bdi_goal_state(m, intention, index, "finished");
    }
    frame = frame->handles == WITS_NONE ? frame : bdi_frames(m, intention) + frame->handles;
    if (frame->caller == WITS_NONE ||
        bdi_frames(m, intention)[frame->caller].kind == BDI_FRAME_SCOPE) {
        wt_bdi_discard(m, intention);
        return false;
    }
    wt_bindings_mark mark = frame->mark;
    bdi_intention *focus = m->focus;
    uint32_t focus_id = focus ? focus->id : 0;
    bool had_others = intention->status != BDI_READY || focus != intention;
    if (had_others || intention->wakeup) {
        wt_bdi_stop_waiting(m, intention);
    }
    wt_bdi_pop_frames(m, intention, (uint32_t)(frame - bdi_frames(m, intention)));
    bdi_focus(m, intention);
    wt_bdi_keep_results(m, &mark, NULL);
    // The intention that was in focus may have depended on one of those frames.
    bdi_focus(m, focus == intention ? focus : wt_bdi_find_intention(m, focus_id));
    return true;
}

bool wt_bdi_has_handler(const bdi_machine *m, const bdi_frame *frame) {
    bdi_event event = frame->event == BDI_ACHIEVE ? BDI_ACHIEVE_FAILED : BDI_TEST_FAILED;
    wt_term goal = m->bindings.cells + frame->goal;
    bdi_clause_cursor cursor = BDI_CLAUSE_CURSOR_START;
    const bdi_clause *plan = NULL;
    do {
        plan = wt_bdi_next_clause(m, event, bdi_key(event, goal), BDI_ANY_PARENT, &cursor);
    } while (plan && !wt_bdi_same_predicate(bdi_head(plan), goal));
    return plan != NULL;
}

// An initial goal that finds no plan has no step to point at but its own line.
static uint32_t place_of_failure(const bdi_machine *m, const bdi_intention *intention,
                                 wt_term goal) {
    uint32_t node = wt_bdi_node(m);
    for (uint32_t i = 0; node == WITS_NONE && intention->initial && i < m->program->goal_count;
         i++) {
        const bdi_initial *written = &m->program->goals[i];
        node = wt_equal(wt_unannotated(written->term), goal) ? written->node : node;
    }
    return node;
}

void wt_bdi_give_up(bdi_machine *m, bdi_intention *intention, const char *reason,
                    const char *outcome) {
    wt_builder *goal = bdi_scratch_for(m, BDI_SCRATCH_EVENT);
    const bdi_frame *root = bdi_frames(m, intention);
    root += root->kind == BDI_FRAME_SCOPE;
    char text[120];
    if (wt_bdi_build_goal(m, intention, root, goal)) {
        wt_warn(m->turn, m->activation->brain,
                place_of_failure(m, intention, wt_unannotated(goal->cells)), "intention-dropped",
                "%s%s%s, so the intention for %s%s is dropped", reason, reason[0] ? "; " : "",
                outcome, wt_bdi_event_text((bdi_event)root->event),
                wt_bdi_show(wt_unannotated(goal->cells), text, sizeof text));
    }
    m->state->goal_failed |= intention->initial;
    wt_bdi_discard(m, intention);
}

const char *wt_bdi_failure_message(wt_term annotations) {
    for (; wt_is(annotations, WT_CONS); annotations = wt_rest(annotations)) {
        if (bdi_is(wt_first(annotations), "error_msg", 1)) {
            const char *message = wt_text_or(wt_arg(wt_first(annotations), 0), "");
            return message[0] ? message : "a step failed";
        }
    }
    return "a step failed";
}

static void raise_failure(bdi_machine *m, bdi_intention *intention, uint32_t index,
                          wt_term details) {
    const bdi_frame *failed = bdi_frames(m, intention) + index;
    bdi_event event = failed->event == BDI_ACHIEVE ? BDI_ACHIEVE_FAILED : BDI_TEST_FAILED;
    wt_builder *literal = bdi_scratch_for(m, BDI_SCRATCH_EVENT);
    if (!wt_bdi_build_goal(m, intention, failed, literal)) {
        return;
    }
    for (; wt_is(details, WT_CONS); details = wt_rest(details)) {
        wt_bdi_annotate(literal, 0, wt_first(details), m->program->jason1);
    }
    wt_bindings_mark mark = wt_bindings_now(&m->bindings);
    uint32_t goal = bdi_check(m, literal->status) ? wt_bdi_push(m, literal->cells) : WITS_NONE;
    bdi_frame *frame = goal == WITS_NONE ? NULL : wt_bdi_push_frame(m, BDI_FRAME_PENDING, mark);
    if (frame) {
        frame->event = (uint8_t)event;
        frame->goal = goal;
        frame->handles = index;
        wt_bdi_set_status(m, intention, BDI_HAS_EVENT, false);
        wt_bdi_announce(m, intention);
    }
}

// Marks frames as failed from the top, and returns the first at or below `index` that can take the
// failure: a goal with a handler, or a branch. WITS_NONE if there is none.
static uint32_t fail_frames(bdi_machine *m, bdi_intention *intention, uint32_t index) {
    for (uint32_t at = intention->frame; at != WITS_NONE && !bdi_halted(m);) {
        bdi_frame *frame = bdi_frames(m, intention) + at;
        bool fresh = !frame->failed && at <= index;
        if (frame->kind == BDI_FRAME_BRANCH) {
            return at;
        }
        if (frame->handles != WITS_NONE && fresh && m->program->jason1) {
            return WITS_NONE;
        }
        frame->failed = true;
        if (frame->has_dependents) {
            wt_bdi_drop_dependents(m, intention, at, false);
        }
        if (fresh && bdi_is_goal(frame)) {
            bdi_goal_state(m, intention, at, "failed");
            if (wt_bdi_has_handler(m, frame)) {
                return at;
            }
        }
        at = frame->caller;
    }
    return WITS_NONE;
}

// Fails the goal of a frame or, if that has no handler, the nearest below that has. `details` is a
// list of built annotations for the event, whose variables are the intention's.
static void fail_with_details(bdi_machine *m, bdi_intention *intention, uint32_t index,
                              wt_term details) {
    uint32_t focus_id = m->focus == intention ? intention->id : m->focus ? m->focus->id : 0;
    bdi_focus(m, intention);
    wt_bdi_stop_waiting(m, intention);
    uint32_t taker = fail_frames(m, intention, index);
    if (bdi_halted(m)) {
        return;
    }
    if (taker == WITS_NONE) {
        wt_bdi_give_up(m, intention, wt_bdi_failure_message(details), "no -! plan handles that");
    } else if (bdi_frames(m, intention)[taker].kind == BDI_FRAME_BRANCH) {
        wt_bdi_end_branch(m, intention, false);
    } else {
        m->diverted |= intention->self == m->state->job;
        raise_failure(m, intention, taker, details);
    }
    if (!m->focus || m->focus->id != focus_id) {
        bdi_focus(m, wt_bdi_find_intention(m, focus_id));
    }
}

static void add_detail(wt_builder *out, const char *name, wits_value value) {
    wt_build_item(out);
    uint32_t mark = wt_build_compound(out, name);
    wt_build_value(out, value);
    wt_build_end(out, mark);
}

void wt_bdi_add_place(const bdi_machine *m, uint32_t node, wt_builder *out) {
    const wits_brain *brain = m->activation->brain;
    if (node == WITS_NONE) {
        add_detail(out, "code_src", wits_atom("no_code"));
        add_detail(out, "code_line", wits_atom("no_code"));
        return;
    }
    char text[512];
    wt_buffer url = wt_buffer_in(text, sizeof text);
    wt_buffer_add_string(&url, "file:");
    wt_buffer_add_string(&url, brain->files.items[brain->nodes.items[node].file].path);
    add_detail(out, "code_src", wits_string(wt_buffer_text(&url)));
    add_detail(out, "code_line", wits_number(brain->nodes.items[node].line));
}

// The step of the topmost frame that has one, without its `!` or `?`.
static bool add_code(bdi_machine *m, bdi_intention *intention, wt_builder *out) {
    const bdi_frame *frame = bdi_top_frame(m, intention);
    while (frame->step == WITS_NONE && frame->caller != WITS_NONE) {
        frame = bdi_frames(m, intention) + frame->caller;
    }
    wt_build_item(out);
    uint32_t mark = wt_build_compound(out, "code");
    bool built = true;
    if (frame->step == WITS_NONE) {
        built = wt_bdi_build_goal(m, intention, frame, out);
    } else {
        wt_term step = bdi_step_at(bdi_clause_of(m, frame->clause), frame->step);
        bool is_goal = bdi_is(step, BDI_STEP, 2) && wt_is_named(wt_arg(step, 0), "!");
        step = bdi_is(step, BDI_STEP, 2) ? wt_arg(step, 1) : step;
        uint32_t start = out->count;
        built = wt_bdi_build_quoted(m, (wt_scoped){step, frame->base}, out);
        if (built && is_goal && wt_is_literal(out->cells + start)) {
            wt_bdi_default_source(m, out, start);
        }
    }
    wt_build_end(out, mark);
    return built;
}

void wt_bdi_fail_with(bdi_machine *m, bdi_intention *intention, uint32_t index, bdi_error error,
                      const char *message, wt_term extra) {
    static const char *const names[BDI_ERROR_COUNT] = {
        "ia_failed",        "action_failed",          "constraint_failed", "test_goal_failed",
        "no_relevant",      "no_applicable",          "wait_timeout",      "receiver_not_found",
        "deadline_reached", "body_var_without_value", "wrong_arguments",   "fail_goal"};
    bdi_intention *focus = m->focus;
    wt_builder *details = bdi_scratch_for(m, BDI_SCRATCH_CELLS);
    bool names_error = false;
    for (; wt_is(extra, WT_CONS); extra = wt_rest(extra)) {
        names_error |= bdi_is(wt_first(extra), "error", 1);
        wt_build_item(details);
        wt_build_term(details, wt_first(extra));
    }
    if (details->count > 0 && intention != focus && details->status == WITS_OK) {
        for (wt_cell *at = details->cells; at < details->cells + details->count;
             at += 1 + wt_size(at + 1)) {
            wt_anonymise(at + 1);
        }
    }
    if (!names_error) {
        add_detail(details, "error", wits_atom(names[error]));
    }
    add_detail(details, "error_msg", wits_string(message));
    bdi_focus(m, intention);
    wt_bdi_add_place(m, wt_bdi_node(m), details);
    bool built = add_code(m, intention, details);
    bdi_focus(m, focus);
    wt_build_end_list(details, 0);
    if (built && bdi_check(m, details->status)) {
        fail_with_details(m, intention, index, details->cells);
    }
}

void wt_bdi_drop(bdi_machine *m, bdi_intention *intention) {
    for (uint32_t at = intention->frame; at != WITS_NONE;
         at = bdi_frames(m, intention)[at].caller) {
        if (bdi_is_goal(bdi_frames(m, intention) + at) && !bdi_frames(m, intention)[at].failed) {
            bdi_goal_state(m, intention, at, "dropped");
            bdi_goal_state(m, intention, at, "finished");
        }
    }
    if (intention->frames.count > 0 && bdi_frames(m, intention)->kind == BDI_FRAME_BRANCH) {
        wt_bdi_end_branch(m, intention, false);
    } else {
        wt_bdi_discard(m, intention);
    }
}

void wt_bdi_end_branch(bdi_machine *m, bdi_intention *branch, bool succeeded) {
    bdi_intention *parent = wt_bdi_find_intention(m, branch->partner);
    const bdi_frame *own = bdi_frames(m, branch);
    if (!parent || parent->status != BDI_AWAITS_BRANCHES) {
        wt_bdi_discard(m, branch);
        return;
    }
    if (succeeded && bdi_top_frame(m, parent)->clause == own->clause) {
        bdi_focus(m, parent);
        wt_bdi_share_variables(m, branch, own->base, bdi_top_frame(m, parent)->base,
                               bdi_clause_of(m, own->clause)->variable_count);
    }
    wt_bdi_discard(m, branch);
    if (--parent->owed == 0 || succeeded != parent->needs_all) {
        wt_bdi_drop_dependents(m, parent, 0, true);
        wt_bdi_wake(m, parent, succeeded ? BDI_SUCCEEDED : BDI_FAILED);
    }
}
