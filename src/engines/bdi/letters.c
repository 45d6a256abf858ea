// What reaches the agent from outside, and waits until the cycle reads it: the host's events,
// changes of facts, and mail.
#include "engines/bdi/machine.h"

enum {
    MOST_CYCLES_WAITED = 200
};

void wt_bdi_keep_letter(wt_activation *activation, const wt_letter *letter, wt_term content) {
    bdi_state *state = wt_state(activation);
    bdi_list *list = letter->kind == WT_LETTER_MAIL ? &state->mail : &state->news;
    size_t size = (size_t)(wt_after(wt_after(wt_after(content))) - content) * sizeof(wt_cell);
    wt_ref ref = 0;
    wits_status status = wt_heap_alloc(activation->heap, sizeof *letter + size, &ref);
    if (WT_UNLIKELY(status != WITS_OK)) {
        bdi_machine m;
        wt_bdi_open_machine(&m, activation);
        wt_bdi_refuse(&m, status);
        return;
    }
    wt_letter *copy = memcpy(wt_at(activation->heap, ref), letter, sizeof *letter);
    memcpy(copy->content, content, size);
    copy->next = 0;
    *(list->first ? &((wt_letter *)wt_at(activation->heap, list->last))->next : &list->first) = ref;
    list->last = ref;
}

static bool is_question(wt_term performative) {
    return strncmp(wt_text_or(performative, ""), "ask", 3) == 0;
}

// What changes the beliefs, which all of an agent's brains share, or asks for one answer. A reply's
// verb has an argument.
static bool needs_one_reader(const wt_letter *letter) {
    wt_term verb = wt_letter_verb(letter);
    return letter->kind == WT_LETTER_MAIL &&
           (bdi_is(verb, "tell", 0) || bdi_is(verb, "untell", 0) || is_question(wt_name(verb)));
}

// An agent's only brain is not shown its letters, but takes them as its tick begins.
static bool reads_in_place(const wt_activation *activation) {
    return activation->depth + activation->brain->height == 0;
}

void wt_bdi_receive(wt_activation *activation, const wt_letter *letter) {
    if (!reads_in_place(activation) && (!needs_one_reader(letter) || wt_claim_letter(activation))) {
        wt_bdi_keep_letter(activation, letter, letter->content);
    }
}

static WT_NOINLINE void keep_letters(bdi_machine *m, wt_ref ref) {
    while (ref && m->turn->halt != WITS_TICK_FAULTED) {
        const wt_letter *letter = wt_at(m->heap, ref);
        wt_bdi_keep_letter(m->activation, letter, letter->content);
        ref = letter->next;
    }
}

// Most letters are read in the tick that brings them, so they need no copy.
void wt_bdi_borrow_letters(bdi_machine *m) {
    wt_ref first = m->turn->letters;
    if (!reads_in_place(m->activation)) {
        return;
    }
    const wt_letter *letter = wt_at(m->heap, first);
    bool is_mail = letter->kind == WT_LETTER_MAIL;
    while (letter->next && (letter->kind == WT_LETTER_MAIL) == is_mail) {
        letter = wt_at(m->heap, letter->next);
    }
    bdi_list *list = is_mail ? &m->state->mail : &m->state->news;
    if (list->first || (letter->kind == WT_LETTER_MAIL) != is_mail) {
        keep_letters(m, first);
        return;
    }
    list->first = first;
    m->borrowed = list;
}

void wt_bdi_keep_borrowed(bdi_machine *m) {
    wt_ref unread = m->borrowed->first;
    *m->borrowed = (bdi_list){0};
    m->borrowed = NULL;
    keep_letters(m, unread);
}

// Unlinks the letter that follows `earlier`, or the first if that is 0, and frees it.
WT_INLINE void drop_letter(bdi_machine *m, bdi_list *list, wt_ref earlier) {
    wt_ref *link = earlier ? &((wt_letter *)wt_at(m->heap, earlier))->next : &list->first;
    wt_ref ref = *link;
    const wt_letter *letter = wt_at(m->heap, ref);
    *link = letter->next;
    if (list != m->borrowed) {
        list->last = list->last == ref ? earlier : list->last;
        wt_heap_free(m->heap, ref, wt_letter_size(letter));
    }
}

