// The internal actions that tell an agent about its desires and intentions.
#include "engines/bdi/introspection.h"

// The one that asks comes first.
static bdi_intention *next_asked(const bdi_machine *m, const bdi_intention *at) {
    if (!at) {
        return m->focus;
    }
    bdi_intention *next = wt_bdi_next_intention(m, at == m->focus ? NULL : at);
    return next == m->focus ? wt_bdi_next_intention(m, next) : next;
}

// An answer has the shape of the call, so that all its arguments unify at once.
static uint32_t begin_answer(const bdi_call *call) {
    wt_build_item(call->out);
    return wt_build_compound(call->out, wt_text_of(wt_name(call->term)));
}

static bdi_flow offer_answers(const bdi_call *call) {
    wt_build_end_list(call->out, 0);
    return bdi_halted(call->m) ? BDI_FAIL : wt_bdi_offer(call, call->term);
}

static bool is_waiting(const bdi_intention *intention) {
    return intention->status > BDI_HAS_EVENT && intention->status < BDI_SCHEDULED;
}

static void build_awaited(bdi_machine *m, bdi_intention *intention, wt_builder *out) {
    if (intention->status == BDI_AWAITS_TIME) {
        wits_time milliseconds = (intention->due - intention->since) / 1000;
        uint32_t mark = wt_build_compound(out, "time");
        wt_build_number(out, (double)milliseconds);
        wt_build_end(out, mark);
        return;
    }
    const bdi_frame *frame = bdi_top_frame(m, intention);
    const bdi_clause *clause = bdi_clause_of(m, frame->clause);
    bdi_intention *focus = m->focus;
    bdi_focus(m, intention);
    bdi_event event = BDI_ADDED;
    wt_scoped what = {wt_arg(bdi_cells(clause) + clause->code[frame->pc].operand, 0), frame->base};
    if (intention->status == BDI_AWAITS_EVENT) {
        what = (wt_scoped){wt_bdi_split_trigger(m->bindings.cells + intention->held, &event), 0};
    }
    wt_bdi_build_quoted(m, what.term ? what : (wt_scoped){wt_nil(), 0}, out);
    bdi_focus(m, focus);
}

static void build_reason(bdi_machine *m, bdi_intention *intention, wt_builder *out) {
    if (!is_waiting(intention) || intention->status > BDI_AWAITS_FORMULA) {
        wt_build_atom(out, intention->status == BDI_AWAITS_REPLY       ? "waiting_ask"
                           : intention->status == BDI_AWAITS_ACTION    ? "act"
                           : intention->status == BDI_AWAITS_BRANCHES  ? "fork"
                           : intention->status == BDI_AWAITS_CONDITION ? "goal_condition"
                                                                       : "suspend_ia");
        return;
    }
    uint32_t mark = wt_build_branch(out, WT_ANNOTATED);
    wt_build_item(out);
    build_awaited(m, intention, out);
    wt_build_end_list(out, mark + 1);
    wt_build_count_field(out, "wait", intention->id);
    wt_build_end(out, mark);
}

typedef enum question {
    DESIRED,
    INTENDED,
    SUSPENDED
} question;

static bool counts(question asked, const bdi_intention *intention, const bdi_frame *frame) {
    if (asked == SUSPENDED) {
        return intention->suspended || is_waiting(intention);
    }
    return asked == DESIRED ? intention->status != BDI_SCHEDULED
                            : frame->kind == BDI_FRAME_PLAN && !intention->suspended;
}

static bdi_flow offer_goals(const bdi_call *call, question asked) {
    bdi_machine *m = call->m;
    if (!bdi_can_be_head(bdi_arg(call, 0))) {
        return wt_bdi_wrong_argument(call, 0, "a goal");
    }
    for (bdi_intention *at = next_asked(m, NULL); at && !bdi_halted(m); at = next_asked(m, at)) {
        for (uint32_t i = at->frames.count; i-- > 0;) {
            const bdi_frame *frame = bdi_frames(m, at) + i;
            if (!counts(asked, at, frame) ||
                !wt_bdi_frame_matches(m, at, frame, BDI_ACHIEVE, bdi_arg(call, 0))) {
                continue;
            }
            uint32_t mark = begin_answer(call);
            wt_build_term(call->out, m->turn->scratch[BDI_SCRATCH_WORK].cells);
            if (call->count > 1 && asked == SUSPENDED) {
                build_reason(m, at, call->out);
            } else if (call->count > 1) {
                wt_build_number(call->out, at->id);
            }
            wt_build_end(call->out, mark);
            wt_bdi_freshen(m, call->out, mark);
        }
    }
    return offer_answers(call);
}

