// The floor: Agent 2 by hand, with the command through a function pointer.
#include <math.h>

#include "rules_world.h"

static void strafe(uint32_t *commands, const double *target) {
    (void)target;
    ++*commands;
}

uint32_t plain_bot_play(uint32_t ticks) {
    // Hidden from the compiler, which would otherwise work the whole game out at once.
    void (*volatile command)(uint32_t *, const double *) = strafe;
    uint32_t commands = 0;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        places now = places_at(tick);
        double across = now.bot[0] - now.foe[0];
        double along = now.bot[1] - now.foe[1];
        if (sqrt(across * across + along * along) > 200) {
            command(&commands, now.foe);
        }
    }
    return commands;
}
