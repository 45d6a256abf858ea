// The end of a tick, when what the agents did to each other takes effect, on one thread.
#include "agent/crowd.h"

static wt_member *member_at(wits_crowd *crowd, uint32_t index) {
    return &crowd->roster.members.items[index];
}

static void enlist(wits_crowd *crowd, uint32_t index) {
    wt_member *member = member_at(crowd, index);
    if (member->condemned) {
        return;
    }
    member->condemned = true;
    member->next_condemned = 0;
    if (crowd->first_condemned) {
        member_at(crowd, crowd->last_condemned - 1)->next_condemned = index + 1;
    } else {
        crowd->first_condemned = index + 1;
    }
    crowd->last_condemned = index + 1;
}

static void report(wits_crowd *crowd, uint32_t index, wits_severity severity,
                   const wits_brain *brain, uint32_t node, const char *code, const char *message) {
    const char *name = member_at(crowd, index)->name;
    wt_report_node(crowd->def.log, severity, brain, node, code, "%s%s%s", name ? name : "",
                   name ? ": " : "", message);
}

void wt_condemn(wits_crowd *crowd, uint32_t index, const wits_brain *brain, uint32_t node,
                const char *code, const char *message) {
    wt_member *member = member_at(crowd, index);
    if (wt_mind_of(member)->outcome == WITS_TICK_FAULTED) {
        return;
    }
    if (crowd->ticking && !wt_has_ended(wt_mind_of(member)) &&
        crowd->report.ended_count < crowd->schedule.capacity) {
        crowd->schedule.ended[crowd->report.ended_count++] = wt_handle(crowd, index);
    }
    wt_store_fault(member, brain, node, message);
    report(crowd, index, WITS_ERROR, brain, node, code, message);
    enlist(crowd, index);
}

void wt_condemn_for_memory(wits_crowd *crowd, uint32_t index, wits_status status) {
    const wits_brain *brain = member_at(crowd, index)->brain;
    if (status == WITS_ERROR_MEMORY) {
        crowd->lanes[0].turn.out_of_memory = true;
        wt_condemn(crowd, index, brain, WITS_NONE, "out-of-memory",
                   "the game has no more memory to give");
    } else if (status != WITS_OK) {
        wt_condemn(crowd, index, brain, WITS_NONE, "memory-cap",
                   "the agent has no memory left for what it is told");
    }
}

static bool is_permitted(wits_crowd *crowd, const wt_effect *effect, uint32_t target) {
    const wits_services *host = &crowd->def.services;
    return !host->permit ||
           host->permit(host->context, wt_handle(crowd, effect->agent), wt_handle(crowd, target));
}

// Mail that piles up for an agent that has ended is nobody's fault.
static WT_NOINLINE void stop_flood(wits_crowd *crowd, const wt_effect *effect, wt_member *receiver,
                                   wt_term terms) {
    if (!wt_has_ended(wt_mind_of(receiver))) {
        wt_condemn_for_flood(crowd, effect, receiver);
        // Once read it may take several times the room, and so take the receiver out too.
        wt_drop_mail_from(receiver, wt_after(wt_after(terms)));
    }
}

WT_INLINE void send_to(wits_crowd *crowd, const wt_effect *effect, wt_term terms,
                       uint32_t receiver) {
    static const wt_letter letter = {.kind = WT_LETTER_MAIL};
    if (!is_permitted(crowd, effect, receiver)) {
        return;
    }
    wt_member *member = member_at(crowd, receiver);
    size_t bytes = (size_t)((const char *)effect + effect->size - (const char *)terms);
    if (WT_UNLIKELY(wt_mail_floods(member, member_at(crowd, effect->agent), bytes))) {
        stop_flood(crowd, effect, member, terms);
        return;
    }
    wits_status status = wt_deliver(member, &letter, terms, bytes / sizeof(wt_cell));
    if (status == WITS_ERROR_LIMIT && receiver == effect->agent) {
        wt_condemn_for_flood(crowd, effect, member);
    } else if (status != WITS_OK) {
        wt_condemn_for_memory(crowd, receiver, status);
    }
    wt_reschedule(crowd, receiver);
}

static uint32_t named_in(const wits_crowd *crowd, const wt_effect *effect) {
    return wt_names_find(&crowd->roster.by_name, wt_text_of(effect->body),
                         wt_length_of(effect->body));
}

// To all others, or to one who was not there yet when it was sent.
static void send_by_name(wits_crowd *crowd, const wt_effect *effect) {
    bool to_all = wt_is(effect->body, WT_NIL);
    uint32_t named = to_all ? WITS_NONE : named_in(crowd, effect);
    if (named != WITS_NONE) {
        send_to(crowd, effect, wt_after(effect->body), named);
    }
    for (uint32_t i = 0; to_all && i < crowd->roster.members.count; i++) {
        if (i != effect->agent && member_at(crowd, i)->heap) {
            send_to(crowd, effect, wt_after(effect->body), i);
        }
    }
}

// Its name and arguments no longer point anywhere.
static wits_agent_def spawn_def(const wt_effect *effect) {
    wits_agent_def def;
    memcpy(&def, wt_after(wt_after(effect->body)), sizeof def);
    return def;
}