static bdi_flow desire(const bdi_call *call) {
    return offer_goals(call, DESIRED);
}

static bdi_flow intend(const bdi_call *call) {
    return offer_goals(call, INTENDED);
}

static bdi_flow suspended(const bdi_call *call) {
    return offer_goals(call, SUSPENDED);
}

// As the reader gives it, so that a pattern in braces matches: {+b} is a body, {+!g} a trigger.
static void build_trigger(bdi_machine *m, const bdi_frame *frame, wt_builder *out) {
    const bdi_clause *plan = bdi_clause_of(m, frame->clause);
    bool as_step = plan->event <= BDI_REMOVED;
    uint32_t body = as_step ? wt_build_compound(out, BDI_BODY) : 0;
    uint32_t list = out->count;
    if (as_step) {
        wt_build_item(out);
    }
    uint32_t mark = wt_build_compound(out, as_step ? BDI_STEP : BDI_TRIGGER);
    wt_build_atom(out, wt_bdi_event_text((bdi_event)plan->event));
    wt_bdi_build_quoted(m,
                        frame->kind == BDI_FRAME_PLAN ? bdi_in_bindings(m, frame->goal)
                                                      : (wt_scoped){bdi_head(plan), frame->base},
                        out);
    wt_build_end(out, mark);
    if (as_step) {
        wt_build_end_list(out, list);
        wt_build_end(out, body);
    }
}

// As in Jason, each look at a plan gives its variables new names. They are numbered from `first`.
static void build_renamed(wt_term variable, uint32_t first, uint32_t look, wt_builder *out) {
    char text[100];
    wt_buffer name = wt_buffer_in(text, sizeof text);
    wt_buffer_printf(&name, "_%u%s", (unsigned)look,
                     wt_size(variable) > 1 ? wt_text_of(variable + 1) : "");
    uint32_t mark = out->count;
    wt_build_cell(out, 0);
    wt_build_atom(out, wt_buffer_text(&name));
    if (out->status == WITS_OK) {
        out->cells[mark] = WT_CELL(WT_VARIABLE, first + wt_detail(variable), out->count - mark);
    }
}

// Copies code with its variables renamed. Lists take no depth, and the reader bounds the rest.
static void copy_renamed(wt_term term, uint32_t first, uint32_t look, uint32_t depth,
                         wt_builder *out) {
    uint32_t mark = out->count;
    if (wt_is(term, WT_VARIABLE) && wt_size(term) > 1) {
        build_renamed(term, first, look, out);
    } else if (wt_is(term, WT_VARIABLE) || depth == WT_DEEPEST_TERM) {
        wt_build_value(out, wits_any());
    } else if (wt_is(term, WT_CONS)) {
        for (; wt_is(term, WT_CONS); term = wt_rest(term)) {
            wt_build_item(out);
            copy_renamed(wt_first(term), first, look, depth + 1, out);
        }
        copy_renamed(term, first, look, depth + 1, out);
        wt_build_end_tail(out, mark);
    } else if (wt_tag_of(term) >= WT_COMPOUND) {
        wt_build_branch(out, wt_tag_of(term));
        for (wt_term part = term + 1; part < wt_after(term); part = wt_after(part)) {
            copy_renamed(part, first, look, depth + 1, out);
        }
        wt_build_end(out, mark);
    } else {
        wt_build_term(out, term);
    }
}

// A map(Variable, Value) for each of the plan's variables that has a value.
static void build_values(bdi_machine *m, const bdi_frame *frame, uint32_t first, uint32_t look,
                         wt_builder *out) {
    wt_term plan = bdi_cells(bdi_clause_of(m, frame->clause));
    uint32_t list = out->count;
    uint32_t unseen = 0; // They are numbered in the order in which they first appear.
    for (wt_term at = plan; at < wt_after(plan); at = wt_descend(at)) {
        if (!wt_is(at, WT_VARIABLE) || wt_detail(at) != unseen) {
            continue;
        }
        unseen++;
        wt_scoped value = wt_follow(&m->bindings, (wt_scoped){at, frame->base});
        if (wt_size(at) > 1 && !wt_is(value.term, WT_VARIABLE)) {
            wt_build_item(out);
            uint32_t mark = wt_build_compound(out, "map");
            build_renamed(at, first, look, out);
            wt_bdi_build_quoted(m, value, out);
            wt_build_end(out, mark);
        }
    }
    wt_build_end_list(out, list);
}

