// What a troop perceives, as facts. They tell it no more than its senses do.
#include "arena/games/ctf/words.h"

enum {
    PLACE_GRAIN = 2,
    MOST_OBJECTS = WT_CTF_MOST_SEEN + 2
};

enum tag {
    MYSELF = 1 << 0,
    FRIEND_IN_SIGHT = 1 << 1,
    ENEMY_IN_SIGHT = 1 << 2,
    CARRIER = 1 << 3,
    CALLER = 1 << 4,
    PACK = 1 << 5,
    BASE = 1 << 6,
    OTHER_TROOP = FRIEND_IN_SIGHT | ENEMY_IN_SIGHT | CALLER
};

static bool give_place(wits_point place, wits_value *args) {
    args[0] = wits_number(place.x);
    args[1] = wits_number(place.y);
    return true;
}

static bool describe_place(const wits_call *call, const wits_object *object, wits_value *args) {
    (void)call;
    return give_place(*(const wits_point *)object->data, args);
}

static bool describe_distance(const wits_call *call, const wits_object *object, wits_value *args) {
    const wt_troop *troop = call->user;
    const wits_point *place = object->data;
    args[0] = wits_number(wt_distance(troop->body->place, wt_ctf_vector(*place)));
    return true;
}

static bool describe_flag(const wits_call *call, const wits_object *object, wits_value *args) {
    (void)object;
    const wt_troop *troop = call->user;
    const wt_flag *flag = &troop->game->flag;
    return flag->known[troop->side] && give_place(flag->last_known[troop->side], args);
}

static wits_value flag_state(const wits_call *call) {
    return wits_atom(wt_flag_state_names[((const wt_troop *)call->user)->game->flag.state]);
}

const wits_percept wt_ctf_percepts[WT_CTF_PERCEPT_COUNT] = {
    {"me", {"Name"}, "Its own name", .tags = MYSELF},
    {"side", {"Side"}, "allied or axis", .sense = wt_ctf_sense_side},
    {"class", {"Class"}, "soldier, medic or fieldops", .sense = wt_ctf_sense_class},
    {"health", {"Points"}, "As the sense Health", .sense = wt_ctf_sense_health},
    {"ammo", {"Rounds"}, "As the sense Ammo", .sense = wt_ctf_sense_ammo},
    {"power", {"Points"}, "As the sense Power", .sense = wt_ctf_sense_power},
    {"base",
     {"Side", "X", "Z"},
     "The allies' camp, and for the axis the flag's home",
     BASE,
     .describe = describe_place},
    {"flag_at",
     {"X", "Z"},
     "Where the flag is, while its side knows, to the nearest 2",
     .describe = describe_flag,
     .grain = PLACE_GRAIN},
    {"flag", {"State"}, "home, held or dropped", .sense = flag_state},
    {"location",
     {"Name", "X", "Z"},
     "Where it is, and each troop that it sees or that calls it, to the nearest 2",
     MYSELF | OTHER_TROOP,
     .describe = describe_place,
     .grain = PLACE_GRAIN},
    {"distance",
     {"Name", "Length"},
     "How far it is from there, to the nearest 2",
     OTHER_TROOP,
     .describe = describe_distance,
     .grain = PLACE_GRAIN},
    {"friend", {"Name"}, "It sees this troop of its own side", .tags = FRIEND_IN_SIGHT},
    {"enemy", {"Name"}, "It sees this enemy", .tags = ENEMY_IN_SIGHT},
    {"carrier", {"Name"}, "This troop has the flag, and is itself or in view", .tags = CARRIER},
    {"caller", {"Name"}, "This friend has called for its class lately", .tags = CALLER},
    {"item",
     {"Kind", "X", "Z"},
     "It sees a pack of health or ammo there",
     PACK,
     .describe = describe_place},
    {"clear_shot", {0}, "As the sense ClearShot", .sense = wt_ctf_sense_clear_shot},
    {"hurt", {0}, "It was hit in the last second", .sense = wt_ctf_sense_hurt},
};

static wits_object *list_troops(wt_troop *troop, wits_object *next) {
    const wt_ctf *game = troop->game;
    uint64_t self = wt_bit(troop->body->index);
    uint64_t seen = wt_troop_glance(troop);
    uint64_t callers = wt_troop_callers(troop, (wt_ctf_class)troop->body->rank);
    for (uint64_t known = self | seen | callers; known;) {
        const wt_troop *other = &game->troops[wt_pop_bit(&known)];
        uint64_t bit = wt_bit(other->body->index);
        uint64_t tags = bit == self ? MYSELF : 0;
        tags |= !(seen & bit) ? 0 : other->side == troop->side ? FRIEND_IN_SIGHT : ENEMY_IN_SIGHT;
        tags |= tags && wt_troop_has_flag(other) ? CARRIER : 0;
        tags |= callers & bit ? CALLER : 0;
        *next++ = (wits_object){wits_atom(other->body->tally.name), tags, &other->place};
    }
    return next;
}

wits_status wt_ctf_perceive(wt_troop *troop, wits_agent mind) {
    const wt_ctf *game = troop->game;
    wits_object objects[MOST_OBJECTS] = {
        {wits_atom(wt_ctf_side_names[WT_ALLIED]), BASE, &game->camps[WT_ALLIED].centre},
        {wits_atom(wt_ctf_side_names[WT_AXIS]), BASE, &game->flag.home}};
    wits_object *next = list_troops(troop, objects + WT_CTF_SIDE_COUNT);
    for (uint32_t i = 0; i < game->pack_count && next < objects + MOST_OBJECTS; i++) {
        const wt_pack *pack = &game->packs[i];
        if (wt_troop_sees(troop, pack->place)) {
            *next++ = (wits_object){wits_atom(pack->kind == WT_MEDIC ? "health" : "ammo"), PACK,
                                    &pack->place};
        }
    }
    return wits_agent_perceive(mind, wt_ctf_percepts, WT_CTF_PERCEPT_COUNT, objects,
                               (uint32_t)(next - objects));
}
