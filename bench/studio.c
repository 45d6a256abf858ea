// The studio: what a seek costs early and late, how large pages are, and what the link costs a
// game.
#include <stdio.h>
#include <stdlib.h>
#include <wits/link.h>

#include "guards.h"
#include "measure.h"
#include "server/export.h"
#include "server/page.h"
#include "server/studio.h"

#define REPLAY "bench-studio.replay"
#define PAGE "bench-studio.html"

enum {
    MINUTE = 60 * WITS_ARENA_RATE,
    SEEKS = 301,
    FRAMES = 20 * FRAMES_A_SECOND
};

// Takes over `params`, and gives the step of the answer, if it has one.
static json_int_t ask(wt_studio *studio, const char *method, json_t *params) {
    wt_call call = wt_studio_call(studio, 0);
    json_t *answer = wt_call_method(&call, method, params);
    if (!answer) {
        wt_call_report(&call, wits_log_to_stream(stderr));
    }
    require(answer ? WITS_OK : WITS_ERROR_INPUT, method);
    json_int_t step = json_integer_value(json_object_get(answer, "step"));
    json_decref(answer);
    return step;
}

// Seven against seven for up to ten minutes. Gives the steps that it lasted.
static json_int_t play(wt_studio *studio, const char *game, const char *map, const char *team) {
    ask(studio, "start",
        json_pack("{ss ss s[s+s+] si si}", "game", game, "map", map, "teams", team, ":7", team,
                  ":7", "minutes", 10, "score_limit", 0));
    json_int_t steps = 0;
    while (studio->subject->growing) {
        steps = ask(studio, "step", json_pack("{si}", "count", MINUTE));
    }
    ask(studio, "save", json_pack("{ss sb}", "path", REPLAY, "replace", true));
    return steps;
}

// With all that the page then asks for.
static double time_seek(wt_studio *studio, int step) {
    double start = cpu_seconds();
    ask(studio, "seek", json_pack("{si}", "step", step));
    ask(studio, "frame", json_object());
    ask(studio, "thoughts", json_pack("{si}", "agent", 3));
    return cpu_seconds() - start;
}

// Early and late seeks take turns, so that none finds its chunk decoded already.
static void measure_seeks(wt_studio *studio, const char *where) {
    double early[SEEKS];
    double late[SEEKS];
    for (int i = 0; i < SEEKS; i++) {
        int offset = i * 797 % MINUTE;
        early[i] = time_seek(studio, offset);
        late[i] = time_seek(studio, 9 * MINUTE + offset);
    }
    printf(" seeking in %s\n", where);
    report_figure("in the first minute", median(early, SEEKS) * 1e3, "ms");
    report_figure("in the tenth", median(late, SEEKS) * 1e3, "ms");
    report_at_most("the tenth over the first", median(late, SEEKS) / median(early, SEEKS), "times",
                   1.25);
}

static void measure_page(wt_studio *studio, const char *game, const char *map, const char *team) {
    json_int_t steps = play(studio, game, map, team);
    uint64_t size = 0;
    double start = cpu_seconds();
    require(wt_export_page(&(wt_export){REPLAY, PAGE, wits_log_to_stream(stderr), NULL}, &size),
            "exporting");
    printf(" %s on %s, %s against itself, for %.1f minutes\n", game, map, team,
           (double)steps / MINUTE);
    report_figure("writing its page", cpu_seconds() - start, "s");
    report_at_most("the page", (double)size / 1e6, "MB", 10);
}

static void measure_studio(void) {
    // Of the stock teams and maps that were tried, those that made the largest pages.
    static const char *const matches[][3] = {{"deathmatch", "courtyard", "mixed"},
                                             {"ctf", "trenches", "hard"},
                                             {"workers", "highlands", "default"},
                                             {"stealth", "cellars", "default"}};
    wt_studio *studio = NULL;
    require(wt_studio_create(WT_STUDIO_ARENA, ".", wits_log_to_stream(stderr), &studio),
            "starting the studio");
    puts("The studio, with seven against seven");
    play(studio, "deathmatch", "foundry", "default");
    measure_seeks(studio, "a live deathmatch");
    ask(studio, "open", json_pack("{ss}", "path", REPLAY));
    measure_seeks(studio, "its replay");
    for (size_t i = 0; i < WT_COUNT(matches) && wt_page_find("index.html"); i++) {
        measure_page(studio, matches[i][0], matches[i][1], matches[i][2]);
    }
    wt_studio_destroy(studio);
    remove(REPLAY);
    remove(PAGE);
}

// `parts` stands in for what an open tab has traced, and is 0 for no link at all.
static void measure_link(const char *folder, const char *what, uint32_t parts) {
    static keep castle;
    size_t live_bytes = 0;
    wits_runtime *runtime = counting_runtime(&live_bytes);
    wits_crowd_def crowd = wits_crowd_defaults();
    require(keep_open(&castle, runtime, folder, &crowd), "opening the keep");
    wits_link_def def = wits_link_defaults();
    def.crowd = castle.crowd;
    wits_link *link = NULL;
    require(parts ? wits_link_create(runtime, &def, &link) : WITS_OK, "starting the link");
    double start = cpu_seconds();
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        const wits_tick_report *report = NULL;
        wits_link_frame(link);
        wits_crowd_trace_state(castle.crowd, parts);
        require(keep_play(&castle, keep_alarms_by(frame), &report), "playing a frame");
    }
    report_figure(what, (cpu_seconds() - start) / FRAMES * 1e3, "ms");
    wits_link_destroy(link);
    wits_crowd_destroy(castle.crowd);
    wits_runtime_destroy(runtime);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: bench_studio FOLDER-OF-GUARDS\n", stderr);
        return 2;
    }
    puts("The mean frame of 1,000 mixed guards");
    measure_link(argv[1], "without the debug link", 0);
    measure_link(argv[1], "with it", WITS_RECORDED_STATE);
    measure_link(argv[1], "with it, tracing as for an open tab", WITS_STATE_EVERYTHING);
    measure_studio();
    return 0;
}
