// Records a match of a tournament as a replay that gives away only what it may.
#ifndef WT_FILM_H
#define WT_FILM_H

#include "replay/recorder.h"
#include "toolkit/new_file.h"
#include "tournament/tournament.h"

// It holds no pointers, so it travels to a worker as it is.
typedef struct wt_film_def {
    char path[1024];
    char names[2][96]; // Of the teams.
    // Whether a side's sources, thoughts, prints and agents' names are in it.
    bool reveals[2];
} wt_film_def;

// It must stay where it was opened.
typedef struct wt_film {
    const wt_film_def *def;
    const wt_tournament *tournament;
    wt_fixture fixture;
    uint32_t agent_counts[2];
    wt_recorder *recorder;
    wits_tracer tracer; // The recorder's own.
    wt_new_file file;
    wits_match_def setup;
    wt_region region;
    wt_region scratch; // For one frame.
    const char *aliases[WITS_ARENA_MAX_AGENTS];
} wt_film;

// Gives false if the path is too long.
bool wt_film_def_make(wt_film_def *def, const char *path, const char *first, const char *second);

// Makes the match of `match_def` pass it the thoughts that it may keep.
wits_status wt_film_open(wt_film *film, const wt_tournament *tournament, const wt_fixture *fixture,
                         const wt_film_def *def, const uint32_t agent_counts[2],
                         wits_match_def *match_def);

// Call `begin` before the first step, and `add` after each.
wits_status wt_film_begin(wt_film *film, wits_match *match);
wits_status wt_film_add(wt_film *film, wits_match *match);
wits_status wt_film_finish(wt_film *film, wits_match *match);

// Destroys the match too, which must go between the recorder's parts. The film may be zeroed.
wits_status wt_film_close(wt_film *film, wits_match *match, bool keep);

#endif
