// How evenly a frame budget spreads the thinking of 1,000 mixed guards, whom alarms make all plan
// at once.
#include <stdio.h>
#include <stdlib.h>

#include "guards.h"
#include "measure.h"

enum {
    FRAMES = 60 * FRAMES_A_SECOND,
    // The runs are identical, so a frame's least time is its cost without the machine's other load.
    RUNS = 5,
    FRAME_BUDGET = 1500
};

typedef struct timing {
    double seconds[FRAMES];
    double work[FRAMES];
    uint64_t thoughts;
    uint64_t attacks;
    wits_time longest_wait;
    uint64_t hash;
} timing;

static void time_run(wits_runtime *runtime, const char *folder, uint64_t budget, timing *out) {
    static keep castle;
    wits_crowd_def def = wits_crowd_defaults();
    def.frame_budget = budget;
    require(keep_open(&castle, runtime, folder, &def), "opening the keep");
    out->thoughts = out->attacks = 0;
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        const wits_tick_report *report;
        double start = wall_seconds();
        wits_status status = keep_play(&castle, keep_alarms_by(frame), &report);
        double spent = wall_seconds() - start;
        require(status, "playing a frame");
        require(report->ended_count ? WITS_ERROR_INPUT : WITS_OK, "keeping every guard");
        out->seconds[frame] =
            out->hash && out->seconds[frame] < spent ? out->seconds[frame] : spent;
        out->work[frame] = (double)report->work;
        out->thoughts += report->ticked;
    }
    require(!out->hash || out->hash == keep_hash(&castle) ? WITS_OK : WITS_ERROR_INPUT,
            "repeating the run");
    out->hash = keep_hash(&castle);
    for (uint32_t i = 0; i < GUARD_COUNT; i++) {
        const guard *one = &castle.world.guards[i];
        out->attacks += one->attacks;
        out->longest_wait =
            one->longest_wait > out->longest_wait ? one->longest_wait : out->longest_wait;
    }
    wits_crowd_destroy(castle.crowd);
}

static void measure(wits_runtime *runtime, const char *folder, uint64_t budget) {
    static timing times;
    memset(&times, 0, sizeof times);
    for (uint32_t run = 0; run < RUNS; run++) {
        time_run(runtime, folder, budget, &times);
    }
    double middle = median(times.seconds, FRAMES);
    double slow = times.seconds[FRAMES * 99 / 100];
    printf(budget ? " under a frame budget of %u work units\n" : " with no frame budget\n",
           (unsigned)budget);
    report_figure("the median frame", middle * 1e6, "us");
    report_figure("the median frame's work", median(times.work, FRAMES), "units");
    report_figure("the 99th percentile", slow * 1e6, "us");
    report_figure("the worst frame", times.seconds[FRAMES - 1] * 1e6, "us");
    if (budget) {
        report_at_most("the 99th percentile over the median", slow / middle, "times", 3);
    } else {
        report_figure("the 99th percentile over the median", slow / middle, "times");
    }
    report_figure("thoughts of a guard",
                  (double)times.thoughts * FRAMES_A_SECOND / FRAMES / GUARD_COUNT, "a second");
    report_figure("the longest wait for one", (double)times.longest_wait / WITS_MILLISECONDS(1),
                  "ms");
    report_figure("attacks made", (double)times.attacks, "");
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: bench_frames FOLDER-OF-GUARDS\n", stderr);
        return 2;
    }
    size_t live_bytes = 0;
    wits_runtime *runtime = counting_runtime(&live_bytes);
    puts("1,000 mixed guards that plan, thinking at 10 Hz in a 60 Hz loop, for a minute");
    measure(runtime, argv[1], FRAME_BUDGET);
    measure(runtime, argv[1], 0);
    wits_runtime_destroy(runtime);
    return 0;
}
