// How a tournament stands, worked out from its store alone.
#ifndef WT_STANDINGS_H
#define WT_STANDINGS_H

#include "tournament/ratings.h"
#include "tournament/schedule.h"

typedef struct wt_placing {
    const wt_competitor *team;
    uint32_t competitor;
    const char *pseudonym; // Its name, if none are in use or it is of the staff.
    uint32_t rank;         // From 1; 0 for a staff team. Equals share one.
    bool is_rated;         // Not if it forfeited every match.
    wt_estimate rating;
    wt_estimate share; // Of the points, with a half for a draw.
    wt_tally total;
    uint32_t forfeit_count;
    const char *forfeit_kind; // Both are of its first forfeit, or NULL.
    const char *forfeit;
    uint32_t void_count; // Or unplayed, before the knockout.
    double marks;
} wt_placing;

// Two finalists' meeting in the knockout.
typedef struct wt_tie {
    wt_pairing pairing; // The better placed is first. With a bye the second is WITS_NONE.
    wt_tally tally;     // Of the first.
    uint32_t winner;    // WITS_NONE while it is unfinished.
    const char *decided_by;
} wt_tie;

// It lasts as long as its tournament.
typedef struct wt_standings {
    const wt_tournament *tournament;
    uint32_t count;
    wt_placing *placings;  // The best first, staff teams included.
    uint32_t *places;      // Each competitor's index there.
    wt_tally *matrix;      // Row by row, in the order of the competitors.
    uint64_t match_count;  // Before the knockout.
    uint64_t fought_count; // Those that nobody forfeited.
    uint64_t distinct_count;
    uint64_t unfinished_count; // Void or unplayed, in the knockout too.
    uint64_t unplayed_count;   // Before the knockout.
    wt_estimate first_side;    // Its share of the points in the matches that were fought.
    double most_marks;
    wt_tie *ties; // Round by round.
    uint32_t tie_count;
    uint32_t round_count;
    uint32_t champion; // Or WITS_NONE.
} wt_standings;

// Plays what the contest's store lacks, if it has a crew, and works out the rest.
wits_status wt_standings_make(wt_standings *standings, wt_contest *contest);

static inline const wt_tally *wt_head_to_head(const wt_standings *standings, uint32_t own,
                                              uint32_t other) {
    return &standings->matrix[(size_t)own * standings->count + other];
}

static inline const wt_placing *wt_placing_of(const wt_standings *standings, uint32_t competitor) {
    return &standings->placings[standings->places[competitor]];
}

// A match that is void or unplayed earns nothing.
double wt_marks_for(const wt_standings *standings, uint32_t competitor,
                    const wt_criterion *criterion);

// "the allied side" or "the first side"
const char *wt_first_side_name(const wt_tournament *tournament);

// Calls `visit` for each match, in the knockout too, until that gives a failure.
wits_status wt_each_meeting(const wt_standings *standings, const wt_contest *contest,
                            wits_status (*visit)(void *context, const wt_meeting *meeting),
                            void *context);

// knockout.c
wits_status wt_knockout_hold(wt_standings *standings, wt_contest *contest);

// "final", "semi-finals", "quarter-finals" or "round of 16". Rounds count from 1.
const char *wt_round_name(const wt_standings *standings, uint32_t round);

// pseudonyms.c
void wt_give_pseudonyms(wt_standings *standings, wt_region *region);

#endif
