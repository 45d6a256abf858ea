// What a message means: the performatives, and the replies to questions.
#include "engines/bdi/builtins.h"

// The performatives that need a query or a plan are answered by these. The rest are done in C.
const char wt_bdi_prelude[] =
    "+!" BDI_MESSAGE_GOAL "(S, askOne, Q, Id) : Q[|As] <- .wits__reply(S, Id, Q[|As]).\n"
    "+!" BDI_MESSAGE_GOAL "(S, askOne, Q, Id) : .wits__has_plan({+?Q})"
    " <- ?Q[source(S)]; .wits__reply(S, Id, Q).\n"
    "+!" BDI_MESSAGE_GOAL "(S, askOne, _, Id) <- .wits__reply(S, Id, false).\n"
    "+!" BDI_MESSAGE_GOAL
    "(S, askAll, Q, Id) : .findall(Q[|As], Q[|As], L) <- .wits__reply(S, Id, L).\n"
    "+!" BDI_MESSAGE_GOAL
    "(S, askHow, T, Id) : .relevant_plans(T, L) <- .send(S, tellHow, L, Id).\n"
    "@[atomic] +!" BDI_MESSAGE_GOAL "(S, tellHow, P, _) <- .add_plan(P, S).\n"
    "@[atomic] +!" BDI_MESSAGE_GOAL "(S, untellHow, L, _) <- .remove_plan(L, S).\n"
    "@[atomic] +!" BDI_MESSAGE_GOAL "(_, unachieve, G, _) <- .drop_desire(G).\n"
    "+!" BDI_MESSAGE_GOAL "(_, " BDI_LATE_KILL ", Name, _) <- .kill_agent(Name).\n"
    "-!" BDI_MESSAGE_GOAL "(_, " BDI_LATE_KILL ", _, _).\n"
    "-!" BDI_MESSAGE_GOAL "(S, askOne, _, Id) <- .wits__reply(S, Id, false).\n"
    "+!kqml_received(S, P, C, Id) <- .wits__deliver(S, P, C, Id).\n";

static WT_NOINLINE void nest_sources(bdi_machine *m, wt_term literal, wt_term sender,
                                     wt_builder *out) {
    uint32_t mark = out->count;
    bool jason1 = m->program->jason1;
    wt_builder *source = bdi_scratch_for(m, BDI_SCRATCH_PART);
    wt_build_term_field(source, "source", sender);
    wt_build_term(out, wt_unannotated(literal));
    for (wt_term at = bdi_annotations(literal); wt_is(at, WT_CONS); at = wt_rest(at)) {
        bool nested = bdi_is_source(wt_first(at));
        wt_bdi_annotate(nested ? source : out, nested ? 0 : mark, wt_first(at), jason1);
    }
    if (bdi_check(m, source->status)) {
        wt_bdi_annotate(out, mark, source->cells, jason1);
    }
}

WT_INLINE void build_with_source(bdi_machine *m, wt_term literal, wt_term sender, wt_builder *out) {
    if (!wt_is_literal(literal) || bdi_is_quoted(literal)) {
        wt_build_term(out, literal);
    } else if (wt_is(literal, WT_ANNOTATED)) {
        nest_sources(m, literal, sender, out);
    } else {
        uint32_t size = wt_size(literal);
        wt_cell *to = wt_build_cells(out, (size_t)BDI_SOURCE_CELLS + wt_size(sender) + size);
        if (to) {
            wt_copy_cells(bdi_write_source(to, m->program->source_self + 1, sender, size), literal,
                          size);
        }
    }
}

void wt_bdi_build_with_source(bdi_machine *m, wt_term literal, wt_term sender, wt_builder *out) {
    build_with_source(m, literal, sender, out);
}

