// A replay or a host's trace, read from its file as it is needed.
#include <stdlib.h>

#include "base/diagnostic.h"
#include "base/runtime.h"
#include "base/text.h"
#include "server/subject.h"

typedef struct recorded_file {
    wt_subject subject;
    wt_storage storage; // Its context is a FILE *, or NULL.
    char path[];
} recorded_file;

static void close_file(wt_subject *subject) {
    if (subject->replay) {
        wt_replay_close(subject->replay);
    } else {
        wt_recording_close(subject->recording);
    }
    FILE *stream = ((recorded_file *)subject)->storage.context;
    if (stream) {
        fclose(stream);
    }
    free(subject);
}

static wits_status open_as_replay(wits_runtime *runtime, wt_subject *subject) {
    wt_recording_close(subject->recording);
    subject->recording = NULL;
    subject->kind = WT_SUBJECT_REPLAY;
    wits_status status = wt_replay_open(runtime, ((recorded_file *)subject)->storage, subject->path,
                                        runtime->log, &subject->replay);
    if (status != WITS_OK) {
        return status;
    }
    subject->recording = wt_replay_recording(subject->replay);
    subject->last_step = wt_replay_about(subject->replay)->last_step;
    // Damage is found now, and not in the middle of playing.
    return wt_replay_verify(subject->replay);
}

static wits_status open_either(wits_runtime *runtime, wt_subject *subject) {
    wits_status status = wt_recording_open(runtime, ((recorded_file *)subject)->storage,
                                           subject->path, runtime->log, &subject->recording);
    if (status != WITS_OK) {
        return status;
    }
    wt_recording_info info = wt_recording_about(subject->recording);
    if (info.is_replay) {
        status = open_as_replay(runtime, subject);
    } else if (info.is_empty) {
        wt_report_file(runtime->log, WITS_ERROR, subject->path, "trace-empty",
                       "this holds no ticks; let the game run before its recorder is finished");
        status = WITS_ERROR_INPUT;
    } else {
        subject->step = subject->first_step = info.first_step;
        subject->last_step = info.last_step;
        subject->title = wt_path_name(subject->path);
        subject->agents = info.agents;
        subject->agent_count = info.agent_count;
    }
    if (status == WITS_OK && info.cut_off) {
        wt_report_file(runtime->log, WITS_WARNING, subject->path, "replay-cut-off",
                       "this was cut off, and holds the first %.1f seconds",
                       wt_subject_seconds(subject, subject->last_step));
    }
    return status;
}

wits_status wt_subject_open_file(wits_runtime *runtime, wt_folder *folder, const char *path,
                                 wt_subject **subject) {
    *subject = NULL;
    size_t size = strlen(path) + 1;
    recorded_file *file = malloc(sizeof *file + size);
    if (!file) {
        return WITS_ERROR_MEMORY;
    }
    memcpy(file->path, path, size);
    file->subject = (wt_subject){.kind = WT_SUBJECT_TRACE, .path = file->path, .close = close_file};
    file->storage = (wt_storage){0};
    wits_status status = folder ? wt_storage_of_file(wt_folder_open_file(folder, path), path,
                                                     runtime->log, &file->storage)
                                : wt_storage_open_file(path, runtime->log, &file->storage);
    status = status == WITS_OK ? open_either(runtime, &file->subject) : status;
    if (status == WITS_OK) {
        *subject = &file->subject;
    } else {
        close_file(&file->subject);
    }
    return status;
}

wits_status wt_subject_copy_file(const wt_subject *subject, wits_sink sink) {
    wt_storage storage = ((const recorded_file *)subject)->storage;
    char block[4096];
    for (uint64_t at = 0; at < storage.size; at += sizeof block) {
        size_t size = (size_t)WT_MIN(storage.size - at, sizeof block);
        if (!storage.read(storage.context, at, block, size)) {
            return WITS_ERROR_FILE;
        }
        if (!wt_write(sink, block, size)) {
            return WITS_ERROR_MEMORY;
        }
    }
    return WITS_OK;
}
