// Races `wits plan` against Fast Downward, each as a whole process, on the tasks that a folder's
// index.tsv lists: a domain and a problem in the first two columns of each line after the first.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/compiler.h"
#include "measure.h"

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

// A status from `least_proof` to `most_proof` says that there is no plan.
static result run(const char *const *arguments, const char *cost_label, int least_proof,
                  int most_proof) {
    int ends[2];
    pid_t child = pipe(ends) == 0 ? fork() : -1;
    if (child == 0) {
        setrlimit(RLIMIT_CPU, &(struct rlimit){LIMIT_SECONDS, LIMIT_SECONDS});
        dup2(ends[1], STDOUT_FILENO);
        dup2(ends[1], STDERR_FILENO);
        execv(arguments[0], (char *const *)arguments);
        _exit(127);
    }
    FILE *output = child > 0 && close(ends[1]) == 0 ? fdopen(ends[0], "r") : NULL;
    result found = {.cost = -1};
    for (char line[1024]; output && fgets(line, sizeof line, output);) {
        const char *label = strstr(line, cost_label);
        found.cost = label ? strtod(label + strlen(cost_label), NULL) : found.cost;
    }
    int ending;
    struct rusage usage;
    if (!output || wait4(child, &ending, 0, &usage) != child ||
        (WIFEXITED(ending) && WEXITSTATUS(ending) == 127)) {
        fprintf(stderr, "%s could not be run\n", arguments[0]);
        exit(EXIT_FAILURE);
    }
    fclose(output);
    int status = WIFEXITED(ending) ? WEXITSTATUS(ending) : -1;
    found.cpu = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
    found.megabytes = (double)usage.ru_maxrss / 1024;
    found.solved = found.cpu <= LIMIT_SECONDS &&
                   (status == 0 || (status >= least_proof && status <= most_proof));
    return found;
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
