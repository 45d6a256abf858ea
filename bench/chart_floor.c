#include "chart_floor.h"

#include <string.h>

enum {
    PATROL,
    REST,
    SEARCH,
    CHASE,
    ATTACK,
    FLEE,
    DEAD
};

guard_event guard_event_named(const char *name) {
    static const char *const names[] = {"tick", "see", "noise", "lost"};
    guard_event event = GUARD_TICK;
    while (event < GUARD_HIT && strcmp(name, names[event]) != 0) {
        event++;
    }
    return event;
}

plain_guard plain_guard_make(void) {
    return (plain_guard){.hp = 100, .dist = 500, .ammo = 6};
}

static void end_reloading(plain_guard *self) {
    self->ammo = self->is_reloading ? 6 : self->ammo;
    self->is_reloading = 0;
}

static void fire(plain_guard *self) {
    self->shots++;
    self->is_reloading = self->ammo <= 1;
    self->ammo -= !self->is_reloading;
}

static void leave_for(plain_guard *self, int mind) {
    self->resume = self->mind <= REST ? self->mind : self->resume;
    self->mind = mind;
}

static void tick(plain_guard *self) {
    int was_loaded = !self->is_reloading;
    end_reloading(self);
    switch (self->mind) {
    case PATROL:
        self->mind = self->hp < 60 ? REST : PATROL;
        break;
    case REST:
        self->mind = self->hp >= 90 ? PATROL : REST;
        self->hp += self->mind == REST ? 10 : 0;
        break;
    case CHASE:
        self->mind = self->dist <= 200 ? ATTACK : CHASE;
        self->dist -= self->mind == CHASE ? 100 : 0;
        break;
    case ATTACK:
        if (self->hp < 30 && self->dist <= 200) {
            self->mind = FLEE;
        } else if (was_loaded) {
            fire(self);
        }
        break;
    case FLEE:
        self->mind = self->dist > 400 ? REST : FLEE;
        self->dist += self->mind == FLEE ? 150 : 0;
        break;
    case DEAD:
        self->hp = 100;
        self->mind = PATROL;
        break;
    default:
        break;
    }
}

void plain_guard_take(plain_guard *self, guard_event event) {
    if (event == GUARD_TICK) {
        tick(self);
    } else if (event == GUARD_SEE && self->mind <= SEARCH) {
        self->dist = self->mind == SEARCH ? 300 : 400;
        leave_for(self, CHASE);
    } else if (event == GUARD_NOISE && self->mind <= REST) {
        leave_for(self, SEARCH);
    } else if (event == GUARD_LOST && self->mind >= SEARCH && self->mind != DEAD) {
        self->mind = self->resume;
    } else if (event == GUARD_HIT && self->mind != DEAD && self->hp > 25) {
        self->hp -= 25;
    } else if (event == GUARD_HIT && self->mind != DEAD) {
        end_reloading(self);
        leave_for(self, DEAD);
        self->deaths++;
    }
}