// A belief's variables are its own, so an untold one needs bindings to be matched in.
static WT_NOINLINE void untell(bdi_machine *m, wt_term pattern) {
    bdi_intention *focus = m->focus;
    bdi_intention *holder = wt_bdi_prepare_event(m, BDI_REMOVED, pattern);
    wt_builder *copy = bdi_scratch_for(m, BDI_SCRATCH_WORK);
    wt_term event = NULL;
    if (!holder) {
        return;
    }
    bdi_focus(m, holder);
    if (wt_bdi_build_goal(m, holder, bdi_frames(m, holder), copy) &&
        wt_bdi_disbelieve(m, copy->cells, &event) && event) {
        wt_bdi_raise(m, BDI_REMOVED, event);
    }
    bdi_focus(m, focus);
    wt_bdi_discard(m, holder);
}

typedef enum meaning {
    TELL,
    ACHIEVE,
    UNTELL,
    SIGNAL,
    OTHER
} meaning;

static WT_NOINLINE void deliver_one(bdi_machine *m, meaning kind, wt_term content, wt_term sender) {
    wt_builder *sourced = bdi_scratch_for(m, BDI_SCRATCH_RESULT);
    wt_term event = NULL;
    if (kind == TELL && bdi_is(content, BDI_RULE, 2)) {
        wt_bdi_add_clause(m, content, m->program->source_self, true);
        m->error = BDI_ERROR_COUNT;
        return;
    }
    build_with_source(m, content, sender, sourced);
    if (kind == SIGNAL) {
        wt_cell signal[2];
        wt_write_text(signal, WT_ATOM, "signal", strlen("signal"));
        wt_bdi_annotate(sourced, 0, signal, m->program->jason1);
    }
    if (!bdi_check(m, sourced->status) || !wt_is_literal(content)) {
        return;
    }
    if (kind == ACHIEVE && bdi_has_kin(m) && !bdi_may_be_heard(m, BDI_ACHIEVE, content)) {
        return; // The goal is meant for another of the agent's brains.
    }
    if (kind == UNTELL) {
        untell(m, sourced->cells);
    } else if (kind != TELL) {
        wt_bdi_raise(m, kind == ACHIEVE ? BDI_ACHIEVE : BDI_ADDED, sourced->cells);
    } else if (wt_bdi_believe(m, sourced->cells, true, &event) && event) {
        wt_bdi_raise(m, BDI_ADDED, event);
    }
}

static WT_NOINLINE void raise_as_goal(bdi_machine *m, const char *name,
                                      const bdi_message *message) {
    wt_builder *goal = bdi_scratch_for(m, BDI_SCRATCH_RESULT);
    wt_build_compound(goal, name);
    wt_build_term(goal, message->sender);
    wt_build_term(goal, message->performative);
    wt_build_term(goal, message->content);
    wt_build_term(goal, message->id);
    wt_build_end(goal, 0);
    bdi_intention *intention =
        bdi_check(m, goal->status) ? wt_bdi_raise(m, BDI_ACHIEVE, goal->cells) : NULL;
    // It goes first, so that it sees the beliefs as they are before the next message.
    if (intention) {
        wt_bdi_set_status(m, intention, BDI_HAS_EVENT, true);
    }
}

bool wt_bdi_is_performative(wt_speller *speller) {
    static const char *const standard[] = {"tell",   "untell", "achieve", "unachieve", "signal",
                                           "askOne", "askAll", "askHow",  "tellHow",   "untellHow"};
    for (size_t i = 0; i < WT_COUNT(standard); i++) {
        if (strcmp(standard[i], speller->typed) == 0) {
            return true;
        }
    }
    for (size_t i = 0; i < WT_COUNT(standard); i++) {
        wt_speller_offer(speller, standard[i]);
    }
    return false;
}

static WT_NOINLINE void deliver_by_plan(bdi_machine *m, const bdi_message *message) {
    const char *verb = wt_text_or(message->performative, "");
    wt_speller speller = wt_speller_make(verb, strlen(verb));
    if (strcmp(verb, BDI_LATE_KILL) == 0 || wt_bdi_is_performative(&speller)) {
        raise_as_goal(m, BDI_MESSAGE_GOAL, message);
        return;
    }
    char content[100];
    wt_warn(m->turn, m->activation->brain, WITS_NONE, "unknown-performative",
            "the message %s from %s is dropped, as there is no performative called %s%s",
            wt_bdi_show(message->content, content, sizeof content),
            wt_text_or(message->sender, "someone"), verb, wt_speller_hint(&speller));
}

