// The game that every contestant plays deathmatch.lap in. What a bot senses changes every eight
// ticks, and its actions keep running.
#ifndef BENCH_POSH_WORLD_H
#define BENCH_POSH_WORLD_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SITUATION_COUNT = 256,
    TICKS_PER_SITUATION = 8
};

typedef enum deed {
    GET_HEALTH,
    GET_AMMO,
    STRAFE,
    CHASE,
    STOP_SHOOTING,
    GET_WEAPON,
    GET_ITEM,
    WANDER,
    DEED_COUNT
} deed;

typedef struct situation {
    double health;
    double ammo;
    double distance;
    bool see_enemy;
    bool shooting;
    bool see_item;
    bool good_weapon;
} situation;

// It counts its own ticks, so that the world needs no pass of its own between them.
typedef struct bot {
    const situation *situations;
    uint32_t ticks;
    uint32_t deeds; // A hash of all that it did, to show that the contestants agree.
} bot;

static inline const situation *bot_sees(const bot *self) {
    return &self->situations[self->ticks / TICKS_PER_SITUATION % SITUATION_COUNT];
}

static inline void bot_does(bot *self, deed what) {
    self->deeds = self->deeds * 31 + (uint32_t)what;
    self->ticks++;
}

// Each contestant ticks one bot so many times.
void run_floor(bot *self, uint32_t ticks);

typedef struct behaviour_tree behaviour_tree;
behaviour_tree *behaviour_tree_create(bot *self);
void behaviour_tree_run(behaviour_tree *tree, uint32_t ticks);
void behaviour_tree_destroy(behaviour_tree *tree);

#ifdef __cplusplus
}
#endif
#endif
