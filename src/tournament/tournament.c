#include "tournament/tournament.h"

#include "tournament/words.h"

void wt_tournament_open(wt_tournament *tournament, wits_runtime *runtime, wits_log log) {
    *tournament = (wt_tournament){
        .runtime = runtime, .log = log, .region = wt_region_make(&runtime->allocator)};
}

void wt_tournament_close(wt_tournament *tournament) {
    const wits_allocator *allocator = tournament->region.allocator;
    WT_FREE_ARRAY(allocator, &tournament->maps);
    WT_FREE_ARRAY(allocator, &tournament->competitors);
    WT_FREE_ARRAY(allocator, &tournament->students);
    WT_FREE_ARRAY(allocator, &tournament->rubric);
    wt_region_free(&tournament->region);
}

bool wt_next_pairing(const wt_tournament *tournament, wt_pairing *pairing) {
    const wt_competitor *all = tournament->competitors.items;
    uint32_t count = tournament->competitors.count;
    uint32_t *pair = pairing->competitors;
    while (pair[0] < count && !all[pair[0]].is_staff) {
        if (++pair[1] == count) {
            pair[1] = ++pair[0];
        } else if (tournament->is_round_robin || all[pair[1]].is_staff) {
            return true;
        }
    }
    return false;
}

uint32_t wt_matches_in_pairing(const wt_tournament *tournament) {
    return tournament->maps.count * tournament->seed_count * 2;
}

static uint64_t seed_at(const wt_tournament *tournament, uint64_t number) {
    if (!tournament->secret.hex[0]) {
        return number;
    }
    wt_digester digester = wt_digester_make();
    wt_digester_add_text(&digester, tournament->secret.hex);
    wt_digester_add_number(&digester, number);
    wt_digest digest = wt_digester_finish(&digester);
    return wt_digest_number(&digest);
}

wt_fixture wt_pairing_fixture(const wt_tournament *tournament, wt_pairing pairing, uint32_t index) {
    uint32_t side = index % 2;
    uint64_t earlier = (uint64_t)pairing.round * tournament->seed_count;
    return (wt_fixture){.competitors = {pairing.competitors[side], pairing.competitors[1 - side]},
                        .map = index / 2 % tournament->maps.count,
                        .seed =
                            seed_at(tournament, earlier + index / 2 / tournament->maps.count + 1)};
}

wt_digest wt_fixture_id(const wt_tournament *tournament, const wt_fixture *fixture) {
    wt_digester digester = wt_digester_make();
    wt_digester_add_text(&digester, tournament->rules.digest.hex);
    wt_digester_add_text(&digester, tournament->maps.items[fixture->map].kit->digest.hex);
    for (uint32_t side = 0; side < 2; side++) {
        const wt_kit *kit = tournament->competitors.items[fixture->competitors[side]].kit;
        wt_digester_add_text(&digester, kit->digest.hex);
    }
    wt_digester_add_number(&digester, fixture->seed);
    return wt_digester_finish(&digester);
}

bool wt_is_in_shard(const wt_tournament *tournament, const wt_digest *id) {
    return !tournament->shard ||
           wt_digest_number(id) % tournament->shard_count == tournament->shard - 1;
}

void wt_void_outcome(wt_match_outcome *outcome, const char *failure) {
    memset(outcome, 0, sizeof *outcome);
    outcome->winner = WITS_NONE;
    wt_copy_text(outcome->failure, sizeof outcome->failure, failure);
}
