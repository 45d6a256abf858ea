// Letters: events, timers, mail and notices of changed facts, all in the receiver's own heap.
#include <wits/mail.h>

#include "agent/crowd.h"

enum {
    LONGEST_USUAL_NAME = 128
};

static wt_letter *letter_at(const wt_heap *heap, wt_ref ref) {
    return wt_at(heap, ref);
}

WT_INLINE void link_in_inbox(wt_heap *heap, wt_ref ref, size_t size) {
    wt_mind *mind = wt_heap_root(heap);
    *(mind->inbox ? &letter_at(heap, mind->inbox_last)->next : &mind->inbox) = ref;
    mind->inbox_last = ref;
    mind->inbox_bytes += (uint32_t)size;
}

WT_INLINE void add_to_inbox(wt_member *member, wt_ref ref) {
    wt_letter *letter = letter_at(member->heap, ref);
    letter->next = 0;
    link_in_inbox(member->heap, ref, wt_letter_size(letter));
}

wits_status wt_deliver(wt_member *member, const wt_letter *letter, wt_term terms, size_t cells) {
    wt_heap *heap = member->heap;
    wt_mind *mind = wt_mind_of(member);
    if (mind->outcome == WITS_TICK_FAULTED) {
        return WITS_OK;
    }
    size_t size = sizeof *letter + cells * sizeof *terms;
    wt_ref ref = 0;
    wits_status status = wt_heap_alloc(heap, size, &ref);
    if (status != WITS_OK) {
        return status;
    }
    wt_letter *copy = letter_at(heap, ref);
    *copy = (wt_letter){.due = letter->due, .kind = letter->kind, .sources = letter->sources};
    memcpy(copy->content, terms, cells * sizeof *terms);
    if (letter->due == 0) {
        link_in_inbox(heap, ref, size);
        return WITS_OK;
    }
    wt_ref *link = &mind->timers;
    while (*link && letter_at(member->heap, *link)->due <= letter->due) {
        link = &letter_at(member->heap, *link)->next;
    }
    copy->next = *link;
    *link = ref;
    return WITS_OK;
}

// `terms` holds the content.
static wits_status deliver_unsigned(wt_member *member, const wt_letter *letter, wt_builder *terms) {
    wt_build_value(terms, wits_nil());
    wt_build_value(terms, wits_nil());
    return terms->status == WITS_OK ? wt_deliver(member, letter, terms->cells, terms->count)
                                    : terms->status;
}

wits_status wt_deliver_notice(wt_member *member, wt_builder *scratch, wt_letter_kind kind,
                              wt_term fact, uint32_t sources) {
    if (wt_has_ended(wt_mind_of(member))) {
        return WITS_OK;
    }
    wt_letter letter = {.kind = (uint16_t)kind, .sources = (uint16_t)sources};
    wt_builder_clear(scratch);
    wt_build_term(scratch, fact);
    return deliver_unsigned(member, &letter, scratch);
}

void wt_open_letters(wt_turn *turn) {
    wt_member *member = turn->member;
    wt_mind *mind = wt_mind_of(member);
    while (mind->timers && letter_at(member->heap, mind->timers)->due <= turn->call.now) {
        wt_ref due = mind->timers;
        mind->timers = letter_at(member->heap, due)->next;
        add_to_inbox(member, due);
    }
    wt_take_inbox(turn, mind);
    for (wt_ref ref = turn->letters; ref && !turn->halt; ref = letter_at(member->heap, ref)->next) {
        const wt_letter *letter = letter_at(member->heap, ref);
        if (WT_UNLIKELY(turn->traced) && letter->kind <= WT_LETTER_MAIL) {
            wt_record(turn->activation, WITS_TRACE_MESSAGE, WITS_NONE, 0,
                      wt_value_of(letter->content));
        }
        turn->letter_is_claimed = false;
        wt_offer_letter(turn->activation, letter);
    }
}

void wt_drop_all_letters(wt_member *member) {
    wt_mind *mind = wt_mind_of(member);
    wt_drop_letters(member->heap, &mind->inbox);
    wt_drop_letters(member->heap, &mind->timers);
    mind->inbox_bytes = 0;
}

// Most events are a name that the host posts between ticks, which needs no turn. Returns false,
// having changed nothing, for any other, and if memory is short.
WT_INLINE bool post_name(wits_agent agent, wits_value name) {
    const wt_member *member = wt_member_of(agent);
    if (!member || agent.crowd->busy || name.kind != WITS_ATOM ||
        name.length > LONGEST_USUAL_NAME || wt_has_ended(wt_mind_of(member))) {
        return false;
    }
    wt_heap *heap = member->heap;
    size_t cells = wt_text_cells(name.length);
    size_t size = sizeof(wt_letter) + (cells + 2) * sizeof(wt_cell);
    wt_ref ref = 0;
    if (wt_heap_alloc(heap, size, &ref) != WITS_OK) {
        return false;
    }
    wt_letter *letter = letter_at(heap, ref);
    *letter = (wt_letter){.kind = WT_LETTER_EVENT};
    letter->content[cells] = letter->content[cells + 1] = WT_CELL(WT_NIL, 0, 1);
    wt_write_text(letter->content, WT_ATOM, name.as.text, name.length);
    bool is_first = !wt_mind_of(member)->inbox;
    link_in_inbox(heap, ref, size);
    if (is_first) {
        wt_reschedule_quickly(agent.crowd, member, agent.index);
    }
    return true;
}

