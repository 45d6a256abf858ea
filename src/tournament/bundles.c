// A private folder for each entry: its results, and replays of its losses with its own thoughts.

#include "replay/chunks.h"
#include "toolkit/system.h"
#include "tournament/publish.h"
#include "tournament/reports.h"
#include "tournament/words.h"

#define NOTES_SIGNATURE "Wits tournament"

typedef struct bundler {
    const wt_standings *standings;
    const wt_contest *contest;
    const wt_bundles_def *def;
    const wt_placing *placing;
    wt_region region;
    const char *folder;
    wt_buffer notes;
    WT_ARRAY(wt_pairing) pairings; // Each has the entry first.
    uint32_t loss_count;
} bundler;

static const char *opponent_name(const bundler *self, uint32_t competitor) {
    const wt_placing *placing = wt_placing_of(self->standings, competitor);
    return self->def->uses_pseudonyms ? placing->pseudonym : placing->team->name;
}

static void add_pairing(bundler *self, uint32_t opponent, uint32_t round, wt_tally tally) {
    const char *stage = round ? wt_round_name(self->standings, round) : "";
    wt_buffer_printf(&self->notes, "  won %3u  drew %3u  lost %3u  against %s%s%s\n", tally.wins,
                     tally.draws, tally.losses, opponent_name(self, opponent),
                     round ? ", in the " : "", stage);
    wt_pairing pairing = {{self->placing->competitor, opponent}, round};
    self->region.failed |= !WT_PUSH(self->region.allocator, &self->pairings, pairing);
}

// The knockout comes first, then the weakest opponents: those losses have the most to teach.
static void list_pairings(bundler *self) {
    const wt_standings *standings = self->standings;
    uint32_t own = self->placing->competitor;
    for (uint32_t i = standings->tie_count; i-- > 0;) {
        const wt_tie *tie = &standings->ties[i];
        const uint32_t *pair = tie->pairing.competitors;
        if (pair[0] == own && pair[1] != WITS_NONE) {
            add_pairing(self, pair[1], tie->pairing.round, tie->tally);
        } else if (pair[1] == own) {
            add_pairing(self, pair[0], tie->pairing.round,
                        (wt_tally){tie->tally.losses, tie->tally.draws, tie->tally.wins, 0});
        }
    }
    for (uint32_t place = standings->count; place-- > 0;) {
        uint32_t other = standings->placings[place].competitor;
        if (wt_tally_matches(wt_head_to_head(standings, own, other))) {
            add_pairing(self, other, 0, *wt_head_to_head(standings, own, other));
        }
    }
}

static wits_status add_loss(bundler *self, const wt_meeting *meeting) {
    const wt_tournament *tournament = self->standings->tournament;
    const char *own = self->placing->team->name;
    const char *other = opponent_name(self, meeting->pairing.competitors[1]);
    const char *path =
        wt_region_format(&self->region, "%s/lost-%u.replay", self->folder, ++self->loss_count);
    wt_buffer_printf(&self->notes,
                     "%s  lost-%u.replay  against %s on %s, as the %s side (%s); match %.12s\n",
                     self->loss_count == 1 ? "\nLost matches\n" : "", self->loss_count, other,
                     tournament->maps.items[meeting->fixture.map].name,
                     meeting->side ? "second" : "first", meeting->outcome.ending, meeting->id.hex);
    wt_film_def film;
    if (!wt_film_def_make(&film, path, meeting->side ? other : own, meeting->side ? own : other)) {
        return WT_REFUSE(tournament->log, self->folder, "long-path", "this path is too long");
    }
    film.reveals[meeting->side] = true;
    return wt_rerun_start(self->contest, meeting, &film);
}

// It takes the opponents in turn, so that a short bundle shows several.
static wits_status add_losses(bundler *self) {
    uint64_t count =
        (uint64_t)wt_matches_in_pairing(self->standings->tournament) * self->pairings.count;
    wits_status status = WITS_OK;
    for (uint64_t i = 0;
         status == WITS_OK && i < count && self->loss_count < self->def->most_losses; i++) {
        wt_meeting meeting;
        status = wt_contest_meeting(self->contest, self->pairings.items[i % self->pairings.count],
                                    (uint32_t)(i / self->pairings.count), &meeting);
        if (status == WITS_OK && wt_was_lost(&meeting.outcome, meeting.side) &&
            meeting.outcome.steps) {
            status = add_loss(self, &meeting);
        }
    }
    if (self->loss_count) {
        wt_buffer_add_string(&self->notes,
                             "\nEach holds your own source and thoughts, and nobody else's. Try:\n"
                             "  wits view lost-1.replay --summary\n"
                             "  wits why lost-1.replay --agent NAME --at SECONDS\n"
                             "  wits view lost-1.replay -o lost-1.html\n");
    }
    return status;
}

static void introduce(bundler *self) {
    const wt_placing *placing = self->placing;
    wt_buffer *notes = &self->notes;
    wt_buffer_printf(notes, NOTES_SIGNATURE " of %s\n\n%s is in place %u.\n",
                     self->standings->tournament->rules.game->name, placing->team->name,
                     placing->rank);
    if (self->def->uses_pseudonyms) {
        wt_buffer_printf(notes, "In what is published it is called %s.\n", placing->pseudonym);
    }
    if (self->standings->tournament->rubric.count) {
        wt_buffer_printf(notes, "It has %.2f of %g marks.\n", placing->marks,
                         self->standings->most_marks);
    }
    if (placing->forfeit) {
        wt_buffer_printf(notes, "It forfeited %u of %u matches: %s\n", placing->forfeit_count,
                         wt_tally_matches(&placing->total), placing->forfeit);
    }
    wt_buffer_add_string(notes, "\nResults\n");
}

static wits_status write_bundle(bundler *self) {
    wits_log log = self->standings->tournament->log;
    self->folder = wt_publish_path(&self->region, self->def->folder, self->placing->team->name);
    introduce(self);
    list_pairings(self);
    wits_status status = wt_region_status(&self->region);
    status = status == WITS_OK ? wt_publish_folder(self->folder, log) : status;
    status = status == WITS_OK ? add_losses(self) : status;
    if (status == WITS_OK) {
        wt_publish_sweep(wt_region_format(&self->region, "%s/lost-", self->folder),
                         self->loss_count + 1, ".replay", WT_REPLAY_SIGNATURE);
        status = wt_publish_file(wt_publish_path(&self->region, self->folder, "README.txt"),
                                 NOTES_SIGNATURE, &self->notes, log);
    }
    return status;
}

wits_status wt_write_bundles(const wt_standings *standings, const wt_contest *contest,
                             const wt_bundles_def *def) {
    const wits_allocator *allocator = standings->tournament->region.allocator;
    double start = wt_system_seconds();
    wits_status status = WITS_OK;
    for (uint32_t i = 0; status == WITS_OK && i < standings->count; i++) {
        bundler self = {standings,
                        contest,
                        def,
                        &standings->placings[i],
                        wt_region_make(allocator),
                        .notes = wt_buffer_make(allocator)};
        status = self.placing->team->is_staff ? WITS_OK : write_bundle(&self);
        WT_FREE_ARRAY(allocator, &self.pairings);
        wt_buffer_free(&self.notes);
        wt_region_free(&self.region);
        if (contest->progress) {
            contest->progress("bundles", status == WITS_OK ? i + 1 : standings->count,
                              standings->count, wt_system_seconds() - start);
        }
    }
    wits_status finished = wt_rerun_finish(contest);
    return status == WITS_OK ? finished : status;
}
