// Moves live agents to edited brains. Their new minds are built aside, and swapped in only when all
// are whole.
#include <wits/snapshot.h>

#include "agent/snapshot.h"
#include "base/hash.h"

typedef struct move {
    uint32_t index;
    wt_member other; // The new mind until the swap, and the old one after it.
    wt_decoding decoding;
} move;

typedef struct reloading {
    wits_crowd *crowd;
    const wits_allocator *allocator;
    wits_log log;
    wt_names told; // By the bytes of a hash of each diagnostic so far, which lie in `region`.
    wt_region region;
    WT_ARRAY(move) moves;
    wt_builder saved;
} reloading;

// Without the memory to remember it, a diagnostic may be told again.
static bool is_news(reloading *self, uint64_t key) {
    if (wt_names_find(&self->told, (const char *)&key, sizeof key) != WITS_NONE) {
        return false;
    }
    const char *kept = wt_region_copy(&self->region, &key, 1, sizeof key);
    if (kept) {
        wt_names_put(&self->told, self->allocator, kept, sizeof key, 0);
    }
    return true;
}

// The agents of one brain mostly lose the same things.
static void tell_once(void *context, const wits_diagnostic *diagnostic) {
    reloading *self = context;
    const char *path = diagnostic->path ? diagnostic->path : "";
    uint64_t key = wt_hash_bytes(diagnostic->span.begin, path, strlen(path));
    key = wt_hash_bytes(key, diagnostic->message, strlen(diagnostic->message));
    if (self->log.report && is_news(self, key)) {
        self->log.report(self->log.context, diagnostic);
    }
}

static reloading begin(wits_crowd *crowd, const wits_log *log) {
    const wits_allocator *allocator = &crowd->runtime->allocator;
    crowd->busy = true;
    return (reloading){.crowd = crowd,
                       .allocator = allocator,
                       .log = log ? *log : crowd->def.log,
                       .region = wt_region_make(allocator),
                       .saved = wt_builder_make(allocator)};
}

static wits_status prepare(reloading *self, uint32_t index, wits_brain *brain) {
    const wt_member *member = &self->crowd->roster.members.items[index];
    wits_log log = {tell_once, self};
    move blank = {index,
                  .decoding = {.crowd = self->crowd, .restore.log = log, .for_reload = true}};
    wt_builder_clear(&self->saved);
    wt_encode_member(member, true, &self->saved);
    if (self->saved.status != WITS_OK) {
        return self->saved.status;
    }
    if (!WT_PUSH(self->allocator, &self->moves, blank)) {
        return WITS_ERROR_MEMORY;
    }
    move *made = &self->moves.items[self->moves.count - 1];
    wits_agent_def def = wt_def_of_member(member);
    def.brain = brain;
    wits_status status = wt_decode_member(&made->decoding, self->saved.cells, def, &made->other);
    if (status == WITS_ERROR_LIMIT) {
        wt_report_node(log, WITS_ERROR, brain, WITS_NONE, "memory-cap",
                       "with this brain the agent would need more than its %u bytes of memory",
                       (unsigned)def.memory_cap);
    }
    return status;
}

// The agent already has its new mind, so what the stop callbacks assert or send is not lost.
static void stop_what_was_left(wits_crowd *crowd, move *done) {
    wt_member *member = &crowd->roster.members.items[done->index];
    wt_member *old = &done->other;
    for (uint32_t i = 0; i < done->decoding.carried.count; i++) {
        wt_action *action = wt_at(old->heap, done->decoding.carried.items[i].old);
        action->owner = WT_CARRIED_OVER;
    }
    wt_turn *turn = wt_attach_aside(crowd, member, done->index);
    wt_activation root = wt_root_activation(turn, old);
    // Only a sandbox lies outside the heap, and needs the engine to free it.
    (old->brain->graph.needs_duktape ? wt_reset_activation : wt_stop_actions)(&root,
                                                                              WITS_STOP_RELOADED);
    wt_detach(turn);
    crowd->epoch++;
    crowd->has_watchers |= member->brain->watches_facts;
    wt_reschedule(crowd, done->index);
}

static wits_status finish(reloading *self, wits_status status) {
    wits_crowd *crowd = self->crowd;
    for (uint32_t i = 0; status == WITS_OK && i < self->moves.count; i++) {
        move *next = &self->moves.items[i];
        wt_swap_minds(&crowd->roster.members.items[next->index], &next->other);
        stop_what_was_left(crowd, next);
    }
    // The trace of the stops names the old brains, so they go only after this.
    wt_commit(crowd);
    for (uint32_t i = 0; i < self->moves.count; i++) {
        wt_member_free(&self->moves.items[i].other, self->allocator);
        WT_FREE_ARRAY(self->allocator, &self->moves.items[i].decoding.carried);
    }
    WT_FREE_ARRAY(self->allocator, &self->moves);
    wt_names_free(&self->told, self->allocator);
    wt_region_free(&self->region);
    wt_builder_free(&self->saved);
    return status;
}

wits_status wits_agent_reload(wits_agent agent, wits_brain *brain, const wits_log *log) {
    wits_status status = brain ? wt_check_idle(agent) : WITS_ERROR_ARGUMENT;
    if (status != WITS_OK) {
        return status;
    }
    reloading self = begin(agent.crowd, log);
    return finish(&self, prepare(&self, agent.index, brain));
}

static bool are_brains(wits_brain *const *brains, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (!brains || !brains[i]) {
            return false;
        }
    }
    return true;
}

wits_status wits_crowd_reload(wits_crowd *crowd, wits_brain *const *from, wits_brain *const *to,
                              uint32_t count, const wits_log *log) {
    if (!crowd || !are_brains(from, count) || !are_brains(to, count)) {
        return WITS_ERROR_ARGUMENT;
    }
    if (crowd->busy) {
        return WITS_ERROR_BUSY;
    }
    reloading self = begin(crowd, log);
    wits_status status = WITS_OK;
    for (uint32_t index = 0; status == WITS_OK && index < crowd->roster.members.count; index++) {
        const wt_member *member = &crowd->roster.members.items[index];
        uint32_t place = 0;
        while (place < count && from[place] != member->brain) {
            place++;
        }
        status = member->heap && place < count ? prepare(&self, index, to[place]) : WITS_OK;
    }
    return finish(&self, status);
}
