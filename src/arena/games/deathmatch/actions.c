// The actions of a deathmatch bot, under the names that Pogamut's course gives them.
#include "arena/games/deathmatch/orders.h"

enum {
    COVER_STEPS = WT_STEPS(1)
};

static wits_result run_for_item(const wits_call *call) {
    wt_bot *bot = wt_bot_acting(call);
    return wt_bot_fetch(bot, bot->game->spots_of_category[call->args[0].choice]);
}

static wits_result run_for_weapon(const wits_call *call) {
    wt_bot *bot = wt_bot_acting(call);
    return wt_bot_fetch(bot, bot->game->spots_of_item[call->args[0].choice]);
}

// The waypoint outlasts the action, so a bot that is often interrupted still gets somewhere.
static wits_result run_randomly(const wits_call *call) {
    wt_bot *bot = wt_bot_acting(call);
    if (bot->orders.errand == WT_ROAM && bot->orders.gait != WT_TRAVEL) {
        bot->orders.errand = WT_NO_ERRAND;
        return WITS_FINISHED;
    }
    wt_bot_travel(bot, WT_ROAM, bot->game->waypoints[bot->waypoint]);
    return WITS_RUNNING;
}

static wits_result run_to_player(const wits_call *call) {
    wt_bot *bot = wt_bot_acting(call);
    return wt_bot_pursue(bot, wt_bot_sees(bot, (wt_side)call->args[0].choice));
}

// The nearest waypoint that the enemy cannot see and is further from, or else the furthest from it.
static wt_vector find_cover(const wt_bot *bot, wt_vector enemy) {
    const wt_vector *waypoints = bot->game->waypoints;
    wt_vector best = waypoints[0];
    float least = WITS_UNREACHABLE;
    for (uint32_t i = 0; i < WT_WAYPOINTS; i++) {
        float from_me = wt_distance_squared(bot->body->place, waypoints[i]);
        float from_enemy = wt_distance_squared(enemy, waypoints[i]);
        if (from_me < least && from_me < from_enemy &&
            !wt_terrain_sees(&bot->game->world->terrain, enemy, waypoints[i])) {
            least = from_me;
            best = waypoints[i];
        } else if (least == WITS_UNREACHABLE && from_enemy > wt_distance_squared(enemy, best)) {
            best = waypoints[i];
        }
    }
    return best;
}

static wits_result run_and_hide(const wits_call *call) {
    wt_bot *bot = wt_bot_acting(call);
    const wt_sighting *enemy = wt_bot_nearest(bot, wt_bot_sensed_enemies(bot));
    if (!enemy) {
        return WITS_RUNNING_ONCE;
    }
    if (bot->orders.errand != WT_HIDE || wt_bot_now(bot) >= bot->pilot.choose_cover_at) {
        bot->pilot.choose_cover_at = wt_bot_now(bot) + COVER_STEPS;
        wt_bot_travel(bot, WT_HIDE, find_cover(bot, enemy->place));
    }
    return bot->orders.gait == WT_TRAVEL ? WITS_RUNNING : WITS_RUNNING_ONCE;
}

static wits_result strafe(const wits_call *call) {
    wt_bot *bot = wt_bot_acting(call);
    if (!wt_bot_sees(bot, WT_ENEMY)) {
        return WITS_RUNNING_ONCE;
    }
    wt_bot_set_gait(bot, WT_STRAFE);
    bot->orders.quarry = WITS_NONE;
    bot->orders.strafe_distance = wt_length_argument(call->args[0]);
    return WITS_RUNNING;
}

static wits_result stop_moving(const wits_call *call) {
    wt_bot *bot = wt_bot_acting(call);
    wt_bot_set_gait(bot, WT_STAND);
    return wt_bot_finish(bot, WT_DID_STOP);
}

static wits_result jump(const wits_call *call) {
    wt_bot_acting(call)->orders.jump = true;
    return WITS_RUNNING_ONCE;
}

static wits_result dodge(const wits_call *call) {
    wt_bot_acting(call)->orders.dodge = true;
    return WITS_RUNNING_ONCE;
}

static wits_result turn(const wits_call *call) {
    wt_bot *bot = wt_bot_acting(call);
    wt_bot_turn_to(bot, wt_right_of(bot->body->facing));
    return WITS_RUNNING_ONCE;
}

static wits_result turn_to_enemy(const wits_call *call) {
    wt_bot *bot = wt_bot_acting(call);
    const wt_sighting *enemy = wt_bot_nearest(bot, wt_bot_sensed_enemies(bot));
    if (enemy) {
        wt_bot_turn_to(bot, wt_minus(enemy->place, bot->body->place));
    }
    return WITS_RUNNING_ONCE;
}

static void select_weapon(wt_bot *bot, wt_weapon_id weapon, bool alternate) {
    if (wt_bot_can_fire(bot, weapon, alternate)) {
        bot->orders.weapon = weapon;
        bot->orders.alternate = alternate;
    }
}

