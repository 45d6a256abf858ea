#include "cli/live_match.h"

#include "base/diagnostic.h"
#include "base/runtime.h"
#include "base/text.h"
#include "cli/fork_report.h"
#include "cli/terminal/player.h"
#include "replay/chunks.h"
#include "toolkit/system.h"

#define LONGEST_LAG 0.25
#define NOTICE_SECONDS 8.0

static void report_or_hold(void *context, const wits_diagnostic *diagnostic) {
    wt_live_match *live = context;
    if (live->watching) {
        wits_diagnostic_print(diagnostic, wt_buffer_sink(&live->held));
    } else {
        live->log.report(live->log.context, diagnostic);
    }
}

// Standard output is for the result. While the match is drawn, its feed shows the lines.
static void print_aside(void *context, double seconds, const char *agent, const char *text) {
    const wt_live_match *live = context;
    if (!live->watching && !live->skipping) {
        char storage[8192];
        wt_buffer line = wt_buffer_in(storage, sizeof storage);
        wt_buffer_printf(&line, "%.2f [", seconds);
        wt_buffer_add_visible(&line, agent);
        wt_buffer_add_string(&line, "] ");
        wt_buffer_add_visible(&line, text);
        fprintf(stderr, "%s\n", wt_buffer_text(&line));
    }
}

// A write that failed is reported when the file is closed.
static wits_status check_recording(wt_live_match *live, wits_status status) {
    if (status == WITS_ERROR_LIMIT) {
        wt_report_file(live->file.log, WITS_ERROR, live->file.path, "replay-too-large",
                       "this match has a map or a brain that is too large for a replay");
    }
    return status;
}

static wits_status record_frame(wt_live_match *live) {
    const wits_frame *frame = NULL;
    wits_status status = wits_match_frame(live->match, &frame);
    if (status != WITS_OK) {
        return status;
    }
    return check_recording(
        live, wt_recorder_add(live->recorder, frame, wits_match_standing(live->match)));
}

static wits_status create_match(wt_live_match *live, wits_match_def def) {
    wits_status status = wt_live_edits_open(&live->edits, live->runtime, def.log);
    // A fork reads from the disk only what the user asks for.
    live->edits.files.all = !live->fork;
    def = live->fork ? wt_fork_match_def(live->fork, def) : def;
    return status == WITS_OK ? wits_match_create(live->edits.watcher.runtime, &def, &live->match)
                             : status;
}

wits_status wt_live_match_open(wt_live_match *live, wits_runtime *runtime, wits_match_def def,
                               wt_fork *fork, const char *record_path, bool record_thoughts) {
    *live = (wt_live_match){.runtime = runtime,
                            .log = def.log,
                            .fork = fork,
                            .notice = wt_buffer_make(&runtime->allocator),
                            .held = wt_buffer_make(&runtime->allocator)};
    def.log = (wits_log){report_or_hold, live};
    def.printer = (wits_printer){print_aside, live};
    if (!record_path) {
        return create_match(live, def);
    }
    if (!wt_may_replace(record_path, WT_REPLAY_SIGNATURE)) {
        wt_report_file(
            def.log, WITS_ERROR, record_path, "file-exists",
            "this file is not a replay, so it is not replaced; give --record another name");
        return WITS_ERROR_FILE;
    }
    wits_status status =
        wt_recorder_create(runtime, wt_new_file_sink(&live->file), &live->recorder);
    if (status == WITS_OK && record_thoughts) {
        wt_recorder_attach(live->recorder, &def);
    }
    status = status == WITS_OK ? create_match(live, def) : status;
    if (status == WITS_OK) {
        status = wt_new_file_open_recording(&live->file, record_path, def.log);
    }
    if (status == WITS_OK) {
        status =
            check_recording(live, wt_recorder_begin(live->recorder, wits_match_setup(live->match),
                                                    wits_match_scene(live->match)));
    }
    return status == WITS_OK ? record_frame(live) : status;
}

