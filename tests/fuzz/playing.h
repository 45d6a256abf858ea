// A few steps of a match that a fuzzed file has set up.
#ifndef FUZZ_PLAYING_H
#define FUZZ_PLAYING_H

#include "parts.h"

// Deathmatch takes far longer to survey a built-in map than to read anything.
#define FUZZ_DUEL_MAP                                                                              \
    "type octile\nheight 3\nwidth 6\nmap\n......\n......\n.....@\n"                                \
    "mark spawn 0 0\nmark spawn 4 1\nmark item 2 0 rocket launcher\n"

// The match must be refused with a reason, or else play with every body on its map's floor.
void fuzz_play(fuzz_parts *parts, const wits_match_def *def, uint32_t steps);

#endif
