// What a turn queues for the commit: trace events, and all that touches other agents.
#include "agent/crowd.h"

enum {
    // No sizeof, as these count against the cap, which is alike on every platform.
    DEF_CELLS = 16,
    HEADER_BYTES = 32
};

void wt_record(const wt_activation *activation, wits_trace_kind kind, uint32_t node,
               uint32_t detail, wits_value value) {
    wt_turn *turn = activation->turn;
    static const wt_cell nil[4] = {WT_CELL(WT_NIL, 0, 1)};
    wt_term term = value.kind == WITS_NIL ? NULL : wt_term_of(value, &turn->building);
    term = term ? term : nil;
    uint32_t size = (uint32_t)(sizeof(wt_effect) + wt_bytes(term));
    wt_buffer *trace = &turn->trace;
    wt_effect *record = NULL;
    // A traced turn has dozens of these, so the usual one makes no call.
    if (WT_LIKELY(size < trace->capacity - trace->size)) {
        record = (wt_effect *)(trace->bytes + trace->size);
        trace->size += size;
    } else if ((record = wt_buffer_extend(trace, size)) == NULL) {
        trace->failed = false;
        turn->out_of_memory = true;
        return;
    }
    *record = (wt_effect){
        size, kind, turn->call.agent.index, detail, node, activation->depth, activation->brain};
    wt_copy_cells(record->body, term, wt_size(term));
}

// A query hands the host facts that lie among the effects, so they must not move during a turn.
static WT_NOINLINE bool make_room(wt_turn *turn, size_t size) {
    wt_buffer *effects = &turn->effects;
    size_t used = effects->size;
    if (used == turn->first_effect) {
        bool has_room = wt_buffer_extend(effects, size) != NULL;
        effects->size = used;
        effects->failed = false;
        return has_room;
    }
    wt_buffer grown = wt_buffer_make(turn->allocator);
    if (!wt_buffer_extend(&grown, 2 * effects->capacity + size) ||
        !WT_PUSH(turn->allocator, &turn->outgrown, *effects)) {
        wt_buffer_free(&grown);
        return false;
    }
    memcpy(grown.bytes, effects->bytes, used);
    grown.size = used;
    *effects = grown;
    return true;
}

// Queues an effect whose body is for the caller to write. On failure the agent faults.
WT_INLINE wits_status open_effect(wt_turn *turn, wt_effect_kind kind, uint32_t detail, size_t cells,
                                  wt_effect **opened) {
    wt_buffer *effects = &turn->effects;
    size_t size = sizeof(wt_effect) + cells * sizeof(wt_cell);
    turn->unusual = true;
    if (kind != WT_EFFECT_REPORT &&
        (turn->posted += cells * sizeof(wt_cell) + HEADER_BYTES) > wt_heap_of(turn)->cap) {
        return wt_fault_memory(turn, WITS_ERROR_LIMIT);
    }
    if (WT_UNLIKELY(size >= effects->capacity - effects->size) && !make_room(turn, size)) {
        return wt_fault_memory(turn, WITS_ERROR_MEMORY);
    }
    wt_effect *effect = (wt_effect *)(effects->bytes + effects->size);
    effects->size += size;
    *effect = (wt_effect){.size = (uint32_t)size,
                          .kind = kind,
                          .agent = turn->call.agent.index,
                          .detail = detail,
                          .node = turn->site ? turn->site->node : WITS_NONE,
                          .brain = turn->site ? turn->site->brain : turn->member->brain};
    *opened = effect;
    return WITS_OK;
}

wits_status wt_post_effect(wt_turn *turn, wt_effect_kind kind, uint32_t detail) {
    const wt_builder *body = &turn->building;
    if (body->status != WITS_OK) {
        return wt_fault_memory(turn, body->status);
    }
    wt_effect *effect = NULL;
    wits_status status = open_effect(turn, kind, detail, body->count, &effect);
    if (!effect) {
        return status;
    }
    if (kind == WT_EFFECT_REPORT) {
        effect->brain = turn->fault.brain;
        effect->node = turn->fault.node;
    }
    memcpy(effect->body, body->cells, body->count * sizeof(wt_cell));
    return WITS_OK;
}

const wt_effect *wt_next_effect(const wt_turn *turn, const wt_effect *effect) {
    size_t at = effect ? (size_t)((const char *)effect - turn->effects.bytes) + effect->size
                       : turn->first_effect;
    return at < turn->effects.size ? (const wt_effect *)(turn->effects.bytes + at) : NULL;
}

