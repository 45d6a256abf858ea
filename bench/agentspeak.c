// AgentSpeak programs under `wits run` and, if its jar is given, under Jason.
// Usage: bench_agentspeak WITS FOLDER [JASON_JAR [JAVA]]. It writes two files where it is run.
//
// A steady rate is the difference in work over the difference in CPU time between two sizes, which
// leaves out start-up, warm-up and set-up. Every run must print the right answer.
#include <stdio.h>
#include <stdlib.h>

#include "agentspeak_floor.h"
#include "agentspeak_idle.h"
#include "measure.h"
#include "process.h"

#define PROJECT "sized.mas2j"
#define LOG_SETTINGS "jason-logging.properties"

enum {
    ROUNDS = 3,
    MOST_SECONDS = 600, // A program that goes wrong in Jason waits for ever.
    LONGEST_TEXT = 4096
};

typedef struct workload {
    const char *name;
    const char *unit;
    void (*answer)(long size, char *line, size_t capacity);
    plain_program *floor;
    long wits_sizes[2];
    long jason_sizes[2];
    const char *infrastructure; // Wits runs alike under any.
    double target;
} workload;

typedef struct contestant {
    const char *arguments[12];
    const char *folder; // Of the workloads.
    bool is_jason;
} contestant;

static void count_answer(long size, char *line, size_t capacity) {
    long left = size % 7;
    snprintf(line, capacity, "RESULT count %ld", size / 7 * 21 + left * (left + 1) / 2);
}

static void ring_answer(long size, char *line, size_t capacity) {
    snprintf(line, capacity, "RESULT ring node%ld", size % 500 + 1);
}

static void pingpong_answer(long size, char *line, size_t capacity) {
    snprintf(line, capacity, "RESULT pingpong %ld", size);
}

static void rules_answer(long size, char *line, size_t capacity) {
    long depths = 0;
    for (int64_t query = 1; query <= size; query++) {
        for (int64_t node = 2 + query * 7919 % 10000; node > 1; node /= 2) {
            depths++;
        }
    }
    snprintf(line, capacity, "RESULT rules 10000 %ld", depths);
}

static const workload workloads[] = {
    {"count",
     "steps/s",
     count_answer,
     plain_count,
     {1000000, 4300000},
     {1000000, 4300000},
     "Local",
     20},
    {"ring",
     "hops/s",
     ring_answer,
     plain_ring,
     {600003, 3000003},
     {600003, 3000003},
     "Local(pool,1)",
     10},
    {"pingpong",
     "round trips/s",
     pingpong_answer,
     plain_pingpong,
     {500000, 2050000},
     {500000, 2050000},
     "Local",
     10},
    {"rules", "queries/s", rules_answer, plain_rules, {100, 600000}, {100, 600}, "Local", 10000},
};

static FILE *open_file(const char *path, const char *mode) {
    FILE *file = fopen(path, mode);
    if (!file) {
        perror(path);
        exit(1);
    }
    return file;
}

// The workload's own project, with another size and infrastructure, and a path to its sources.
static void write_project(const char *folder, const workload *work, long size) {
    char text[LONGEST_TEXT];
    snprintf(text, sizeof text, "%s/%s.mas2j", folder, work->name);
    FILE *file = open_file(text, "rb");
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    const char *agents = strstr(text, "agents:");
    const char *old_size = agents ? strstr(agents, "size(") : NULL;
    const char *rest = old_size ? strchr(old_size, ')') : NULL;
    if (!rest) {
        fprintf(stderr, "%s.mas2j gives no agent a size(N)\n", work->name);
        exit(1);
    }
    file = open_file(PROJECT, "wb");
    fprintf(file, "MAS %s {\n    infrastructure: %s\n    %.*ssize(%ld%.*s", work->name,
            work->infrastructure, (int)(old_size - agents), agents, size, (int)strcspn(rest, "}"),
            rest);
    fprintf(file, "    aslSourcePath: \"%s\";\n}\n", folder);
    require(fclose(file) == 0 ? WITS_OK : WITS_ERROR_FILE, "writing " PROJECT);
}

// Without these Jason prints to a window.
static void write_log_settings(void) {
    FILE *file = open_file(LOG_SETTINGS, "wb");
    fputs("handlers = java.util.logging.ConsoleHandler\n"
          "java.util.logging.ConsoleHandler.formatter = jason.runtime.MASConsoleLogFormatter\n",
          file);
    require(fclose(file) == 0 ? WITS_OK : WITS_ERROR_FILE, "writing " LOG_SETTINGS);
}

typedef struct timing {
    char answer[64];
    char last_line[1024];
    double to_answer; // By the wall clock; below 0 until a line ends in it.
    double cpu;
} timing;

