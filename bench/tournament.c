// What a tournament adds to its matches, how it scales, and how long a class takes to mark.
// Usage: bench_tournament WITS [SEEDS], from a folder for scratch. 20 seeds are 12,000 matches.
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include <wits/arena.h>

#include "measure.h"
#include "process.h"

#define DATABASE "bench-tournament.db"
#define CLASS "bench-class"

static process_cost run(const char *const *arguments) {
    remove(DATABASE);
    process_cost spent = run_process((process_def){.arguments = arguments});
    require(spent.status == 0 ? WITS_OK : WITS_ERROR_INPUT, "running the tournament");
    remove(DATABASE);
    return spent;
}

#define RUN(wits, ...)                                                                             \
    run((const char *[]){wits, "tournament", "--db", DATABASE, __VA_ARGS__, NULL})

static double play_bare(unsigned seeds) {
    wits_runtime *runtime = NULL;
    require(wits_runtime_create(NULL, &runtime), "creating the runtime");
    double start = cpu_seconds();
    for (unsigned i = 0; i < seeds * 2; i++) {
        wits_team_def teams[] = {{i % 2 ? "default" : "easy", 0}, {i % 2 ? "easy" : "default", 0}};
        wits_match_def def = wits_match_defaults();
        def.game = "ctf";
        def.teams = teams;
        def.team_count = 2;
        def.seed = i / 2 + 1;
        wits_match *match = NULL;
        require(wits_match_create(runtime, &def, &match), "creating a match");
        while (!wits_match_finished(match)) {
            require(wits_match_step(match), "playing a match");
        }
        wits_match_destroy(match);
    }
    wits_runtime_destroy(runtime);
    return cpu_seconds() - start;
}

// Entries that were all alike would share their matches.
static void write_class(void) {
    mkdir(CLASS, 0777);
    for (int i = 0; i < 100; i++) {
        char path[64];
        snprintf(path, sizeof path, CLASS "/s%d.asl", i);
        FILE *file = fopen(path, "w");
        require(file ? WITS_OK : WITS_ERROR_FILE, "writing an entry");
        fprintf(file, "author(%d).\n{ include(\"jgomas.asl\") }\n", i);
        fclose(file);
    }
}

int main(int argc, char **argv) {
    if (argc < 2 || argc > 3) {
        fputs("usage: bench_tournament WITS [SEEDS], where 0 seeds leave the class out\n", stderr);
        return 2;
    }
    const char *wits = argv[1];
    const char *seeds = argc > 2 ? argv[2] : "20";
    puts("A tournament of 40 ctf matches");
    double bare = play_bare(20);
    process_cost one = RUN(wits, "ctf", "easy", "default", "--seeds", "20", "--jobs", "1");
    process_cost two = RUN(wits, "ctf", "easy", "default", "--seeds", "20", "--jobs", "2");
    report_at_most("CPU time beyond the bare matches", 100 * (one.cpu / bare - 1), "percent", 5);
    report_at_least("two workers", one.wall / two.wall, "times one", 1.8);

    puts("Very short deathmatches");
    process_cost few =
        RUN(wits, "deathmatch", "easy", "default", "--minutes", "0.001", "--seeds", "10000");
    process_cost many =
        RUN(wits, "deathmatch", "easy", "default", "--minutes", "0.001", "--seeds", "50000");
    report_figure("peak memory over 20,000", few.megabytes, "MB");
    report_at_most("peak memory over 100,000", many.megabytes, "MB", few.megabytes + 2);

    if (strcmp(seeds, "0") != 0) {
        printf("100 ctf entries against three staff teams, on %s seeds and two workers\n", seeds);
        write_class();
        process_cost marking = RUN(wits, "ctf", CLASS, "--staff", "easy", "--staff", "default",
                                   "--staff", "hard", "--seeds", seeds, "--jobs", "2");
        report_at_most("time to mark", marking.wall / 60, "minutes", 1.5 * strtod(seeds, NULL));
        report_figure("CPU time", marking.cpu / 60, "minutes");
    }
    return 0;
}