bool wt_name_exists(const wt_turn *turn, const char *name, uint32_t *index) {
    *index = wt_names_find(&turn->crowd->roster.by_name, name, strlen(name));
    bool exists = *index != WITS_NONE;
    for (const wt_effect *effect = NULL;
         turn->changes_names && (effect = wt_next_effect(turn, effect)) != NULL;) {
        bool creates = effect->kind == WT_EFFECT_SPAWN || effect->kind == WT_EFFECT_SUPPLY;
        if ((creates || effect->kind == WT_EFFECT_KILL) && wt_is_named(effect->body, name)) {
            exists = creates;
        }
    }
    return exists;
}

// Whether the member at this index goes by the name. Any index will do.
WT_INLINE bool is_called(const wt_turn *turn, uint32_t index, wt_term name) {
    const wt_roster *roster = &turn->crowd->roster;
    return index < roster->members.count && roster->members.items[index].name &&
           wt_equal(wt_name_of(&roster->members.items[index]), name);
}

WT_INLINE wt_cell *put_term(wt_cell *to, wt_term term) {
    uint32_t size = wt_size(term);
    wt_copy_cells(to, term, size);
    return to + size;
}

wits_status wt_send(wt_turn *turn, wt_term to, wt_term verb, wt_term content, uint32_t *likely) {
    uint32_t receiver = WITS_NONE;
    if (likely && !turn->changes_names && is_called(turn, *likely, to)) {
        receiver = *likely;
    } else if (!wt_is(to, WT_NIL) && !wt_name_exists(turn, wt_text_of(to), &receiver)) {
        return WITS_ERROR_NOT_FOUND;
    } else if (likely) {
        *likely = receiver;
    }
    wt_term sender = wt_name_of(turn->member);
    size_t cells = (size_t)wt_size(content) + wt_size(verb) + wt_size(sender);
    if (receiver != WITS_NONE) {
        wt_prefetch_mind(&turn->crowd->roster.members.items[receiver]);
    }
    wt_effect *effect = NULL;
    wits_status status = open_effect(turn, WT_EFFECT_SEND, receiver,
                                     cells + (receiver == WITS_NONE ? wt_size(to) : 0), &effect);
    if (effect) {
        wt_cell *terms = receiver == WITS_NONE ? put_term(effect->body, to) : effect->body;
        put_term(put_term(put_term(terms, content), verb), sender);
    }
    return status;
}

static wits_status queue_spawn(wt_turn *turn, const wits_agent_def *given) {
    wits_agent_def def;
    wits_value args[WITS_MAX_ARGS];
    uint32_t index = WITS_NONE;
    wits_status status = wt_read_agent_def(given, &def, args);
    if (status != WITS_OK ||
        (def.name && (wt_name_exists(turn, def.name, &index) || index != WITS_NONE))) {
        return WITS_ERROR_ARGUMENT;
    }
    wt_builder *body = &turn->building;
    wt_builder_clear(body);
    wt_build_value(body, def.name ? wits_atom(def.name) : wits_nil());
    wt_build_values(body, def.args, def.arg_count);
    _Static_assert(sizeof def <= DEF_CELLS * sizeof(wt_cell), "a def must fit");
    wt_cell *settings = wt_build_cells(body, DEF_CELLS);
    if (!settings) {
        return wt_fault_memory(turn, body->status);
    }
    memcpy(settings, &def, sizeof def);
    turn->changes_names = true;
    status = wt_post_effect(turn, WT_EFFECT_SPAWN, 0);
    if (status == WITS_OK) {
        wits_brain_retain(def.brain);
    }
    return status;
}

wits_status wits_agent_spawn(wits_agent parent, const wits_agent_def *def) {
    wt_visit visit;
    wits_status status = wt_enter(parent, &visit);
    return status == WITS_OK ? wt_leave(visit, queue_spawn(visit.turn, def)) : status;
}

static wits_status queue_kill(wt_turn *turn, const char *name) {
    uint32_t index = WITS_NONE;
    if (!name || !wt_name_exists(turn, name, &index)) {
        return WITS_ERROR_NOT_FOUND;
    }
    wt_builder_clear(&turn->building);
    wt_build_atom(&turn->building, name);
    turn->changes_names = true;
    return wt_post_effect(turn, WT_EFFECT_KILL, 0);
}

wits_status wits_agent_kill(wits_agent agent, const char *name) {
    wt_visit visit;
    wits_status status = wt_enter(agent, &visit);
    return status == WITS_OK ? wt_leave(visit, queue_kill(visit.turn, name)) : status;
}
