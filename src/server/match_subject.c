// A match that is being played, with its recording in memory.
#include <stdlib.h>

#include "arena/assets.h"
#include "base/diagnostic.h"
#include "base/runtime.h"
#include "replay/recorder.h"
#include "server/subject.h"

enum {
    // Its thoughts are held a second time, for the debugger.
    MOST_RECORDED = 256 << 20
};

typedef struct live_match {
    wt_subject subject;
    wits_runtime *runtime;
    wt_recorder *recorder;
    wt_buffer bytes;
    // These are for a fork, which outlives the subject that it came from.
    wt_buffer past_bytes;
    wt_replay *past;
    wt_fork *fork;
    uint32_t fork_step;
} live_match;

static wits_status record(live_match *live) {
    wits_match *match = live->subject.match;
    const wits_frame *frame = NULL;
    wits_status status = wits_match_frame(match, &frame);
    if (status == WITS_OK) {
        status = wt_recorder_add(live->recorder, frame, wits_match_standing(match));
    }
    if (status == WITS_OK) {
        live->subject.last_step = frame->step;
        live->subject.growing = !wits_match_finished(match);
    }
    return status;
}

static wits_status extend(wt_subject *subject) {
    live_match *live = (live_match *)subject;
    // Forgetting the start instead would leave nothing to save or to fork.
    if (live->bytes.size >= subject->most_recorded) {
        wt_report_file(live->runtime->log, WITS_WARNING, NULL, "recording-full",
                       "this match stops here, since the studio holds at most %d MB of one; save "
                       "it, and 'wits match --from' can play on",
                       MOST_RECORDED >> 20);
        return WITS_ERROR_LIMIT;
    }
    wits_status status = wits_match_step(subject->match);
    if (status == WITS_OK && live->fork) {
        status = wt_fork_follow(live->fork, subject->match);
        subject->difference = wt_fork_difference(live->fork);
    }
    return status == WITS_OK ? record(live) : status;
}

static bool read_bytes(void *buffer, uint64_t offset, void *bytes, size_t size) {
    memcpy(bytes, ((const wt_buffer *)buffer)->bytes + offset, size);
    return true;
}

static wits_status catch_up(wt_subject *subject) {
    live_match *live = (live_match *)subject;
    wits_status status = wt_recorder_flush(live->recorder, wits_match_standing(subject->match));
    if (status != WITS_OK) {
        return status;
    }
    wt_replay_close(subject->replay);
    return wt_replay_open(live->runtime, (wt_storage){read_bytes, &live->bytes, live->bytes.size},
                          NULL, live->runtime->log, &subject->replay);
}

static wits_status save(wt_subject *subject, wits_sink sink) {
    live_match *live = (live_match *)subject;
    wits_status status = wt_recorder_flush(live->recorder, wits_match_standing(subject->match));
    if (status == WITS_OK && !wt_write(sink, live->bytes.bytes, live->bytes.size)) {
        status = WITS_ERROR_FILE;
    }
    return status == WITS_OK ? wt_recorder_finish_copy(live->recorder, sink) : status;
}

static void watch(wt_subject *subject, wt_watcher *watcher) {
    uint32_t count = 0;
    const wits_file *files = wits_match_files(subject->match, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (!wt_is_asset_path(files[i].path)) {
            wt_watcher_add(watcher, files[i].path);
        }
    }
}

// So that they can be shown, and have breakpoints set, before their first turn.
static void meet_brains(live_match *live) {
    const wits_brain *brain = NULL;
    for (uint32_t i = 0;
         (brain = wits_agent_brain(wits_match_agent(live->subject.match, i))) != NULL; i++) {
        wt_recorder_meet(live->recorder, brain);
    }
}

static wits_status reload(wt_subject *subject, wt_watcher *watcher, bool *changed) {
    uint32_t before = wits_match_setup(subject->match)->reload_count;
    wits_reload_def def = wits_reload_defaults();
    def.disk = watcher->runtime->files;
    def.reread = true;
    wits_status status = wits_match_reload(subject->match, &def);
    *changed = wits_match_setup(subject->match)->reload_count > before;
    meet_brains((live_match *)subject);
    return status;
}

