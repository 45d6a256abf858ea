// How many times faster than real time an 8-bot deathmatch plays, on one core and not recorded.
// Usage: bench_match [MAP...]. The time includes loading the map and the brains.
#include <stdio.h>

#include <wits/arena.h>

#include "measure.h"

enum {
    SEEDS = 5,
    TARGET = 5000
};

// Returns the simulated seconds for each second of CPU time.
static double play(wits_runtime *runtime, const char *map, uint64_t seed) {
    static const wits_team_def bots = {"easy:2,default:3,hard:3", 0};
    wits_match_def def = wits_match_defaults();
    def.game = "deathmatch";
    def.map = map;
    def.teams = &bots;
    def.team_count = 1;
    def.free_for_all = true;
    def.score_limit = WITS_NONE;
    def.seed = seed;
    double start = cpu_seconds();
    wits_match *match = NULL;
    require(wits_match_create(runtime, &def, &match), "creating the match");
    while (!wits_match_finished(match)) {
        require(wits_match_step(match), "playing the match");
    }
    double spent = cpu_seconds() - start;
    const wits_match_result *result = wits_match_standing(match);
    for (uint32_t i = 0; i < result->agent_count; i++) {
        require(result->agents[i].fault ? WITS_ERROR_INPUT : WITS_OK, "keeping all 8 bots in play");
    }
    double speed = result->seconds / spent;
    wits_match_destroy(match);
    return speed;
}

int main(int argc, char **argv) {
    size_t live_bytes = 0;
    wits_runtime *runtime = counting_runtime(&live_bytes);
    printf("Ten minutes of 8 stock bots, free for all; the median of %d seeds\n", SEEDS);
    const wits_game *game = wits_game_find("deathmatch");
    uint32_t count = argc > 1 ? (uint32_t)argc - 1 : game->map_count;
    for (uint32_t i = 0; i < count; i++) {
        const char *map = argc > 1 ? argv[i + 1] : game->maps[i].name;
        double speeds[SEEDS];
        for (uint64_t seed = 0; seed < SEEDS; seed++) {
            speeds[seed] = play(runtime, map, seed + 1);
        }
        report_at_least(map, median(speeds, SEEDS), "times real time", TARGET);
    }
    wits_runtime_destroy(runtime);
    return 0;
}
