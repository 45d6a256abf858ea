// Times guard.scxml on guard.events, through the public API. Wits and Qt take turns in short
// rounds, so that a change in the machine's load falls on both.
#include <stdio.h>
#include <stdlib.h>

#include <wits/inspect.h>
#include <wits/wits.h>

#include "chart_floor.h"
#include "chart_qt.h"
#include "measure.h"

enum {
    ROUNDS = 15,
    PASSES_A_ROUND = 20,
    MOST_EVENTS = 10000,
    LARGE_CROWD = 100000
};

typedef struct workload {
    wits_runtime *runtime;
    size_t live_bytes;
    wits_brain *brain;
    char text[MOST_EVENTS][16];
    const char *names[MOST_EVENTS];
    wits_value events[MOST_EVENTS];
    guard_event numbered[MOST_EVENTS];
    size_t count;
} workload;

static void read_events(workload *work, const char *path) {
    FILE *file = fopen(path, "r");
    require(file ? WITS_OK : WITS_ERROR_FILE, "reading the events");
    for (; work->count < MOST_EVENTS && fscanf(file, "%15s", work->text[work->count]) == 1;
         work->count++) {
        work->names[work->count] = work->text[work->count];
        work->events[work->count] = wits_atom(work->text[work->count]);
        work->numbered[work->count] = guard_event_named(work->text[work->count]);
    }
    fclose(file);
}

static wits_agent add_guard(const workload *work, wits_crowd *crowd) {
    wits_agent_def def = wits_agent_defaults();
    wits_agent agent;
    def.brain = work->brain;
    require(wits_agent_create(crowd, &def, &agent), "making an agent");
    return agent;
}

static void play(const workload *work, wits_agent agent, size_t batch) {
    size_t waiting = 0;
    for (size_t i = 0; i < work->count; i++) {
        wits_agent_post(agent, work->events[i], 0);
        if (++waiting == batch) {
            wits_agent_tick(agent, 0);
            waiting = 0;
        }
    }
    wits_agent_tick(agent, 0);
}

static const struct {
    const char *name;
    double value;
} answers[] = {{"hp", 95}, {"dist", 300}, {"ammo", 6}, {"shots", 1992}, {"deaths", 105}};

static void require_answer(size_t index, double found, const char *who) {
    if (found != answers[index].value) {
        fprintf(stderr, "%s ends with %s = %g\n", who, answers[index].name, found);
        exit(1);
    }
}

// In events a second.
static double time_floor(const workload *work) {
    double start = cpu_seconds();
    for (uint32_t pass = 0; pass < PASSES_A_ROUND; pass++) {
        plain_guard guard = plain_guard_make();
        for (size_t i = 0; i < work->count; i++) {
            plain_guard_take(&guard, work->numbered[i]);
        }
        const double found[] = {guard.hp, guard.dist, guard.ammo, guard.shots, guard.deaths};
        for (size_t i = 0; i < sizeof found / sizeof *found; i++) {
            require_answer(i, found[i], "The hand-written C");
        }
    }
    return (double)work->count * PASSES_A_ROUND / (cpu_seconds() - start);
}

static void race(const workload *work, size_t batch) {
    wits_crowd *crowd = NULL;
    require(wits_crowd_create(work->runtime, NULL, &crowd), "making a crowd");
    wits_agent agent = add_guard(work, crowd);
    wits_machine machine;
    play(work, agent, batch);
    require(wits_agent_machine(agent, &machine), "reading the data");
    for (uint32_t i = 0; i < sizeof answers / sizeof *answers; i++) {
        require_answer(i, wits_value_at(wits_value_at(machine.data, i), 0).as.number, "Wits");
    }
#ifdef WITS_HAVE_QT
    qt_guard *peer = qt_guard_create(work->names, work->count);
    qt_guard_play(peer, batch);
    for (size_t i = 0; i < sizeof answers / sizeof *answers; i++) {
        require_answer(i, qt_guard_number(peer, answers[i].name), "Qt");
    }
    double theirs[ROUNDS];
    double ratios[ROUNDS];
#endif
    double ours[ROUNDS];
    double over_floor[ROUNDS];
    for (uint32_t round = 0; round < ROUNDS; round++) {
        double start = cpu_seconds();
        for (uint32_t pass = 0; pass < PASSES_A_ROUND; pass++) {
            play(work, agent, batch);
        }
        ours[round] = (double)work->count * PASSES_A_ROUND / (cpu_seconds() - start);
        over_floor[round] = time_floor(work) / ours[round];
#ifdef WITS_HAVE_QT
        start = cpu_seconds();
        qt_guard_play(peer, batch);
        theirs[round] = (double)work->count / (cpu_seconds() - start);
        ratios[round] = ours[round] / theirs[round];
#endif
    }
    printf(" %zu event%s in each tick\n", batch, batch == 1 ? "" : "s");
    report_figure("Wits", median(ours, ROUNDS) / 1e6, "million events/s");
    report_figure("Wits over hand-written C", median(over_floor, ROUNDS), "times");
#ifdef WITS_HAVE_QT
    report_figure("Qt SCXML, compiled", median(theirs, ROUNDS) / 1e6, "million events/s");
    report_at_least("Wits over Qt", median(ratios, ROUNDS), "times", 30);
    qt_guard_destroy(peer);
#endif
    wits_crowd_destroy(crowd);
}

static void weigh(workload *work) {
    size_t before = work->live_bytes;
    wits_crowd *crowd = NULL;
    require(wits_crowd_create(work->runtime, NULL, &crowd), "making a crowd");
    for (uint32_t i = 0; i < LARGE_CROWD; i++) {
        add_guard(work, crowd);
    }
    for (size_t i = 0; i < 12; i++) {
        for (wits_agent agent = {0}; wits_crowd_next(crowd, &agent);) {
            wits_agent_post(agent, work->events[(i + agent.index) % work->count], 0);
        }
        require(wits_crowd_tick(crowd, 0, NULL), "ticking");
    }
    report_at_most("memory for an agent, all told",
                   (double)(work->live_bytes - before) / LARGE_CROWD, "bytes", 512);
    wits_crowd_destroy(crowd);
}

int main(int argc, char **argv) {
    static workload work;
    if (argc != 3) {
        fprintf(stderr, "usage: %s guard.scxml guard.events\n", argv[0]);
        return 2;
    }
    work.runtime = counting_runtime(&work.live_bytes);
    read_events(&work, argv[2]);
    require(work.count ? WITS_OK : WITS_ERROR_INPUT, "reading the events");
    wits_brain_def def = wits_brain_defaults();
    def.path = argv[1];
    require(wits_brain_load(work.runtime, &def, &work.brain), "loading the chart");
    puts("State machines: guard.scxml on the native path, through the public API");
    weigh(&work);
    race(&work, 1);
    race(&work, 100);
#ifndef WITS_HAVE_QT
    puts("  Qt SCXML is not measured: name its install with make bench QT=PREFIX");
#endif
    wits_brain_release(work.brain);
    wits_runtime_destroy(work.runtime);
    return 0;
}
