// The host's access to facts.
#include "agent/crowd.h"

wt_facts wt_own_facts(wt_turn *turn, bool create) {
    wt_mind *mind = wt_mind_of(turn->member);
    if (!mind->facts && create) {
        mind->facts = wt_new_block(turn, sizeof(wt_fact_store));
        if (mind->facts) {
            memset(wt_at(wt_heap_of(turn), mind->facts), 0, sizeof(wt_fact_store));
        }
    }
    return (wt_facts){wt_heap_of(turn), wt_at_or_null(wt_heap_of(turn), mind->facts)};
}

wits_status wt_notice(wt_turn *turn, wt_letter_kind kind, wt_term fact, uint32_t sources) {
    wt_mind_of(turn->member)->wake = 0;
    if (WT_UNLIKELY(turn->traced) && (sources & WITS_SOURCE_PERCEPT)) {
        wt_record_percept(turn, kind, fact);
    }
    if (!turn->member->brain->watches_facts) {
        return WITS_OK;
    }
    turn->unusual = true;
    return wt_fault_memory(turn,
                           wt_deliver_notice(turn->member, &turn->building, kind, fact, sources));
}

wits_status wt_give_source(wt_turn *turn, wt_facts facts, wt_fact *fact, uint32_t source) {
    if (fact->sources & source) {
        return WITS_OK;
    }
    wits_status status = wt_notice(turn, WT_LETTER_FACT_ADDED, wt_fact_literal(fact), source);
    if (status == WITS_OK) {
        fact->sources |= (uint8_t)source;
    } else if (!fact->sources) {
        wt_facts_remove(facts, fact);
    }
    return status;
}

// The host may pass a fact that it got from a query, which the change itself could free or move.
static wits_status copy_given(wt_turn *turn, wits_value value, bool must_be_fact) {
    wt_builder_clear(&turn->given);
    wt_build_value(&turn->given, value);
    if (turn->given.status == WITS_OK && must_be_fact && !wt_is_literal(turn->given.cells)) {
        return WITS_ERROR_ARGUMENT;
    }
    return turn->given.status;
}

static wits_status enter_with(wits_agent agent, wits_value value, bool must_be_fact,
                              wt_visit *visit) {
    wits_status status = wt_enter(agent, visit);
    if (status != WITS_OK) {
        return status;
    }
    status = wt_fault_memory(visit->turn, copy_given(visit->turn, value, must_be_fact));
    return status == WITS_OK ? WITS_OK : wt_leave(*visit, status);
}

static wits_status assert_own(wt_turn *turn, wt_term literal, uint32_t source, bool first) {
    wt_facts facts = wt_own_facts(turn, true);
    if (!facts.store) {
        return turn->out_of_memory ? WITS_ERROR_MEMORY : WITS_ERROR_LIMIT;
    }
    wt_fact *fact = NULL;
    wits_status status = wt_fault_memory(turn, wt_facts_add(facts, literal, first, &fact));
    return status == WITS_OK ? wt_give_source(turn, facts, fact, source) : status;
}

static wits_status assert_given(wits_agent agent, wits_value fact, wits_source source, bool first) {
    if (source != WITS_SOURCE_SELF && source != WITS_SOURCE_PERCEPT && source != WITS_SOURCE_MAIL) {
        return WITS_ERROR_ARGUMENT;
    }
    wt_visit visit;
    wits_status status = enter_with(agent, fact, true, &visit);
    return status == WITS_OK
               ? wt_leave(visit, assert_own(visit.turn, visit.turn->given.cells, source, first))
               : status;
}

wits_status wits_agent_assert(wits_agent agent, wits_value fact, wits_source source) {
    return assert_given(agent, fact, source, false);
}

wits_status wits_agent_assert_first(wits_agent agent, wits_value fact, wits_source source) {
    return assert_given(agent, fact, source, true);
}

static wits_status retract_own(wt_turn *turn, wt_term pattern) {
    wt_facts facts = wt_own_facts(turn, false);
    if (!facts.store) {
        return WITS_ERROR_NOT_FOUND;
    }
    wits_status status = WITS_ERROR_NOT_FOUND;
    wt_fact_cursor cursor = {0};
    for (wt_fact *fact; (fact = wt_facts_next_match(facts, pattern, &cursor, &turn->matching));) {
        status = wt_notice(turn, WT_LETTER_FACT_REMOVED, wt_fact_literal(fact), fact->sources);
        if (status != WITS_OK) {
            return status;
        }
        wt_facts_remove_at(facts, fact, &cursor);
    }
    return turn->matching.status == WITS_OK ? status : wt_fault_memory(turn, turn->matching.status);
}

