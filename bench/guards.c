#include "guards.h"

#include <stdio.h>

#include "base/compiler.h"
#include "base/hash.h"

enum {
    SIDE = 4, // The rooms lie in a square, and are numbered row by row.
    ROOM_COUNT = SIDE * SIDE,
    FULL_HEALTH = 100,
    WATCHES_A_REPORT = 2
};

typedef struct chore {
    uint32_t runs_left;
} chore;

// An action that takes from one to `longest` runs, and then has its effect.
typedef struct deed {
    const char *name;
    uint32_t longest;
    void (*effect)(const wits_call *call);
} deed;

static keep_world *world_of(const wits_call *call) {
    return call->user;
}

static guard *guard_of(const wits_call *call) {
    return &world_of(call)->guards[call->agent.index];
}

static wits_value fact(wits_scratch *scratch, const char *name, wits_value argument) {
    return wits_term(scratch, name, &argument, 1);
}

// Replaces the fact of that name. Without `value` it only removes it.
static void set_fact(wits_agent agent, const char *name, const wits_value *value) {
    uint64_t cells[16];
    wits_scratch scratch = {cells, WT_COUNT(cells), 0};
    wits_agent_retract(agent, fact(&scratch, name, wits_any()));
    if (value) {
        wits_agent_assert(agent, fact(&scratch, name, *value), WITS_SOURCE_PERCEPT);
    }
}

static uint32_t draw(const wits_call *call, uint32_t bound) {
    return (uint32_t)(wits_agent_random(call->agent) * bound);
}

static void name_guard(char name[16], uint32_t index) {
    snprintf(name, 16, "guard%u", (unsigned)(index % GUARD_COUNT));
}

static wits_value intruder_room(const wits_call *call) {
    return wits_number(
        (double)(wt_hash_add(call->agent.index, world_of(call)->alarm) % ROOM_COUNT));
}

static void listen(const wits_call *call) {
    wits_value room = intruder_room(call);
    set_fact(call->agent, "noisy", &room);
}

static void walk(const wits_call *call) {
    set_fact(call->agent, "at", &call->args[1]);
}

static void take_gun(const wits_call *call) {
    wits_agent_assert(call->agent, wits_atom("armed"), WITS_SOURCE_PERCEPT);
}

static void load(const wits_call *call) {
    wits_agent_assert(call->agent, wits_atom("loaded"), WITS_SOURCE_PERCEPT);
}

static void attack(const wits_call *call) {
    guard *self = guard_of(call);
    self->attacks++;
    self->health -= draw(call, self->health);
    wits_agent_retract(call->agent, wits_atom("loaded"));
    set_fact(call->agent, "cleared", &call->args[0]);

    char friend[16];
    uint64_t cells[8];
    wits_scratch scratch = {cells, WT_COUNT(cells), 0};
    name_guard(friend, call->agent.index + 1);
    wits_agent_send(call->agent, friend, "signal",
                    fact(&scratch, "caught", wits_number(world_of(call)->alarm)));
}

static void stand_down(const wits_call *call) {
    guard_of(call)->answered = world_of(call)->alarm;
    set_fact(call->agent, "cleared", NULL);
    set_fact(call->agent, "noisy", NULL);
}

static void watch(const wits_call *call) {
    uint32_t room = (uint32_t)call->args[0].as.number;
    wits_value next = wits_number((room + 1 + draw(call, ROOM_COUNT - 1)) % ROOM_COUNT);
    guard_of(call)->watches++;
    set_fact(call->agent, "watched", &call->args[0]);
    set_fact(call->agent, "post", &next);
}

static void bandage(const wits_call *call) {
    guard_of(call)->health += 20;
    guard_of(call)->bandages++;
}

static void sign(const wits_call *call) {
    guard_of(call)->watches = 0;
    guard_of(call)->reports++;
}

static void note(const wits_call *call, uint64_t what) {
    guard *self = guard_of(call);
    const deed *kind = call->context;
    self->hash = wt_hash_add(wt_hash_add(self->hash, what), (uint64_t)call->now);
    self->hash = wt_hash_bytes(self->hash, kind->name, strlen(kind->name));
}

static void start(const wits_call *call) {
    const deed *kind = call->context;
    ((chore *)call->state)->runs_left = 1 + draw(call, kind->longest);
    note(call, call->arg_count ? (uint64_t)call->args[call->arg_count - 1].as.number : ROOM_COUNT);
}

static wits_result run(const wits_call *call) {
    const deed *kind = call->context;
    if (--((chore *)call->state)->runs_left > 0) {
        return WITS_RUNNING;
    }
    kind->effect(call);
    return WITS_RUNNING_ONCE;
}

static void stop(const wits_call *call, wits_stop_reason reason) {
    note(call, reason);
}

static wits_value health(const wits_call *call) {
    return wits_number(guard_of(call)->health);
}

// The first drive asks this in every thought.
static wits_value wounded(const wits_call *call) {
    guard *self = guard_of(call);
    self->longest_wait = WT_MAX(self->longest_wait, call->now - self->last_thought);
    self->last_thought = call->now;
    return wits_boolean(self->health < FULL_HEALTH / 2);
}

static wits_value alarm(const wits_call *call) {
    return wits_number(world_of(call)->alarm);
}

static wits_value alarmed(const wits_call *call) {
    return wits_boolean(guard_of(call)->answered != world_of(call)->alarm);
}

static wits_value report_due(const wits_call *call) {
    return wits_boolean(guard_of(call)->watches >= WATCHES_A_REPORT);
}

