// What a bot can tell of its target, the nearest enemy that it sees, and of the ways round itself.
// Of another bot these read only the kit and the body, which no callback writes.
#include "arena/games/deathmatch/orders.h"

enum {
    AIM_WIDTH = 150, // How near a line of fire passes to whoever it is meant for.
    PATH_LENGTH = 128
};

static const wt_bot *target_of(const wits_call *call) {
    const wt_bot *bot = call->user;
    uint64_t seen = wt_bot_sees(bot, WT_ENEMY);
    return seen ? &bot->game->bots[wt_perception_nearest(bot->body, seen)] : NULL;
}

static bool is_firing(const wt_bot *bot) {
    return wt_bot_now(bot) < bot->kit.firing_until;
}

static bool aims_at(const wt_body *body, wt_vector place) {
    wt_vector gap = wt_minus(place, body->place);
    return wt_dot(gap, body->facing) > 0 && fabsf(wt_cross(gap, body->facing)) < AIM_WIDTH;
}

static wits_value target_direction(const wits_call *call) {
    const wt_bot *bot = call->user;
    const wt_sighting *target = wt_bot_nearest(bot, wt_bot_sees(bot, WT_ENEMY));
    if (!target) {
        return wits_number(180);
    }
    wt_vector facing = bot->body->facing;
    wt_vector gap = wt_minus(target->place, bot->body->place);
    return wits_number(wt_atan2(wt_cross(facing, gap), wt_dot(facing, gap)) * (180 / WT_PI));
}

static wits_value target_state(const wits_call *call) {
    const wt_bot *bot = call->user;
    const wt_bot *target = target_of(call);
    if (!target) {
        return wits_string("none");
    }
    if (!aims_at(target->body, bot->body->place)) {
        return wits_string("busy");
    }
    return wits_string(is_firing(target) ? "shoot" : "aim");
}

static wits_value target_health(const wits_call *call) {
    const wt_bot *target = target_of(call);
    return wits_number(target ? target->kit.health : 0);
}

static wits_value target_ammo(const wits_call *call) {
    const wt_bot *target = target_of(call);
    return wits_number(target ? target->kit.ammo[target->kit.in_hand] : 0);
}

static wits_value weapon_range(const wits_call *call) {
    return wits_number(wt_bot_mode(call->user)->range);
}

static wits_value path_open(const wits_call *call) {
    static const wt_vector ways[] = {{0, -1}, {0, 1}, {1, 0}, {-1, 0}};
    const wt_bot *bot = call->user;
    wt_vector from = bot->body->place;
    wt_vector to = wt_along(from, ways[call->args[0].choice], PATH_LENGTH);
    return wits_boolean(wt_terrain_sees(&bot->game->world->terrain, from, to));
}

static const char *const way_names[] = {"N", "S", "E", "W", NULL};
static const wits_parameter takes_way[] = {
    {"way", "Which way; north is up the map", .type = WITS_TYPE_TEXT, .choices = way_names}};

const wt_word wt_deathmatch_target_senses[] = {
    {"TargetDirection",
     "Degrees to the right of straight ahead, of the nearest enemy that it sees; 180 for none",
     WT_SENSE(target_direction, NUMBER)},
    {"TargetState",
     "What that enemy does: \"shoot\" or \"aim\" at this bot, \"busy\" elsewhere, or \"none\"",
     WT_SENSE(target_state, TEXT)},
    {"TargetHealth", "That enemy's health; 0 for none", WT_SENSE(target_health, NUMBER)},
    {"TargetAmmo", "Rounds for the weapon in that enemy's hands; 0 for none",
     WT_SENSE(target_ammo, NUMBER)},
    {"WeaponRange", "How far the selected weapon reaches", WT_SENSE(weapon_range, NUMBER)},
    {"PathOpen", "Whether there is no wall for 128 units that way", WT_SENSE(path_open, BOOLEAN),
     WT_TAKES(takes_way)},
    {0},
};
