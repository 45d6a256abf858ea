// How a person plays the target, or a hunter.
#include "arena/controls.h"
#include "arena/games/stealth/state.h"

enum {
    STEER = WT_FIRST_GAME_VERB
};

bool wt_stealth_read_input(wt_input_reader *reader, wt_directive *directive) {
    static const char *const verbs[] = {WT_CONTROL_VERBS, "steer"};
    directive->verb = wt_input_choice(reader, "an input of stealth", verbs, WT_COUNT(verbs));
    if (!wt_controls_read_rest(reader, directive)) {
        return false;
    }
    if (directive->verb != STEER) {
        return true;
    }
    uint32_t way = wt_input_choice(reader, "a direction", wt_bearing_names, WT_NO_BEARING);
    directive->words[0] = (uint8_t)way;
    return way != WITS_NONE;
}

void wt_stealth_obey(void *state, const wt_directive *directive) {
    wt_stealth *game = state;
    for (uint64_t changed = wt_controls_obey(game->world, directive); changed;) {
        game->prowlers[wt_pop_bit(&changed)].steering = WT_NO_BEARING;
    }
    for (uint64_t left = directive->verb == STEER ? directive->bodies : 0; left;) {
        game->prowlers[wt_pop_bit(&left)].steering = (wt_bearing)directive->words[0];
    }
}
