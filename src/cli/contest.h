// What `wits tournament` and `wits compare` share: the options that say how matches are played.
#ifndef WT_CLI_CONTEST_H
#define WT_CLI_CONTEST_H

#include "cli/command.h"
#include "tournament/schedule.h"
#include "tournament/setup.h"

// They come first in both commands' tables.
enum {
    WT_CONTEST_MAP,
    WT_CONTEST_SEEDS,
    WT_CONTEST_MINUTES,
    WT_CONTEST_FRAGS,
    WT_CONTEST_SKILL,
    WT_CONTEST_AGENTS,
    WT_CONTEST_TROOPS,
    WT_CONTEST_JGOMAS,
    WT_CONTEST_TARGET,
    WT_CONTEST_SECRET,
    WT_CONTEST_JOBS,
    WT_CONTEST_TIME_LIMIT,
    WT_CONTEST_OPTION_COUNT
};

// clang-format off
#define WT_CONTEST_OPTIONS(usual_seeds)                                                            \
    {"--map", WT_OPTION_LIST, "MAP",                                                               \
     "a map, or 'all' for the built-in ones; it may be repeated", 0, 0},                           \
    {"--seeds", WT_OPTION_WHOLE, "N",                                                              \
     "how many to play on each map, from both sides (default " usual_seeds ")", 1, WT_MOST_SEEDS}, \
    {"--minutes", WT_OPTION_NUMBER, "M", "a match's limit, in simulated minutes", 0.001, 1440},    \
    {"--frags", WT_OPTION_WHOLE, "N", "the score that ends a match; 0 for none", 0, 1e6},          \
    {"--skill", WT_OPTION_WHOLE, "N",                                                              \
     "gives built-in teams too the same reactions and aim, from 1 to 7", 1, WITS_BEST_SKILL},      \
    {"--agents", WT_OPTION_WHOLE, "N", "outside ctf, the size of a team (default 1)", 1, 31},      \
    {"--troops", WT_OPTION_TEXT, "MIX",                                                            \
     "in ctf, each team's classes (default soldier:1,medic:1,fieldops:1)", 0, 0},                  \
    {"--jgomas", WT_OPTION_TEXT, "FILE",                                                           \
     "in ctf, the jgomas.asl for all teams (default: the built-in one)", 0, 0},                    \
    {"--target", WT_OPTION_TEXT, "TEAM", "in stealth, who is hunted (default still)", 0, 0},       \
    {"--secret", WT_OPTION_TEXT, "FILE", "derive the seeds from this, so nobody can guess", 0, 0}, \
    {"--jobs", WT_OPTION_WHOLE, "N",                                                               \
     "worker processes (default: one for each core); 0 plays in this one", 0, WT_MOST_PROCESSES},  \
    {"--time-limit", WT_OPTION_NUMBER, "SECONDS",                                                  \
     "real time after which a worker's match is void (default 600)", 0.001, 1e6}
// clang-format on

// Reports an option that does not go with the game.
wt_exit wt_contest_read_def(const wt_cli *cli, const wits_game *game, uint32_t usual_seeds,
                            wt_tournament_def *def);
wt_crew_def wt_contest_read_crew(const wt_cli *cli);

// On standard error: a bar on a terminal, and elsewhere a line now and then.
wt_progress wt_contest_show_progress;

#endif
