// The internal actions that send mail, and those that the engine's own plans answer it with.
#include "engines/bdi/builtins.h"

// A name may have been written in quotes, as one that starts with a capital must be.
static WT_NOINLINE bool post_to_unknown(bdi_machine *m, wt_term to, wt_term verb, wt_term content) {
    wits_status status = WITS_ERROR_NOT_FOUND;
    if (wt_text_or(to, "")[0] == '\'' && wt_length_of(to) > 2) {
        wt_builder *bare = bdi_scratch_for(m, BDI_SCRATCH_PART);
        wt_build_text(bare, WT_ATOM, wt_text_of(to) + 1, wt_length_of(to) - 2);
        status = bdi_check(m, bare->status) ? wt_send(m->turn, bare->cells, verb, content, NULL)
                                            : bare->status;
    }
    if (status == WITS_ERROR_NOT_FOUND) {
        char text[100];
        wt_bdi_error(m, BDI_RECEIVER_NOT_FOUND, "there is no agent called %s",
                     wt_bdi_show(to, text, sizeof text));
    }
    return status == WITS_OK;
}

WT_INLINE bool post(bdi_machine *m, wt_term to, wt_term verb, wt_term content) {
    content = m->state->library ? wt_bdi_without_collections(m, content) : content;
    if (!content) {
        return false;
    }
    wits_status status = WITS_ERROR_NOT_FOUND;
    if (wt_is(to, WT_ATOM) || wt_is(to, WT_STRING)) {
        bool to_self = !memcmp(wt_text_of(to), "self", sizeof "self") && m->turn->member->name;
        status = wt_send(m->turn, to_self ? wt_name_of(m->turn->member) : to, verb, content,
                         &m->state->last_receiver);
    }
    return status == WITS_OK ||
           (status == WITS_ERROR_NOT_FOUND && post_to_unknown(m, to, verb, content));
}

// Returns how many receivers there were, or WITS_NONE.
static WT_NOINLINE uint32_t post_to_all(bdi_machine *m, wt_term to, wt_term verb, wt_term content) {
    if (!bdi_is_list(to)) {
        return post(m, to, verb, content) ? 1 : WITS_NONE;
    }
    uint32_t count = 0;
    for (; wt_is(to, WT_CONS); to = wt_rest(to), count++) {
        m->turn->budget--;
        if (!post(m, wt_first(to), verb, content)) {
            return WITS_NONE;
        }
    }
    return count;
}

static wt_term verb_with_id(const bdi_call *call, const char *performative, wt_term id) {
    uint32_t mark = wt_build_compound(call->out, performative);
    wt_build_term(call->out, id);
    wt_build_end(call->out, mark);
    return bdi_check(call->m, call->out->status) ? call->out->cells + mark : NULL;
}

static bdi_flow take_answers(const bdi_call *call) {
    bdi_machine *m = call->m;
    bdi_intention *asker = m->focus;
    bool timed_out = asker->wakeup != BDI_SUCCEEDED;
    wt_term answers = asker->held < m->bindings.top ? m->bindings.cells + asker->held : wt_nil();
    asker->wakeup = BDI_FIRST_RUN;
    if (timed_out || !wt_is(answers, WT_CONS)) {
        wt_build_atom(call->out, "timeout");
        return wt_bdi_answer_built(call, 3);
    }
    return wt_bdi_answer(call, 3, asker->needs_all ? answers : wt_first(answers));
}

// Replies reach all of an agent's brains. Those that are called count their ids from 1 at each
// call, so they draw their tickets, from numbers that no count reaches.
static uint32_t new_ticket(bdi_machine *m) {
    const uint32_t range = 1U << 30;
    return m->activation->depth == 0
               ? wt_bdi_new_id(m)
               : range + wt_random_below(&wt_mind_of(m->turn->member)->random, range);
}

static bdi_flow ask_and_wait(const bdi_call *call) {
    bdi_machine *m = call->m;
    bdi_intention *asker = m->focus;
    if (m->state->choices.count > 0 || !m->state->stepped) {
        return wt_bdi_error(m, BDI_IA_FAILED, "a .send that waits for its answer must be a step");
    }
    uint32_t ticket = new_ticket(m);
    wt_term verb =
        verb_with_id(call, wt_text_of(bdi_arg(call, 1)), (wt_cell[]){wt_number_cell(ticket)});
    uint32_t count = verb ? post_to_all(m, bdi_arg(call, 0), verb, bdi_arg(call, 2)) : WITS_NONE;
    wt_cell empty[] = {WT_CELL(WT_EMPTY, 0, 1)};
    if (count == WITS_NONE || count == 0) {
        return count ? BDI_FAIL : wt_bdi_answer(call, 3, empty);
    }
    asker->ticket = ticket;
    asker->owed = count;
    asker->needs_all = wt_is(bdi_arg(call, 0), WT_CONS);
    asker->held = wt_bdi_push(m, empty);
    wt_term limit = bdi_arg(call, 4);
    return wt_bdi_park(m, BDI_AWAITS_REPLY,
                       wt_is_number(limit) ? wt_bdi_time_after(m, wt_number_of(limit))
                                           : WITS_NEVER);
}

