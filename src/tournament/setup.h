// Makes a tournament from what the organiser names on the disk.
#ifndef WT_TOURNAMENT_SETUP_H
#define WT_TOURNAMENT_SETUP_H

#include "tournament/tournament.h"

// A text may be NULL and a number 0, for the usual. Lists end in NULL.
typedef struct wt_tournament_def {
    const wits_game *game;
    const char *const *maps; // "all" is every built-in one.
    uint32_t seed_count;
    double minutes;
    uint32_t score_limit;
    uint32_t skill;
    uint32_t agents;
    const char *troops;
    const char *library;
    const char *target;
    const char *secret_file;
    const char *folder;       // Of submissions; or else
    const char *const *teams; // teams as `wits match` takes them, which must load.
    uint32_t team_count;
    const char *const *staff;
    const char *roster_file;
    bool is_round_robin; // As it always is without staff.
    uint32_t finalists;
} wt_tournament_def;

// All of these tell the tournament's log of any failure but lack of memory.
wits_status wt_tournament_set_up(wt_tournament *tournament, const wt_tournament_def *def);

// rubric.c. It takes the place of any other.
wits_status wt_rubric_read(wt_tournament *tournament, const char *path);
double wt_criterion_marks(const wt_criterion *criterion, double share);

// submissions.c: adds an entry for each submission in the folder.
wits_status wt_submissions_read(wt_tournament *tournament, const char *folder);
wits_status wt_submission_to_kit(wt_tournament *tournament, const char *path, wt_kit *kit);

// The name of a file or folder without its ending.
const char *wt_submission_name(wt_region *region, const char *path);

// roster.c
wits_status wt_roster_read(wt_tournament *tournament, const char *path);

// The `entry` of the students who sent a file of this name, or NULL. If it could as well be
// another's, that is `rival`.
const char *wt_roster_match(const wt_tournament *tournament, const char *name, const char **rival);

// The id of a student whom the name also holds, but who has no share in `entry`; or NULL.
const char *wt_roster_partner(const wt_tournament *tournament, const char *name, const char *entry);

#endif
