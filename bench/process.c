#include "process.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "measure.h"

enum {
    CANNOT_START = 127
};

static void become(process_def def, const int ends[2]) {
    dup2(ends[1], STDOUT_FILENO);
    if (def.read_line) {
        dup2(ends[1], STDERR_FILENO);
    }
    close(ends[0]);
    close(ends[1]);
    if (def.most_cpu_seconds) {
        setrlimit(RLIMIT_CPU, &(struct rlimit){def.most_cpu_seconds, def.most_cpu_seconds});
    }
    alarm(def.most_wall_seconds);
    execvp(def.arguments[0], (char *const *)def.arguments);
    _exit(CANNOT_START);
}

static double seconds_of(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

process_cost run_process(process_def def) {
    double started = wall_seconds();
    int ends[2];
    pid_t child = pipe(ends) == 0 ? fork() : -1;
    if (child == 0) {
        become(def, ends);
    }
    FILE *output = child > 0 && close(ends[1]) == 0 ? fdopen(ends[0], "r") : NULL;
    for (char line[1024]; output && fgets(line, sizeof line, output);) {
        if (def.read_line) {
            def.read_line(def.context, line, wall_seconds() - started);
        }
    }
    int ending = 0;
    struct rusage usage = {0};
    if (!output || wait4(child, &ending, 0, &usage) != child ||
        (WIFEXITED(ending) && WEXITSTATUS(ending) == CANNOT_START)) {
        fprintf(stderr, "%s could not be run\n", def.arguments[0]);
        exit(EXIT_FAILURE);
    }
    fclose(output);
#ifdef __APPLE__
    usage.ru_maxrss /= 1024;
#endif
    return (process_cost){WIFEXITED(ending) ? WEXITSTATUS(ending) : -1, wall_seconds() - started,
                          seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime),
                          (double)usage.ru_maxrss / 1024};
}
