#include "tournament/reports.h"

json_t *wt_estimate_json(wt_estimate estimate) {
    return json_pack("{so so so}", "value", wt_json_rounded(estimate.value), "low",
                     wt_json_rounded(estimate.low), "high", wt_json_rounded(estimate.high));
}

static json_t *name_json(const wt_tournament *tournament, uint32_t competitor) {
    return wt_json_text(competitor == WITS_NONE ? NULL
                                                : tournament->competitors.items[competitor].name);
}

static json_t *tally_json(const wt_tally *tally) {
    return json_pack("{sI sI sI}", "wins", (json_int_t)tally->wins, "draws",
                     (json_int_t)tally->draws, "losses", (json_int_t)tally->losses);
}

// Its row of the win matrix.
static json_t *opponents_json(const wt_standings *standings, uint32_t own) {
    json_t *all = json_array();
    for (uint32_t i = 0; i < standings->count; i++) {
        const wt_placing *other = &standings->placings[i];
        const wt_tally *tally = wt_head_to_head(standings, own, other->competitor);
        if (wt_tally_matches(tally)) {
            json_t *json = json_pack("{ss}", "name", other->team->name);
            json_object_update_new(json, tally_json(tally));
            all = wt_json_append(all, json);
        }
    }
    return all;
}

static json_t *placing_json(const wt_standings *standings, const wt_placing *placing) {
    const wt_tournament *tournament = standings->tournament;
    const wt_competitor *team = placing->team;
    json_t *students = json_array();
    for (uint32_t i = 0; i < tournament->students.count; i++) {
        if (tournament->students.items[i].competitor == placing->competitor) {
            students = wt_json_append(students, json_string(tournament->students.items[i].id));
        }
    }
    bool has_marks = tournament->rubric.count && !team->is_staff;
    return json_pack(
        "{so ss ss? ss? so so so sI sI sI sI sI ss? ss? so so}", "rank",
        placing->rank ? json_integer(placing->rank) : json_null(), "name", team->name, "pseudonym",
        placing->pseudonym == team->name ? NULL : placing->pseudonym, "source",
        team->source[0] ? team->source : NULL, "students", students, "rating",
        placing->is_rated ? wt_estimate_json(placing->rating) : json_null(), "share",
        wt_estimate_json(placing->share), "wins", (json_int_t)placing->total.wins, "draws",
        (json_int_t)placing->total.draws, "losses", (json_int_t)placing->total.losses, "distinct",
        (json_int_t)placing->total.distinct, "forfeits", (json_int_t)placing->forfeit_count,
        "forfeit", placing->forfeit, "forfeit_kind", placing->forfeit_kind, "marks",
        has_marks ? wt_json_rounded(placing->marks) : json_null(), "opponents",
        opponents_json(standings, placing->competitor));
}

static json_t *knockout_json(const wt_standings *standings) {
    const wt_tournament *tournament = standings->tournament;
    json_t *ties = json_array();
    for (uint32_t i = 0; i < standings->tie_count; i++) {
        const wt_tie *tie = &standings->ties[i];
        json_t *json =
            json_pack("{ss s[oo] so ss?}", "round", wt_round_name(standings, tie->pairing.round),
                      "teams", name_json(tournament, tie->pairing.competitors[0]),
                      name_json(tournament, tie->pairing.competitors[1]), "winner",
                      name_json(tournament, tie->winner), "decided_by", tie->decided_by);
        json_object_update_new(json, tally_json(&tie->tally));
        ties = wt_json_append(ties, json);
    }
    return json_pack("{so so}", "champion", name_json(tournament, standings->champion), "ties",
                     ties);
}

json_t *wt_standings_json(const wt_standings *standings, uint64_t played) {
    const wt_tournament *tournament = standings->tournament;
    json_t *lists[2] = {json_array(), json_array()};
    json_t *maps = json_array();
    json_t *missing = json_array();
    for (uint32_t i = 0; i < standings->count; i++) {
        json_t **list = &lists[standings->placings[i].team->is_staff];
        *list = wt_json_append(*list, placing_json(standings, &standings->placings[i]));
    }
    for (uint32_t i = 0; i < tournament->maps.count; i++) {
        maps = wt_json_append(maps, json_string(tournament->maps.items[i].name));
    }
    for (uint32_t i = 0; i < tournament->students.count; i++) {
        const wt_student *student = &tournament->students.items[i];
        if (student->competitor == WITS_NONE) {
            missing = wt_json_append(missing, json_pack("{ss ss ss}", "id", student->id, "name",
                                                        student->name, "email", student->email));
        }
    }
    return json_pack(
        "{ss sI so sI sI sI sI sI sI so so so so so so}", "game", tournament->rules.game->name,
        "rules_version", (json_int_t)tournament->rules.version, "maps", maps, "seeds",
        (json_int_t)tournament->seed_count, "played_now", (json_int_t)played, "matches",
        (json_int_t)standings->match_count, "fought", (json_int_t)standings->fought_count,
        "distinct", (json_int_t)standings->distinct_count, "unfinished",
        (json_int_t)standings->unfinished_count, "first_side",
        standings->fought_count ? wt_estimate_json(standings->first_side) : json_null(),
        "most_marks",
        tournament->rubric.count ? wt_json_rounded(standings->most_marks) : json_null(),
        "standings", lists[0], "staff", lists[1], "missing", missing, "knockout",
        tournament->finalists ? knockout_json(standings) : json_null());
}

static json_t *text_or_null(const char *text) {
    return wt_json_text(text[0] ? text : NULL);
}

json_t *wt_meeting_json(const wt_tournament *tournament, const wt_meeting *meeting) {
    const wt_fixture *fixture = &meeting->fixture;
    const wt_match_outcome *outcome = &meeting->outcome;
    return json_pack("{ss s[oo] so so so s[ii] so so so s[oo] so}", "id", meeting->id.hex, "teams",
                     name_json(tournament, fixture->competitors[0]),
                     name_json(tournament, fixture->competitors[1]), "map",
                     wt_json_text(tournament->maps.items[fixture->map].name), "seed",
                     wt_json_seed(fixture->seed), "winner", wt_json_index(outcome->winner),
                     "scores", outcome->scores[0], outcome->scores[1], "seconds",
                     wt_json_rounded((double)outcome->steps / WITS_ARENA_RATE), "ending",
                     text_or_null(outcome->ending), "hash", wt_json_hash(outcome->hash), "forfeits",
                     text_or_null(outcome->forfeits[0].reason),
                     text_or_null(outcome->forfeits[1].reason), "void",
                     text_or_null(outcome->failure));
}
