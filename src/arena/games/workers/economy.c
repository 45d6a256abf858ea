#include "arena/games/workers/economy.h"

const char *const wt_noun_names[WT_NOUN_COUNT] = {WT_PLACE_NAMES, WT_WARE_NAMES, WT_ANIMAL_NAMES};

const wt_workplace wt_workplaces[WT_PLACE_COUNT] = {
    [WT_DEPOT] = {'D', .seconds = 1},
    [WT_FOREST] = {'F', .seconds = 4, .natural = true, .provides = 1 << WT_HERBS | 1 << WT_WOOD,
                   .shelters = 1 << WT_DEER | 1 << WT_BOAR},
    [WT_GOLD_MINE] = {'G', .seconds = 6, .natural = true, .provides = 1 << WT_GOLD},
    [WT_ARMORY] = {'A', .seconds = 2, .provides = 1 << WT_PICK | 1 << WT_BOW | 1 << WT_SPEAR},
    [WT_FARM] = {'R', .seconds = 5, .provides = 1 << WT_RICE},
    [WT_SHOP] = {'S', .seconds = 1,
                 .sells = 1 << WT_FOOD_RATION | 1 << WT_POTION | 1 << WT_PICK | 1 << WT_BOW},
    [WT_LABORATORY] = {'L', .seconds = 3},
    [WT_MAGIC_TOWER] = {'M', .seconds = 3, .provides = 1 << WT_SPELL_SCROLL},
    [WT_COTTAGE] = {'c', .seconds = 8, .needs = WT_WOOD},
    [WT_SHRINE] = {'s', .seconds = 8, .needs = WT_GOLD},
};

uint32_t wt_economy_product(uint32_t ingredient) {
    switch (ingredient) {
    case WT_HERBS:
        return WT_POTION;
    case WT_GOLD:
        return WT_COINS;
    case WT_RICE:
    case WT_RAW_MEAT:
        return WT_FOOD_RATION;
    default:
        return WITS_NONE;
    }
}

uint32_t wt_economy_hunting_seconds(uint32_t animal, uint32_t weapon) {
    // With the bow, the spear and the spell scroll.
    static const uint32_t seconds[][3] = {{5, 9, 3}, {8, 6, 4}};
    return seconds[animal - WT_DEER][weapon - WT_BOW];
}