static WT_NOINLINE bdi_flow send_with_id(const bdi_call *call, wt_term verb) {
    if (strncmp(wt_text_of(verb), "ask", 3) == 0) {
        return call->m->focus->wakeup == BDI_FIRST_RUN ? ask_and_wait(call) : take_answers(call);
    }
    verb = verb_with_id(call, wt_text_of(verb), bdi_arg(call, 3));
    return bdi_flow_if(verb &&
                       post_to_all(call->m, bdi_arg(call, 0), verb, bdi_arg(call, 2)) != WITS_NONE);
}

static bdi_flow send(const bdi_call *call) {
    wt_term to = wt_first_arg(call->term);
    wt_term verb = wt_after(to);
    if (!wt_is(verb, WT_ATOM)) {
        return wt_bdi_wrong_argument(call, 1, "a performative such as tell or achieve");
    }
    if (call->count > 3) {
        return send_with_id(call, verb);
    }
    return bdi_flow_if(wt_is(to, WT_ATOM)
                           ? post(call->m, to, verb, wt_after(verb))
                           : post_to_all(call->m, to, verb, wt_after(verb)) != WITS_NONE);
}

static bdi_flow broadcast(const bdi_call *call) {
    if (!wt_is(bdi_arg(call, 0), WT_ATOM)) {
        return wt_bdi_wrong_argument(call, 0, "a performative such as tell or achieve");
    }
    wt_term content = wt_bdi_without_collections(call->m, bdi_arg(call, 1));
    return bdi_flow_if(
        content && wt_send(call->m->turn, wt_nil(), bdi_arg(call, 0), content, NULL) == WITS_OK);
}

static void build_without_self(const bdi_machine *m, wt_term literal, wt_builder *out) {
    uint32_t mark = out->count;
    wt_build_term(out, wt_unannotated(literal));
    for (wt_term at = bdi_annotations(literal); wt_is(at, WT_CONS); at = wt_rest(at)) {
        if (!wt_equal(wt_first(at), m->program->source_self)) {
            wt_bdi_annotate(out, mark, wt_first(at), m->program->jason1);
        }
    }
}

// An asker that has gone since is no fault of the one who answers.
static bdi_flow reply(const bdi_call *call) {
    wt_builder *answer = bdi_scratch_for(call->m, BDI_SCRATCH_WORK);
    wt_term at = bdi_arg(call, 2);
    for (; wt_is(at, WT_CONS); at = wt_rest(at)) {
        wt_build_item(answer);
        build_without_self(call->m, wt_first(at), answer);
    }
    build_without_self(call->m, at, answer);
    wt_build_end_tail(answer, 0);
    wt_term verb = verb_with_id(call, "tell", bdi_arg(call, 1));
    if (verb && bdi_check(call->m, answer->status)) {
        post(call->m, bdi_arg(call, 0), verb, answer->cells);
    }
    call->m->error = BDI_ERROR_COUNT;
    return BDI_NEXT;
}

static bdi_flow has_plan(const bdi_call *call) {
    bdi_event event = BDI_ADDED;
    wt_term literal = wt_bdi_split_trigger(bdi_arg(call, 0), &event);
    bdi_clause_cursor cursor = BDI_CLAUSE_CURSOR_START;
    return bdi_flow_if(
        literal && wt_is_literal(literal) &&
        wt_bdi_next_clause(call->m, event, bdi_key(event, literal), WITS_NONE, &cursor));
}

static bdi_flow deliver(const bdi_call *call) {
    wt_bdi_deliver(call->m, &(bdi_message){bdi_arg(call, 0), bdi_arg(call, 1), bdi_arg(call, 2),
                                           bdi_arg(call, 3)});
    return BDI_NEXT;
}

const bdi_builtin wt_bdi_message_builtins[] = {
    {".send", send, 3, 5},
    {".broadcast", broadcast, 2, 2},
    {".wits__reply", reply, 3, 3},
    {".wits__has_plan", has_plan, 1, 1},
    {".wits__deliver", deliver, 4, 4},
    {NULL, NULL, 0, 0},
};