// Prints have their own way there, and what an input does is an event too.
static wits_status print_events(wt_live_match *live) {
    const wits_frame *frame = NULL;
    wits_status status = wits_match_frame(live->match, &frame);
    for (uint32_t i = 0; status == WITS_OK && i < frame->event_count; i++) {
        const wits_event *event = &frame->events[i];
        if (event->kind != WITS_EVENT_PRINT && event->kind != WITS_EVENT_INPUT) {
            fprintf(stderr, "%.2f ", frame->seconds);
            wt_write_visible(wt_stream_sink(stderr), event->text, strlen(event->text));
            fputc('\n', stderr);
        }
    }
    return status;
}

wits_status wt_live_match_narrate(wt_live_match *live) {
    live->narrating = true;
    return print_events(live);
}

static wits_status step(wt_live_match *live) {
    wits_status status = wits_match_step(live->match);
    if (status == WITS_OK && live->fork) {
        status = wt_fork_follow(live->fork, live->match);
    }
    wt_viewers_serve(&live->viewers);
    if (status == WITS_OK && live->narrating && !live->watching) {
        status = print_events(live);
    }
    return status == WITS_OK && live->recorder ? record_frame(live) : status;
}

static wits_status edit_fork(wt_live_match *live) {
    const wits_match_def *setup = wits_match_setup(live->match);
    uint32_t now = wits_match_standing(live->match)->steps;
    uint32_t later = 0;
    for (uint32_t i = 0; i < setup->reload_count; i++) {
        later += setup->reloads[i].step > now;
    }
    uint32_t earlier = setup->reload_count - later;
    wits_status status = wt_edits_apply(&live->edits.files, live->match);
    if (status == WITS_OK && setup->reload_count == earlier) {
        wt_report_file(live->log, WITS_NOTE, NULL, "nothing-edited",
                       "no file on the disk differs from what the replay has at that moment");
    }
    if (status == WITS_OK && later > 0) {
        wt_report_file(
            live->log, WITS_NOTE, NULL, "reloads-dropped",
            "the replay's later reloads are left out, so that these brains play to the end");
    }
    return status;
}

wits_status wt_live_match_branch(wt_live_match *live, uint32_t last_step, const char *const *files,
                                 uint32_t file_count, bool all) {
    wits_status status = WITS_OK;
    live->skipping = true;
    while (status == WITS_OK && wits_match_standing(live->match)->steps < last_step &&
           !wits_match_finished(live->match)) {
        status = step(live);
    }
    live->skipping = false;
    live->edits.files.all = all;
    for (uint32_t i = 0; status == WITS_OK && i < file_count; i++) {
        status = wt_edits_add(&live->edits.files, live->match, files[i]);
    }
    return status == WITS_OK && wt_edits_are_any(&live->edits.files) ? edit_fork(live) : status;
}

// A broken edit stays on the screen until it is mended.
static const char *keep_up(void *context) {
    wt_live_match *live = context;
    const wt_difference *difference = live->fork ? wt_fork_difference(live->fork) : NULL;
    double now = wt_system_seconds();
    if (wt_live_edits_follow(&live->edits, live->match)) {
        wt_buffer_clear(&live->notice);
        wt_buffer_add_string(&live->notice, wt_buffer_text(&live->edits.notice));
        live->notice_until = now + NOTICE_SECONDS;
    } else if (difference && !live->has_shown_difference && !live->edits.is_broken) {
        wt_buffer_clear(&live->notice);
        wt_fork_describe_difference(difference, &live->edits.files, &live->notice);
        live->notice_until = now + NOTICE_SECONDS;
        live->has_shown_difference = true;
    }
    return live->edits.is_broken || now < live->notice_until ? wt_buffer_text(&live->notice) : "";
}

