// How fast JGOMAS's own stock agents play capture the flag, on one core and not recorded, and how
// their matches compare with JGOMAS's. The time includes loading the map and the brains.
// Usage: bench_ctf JGOMAS [SEEDS], where JGOMAS is the folder that holds bin/mas and bin/data.
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include <wits/arena.h>

#include "measure.h"

enum {
    USUAL_SEEDS = 100,
    MOST_SEEDS = 1000,
    SEEDS_PER_BATTLE = 20, // The large matches take fewer seeds.
    LONGEST_PATH = 4096
};

typedef struct series {
    wits_runtime *runtime;
    const char *jgomas;
    const char *library; // NULL for the one beside the agents.
    unsigned troops;     // On each side.
    unsigned seeds;
} series;

typedef struct outcome {
    double speed; // Simulated seconds for each second of CPU time.
    double allied_wins;
    double median_seconds;
} outcome;

static void show_errors(void *context, const wits_diagnostic *diagnostic) {
    (void)context;
    if (diagnostic->severity == WITS_ERROR) {
        fprintf(stderr, "%s:%u: %s\n", diagnostic->path ? diagnostic->path : "", diagnostic->line,
                diagnostic->message);
    }
}

static wits_match *play(series plan, uint64_t seed) {
    char team[LONGEST_PATH];
    char map[LONGEST_PATH];
    snprintf(team, sizeof team, "%s/bin/mas:%u", plan.jgomas, plan.troops);
    snprintf(map, sizeof map, "%s/bin/data/maps/map_04", plan.jgomas);
    wits_team_def teams[] = {{team, 0}, {team, 0}};
    wits_match_def def = wits_match_defaults();
    def.game = "ctf";
    def.map = map;
    def.teams = teams;
    def.team_count = 2;
    def.library = plan.library;
    def.seed = seed;
    def.log.report = show_errors;
    wits_match *match = NULL;
    require(wits_match_create(plan.runtime, &def, &match), "creating the match");
    while (!wits_match_finished(match)) {
        require(wits_match_step(match), "playing the match");
    }
    return match;
}

static outcome measure(series plan) {
    double lengths[MOST_SEEDS];
    double simulated = 0;
    unsigned allied_wins = 0;
    double start = cpu_seconds();
    for (unsigned i = 0; i < plan.seeds; i++) {
        wits_match *match = play(plan, i + 1);
        const wits_match_result *result = wits_match_standing(match);
        for (uint32_t troop = 0; troop < result->agent_count; troop++) {
            require(result->agents[troop].fault ? WITS_ERROR_INPUT : WITS_OK, "playing unfaulted");
        }
        allied_wins += result->winner == 0;
        simulated += lengths[i] = result->seconds;
        wits_match_destroy(match);
    }
    double speed = simulated / (cpu_seconds() - start);
    return (outcome){speed, 100.0 * allied_wins / plan.seeds, median(lengths, plan.seeds)};
}

static double peak_megabytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    return (double)usage.ru_maxrss / (1 << 20);
#else
    return (double)usage.ru_maxrss / (1 << 10);
#endif
}

static outcome report_small_matches(series plan, const char *whose, double target) {
    printf("3 v 3 on map_04 with %s jgomas.asl, over %u seeds\n", whose, plan.seeds);
    outcome small = measure(plan);
    report_at_least("speed", small.speed, "times real time", target);
    report_at_most("the process's peak memory", peak_megabytes(), "MB", 16);
    report_at_least("allied wins", small.allied_wins, "percent", 51);
    report_figure("median length; JGOMAS's is 213", small.median_seconds, "seconds");
    return small;
}

static void report_battles(series plan, const char *whose, outcome small) {
    plan.troops = 30;
    plan.seeds = (plan.seeds + SEEDS_PER_BATTLE - 1) / SEEDS_PER_BATTLE;
    printf("30 v 30 with %s jgomas.asl, over %u seeds\n", whose, plan.seeds);
    report_at_most("cost of a simulated second", small.speed / measure(plan).speed,
                   "times that of 3 v 3", 15);
}

int main(int argc, char **argv) {
    long seeds = argc > 2 ? strtol(argv[2], NULL, 10) : USUAL_SEEDS;
    if (argc < 2 || argc > 3 || seeds < 1 || seeds > MOST_SEEDS) {
        fprintf(stderr, "usage: bench_ctf JGOMAS [SEEDS], with from 1 to %d seeds\n", MOST_SEEDS);
        return 2;
    }
    size_t live_bytes = 0;
    series ours = {counting_runtime(&live_bytes), argv[1], "builtin", 3, (unsigned)seeds};
    series theirs = ours;
    theirs.library = NULL;
    outcome our_small = report_small_matches(ours, "the built-in", 1000);
    outcome their_small = report_small_matches(theirs, "their own", 200);
    report_battles(ours, "the built-in", our_small);
    report_battles(theirs, "their own", their_small);
    wits_runtime_destroy(ours.runtime);
    return 0;
}
