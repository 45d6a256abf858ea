// What a guard can sense and do. `wits new sense NAME` and `wits new action NAME` write more.
#include <stdio.h>
#include <stdlib.h>

#include "game.h"

static wits_value see_enemy(const wits_call *call) {
    const guard *self = call->user;
    return wits_boolean(self->thief_place >= 0);
}

static wits_value enemy_distance(const wits_call *call) {
    const guard *self = call->user;
    return wits_number(abs(self->thief_place - self->place));
}

// RUNNING asks for another run in the next tick, unless the brain has a better idea by then.
static wits_result patrol(const wits_call *call) {
    guard *self = call->user;
    printf("patrols to %d\n", ++self->place);
    return WITS_RUNNING;
}

static wits_result chase(const wits_call *call) {
    guard *self = call->user;
    self->place += self->thief_place > self->place ? 1 : -1;
    printf("runs to %d\n", self->place);
    return WITS_RUNNING;
}

// RUNNING_ONCE says that it is done, and that it took this tick.
static wits_result attack(const wits_call *call) {
    guard *self = call->user;
    self->thief_place = -1;
    puts("drives the thief off");
    return WITS_RUNNING_ONCE;
}

// Each call gives WITS_OK, which is 0, or the reason that it failed.
wits_status define_vocabulary(wits_vocabulary *vocabulary) {
    bool failed = wits_add_sense(vocabulary, "see_enemy", "Whether a thief is here.", see_enemy) ||
                  wits_add_sense(vocabulary, "enemy_distance", "In steps.", enemy_distance) ||
                  wits_add_action(vocabulary, "patrol", "Walks down the corridor.", patrol) ||
                  wits_add_action(vocabulary, "chase", "Steps towards the thief.", chase) ||
                  wits_add_action(vocabulary, "attack", "Drives the thief off.", attack);
    return failed ? WITS_ERROR_ARGUMENT : WITS_OK;
}