static void close_match(wt_subject *subject) {
    live_match *live = (live_match *)subject;
    wt_replay_close(subject->replay);
    wt_recording_close(subject->recording);
    wt_recorder_detach(live->recorder);
    wits_match_destroy(subject->match);
    wt_recorder_destroy(live->recorder);
    wt_buffer_free(&live->bytes);
    wt_fork_destroy(live->fork);
    wt_replay_close(live->past);
    wt_buffer_free(&live->past_bytes);
    free(live);
}

// From the fork on, the brains are those on the disk, whatever edits were recorded later.
static wits_match_def forked_def(const live_match *live, wits_match_def own) {
    wits_match_def def = wt_fork_match_def(live->fork, own);
    while (def.reload_count > 0 && def.reloads[def.reload_count - 1].step > live->fork_step) {
        def.reload_count--;
    }
    return def;
}

static wits_status begin(live_match *live, wits_match_def def) {
    wits_status status =
        wt_recorder_create(live->runtime, wt_buffer_sink(&live->bytes), &live->recorder);
    if (status == WITS_OK) {
        status = wt_recorder_open_live(live->recorder, &live->subject.recording);
    }
    if (status != WITS_OK) {
        return status;
    }
    def.traced_state = WITS_STATE_EVERYTHING;
    wt_recorder_attach(live->recorder, &def);
    def = live->fork ? forked_def(live, def) : def;
    status = wits_match_create(live->runtime, &def, &live->subject.match);
    if (status == WITS_OK) {
        const wits_match *match = live->subject.match;
        meet_brains(live);
        status =
            wt_recorder_begin(live->recorder, wits_match_setup(match), wits_match_scene(match));
    }
    return status == WITS_OK ? record(live) : status;
}

static live_match *make_live_match(wits_runtime *runtime) {
    live_match *live = malloc(sizeof *live);
    if (live) {
        *live = (live_match){.subject = {.kind = WT_SUBJECT_MATCH,
                                         .most_recorded = MOST_RECORDED,
                                         .extend = extend,
                                         .catch_up = catch_up,
                                         .save = save,
                                         .watch = watch,
                                         .reload = reload,
                                         .close = close_match},
                             .runtime = runtime,
                             .bytes = wt_buffer_make(&runtime->allocator),
                             .past_bytes = wt_buffer_make(&runtime->allocator)};
    }
    return live;
}

static wits_status hand_over(live_match *live, wits_status status, wt_subject **subject) {
    *subject = status == WITS_OK ? &live->subject : NULL;
    if (live && status != WITS_OK) {
        close_match(&live->subject);
    }
    return status;
}

wits_status wt_subject_start_match(wits_runtime *runtime, wits_match_def def,
                                   wt_subject **subject) {
    live_match *live = make_live_match(runtime);
    return hand_over(live, live ? begin(live, def) : WITS_ERROR_MEMORY, subject);
}

static wits_status copy_past(live_match *live, wt_subject *past) {
    wits_runtime *runtime = live->runtime;
    wits_sink bytes = wt_buffer_sink(&live->past_bytes);
    wits_status status = past->save ? past->save(past, bytes) : wt_subject_copy_file(past, bytes);
    wt_storage storage = {read_bytes, &live->past_bytes, live->past_bytes.size};
    return status == WITS_OK ? wt_replay_open(runtime, storage, NULL, runtime->log, &live->past)
                             : status;
}

static wits_status begin_fork(live_match *live, wt_subject *past, uint32_t step) {
    wits_status status = copy_past(live, past);
    wt_fork_def def = {.replay = live->past, .step = step, .log = live->runtime->log};
    live->fork_step = live->subject.step = step;
    status = status == WITS_OK ? wt_fork_create(live->runtime, &def, &live->fork) : status;
    status = status == WITS_OK ? begin(live, wits_match_defaults()) : status;
    while (status == WITS_OK && live->subject.last_step < step) {
        status = live->subject.growing ? extend(&live->subject) : WITS_ERROR_INPUT;
    }
    return status;
}

wits_status wt_subject_fork(wits_runtime *runtime, wt_subject *past, uint32_t step,
                            wt_subject **subject) {
    live_match *live = make_live_match(runtime);
    return hand_over(live, live ? begin_fork(live, past, step) : WITS_ERROR_MEMORY, subject);
}
