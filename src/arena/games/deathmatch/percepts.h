// What a deathmatch bot perceives, for brains that read facts.
#ifndef WT_DEATHMATCH_PERCEPTS_H
#define WT_DEATHMATCH_PERCEPTS_H

#include "arena/games/deathmatch/state.h"

enum {
    WT_DEATHMATCH_PERCEPT_COUNT = 20
};

extern const wits_percept wt_deathmatch_percepts[WT_DEATHMATCH_PERCEPT_COUNT];

// If memory runs out, the world's region says so.
void wt_percepts_begin(wt_deathmatch *game);
wits_status wt_percepts_publish(wt_deathmatch *game, const wt_bot *bot, wits_agent mind);

#endif
