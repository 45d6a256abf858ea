// What recording costs 1,000 mixed guards that plan: into a flight recorder, and into a file.
#include <stdio.h>
#include <stdlib.h>
#include <wits/record.h>

#include "guards.h"
#include "measure.h"

enum {
    FRAMES = 30 * FRAMES_A_SECOND,
    RUNS = 5,
    KEPT_TICKS = 600
};

typedef enum mode {
    OFF,
    FLIGHT,
    WHOLE,
    MODE_COUNT
} mode;

static bool count_bytes(void *total, const void *bytes, size_t size) {
    (void)bytes;
    *(size_t *)total += size;
    return true;
}

static wits_recorder *attach(wits_runtime *runtime, wits_crowd *crowd, mode how, wits_sink sink) {
    wits_recorder *recorder = NULL;
    wits_recorder_def def = wits_recorder_defaults();
    def.keep_ticks = how == FLIGHT ? KEPT_TICKS : 0;
    def.sink = how == WHOLE ? sink : def.sink;
    if (how != OFF) {
        require(wits_recorder_create(runtime, &def, &recorder), "making the recorder");
        require(wits_recorder_attach(recorder, crowd), "attaching it");
    }
    return recorder;
}

// Gives the seconds that it took, and the bytes of the file or the dump.
static double time_run(wits_runtime *runtime, const char *folder, mode how, size_t *bytes) {
    static keep castle;
    static uint64_t hash;
    wits_sink sink = {count_bytes, bytes};
    wits_crowd_def def = wits_crowd_defaults();
    *bytes = 0;
    require(keep_open(&castle, runtime, folder, &def), "opening the keep");
    wits_recorder *recorder = attach(runtime, castle.crowd, how, sink);
    double start = cpu_seconds();
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        require(keep_play(&castle, keep_alarms_by(frame), NULL), "playing a frame");
    }
    require(recorder ? wits_recorder_finish(recorder) : WITS_OK, "recording");
    double spent = cpu_seconds() - start;
    require(how == FLIGHT ? wits_recorder_dump_to(recorder, sink) : WITS_OK, "dumping");
    require(!hash || hash == keep_hash(&castle) ? WITS_OK : WITS_ERROR_INPUT, "deciding alike");
    hash = keep_hash(&castle);
    wits_crowd_destroy(castle.crowd);
    wits_recorder_destroy(recorder);
    return spent;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: bench_tracing FOLDER-OF-GUARDS\n", stderr);
        return 2;
    }
    size_t live_bytes = 0;
    wits_runtime *runtime = counting_runtime(&live_bytes);
    double seconds[MODE_COUNT][RUNS];
    size_t bytes[MODE_COUNT];
    for (int run = 0; run < RUNS; run++) {
        for (mode how = OFF; how < MODE_COUNT; how++) {
            seconds[how][run] = time_run(runtime, argv[1], how, &bytes[how]);
        }
    }
    double off = median(seconds[OFF], RUNS);
    puts("1,000 mixed guards that plan, thinking at 10 Hz for 30 seconds, all of them traced");
    report_figure("a frame with tracing off", off / FRAMES * 1e6, "us");
    report_at_most("into a flight recorder", median(seconds[FLIGHT], RUNS) / off, "times", 3);
    report_at_most("into a compressed file", median(seconds[WHOLE], RUNS) / off, "times", 3);
    report_figure("the dump", (double)bytes[FLIGHT] / 1e3, "KB");
    report_figure("the file", (double)bytes[WHOLE] / 1e3, "KB");
    wits_runtime_destroy(runtime);
    return 0;
}
