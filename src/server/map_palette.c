// tests/server/test_maps.c holds this table to what the games read.
#include "server/map_palette.h"

#include "base/memory.h"
#include "base/text.h"

#define ITEM(group, name, glyph, look)                                                             \
    { "deathmatch", group, "item", name, name, glyph, look, false }
#define PLACE(group, kind, title, glyph, look)                                                     \
    { "workers", group, kind, "", title, glyph, look, true }

const wt_palette_mark wt_palette_marks[] = {
    {"deathmatch", "Spawns", "spawn", "", "spawn point", "\xE2\x98\x85", "start", false},
    ITEM("Weapons", "bio rifle", "B", "weapon"),
    ITEM("Weapons", "shock rifle", "S", "weapon"),
    ITEM("Weapons", "flak cannon", "F", "weapon"),
    ITEM("Weapons", "minigun", "M", "weapon"),
    ITEM("Weapons", "link gun", "K", "weapon"),
    ITEM("Weapons", "rocket launcher", "R", "weapon"),
    ITEM("Weapons", "lightning gun", "L", "weapon"),
    ITEM("Health", "health pack", "+", "health"),
    ITEM("Health", "health vial", "v", "health"),
    ITEM("Health", "health keg", "H", "health"),
    ITEM("Armour and powers", "small armour", "a", "armour"),
    ITEM("Armour and powers", "large armour", "A", "armour"),
    ITEM("Armour and powers", "double damage", "D", "power"),
    ITEM("Armour and powers", "adrenaline pill", "p", "power"),
    ITEM("Ammunition", "rifle ammo", "=", "ammo"),
    ITEM("Ammunition", "bio ammo", "b", "ammo"),
    ITEM("Ammunition", "shock ammo", "s", "ammo"),
    ITEM("Ammunition", "flak ammo", "f", "ammo"),
    ITEM("Ammunition", "minigun ammo", "m", "ammo"),
    ITEM("Ammunition", "link ammo", "k", "ammo"),
    ITEM("Ammunition", "rocket ammo", "r", "ammo"),
    ITEM("Ammunition", "lightning ammo", "l", "ammo"),

    {"ctf", "Flag and camps", "objective", "", "flag", "F", "power", true},
    {"ctf", "Flag and camps", "spawn", "allied", "allied camp", "A", "start", true},
    {"ctf", "Flag and camps", "spawn", "axis", "axis camp", "X", "rival", true},

    PLACE("Buildings", "depot", "depot", "D", "start"),
    PLACE("Buildings", "armory", "armory", "A", "weapon"),
    PLACE("Buildings", "farm", "farm", "R", "weapon"),
    PLACE("Buildings", "shop", "shop", "S", "weapon"),
    PLACE("Buildings", "laboratory", "laboratory", "L", "weapon"),
    PLACE("Buildings", "magic_tower", "magic tower", "M", "weapon"),
    PLACE("Nature", "forest", "forest", "F", "health"),
    PLACE("Nature", "gold_mine", "gold mine", "G", "health"),
    PLACE("Building sites", "cottage", "cottage", "c", "ammo"),
    PLACE("Building sites", "shrine", "shrine", "s", "ammo"),

    {"stealth", "Spawns", "hunter", "", "hunters", "H", "start", true},
    {"stealth", "Spawns", "target", "", "target", "T", "rival", true},
    {"stealth", "Weapons", "knife", "", "knife", "k", "weapon", false},
    {"stealth", "Weapons", "gun", "", "gun", "g", "weapon", false},
    {0}};

static bool is_read_by(const wits_game *game, const wits_mark *mark) {
    for (const wt_palette_mark *each = wt_palette_marks; each->game; each++) {
        if (strcmp(each->game, game->name) == 0 &&
            wt_text_is_any_case(mark->kind, strlen(mark->kind), each->kind) &&
            wt_text_is_any_case(mark->argument, strlen(mark->argument), each->argument)) {
            return true;
        }
    }
    return false;
}

const wits_game *wt_guess_game(const wits_map *map) {
    uint32_t count = 0;
    const wits_mark *marks = wits_map_marks(map, &count);
    const wits_game *best = NULL;
    uint32_t most = 0;
    for (uint32_t i = 0; wits_game_at(i); i++) {
        uint32_t read = 0;
        for (uint32_t n = 0; n < count; n++) {
            read += is_read_by(wits_game_at(i), &marks[n]);
        }
        best = read > most ? wits_game_at(i) : best;
        most = WT_MAX(most, read);
    }
    return best;
}
