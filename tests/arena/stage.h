// Sets up matches for the arena's tests, and reaches into them to pose the bots.
#ifndef TEST_ARENA_STAGE_H
#define TEST_ARENA_STAGE_H

#include "arena/games/deathmatch/rules.h"
#include "arena/match.h"
#include "arena/player.h"
#include "support/support.h"

// A plan with one drive, which has no trigger.
#define ALWAYS(action) "((DC life (drives ((only " action ")))))"
#define IDLE ALWAYS("DoNothing")

typedef struct stage {
    test_host host;
    wits_team_def teams[2];
    wits_match_def def;
    wits_match *match;
    wt_deathmatch *game;
    wt_bot *first;
    wt_bot *second;
} stage;

// Fixtures for cmocka, which leave a stage in the test's state.
int stage_open(void **state);
int stage_close(void **state);
#define stage_test(test) cmocka_unit_test_setup_teardown(test, stage_open, stage_close)

// Replaces the match with one between two teams. `map` may be NULL.
wits_status stage_try(stage *self, const char *map, const char *first, const char *second);
void stage_start(stage *self, const char *map, const char *first, const char *second);

// Starts two plans, unprotected and facing each other, `gap` apart along the top of a hall. A
// wall hangs down from x = 2560 to 2688, and the one item is far from them.
void stage_duel(stage *self, const char *first_plan, const char *second_plan, float gap);

void stage_pose(stage *self, wt_bot *bot, float x, float y, float degrees);
void stage_steps(stage *self, uint32_t count);
const wits_match_result *stage_finish(stage *self);
const wits_frame *stage_frame(stage *self);

// Steps until an event of that kind, for at most `seconds`, and fails if there is none.
const wits_event *stage_await(stage *self, wits_event_kind kind, uint32_t seconds);

// Plays seeds from 1 across the built-in maps, with sides swapped, and counts each side's wins.
void stage_series(stage *self, const char *team, const char *opponent, uint32_t seeds,
                  uint32_t wins[2]);
// The team must win 70% of such a series, as long as test_match_count allows.
void stage_assert_beats(stage *self, const char *team, const char *opponent, uint32_t seeds);

#endif
