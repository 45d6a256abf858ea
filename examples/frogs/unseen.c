// The frogs without a window, as on a game's server: for the studio to attach to, or to record.
#include <signal.h>
#include <stdio.h>
#include <time.h>

#include "frogs/link.h"

static volatile sig_atomic_t interrupted;

static void interrupt(int signal_number) {
    interrupted = signal_number;
}

static bool serve(road *world, const char *folder) {
    signal(SIGINT, interrupt);
    signal(SIGTERM, interrupt);
    wits_link *link = road_link(world, folder, true);
    while (link && !interrupted) {
        if (wits_link_frame(link)) {
            road_step(world);
        }
        nanosleep(&(struct timespec){.tv_nsec = 1000000000 / STEPS_PER_SECOND}, NULL);
    }
    bool served = link != NULL;
    wits_link_destroy(link);
    return served;
}

static bool record(road *world, const char *path) {
    wits_recorder_def def = wits_recorder_defaults();
    def.path = path;
    wits_recorder *recorder = NULL;
    bool recording = wits_recorder_create(world->host.runtime, &def, &recorder) == WITS_OK &&
                     wits_recorder_attach(recorder, world->host.crowd) == WITS_OK;
    while (recording && world->steps < INT64_C(20) * STEPS_PER_SECOND) {
        road_step(world);
    }
    recording = recording && wits_recorder_finish(recorder) == WITS_OK;
    wits_crowd_set_tracer(world->host.crowd, (wits_tracer){0});
    wits_recorder_destroy(recorder);
    return recording;
}

int main(int count, char **arguments) {
    bool serves = (count == 2 || count == 3) && strcmp(arguments[1], "--studio") == 0;
    if (!serves && !(count == 3 && strcmp(arguments[1], "--record") == 0)) {
        fputs(
            "Usage: example_unseen_frogs --studio [DIR]   waits for the studio; DIR has frog.puml\n"
            "       example_unseen_frogs --record FILE    writes a trace of twenty seconds\n",
            stderr);
        return 2;
    }
    const char *folder = serves && count == 3 ? arguments[2] : FROGS_FOLDER;
    road world;
    bool done = road_open(&world, folder, 1) &&
                (serves ? serve(&world, folder) : record(&world, arguments[2]));
    road_close(&world);
    return !done;
}
