// Plays the matches that a store lacks, and goes through those that it has.
#ifndef WT_SCHEDULE_H
#define WT_SCHEDULE_H

#include "tournament/crew.h"
#include "tournament/store.h"

// Is called after each match. The last call of a stage has `done` equal to `total`.
typedef void wt_progress(const char *stage, uint64_t done, uint64_t total, double seconds);

typedef struct wt_contest {
    wt_tournament *tournament;
    wt_store *store;
    wt_crew *crew;         // NULL to play nothing.
    wt_progress *progress; // Or NULL.
    uint64_t played;       // In this run.
} wt_contest;

// With NULL, the pairings before the knockout. Void matches are tried again.
wits_status wt_contest_play(wt_contest *contest, const char *stage, const wt_pairing *pairings,
                            uint32_t count);

// Counts the matches before the knockout that belong to this shard, and those still to be played.
wits_status wt_contest_count(const wt_contest *contest, uint64_t *total, uint64_t *pending);

// A match as one of its teams sees it.
typedef struct wt_meeting {
    wt_pairing pairing;
    wt_fixture fixture;
    wt_digest id;
    uint32_t side; // Of the pairing's first competitor.
    bool is_unplayed;
    wt_match_outcome outcome;
} wt_meeting;

// One that is still to be played has a void outcome.
wits_status wt_contest_meeting(const wt_contest *contest, wt_pairing pairing, uint32_t index,
                               wt_meeting *meeting);

// Checks that these are all the shards of one tournament, and that each is finished. Only then
// does it copy them into the contest's store, and their tournament into its empty one.
wits_status wt_contest_merge(wt_contest *contest, const char *const *paths, uint32_t count);

#endif
