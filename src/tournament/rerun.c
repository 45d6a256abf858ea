// Plays stored matches again, which is how they come to be recorded.
#include "tournament/reports.h"

static wits_status check_one(const wt_contest *contest) {
    wits_log log = contest->tournament->log;
    wt_task task;
    wt_match_outcome outcome;
    wt_match_outcome stored;
    wt_crew_collect(contest->crew, &task, &outcome);
    if (outcome.failure[0]) {
        return WT_REFUSE(log, NULL, "void-match", "match %.12s could not be played again: %s",
                         task.id.hex, outcome.failure);
    }
    wits_status status = wt_store_find(contest->store, &task.id, &stored);
    if (status == WITS_OK && !stored.failure[0] &&
        (outcome.hash != stored.hash || outcome.winner != stored.winner)) {
        return WT_REFUSE(log, contest->store->path, "not-reproduced",
                         "match %.12s went otherwise than this database says", task.id.hex);
    }
    return status;
}

wits_status wt_rerun_start(const wt_contest *contest, const wt_meeting *meeting,
                           const wt_film_def *film) {
    wits_status status = wt_crew_is_full(contest->crew) ? check_one(contest) : WITS_OK;
    wt_task task = {.fixture = meeting->fixture, .id = meeting->id};
    if (film) {
        task.film = *film;
    }
    if (status == WITS_OK) {
        wt_crew_give(contest->crew, &task);
    }
    return status;
}

wits_status wt_rerun_finish(const wt_contest *contest) {
    wits_status status = WITS_OK;
    while (contest->crew->busy_count) {
        wits_status checked = check_one(contest);
        status = status == WITS_OK ? checked : status;
    }
    return status;
}

wits_status wt_rerun(const wt_contest *contest, const wt_meeting *meeting,
                     const wt_film_def *film) {
    wits_status status = wt_rerun_start(contest, meeting, film);
    return status == WITS_OK ? wt_rerun_finish(contest) : status;
}
