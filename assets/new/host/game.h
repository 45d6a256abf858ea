// The game: a guard and a thief in a corridor.
#ifndef GAME_H
#define GAME_H

#include <wits/wits.h>

// Every sense and action gets this as `call->user`.
typedef struct guard {
    int place;
    int thief_place; // Negative while there is no thief.
} guard;

// Tells Wits what a guard can sense and do.
wits_status define_vocabulary(wits_vocabulary *vocabulary);

#endif
