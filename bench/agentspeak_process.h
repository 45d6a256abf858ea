// Runs a program to its end, and times it up to a line that it must print.
#ifndef BENCH_AGENTSPEAK_PROCESS_H
#define BENCH_AGENTSPEAK_PROCESS_H

typedef struct process_times {
    double cpu;     // Of the whole process, on all its threads.
    double to_line; // By the wall clock.
} process_times;

// `arguments` ends in NULL. Ends the benchmark unless the program succeeds, and some line of its
// output or its errors ends in `line_end`.
process_times time_process(const char *const *arguments, const char *line_end);

#endif
