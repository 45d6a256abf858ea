// Races `wits plan` against Fast Downward, each as a whole process, on the tasks that a folder's
// index.tsv lists: a domain and a problem in the first two columns of each line after the first.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/compiler.h"
#include "measure.h"
#include "process.h"

enum {
    LIMIT_SECONDS = 20
};

typedef struct result {
    bool solved; // Or proved to have no plan.
    double cpu;
    double cost; // Below 0 without a plan.
    double megabytes;
} result;

// The ratios are sums of logarithms, over the tasks that both solve.
typedef struct score {
    unsigned tasks;
    unsigned ours;
    unsigned theirs;
    unsigned both;
    unsigned priced;
    unsigned slower;
    unsigned larger;
    double speed;
    double cost;
    double memory;
} score;

typedef struct price {
    const char *label;
    double cost;
} price;

static void look_for_cost(void *context, const char *line, double seconds) {
    (void)seconds;
    price *wanted = context;
    const char *label = strstr(line, wanted->label);
    wanted->cost = label ? strtod(label + strlen(wanted->label), NULL) : wanted->cost;
}

// A status from `least_proof` to `most_proof` says that there is no plan.
static result run(const char *const *arguments, const char *cost_label, int least_proof,
                  int most_proof) {
    price plan = {cost_label, -1};
    process_cost spent = run_process(
        (process_def){arguments, look_for_cost, &plan, .most_cpu_seconds = LIMIT_SECONDS});
    bool is_settled =
        spent.status == 0 || (spent.status >= least_proof && spent.status <= most_proof);
    return (result){is_settled && spent.cpu <= LIMIT_SECONDS, spent.cpu, plan.cost,
                    spent.megabytes};
}

static result run_downward(const char *program, const char *domain, const char *problem,
                           bool optimal) {
    const char *lama[] = {program, "--alias", "lama-first", domain, problem, NULL};
    const char *a_star[] = {program, domain, problem, "--search", "astar(lmcut())", NULL};
    result found = run(optimal ? a_star : lama, "Plan cost: ", 10, 12);
    remove("sas_plan");
    remove("output.sas");
    return found;
}

static void print_result(result found) {
    if (found.solved) {
        printf(" %8.3f s %6g %5.0f MB", found.cpu, found.cost, found.megabytes);
    } else {
        printf(" %26s", "-");
    }
}

static void add_up(score *total, result ours, result theirs) {
    total->tasks++;
    total->ours += ours.solved;
    total->theirs += theirs.solved;
    if (ours.solved && theirs.solved) {
        total->both++;
        total->speed += log(theirs.cpu / WT_MAX(ours.cpu, 1e-4));
        total->memory += log(ours.megabytes / theirs.megabytes);
        total->slower += theirs.cpu > 1 && ours.cpu >= theirs.cpu;
        total->larger += ours.megabytes > theirs.megabytes;
    }
    if (ours.cost > 0 && theirs.cost > 0) {
        total->priced++;
        total->cost += log(ours.cost / theirs.cost);
    }
}

static void report(const score *total, bool raced) {
    report_figure("tasks", total->tasks, "");
    report_figure("solved by Wits", total->ours, "");
    if (raced) {
        report_figure("solved by Fast Downward", total->theirs, "");
    }
    if (total->both && total->priced) {
        report_figure("speed on those both solve, geometric mean", exp(total->speed / total->both),
                      "times");
        report_figure("slower, where it takes over a second", total->slower, "tasks");
        report_figure("cost, geometric mean", exp(total->cost / total->priced), "times");
        report_figure("memory, geometric mean", exp(total->memory / total->both), "times");
        report_figure("more memory", total->larger, "tasks");
    }
}

int main(int argc, char **argv) {
    bool optimal = argc > 1 && strcmp(argv[argc - 1], "--optimal") == 0;
    argc -= optimal;
    char line[1024];
    char paths[2][2048];
    snprintf(paths[0], sizeof paths[0], "%s/index.tsv", argc > 2 ? argv[2] : "");
    FILE *index = argc == 3 || argc == 4 ? fopen(paths[0], "r") : NULL;
    if (!index) {
        fputs("usage: bench_planner_race WITS FOLDER [fast-downward.py] [--optimal]\n", stderr);
        return EXIT_FAILURE;
    }
    score total = {0};
    printf("%s%s, %d s each\n", argv[2], optimal ? ", optimal" : "", LIMIT_SECONDS);
    for (int number = 0; fgets(line, sizeof line, index); number++) {
        const char *domain = strtok(line, "\t\r\n");
        const char *problem = strtok(NULL, "\t\r\n");
        if (number == 0 || !problem) {
            continue;
        }
        snprintf(paths[0], sizeof paths[0], "%s/%s", argv[2], domain);
        snprintf(paths[1], sizeof paths[1], "%s/%s", argv[2], problem);
        const char *wits[] = {argv[1], "plan", paths[0], paths[1], optimal ? "--optimal" : NULL,
                              NULL};
        result ours = run(wits, "; cost = ", 3, 3);
        result theirs =
            argc == 4 ? run_downward(argv[3], paths[0], paths[1], optimal) : (result){0};
        printf("  %-52s", problem);
        print_result(ours);
        print_result(theirs);
        putchar('\n');
        fflush(stdout);
        add_up(&total, ours, theirs);
    }
    fclose(index);
    report(&total, argc == 4);
    return EXIT_SUCCESS;
}
