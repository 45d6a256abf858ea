// The best entries play off, seeded so that the best two can meet only in the final.
#include "tournament/standings.h"

const char *wt_round_name(const wt_standings *standings, uint32_t round) {
    static const char *const names[] = {"final",        "semi-finals", "quarter-finals",
                                        "round of 16",  "round of 32", "round of 64",
                                        "round of 128", "round of 256"};
    _Static_assert(WT_MOST_FINALISTS == 1 << WT_COUNT(names), "each round needs a name");
    return names[standings->round_count - round];
}

// Fills `slots` with competitors, or WITS_NONE for a bye, and gives their number.
static uint32_t draw(wt_standings *standings, uint32_t *slots) {
    uint32_t finalists[WT_MOST_FINALISTS] = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < standings->count && count < standings->tournament->finalists; i++) {
        const wt_placing *placing = &standings->placings[i];
        finalists[count] = placing->competitor;
        count += placing->rank && placing->is_rated;
    }
    uint32_t size = 1;
    slots[0] = 0;
    for (; size < count; size *= 2, standings->round_count++) {
        for (size_t i = size; i-- > 0;) {
            slots[2 * i + 1] = 2 * size - 1 - slots[i];
            slots[2 * i] = slots[i];
        }
    }
    for (uint32_t i = 0; i < size; i++) {
        slots[i] = slots[i] < count ? finalists[slots[i]] : WITS_NONE;
    }
    return size;
}

static wits_status decide(wt_standings *standings, const wt_contest *contest, wt_tie *tie) {
    const uint32_t *pair = tie->pairing.competitors;
    uint32_t count = pair[1] == WITS_NONE ? 0 : wt_matches_in_pairing(standings->tournament);
    int64_t score_lead = 0;
    wits_status status = WITS_OK;
    for (uint32_t i = 0; status == WITS_OK && i < count; i++) {
        wt_meeting meeting;
        status = wt_contest_meeting(contest, tie->pairing, i, &meeting);
        const wt_match_outcome *outcome = &meeting.outcome;
        tie->tally.wins += outcome->winner == meeting.side;
        tie->tally.losses += outcome->winner == 1 - meeting.side;
        tie->tally.draws += outcome->winner == WITS_NONE && !outcome->failure[0];
        score_lead += (int64_t)outcome->scores[meeting.side] - outcome->scores[1 - meeting.side];
    }
    uint32_t unfinished = count - wt_tally_matches(&tie->tally);
    int64_t lead = (int64_t)tie->tally.wins - tie->tally.losses;
    standings->unfinished_count += unfinished;
    tie->decided_by = unfinished   ? NULL
                      : !count     ? "bye"
                      : lead       ? "wins"
                      : score_lead ? "score"
                                   : "standings";
    tie->winner = unfinished ? WITS_NONE : pair[(lead ? lead : score_lead) < 0];
    return status;
}

static wits_status hold_round(wt_standings *standings, wt_contest *contest, uint32_t round,
                              uint32_t *slots, uint32_t size) {
    wt_tie *ties = standings->ties + standings->tie_count;
    wt_pairing pairings[WT_MOST_FINALISTS / 2];
    uint32_t count = 0;
    for (size_t i = 0; i < size / 2; i++) {
        const uint32_t *pair = slots + 2 * i;
        bool is_bye = pair[1] == WITS_NONE;
        bool swaps = !is_bye && standings->places[pair[1]] < standings->places[pair[0]];
        ties[i].pairing = pairings[count] = (wt_pairing){{pair[swaps], pair[!swaps]}, round};
        count += !is_bye;
    }
    standings->tie_count += size / 2;
    wits_status status = wt_contest_play(contest, wt_round_name(standings, round), pairings, count);
    for (uint32_t i = 0; status == WITS_OK && i < size / 2; i++) {
        status = decide(standings, contest, &ties[i]);
        slots[i] = ties[i].winner;
    }
    return status;
}

wits_status wt_knockout_hold(wt_standings *standings, wt_contest *contest) {
    // Nobody goes through on results that may yet change.
    if (!standings->tournament->finalists || standings->unfinished_count) {
        return WITS_OK;
    }
    uint32_t slots[WT_MOST_FINALISTS] = {0};
    uint32_t size = draw(standings, slots);
    standings->ties = WT_NEW(&contest->tournament->region, wt_tie, size);
    wits_status status = standings->ties ? WITS_OK : WITS_ERROR_MEMORY;
    for (uint32_t round = 1; status == WITS_OK && size > 1 && !standings->unfinished_count;
         round++) {
        status = hold_round(standings, contest, round, slots, size);
        size /= 2;
    }
    standings->champion = standings->unfinished_count ? WITS_NONE : slots[0];
    return status;
}
