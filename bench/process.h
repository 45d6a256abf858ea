// Runs a program to its end, and measures it.
#ifndef BENCH_PROCESS_H
#define BENCH_PROCESS_H

typedef struct process_def {
    const char *const *arguments; // Ends in NULL.
    // Optional. It gets each line of the output and the errors, and the seconds since the start.
    void (*read_line)(void *context, const char *line, double seconds);
    void *context;
    // Past either the program is ended. 0 is no limit.
    unsigned most_cpu_seconds;
    unsigned most_wall_seconds;
} process_def;

typedef struct process_cost {
    int status; // -1 if a signal ended it.
    double wall;
    double cpu; // On all its threads, and with the children that it waited for.
    double megabytes;
} process_cost;

// Ends the benchmark if the program cannot be started.
process_cost run_process(process_def def);

#endif