static void hold_trigger(wt_bot *bot, wt_trigger trigger) {
    bot->orders.trigger = wt_bot_sees(bot, WT_ENEMY) ? trigger : WT_HOLD_FIRE;
}

static wits_result shoot(wt_bot *bot, wt_trigger trigger) {
    hold_trigger(bot, trigger);
    return wt_bot_finish(bot, WT_DID_SHOOT);
}

static wits_result shoot_player(const wits_call *call) {
    wt_bot *bot = wt_bot_acting(call);
    select_weapon(bot, bot->orders.weapon, call->args[0].as.boolean);
    return shoot(bot, WT_FIRE_AS_SET);
}

static wits_result shoot_with_preferences(const wits_call *call) {
    return shoot(wt_bot_acting(call), WT_FIRE_AS_PREFERRED);
}

static wits_result shoot_with_weapon(const wits_call *call) {
    wt_bot *bot = wt_bot_acting(call);
    select_weapon(bot, (wt_weapon_id)call->args[0].choice, call->args[1].as.boolean);
    return shoot(bot, WT_FIRE_AS_SET);
}

static wits_result shoot_shock_combo(const wits_call *call) {
    wt_bot *bot = wt_bot_acting(call);
    select_weapon(bot, WT_SHOCK, true);
    return shoot(bot, WT_FIRE_SHOCK_COMBO);
}

static wits_result chase_and_shoot(const wits_call *call) {
    wt_bot *bot = wt_bot_acting(call);
    hold_trigger(bot, WT_FIRE_AS_PREFERRED);
    return wt_bot_pursue(bot, wt_bot_sensed_enemies(bot));
}

static wits_result stop_shooting(const wits_call *call) {
    wt_bot *bot = wt_bot_acting(call);
    bot->orders.trigger = WT_HOLD_FIRE;
    return wt_bot_finish(bot, WT_DID_STOP_SHOOTING);
}

static wits_result change_weapon(const wits_call *call) {
    wt_bot *bot = wt_bot_acting(call);
    wt_weapon_id weapon = (wt_weapon_id)call->args[0].choice;
    if (wt_bot_owns(bot, weapon)) {
        bot->orders.weapon = weapon;
        bot->orders.alternate = false;
        if (bot->orders.trigger != WT_HOLD_FIRE) {
            bot->orders.trigger = WT_FIRE_AS_SET;
        }
    }
    return wt_bot_finish(bot, WT_DID_CHANGE_WEAPON);
}

static bool is_same_preference(const wt_preference *a, const wt_preference *b) {
    return a->weapon == b->weapon && a->alternate == b->alternate && a->nearest == b->nearest &&
           a->furthest == b->furthest;
}

static wits_result prefer_weapon(const wits_call *call) {
    wt_bot *bot = wt_bot_acting(call);
    wt_preference added = {(wt_weapon_id)call->args[0].choice, call->args[1].as.boolean,
                           wt_length_argument(call->args[2]), wt_length_argument(call->args[3])};
    uint32_t at = 0;
    while (at < bot->preference_count && !is_same_preference(&bot->preferences[at], &added)) {
        at++;
    }
    if (at == WT_MOST_PREFERENCES) {
        wits_call_fault(call, "a bot keeps at most 24 weapon preferences; call ClearWeaponPrefs");
    } else if (at == bot->preference_count) {
        bot->preferences[bot->preference_count++] = added;
    }
    return wt_bot_finish(bot, WT_DID_PREFER);
}

static wits_result clear_preferences(const wits_call *call) {
    wt_bot *bot = wt_bot_acting(call);
    bot->preference_count = 0;
    return wt_bot_finish(bot, WT_DID_PREFER);
}

static wits_result start_combo(const wits_call *call) {
    wt_bot *bot = wt_bot_acting(call);
    if (bot->adrenaline >= WT_FULL_ADRENALINE && bot->orders.combo == WT_NO_COMBO) {
        bot->orders.combo = (wt_combo_id)call->args[0].choice;
    }
    return WITS_RUNNING_ONCE;
}

// clang-format off
#define WEAPON {"weapon", "Which weapon", .type = WITS_TYPE_TEXT, .choices = wt_weapon_names}
#define ALTERNATE {"alternate", "Whether to use the alternate fire mode", \
    .type = WITS_TYPE_BOOLEAN, .optional = true, .fallback = {.kind = WITS_BOOLEAN}}
#define LENGTH(name, description, usual) {name, description, .type = WITS_TYPE_NUMBER, \
    .optional = true, .fallback = {.kind = WITS_NUMBER, .as.number = (usual)}}
// clang-format on

static const wits_parameter takes_item[] = {
    {"item", "Which kind of item", .type = WITS_TYPE_TEXT, .choices = wt_category_names}};
static const wits_parameter takes_distance[] = {
    LENGTH("distance", "How far from the enemy to keep", 600)};
