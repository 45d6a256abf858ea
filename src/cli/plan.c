// wits plan: solves a PDDL problem.
#include <math.h>

#include "base/diagnostic.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/plan_job.h"
#include "toolkit/system.h"

enum {
    OPTIMAL,
    ANYTIME,
    SEARCH,
    HEURISTIC,
    WEIGHT,
    TIME_LIMIT,
    MEMORY_LIMIT,
    STATS,
    GRAPH
};

enum {
    LARGEST_GRAPH = 2000
};

#define USUAL_ANYTIME_SECONDS 10

static const wt_option options[] = {
    [OPTIMAL] = {"--optimal", WT_OPTION_FLAG, NULL, "find a cheapest plan", 0, 0},
    [ANYTIME] = {"--anytime", WT_OPTION_FLAG, NULL,
                 "keep improving the plan until the time limit, by default 10 seconds", 0, 0},
    [SEARCH] = {"--search", WT_OPTION_TEXT, "NAME",
                "fast (the default), optimal, anytime, depth-first, breadth-first, best-first, "
                "a-star or weighted-a-star",
                0, 0},
    [HEURISTIC] = {"--heuristic", WT_OPTION_TEXT, "NAME",
                   "for the last three searches: blind, level, max, add, ff, landmarks or lm-cut",
                   0, 0},
    [WEIGHT] = {"--weight", WT_OPTION_NUMBER, "W", "for weighted-a-star; by default 2", 1, 1000},
    [TIME_LIMIT] = {"--time-limit", WT_OPTION_NUMBER, "SECONDS", "give up after this long", 0.001,
                    1e9},
    [MEMORY_LIMIT] = {"--memory-limit", WT_OPTION_NUMBER, "MB", "give up rather than use more",
                      0.01, 1e9},
    [STATS] = {"--stats", WT_OPTION_FLAG, NULL, "report the task's size and the search's effort", 0,
               0},
    [GRAPH] = {"--graph", WT_OPTION_FLAG, NULL,
               "print the planning graph of a small task as DOT, in place of a plan", 0, 0},
};

static wt_exit read_search(const wt_cli *cli, wits_search_def *def) {
    const wt_option_value *given = cli->options;
    if (given[OPTIMAL].given + given[ANYTIME].given + given[SEARCH].given > 1) {
        return wt_cli_misuse(cli->command, "give only one of --optimal, --anytime and --search");
    }
    int method = given[SEARCH].given
                     ? wt_cli_choose(cli, "search", given[SEARCH].text, wt_search_names)
                 : given[OPTIMAL].given   ? WITS_SEARCH_OPTIMAL
                 : given[ANYTIME].given   ? WITS_SEARCH_ANYTIME
                 : given[WEIGHT].given    ? WITS_SEARCH_WEIGHTED_A_STAR
                 : given[HEURISTIC].given ? WITS_SEARCH_BEST_FIRST
                                          : WITS_SEARCH_FAST;
    int heuristic = given[HEURISTIC].given
                        ? wt_cli_choose(cli, "heuristic", given[HEURISTIC].text, wt_heuristic_names)
                        : 0;
    if (method < 0 || heuristic < 0) {
        return WT_EXIT_USAGE;
    }
    if (given[HEURISTIC].given && method < WITS_SEARCH_BEST_FIRST) {
        return wt_cli_misuse(cli->command,
                             "--heuristic is for best-first, a-star and weighted-a-star search");
    }
    if (given[WEIGHT].given && method != WITS_SEARCH_WEIGHTED_A_STAR) {
        return wt_cli_misuse(cli->command, "--weight is for weighted-a-star search");
    }
    if (given[GRAPH].given && cli->json) {
        return wt_cli_misuse(cli->command, "give --graph or --json, not both");
    }
    def->method = (wits_search_method)method;
    def->heuristic = (wits_heuristic)(heuristic + given[HEURISTIC].given);
    def->weight = wt_cli_number(cli, WEIGHT, def->weight);
    return WT_EXIT_OK;
}

static bool has_time(void *context) {
    wt_plan_show_progress(context);
    return wt_plan_seconds(context) < ((wt_plan_job *)context)->time_limit;
}

