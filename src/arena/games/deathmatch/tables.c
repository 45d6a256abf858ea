#include "arena/games/deathmatch/tables.h"

#define FAR 1e9F

const wt_physique wt_deathmatch_physique = {
    .radius = 25,
    .height = 88,
    .acceleration = 4000,
    .gravity = 950,
    .field_of_view = 215,
    .sight_range = 5000,
    .hidden_range = 400,
    .memory = 6,
};

// clang-format off
const wt_weapon wt_weapons[WT_WEAPON_COUNT] = {
    [WT_SHIELD_GUN] = {"shield gun", {
        {.pouch = WT_SHIELD_GUN, .interval = 0.6F, .range = 120, .damage = 40, .melee = true,
         .charge_time = 2.5F, .rounds = 11, .charged_damage = 150},
        {.pouch = WT_SHIELD_GUN, .shields = true}}},
    [WT_RIFLE] = {"assault rifle", {
        {.pouch = WT_RIFLE, .cost = 1, .interval = 0.16F, .range = 5000, .damage = 7,
         .spread = 0.04F},
        {"grenade", WT_GRENADES, .cost = 1, .interval = 1, .range = 1200, .damage = 70,
         .speed = 1000, .radius = 150, .lobbed = true}}},
    [WT_BIO] = {"bio rifle", {
        {"glob", WT_BIO, .cost = 1, .interval = 0.33F, .range = 1500, .damage = 20,
         .speed = 2000, .radius = 120, .lobbed = true},
        {"glob", WT_BIO, .cost = 1, .interval = 0.33F, .range = 1500, .damage = 20,
         .speed = 2000, .radius = 120, .lobbed = true,
         .charge_time = 2.5F, .rounds = 10, .charged_damage = 200}}},
    [WT_SHOCK] = {"shock rifle", {
        {.pouch = WT_SHOCK, .cost = 1, .interval = 0.7F, .range = 5000, .damage = 45},
        {"shock ball", WT_SHOCK, .cost = 1, .interval = 0.6F, .range = 5000, .damage = 45,
         .speed = 1150, .radius = 150}}},
    [WT_FLAK] = {"flak cannon", {
        {"flak chunk", WT_FLAK, .cost = 1, .interval = 0.89F, .range = 2000, .damage = 13,
         .pellets = 9, .spread = 0.09F, .speed = 2500},
        {"flak shell", WT_FLAK, .cost = 1, .interval = 1.11F, .range = 1500, .damage = 90,
         .speed = 1200, .radius = 220, .lobbed = true}}},
    [WT_MINIGUN] = {"minigun", {
        {.pouch = WT_MINIGUN, .cost = 1, .interval = 1.0F / 15, .range = 5000, .damage = 7,
         .extra_damage = 1, .spread = 0.08F},
        {.pouch = WT_MINIGUN, .cost = 1, .interval = 0.2F, .range = 5000, .damage = 14,
         .extra_damage = 2, .spread = 0.03F}}},
    [WT_LINKGUN] = {"link gun", {
        {"link bolt", WT_LINKGUN, .cost = 2, .interval = 0.2F, .range = 5000, .damage = 30,
         .speed = 1000, .top_speed = 4000},
        {.pouch = WT_LINKGUN, .cost = 1, .interval = 0.12F, .range = 1100, .damage = 9}}},
    [WT_ROCKET] = {"rocket launcher", {
        {"rocket", WT_ROCKET, .cost = 1, .interval = 0.9F, .range = 5000, .damage = 90,
         .speed = 1350, .radius = 220},
        {"rocket", WT_ROCKET, .cost = 1, .interval = 0.9F, .range = 5000, .damage = 90,
         .spread = 0.08F, .speed = 1350, .radius = 220, .charge_time = 1.8F, .rounds = 3}}},
    [WT_LIGHTNING] = {"lightning gun", {
        {.pouch = WT_LIGHTNING, .cost = 1, .interval = 1.6F, .range = 5000, .damage = 70,
         .doubles_on_head = true},
        {.pouch = WT_LIGHTNING, .cost = 1, .interval = 1.6F, .range = 5000, .damage = 70,
         .doubles_on_head = true, .zooms = true}}},
};

const wt_fire_mode wt_shock_combo = {"shock combo", WT_SHOCK, .damage = 200, .radius = 275};

const wt_pouch wt_pouches[WT_POUCH_COUNT] = {
    [WT_RIFLE]     = {100, 50, 200},
    [WT_GRENADES]  = {  4,  4,   8},
    [WT_BIO]       = { 20, 20,  50},
    [WT_SHOCK]     = { 20, 10,  50},
    [WT_FLAK]      = { 15, 10,  35},
    [WT_MINIGUN]   = {150, 50, 300},
    [WT_LINKGUN]   = { 70, 50, 220},
    [WT_ROCKET]    = { 12,  9,  30},
    [WT_LIGHTNING] = { 15, 10,  40},
};

const wt_preference wt_usual_preferences[] = {
    {WT_FLAK,       false,   0,  600},
    {WT_LINKGUN,    true,    0, 1000},
    {WT_ROCKET,     false, 300,  900},
    {WT_MINIGUN,    false,   0,  700},
    {WT_SHOCK,      false,   0,  FAR},
    {WT_LIGHTNING,  false, 400,  FAR},
    {WT_MINIGUN,    true,    0,  FAR},
    {WT_LINKGUN,    false,   0,  FAR},
    {WT_FLAK,       true,  300, 1400},
    {WT_ROCKET,     false, 300,  FAR},
    {WT_BIO,        false, 150, 1200},
    {WT_LIGHTNING,  false,   0,  FAR},
    {WT_RIFLE,      false,   0,  FAR},
    {WT_RIFLE,      true,  200,  FAR},
    {WT_SHIELD_GUN, false,   0,  FAR},
};

