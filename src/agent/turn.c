// A turn's life: its start and end, what it keeps in the heap, and the visits that borrow one.
#include "agent/crowd.h"

void wt_turn_init(wt_turn *turn, wits_crowd *crowd) {
    const wits_allocator *allocator = &crowd->runtime->allocator;
    *turn = (wt_turn){.call.agent.crowd = crowd,
                      .wake = WITS_NEVER,
                      .next_timer = WITS_NEVER,
                      .crowd = crowd,
                      .allocator = allocator,
                      .text = wt_buffer_make(allocator),
                      .given = wt_builder_make(allocator),
                      .building = wt_builder_make(allocator),
                      .matching = wt_builder_make(allocator),
                      .percepts = wt_builder_make(allocator),
                      .witnessed = wt_builder_make(allocator),
                      .effects = wt_buffer_make(allocator),
                      .trace = wt_buffer_make(allocator)};
    for (size_t i = 0; i < WT_SCRATCH_COUNT; i++) {
        turn->scratch[i] = wt_builder_make(allocator);
    }
}

void wt_turn_free(wt_turn *turn) {
    for (size_t i = 0; i < WT_SCRATCH_COUNT; i++) {
        wt_builder_free(&turn->scratch[i]);
    }
    wt_buffer_free(&turn->text);
    wt_builder_free(&turn->given);
    wt_builder_free(&turn->building);
    wt_builder_free(&turn->matching);
    wt_builder_free(&turn->percepts);
    wt_builder_free(&turn->witnessed);
    wt_buffer_free(&turn->effects);
    wt_buffer_free(&turn->trace);
    WT_FREE_ARRAY(turn->allocator, &turn->outgrown);
    WT_FREE_ARRAY(turn->allocator, &turn->wants);
}

void wt_pause_at(wt_activation *activation, uint32_t node) {
    if (activation->depth == 0 && node != WITS_NONE) {
        activation->turn->member->last_node = node + 1;
    }
}

void wt_wake_at(wt_activation *activation, wits_time time) {
    wt_turn *turn = activation->turn;
    turn->wake = WT_MIN(turn->wake, time);
    if (time > turn->call.now) {
        turn->next_timer = WT_MIN(turn->next_timer, time);
    }
    turn->unusual = true;
}

wt_ref wt_keep_term(wt_turn *turn, wt_term term) {
    wt_ref ref = wt_new_block(turn, wt_bytes(term));
    if (ref) {
        memcpy(wt_at(wt_heap_of(turn), ref), term, wt_bytes(term));
    }
    return ref;
}

wt_ref wt_keep_values(wt_turn *turn, const wits_value *values, uint32_t count) {
    wt_builder_clear(&turn->building);
    wt_build_values(&turn->building, values, count);
    if (turn->building.status == WITS_ERROR_ARGUMENT) {
        wt_fault(turn, turn->member->brain, WITS_NONE, "bad-value",
                 "the game gave an invalid value; is a wits_scratch too small?");
    }
    if (turn->building.status != WITS_OK) {
        wt_fault_memory(turn, turn->building.status);
        return 0;
    }
    return wt_keep_term(turn, turn->building.cells);
}

void wt_drop_term(wt_heap *heap, wt_ref term) {
    if (term) {
        wt_heap_free(heap, term, wt_bytes(wt_at(heap, term)));
    }
}

void wt_detach(wt_turn *turn) {
    if (turn->halt && wt_mind_of(turn->member)->outcome != WITS_TICK_FAULTED) {
        wt_report_halt(turn);
    }
    turn->member->turn = NULL;
    turn->activation = NULL;
    turn->halt = WITS_TICK_NONE;
    turn->traced = turn->unusual = turn->paused = turn->changes_names = false;
    turn->forfeit = turn->sleep = 0;
    turn->wake = WITS_NEVER;
    turn->first_effect = turn->effects.size;
    turn->posted = 0;
    while (turn->outgrown.count) {
        wt_buffer_free(&turn->outgrown.items[--turn->outgrown.count]);
    }
}

wt_turn *wt_attach_aside(wits_crowd *crowd, wt_member *member, uint32_t index) {
    wt_turn *turn = &crowd->lanes[0].turn;
    wt_attach(turn, member, index);
    turn->call.now = crowd->roster.now;
    turn->activation = NULL;
    turn->traced = member->traced && crowd->tracer.record;
    turn->unusual = true;
    return turn;
}

wits_status wt_enter(wits_agent agent, wt_visit *visit) {
    wt_member *member = wt_member_of(agent);
    if (!member) {
        return WITS_ERROR_STALE;
    }
    if (agent.crowd->busy) {
        *visit = (wt_visit){member->turn, false};
        if (!member->turn) {
            return WITS_ERROR_BUSY;
        }
        member->turn->unusual = true;
        return WITS_OK;
    }
    agent.crowd->busy = true;
    agent.crowd->lanes[0].turn.out_of_memory = false;
    *visit = (wt_visit){wt_attach_aside(agent.crowd, member, agent.index), true};
    return WITS_OK;
}

wits_status wt_leave(wt_visit visit, wits_status status) {
    wt_turn *turn = visit.turn;
    if (!visit.outside) {
        return status;
    }
    // The host has the status and may try again, so its own failed call faults nobody.
    if (status == WITS_ERROR_MEMORY) {
        turn->halt = WITS_TICK_NONE;
    }
    wt_detach(turn);
    wt_reschedule(turn->crowd, turn->call.agent.index);
    wt_commit(turn->crowd);
    return status;
}