static wits_status run_search(wt_plan_job *job) {
    wits_status status = wits_search_create(job->task, &job->search);
    if (status == WITS_OK) {
        status = wits_search_start(job->search, &job->def);
    }
    for (uint64_t budget = 1; status == WITS_OK;) {
        wits_search_outcome outcome;
        status = wt_search_briefly(job->search, &budget, &outcome);
        if (outcome == WITS_SEARCH_FOUND || outcome == WITS_SEARCH_NO_PLAN) {
            break;
        }
        if (outcome == WITS_SEARCH_IMPROVED) {
            wt_plan_show_improvement(job);
        }
        status = status == WITS_OK && !has_time(job) ? WITS_ERROR_LIMIT : status;
    }
    return status;
}

static wits_status ground(wt_plan_job *job, wits_runtime *runtime) {
    const wt_cli *cli = job->cli;
    wits_status status =
        wt_pddl_files_load(&job->files, runtime, cli->operands[0], cli->operands[1]);
    job->read_seconds = wt_plan_seconds(job);
    if (status == WITS_OK) {
        wits_task_def def = wits_task_defaults();
        def.proceed = has_time;
        def.context = job;
        status = wits_task_create(job->files.problem, &def, &job->task);
    }
    job->ground_seconds = wt_plan_seconds(job);
    return status;
}

static wt_exit draw_graph(const wt_plan_job *job) {
    wits_status status =
        wits_task_export_dot(job->task, NULL, LARGEST_GRAPH, wt_stream_sink(stdout));
    if (status != WITS_ERROR_LIMIT) {
        return wt_cli_exit(job->cli, status);
    }
    wt_report_file(job->cli->log, WITS_ERROR, job->cli->operands[1], "graph-too-large",
                   "the planning graph has over %d nodes; try a problem with fewer objects",
                   LARGEST_GRAPH);
    return WT_EXIT_LIMIT;
}

static wt_exit solve(wt_plan_job *job) {
    wits_runtime_def def = wits_runtime_defaults();
    def.allocator = wt_capped_allocator(&job->memory);
    def.log = job->cli->log;
    wits_runtime *runtime = NULL;
    wits_status status = wits_runtime_create(&def, &runtime);
    bool graph = job->cli->options[GRAPH].given;
    status = status == WITS_OK ? ground(job, runtime) : status;
    status = status == WITS_OK && !graph ? run_search(job) : status;
    wt_plan_hide_progress(job);
    job->limit = status == WITS_ERROR_LIMIT    ? "time"
                 : status == WITS_ERROR_MEMORY ? "memory"
                                               : NULL;
    wt_exit result = status == WITS_OK && graph        ? draw_graph(job)
                     : status == WITS_OK || job->limit ? wt_plan_report(job)
                                                       : wt_cli_exit(job->cli, status);
    wits_search_destroy(job->search);
    wits_task_destroy(job->task);
    wt_pddl_files_close(&job->files);
    wits_runtime_destroy(runtime);
    return result;
}

static wt_exit plan(wt_cli *cli) {
    const wt_option_value *given = cli->options;
    wt_plan_job job = {.cli = cli,
                       .def = wits_search_defaults(),
                       .show_stats = given[STATS].given,
                       .memory.limit = SIZE_MAX,
                       .began = wt_system_seconds(),
                       .progress_due = 1};
    wt_exit result = read_search(cli, &job.def);
    job.time_limit = given[TIME_LIMIT].given                 ? given[TIME_LIMIT].number
                     : job.def.method == WITS_SEARCH_ANYTIME ? USUAL_ANYTIME_SECONDS
                                                             : HUGE_VAL;
    double bytes = given[MEMORY_LIMIT].number * (1 << 20);
    if (given[MEMORY_LIMIT].given && bytes < (double)SIZE_MAX) {
        job.memory.limit = (size_t)bytes;
    }
    return result == WT_EXIT_OK ? solve(&job) : result;
}

const wt_command wt_plan_command = {
    .name = "plan",
    .summary = "solve a PDDL problem",
    .usage = "DOMAIN PROBLEM",
    .description =
        "Prints a plan, one action a line, and then its cost. If there is none it says "
        "why, with status 3. A limit that is reached before any plan is found gives "
        "status 4. DOMAIN is a file, or one of the built-in blocks, sokoban and shooter.",
    .examples = "wits plan domain.pddl tower.pddl\n"
                "wits plan domain.pddl tower.pddl --optimal --time-limit 30 --stats\n"
                "wits plan domain.pddl tower.pddl --search a-star --heuristic max\n"
                "wits plan domain.pddl tower.pddl --graph | dot -Tsvg -o graph.svg",
    .options = options,
    .option_count = WT_COUNT(options),
    .least_operands = 2,
    .most_operands = 2,
    .run = plan,
};
