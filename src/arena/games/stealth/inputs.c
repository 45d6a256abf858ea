// How a person plays the target, or a hunter.
#include "arena/games/stealth/state.h"

enum verb {
    CONTROL,
    RELEASE,
    STEER,
    ACT
};

bool wt_stealth_read_input(wt_input_reader *reader, wt_directive *directive) {
    static const char *const verbs[] = {"control", "release", "steer", "act"};
    directive->verb = wt_input_choice(reader, "an input of stealth", verbs, WT_COUNT(verbs));
    if (directive->verb == WITS_NONE || !wt_input_bodies(reader, &directive->bodies)) {
        return false;
    }
    uint32_t way = directive->verb == STEER
                       ? wt_input_choice(reader, "a direction", wt_bearing_names, WT_NO_BEARING)
                       : WT_NO_BEARING;
    directive->words[0] = (uint8_t)way;
    return way != WITS_NONE;
}

void wt_stealth_obey(void *state, const wt_directive *directive) {
    wt_stealth *game = state;
    wt_world *world = game->world;
    bool manning = directive->verb != RELEASE;
    for (uint64_t left = directive->bodies & world->alive; left;) {
        uint32_t body = wt_pop_bit(&left);
        wt_prowler *prowler = &game->prowlers[body];
        if (manning != ((world->manned & wt_bit(body)) != 0)) {
            world->manned ^= wt_bit(body);
            world->reborn |= wt_bit(body);
            wt_world_tell(world, body, "is played by %s", manning ? "a person" : "its brain");
        }
        prowler->acting = directive->verb == ACT || (prowler->acting && manning);
        if (directive->verb != ACT) {
            prowler->steering = (wt_bearing)directive->words[0];
        }
    }
}