static void look_for_answer(void *context, const char *line, double seconds) {
    timing *times = context;
    size_t length = strcspn(line, "\r\n");
    size_t wanted = strlen(times->answer);
    snprintf(times->last_line, sizeof times->last_line, "%s", line);
    if (times->to_answer < 0 && length >= wanted &&
        memcmp(line + length - wanted, times->answer, wanted) == 0) {
        times->to_answer = seconds;
    }
}

static timing run(const contestant *who, const workload *work, long size) {
    timing times = {.to_answer = -1};
    work->answer(size, times.answer, sizeof times.answer);
    write_project(who->folder, work, size);
    process_cost cost = run_process(
        (process_def){who->arguments, look_for_answer, &times, .most_wall_seconds = MOST_SECONDS});
    if (cost.status != 0 || times.to_answer < 0) {
        fprintf(stderr, "%s did not print '%s' and succeed. Its last line was: %s\n",
                who->arguments[0], times.answer, times.last_line);
        exit(1);
    }
    times.cpu = cost.cpu;
    return times;
}

// Jason's runs are long enough to be taken once.
static double steady_rate(const contestant *who, const workload *work) {
    const long *sizes = who->is_jason ? work->jason_sizes : work->wits_sizes;
    size_t rounds = who->is_jason ? 1 : ROUNDS;
    double extra_seconds[ROUNDS];
    for (size_t round = 0; round < rounds; round++) {
        double small = run(who, work, sizes[0]).cpu;
        extra_seconds[round] = run(who, work, sizes[1]).cpu - small;
    }
    double seconds = median(extra_seconds, rounds);
    require(seconds > 0 ? WITS_OK : WITS_ERROR_INPUT, "telling the two sizes apart");
    return (double)(sizes[1] - sizes[0]) / seconds;
}

static double floor_rate(const workload *work) {
    long size = 10 * work->wits_sizes[1];
    char wanted[64];
    char found[64];
    work->answer(size, wanted, sizeof wanted);
    double start = cpu_seconds();
    work->floor(size, found, sizeof found);
    double seconds = cpu_seconds() - start;
    require(strcmp(wanted, found) == 0 ? WITS_OK : WITS_ERROR_INPUT, "checking the hand-written C");
    return (double)size / seconds;
}

static const char *label(const char *what, const char *whose) {
    static char text[64];
    snprintf(text, sizeof text, "%s: %s", what, whose);
    return text;
}

// `jason` may be NULL, here and below.
static void race(const contestant *wits, const contestant *jason, const workload *work) {
    double ours = steady_rate(wits, work);
    report_figure(label(work->name, "Wits"), ours, work->unit);
    report_figure(label(work->name, "Wits over hand-written C"), floor_rate(work) / ours, "times");
    if (jason) {
        double theirs = steady_rate(jason, work);
        report_figure(label(work->name, "Jason"), theirs, work->unit);
        report_at_least(label(work->name, "Wits over Jason"), ours / theirs, "times", work->target);
    }
}

static double milliseconds_to_start(const contestant *who) {
    double samples[ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++) {
        samples[round] = run(who, &workloads[0], 0).to_answer * 1e3;
    }
    return median(samples, ROUNDS);
}

static void race_to_start(const contestant *wits, const contestant *jason) {
    static const char what[] = "start to first output";
    double ours = milliseconds_to_start(wits);
    report_figure(label(what, "Wits"), ours, "ms");
    if (jason) {
        double theirs = milliseconds_to_start(jason);
        report_figure(label(what, "Jason"), theirs, "ms");
        report_at_least(label(what, "Jason over Wits"), theirs / ours, "times", 50);
    }
}

int main(int argc, char **argv) {
    if (argc < 3 || argc > 5) {
        fprintf(stderr, "usage: %s WITS FOLDER [JASON_JAR [JAVA]]\n", argv[0]);
        return 2;
    }
    const contestant wits = {{argv[1], "run", PROJECT}, argv[2], false};
    const contestant peer = {{argc > 4 ? argv[4] : "java", "-Djava.awt.headless=true", "-jar",
                              argv[3], PROJECT, "--no-net", "--log-conf", LOG_SETTINGS},
                             argv[2],
                             true};
    const contestant *jason = argc > 3 ? &peer : NULL;
    puts("AgentSpeak: steady rates by CPU time, and start-up by the wall clock");
    if (!jason) {
        puts("  Jason is not measured: name its jar with make bench JASON=PATH");
    }
    write_log_settings();
    race_to_start(&wits, jason);
    for (size_t i = 0; i < sizeof workloads / sizeof *workloads; i++) {
        race(&wits, jason, &workloads[i]);
    }
    remove(PROJECT);
    remove(LOG_SETTINGS);

    char idle[LONGEST_TEXT];
    snprintf(idle, sizeof idle, "%s/idle.asl", argv[2]);
    measure_idle_agents(idle);
    return 0;
}