static WT_NOINLINE wits_status post_in_turn(wits_agent agent, wits_value event, wits_time due) {
    wt_visit visit;
    wits_status status = wt_enter(agent, &visit);
    if (status != WITS_OK) {
        return status;
    }
    wt_turn *turn = visit.turn;
    wt_letter letter = {.due = WT_MAX(due, 0), .kind = WT_LETTER_EVENT};
    wt_builder_clear(&turn->building);
    wt_build_value(&turn->building, event);
    status = deliver_unsigned(turn->member, &letter, &turn->building);
    return wt_leave(visit, wt_fault_memory(turn, status));
}

wits_status wits_agent_post(wits_agent agent, wits_value event, wits_time due) {
    return due <= 0 && post_name(agent, event) ? WITS_OK : post_in_turn(agent, event, due);
}

static bool is_event(const wt_letter *letter, wt_term event) {
    return letter->kind == WT_LETTER_EVENT && wt_equal(letter->content, event);
}

static void drop_unread(wt_member *member, bool (*goes)(const wt_letter *, wt_term), wt_term what) {
    wt_mind *mind = wt_mind_of(member);
    wt_ref unread = mind->inbox;
    mind->inbox = mind->inbox_bytes = 0;
    while (unread) {
        wt_ref ref = unread;
        if (goes(letter_at(member->heap, ref), what)) {
            wt_drop_first_letter(member->heap, &unread);
        } else {
            unread = letter_at(member->heap, ref)->next;
            add_to_inbox(member, ref);
        }
    }
}

static bool is_mail_from(const wt_letter *letter, wt_term sender) {
    return letter->kind == WT_LETTER_MAIL && wt_equal(wt_letter_sender(letter), sender);
}

void wt_drop_mail_from(wt_member *member, wt_term sender) {
    drop_unread(member, is_mail_from, sender);
}

static bool cancel(wt_member *member, wt_term event) {
    wt_mind *mind = wt_mind_of(member);
    uint32_t live = member->heap->live;
    for (wt_ref *link = &mind->timers; *link;) {
        if (is_event(letter_at(member->heap, *link), event)) {
            wt_drop_first_letter(member->heap, link);
        } else {
            link = &letter_at(member->heap, *link)->next;
        }
    }
    drop_unread(member, is_event, event);
    return member->heap->live < live;
}

wits_status wits_agent_cancel(wits_agent agent, wits_value event) {
    wt_visit visit;
    wits_status status = wt_enter(agent, &visit);
    if (status != WITS_OK) {
        return status;
    }
    wt_term term = wt_term_of(event, &visit.turn->building);
    if (!term) {
        return wt_leave(visit, visit.turn->building.status);
    }
    return wt_leave(visit, cancel(visit.turn->member, term) ? WITS_OK : WITS_ERROR_NOT_FOUND);
}

wits_status wits_agent_send(wits_agent from, const char *to, const char *verb, wits_value content) {
    wt_visit visit;
    wits_status status = wt_enter(from, &visit);
    if (status != WITS_OK) {
        return status;
    }
    wt_builder *given = &visit.turn->given;
    wt_builder_clear(given);
    wt_build_value(given, to ? wits_atom(to) : wits_nil());
    wt_build_atom(given, verb ? verb : "tell");
    wt_build_value(given, content);
    wt_term name = given->cells;
    return wt_leave(visit, given->status == WITS_OK ? wt_send(visit.turn, name, wt_after(name),
                                                              wt_after(wt_after(name)), NULL)
                                                    : wt_fault_memory(visit.turn, given->status));
}

wits_status wits_agent_deliver(wits_agent agent, const wits_message *message) {
    wt_visit visit;
    wits_status status = message ? wt_enter(agent, &visit) : WITS_ERROR_ARGUMENT;
    if (status != WITS_OK) {
        return status;
    }
    wt_builder *terms = &visit.turn->building;
    wt_builder_clear(terms);
    wt_build_value(terms, message->content);
    wt_build_value(terms, message->verb);
    wt_build_value(terms, message->sender);
    wt_letter letter = {.kind = WT_LETTER_MAIL};
    status = terms->status == WITS_OK
                 ? wt_deliver(visit.turn->member, &letter, terms->cells, terms->count)
                 : terms->status;
    return wt_leave(visit, wt_fault_memory(visit.turn, status));
}

bool wits_agent_message(wits_agent agent, uint32_t index, wits_message *message) {
    const wt_member *member = wt_member_of(agent);
    for (wt_ref ref = member && member->turn ? member->turn->letters : 0; ref;) {
        const wt_letter *letter = letter_at(member->heap, ref);
        if (letter->kind <= WT_LETTER_MAIL && index-- == 0) {
            *message = (wits_message){.content = wt_value_of(letter->content),
                                      .sender = wt_value_of(wt_letter_sender(letter)),
                                      .verb = wits_value_name(wt_value_of(wt_letter_verb(letter)))};
            return true;
        }
        ref = letter->next;
    }
    return false;
}