static const wits_parameter takes_mode[] = {ALTERNATE};
static const wits_parameter takes_weapon_and_mode[] = {WEAPON, ALTERNATE};
static const wits_parameter takes_preference[] = {
    WEAPON, ALTERNATE, LENGTH("from", "The least distance to the enemy", 0),
    LENGTH("to", "The greatest distance to the enemy", WT_OUT_OF_REACH)};
static const wits_parameter takes_combo[] = {
    {"type", "Which combo", .type = WITS_TYPE_TEXT, .choices = wt_combo_names}};

#define WEAPON_SENSES                                                                              \
    "CurrentWeapon", "IsCurrentWeapon", "Ammo", "AmmoCurrent", "GoodToFight", "WeaponRange"

static const char *const changes_gait[] = {"IsNavigating", "is-walking", "IsStuck", "is-stuck",
                                           NULL};
static const char *const changes_trigger[] = {"IsShooting", NULL};
static const char *const changes_weapon[] = {WEAPON_SENSES, NULL};
static const char *const changes_weapon_and_trigger[] = {WEAPON_SENSES, "IsShooting", NULL};

const wt_word wt_deathmatch_actions[] = {
    {"RunForItem", "Runs to the nearest pickable item of a kind",
     WT_ACTION(run_for_item, WT_LASTING), WT_TAKES(takes_item)},
    {"PickItems", "Runs to the nearest pickable item, of any kind unless one is given",
     WT_ACTION(run_for_item, WT_LASTING), WT_TAKES(wt_takes_type)},
    {"RunForWeapon", "Runs to the nearest pickable weapon of a kind",
     WT_ACTION(run_for_weapon, WT_LASTING), WT_TAKES(wt_takes_weapon)},
    {"RunRandomly", "Runs to a random place, and finishes there",
     WT_ACTION(run_randomly, 1 << WITS_RUNNING | 1 << WITS_FINISHED)},
    {"RunToPlayer", "Follows the nearest player that it sees, then goes to where that one was last",
     WT_ACTION(run_to_player, WT_LASTING), WT_TAKES(wt_takes_side)},
    {"ChaseSensedEnemyAndShoot", "Hunts the nearest enemy that it senses, and shoots on sight",
     WT_ACTION(chase_and_shoot, WT_LASTING)},
    {"RunAndHide", "Runs out of sight of the nearest enemy that it senses",
     WT_ACTION(run_and_hide, WT_LASTING)},
    {"Strafe", "Weaves from side to side round the nearest enemy that it sees",
     WT_ACTION(strafe, WT_LASTING), WT_TAKES(takes_distance)},
    {"StopMoving", "Stands still", WT_INSTANT(stop_moving, changes_gait)},
    {"stop-bot", "The same as StopMoving", WT_INSTANT(stop_moving, changes_gait)},
    {"Jump", "Jumps, if it is on the floor", WT_ACTION(jump, WT_ONE_STEP)},
    {"Dodge", "Leaps sideways, at most once a second", WT_ACTION(dodge, WT_ONE_STEP)},
    {"Turn", "Turns 90 degrees to the right", WT_ACTION(turn, WT_ONE_STEP)},
    {"TurnToEnemy", "Turns to the nearest enemy that it senses",
     WT_ACTION(turn_to_enemy, WT_ONE_STEP)},
    {"ShootPlayer", "Holds the trigger on the nearest enemy that it sees; lets go if there is none",
     WT_INSTANT(shoot_player, changes_trigger), WT_TAKES(takes_mode)},
    {"ShootPlayerWithPrefs", "ShootPlayer, with whichever weapon it prefers at that distance",
     WT_INSTANT(shoot_with_preferences, changes_trigger)},
    {"ShootPlayerWithWeapon", "ShootPlayer, with a given weapon if it can fire that",
     WT_INSTANT(shoot_with_weapon, changes_weapon_and_trigger), WT_TAKES(takes_weapon_and_mode)},
    {"ShootShockCombo", "ShootPlayer, by launching shock balls and bursting them near the enemy",
     WT_INSTANT(shoot_shock_combo, changes_weapon_and_trigger)},
    {"StopShooting", "Lets go of the trigger", WT_INSTANT(stop_shooting, changes_trigger)},
    {"ChangeWeapon", "Selects a weapon, if it owns it", WT_INSTANT(change_weapon, changes_weapon),
     WT_TAKES(wt_takes_weapon)},
    {"PreferWeapon", "Adds a weapon preference, below earlier ones and above the usual ones",
     WT_INSTANT(prefer_weapon, NULL), WT_TAKES(takes_preference)},
    {"ClearWeaponPrefs", "Goes back to the usual weapon preferences",
     WT_INSTANT(clear_preferences, NULL)},
    {"AdrenalineCombo", "Starts a combo, if it has 100 adrenaline",
     WT_ACTION(start_combo, WT_ONE_STEP), WT_TAKES(takes_combo)},
    {0},
};
