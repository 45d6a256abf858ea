#include "tournament/standings.h"

#include <math.h>
#include <stdlib.h>

#include "base/hash.h"
#include "base/text.h"
#include "tournament/setup.h"
#include "tournament/words.h"

typedef struct counter {
    wt_standings *standings; // Its placings are still in the order of the competitors.
    const wt_contest *contest;
    uint64_t *courses; // Of one pairing's matches.
    double first_side_points;
} counter;

static void note_forfeit(wt_placing *placing, const wt_forfeit *forfeit, wt_region *region) {
    if (!forfeit->kind[0] || placing->forfeit_count++) {
        return;
    }
    // A lone file plays under a plain name, and its author knows it by its own.
    const char *reason = forfeit->reason;
    const char *source = placing->team->source;
    const char *plain = wt_region_format(region, "bot%s:", wt_path_extension(source));
    const char *found = wits_engine_for_path(source) ? strstr(reason, plain) : NULL;
    if (found) {
        reason = wt_region_format(region, "%.*s%s:%s", (int)(found - reason), reason, source,
                                  found + strlen(plain));
    }
    placing->forfeit_kind = wt_region_format(region, "%s", forfeit->kind);
    placing->forfeit = wt_region_legible(region, reason, strlen(reason));
}

static void count_match(counter *self, const wt_meeting *meeting) {
    wt_standings *standings = self->standings;
    const wt_match_outcome *outcome = &meeting->outcome;
    for (uint32_t side = 0; side < 2; side++) {
        size_t own = meeting->fixture.competitors[side];
        wt_tally *tally =
            &standings->matrix[own * standings->count + meeting->fixture.competitors[1 - side]];
        ++*(outcome->winner == side      ? &tally->wins
            : wt_was_lost(outcome, side) ? &tally->losses
                                         : &tally->draws);
        note_forfeit(&standings->placings[own], &outcome->forfeits[side],
                     &self->contest->tournament->region);
    }
    if (wt_was_fought(outcome)) {
        standings->fought_count++;
        self->first_side_points += outcome->winner == 0 ? 1 : outcome->winner == 1 ? 0 : 0.5;
    }
}