static wits_status spawn(wits_crowd *crowd, const wt_effect *effect) {
    wt_term list = wt_after(effect->body);
    wits_agent_def def = spawn_def(effect);
    wits_value args[WITS_MAX_ARGS];
    for (uint32_t i = 0; i < def.arg_count; i++, list = wt_rest(list)) {
        args[i] = wt_value_of(wt_first(list));
    }
    def.args = args;
    def.name = wt_text_or(effect->body, NULL);
    wits_status status = wt_add_agent(crowd, &def, NULL);
    wits_brain_release(def.brain);
    // Another agent took the name earlier in this tick, and the log has said so.
    return status == WITS_ERROR_ARGUMENT ? WITS_OK : status;
}

static wits_status apply(wits_crowd *crowd, const wt_effect *effect) {
    switch (effect->kind) {
    case WT_EFFECT_SEND:
        send_by_name(crowd, effect);
        return WITS_OK;
    case WT_EFFECT_SHARE:
        return wt_board_store(crowd, (wt_board)effect->detail, effect->body);
    case WT_EFFECT_UNSHARE: {
        wt_board board = (wt_board)effect->detail;
        wt_fact *fact = wt_facts_find(wt_board_facts(&crowd->roster, board), effect->body);
        if (fact) {
            wt_board_erase(crowd, board, fact, NULL);
        }
        return WITS_OK;
    }
    case WT_EFFECT_SPAWN:
        return spawn(crowd, effect);
    case WT_EFFECT_SAY:
    case WT_EFFECT_STOP:
    case WT_EFFECT_SUPPLY:
        return wt_serve(crowd, effect);
    case WT_EFFECT_KILL: {
        uint32_t victim = named_in(crowd, effect);
        if (victim != WITS_NONE && is_permitted(crowd, effect, victim)) {
            member_at(crowd, victim)->killed = true;
            enlist(crowd, victim);
        }
        return WITS_OK;
    }
    default:
        report(crowd, effect->agent, (wits_severity)effect->detail, effect->brain, effect->node,
               wt_text_of(effect->body), wt_text_of(wt_after(effect->body)));
        return WITS_OK;
    }
}

static WT_NOINLINE void apply_or_condemn(wits_crowd *crowd, const wt_effect *effect) {
    wits_status status = apply(crowd, effect);
    if (status == WITS_ERROR_MEMORY) {
        wt_condemn_for_memory(crowd, effect->agent, status);
    } else if (status != WITS_OK) {
        wt_condemn(crowd, effect->agent, effect->brain, effect->node, "crowd-full",
                   "the crowd has no room for what it adds");
    }
}

static WT_NOINLINE void deliver_trace(wits_crowd *crowd, wt_buffer *trace) {
    wt_trace_shared_facts(crowd);
    for (size_t at = 0; at < trace->size;) {
        const wt_effect *record = (const wt_effect *)(trace->bytes + at);
        wits_trace_event event = {.kind = (wits_trace_kind)record->kind,
                                  .time = crowd->roster.now,
                                  .agent = wt_handle(crowd, record->agent),
                                  .brain = record->brain,
                                  .node = record->node,
                                  .depth = record->depth,
                                  .detail = record->detail,
                                  .value = wt_value_of(record->body)};
        crowd->tracer.record(crowd->tracer.context, &event);
        at += record->size;
    }
    trace->size = 0;
}

void wt_apply_effects(wits_crowd *crowd) {
    wt_turn *turn = &crowd->lanes[0].turn;
    if (turn->trace.size) {
        deliver_trace(crowd, &turn->trace);
    }
    for (size_t at = 0; at < turn->effects.size;) {
        const wt_effect *effect = (const wt_effect *)(turn->effects.bytes + at);
        if (effect->kind == WT_EFFECT_SEND && effect->detail != WITS_NONE) {
            send_to(crowd, effect, effect->body, effect->detail);
        } else {
            apply_or_condemn(crowd, effect);
        }
        at += effect->size;
    }
    turn->effects.size = turn->first_effect = 0;
}

void wt_lose_effects(wits_crowd *crowd, const wt_buffer *effects) {
    for (size_t at = 0; at < effects->size;) {
        const wt_effect *effect = (const wt_effect *)(effects->bytes + at);
        if (effect->kind == WT_EFFECT_SPAWN) {
            wits_brain_release(spawn_def(effect).brain);
        }
        wt_condemn_for_memory(crowd, effect->agent, WITS_ERROR_MEMORY);
        at += effect->size;
    }
}

static void carry_out(wits_crowd *crowd, uint32_t index) {
    wt_member *member = member_at(crowd, index);
    if (member->killed) {
        wt_remove_agent(crowd, index);
        return;
    }
    member->condemned = false;
    wt_turn *turn = wt_attach_aside(crowd, member, index);
    wt_take_out(turn);
    wt_detach(turn);
    wt_reschedule(crowd, index);
    wt_apply_effects(crowd);
}

void wt_commit(wits_crowd *crowd) {
    const wt_turn *turn = &crowd->lanes[0].turn;
    if (turn->effects.size || turn->trace.size) {
        wt_apply_effects(crowd);
    }
    while (crowd->first_condemned) {
        uint32_t index = crowd->first_condemned - 1;
        crowd->first_condemned = member_at(crowd, index)->next_condemned;
        carry_out(crowd, index);
    }
    crowd->busy = false;
}
