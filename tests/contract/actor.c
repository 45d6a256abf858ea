#include "contract/actor.h"

#include <stdio.h>

#include "base/compiler.h"
#include "base/hash.h"

typedef struct progress {
    int32_t steps;
    float pace;
    double drift[2];
    uint64_t target;
    bool limping;
} progress;

static deed deed_of(const wits_call *call) {
    return *(const deed *)call->context;
}

static bool hash_bytes(void *context, const void *bytes, size_t size) {
    actor *self = context;
    self->hash = wt_hash_bytes(self->hash, bytes, size);
    return true;
}

static void note(const wits_call *call, uint64_t what) {
    actor *self = call->user;
    self->hash = wt_hash_add(wt_hash_add(self->hash, what), (uint64_t)call->now + deed_of(call));
}

static void start(const wits_call *call) {
    actor *self = call->user;
    progress *state = call->state;
    self->misuses += state->steps != 0 || state->target != 0 || state->limping;
    self->open[deed_of(call)]++;
    self->starts[deed_of(call)]++;
    *state = (progress){.pace = 0.1F, .target = LANDMARK, .limping = true};
    note(call, 100);
}

static void stop(const wits_call *call, wits_stop_reason reason) {
    actor *self = call->user;
    self->misuses += self->open[deed_of(call)]-- == 0;
    self->stops[deed_of(call)][reason]++;
    note(call, 200 + reason);
}

static void show_progress(const wits_call *call) {
    actor *self = call->user;
    const progress *state = call->state;
    self->steps = state->steps;
    self->target = state->target;
}

static void restored(const wits_call *call) {
    ((actor *)call->user)->restorations++;
    show_progress(call);
}

static void read_mail_and_facts(const wits_call *call) {
    actor *self = call->user;
    wits_sink sink = {hash_bytes, self};
    wits_message message;
    for (uint32_t i = 0; wits_agent_message(call->agent, i, &message); i++, self->messages++) {
        wits_value_pack(message.content, sink);
        wits_value_pack(message.sender, sink);
    }
    wits_cursor cursor = {0};
    while (wits_agent_query(call->agent, wits_any(), &cursor)) {
        wits_value_pack(cursor.fact, sink);
    }
}

// Makes up an atom, and keeps, shares, sends or posts it. What it keeps replaces what it had.
static void gossip(const wits_call *call, uint32_t lot) {
    const actor *self = call->user;
    uint64_t cells[32];
    wits_scratch scratch = {cells, WT_COUNT(cells), 0};
    char text[16];
    snprintf(text, sizeof text, "w%06u", (unsigned)lot);
    wits_value word = wits_atom(text);
    wits_value any = wits_any();
    wits_value rumour = wits_term(&scratch, "rumour", &word, 1);
    if (lot % 4 == 0) {
        wits_agent_retract(call->agent, wits_term(&scratch, "rumour", &any, 1));
        wits_agent_assert(call->agent, rumour, WITS_SOURCE_SELF);
    } else if (lot % 4 == 1) {
        wits_agent_unshare(call->agent, wits_term(&scratch, "news", &any, 1));
        wits_agent_share(call->agent, wits_term(&scratch, "news", &word, 1));
    } else if (lot % 4 == 2) {
        wits_agent_send(call->agent, self->friend, "whisper", rumour);
    } else {
        wits_agent_post(call->agent, rumour, call->now + WITS_MILLISECONDS(lot % 500));
    }
}

static wits_result walk(const wits_call *call) {
    actor *self = call->user;
    progress *state = call->state;
    wits_result result = self->verdict;
    self->verdict = WITS_RUNNING;
    show_progress(call);
    if (self->faults) {
        wits_call_fault(call, "it fell off the map");
        return WITS_FINISHED;
    }
    if (self->hoards) {
        uint64_t cells[8];
        wits_scratch scratch = {cells, WT_COUNT(cells), 0};
        wits_value step = wits_number(self->runs[WALK]);
        wits_agent_assert(call->agent, wits_term(&scratch, "seen", &step, 1), WITS_SOURCE_SELF);
    }
    if (self->busy) {
        double lot = wits_agent_random(call->agent);
        state->drift[1] += lot * state->pace;
        note(call, wt_double_bits(state->drift[1]) + state->limping);
        read_mail_and_facts(call);
        gossip(call, (uint32_t)(lot * 1e6));
        result = lot < 0.1 ? WITS_RUNNING_ONCE : result;
    }
    return result;
}

static wits_result run(const wits_call *call) {
    actor *self = call->user;
    deed which = deed_of(call);
    self->misuses += self->open[which] == 0;
    self->runs[which]++;
    note(call, (uint64_t)++((progress *)call->state)->steps);
    return which == WALK ? walk(call) : which == TALLY ? WITS_FINISHED : WITS_RUNNING;
}

static wits_value alarm(const wits_call *call) {
    return wits_boolean(((const actor *)call->user)->alarm);
}

static wits_value tired(const wits_call *call) {
    (void)call;
    return wits_boolean(false);
}

static wits_value done(const wits_call *call) {
    return wits_boolean(((const actor *)call->user)->done);
}

static wits_value counted(const wits_call *call) {
    return wits_boolean(((const actor *)call->user)->runs[TALLY] >= COUNT_WANTED);
}

wits_status actor_vocabulary_create(wits_runtime *runtime, wits_vocabulary **vocabulary) {
    static const char *const sense_names[] = {"alarm", "tired", "done", "counted"};
    static wits_query_fn *const senses[] = {alarm, tired, done, counted};
    static const char *const deed_names[] = {"walk", "flee", "rest", "tally"};
    static deed deeds[] = {WALK, FLEE, REST, TALLY};
    static const wits_field fields[] = {WITS_FIELD(progress, steps, WITS_FIELD_INT32),
                                        WITS_FIELD(progress, pace, WITS_FIELD_FLOAT),
                                        WITS_FIELD(progress, drift, WITS_FIELD_DOUBLE),
                                        WITS_FIELD(progress, target, WITS_FIELD_ENTITY),
                                        WITS_FIELD(progress, limping, WITS_FIELD_BOOL)};
    wits_status status = wits_vocabulary_create(runtime, vocabulary);
    for (size_t i = 0; status == WITS_OK && i < WT_COUNT(senses); i++) {
        status = wits_add_sense(*vocabulary, sense_names[i], "", senses[i]);
    }
    for (size_t i = 0; status == WITS_OK && i < DEED_COUNT; i++) {
        wits_action_def def = wits_action_defaults();
        def.name = deed_names[i];
        def.start = start;
        def.run = run;
        def.stop = stop;
        def.restored = restored;
        def.context = &deeds[i];
        def.fields = fields;
        def.field_count = WT_COUNT(fields);
        status = wits_define_action(*vocabulary, &def);
    }
    return status;
}
