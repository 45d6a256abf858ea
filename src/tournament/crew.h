// Those who play the matches: worker processes here, and the other ranks of a cluster.
#ifndef WT_CREW_H
#define WT_CREW_H

#include "tournament/cluster.h"
#include "tournament/platform.h"
#include "tournament/referee.h"

typedef struct wt_task {
    wt_fixture fixture;
    wt_digest id;
    wt_film_def film; // Its path is "" for none.
} wt_task;

typedef struct wt_crew_def {
    uint32_t workers;          // With 0 this process plays, and a crash ends the run.
    double time_limit;         // For one match in a worker, in real seconds.
    const wt_cluster *cluster; // Or NULL. Its ranks have been briefed, and record nothing.
} wt_crew_def;

typedef struct wt_seat {
    bool is_busy;
    bool has_outcome;
    bool is_second_try;
    double deadline;
    wt_task task;
    wt_match_outcome outcome;
} wt_seat;

// It must stay where it was opened.
typedef struct wt_crew {
    wt_crew_def def;
    wt_referee referee;
    wt_seat *seats; // Those here, then one for each other rank.
    uint32_t seat_count;
    uint32_t local_count;
    uint32_t busy_count;
    wt_process processes[WT_MOST_PROCESSES];
} wt_crew;

// It refuses a tournament of another rules version. Close it whether or not it opens.
wits_status wt_crew_open(wt_crew *crew, const wt_tournament *tournament, wt_crew_def def);
void wt_crew_close(wt_crew *crew);

static inline bool wt_crew_is_full(const wt_crew *crew) {
    return crew->busy_count == crew->seat_count;
}

bool wt_crew_is_playing(const wt_crew *crew, const wt_digest *id);

// It must not be full.
void wt_crew_give(wt_crew *crew, const wt_task *task);

// Waits for any task that was given. Gives false if there is none.
bool wt_crew_collect(wt_crew *crew, wt_task *task, wt_match_outcome *outcome);

#endif