// Each is im(Label, Trigger, Steps, Values), innermost first.
static void build_stack(bdi_machine *m, bdi_intention *intention, wt_builder *out) {
    bdi_intention *focus = m->focus;
    bdi_focus(m, intention);
    uint32_t look = wt_bdi_new_id(m);
    uint32_t first = m->bindings.top;
    uint32_t list = out->count;
    for (uint32_t i = intention->frames.count; i-- > 0 && !bdi_halted(m);) {
        const bdi_frame *frame = bdi_frames(m, intention) + i;
        if (!wt_bdi_is_means(m, intention, frame)) {
            continue;
        }
        const bdi_clause *plan = bdi_clause_of(m, frame->clause);
        wt_builder *steps = bdi_scratch_for(m, BDI_SCRATCH_WORK);
        wt_build_compound(steps, BDI_BODY);
        wt_bdi_build_steps_left(m, frame, i == intention->frame, steps);
        wt_build_end(steps, 0);
        wt_build_item(out);
        uint32_t means = wt_build_compound(out, "im");
        uint32_t label = out->count;
        copy_renamed(bdi_cells(plan) + plan->label, first, look, 0, out);
        wt_bdi_annotate_place(m, plan->node, out, label);
        build_trigger(m, frame, out);
        copy_renamed(bdi_check(m, steps->status) ? steps->cells : wt_nil(), first, look, 0, out);
        build_values(m, frame, first, look, out);
        wt_build_end(out, means);
        first += plan->variable_count;
    }
    wt_build_end_list(out, list);
    bdi_focus(m, focus);
}

static void build_state(bdi_machine *m, bdi_intention *intention, wt_builder *out) {
    if (!is_waiting(intention) || intention->suspended) {
        wt_build_atom(out, intention->suspended ? "suspended" : "running");
        return;
    }
    uint32_t mark = wt_build_branch(out, WT_ANNOTATED);
    wt_build_item(out);
    uint32_t reason = wt_build_compound(out, "reason");
    build_reason(m, intention, out);
    wt_build_end(out, reason);
    wt_build_end_list(out, mark + 1);
    wt_build_atom(out, "waiting");
    wt_build_end(out, mark);
}

static bool has_means(const bdi_machine *m, const bdi_intention *intention) {
    uint32_t i = 0;
    while (i < intention->frames.count &&
           !wt_bdi_is_means(m, intention, bdi_frames(m, intention) + i)) {
        i++;
    }
    return i < intention->frames.count;
}

static bdi_flow intention(const bdi_call *call) {
    bdi_machine *m = call->m;
    wt_term id = bdi_arg(call, 0);
    wt_term stack = bdi_arg(call, 2);
    for (bdi_intention *at = next_asked(m, NULL); at && !bdi_halted(m);
         at = call->count == 4 ? NULL : next_asked(m, at)) {
        m->turn->budget--;
        if (!has_means(m, at) || (wt_is_number(id) && wt_number_of(id) != at->id)) {
            continue;
        }
        uint32_t mark = begin_answer(call);
        wt_build_number(call->out, at->id);
        build_state(m, at, call->out);
        if (wt_is(stack, WT_VARIABLE) && wt_size(stack) == 1) {
            wt_build_value(call->out, wits_any());
        } else if (call->count > 2) {
            build_stack(m, at, call->out);
        }
        if (call->count == 4) {
            wt_build_atom(call->out, "current");
        }
        wt_build_end(call->out, mark);
        wt_bdi_freshen(m, call->out, mark);
    }
    return offer_answers(call);
}

static bdi_flow current_intention(const bdi_call *call) {
    bdi_machine *m = call->m;
    if (!has_means(m, m->focus)) {
        return BDI_FAIL;
    }
    wt_build_compound(call->out, "intention");
    wt_build_number(call->out, m->focus->id);
    build_stack(m, m->focus, call->out);
    wt_build_end(call->out, 0);
    return !bdi_halted(m) && wt_bdi_freshen(m, call->out, 0) ? wt_bdi_answer_built(call, 0)
                                                             : BDI_FAIL;
}

const bdi_builtin wt_bdi_intention_builtins[] = {
    {".desire", desire, 1, 2},
    {".intend", intend, 1, 2},
    {".suspended", suspended, 2, 2},
    {".intention", intention, 2, 4},
    {".current_intention", current_intention, 1, 1},
    {NULL, NULL, 0, 0},
};
