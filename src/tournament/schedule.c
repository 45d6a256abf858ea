#include "tournament/schedule.h"

#include "toolkit/system.h"

// Goes through the matches of some pairings, so that no list of them is ever made.
typedef struct cursor {
    const wt_contest *contest;
    const wt_pairing *pairings;
    uint32_t left;
    wt_pairing pairing;
    uint32_t index;
    uint64_t seen; // Of this shard.
    wits_status status;
} cursor;

static bool advance_pairing(cursor *self) {
    if (!self->pairings) {
        return wt_next_pairing(self->contest->tournament, &self->pairing);
    }
    if (!self->left) {
        return false;
    }
    self->pairing = self->pairings[--self->left];
    return true;
}

static bool next_pending(cursor *self, wt_task *task) {
    const wt_tournament *tournament = self->contest->tournament;
    while (self->status == WITS_OK && (self->index || advance_pairing(self))) {
        task->fixture = wt_pairing_fixture(tournament, self->pairing, self->index);
        task->id = wt_fixture_id(tournament, &task->fixture);
        self->index = (self->index + 1) % wt_matches_in_pairing(tournament);
        if (wt_is_in_shard(tournament, &task->id)) {
            wt_match_outcome outcome;
            wits_status status = wt_store_find(self->contest->store, &task->id, &outcome);
            self->seen++;
            if (status == WITS_ERROR_NOT_FOUND || (status == WITS_OK && outcome.failure[0])) {
                return true;
            }
            self->status = status;
        }
    }
    return false;
}

static uint64_t count_pending(cursor *self) {
    uint64_t count = 0;
    for (wt_task task; next_pending(self, &task);) {
        count++;
    }
    return count;
}

wits_status wt_contest_count(const wt_contest *contest, uint64_t *total, uint64_t *pending) {
    cursor all = {.contest = contest};
    *pending = count_pending(&all);
    *total = all.seen;
    return all.status;
}

static wits_status keep(wt_contest *contest, const wt_task *task, const wt_match_outcome *outcome) {
    const wt_competitor *all = contest->tournament->competitors.items;
    if (outcome->failure[0]) {
        wt_report_file(contest->tournament->log, WITS_WARNING, NULL, "void-match",
                       "match %.12s, %s against %s, is void: %s", task->id.hex,
                       all[task->fixture.competitors[0]].name,
                       all[task->fixture.competitors[1]].name, outcome->failure);
    }
    contest->played++;
    return wt_store_put(contest->store, contest->tournament, &task->fixture, outcome);
}

wits_status wt_contest_play(wt_contest *contest, const char *stage, const wt_pairing *pairings,
                            uint32_t count) {
    wt_crew *crew = contest->crew;
    cursor self = {.contest = contest, .pairings = pairings, .left = count};
    cursor ahead = self;
    uint64_t total = crew ? count_pending(&ahead) : 0;
    if (!total || ahead.status != WITS_OK) {
        return ahead.status;
    }
    double start = wt_system_seconds();
    wt_task task = {0};
    wt_match_outcome outcome;
    bool has_more = true;
    for (uint64_t done = 0; self.status == WITS_OK; done++) {
        while (has_more && !wt_crew_is_full(crew) && (has_more = next_pending(&self, &task))) {
            // Entries with the same content share their matches.
            if (!wt_crew_is_playing(crew, &task.id)) {
                wt_crew_give(crew, &task);
            }
        }
        if (contest->progress && done < total) {
            contest->progress(stage, done, total, wt_system_seconds() - start);
        }
        if (self.status != WITS_OK || !wt_crew_collect(crew, &task, &outcome)) {
            break;
        }
        self.status = keep(contest, &task, &outcome);
    }
    if (contest->progress) {
        contest->progress(stage, total, total, wt_system_seconds() - start);
    }
    return self.status;
}

wits_status wt_contest_meeting(const wt_contest *contest, wt_pairing pairing, uint32_t index,
                               wt_meeting *meeting) {
    meeting->pairing = pairing;
    meeting->fixture = wt_pairing_fixture(contest->tournament, pairing, index);
    meeting->id = wt_fixture_id(contest->tournament, &meeting->fixture);
    meeting->side = index % 2;
    wits_status status = wt_store_find(contest->store, &meeting->id, &meeting->outcome);
    meeting->is_unplayed = status != WITS_OK;
    if (meeting->is_unplayed) {
        wt_void_outcome(&meeting->outcome, "it has not been played");
    }
    return status == WITS_ERROR_NOT_FOUND ? WITS_OK : status;
}
