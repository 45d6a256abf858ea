// What a tournament is: its rules, who plays, and the matches that follow from that.
#ifndef WT_TOURNAMENT_H
#define WT_TOURNAMENT_H

#include "base/diagnostic.h"
#include "tournament/kit.h"

enum {
    WT_MOST_SEEDS = 1000000,
    WT_MOST_FINALISTS = 256,
    WT_MOST_SHARDS = 100000
};

// All that decides a match, beside the teams, the map and the seed.
typedef struct wt_match_rules {
    const wits_game *game;
    uint32_t version; // The game's rules_version when these were made.
    double minutes;
    uint32_t score_limit;
    uint32_t skill;
    uint32_t agents;    // On each side, unless there are `troops`.
    const char *troops; // Or NULL.
    wt_kit *library;    // Or NULL.
    wt_kit *target;     // The extra team of `stealth`, or NULL.
    wt_digest digest;
} wt_match_rules;

typedef struct wt_competitor {
    const char *name;
    const char *source; // The name of the file or folder that it came in.
    const wt_kit *kit;
    bool is_staff;
} wt_competitor;

typedef struct wt_venue {
    const char *name;
    const wt_kit *kit;
} wt_venue;

typedef struct wt_student {
    const char *id;
    const char *name;
    const char *email;
    const char *entry;   // The name that their entry has, or would have.
    uint32_t competitor; // WITS_NONE if they sent nothing.
} wt_student;

// A line of a rubric. The marks rise evenly between two shares of the points against a staff team.
typedef struct wt_criterion {
    uint32_t staff;
    double marks;
    double from;
    double to;
} wt_criterion;

typedef struct wt_tournament {
    wits_runtime *runtime;
    wits_log log;
    wt_region region;
    wt_match_rules rules;
    WT_ARRAY(wt_venue) maps;
    WT_ARRAY(wt_competitor) competitors; // The entries, then the staff teams.
    WT_ARRAY(wt_student) students;
    WT_ARRAY(wt_criterion) rubric;
    uint32_t seed_count;
    wt_digest secret; // Empty for the seeds 1, 2, 3...
    bool is_round_robin;
    bool wants_pseudonyms; // Even with no secret. This is not stored.
    uint32_t finalists;    // Of the knockout, or 0.
    uint32_t shard;        // From 1; 0 for the whole.
    uint32_t shard_count;
} wt_tournament;

// It must stay where it is from then on.
void wt_tournament_open(wt_tournament *tournament, wits_runtime *runtime, wits_log log);
void wt_tournament_close(wt_tournament *tournament);

// Reports an error, and gives WITS_ERROR_INPUT.
#define WT_REFUSE(log, path, code, ...)                                                            \
    (wt_report_file(log, WITS_ERROR, path, code, __VA_ARGS__), (wits_status)WITS_ERROR_INPUT)

// Pushes an item on one of its arrays, and gives a status.
#define WT_TOURNAMENT_ADD(tournament, array, item)                                                 \
    (WT_PUSH((tournament)->region.allocator, &(tournament)->array, item)                           \
         ? (wits_status)WITS_OK                                                                    \
         : (wits_status)WITS_ERROR_MEMORY)

// Two competitors meet on each map and seed, from both sides.
typedef struct wt_pairing {
    uint32_t competitors[2];
    uint32_t round; // 0 before the knockout. Each round has seeds of its own.
} wt_pairing;

typedef struct wt_fixture {
    uint32_t competitors[2]; // By side.
    uint32_t map;
    uint64_t seed;
} wt_fixture;

// Steps through the pairings before the knockout, from a zeroed one. Gives false past the last.
bool wt_next_pairing(const wt_tournament *tournament, wt_pairing *pairing);

uint32_t wt_matches_in_pairing(const wt_tournament *tournament);

// The pairing's first competitor has the side `index % 2`.
wt_fixture wt_pairing_fixture(const wt_tournament *tournament, wt_pairing pairing, uint32_t index);

// The digest of all that decides it.
wt_digest wt_fixture_id(const wt_tournament *tournament, const wt_fixture *fixture);

// Whether a match belongs to this run, which may be one shard.
bool wt_is_in_shard(const wt_tournament *tournament, const wt_digest *id);

typedef struct wt_forfeit {
    char kind[24]; // Such as "does-not-load"; "" for none.
    char reason[488];
} wt_forfeit;

// It holds no pointers, so it travels between processes as it is.
typedef struct wt_match_outcome {
    uint32_t winner; // A side, or WITS_NONE.
    int32_t scores[2];
    uint32_t steps;
    uint64_t hash;
    char ending[64];
    wt_forfeit forfeits[2];
    char failure[128]; // Unless it is "", the match is void: it counts for neither side.
} wt_match_outcome;

void wt_void_outcome(wt_match_outcome *outcome, const char *failure);

static inline bool wt_was_fought(const wt_match_outcome *outcome) {
    return !outcome->failure[0] && !outcome->forfeits[0].kind[0] && !outcome->forfeits[1].kind[0];
}

// Whether the side lost or forfeited. Both may forfeit.
static inline bool wt_was_lost(const wt_match_outcome *outcome, uint32_t side) {
    return outcome->winner == 1 - side || outcome->forfeits[side].kind[0];
}

#endif
