// Plays one match of a tournament, and decides its forfeits.
#ifndef WT_REFEREE_H
#define WT_REFEREE_H

#include "tournament/film.h"

// What became of a team when it was loaded for one side, with no other entry's files about.
typedef struct wt_inspection {
    bool is_done;
    uint32_t copies; // Of each of its brains, to make up the numbers; or 0.
    uint32_t agent_count;
    wt_forfeit forfeit;
} wt_inspection;

static inline bool wt_game_has_target(const wits_game *game) {
    return strcmp(game->name, "stealth") == 0;
}

// Whether the stock teams can play under the rules on every map. It tells the log why not.
wits_status wt_inspect_rules(const wt_tournament *tournament);

wits_status wt_inspect_team(const wt_tournament *tournament, const wt_kit *kit, uint32_t side,
                            wt_inspection *inspection);

typedef struct wt_referee {
    const wt_tournament *tournament;
    wt_inspection *inspections; // For each competitor and side.
} wt_referee;

wits_status wt_referee_open(wt_referee *referee, const wt_tournament *tournament);
void wt_referee_close(wt_referee *referee);

// `film` may be NULL. Whatever goes wrong is in the outcome.
void wt_referee_play(wt_referee *referee, const wt_fixture *fixture, const wt_film_def *film,
                     wt_match_outcome *outcome);

// A kind of forfeit in a few words that give nothing of the entry away: "does not load".
const char *wt_forfeit_summary(const char *kind);

#endif