wits_status wits_agent_retract(wits_agent agent, wits_value pattern) {
    wt_visit visit;
    wits_status status = enter_with(agent, pattern, false, &visit);
    return status == WITS_OK ? wt_leave(visit, retract_own(visit.turn, visit.turn->given.cells))
                             : status;
}

wits_status wits_agent_share(wits_agent agent, wits_value fact) {
    wt_visit visit;
    wits_status status = enter_with(agent, fact, true, &visit);
    return status == WITS_OK
               ? wt_leave(visit, wt_board_add(visit.turn, WT_BOARD_FACTS, visit.turn->given.cells))
               : status;
}

wits_status wits_agent_unshare(wits_agent agent, wits_value pattern) {
    wt_visit visit;
    wits_status status = enter_with(agent, pattern, false, &visit);
    return status == WITS_OK ? wt_leave(visit, wt_board_remove(visit.turn, WT_BOARD_FACTS,
                                                               visit.turn->given.cells))
                             : status;
}

static wits_status enter_crowd_with(wits_crowd *crowd, wits_value value, bool must_be_fact) {
    wits_status status = wt_check_crowd_idle(crowd);
    if (status != WITS_OK) {
        return status;
    }
    status = copy_given(&crowd->lanes[0].turn, value, must_be_fact);
    crowd->busy = status == WITS_OK;
    return status;
}

wits_status wits_crowd_assert(wits_crowd *crowd, wits_value fact) {
    wits_status status = enter_crowd_with(crowd, fact, true);
    if (status == WITS_OK) {
        status = wt_board_store(crowd, WT_BOARD_FACTS, crowd->lanes[0].turn.given.cells);
        wt_commit(crowd);
    }
    return status;
}

wits_status wits_crowd_retract(wits_crowd *crowd, wits_value pattern) {
    wits_status status = enter_crowd_with(crowd, pattern, false);
    if (status != WITS_OK) {
        return status;
    }
    wt_turn *turn = &crowd->lanes[0].turn;
    wt_facts facts = wt_board_facts(&crowd->roster, WT_BOARD_FACTS);
    wt_fact_cursor cursor = {0};
    status = WITS_ERROR_NOT_FOUND;
    for (wt_fact *fact;
         (fact = wt_facts_next_match(facts, turn->given.cells, &cursor, &turn->matching));) {
        wt_board_erase(crowd, WT_BOARD_FACTS, fact, &cursor);
        status = WITS_OK;
    }
    status = turn->matching.status == WITS_OK ? status : turn->matching.status;
    wt_commit(crowd);
    return status;
}

static wt_term next_fact(wt_turn *turn, wt_term pattern, wits_cursor *found,
                         wt_board_cursor *place) {
    wt_builder_clear(&turn->matching);
    wt_facts own = wt_own_facts(turn, false);
    const wt_fact *fact = own.store && !found->shared
                              ? wt_facts_next_match(own, pattern, &place->stored, &turn->matching)
                              : NULL;
    if (fact) {
        found->sources = fact->sources;
        return wt_fact_literal(fact);
    }
    if (turn->matching.status != WITS_OK) {
        return NULL;
    }
    if (!found->shared) {
        *place = (wt_board_cursor){0};
    }
    found->shared = true;
    found->sources = WITS_SOURCE_PERCEPT;
    return wt_board_next(turn, WT_BOARD_FACTS, pattern, place);
}

bool wits_agent_query(wits_agent agent, wits_value pattern, wits_cursor *cursor) {
    _Static_assert(sizeof(wt_board_cursor) <= 4 * sizeof *cursor->place, "the epoch follows it");
    wt_visit visit;
    if (enter_with(agent, pattern, false, &visit) != WITS_OK) {
        return false;
    }
    wt_board_cursor place;
    memcpy(&place, cursor->place, sizeof place);
    // A rollback or a restore may have put other facts where the cursor points.
    if (cursor->place[4] != agent.crowd->epoch) {
        place.stored.fact = 0;
    }
    wt_term fact = next_fact(visit.turn, visit.turn->given.cells, cursor, &place);
    memcpy(cursor->place, &place, sizeof place);
    cursor->place[4] = agent.crowd->epoch;
    cursor->fact = fact ? wt_value_of(fact) : wits_nil();
    wt_leave(visit, wt_fault_memory(visit.turn, visit.turn->matching.status));
    return fact != NULL;
}
