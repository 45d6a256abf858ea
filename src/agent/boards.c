// The stores that a crowd shares. During a tick they stand still, and each agent sees its own
// queued changes laid over them.
#include <wits/mail.h>

#include "agent/crowd.h"
#include "agent/services.h"

wt_facts wt_shared_facts(const wt_turn *turn) {
    return wt_board_facts(&turn->crowd->roster, WT_BOARD_FACTS);
}

static bool removed_after(const wt_turn *turn, const wt_effect *effect, wt_board board,
                          wt_term fact) {
    while ((effect = wt_next_effect(turn, effect)) != NULL) {
        if (effect->kind == WT_EFFECT_UNSHARE && effect->detail == board &&
            wt_equal(effect->body, fact)) {
            return true;
        }
    }
    return false;
}

static bool still_adds(const wt_turn *turn, const wt_effect *effect, wt_board board) {
    return effect->kind == WT_EFFECT_SHARE && effect->detail == board &&
           !removed_after(turn, effect, board, effect->body);
}

wt_term wt_board_next(wt_turn *turn, wt_board board, wt_term pattern, wt_board_cursor *cursor) {
    wt_facts facts = wt_board_facts(&turn->crowd->roster, board);
    const wt_fact *fact = NULL;
    while ((fact = wt_facts_next_match(facts, pattern, &cursor->stored, &turn->matching)) != NULL) {
        if (!removed_after(turn, NULL, board, wt_fact_literal(fact))) {
            return wt_fact_literal(fact);
        }
    }
    uint32_t position = 0;
    for (const wt_effect *effect = NULL;
         turn->matching.status == WITS_OK && (effect = wt_next_effect(turn, effect)) != NULL;) {
        if (++position > cursor->pending && still_adds(turn, effect, board) &&
            wt_matches(wt_unannotated(pattern), effect->body, &turn->matching)) {
            cursor->pending = position;
            return effect->body;
        }
    }
    return NULL;
}

static bool is_visible(const wt_turn *turn, wt_board board, wt_term fact) {
    bool visible = wt_facts_find(wt_board_facts(&turn->crowd->roster, board), fact) != NULL;
    for (const wt_effect *effect = NULL; (effect = wt_next_effect(turn, effect)) != NULL;) {
        if ((effect->kind == WT_EFFECT_SHARE || effect->kind == WT_EFFECT_UNSHARE) &&
            effect->detail == board && wt_equal(effect->body, fact)) {
            visible = effect->kind == WT_EFFECT_SHARE;
        }
    }
    return visible;
}

static wits_status queue(wt_turn *turn, wt_effect_kind kind, wt_board board, wt_term fact) {
    wt_builder_clear(&turn->building);
    wt_build_term(&turn->building, fact);
    return wt_post_effect(turn, kind, board);
}

wits_status wt_board_add(wt_turn *turn, wt_board board, wt_term fact) {
    fact = wt_unannotated(fact);
    return is_visible(turn, board, fact) ? WITS_OK : queue(turn, WT_EFFECT_SHARE, board, fact);
}

wits_status wt_board_remove(wt_turn *turn, wt_board board, wt_term pattern) {
    wits_status status = WITS_ERROR_NOT_FOUND;
    wt_board_cursor cursor = {0};
    for (wt_term fact; (fact = wt_board_next(turn, board, pattern, &cursor)) != NULL;) {
        status = queue(turn, WT_EFFECT_UNSHARE, board, fact);
        if (status != WITS_OK) {
            return status;
        }
    }
    return turn->matching.status == WITS_OK ? status : wt_fault_memory(turn, turn->matching.status);
}

static void notify_watchers(wits_crowd *crowd, wt_letter_kind kind, wt_term fact) {
    for (uint32_t i = 0; crowd->has_watchers && i < crowd->roster.members.count; i++) {
        wt_member *member = &crowd->roster.members.items[i];
        if (member->heap && member->brain->watches_facts) {
            wt_condemn_for_memory(crowd, i,
                                  wt_deliver_notice(member, &crowd->lanes[0].turn.building, kind,
                                                    fact, WITS_SOURCE_PERCEPT));
            wt_reschedule(crowd, i);
        }
    }
}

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

// Pairs a new offer with each subscription to its service, or the other way round.
static void introduce(wits_crowd *crowd, wt_term entry) {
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

wits_status wt_board_store(wits_crowd *crowd, wt_board board, wt_term fact) {
    wt_fact *stored = NULL;
    wits_status status = wt_facts_add(wt_board_facts(&crowd->roster, board), fact, false, &stored);
    if (status == WITS_OK && !stored->sources) {
        stored->sources = WITS_SOURCE_PERCEPT;
        if (board == WT_BOARD_FACTS) {
            notify_watchers(crowd, WT_LETTER_FACT_ADDED, wt_fact_literal(stored));
        } else {
            introduce(crowd, wt_fact_literal(stored));
        }
    }
    return status;
}

void wt_board_erase(wits_crowd *crowd, wt_board board, wt_fact *fact, wt_fact_cursor *cursor) {
    if (board == WT_BOARD_FACTS) {
        notify_watchers(crowd, WT_LETTER_FACT_REMOVED, wt_fact_literal(fact));
    }
    wt_facts_remove_at(wt_board_facts(&crowd->roster, board), fact, cursor);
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
