// A match that is being played, with its recording in memory.
#include <stdlib.h>

#include "base/runtime.h"
#include "replay/recorder.h"
#include "server/subject.h"

typedef struct live_match {
    wt_subject subject;
    wits_runtime *runtime;
    wt_recorder *recorder;
    wt_buffer bytes;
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
    wits_status status = wits_match_step(subject->match);
    return status == WITS_OK ? record((live_match *)subject) : status;
}

static wits_agent mind(const wt_subject *subject, uint32_t agent) {
    return wits_match_agent(subject->match, agent);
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
        if (strncmp(files[i].path, WITS_ASSET_PREFIX, strlen(WITS_ASSET_PREFIX)) != 0) {
            wt_watcher_add(watcher, files[i].path);
        }
    }
}

// So that they can be shown, and have breakpoints set, before their first turn.
static void meet_brains(live_match *live) {
    const wits_brain *brain = NULL;
    for (uint32_t i = 0; (brain = wits_agent_brain(mind(&live->subject, i))) != NULL; i++) {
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
    free(live);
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
    status = wits_match_create(live->runtime, &def, &live->subject.match);
    if (status == WITS_OK) {
        const wits_match *match = live->subject.match;
        meet_brains(live);
        status =
            wt_recorder_begin(live->recorder, wits_match_setup(match), wits_match_scene(match));
    }
    return status == WITS_OK ? record(live) : status;
}

wits_status wt_subject_start_match(wits_runtime *runtime, wits_match_def def,
                                   wt_subject **subject) {
    *subject = NULL;
    live_match *live = malloc(sizeof *live);
    if (!live) {
        return WITS_ERROR_MEMORY;
    }
    *live = (live_match){.subject = {.kind = WT_SUBJECT_MATCH,
                                     .extend = extend,
                                     .catch_up = catch_up,
                                     .mind = mind,
                                     .save = save,
                                     .watch = watch,
                                     .reload = reload,
                                     .close = close_match},
                         .runtime = runtime,
                         .bytes = wt_buffer_make(&runtime->allocator)};
    wits_status status = begin(live, def);
    if (status == WITS_OK) {
        *subject = &live->subject;
    } else {
        close_match(&live->subject);
    }
    return status;
}
