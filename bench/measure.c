#include "measure.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

double cpu_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

double wall_seconds(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static int by_size(const void *a, const void *b) {
    double left = *(const double *)a;
    double right = *(const double *)b;
    return (left > right) - (left < right);
}

double median(double *samples, size_t count) {
    qsort(samples, count, sizeof *samples, by_size);
    return samples[count / 2];
}

void require(wits_status status, const char *doing) {
    if (status != WITS_OK) {
        fprintf(stderr, "%s: %s\n", doing, wits_status_text(status));
        exit(1);
    }
}

static void *counting_resize(void *context, void *block, size_t old_size, size_t new_size) {
    *(size_t *)context += new_size - old_size;
    if (new_size == 0) {
        free(block);
        return NULL;
    }
    return realloc(block, new_size);
}

wits_runtime *counting_runtime(size_t *live_bytes) {
    wits_runtime_def def = wits_runtime_defaults();
    def.allocator = (wits_allocator){counting_resize, live_bytes};
    def.log = wits_log_to_stream(stderr);
    wits_runtime *runtime = NULL;
    require(wits_runtime_create(&def, &runtime), "creating the runtime");
    return runtime;
}

static void print_figure(const char *what, double figure, const char *unit) {
    printf("  %-46s %10.*f %s", what, figure < 10 ? 2 : figure < 100 ? 1 : 0, figure, unit);
}

void report_figure(const char *what, double figure, const char *unit) {
    print_figure(what, figure, unit);
    putchar('\n');
    fflush(stdout);
}

static void print_target(const char *bound, double target, bool met) {
    printf("  (target: %s %g, %s)\n", bound, target, met ? "met" : "MISSED");
    fflush(stdout);
}

void report_at_most(const char *what, double figure, const char *unit, double target) {
    print_figure(what, figure, unit);
    print_target("at most", target, figure <= target);
}

void report_at_least(const char *what, double figure, const char *unit, double target) {
    print_figure(what, figure, unit);
    print_target("at least", target, figure >= target);
}
