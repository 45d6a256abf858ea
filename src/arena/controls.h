// The inputs with which a person takes over a body. Every game that is `steerable` has them.
#ifndef WT_ARENA_CONTROLS_H
#define WT_ARENA_CONTROLS_H

#include "arena/input_reader.h"

// A game's own verbs follow these.
#define WT_CONTROL_VERBS "control", "release", "move", "aim", "fire", "act", "switch"

typedef enum wt_control_verb {
    WT_VERB_CONTROL,
    WT_VERB_RELEASE,
    WT_VERB_MOVE,
    WT_VERB_AIM,
    WT_VERB_FIRE,
    WT_VERB_ACT,
    WT_VERB_SWITCH,
    WT_FIRST_GAME_VERB
} wt_control_verb;

// Reads a whole input, in a game that has no verbs of its own.
bool wt_controls_read(wt_input_reader *reader, wt_directive *directive);

// Reads what follows `directive->verb`: whose it is and, for the verbs above, the rest.
bool wt_controls_read_rest(wt_input_reader *reader, wt_directive *directive);

// Any verb but `release` takes the bodies over. Returns those that changed hands.
uint64_t wt_controls_obey(wt_world *world, const wt_directive *directive);

static inline bool wt_is_manned(const wt_world *world, const wt_body *body) {
    return world->manned & wt_bit(body->index);
}

#endif
