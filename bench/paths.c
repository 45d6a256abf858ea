// Times Wits against A* on every scenario of the Moving AI maps in a folder, and compares lengths.
#include <glob.h>
#include <math.h>
#include <stdio.h>

#include "base/compiler.h"
#include "base/files.h"
#include "base/number.h"
#include "base/text.h"
#include "measure.h"
#include "paths_a_star.h"

// The two take turns at batches, so that a change in the machine's load falls on both.
enum {
    BATCH = 64
};

typedef struct tally {
    uint32_t scenarios;
    double wits_seconds;
    double a_star_seconds;
} tally;

typedef struct contest {
    const char *path; // Of the scenario file.
    const wits_grid *grid;
    wits_pathfinder *pathfinder;
    a_star *rival;
    tally times;
} contest;

static bool run_batch(contest *race, const wits_scenario *batch, uint32_t count) {
    double ours[BATCH];
    double theirs[BATCH];
    double start = cpu_seconds();
    for (uint32_t at = 0; at < count; at++) {
        wits_path path;
        wits_status status =
            wits_path_find(race->pathfinder, race->grid, batch[at].from, batch[at].to, &path);
        ours[at] = status == WITS_OK ? path.length : -1;
    }
    double middle = cpu_seconds();
    for (uint32_t at = 0; at < count; at++) {
        theirs[at] = a_star_length(race->rival, batch[at].from, batch[at].to);
    }
    race->times.a_star_seconds += cpu_seconds() - middle;
    race->times.wits_seconds += middle - start;
    race->times.scenarios += count;
    for (uint32_t at = 0; at < count; at++) {
        if (fabs(ours[at] - theirs[at]) > 1e-6) {
            fprintf(stderr, "%s:%u: Wits finds %f, but A* finds %f\n", race->path,
                    (unsigned)batch[at].line, ours[at], theirs[at]);
            return false;
        }
    }
    return true;
}

// Scenarios with no path are left out: Wits refuses them without a search, which would flatter it.
static bool run_scenarios(contest *race, const wits_scenarios *scenarios, uint32_t every) {
    uint32_t count = 0;
    const wits_scenario *list = wits_scenarios_list(scenarios, &count);
    wits_scenario batch[BATCH];
    uint32_t waiting = 0;
    for (uint32_t at = 0; at < count; at += every) {
        if (wits_grid_connected(race->grid, list[at].from, list[at].to)) {
            batch[waiting++] = list[at];
        }
        if (waiting == BATCH || count - at <= every) {
            if (!run_batch(race, batch, waiting)) {
                return false;
            }
            waiting = 0;
        }
    }
    return true;
}

static void print_row(const char *name, tally times) {
    double scale = 1e6 / WT_MAX(times.scenarios, 1);
    printf("%-24s %9u %10.1f %10.1f %7.1f\n", name, (unsigned)times.scenarios,
           times.wits_seconds * scale, times.a_star_seconds * scale,
           times.a_star_seconds / times.wits_seconds);
    fflush(stdout);
}

static bool run_map(wits_runtime *runtime, const char *path, uint32_t every, tally *total) {
    char scenario_path[WT_PATH_CAPACITY];
    snprintf(scenario_path, sizeof scenario_path, "%s.scen", path);
    wits_map_def def = wits_map_defaults();
    def.path = path;
    wits_map *map = NULL;
    wits_scenarios *scenarios = NULL;
    contest race = {.path = scenario_path};
    bool ok = wits_map_load(runtime, &def, &map) == WITS_OK &&
              wits_scenarios_load(map, scenario_path, &scenarios) == WITS_OK &&
              wits_pathfinder_create(runtime, &race.pathfinder) == WITS_OK;
    if (ok) {
        race.grid = wits_map_grid(map);
        race.rival = a_star_create(race.grid);
        ok = race.rival && run_scenarios(&race, scenarios, every);
    }
    if (ok) {
        print_row(wt_path_name(path), race.times);
        total->scenarios += race.times.scenarios;
        total->wits_seconds += race.times.wits_seconds;
        total->a_star_seconds += race.times.a_star_seconds;
    }
    a_star_destroy(race.rival);
    wits_pathfinder_destroy(race.pathfinder);
    wits_scenarios_destroy(scenarios);
    wits_map_destroy(map);
    return ok;
}

static bool run_maps(const glob_t *maps, uint32_t every) {
    wits_runtime_def def = wits_runtime_defaults();
    def.log = wits_log_to_stream(stderr);
    wits_runtime *runtime = NULL;
    bool ok = wits_runtime_create(&def, &runtime) == WITS_OK;
    printf("%-24s %9s %10s %10s %7s\n", "CPU time a path", "scenarios", "Wits us", "A* us",
           "ratio");
    tally total = {0};
    for (size_t at = 0; ok && at < maps->gl_pathc; at++) {
        ok = run_map(runtime, maps->gl_pathv[at], every, &total);
    }
    if (ok) {
        print_row("all (target 20)", total);
    }
    wits_runtime_destroy(runtime);
    return ok;
}

int main(int argc, char **argv) {
    int64_t every = 1;
    if (argc < 2 || argc > 3 ||
        (argc == 3 && !wt_parse_integer(argv[2], strlen(argv[2]), &every)) || every < 1 ||
        every > INT32_MAX) {
        fputs("usage: bench_paths FOLDER [N]\n"
              "FOLDER holds NAME.map and NAME.map.scen files. With N, only every Nth scenario "
              "runs.\n",
              stderr);
        return 2;
    }
    char pattern[WT_PATH_CAPACITY];
    snprintf(pattern, sizeof pattern, "%s/*.map", argv[1]);
    glob_t maps;
    if (glob(pattern, 0, NULL, &maps) != 0) {
        fprintf(stderr, "there is no .map file in %s\n", argv[1]);
        return 1;
    }
    bool ok = run_maps(&maps, (uint32_t)every);
    globfree(&maps);
    return ok ? 0 : 1;
}
