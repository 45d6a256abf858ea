// The numbers of deathmatch, after UT2004. Lengths are in its units, and times in seconds.
#ifndef WT_DEATHMATCH_TABLES_H
#define WT_DEATHMATCH_TABLES_H

#include "arena/world.h"

enum {
    WT_RUN_SPEED = 440,
    WT_DODGE_SPEED = 660,
    WT_JUMP_SPEED = 340,
    WT_HOP_SPEED = 210, // Upward, in a dodge.
    WT_EYE_HEIGHT = 70,
    WT_HEAD_HEIGHT = 72, // Above this, a hit is on the head.
    WT_FULL_HEALTH = 100,
    WT_MOST_HEALTH = 199,
    WT_MOST_ARMOUR = 150,
    WT_FULL_ADRENALINE = 100,
    WT_ADRENALINE_FOR_A_KILL = 5,
    WT_PROTECTED_STEPS = WT_STEPS(2)
};

extern const wt_physique wt_deathmatch_physique;

typedef enum wt_weapon_id {
    WT_SHIELD_GUN,
    WT_RIFLE,
    WT_BIO,
    WT_SHOCK,
    WT_FLAK,
    WT_MINIGUN,
    WT_LINKGUN,
    WT_ROCKET,
    WT_LIGHTNING,
    WT_WEAPON_COUNT,
    // Each weapon's number is also that of its pouch of ammunition. Grenades have their own.
    WT_GRENADES = WT_WEAPON_COUNT,
    WT_POUCH_COUNT
} wt_weapon_id;

typedef struct wt_fire_mode {
    const char *projectile; // NULL if it hits at once.
    wt_weapon_id pouch;
    int32_t cost;
    float interval;
    float range; // Beyond it, a bot holds its fire. 0 for a mode that does not fire.
    int32_t damage;
    uint32_t extra_damage; // Up to this much more, by chance.
    uint32_t pellets;      // 0 counts as 1.
    float spread;          // In radians.
    float speed;
    float top_speed; // If it speeds up.
    float radius;    // Of its blast.
    bool lobbed;
    bool doubles_on_head;
    bool zooms;   // Halves the error of aim, and the speed of running.
    bool shields; // Halves damage from the front.
    // A mode that charges loads up to `rounds` over `charge_time`. They add up to `charged_damage`
    // or, if that is 0, fly side by side.
    float charge_time;
    int32_t rounds;
    int32_t charged_damage;
    bool melee; // It strikes as soon as it is in range, however little it has charged.
} wt_fire_mode;

typedef struct wt_weapon {
    const char *name;
    wt_fire_mode modes[2]; // Primary, alternate.
} wt_weapon;

typedef struct wt_pouch {
    int32_t start;
    int32_t box;
    int32_t most;
} wt_pouch;

extern const wt_weapon wt_weapons[WT_WEAPON_COUNT];
extern const wt_pouch wt_pouches[WT_POUCH_COUNT];
// The blast of a shock ball that a shock beam hits.
extern const wt_fire_mode wt_shock_combo;

// Use this weapon and mode if the enemy's distance is within these bounds.
typedef struct wt_preference {
    wt_weapon_id weapon;
    bool alternate;
    float nearest;
    float furthest;
} wt_preference;

// Best first. The last suits any case.
extern const wt_preference wt_usual_preferences[];

typedef enum wt_item_id {
    // Before these come each weapon, by its own number, and then a box of ammunition for each.
    WT_FIRST_BOX = WT_WEAPON_COUNT,
    WT_HEALTH_PACK = WT_FIRST_BOX + WT_WEAPON_COUNT,
    WT_HEALTH_VIAL,
    WT_HEALTH_KEG,
    WT_SMALL_ARMOUR,
    WT_LARGE_ARMOUR,
    WT_DOUBLE_DAMAGE,
    WT_PILL,
    WT_ITEM_COUNT
} wt_item_id;

typedef struct wt_item {
    const char *name; // NULL for what never lies on a map.
    wits_thing_kind kind;
    char glyph;
    uint32_t respawn;
    int32_t amount; // Of health, armour or adrenaline; or seconds of double damage.
    int32_t limit;  // Past which it adds nothing.
} wt_item;

extern const wt_item wt_items[WT_ITEM_COUNT];

typedef enum wt_combo_id {
    WT_BERSERK,
    WT_REGENERATE,
    WT_SPEED,
    WT_INVISIBILITY,
    WT_NO_COMBO
} wt_combo_id;

typedef struct wt_combo {
    const char *name;
    uint32_t seconds;
    float interval_factor;
    float speed_factor;
    int32_t healing; // Every WT_HEALING_STEPS.
    bool hides;
} wt_combo;

enum {
    WT_HEALING_STEPS = 27
};

extern const wt_combo wt_combos[WT_NO_COMBO + 1];

// The names by which plans pass these, each list ending in NULL.
extern const char *const wt_weapon_names[];
extern const char *const wt_combo_names[];
extern const char *const wt_category_names[];
extern const char *const wt_side_names[];

// For each of wt_category_names, a bit for each item that it covers.
extern const uint32_t wt_categories[];

enum {
    WT_ANY_CATEGORY = 0,
    WT_CATEGORY_COUNT = 13
};

typedef enum wt_side {
    WT_FRIEND,
    WT_ENEMY,
    WT_ANYONE
} wt_side;

#endif
