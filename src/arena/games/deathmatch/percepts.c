// What a deathmatch bot perceives, as facts. They tell it no more than its senses do.
#include "arena/games/deathmatch/percepts.h"

#include "arena/games/deathmatch/orders.h"
#include "base/text.h"

enum {
    NEARBY = 600,
    MOST_OBJECTS = WITS_ARENA_MAX_AGENTS + WT_WEAPON_COUNT + WT_CATEGORY_COUNT + WT_SET_SIZE
};

enum tag {
    MYSELF = 1 << 0,
    FRIEND_IN_SIGHT = 1 << 1,
    ENEMY_IN_SIGHT = 1 << 2,
    ENEMY_SENSED = 1 << 3,
    OWNED = 1 << 4,
    LOADED = 1 << 5,
    SELECTED = 1 << 6,
    PICKABLE = 1 << 7,
    CLOSE_BY = 1 << 8,
    ITEM_IN_SIGHT = 1 << 9,
    MYSELF_PLACED = 1 << 10,
    OTHER_PLACED = 1 << 11
};

static bool describe_location(const wits_call *call, const wits_object *object, wits_value *args) {
    const wt_body *body = ((const wt_bot *)call->user)->body;
    const wt_sighting *sighting = object->data;
    wt_vector place = sighting ? sighting->place : body->place;
    args[0] = wits_number(place.x);
    args[1] = wits_number(place.y);
    args[2] = wits_number(sighting ? sighting->height : body->height);
    return true;
}

static bool describe_distance(const wits_call *call, const wits_object *object, wits_value *args) {
    const wt_sighting *sighting = object->data;
    args[0] = wits_number(wt_distance(((const wt_bot *)call->user)->body->place, sighting->place));
    return true;
}

static bool describe_item(const wits_call *call, const wits_object *object, wits_value *args) {
    (void)call;
    const wt_vector *place = object->data;
    args[0] = wits_number(place->x);
    args[1] = wits_number(place->y);
    return true;
}

const wits_percept wt_deathmatch_percepts[WT_DEATHMATCH_PERCEPT_COUNT] = {
    {"me", {"Name"}, "Its own name", .tags = MYSELF},
    {"health", {"Points"}, "As the sense Health", .sense = wt_sense_health},
    {"armor", {"Points"}, "As the sense Armor", .sense = wt_sense_armour},
    {"adrenaline", {"Points"}, "As the sense Adrenaline", .sense = wt_sense_adrenaline},
    {"double_damage", {0}, "Double damage is in force", .sense = wt_sense_double_damage},
    {"weapon", {"Weapon"}, "It owns this weapon, such as flak", .tags = OWNED},
    {"loaded", {"Weapon"}, "It can fire this weapon's primary mode", .tags = LOADED},
    {"holding", {"Weapon"}, "This weapon is the selected one", .tags = SELECTED},
    {"ammo",
     {"Weapon", "Rounds"},
     "The rounds for a weapon that it owns",
     OWNED,
     .sense = wt_sense_ammo},
    {"pickable", {"Kind"}, "IsPickableItem holds for this kind, such as health", .tags = PICKABLE},
    {"nearby", {"Kind"}, "A pickable item of this kind is within 600 on foot", .tags = CLOSE_BY},
    {"item",
     {"Kind", "X", "Y"},
     "It sees a pickable item there",
     ITEM_IN_SIGHT,
     .describe = describe_item},
    {"location",
     {"Name", "X", "Y", "Z"},
     "Where it is, and where it last perceived each other player",
     MYSELF_PLACED | OTHER_PLACED,
     .describe = describe_location},
    {"distance",
     {"Name", "Length"},
     "How far it is from there",
     OTHER_PLACED,
     .describe = describe_distance},
    {"friend", {"Name"}, "It sees this player of its own team", .tags = FRIEND_IN_SIGHT},
    {"enemy", {"Name"}, "It sees this enemy", .tags = ENEMY_IN_SIGHT},
    {"sensed",
     {"Name"},
     "It saw, heard or was hit by this enemy in the last 6 seconds",
     .tags = ENEMY_SENSED},
    {"hurt", {0}, "It took damage in the last second", .sense = wt_sense_hurt},
    {"incoming", {0}, "It sees an enemy's projectile coming at it", .sense = wt_sense_projectile},
    {"stuck", {0}, "It has got nowhere for half a second", .sense = wt_sense_stuck},
};

