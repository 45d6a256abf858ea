// The senses of a deathmatch bot, under the names that Pogamut's course gives them.
#include "arena/games/deathmatch/orders.h"

enum {
    GOOD_WEAPON_COUNT = 3,
    GOOD_HEALTH = 50,
    GOOD_AMMO_PERCENT = 20,
    THREAT_RANGE = 900,
    THREAT_WIDTH = 120
};

static const wt_bot *bot_of(const wits_call *call) {
    return call->user;
}

static wt_weapon_id weapon_of(const wits_call *call) {
    return (wt_weapon_id)call->args[0].choice;
}

wits_value wt_sense_health(const wits_call *call) {
    return wits_number(bot_of(call)->kit.health);
}

wits_value wt_sense_armour(const wits_call *call) {
    return wits_number(wt_bot_armour(bot_of(call)));
}

wits_value wt_sense_adrenaline(const wits_call *call) {
    const wt_bot *bot = bot_of(call);
    // It drops as soon as a combo is ordered, so that a trigger on 100 stops holding.
    bool spending = bot->orders.combo != WT_NO_COMBO;
    return wits_number(WT_MIN(bot->adrenaline, WT_FULL_ADRENALINE - spending));
}

wits_value wt_sense_double_damage(const wits_call *call) {
    return wits_boolean(wt_bot_now(bot_of(call)) < bot_of(call)->kit.doubled_until);
}

wits_value wt_sense_hurt(const wits_call *call) {
    return wits_boolean(wt_bot_now(bot_of(call)) < bot_of(call)->kit.hurt_until);
}

static int32_t ammo_percent(const wt_bot *bot) {
    int32_t most = wt_pouches[bot->orders.weapon].most;
    return most ? 100 * bot->kit.ammo[bot->orders.weapon] / most : 0;
}

wits_value wt_sense_ammo(const wits_call *call) {
    const wt_bot *bot = bot_of(call);
    return wits_number(call->args[0].kind == WITS_NIL ? ammo_percent(bot)
                                                      : bot->kit.ammo[weapon_of(call)]);
}

static wits_value ammo_current(const wits_call *call) {
    return wits_number(bot_of(call)->kit.ammo[bot_of(call)->orders.weapon]);
}

static wits_value has_weapon(const wits_call *call) {
    return wits_boolean(wt_bot_owns(bot_of(call), weapon_of(call)));
}

static wits_value has_ammo(const wits_call *call) {
    return wits_boolean(wt_bot_can_fire(bot_of(call), weapon_of(call), false));
}

static wits_value is_current_weapon(const wits_call *call) {
    return wits_boolean(bot_of(call)->orders.weapon == weapon_of(call));
}

static wits_value loaded_weapons(const wits_call *call) {
    uint32_t count = 0;
    for (uint64_t found = bot_of(call)->kit.weapons & ~wt_first_bits(WT_BIO); found;) {
        count += wt_bot_can_fire(bot_of(call), (wt_weapon_id)wt_pop_bit(&found), false);
    }
    return wits_number(count);
}

static bool has_good_weapons(const wt_bot *bot) {
    return wt_count_bits(bot->kit.weapons) > GOOD_WEAPON_COUNT;
}

static wits_value good_weapon(const wits_call *call) {
    return wits_boolean(has_good_weapons(bot_of(call)));
}

static wits_value good_to_fight(const wits_call *call) {
    const wt_bot *bot = bot_of(call);
    return wits_boolean(has_good_weapons(bot) && bot->kit.health > GOOD_HEALTH &&
                        ammo_percent(bot) > GOOD_AMMO_PERCENT);
}

static wits_value see_player(const wits_call *call) {
    return wits_boolean(wt_bot_sees(bot_of(call), (wt_side)call->args[0].choice) != 0);
}

static wits_value see_enemy(const wits_call *call) {
    return wits_boolean(wt_bot_sees(bot_of(call), WT_ENEMY) != 0);
}

static wits_value sense_enemy(const wits_call *call) {
    return wits_boolean(wt_bot_sensed_enemies(bot_of(call)) != 0);
}

static wits_value distance(const wits_call *call) {
    const wt_bot *bot = bot_of(call);
    const wt_sighting *enemy = wt_bot_nearest(bot, wt_bot_sensed_enemies(bot));
    return wits_number(enemy ? wt_distance(bot->body->place, enemy->place)
                             : (double)WT_OUT_OF_REACH);
}

static bool threatens(const wt_bot *bot, const wt_shot *shot) {
    const wt_world *world = bot->game->world;
    const wt_body *body = bot->body;
    wt_vector gap = wt_minus(body->place, shot->place);
    float ahead = wt_dot(gap, shot->direction);
    return (body->enemies & wt_bit(shot->owner)) && ahead > 0 && ahead < THREAT_RANGE &&
           fabsf(wt_cross(gap, shot->direction)) < THREAT_WIDTH &&
           wt_perception_faces(world, body, shot->place) &&
           wt_terrain_sees(&world->terrain, body->place, shot->place);
}

wits_value wt_sense_projectile(const wits_call *call) {
    const wt_deathmatch *game = bot_of(call)->game;
    for (uint32_t i = 0; i < game->projectile_count; i++) {
        if (threatens(bot_of(call), &game->projectiles[i])) {
            return wits_boolean(true);
        }
    }
    return wits_boolean(false);
}

static wits_value is_shooting(const wits_call *call) {
    return wits_boolean(bot_of(call)->orders.trigger != WT_HOLD_FIRE);
}

