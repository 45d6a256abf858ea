// Who plays: turns the teams of a match def into named entrants, each with a loaded brain.
#ifndef WT_ARENA_LINEUP_H
#define WT_ARENA_LINEUP_H

#include "arena/archive.h"
#include "arena/game.h"

typedef struct wt_entrant {
    const char *name;
    const char *path;
    const char *origin; // What wt_library_open was given while it loaded, or NULL.
    wits_brain *brain;
    uint32_t team;
    uint32_t skill;
    uint32_t rank;
    bool uses_library;
    const char *fault; // Why its file did not load. Then `brain` is an empty one.
} wt_entrant;

typedef struct wt_lineup {
    wt_entrant entrants[WITS_ARENA_MAX_AGENTS]; // Team by team.
    uint32_t entrant_count;
    const char *team_names[WITS_ARENA_MAX_AGENTS];
    uint32_t team_count;
    wits_vocabulary *vocabulary;
} wt_lineup;

// `runtime` reads through `archive`. Call wt_lineup_free even if it fails.
wits_status wt_lineup_load(wt_lineup *lineup, const wits_match_def *def, const wt_game *game,
                           wits_runtime *runtime, wt_archive *archive);
void wt_lineup_free(wt_lineup *lineup);

#endif