// A choice in small letters, since a capital starts a variable in AgentSpeak.
static wits_value atom_for_choice(wt_region *region, const char *const *names, uint32_t choice) {
    char *name = wt_region_string(region, names[choice]);
    for (char *letter = name; letter && *letter; letter++) {
        *letter = wt_lower(*letter);
    }
    wits_value atom = wits_atom(name ? name : "");
    atom.choice = (uint16_t)choice;
    return atom;
}

void wt_percepts_begin(wt_deathmatch *game) {
    wt_region *region = game->world->region;
    for (uint32_t weapon = 0; weapon < WT_WEAPON_COUNT; weapon++) {
        game->weapon_atoms[weapon] = atom_for_choice(region, wt_weapon_names, weapon);
    }
    for (uint32_t category = 0; category < WT_CATEGORY_COUNT; category++) {
        game->category_atoms[category] = atom_for_choice(region, wt_category_names, category);
    }
}

static wits_object *list_players(const wt_bot *bot, wits_object *next) {
    const wt_body *body = bot->body;
    uint64_t own_tags = body->wants_places ? MYSELF | MYSELF_PLACED : MYSELF;
    *next++ = (wits_object){wits_atom(body->tally.name), own_tags, NULL};
    for (uint64_t known = body->seen | (body->remembered & body->enemies); known;) {
        uint32_t other = wt_pop_bit(&known);
        uint64_t tags = !(body->enemies & wt_bit(other)) ? FRIEND_IN_SIGHT
                        : body->seen & wt_bit(other)     ? ENEMY_SENSED | ENEMY_IN_SIGHT
                                                         : ENEMY_SENSED;
        tags |= body->wants_places ? OTHER_PLACED : 0;
        *next++ = (wits_object){wits_atom(bot->game->world->bodies[other].tally.name), tags,
                                &body->sightings[other]};
    }
    return next;
}

static wits_object *list_weapons(const wt_bot *bot, wits_object *next) {
    for (uint64_t owned = bot->kit.weapons; owned;) {
        wt_weapon_id weapon = (wt_weapon_id)wt_pop_bit(&owned);
        uint64_t tags = OWNED;
        tags |= wt_bot_can_fire(bot, weapon, false) ? LOADED : 0;
        tags |= bot->orders.weapon == weapon ? SELECTED : 0;
        *next++ = (wits_object){bot->game->weapon_atoms[weapon], tags, NULL};
    }
    return next;
}

// The categories go from broad to narrow.
static uint32_t narrowest_category(wt_item_id item) {
    uint32_t category = WT_CATEGORY_COUNT - 1;
    while (!(wt_categories[category] & wt_bit(item))) {
        category--;
    }
    return category;
}

static wits_object *list_items(const wt_bot *bot, wits_object *next) {
    const wt_deathmatch *game = bot->game;
    uint64_t pickable = wt_bot_pickable(bot);
    uint64_t close = wt_landmarks_within(&game->spots, bot->body->place, pickable, NEARBY);
    for (uint32_t category = 0; category < WT_CATEGORY_COUNT; category++) {
        uint64_t spots = game->spots_of_category[category];
        if (spots & pickable) {
            *next++ = (wits_object){game->category_atoms[category],
                                    spots & close ? PICKABLE | CLOSE_BY : PICKABLE, NULL};
        }
    }
    for (uint64_t in_view = wt_bot_items_in_view(bot); in_view;) {
        uint32_t spot = wt_pop_bit(&in_view);
        *next++ = (wits_object){game->category_atoms[narrowest_category(game->item_at[spot])],
                                ITEM_IN_SIGHT, &game->spots.places[spot]};
    }
    return next;
}

wits_status wt_percepts_publish(wt_deathmatch *game, const wt_bot *bot, wits_agent mind) {
    if (bot->has_glanced) {
        // It will be asked about these on every step.
        wt_landmarks_survey(&game->spots, bot->glanced_from, wt_bot_pickable(bot));
    }
    wits_object objects[MOST_OBJECTS];
    const wits_object *end = list_items(bot, list_weapons(bot, list_players(bot, objects)));
    return wits_agent_perceive(mind, wt_deathmatch_percepts, WT_DEATHMATCH_PERCEPT_COUNT, objects,
                               (uint32_t)(end - objects));
}