static wits_value is_navigating(const wits_call *call) {
    return wits_boolean(bot_of(call)->orders.gait == WT_TRAVEL);
}

wits_value wt_sense_stuck(const wits_call *call) {
    return wits_boolean(bot_of(call)->pilot.progress.setbacks > 0);
}

static uint64_t pickable_of_type(const wits_call *call) {
    const wt_bot *bot = bot_of(call);
    return wt_bot_pickable(bot) & bot->game->spots_of_category[call->args[0].choice];
}

static wits_value is_pickable_item(const wits_call *call) {
    return wits_boolean(pickable_of_type(call) != 0);
}

static wits_value is_pickable_weapon(const wits_call *call) {
    const wt_bot *bot = bot_of(call);
    return wits_boolean((wt_bot_pickable(bot) & bot->game->spots_of_item[weapon_of(call)]) != 0);
}

static wits_value item_distance(const wits_call *call) {
    const wt_bot *bot = bot_of(call);
    float length = 0;
    wt_landmarks_nearest(&bot->game->spots, bot->body->place, pickable_of_type(call), &length);
    return wits_number(WT_MIN(length, (float)WT_OUT_OF_REACH));
}

static const wits_parameter takes_any_weapon[] = {{"weapon", "Which weapon", .type = WITS_TYPE_TEXT,
                                                   .choices = wt_weapon_names, .optional = true}};

const wt_word wt_deathmatch_senses[] = {
    {"Health", "Health: 100 at the start, and at most 199", WT_SENSE(wt_sense_health, NUMBER)},
    {"Armor", "Armour, from 0 to 150", WT_SENSE(wt_sense_armour, NUMBER)},
    {"Adrenaline", "Adrenaline, from 0 to the 100 that a combo needs",
     WT_SENSE(wt_sense_adrenaline, NUMBER)},
    {"HasDoubleDamage", "Whether double damage is in force",
     WT_SENSE(wt_sense_double_damage, BOOLEAN)},
    {"IsHurt", "Whether it took damage in the last second", WT_SENSE(wt_sense_hurt, BOOLEAN)},
    {"Ammo", "Rounds for a weapon; with none given, how full the selected one is, in percent",
     WT_SENSE(wt_sense_ammo, NUMBER), WT_TAKES(takes_any_weapon)},
    {"AmmoCurrent", "Rounds for the selected weapon", WT_SENSE(ammo_current, NUMBER)},
    {"HasWeapon", "Whether it owns a weapon", WT_SENSE(has_weapon, BOOLEAN),
     WT_TAKES(wt_takes_weapon)},
    {"HasAmmo", "Whether it owns a weapon and can fire its primary mode",
     WT_SENSE(has_ammo, BOOLEAN), WT_TAKES(wt_takes_weapon)},
    {"CurrentWeapon", "Whether a weapon is the selected one", WT_SENSE(is_current_weapon, BOOLEAN),
     WT_TAKES(wt_takes_weapon)},
    {"IsCurrentWeapon", "The same as CurrentWeapon", WT_SENSE(is_current_weapon, BOOLEAN),
     WT_TAKES(wt_takes_weapon)},
    {"LoadedWeapons", "How many weapons it can fire, besides the two that it starts with",
     WT_SENSE(loaded_weapons, NUMBER)},
    {"GoodWeapon", "Whether it owns more than 3 weapons", WT_SENSE(good_weapon, BOOLEAN)},
    {"GoodToFight", "GoodWeapon, with health over 50 and ammunition over 20%",
     WT_SENSE(good_to_fight, BOOLEAN)},
    {"SeePlayer", "Whether it sees a player", WT_SENSE(see_player, BOOLEAN),
     WT_TAKES(wt_takes_side)},
    {"SeeEnemy", "Whether it sees an enemy", WT_SENSE(see_enemy, BOOLEAN)},
    {"SenseEnemy", "Whether it saw, heard or was hit by an enemy in the last 6 seconds",
     WT_SENSE(sense_enemy, BOOLEAN)},
    {"Distance", "How far the nearest enemy that it senses is; 1000000 if there is none",
     WT_SENSE(distance, NUMBER)},
    {"SeeProjectile", "Whether it sees an enemy's projectile coming at it",
     WT_SENSE(wt_sense_projectile, BOOLEAN)},
    {"IsShooting", "Whether the trigger is held", WT_SENSE(is_shooting, BOOLEAN)},
    {"IsNavigating", "Whether it is following a path", WT_SENSE(is_navigating, BOOLEAN)},
    {"IsStuck", "Whether it has got nowhere for half a second", WT_SENSE(wt_sense_stuck, BOOLEAN)},
    {"is-stuck", "The same as IsStuck", WT_SENSE(wt_sense_stuck, BOOLEAN)},
    {"IsPickableItem", "Whether it believes that a useful item is there and can be reached",
     WT_SENSE(is_pickable_item, BOOLEAN), WT_TAKES(wt_takes_type)},
    {"IsReachableItem", "The same as IsPickableItem", WT_SENSE(is_pickable_item, BOOLEAN),
     WT_TAKES(wt_takes_type)},
    {"IsPickableWeapon", "IsPickableItem for one weapon", WT_SENSE(is_pickable_weapon, BOOLEAN),
     WT_TAKES(wt_takes_weapon)},
    {"ItemDistance", "How far on foot the nearest pickable item is; 1000000 if there is none",
     WT_SENSE(item_distance, NUMBER), WT_TAKES(wt_takes_type)},
    {0},
};
