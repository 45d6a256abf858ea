#include "agentspeak_process.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "measure.h"

// A program that goes wrong in Jason waits for ever.
enum {
    MOST_SECONDS = 600
};

static double children_cpu_seconds(void) {
    struct rusage usage = {0};
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

// Returns what it writes to both streams.
static FILE *start(const char *const *arguments, pid_t *child) {
    int ends[2];
    *child = pipe(ends) == 0 ? fork() : -1;
    if (*child < 0) {
        return NULL;
    }
    if (*child == 0) {
        dup2(ends[1], STDOUT_FILENO);
        dup2(ends[1], STDERR_FILENO);
        close(ends[0]);
        close(ends[1]);
        alarm(MOST_SECONDS);
        execvp(arguments[0], (char *const *)arguments);
        perror(arguments[0]);
        _exit(127);
    }
    close(ends[1]);
    return fdopen(ends[0], "r");
}

static bool ends_in(const char *line, const char *end) {
    size_t length = strcspn(line, "\r\n");
    return length >= strlen(end) && memcmp(line + length - strlen(end), end, strlen(end)) == 0;
}

process_times time_process(const char *const *arguments, const char *line_end) {
    double cpu_before = children_cpu_seconds();
    double started = wall_seconds();
    pid_t child = 0;
    FILE *output = start(arguments, &child);
    if (!output) {
        perror(arguments[0]);
        exit(1);
    }
    process_times times = {0};
    bool seen = false;
    char line[1024] = "";
    while (fgets(line, sizeof line, output)) {
        if (!seen && ends_in(line, line_end)) {
            seen = true;
            times.to_line = wall_seconds() - started;
        }
    }
    fclose(output);
    int ending = 0;
    if (waitpid(child, &ending, 0) != child || ending != 0 || !seen) {
        fprintf(stderr, "%s did not print '%s' and succeed. Its last line was: %s\n", arguments[0],
                line_end, line);
        exit(1);
    }
    times.cpu = children_cpu_seconds() - cpu_before;
    return times;
}