static meaning meaning_of(wt_term performative) {
    static const char names[OTHER][8] = {"tell", "achieve", "untell", "signal"};
    meaning kind = wt_is(performative, WT_ATOM) && wt_size(performative) == 2 ? TELL : OTHER;
    while (kind < OTHER && memcmp(names[kind], wt_text_of(performative), 8) != 0) {
        kind++;
    }
    return kind;
}

static WT_NOINLINE void deliver_each(bdi_machine *m, meaning kind, wt_term list, wt_term sender) {
    for (; wt_is(list, WT_CONS) && !bdi_halted(m); list = wt_rest(list)) {
        m->turn->budget--;
        deliver_one(m, kind, wt_first(list), sender);
    }
}

WT_INLINE void deliver(bdi_machine *m, const bdi_message *message) {
    meaning kind = meaning_of(message->performative);
    if (kind == OTHER) {
        deliver_by_plan(m, message);
    } else if (wt_is(message->content, WT_CONS)) {
        deliver_each(m, kind, message->content, message->sender);
    } else if (kind != ACHIEVE || bdi_has_kin(m) ||
               !wt_bdi_raise_plain_goal(m, message->content, message->sender)) {
        deliver_one(m, kind, message->content, message->sender);
    }
}

void wt_bdi_deliver(bdi_machine *m, const bdi_message *message) {
    deliver(m, message);
}

static bool has_own_message_plans(const bdi_machine *m) {
    bdi_clause_cursor cursor = BDI_CLAUSE_CURSOR_START;
    const bdi_clause *plan = NULL;
    while (
        m->state->added && !m->program->hears_messages &&
        (plan = wt_bdi_next_clause(m, BDI_ACHIEVE, m->program->message_key, WITS_NONE, &cursor)) &&
        (plan->hidden || !plan->key)) {
    }
    return m->program->hears_messages || plan;
}

void wt_bdi_take_message(bdi_machine *m, const bdi_message *message) {
    if (WT_UNLIKELY(has_own_message_plans(m))) {
        raise_as_goal(m, "kqml_received", message);
    } else {
        deliver(m, message);
    }
}

// An answer has the source of whoever gave it, as has each item of a list.
static void build_answer(bdi_machine *m, const bdi_message *message, wt_builder *out) {
    uint32_t mark = out->count;
    wt_term at = message->content;
    for (; wt_is(at, WT_CONS); at = wt_rest(at)) {
        wt_build_item(out);
        wt_bdi_build_with_source(m, wt_first(at), message->sender, out);
    }
    wt_bdi_build_with_source(m, at, message->sender, out);
    wt_build_end_tail(out, mark);
}

// The asker holds its answers as a list, newest first.
void wt_bdi_take_reply(bdi_machine *m, const bdi_message *message) {
    uint32_t ticket = wt_count_or(message->id, 0);
    bdi_intention *asker = wt_bdi_next_intention(m, NULL);
    while (asker && (asker->status != BDI_AWAITS_REPLY || asker->ticket != ticket)) {
        asker = wt_bdi_next_intention(m, asker);
    }
    if (!asker) {
        return;
    }
    bdi_focus(m, asker);
    wt_builder *answers = bdi_scratch_for(m, BDI_SCRATCH_RESULT);
    wt_build_item(answers);
    build_answer(m, message, answers);
    wt_build_term(answers, m->bindings.cells + asker->held);
    wt_build_end_tail(answers, 0);
    if (bdi_check(m, answers->status)) {
        uint32_t count = wt_bdi_renumber(m, answers->cells + 1, 0, m->bindings.top);
        asker->held = bdi_halted(m) || bdi_new_variables(m, count) == WITS_NONE
                          ? asker->held
                          : wt_bdi_push(m, answers->cells);
    }
    if (--asker->owed == 0 && !bdi_halted(m)) {
        wt_bdi_wake(m, asker, BDI_SUCCEEDED);
    }
}