static wits_status play_to(void *context, uint32_t wanted, const wits_frame **frame,
                           const wits_match_result **standing) {
    wt_live_match *live = context;
    wits_status status = WITS_OK;
    wt_viewers_serve(&live->viewers);
    while (status == WITS_OK && wits_match_standing(live->match)->steps < wanted) {
        status = wits_match_finished(live->match) ? WITS_ERROR_NOT_FOUND : step(live);
    }
    *standing = wits_match_standing(live->match);
    return status == WITS_OK ? wits_match_frame(live->match, frame) : status;
}

static wits_status give_input(wt_live_match *live, const char *verb, const char *way) {
    char storage[256];
    wt_buffer text = wt_buffer_in(storage, sizeof storage);
    wt_buffer_printf(&text, "%s %s %s", verb, live->played, way);
    return wits_match_input(live->match, wt_buffer_text(&text));
}

static bool steer(void *context, int key) {
    static const char *const ways[] = {"up", "down", "right", "left"};
    bool is_arrow = key >= WT_KEY_UP && key <= WT_KEY_LEFT;
    if (!is_arrow && key != '\r' && key != '\n') {
        return false;
    }
    // The agent's name has been accepted, so at worst a lack of memory loses one key.
    give_input(context, is_arrow ? "steer" : "act", is_arrow ? ways[key - WT_KEY_UP] : "");
    return true;
}

wits_status wt_live_match_watch(wt_live_match *live, double speed, const char *played) {
    live->played = played;
    wits_status status = played ? give_input(live, "control", "") : WITS_OK;
    if (status != WITS_OK) {
        return status;
    }
    const wits_match_def *setup = wits_match_setup(live->match);
    wt_footage footage = {.setup = setup,
                          .scene = wits_match_scene(live->match),
                          .rate = WITS_ARENA_RATE,
                          .last_step = (uint32_t)(setup->minutes * 60 * WITS_ARENA_RATE + 0.5),
                          .live = true,
                          .frame_at = play_to,
                          .steer = played ? steer : NULL,
                          .notice = keep_up,
                          .context = live};
    live->watching = true;
    status = wt_player_play(&live->runtime->allocator, &footage,
                            wits_match_standing(live->match)->steps, speed);
    live->watching = false;
    fputs(wt_buffer_text(&live->held), stderr);
    fputs(live->edits.is_broken ? wt_buffer_text(&live->edits.report) : "", stderr);
    return status;
}

wits_status wt_live_match_pace(wt_live_match *live, double speed) {
    wits_status status = WITS_OK;
    for (double due = wt_system_seconds();
         status == WITS_OK && !wits_match_finished(live->match);) {
        double now = wt_system_seconds();
        // After being suspended it does not race to catch up.
        due = WT_MAX(due, now - LONGEST_LAG) + 1 / (speed * WITS_ARENA_RATE);
        wt_system_sleep(due - now);
        if (wt_live_edits_follow(&live->edits, live->match)) {
            const char *notice = wt_buffer_text(&live->edits.notice);
            fprintf(stderr, "%s%.*s\n", wt_buffer_text(&live->edits.report),
                    (int)strcspn(notice, "\n"), notice);
        }
        status = step(live);
    }
    return status;
}

wits_status wt_live_match_finish(wt_live_match *live) {
    wits_status status = WITS_OK;
    while (status == WITS_OK && !wits_match_finished(live->match)) {
        status = step(live);
    }
    if (status == WITS_OK && live->recorder) {
        status = check_recording(
            live, wt_recorder_finish(live->recorder, wits_match_standing(live->match)));
    }
    return status == WITS_OK ? wt_new_file_close(&live->file, true) : status;
}

void wt_live_match_close(wt_live_match *live) {
    wt_viewers_close(&live->viewers);
    wt_recorder_detach(live->recorder);
    wits_match_destroy(live->match);
    wt_recorder_destroy(live->recorder);
    wt_new_file_close(&live->file, false);
    wt_live_edits_close(&live->edits);
    wt_buffer_free(&live->held);
    wt_buffer_free(&live->notice);
}
