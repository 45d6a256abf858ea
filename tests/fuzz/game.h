// A game that has every word a brain asks for, and whose course follows from a seed.
#ifndef FUZZ_GAME_H
#define FUZZ_GAME_H

#include <wits/wits.h>

#include "host.h"

enum {
    FUZZ_MOST_AGENTS = 4,
    FUZZ_HEADER_SIZE = 11, // Of a save.
    FUZZ_CHECKSUM_SIZE = 4
};

// Plain data, so that it is rolled back by assignment.
typedef struct fuzz_world {
    uint64_t hash; // Of all that agents did and printed.
    uint64_t work;
    uint64_t seed;
    wits_time now;
    int32_t open_actions;
    uint32_t deeds[FUZZ_MOST_AGENTS]; // The senses of an agent change with these.
    uint32_t spawned;
} fuzz_world;

typedef struct fuzz_game {
    fuzz_host *host;
    wits_brain *brain; // Borrowed. Every agent has it.
    wits_crowd *crowd;
    fuzz_world world;
} fuzz_game;

// A def for the host's first file. Names that start with "unknown" are refused, and any other is a
// brain among the files or becomes a word. The caller releases its vocabulary.
wits_brain_def fuzz_game_brain_def(fuzz_host *host, const char *path);

// Starts with no agents. `self` must not move afterwards.
void fuzz_game_open(fuzz_game *self, fuzz_host *host, wits_brain *brain, uint64_t seed);

// Requires that each action that started has stopped.
void fuzz_game_close(fuzz_game *self);

void fuzz_game_add(fuzz_game *self, const char *name, uint32_t budget);

// Traces all that can be traced, and checks each event.
void fuzz_game_trace(fuzz_game *self);

// Before each tick, agents get facts, events and mail that are made of their brain's words.
void fuzz_game_play(fuzz_game *self, uint32_t ticks);

void fuzz_game_reload(fuzz_game *self, wits_brain *edited);

// Looks at each agent as a debugger would.
void fuzz_game_describe(fuzz_game *self);

// Replaces `image` with the save of the crowd or, if it is not NULL, of `agent`.
void fuzz_game_save(fuzz_game *self, const wits_agent *agent, wt_buffer *image);

void fuzz_game_require_save(fuzz_game *self, const wt_buffer *image);
void fuzz_print_save(const wt_buffer *image);

wits_restore_def fuzz_game_restore_def(fuzz_game *self, const void *bytes, size_t size);

// Requires that `self` and a copy of it that was made through a save go on alike.
void fuzz_game_check_twin(fuzz_game *self, uint32_t ticks);

#endif
