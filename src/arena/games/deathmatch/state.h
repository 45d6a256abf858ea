// The state of a deathmatch. A callback may write only its own bot; all else waits for the world.
#ifndef WT_DEATHMATCH_STATE_H
#define WT_DEATHMATCH_STATE_H

#include "arena/games/deathmatch/tables.h"
#include "arena/landmarks.h"
#include "arena/route.h"

enum {
    WT_MOST_PREFERENCES = 24,
    WT_WAYPOINTS = 32,
    WT_PROJECTILES_PER_BOT = 40
};

// What a bot loses when it dies.
typedef struct wt_kit {
    int32_t health;
    int32_t small_armour;
    int32_t large_armour;
    uint32_t weapons; // A bit for each.
    int32_t ammo[WT_POUCH_COUNT];
    uint32_t protected_until;
    uint32_t doubled_until;
    uint32_t hurt_until;
    uint32_t firing_until; // Others take it to be firing between two shots.
    wt_combo_id combo;
    uint32_t combo_until;
    wt_weapon_id in_hand;
    float cooldown;
    float charge;
    uint32_t killer; // Once health is gone.
    const char *killed_with;
} wt_kit;

typedef enum wt_gait {
    WT_STAND,
    WT_TRAVEL, // Along the route.
    WT_WALK,   // Straight ahead.
    WT_STRAFE  // Round the nearest enemy.
} wt_gait;

// Why a bot travels, or last travelled.
typedef enum wt_errand {
    WT_NO_ERRAND,
    WT_FETCH,
    WT_ROAM,
    WT_PURSUE,
    WT_HIDE
} wt_errand;

typedef enum wt_trigger {
    WT_HOLD_FIRE,
    WT_FIRE_AS_SET,
    WT_FIRE_AS_PREFERRED,
    WT_FIRE_SHOCK_COMBO
} wt_trigger;

// What the brain wants. Each order stands until another replaces it.
typedef struct wt_orders {
    wt_gait gait;
    wt_errand errand;
    uint32_t spot;       // Of the item that it fetches.
    uint64_t candidates; // The spots that it chose from.
    uint32_t quarry;     // The body that it pursues or keeps its eyes on, or WITS_NONE.
    float strafe_distance;
    bool turning;
    wt_vector turn_to;
    wt_trigger trigger;
    wt_weapon_id weapon;
    bool alternate;
    // These are carried out once.
    bool jump;
    bool dodge;
    wt_combo_id combo;
} wt_orders;

// How a bot is getting on with its orders.
typedef struct wt_pilot {
    wt_route route;
    wt_progress progress;
    float side; // 1 to go round things to the right, -1 to the left.
    uint32_t change_side_at;
    uint32_t sidestep_until;
    uint32_t bumped_until;
    uint32_t dodge_again_at;
    uint32_t choose_weapon_at;
    uint32_t choose_cover_at;
} wt_pilot;

typedef struct wt_bot {
    wt_body *body; // First, as arena/player.h asks.
    const struct wt_deathmatch *game;
    wt_random random;
    wt_kit kit;
    wt_orders orders;
    wt_pilot pilot;
    int32_t adrenaline;

    // Sets of item spots. A bot knows the map, but only believes that an item is there.
    uint64_t useful;
    uint64_t believed;
    uint64_t taboo;
    bool has_glanced;
    wt_vector glanced_from;
    bool needs_changed;
    uint32_t worth_a_look_at[WT_SET_SIZE]; // For each spot that is taboo or believed empty.

    uint32_t waypoint; // Where it roams to next.
    wt_preference preferences[WT_MOST_PREFERENCES];
    uint32_t preference_count;
} wt_bot;

// Something in flight, or the line of an instant shot.
typedef struct wt_shot {
    const wt_fire_mode *mode;
    wt_weapon_id weapon;
    uint32_t owner;
    uint32_t id;
    int32_t damage;
    wt_vector place;
    wt_vector direction;
    float height;
    float speed;
    float climb;
    float flight_left; // To the wall that it will meet, or to the end of its range.
} wt_shot;

typedef struct wt_deathmatch {
    wt_world *world;
    wt_bot *bots;

    wt_landmarks spots;
    wt_item_id item_at[WT_SET_SIZE];
    uint64_t spots_of_item[WT_ITEM_COUNT];
    uint64_t spots_of_category[WT_CATEGORY_COUNT];
    uint64_t present;
    uint32_t back_at[WT_SET_SIZE];
    uint32_t next_return;

    wt_vector spawns[WT_SET_SIZE];
    uint32_t spawn_count;
    wt_vector waypoints[WT_WAYPOINTS];

    wt_shot *projectiles;
    uint32_t projectile_count;
    uint32_t projectiles_launched;
    uint64_t dying;

    // What percepts call them.
    wits_value weapon_atoms[WT_WEAPON_COUNT];
    wits_value category_atoms[WT_CATEGORY_COUNT];
} wt_deathmatch;

static inline uint32_t wt_bot_now(const wt_bot *bot) {
    return bot->game->world->step;
}

static inline bool wt_bot_owns(const wt_bot *bot, wt_weapon_id weapon) {
    return bot->kit.weapons & wt_bit(weapon);
}

static inline bool wt_bot_can_fire(const wt_bot *bot, wt_weapon_id weapon, bool alternate) {
    const wt_fire_mode *mode = &wt_weapons[weapon].modes[alternate];
    return wt_bot_owns(bot, weapon) && bot->kit.ammo[mode->pouch] >= mode->cost;
}

static inline const wt_fire_mode *wt_bot_mode(const wt_bot *bot) {
    return &wt_weapons[bot->orders.weapon].modes[bot->orders.alternate];
}

static inline int32_t wt_bot_armour(const wt_bot *bot) {
    return bot->kit.small_armour + bot->kit.large_armour;
}

// The spots that it believes to hold something of use, and has not failed to reach.
static inline uint64_t wt_bot_pickable(const wt_bot *bot) {
    return bot->useful & bot->believed & ~bot->taboo;
}

// Between -1 and 1, and more often near 0.
static inline float wt_bot_scatter(wt_bot *bot) {
    uint64_t bits = wt_random_bits(&bot->random);
    return (float)((int32_t)(bits & 0xFFFF) - (int32_t)(bits >> 48)) * 0x1p-16F;
}

#endif
