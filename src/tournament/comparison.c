#include "tournament/comparison.h"

#include <math.h>
#include <stdlib.h>

#include "base/hash.h"
#include "tournament/setup.h"

// One seed, played from both sides by both brains. Its matches are not independent of each other.
typedef struct trial {
    uint64_t course;
    double difference;
} trial;

static double points_of(const wt_meeting *meeting) {
    return meeting->outcome.winner == meeting->side        ? 1
           : wt_was_lost(&meeting->outcome, meeting->side) ? 0
                                                           : 0.5;
}

static wits_status compare_match(wt_comparison *comparison, const wt_contest *contest,
                                 uint32_t opponent, uint32_t index, trial *sum) {
    wt_meeting both[2];
    wits_status status = WITS_OK;
    for (uint32_t own = 0; own < 2; own++) {
        wits_status found =
            wt_contest_meeting(contest, (wt_pairing){{own, opponent}, 0}, index, &both[own]);
        status = status == WITS_OK ? found : status;
    }
    if (status != WITS_OK || both[0].outcome.failure[0] || both[1].outcome.failure[0]) {
        return status;
    }
    wt_flip flip = {opponent,
                    both[0].fixture.map,
                    both[0].fixture.seed,
                    both[0].side,
                    {points_of(&both[0]), points_of(&both[1])},
                    {both[0].id, both[1].id}};
    for (uint32_t own = 0; own < 2; own++) {
        comparison->shares[own] += flip.points[own];
        sum->course = wt_hash_add(sum->course, both[own].outcome.hash);
    }
    sum->difference += (flip.points[1] - flip.points[0]) / 2;
    comparison->pair_count++;
    bool flipped = flip.points[0] != flip.points[1];
    comparison->is_identical &= !flipped && both[0].outcome.hash == both[1].outcome.hash;
    return !flipped || WT_PUSH(contest->tournament->region.allocator, &comparison->flips, flip)
               ? WITS_OK
               : WITS_ERROR_MEMORY;
}

static int compare_courses(const void *a, const void *b) {
    uint64_t first = ((const trial *)a)->course;
    uint64_t second = ((const trial *)b)->course;
    return (first > second) - (first < second);
}

// Agresti and Min's interval: half a trial of each of the four kinds joins the real ones, so that a
// few that all agree do not pass for certainty. Only distinct trials count towards its size.
static void estimate(wt_comparison *comparison, trial *trials, uint32_t count) {
    qsort(trials, count, sizeof *trials, compare_courses);
    double squares = 0;
    for (uint32_t i = 0; i < count; i++) {
        comparison->distinct_count += i == 0 || trials[i].course != trials[i - 1].course;
        squares += trials[i].difference * trials[i].difference;
    }
    for (uint32_t own = 0; own < 2; own++) {
        comparison->shares[own] /= WT_MAX(comparison->pair_count, 1);
    }
    double difference = comparison->shares[1] - comparison->shares[0];
    double size = comparison->pair_count ? comparison->distinct_count : 0;
    double middle = difference * size / (size + 2);
    double variance = (squares / count * size + 1) / (size + 2) - middle * middle;
    double margin = WT_Z_95 * sqrt(variance / (size + 2));
    comparison->difference =
        (wt_estimate){difference, WT_MAX(middle - margin, -1), WT_MIN(middle + margin, 1)};
}

wits_status wt_compare(wt_comparison *comparison, const wt_contest *contest) {
    wt_tournament *tournament = contest->tournament;
    uint32_t per_opponent = wt_matches_in_pairing(tournament);
    size_t count = (size_t)(tournament->competitors.count - 2) * per_opponent / 2;
    trial *trials = WT_NEW(&tournament->region, trial, count);
    *comparison = (wt_comparison){.is_identical = true};
    wits_status status = trials ? WITS_OK : WITS_ERROR_MEMORY;
    for (size_t i = 0; status == WITS_OK && i < count * 2; i++) {
        status = compare_match(comparison, contest, 2 + (uint32_t)(i / per_opponent),
                               (uint32_t)(i % per_opponent), &trials[i / 2]);
    }
    if (status == WITS_OK) {
        comparison->is_identical &= comparison->pair_count > 0;
        estimate(comparison, trials, (uint32_t)count);
    }
    return status;
}

void wt_comparison_free(wt_comparison *comparison, const wits_allocator *allocator) {
    WT_FREE_ARRAY(allocator, &comparison->flips);
}

const char *wt_comparison_verdict(const wt_comparison *comparison) {
    const wt_estimate *difference = &comparison->difference;
    if (comparison->is_identical) {
        return "identical";
    }
    return difference->low > 0 ? "better" : difference->high < 0 ? "worse" : "too close to call";
}

static bool can_play(wits_runtime *runtime, const wits_game *game, const char *team) {
    wt_tournament_def def = {.game = game, .teams = (const char *[]){team, team}, .team_count = 2};
    wt_tournament attempt;
    wt_tournament_open(&attempt, runtime, wt_silent_log());
    bool loads = wt_tournament_set_up(&attempt, &def) == WITS_OK;
    wt_tournament_close(&attempt);
    return loads;
}

const wits_game *wt_game_for_both(wits_runtime *runtime, const char *const teams[2]) {
    const wits_game *found = NULL;
    int most = 0;
    // If an edit broke one, the other still tells the game in which to report the error.
    for (uint32_t i = 0; wits_game_at(i); i++) {
        const wits_game *game = wits_game_at(i);
        int count = can_play(runtime, game, teams[0]) + can_play(runtime, game, teams[1]);
        if (count >= most) {
            found = count > most ? game : NULL;
            most = count;
        }
    }
    return found;
}
