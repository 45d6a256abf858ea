// A few steps of a match that a fuzzed file has set up.
#ifndef FUZZ_PLAYING_H
#define FUZZ_PLAYING_H

#include "parts.h"

// The match must be refused with a reason, or else play with every body on its map's floor.
void fuzz_play(fuzz_parts *parts, const wits_match_def *def, uint32_t steps);

#endif
