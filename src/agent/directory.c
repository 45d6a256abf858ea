// The board on which agents offer services, and hear of those who offer them.
#include <wits/mail.h>

#include "agent/crowd.h"
#include "agent/services.h"

static void tell_of_offer(wits_crowd *crowd, wt_term subscription, wt_term offer) {
    const char *name = wt_text_or(wt_arg(subscription, 1), "");
    uint32_t index = wt_names_find(&crowd->roster.by_name, name, strlen(name));
    if (index == WITS_NONE) {
        return;
    }
    wt_builder *terms = &crowd->lanes[0].turn.building;
    wt_builder_clear(terms);
    wt_build_compound(terms, "provider");
    wt_build_term(terms, wt_arg(offer, 1));
    wt_build_string(terms, wt_text_or(wt_arg(offer, 0), ""));
    wt_build_end(terms, 0);
    wt_build_atom(terms, "tell");
    wt_build_atom(terms, "df");
    wt_letter letter = {.kind = WT_LETTER_MAIL};
    wt_condemn_for_memory(crowd, index,
                          terms->status == WITS_OK ? wt_deliver(&crowd->roster.members.items[index],
                                                                &letter, terms->cells, terms->count)
                                                   : terms->status);
    wt_reschedule(crowd, index);
}

void wt_introduce(wits_crowd *crowd, wt_term entry) {
    wt_facts directory = wt_board_facts(&crowd->roster, WT_BOARD_DIRECTORY);
    bool is_offer = wt_is_named(entry, "offer");
    const char *other = is_offer ? "subscription" : "offer";
    wt_cell name[4];
    wt_write_text(name, WT_ATOM, other, strlen(other));
    for (const wt_fact *fact = wt_facts_run(directory, name, 2).first; fact;
         fact = wt_facts_next_in_run(directory, fact)) {
        wt_term partner = wt_fact_literal(fact);
        if (wt_is_named(partner, other) && wt_equal(wt_arg(partner, 0), wt_arg(entry, 0))) {
            tell_of_offer(crowd, is_offer ? partner : entry, is_offer ? entry : partner);
        }
    }
}

// It builds no pattern, so that destroying an agent cannot fail.
void wt_withdraw_all(wits_crowd *crowd, const char *name) {
    wt_facts directory = wt_board_facts(&crowd->roster, WT_BOARD_DIRECTORY);
    for (wt_ref ref = directory.store->all.first; ref;) {
        wt_fact *offer = wt_at(directory.heap, ref);
        ref = offer->links[0].later;
        if (wt_is_named(wt_arg(wt_fact_literal(offer), 1), name)) {
            wt_facts_remove(directory, offer);
        }
    }
}

static wt_term entry_term(wt_turn *turn, const char *kind, const char *service,
                          wits_value provider) {
    wt_builder *out = &turn->given;
    wt_builder_clear(out);
    uint32_t mark = wt_build_compound(out, kind);
    wt_build_atom(out, service);
    wt_build_value(out, provider);
    wt_build_end(out, mark);
    return wt_fault_memory(turn, out->status) == WITS_OK ? out->cells : NULL;
}

static wits_status change_entry(wits_agent agent, const char *kind, const char *service,
                                wits_status (*change)(wt_turn *, wt_board, wt_term)) {
    wt_visit visit;
    wits_status status = wt_enter(agent, &visit);
    if (status != WITS_OK) {
        return status;
    }
    wt_turn *turn = visit.turn;
    if (!service || !turn->member->name) {
        return wt_leave(visit, WITS_ERROR_ARGUMENT);
    }
    wt_term entry = entry_term(turn, kind, service, wits_atom(turn->member->name));
    return wt_leave(visit, entry ? change(turn, WT_BOARD_DIRECTORY, entry) : turn->given.status);
}

wits_status wits_agent_offer(wits_agent agent, const char *service) {
    return change_entry(agent, "offer", service, wt_board_add);
}

wits_status wits_agent_subscribe(wits_agent agent, const char *service) {
    return change_entry(agent, "subscription", service, wt_board_add);
}

wits_status wits_agent_withdraw(wits_agent agent, const char *service) {
    return change_entry(agent, "offer", service, wt_board_remove);
}

void wt_list_providers(wt_turn *turn, const char *service, wt_builder *out) {
    wt_term pattern = entry_term(turn, "offer", service, wits_any());
    wt_board_cursor cursor = {0};
    uint32_t list = out->count;
    for (wt_term offer;
         pattern && (offer = wt_board_next(turn, WT_BOARD_DIRECTORY, pattern, &cursor));) {
        wt_build_item(out);
        wt_build_term(out, wt_arg(offer, 1));
    }
    wt_build_end_list(out, list);
    wt_fault_memory(turn, turn->matching.status);
}

uint32_t wits_agent_providers(wits_agent agent, const char *service, const char **names,
                              uint32_t capacity) {
    wt_visit visit;
    if (!service || wt_enter(agent, &visit) != WITS_OK) {
        return 0;
    }
    wt_term pattern = entry_term(visit.turn, "offer", service, wits_any());
    wt_board_cursor cursor = {0};
    uint32_t count = 0;
    for (wt_term offer;
         pattern && (offer = wt_board_next(visit.turn, WT_BOARD_DIRECTORY, pattern, &cursor));
         count++) {
        if (count < capacity) {
            // Its own offer may lie among its effects, which do not outlast the turn.
            const char *own = visit.turn->member->name;
            wt_term provider = wt_arg(offer, 1);
            names[count] = own && wt_is_named(provider, own) ? own : wt_text_or(provider, "");
        }
    }
    wt_leave(visit, visit.turn->given.status);
    return count;
}
