// What the benchmarks share: clocks, medians, a runtime that counts its memory, and the report.
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include <wits/base.h>

double cpu_seconds(void);
double wall_seconds(void);

// Sorts the samples.
double median(double *samples, size_t count);

// Ends the program unless `status` is WITS_OK.
void require(wits_status status, const char *doing);

// A runtime that logs to standard error, and keeps `*live_bytes` up to date from one thread.
wits_runtime *counting_runtime(size_t *live_bytes);

void report_figure(const char *what, double figure, const char *unit);
void report_at_most(const char *what, double figure, const char *unit, double target);
void report_at_least(const char *what, double figure, const char *unit, double target);

#endif
