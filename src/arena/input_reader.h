// Reads the words of one input for a game. Each function reports what it refuses.
#ifndef WT_ARENA_INPUT_READER_H
#define WT_ARENA_INPUT_READER_H

#include "arena/world.h"
#include "base/diagnostic.h"

enum {
    WT_MOST_INPUT_WORDS = 32
};

// An input that has been checked. Its numbers are the game's own.
typedef struct wt_directive {
    uint32_t verb;
    uint64_t bodies;
    wt_vector direction;
    uint32_t word_count;
    uint8_t words[WT_MOST_INPUT_WORDS];
} wt_directive;

typedef struct wt_input_reader {
    wt_reporter *reporter;
    const wt_world *world;
    uint32_t step;  // In which the input will take effect.
    wits_span word; // The last that was read.
    wits_span rest;
} wt_input_reader;

// Moves on to the next word, which is empty at the end of the line or at a comment.
wits_span wt_input_word(wt_input_reader *reader);
bool wt_input_has_more(const wt_input_reader *reader);

// Takes the next word only if it is this one.
bool wt_input_accept(wt_input_reader *reader, const char *word);

// The index of the next word among `count` names, or WITS_NONE. `what` is such as "a building".
uint32_t wt_input_choice(wt_input_reader *reader, const char *what, const char *const *names,
                         uint32_t count);

// Reads an agent's name, its number from 1, or `all`.
bool wt_input_bodies(wt_input_reader *reader, uint64_t *bodies);

#endif
