// The benchmark's world as a Wits host would offer it.
#ifndef BENCH_POSH_GAME_H
#define BENCH_POSH_GAME_H

#include <wits/wits.h>

#include "posh_world.h"

// Fills in SITUATION_COUNT of them, the same on every run.
void invent_situations(situation *situations);

// Loads the plan against senses and actions whose agents have a `bot` as their user.
wits_status load_deathmatch_plan(wits_runtime *runtime, const char *path, wits_brain **brain);

#endif
