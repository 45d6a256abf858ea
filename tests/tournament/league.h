// A small tournament that several tests play.
#ifndef TEST_LEAGUE_H
#define TEST_LEAGUE_H

#include "cli/program.h"

#define LEAGUE "wits tournament deathmatch in --seeds 3 --minutes 0.5 --knockout 3 --secret secret "

// All that a database says of its standings, and of each match.
#define SUMMARY(database)                                                                          \
    "{ wits tournament --json --db " database " && wits tournament --json --list --db " database   \
    "; }"

// Also plays it in one process, and leaves the SUMMARY of that in the file `expected`.
static inline void make_league(void) {
    expect_status(
        0, "mkdir in && echo not-to-be-guessed > secret && for team in easy default hard; do "
           "wits list --show deathmatch/teams/$team.lap > in/by-$team.lap; done && echo '(' > "
           "'in/<b>.lap' && " LEAGUE "--db one.db --jobs 0 && " SUMMARY("one.db") " > expected");
    assert_contains(out, "The champion is by-");
}

#endif
