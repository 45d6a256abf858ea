// How many times faster than real time an 8-bot deathmatch plays, on one core and not recorded.
// Usage: bench_match [MAP...]. The time includes loading the map and the brains.
#include <stdio.h>
#include <time.h>

#include <wits/arena.h>

enum {
    ROUNDS = 5,
    TARGET = 5000
};

// Returns the simulated seconds for each second of CPU time, or 0 if the match went wrong.
static double play(wits_runtime *runtime, const char *map, uint64_t seed, uint32_t *kills) {
    static const wits_team_def bots = {"easy:2,default:3,hard:3", 0};
    wits_match_def def = wits_match_defaults();
    def.game = "deathmatch";
    def.map = map;
    def.teams = &bots;
    def.team_count = 1;
    def.free_for_all = true;
    def.score_limit = WITS_NONE;
    def.seed = seed;
    clock_t start = clock();
    wits_match *match = NULL;
    wits_status status = wits_match_create(runtime, &def, &match);
    while (status == WITS_OK && !wits_match_finished(match)) {
        status = wits_match_step(match);
    }
    double spent = (double)(clock() - start) / CLOCKS_PER_SEC;
    double speed = 0;
    if (status == WITS_OK) {
        const wits_match_result *result = wits_match_standing(match);
        speed = result->seconds / spent;
        for (uint32_t i = 0; i < result->agent_count; i++) {
            *kills += result->agents[i].kills;
            speed = result->agents[i].fault ? 0 : speed;
        }
    }
    wits_match_destroy(match);
    return speed;
}

static bool measure(wits_runtime *runtime, const char *map) {
    double speeds[ROUNDS];
    uint32_t kills = 0;
    for (int round = 0; round < ROUNDS; round++) {
        double speed = play(runtime, map, (uint64_t)round + 1, &kills);
        if (speed == 0) {
            return false;
        }
        int at = round;
        for (; at > 0 && speeds[at - 1] > speed; at--) {
            speeds[at] = speeds[at - 1];
        }
        speeds[at] = speed;
    }
    double median = speeds[ROUNDS / 2];
    printf("%-12s %7.0f times real time (target %d)  %5.2f us a step  %4u kills a match\n", map,
           median, TARGET, 1e6 / WITS_ARENA_RATE / median, kills / ROUNDS);
    return true;
}

int main(int argc, char **argv) {
    wits_runtime_def def = wits_runtime_defaults();
    def.log = wits_log_to_stream(stderr);
    wits_runtime *runtime = NULL;
    if (wits_runtime_create(&def, &runtime) != WITS_OK) {
        return 1;
    }
    printf("Ten minutes of 8 stock bots, free for all; the median of %d seeds\n", ROUNDS);
    const wits_game *game = wits_game_find("deathmatch");
    uint32_t count = argc > 1 ? (uint32_t)argc - 1 : game->map_count;
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++) {
        ok = measure(runtime, argc > 1 ? argv[i + 1] : game->maps[i].name);
    }
    wits_runtime_destroy(runtime);
    return ok ? 0 : 1;
}
