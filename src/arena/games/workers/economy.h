// What there is in the workers' world, and what can be had where.
#ifndef WT_WORKERS_ECONOMY_H
#define WT_WORKERS_ECONOMY_H

#include <wits/base.h>

// Places, then items, then animals. A set of them is a bit for each.
typedef enum wt_noun {
    WT_DEPOT,
    WT_FOREST,
    WT_GOLD_MINE,
    WT_ARMORY,
    WT_FARM,
    WT_SHOP,
    WT_LABORATORY,
    WT_MAGIC_TOWER,
    WT_COTTAGE,
    WT_SHRINE,
    WT_PICK,
    WT_BOW,
    WT_SPEAR,
    WT_SPELL_SCROLL,
    WT_FOOD_RATION,
    WT_POTION,
    WT_COINS,
    WT_GOLD,
    WT_RICE,
    WT_RAW_MEAT,
    WT_HERBS,
    WT_WOOD,
    WT_DEER,
    WT_BOAR,
    WT_NOUN_COUNT
} wt_noun;

// The nouns from `first` up to, but not including, `end`.
typedef struct wt_noun_range {
    uint32_t first;
    uint32_t end;
} wt_noun_range;

#define WT_PLACES ((wt_noun_range){WT_DEPOT, WT_PICK})
#define WT_BUILDINGS ((wt_noun_range){WT_FOREST, WT_COTTAGE})
#define WT_STRUCTURES ((wt_noun_range){WT_COTTAGE, WT_PICK})
#define WT_WARES ((wt_noun_range){WT_PICK, WT_DEER})
#define WT_HUNTING_WEAPONS ((wt_noun_range){WT_BOW, WT_FOOD_RATION})
#define WT_ANIMALS ((wt_noun_range){WT_DEER, WT_NOUN_COUNT})

static inline bool wt_noun_is(uint32_t noun, wt_noun_range range) {
    return noun >= range.first && noun < range.end;
}

// In the order above. They are macros, so that actions can list their choices.
#define WT_STRUCTURE_NAMES "cottage", "shrine"
#define WT_PLACE_NAMES                                                                             \
    "depot", "forest", "gold_mine", "armory", "farm", "shop", "laboratory", "magic_tower",         \
        WT_STRUCTURE_NAMES
#define WT_HUNTING_WEAPON_NAMES "bow", "spear", "spell_scroll"
#define WT_WARE_NAMES                                                                              \
    "pick", WT_HUNTING_WEAPON_NAMES, "food_ration", "potion", "coins", "gold", "rice", "raw_meat", \
        "herbs", "wood"
#define WT_ANIMAL_NAMES "deer", "boar"

extern const char *const wt_noun_names[WT_NOUN_COUNT];

enum {
    WT_PLACE_COUNT = WT_PICK,
    WT_WALKING_SPEED = 4 // In cells a second.
};

typedef struct wt_workplace {
    char glyph;
    bool natural;     // What it provides is harvested with a tool, and not handed over.
    uint32_t seconds; // For any work there but hunting.
    uint32_t provides;
    uint32_t sells;
    uint32_t shelters; // The animals that live there.
    uint32_t needs;    // What a structure is built of.
} wt_workplace;

extern const wt_workplace wt_workplaces[WT_PLACE_COUNT];

// What the laboratory makes of an item, or WITS_NONE.
uint32_t wt_economy_product(uint32_t ingredient);

uint32_t wt_economy_hunting_seconds(uint32_t animal, uint32_t weapon);

#endif
