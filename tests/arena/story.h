// Plays a match of any game with a file of inputs, and tells what happened as text.
#ifndef TEST_ARENA_STORY_H
#define TEST_ARENA_STORY_H

#include "stage.h"

// `second` may be NULL, and so may `inputs`, which is the text of the file "inputs.txt".
wits_status story_try(stage *self, const char *game, const char *map, const char *first,
                      const char *second, const char *inputs);
void story_start(stage *self, const char *game, const char *map, const char *first,
                 const char *second, const char *inputs);

// Plays on for at most this long. The feed has a line for each event but spawns and inputs.
const char *story_play(stage *self, double seconds);

#endif
