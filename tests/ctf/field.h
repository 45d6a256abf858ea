// Sets up matches of capture the flag for tests, and reaches into them to pose the troops.
#ifndef TEST_CTF_FIELD_H
#define TEST_CTF_FIELD_H

#include "arena/games/ctf/rules.h"
#include "arena/match.h"
#include "support/support.h"

#define LIBRARY "{ include(\"jgomas.asl\") } "
// A plan with one drive, which has no trigger.
#define ALWAYS(action) "((DC life (drives ((only " action ")))))"

// The usual map is 128 by 64. The allies' camp is from (8, 8) to (24, 24), and the flag is at
// (108, 20). A wall hangs down from x = 64 to 72, as far as z = 40. The file idle.asl does nothing.
typedef struct field {
    test_host host;
    wits_team_def teams[2];
    wits_match_def def;
    wits_match *match;
    wt_ctf *game;
    wt_troop *troops;
    char printed[8192]; // Each line as "name: text".
    char feed[8192];    // Every event but spawns and prints.
} field;

// Fixtures for cmocka, which leave a field in the test's state.
int field_open(void **state);
int field_close(void **state);
#define field_test(test) cmocka_unit_test_setup_teardown(test, field_open, field_close)

// Replaces the match with one between two teams.
wits_status field_try(field *self, const char *allies, const char *axis);
void field_start(field *self, const char *allies, const char *axis);

// Starts that program as a.asl against idle troops.
void field_start_alone(field *self, const char *program);

// It faces along x, or against it if `towards` is negative.
void field_pose(field *self, uint32_t troop, double x, double z, float towards);

void field_steps(field *self, uint32_t count);
void field_play(field *self, double seconds);
const wits_match_result *field_finish(field *self);

// A troop's first belief with that name, as text; or "".
const char *field_belief(field *self, uint32_t troop, const char *name);

#define assert_near(value, wanted, margin)                                                         \
    assert_float_equal((float)(value), (float)(wanted), (float)(margin))

#endif