static wits_status define_words(wits_vocabulary *vocabulary) {
    static const struct {
        const char *name;
        wits_query_fn *query;
    } senses[] = {{"health", health},         {"wounded", wounded},
                  {"alarm", alarm},           {"alarmed", alarmed},
                  {"report_due", report_due}, {"intruder_room", intruder_room}};
    static deed deeds[] = {
        {"walk", 8, walk},     {"take_gun", 3, take_gun},     {"load", 3, load},
        {"attack", 5, attack}, {"watch", 20, watch},          {"bandage", 4, bandage},
        {"sign", 3, sign},     {"stand_down", 1, stand_down}, {"listen", 1, listen}};
    static const wits_field fields[] = {WITS_FIELD(chore, runs_left, WITS_FIELD_INT32)};
    wits_status status = WITS_OK;
    for (size_t i = 0; status == WITS_OK && i < WT_COUNT(senses); i++) {
        status = wits_add_sense(vocabulary, senses[i].name, "", senses[i].query);
    }
    for (size_t i = 0; status == WITS_OK && i < WT_COUNT(deeds); i++) {
        wits_action_def def = wits_action_defaults();
        def.name = deeds[i].name;
        def.start = start;
        def.run = run;
        def.stop = stop;
        def.context = &deeds[i];
        def.variadic = true;
        def.fields = fields;
        def.field_count = WT_COUNT(fields);
        status = wits_define_action(vocabulary, &def);
    }
    return status;
}

static wits_status load_guard(wits_runtime *runtime, const char *folder, wits_brain **brain) {
    char path[4096];
    snprintf(path, sizeof path, "%s/guard.lap", folder);
    wits_brain_def def = wits_brain_defaults();
    def.path = path;
    def.resolver.resolve = wits_resolve_beside;
    wits_status status = wits_vocabulary_create(runtime, &def.vocabulary);
    if (status == WITS_OK) {
        status = define_words(def.vocabulary);
    }
    if (status == WITS_OK) {
        status = wits_brain_load(runtime, &def, brain);
    }
    wits_vocabulary_release(def.vocabulary);
    return status;
}

static wits_status share(wits_crowd *crowd, const char *name, uint32_t count, uint32_t first,
                         uint32_t second) {
    uint64_t cells[8];
    wits_scratch scratch = {cells, WT_COUNT(cells), 0};
    wits_value rooms[] = {wits_number(first), wits_number(second)};
    return wits_crowd_assert(crowd, wits_term(&scratch, name, rooms, count));
}

// A gun rack and a crate of rounds stand in opposite corners.
static wits_status share_floor_plan(wits_crowd *crowd) {
    wits_status status = share(crowd, "rack", 1, 0, 0);
    if (status == WITS_OK) {
        status = share(crowd, "crate", 1, ROOM_COUNT - 1, 0);
    }
    for (uint32_t pair = 0; status == WITS_OK && pair < ROOM_COUNT * ROOM_COUNT; pair++) {
        uint32_t from = pair / ROOM_COUNT;
        uint32_t to = pair % ROOM_COUNT;
        uint32_t apart = WT_MAX(from, to) - WT_MIN(from, to);
        if (apart == SIDE || (apart == 1 && from / SIDE == to / SIDE)) {
            status = share(crowd, "link", 2, from, to);
        }
    }
    return status;
}

static wits_status add_guard(keep *self, wits_brain *brain, uint32_t index) {
    char name[16];
    name_guard(name, index);
    wits_agent_def def = wits_agent_defaults();
    def.brain = brain;
    def.name = name;
    def.user = &self->world;
    def.period = WITS_SECONDS(1) / THOUGHTS_A_SECOND;
    wits_agent agent;
    wits_status status = wits_agent_create(self->crowd, &def, &agent);
    if (status == WITS_OK) {
        wits_value room = wits_number(index % ROOM_COUNT);
        wits_value post = wits_number(index / ROOM_COUNT % ROOM_COUNT);
        set_fact(agent, "at", &room);
        set_fact(agent, "post", &post);
        self->world.guards[index] =
            (guard){.health = FULL_HEALTH, .watches = index % (WATCHES_A_REPORT + 1)};
    }
    return status;
}

wits_status keep_open(keep *self, wits_runtime *runtime, const char *folder,
                      const wits_crowd_def *def) {
    memset(self, 0, sizeof *self);
    wits_brain *brain = NULL;
    wits_status status = load_guard(runtime, folder, &brain);
    if (status == WITS_OK) {
        status = wits_crowd_create(runtime, def, &self->crowd);
    }
    if (status == WITS_OK) {
        status = share_floor_plan(self->crowd);
    }
    for (uint32_t i = 0; status == WITS_OK && i < GUARD_COUNT; i++) {
        status = add_guard(self, brain, i);
    }
    wits_brain_release(brain);
    return status;
}

uint32_t keep_alarms_by(uint32_t frame) {
    return (frame / FRAMES_A_SECOND + 5) / 7;
}

wits_status keep_play(keep *self, uint32_t alarm, const wits_tick_report **report) {
    self->world.alarm = alarm;
    wits_time now = WITS_SECONDS(self->world.frame++) / FRAMES_A_SECOND;
    return wits_crowd_tick(self->crowd, now, report);
}

uint64_t keep_hash(const keep *self) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < GUARD_COUNT; i++) {
        hash = wt_hash_add(hash, self->world.guards[i].hash);
    }
    return hash;
}
