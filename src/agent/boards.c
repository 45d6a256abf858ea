// The stores that a crowd shares. During a tick they stand still, and each agent sees its own
// queued changes laid over them.
#include "agent/crowd.h"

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

wits_status wt_board_store(wits_crowd *crowd, wt_board board, wt_term fact) {
    wt_fact *stored = NULL;
    wits_status status = wt_facts_add(wt_board_facts(&crowd->roster, board), fact, false, &stored);
    if (status == WITS_OK && !stored->sources) {
        stored->sources = WITS_SOURCE_PERCEPT;
        if (board == WT_BOARD_FACTS) {
            notify_watchers(crowd, WT_LETTER_FACT_ADDED, wt_fact_literal(stored));
        } else {
            wt_introduce(crowd, wt_fact_literal(stored));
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
