// Loads the brains of one part of a team, and adds them to the lineup.
#ifndef WT_ARENA_RECRUITER_H
#define WT_ARENA_RECRUITER_H

#include "arena/lineup.h"

typedef struct wt_recruiter {
    wt_lineup *lineup;
    const wits_match_def *def;
    const wt_game *game;
    wits_runtime *runtime;
    wt_archive *archive;
    wt_region *region;
    wits_vocabulary *vocabulary;
    const wits_team_def *team;
    uint32_t team_index;
    const char *const *search_paths; // For includes; or NULL.
} wt_recruiter;

// One part of a team's list: [NAME=]SOURCE[:COUNT].
typedef struct wt_part {
    const char *source; // A built-in team, a folder or a file.
    const char *name;   // NULL unless it was given.
    uint32_t count;     // 0 unless it was given.
} wt_part;

// Enlists a part in the usual way: each brain plays `count` times, or once.
wits_status wt_recruit(wt_recruiter *self, wt_part part);

// Loads a brain for `entrant`, whose reference the caller must release. It tells `log` of mistakes.
wits_status wt_recruit_load(const wt_recruiter *self, const char *path, wits_log log,
                            wt_entrant *entrant);

wits_status wt_recruit_enlist(wt_recruiter *self, wt_entrant entrant, uint32_t count);

// Gives the path of each file in a folder's listing in turn, then NULL. Start `*offset` at 0.
const char *wt_recruit_next_path(const wt_recruiter *self, wits_file listing, size_t *offset);

#endif
