// What every platform must do alike. It prints what happened, for test_platforms.sh to compare.
//
//   scenario play GUARDS SAVE     plays bench/guards, and saves in the middle of an alarm
//   scenario resume GUARDS SAVE   goes on from that save
//   scenario run BRAIN...         runs each brain alone until it ends
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "../../../bench/guards.h"
#include "base/hash.h"

enum {
    SAVED_FRAME = 3 * FRAMES_A_SECOND,
    LAST_FRAME = 7 * FRAMES_A_SECOND,
    FRAME_BUDGET = 1500, // An alarm overruns it, so the save holds paused searches.
    MEMORY_CAP = 1 << 20,
    MOST_TICKS = 1000
};

static keep castle;

// The world has only fields of fixed widths, so it is laid out alike everywhere.
static struct {
    keep_world world;
    char minds[8 << 20];
} image;
static size_t image_size;

static void need(bool truth, const char *what) {
    if (!truth) {
        fprintf(stderr, "failed to %s\n", what);
        exit(1);
    }
}

// Returns the hash of the save.
static uint64_t save_minds(wits_crowd *crowd) {
    size_t size = 0;
    need(wits_crowd_save(crowd, image.minds, sizeof image.minds, &size) == WITS_OK, "save");
    image_size = sizeof image.world + size;
    return wt_hash_bytes(0, image.minds, size);
}

static void write_image(const char *path) {
    FILE *file = fopen(path, "wb");
    need(file && fwrite(&image, 1, image_size, file) == image_size && fclose(file) == 0,
         "write the save");
}

static void read_image(const char *path) {
    FILE *file = fopen(path, "rb");
    need(file != NULL, "open the save");
    image_size = fread(&image, 1, sizeof image, file);
    need(fclose(file) == 0 && image_size > sizeof image.world, "read the save");
}

static void play_until(uint32_t frame) {
    while (castle.world.frame < frame) {
        need(keep_play(&castle, keep_alarms_by(castle.world.frame), NULL) == WITS_OK, "play");
    }
}

static void print_ending(void) {
    guard sum = {0};
    for (uint32_t i = 0; i < GUARD_COUNT; i++) {
        sum.attacks += castle.world.guards[i].attacks;
        sum.bandages += castle.world.guards[i].bandages;
        sum.reports += castle.world.guards[i].reports;
    }
    need(sum.attacks > 0 && sum.bandages > 0 && sum.reports > 0, "use every engine");
    printf("deeds %016" PRIx64 ", minds %016" PRIx64 "\n", keep_hash(&castle),
           save_minds(castle.crowd));
}

static void play_guards(wits_runtime *runtime, bool resumes, const char *folder, const char *path) {
    wits_crowd_def def = wits_crowd_defaults();
    def.frame_budget = FRAME_BUDGET;
    def.threads = resumes ? 2 : 1;
    def.parallel_threshold = 2;
    need(keep_open(&castle, runtime, folder, &def) == WITS_OK, "load the guards");
    if (resumes) {
        read_image(path);
        wits_restore_def restore = wits_restore_defaults();
        restore.bytes = image.minds;
        restore.byte_count = image_size - sizeof image.world;
        castle.world = image.world;
        need(wits_crowd_restore(castle.crowd, &restore) == WITS_OK, "restore");
    } else {
        play_until(SAVED_FRAME);
        image.world = castle.world;
        save_minds(castle.crowd);
        write_image(path);
    }
    play_until(LAST_FRAME);
    print_ending();
    wits_crowd_destroy(castle.crowd);
}

static void print_line(void *context, wits_agent agent, wits_level level, const char *text) {
    (void)context, (void)agent, (void)level;
    puts(text);
}

static void run_alone(wits_runtime *runtime, const char *path) {
    wits_brain_def source = wits_brain_defaults();
    source.path = path;
    wits_agent_def def = wits_agent_defaults();
    def.name = "alone";
    def.memory_cap = MEMORY_CAP;
    if (wits_brain_load(runtime, &source, &def.brain) != WITS_OK) {
        printf("%s: refused\n", path);
        return;
    }
    wits_crowd_def crowd_def = wits_crowd_defaults();
    crowd_def.services.print = print_line;
    wits_crowd *crowd = NULL;
    wits_agent agent;
    need(wits_crowd_create(runtime, &crowd_def, &crowd) == WITS_OK &&
             wits_agent_create(crowd, &def, &agent) == WITS_OK,
         "create the agent");
    uint64_t work = 0;
    for (int tick = 0; tick < MOST_TICKS; tick++) {
        const wits_tick_report *report = NULL;
        need(wits_crowd_tick(crowd, WITS_SECONDS(tick), &report) == WITS_OK, "tick");
        work += report->work;
    }
    printf("%s: %s, work %" PRIu64 ", memory %" PRIu32 ", mind %016" PRIx64 "\n", path,
           wits_outcome_text(wits_agent_outcome(agent)), work, wits_agent_memory(agent),
           save_minds(crowd));
    wits_crowd_destroy(crowd);
    wits_brain_release(def.brain);
}

int main(int argc, char **argv) {
    wits_runtime_def def = wits_runtime_defaults();
    def.log = wits_log_to_stream(stdout);
    wits_runtime *runtime = NULL;
    need(argc > 2 && wits_runtime_create(&def, &runtime) == WITS_OK, "start");
    if (strcmp(argv[1], "run") == 0) {
        for (int i = 2; i < argc; i++) {
            run_alone(runtime, argv[i]);
        }
    } else {
        need(argc == 4, "read the arguments");
        play_guards(runtime, strcmp(argv[1], "resume") == 0, argv[2], argv[3]);
    }
    wits_runtime_destroy(runtime);
    return 0;
}