void wt_bdi_drop_letters(bdi_machine *m) {
    while (m->state->news.first) {
        drop_letter(m, &m->state->news, 0);
    }
    while (m->state->mail.first) {
        drop_letter(m, &m->state->mail, 0);
    }
}

void wt_bdi_read_news(bdi_machine *m) {
    for (; m->state->news.first && !bdi_halted(m); drop_letter(m, &m->state->news, 0)) {
        const wt_letter *letter = wt_at(m->heap, m->state->news.first);
        bdi_event event = letter->kind == WT_LETTER_FACT_REMOVED ? BDI_REMOVED : BDI_ADDED;
        m->turn->budget--;
        wt_bdi_beliefs_changed(m);
        if (wt_is_literal(letter->content) && bdi_may_be_heard(m, event, letter->content)) {
            wt_builder *literal = bdi_scratch_for(m, BDI_SCRATCH_CALL);
            wt_build_term(literal, letter->content);
            wt_bdi_annotate_sources(
                m, letter->kind == WT_LETTER_EVENT ? WITS_SOURCE_PERCEPT : letter->sources, literal,
                0);
            if (bdi_check(m, literal->status)) {
                wt_bdi_raise(m, event, literal->cells);
            }
        }
    }
}

// A question, or the answer to one, has its id as the argument of its verb. Only a question that
// blocks has a number for an id.
WT_INLINE bdi_message open_message(const bdi_machine *m, const wt_letter *letter) {
    wt_term verb = wt_letter_verb(letter);
    wt_term sender = wt_letter_sender(letter);
    if (!wt_is(sender, WT_ATOM) || wt_equal(sender, wt_name_of(m->turn->member))) {
        sender = wt_arg(
            wt_is(sender, WT_ATOM) ? m->program->source_self : m->program->source_percept, 0);
    }
    return (bdi_message){sender, wt_name(verb), letter->content,
                         wt_arity(verb) ? wt_first_arg(verb) : m->program->no_id};
}

static bool is_reply(const bdi_message *message) {
    return wt_is_number(message->id) && !is_question(message->performative);
}

// A question lets the events that were there before it go first, a cycle for each, as it would if
// it were one of them. Mail has no sources, so the letter counts the cycles there, from 1 up.
static bool waits_its_turn(const bdi_machine *m, wt_letter *letter) {
    if (letter->sources == 0) {
        letter->sources = 1;
        for (const bdi_intention *at = bdi_intention_at(m, m->state->queues[BDI_EVENTS].first);
             at && letter->sources < MOST_CYCLES_WAITED; at = bdi_intention_at(m, at->later)) {
            letter->sources++;
        }
    }
    return letter->sources > 1 && letter->sources--;
}

// While an atomic plan runs, only replies get through.
static WT_NOINLINE bool read_reply(bdi_machine *m) {
    // A letter may be taken from the middle, which the turn's own list must not see.
    if (m->borrowed == &m->state->mail) {
        wt_bdi_keep_borrowed(m);
    }
    wt_ref earlier = 0;
    for (wt_ref ref = m->state->mail.first; ref;) {
        const wt_letter *letter = wt_at(m->heap, ref);
        bdi_message message = open_message(m, letter);
        if (is_reply(&message)) {
            m->turn->budget--;
            wt_bdi_take_reply(m, &message);
            drop_letter(m, &m->state->mail, earlier);
            return true;
        }
        if (!m->state->asking) {
            break;
        }
        earlier = ref;
        ref = letter->next;
    }
    return false;
}

bool wt_bdi_read_mail(bdi_machine *m) {
    if (WT_UNLIKELY(m->state->atomic)) {
        return read_reply(m);
    }
    wt_letter *letter = wt_at(m->heap, m->state->mail.first);
    bdi_message message = open_message(m, letter);
    if (m->state->queues[BDI_EVENTS].first && is_question(message.performative) &&
        waits_its_turn(m, letter)) {
        return false;
    }
    m->turn->budget--;
    if (is_reply(&message)) {
        wt_bdi_take_reply(m, &message);
    } else {
        wt_bdi_take_message(m, &message);
    }
    drop_letter(m, &m->state->mail, 0);
    return true;
}