static int compare_courses(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a;
    uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static bool are_copies(const wt_competitor *a, const wt_competitor *b) {
    return a->is_staff == b->is_staff && wt_digest_is(&a->kit->digest, &b->kit->digest);
}

// Copies, such as starters that were sent back untouched, share the matches of their original.
static bool repeats_a_pairing(const wt_tournament *tournament, wt_pairing pairing) {
    const wt_competitor *all = tournament->competitors.items;
    const uint32_t *pair = pairing.competitors;
    for (uint32_t side = 0; side < 2; side++) {
        for (uint32_t earlier = 0; earlier < pair[side]; earlier++) {
            if (earlier != pair[1 - side] && are_copies(&all[earlier], &all[pair[side]])) {
                return true;
            }
        }
    }
    return false;
}

static wits_status count_pairing(counter *self, wt_pairing pairing) {
    wt_standings *standings = self->standings;
    const wt_competitor *all = standings->tournament->competitors.items;
    bool is_mirror = are_copies(&all[pairing.competitors[0]], &all[pairing.competitors[1]]);
    bool is_repeat = repeats_a_pairing(standings->tournament, pairing);
    uint32_t count = 0;
    wits_status status = WITS_OK;
    for (uint32_t i = 0; status == WITS_OK && i < wt_matches_in_pairing(standings->tournament);
         i++) {
        wt_meeting meeting;
        status = wt_contest_meeting(self->contest, pairing, i, &meeting);
        standings->match_count++;
        if (meeting.outcome.failure[0]) {
            standings->unfinished_count++;
            standings->unplayed_count += meeting.is_unplayed;
            standings->placings[pairing.competitors[0]].void_count++;
            standings->placings[pairing.competitors[1]].void_count++;
        } else {
            count_match(self, &meeting);
            // The lowest bit says whether it was fought.
            uint64_t course =
                wt_hash_add(wt_hash_add(meeting.outcome.hash, is_mirror ? 0 : meeting.side),
                            meeting.fixture.map);
            self->courses[count++] = course << 1 | wt_was_fought(&meeting.outcome);
        }
    }
    qsort(self->courses, count, sizeof *self->courses, compare_courses);
    uint32_t distinct = 0;
    for (uint32_t i = 0; i < count; i++) {
        bool is_new = i == 0 || self->courses[i] != self->courses[i - 1];
        distinct += is_new;
        standings->distinct_count += is_new && !is_repeat && (self->courses[i] & 1);
    }
    for (uint32_t i = 0; i < 2; i++) {
        standings
            ->matrix[(size_t)pairing.competitors[i] * standings->count + pairing.competitors[1 - i]]
            .distinct = distinct;
    }
    return status;
}

double wt_marks_for(const wt_standings *standings, uint32_t competitor,
                    const wt_criterion *criterion) {
    double points = wt_tally_points(wt_head_to_head(standings, competitor, criterion->staff));
    return wt_criterion_marks(criterion, points / wt_matches_in_pairing(standings->tournament));
}

static void sum_up(const wt_standings *standings, wt_placing *placing) {
    const wt_tournament *tournament = standings->tournament;
    wt_tally *total = &placing->total;
    for (uint32_t other = 0; other < standings->count; other++) {
        const wt_tally *tally = wt_head_to_head(standings, placing->competitor, other);
        *total = (wt_tally){total->wins + tally->wins, total->draws + tally->draws,
                            total->losses + tally->losses, total->distinct + tally->distinct};
    }
    placing->share = wt_estimate_share(wt_tally_share(total), total->distinct);
    placing->is_rated = placing->forfeit_count < wt_tally_matches(total);
    for (uint32_t i = 0; i < tournament->rubric.count; i++) {
        placing->marks +=
            wt_marks_for(standings, placing->competitor, &tournament->rubric.items[i]);
    }
}

// Beating an entry that never plays shows nothing, so those are left out of the fit.
static wits_status rate(wt_standings *standings, const wits_allocator *allocator) {
    wt_region region = wt_region_make(allocator);
    uint32_t *rated = WT_NEW(&region, uint32_t, standings->count);
    wt_estimate *ratings = WT_NEW(&region, wt_estimate, standings->count);
    wt_tally *matrix = WT_NEW(&region, wt_tally, (size_t)standings->count * standings->count);
    wits_status status = rated && ratings && matrix ? WITS_OK : WITS_ERROR_MEMORY;
    uint32_t count = 0;
    for (uint32_t i = 0; status == WITS_OK && i < standings->count; i++) {
        rated[count] = i;
        count += standings->placings[i].is_rated;
    }
    for (size_t row = 0; row < count; row++) {
        for (size_t column = 0; column < count; column++) {
            matrix[row * count + column] = *wt_head_to_head(standings, rated[row], rated[column]);
        }
    }
    status = status == WITS_OK ? wt_rate(allocator, matrix, count, ratings) : status;
    for (uint32_t i = 0; status == WITS_OK && i < count; i++) {
        standings->placings[rated[i]].rating = ratings[i];
    }
    wt_region_free(&region);
    return status;
}

// Equal results give ratings that differ in their last bits.
static int compare_merit(const wt_placing *a, const wt_placing *b) {
    double lead =
        a->is_rated == b->is_rated ? a->rating.value - b->rating.value : a->is_rated - b->is_rated;
    return fabs(lead) < 1e-6 ? 0 : lead > 0 ? -1 : 1;
}

// Ties go by pseudonyms where there are any, as the order of the names would give those away.
static int compare_placings(const void *a, const void *b) {
    const wt_placing *first = a;
    const wt_placing *second = b;
    int order = compare_merit(first, second);
    order = order ? order : wt_compare_naturally(first->pseudonym, second->pseudonym);
    return order ? order : first->competitor < second->competitor ? -1 : 1;
}

static void rank(wt_standings *standings) {
    qsort(standings->placings, standings->count, sizeof *standings->placings, compare_placings);
    const wt_placing *above = NULL;
    uint32_t entries = 0;
    for (uint32_t i = 0; i < standings->count; i++) {
        wt_placing *placing = &standings->placings[i];
        standings->places[placing->competitor] = i;
        if (!placing->team->is_staff) {
            entries++;
            placing->rank = above && compare_merit(above, placing) == 0 ? above->rank : entries;
            above = placing;
        }
    }
}

static wits_status count_all(wt_standings *standings, const wt_contest *contest) {
    wt_tournament *tournament = contest->tournament;
    counter self = {standings, contest,
                    WT_NEW(&tournament->region, uint64_t, wt_matches_in_pairing(tournament)), 0};
    wits_status status = self.courses ? WITS_OK : WITS_ERROR_MEMORY;
    for (wt_pairing pairing = {0}; status == WITS_OK && wt_next_pairing(tournament, &pairing);) {
        status = count_pairing(&self, pairing);
    }
    standings->first_side =
        wt_estimate_share(self.first_side_points / (double)WT_MAX(standings->fought_count, 1),
                          (double)standings->distinct_count);
    for (uint32_t i = 0; i < standings->count; i++) {
        sum_up(standings, &standings->placings[i]);
    }
    for (uint32_t i = 0; i < tournament->rubric.count; i++) {
        standings->most_marks += tournament->rubric.items[i].marks;
    }
    return status;
}

wits_status wt_standings_make(wt_standings *standings, wt_contest *contest) {
    wt_tournament *tournament = contest->tournament;
    wt_region *region = &tournament->region;
    uint32_t count = tournament->competitors.count;
    *standings = (wt_standings){.tournament = tournament,
                                .count = count,
                                .placings = WT_NEW(region, wt_placing, count),
                                .places = WT_NEW(region, uint32_t, count),
                                .matrix = WT_NEW(region, wt_tally, (size_t)count * count),
                                .champion = WITS_NONE};
    if (!standings->placings || !standings->places || !standings->matrix) {
        return WITS_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < count; i++) {
        standings->placings[i] =
            (wt_placing){.team = &tournament->competitors.items[i], .competitor = i};
    }
    wt_give_pseudonyms(standings, region);
    wits_status status = wt_contest_play(contest, "matches", NULL, 0);
    status = status == WITS_OK ? count_all(standings, contest) : status;
    status = status == WITS_OK ? rate(standings, region->allocator) : status;
    if (status == WITS_OK) {
        rank(standings);
        status = wt_knockout_hold(standings, contest);
    }
    return status == WITS_OK ? wt_region_status(region) : status;
}

const char *wt_first_side_name(const wt_tournament *tournament) {
    return tournament->rules.troops ? "the allied side" : "the first side";
}

wits_status wt_each_meeting(const wt_standings *standings, const wt_contest *contest,
                            wits_status (*visit)(void *context, const wt_meeting *meeting),
                            void *context) {
    wits_status status = WITS_OK;
    wt_pairing early = {0};
    for (uint32_t tie = 0; status == WITS_OK;) {
        bool is_early = wt_next_pairing(standings->tournament, &early);
        if (!is_early && tie == standings->tie_count) {
            break;
        }
        wt_pairing pairing = is_early ? early : standings->ties[tie++].pairing;
        uint32_t count =
            pairing.competitors[1] == WITS_NONE ? 0 : wt_matches_in_pairing(standings->tournament);
        for (uint32_t i = 0; status == WITS_OK && i < count; i++) {
            wt_meeting meeting;
            status = wt_contest_meeting(contest, pairing, i, &meeting);
            status = status == WITS_OK ? visit(context, &meeting) : status;
        }
    }
    return status;
}
