// The floor: deathmatch.lap by hand, as if and else through function pointers.
#include "posh_world.h"

static double health(const bot *self) {
    return bot_sees(self)->health;
}

static double ammo(const bot *self) {
    return bot_sees(self)->ammo;
}

static double distance(const bot *self) {
    return bot_sees(self)->distance;
}

static bool see_enemy(const bot *self) {
    return bot_sees(self)->see_enemy;
}

static bool shooting(const bot *self) {
    return bot_sees(self)->shooting;
}

static bool see_item(const bot *self) {
    return bot_sees(self)->see_item;
}

static bool good_weapon(const bot *self) {
    return bot_sees(self)->good_weapon;
}

typedef struct callbacks {
    double (*health)(const bot *);
    double (*ammo)(const bot *);
    double (*distance)(const bot *);
    bool (*see_enemy)(const bot *);
    bool (*shooting)(const bot *);
    bool (*see_item)(const bot *);
    bool (*good_weapon)(const bot *);
    void (*act)(bot *, deed);
} callbacks;

static deed decide(const callbacks *game, const bot *self) {
    if (game->health(self) < 30) {
        return GET_HEALTH;
    }
    if (game->see_enemy(self)) {
        return game->ammo(self) == 0 ? GET_AMMO : game->distance(self) < 500 ? STRAFE : CHASE;
    }
    if (game->shooting(self)) {
        return STOP_SHOOTING;
    }
    if (game->see_item(self)) {
        return !game->good_weapon(self) ? GET_WEAPON : game->ammo(self) < 10 ? GET_AMMO : GET_ITEM;
    }
    return WANDER;
}

void run_floor(bot *self, uint32_t ticks) {
    static const callbacks table = {health,   ammo,     distance,    see_enemy,
                                    shooting, see_item, good_weapon, bot_does};
    // Hides the table from the compiler, which would otherwise inline the game away.
    const callbacks *volatile hidden = &table;
    const callbacks *game = hidden;
    for (uint32_t i = 0; i < ticks; i++) {
        game->act(self, decide(game, self));
    }
}
