// A small game outside the arena, with a recorder on its crowd. A tick is a tenth of a second.
#ifndef EXPLAIN_GAME_H
#define EXPLAIN_GAME_H

#include <wits/wits.h>

#include "explain/explain.h"
#include "support/support.h"

typedef struct game {
    test_host host;
    wits_vocabulary *vocabulary;
    wits_crowd *crowd;
    wits_recorder *recorder;
    wits_agent agent; // The last to be added.
    wits_time now;
    double health; // The senses.
    bool enemy;
    char answer[4096];
} game;

// `*state` is a game whose recorder keeps everything.
int game_setup(void **state);
int game_teardown(void **state);
#define GAME_TEST(test) cmocka_unit_test_setup_teardown(test, game_setup, game_teardown)

// Replaces the recorder.
void game_record(game *self, wits_recorder_def def);
wits_brain *game_load(game *self, const char *path, const char *text);
void game_add(game *self, const char *name, const char *path, const char *text);
void game_tick(game *self, uint32_t ticks);
// A percept with no argument, or with one atom.
void game_assert(game *self, const char *name, const char *argument);

// Why; or with `about`, why not that action. Places follow their lines after one blank.
const char *game_ask_in(game *self, wt_recording *recording, const char *name, wits_time time,
                        const char *about);
// The same of "bot1" now, from the live recorder.
const char *game_ask(game *self, const char *about);
const char *game_ask_node(game *self, const char *id);

#endif