const wt_item wt_items[WT_ITEM_COUNT] = {
    [WT_BIO]                      = {"bio rifle",       WITS_THING_WEAPON, 'B', 30,   0,   0},
    [WT_SHOCK]                    = {"shock rifle",     WITS_THING_WEAPON, 'S', 30,   0,   0},
    [WT_FLAK]                     = {"flak cannon",     WITS_THING_WEAPON, 'F', 30,   0,   0},
    [WT_MINIGUN]                  = {"minigun",         WITS_THING_WEAPON, 'M', 30,   0,   0},
    [WT_LINKGUN]                  = {"link gun",        WITS_THING_WEAPON, 'K', 30,   0,   0},
    [WT_ROCKET]                   = {"rocket launcher", WITS_THING_WEAPON, 'R', 30,   0,   0},
    [WT_LIGHTNING]                = {"lightning gun",   WITS_THING_WEAPON, 'L', 30,   0,   0},
    [WT_FIRST_BOX + WT_RIFLE]     = {"rifle ammo",      WITS_THING_AMMO,   '=', 30,   0,   0},
    [WT_FIRST_BOX + WT_BIO]       = {"bio ammo",        WITS_THING_AMMO,   '=', 30,   0,   0},
    [WT_FIRST_BOX + WT_SHOCK]     = {"shock ammo",      WITS_THING_AMMO,   '=', 30,   0,   0},
    [WT_FIRST_BOX + WT_FLAK]      = {"flak ammo",       WITS_THING_AMMO,   '=', 30,   0,   0},
    [WT_FIRST_BOX + WT_MINIGUN]   = {"minigun ammo",    WITS_THING_AMMO,   '=', 30,   0,   0},
    [WT_FIRST_BOX + WT_LINKGUN]   = {"link ammo",       WITS_THING_AMMO,   '=', 30,   0,   0},
    [WT_FIRST_BOX + WT_ROCKET]    = {"rocket ammo",     WITS_THING_AMMO,   '=', 30,   0,   0},
    [WT_FIRST_BOX + WT_LIGHTNING] = {"lightning ammo",  WITS_THING_AMMO,   '=', 30,   0,   0},
    [WT_HEALTH_PACK]              = {"health pack",     WITS_THING_HEALTH, '+', 30,  25, 100},
    [WT_HEALTH_VIAL]              = {"health vial",     WITS_THING_HEALTH, 'v', 30,   5, 199},
    [WT_HEALTH_KEG]               = {"health keg",      WITS_THING_HEALTH, 'H', 60, 100, 199},
    [WT_SMALL_ARMOUR]             = {"small armour",    WITS_THING_ARMOUR, 'a', 30,  50,  50},
    [WT_LARGE_ARMOUR]             = {"large armour",    WITS_THING_ARMOUR, 'A', 60, 100, 150},
    [WT_DOUBLE_DAMAGE]            = {"double damage",   WITS_THING_POWER,  'D', 90,  30,   0},
    [WT_PILL]                     = {"adrenaline pill", WITS_THING_POWER,  'p', 30,   2, 100},
};

const wt_combo wt_combos[WT_NO_COMBO + 1] = {
    [WT_BERSERK]      = {"berserk",      30, 0.75F, 1,    0, false},
    [WT_REGENERATE]   = {"regenerate",   30, 1,     1,    5, false},
    [WT_SPEED]        = {"speed",        16, 1,     1.4F, 0, false},
    [WT_INVISIBILITY] = {"invisibility", 30, 1,     1,    0, true},
    [WT_NO_COMBO]     = {"",              0, 1,     1,    0, false},
};

const char *const wt_weapon_names[] = {
    "SHIELD_GUN", "RIFLE", "BIO", "SHOCK", "FLAK", "MINIGUN", "LINKGUN", "ROCKET", "LIGHTNING",
    NULL};
const char *const wt_combo_names[] = {"BERSERK", "REGENERATE", "SPEED", "INVISIBILITY", NULL};
const char *const wt_side_names[] = {"FRIEND", "ENEMY", "ANY", NULL};

#define ONLY(item) (UINT32_C(1) << (item))

const char *const wt_category_names[WT_CATEGORY_COUNT + 1] = {
    "ANY", "WEAPON", "AMMO",
    "HEALTH", "ARMOR", "SHIELD",
    "ADRENALINE", "HEALTH_PACK", "MINI_HEALTH_PACK", "SUPER_HEALTH_PACK",
    "SHIELD_PACK", "SUPER_SHIELD_PACK", "U_DAMAGE_PACK",
    NULL};
const uint32_t wt_categories[WT_CATEGORY_COUNT] = {
    UINT32_MAX, ONLY(WT_FIRST_BOX) - 1, ONLY(WT_HEALTH_PACK) - ONLY(WT_FIRST_BOX),
    ONLY(WT_HEALTH_PACK) | ONLY(WT_HEALTH_VIAL) | ONLY(WT_HEALTH_KEG),
    ONLY(WT_SMALL_ARMOUR) | ONLY(WT_LARGE_ARMOUR), ONLY(WT_SMALL_ARMOUR) | ONLY(WT_LARGE_ARMOUR),
    ONLY(WT_PILL), ONLY(WT_HEALTH_PACK), ONLY(WT_HEALTH_VIAL), ONLY(WT_HEALTH_KEG),
    ONLY(WT_SMALL_ARMOUR), ONLY(WT_LARGE_ARMOUR), ONLY(WT_DOUBLE_DAMAGE)};
// clang-format on
