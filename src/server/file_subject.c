// A replay or a host's trace, read from its file as it is needed.
#include <stdlib.h>

#include "base/diagnostic.h"
#include "base/runtime.h"
#include "server/subject.h"

typedef struct recorded_file {
    wt_subject subject;
    char path[];
} recorded_file;

static void close_file(wt_subject *subject) {
    wt_replay_close(subject->recording);
    free(subject);
}

wits_status wt_subject_open_file(wits_runtime *runtime, const char *path, wt_subject **subject) {
    *subject = NULL;
    size_t size = strlen(path) + 1;
    recorded_file *file = malloc(sizeof *file + size);
    if (!file) {
        return WITS_ERROR_MEMORY;
    }
    memcpy(file->path, path, size);
    wt_subject *opened = &file->subject;
    *opened = (wt_subject){.kind = WT_SUBJECT_REPLAY, .path = file->path, .close = close_file};
    wits_status status = wt_replay_open_file(runtime, file->path, runtime->log, &opened->recording);
    // Damage is found now, and not in the middle of playing.
    status = status == WITS_OK ? wt_replay_verify(opened->recording) : status;
    if (status != WITS_OK) {
        close_file(opened);
        return status;
    }
    const wt_replay_info *info = wt_replay_about(opened->recording);
    if (info->cut_off) {
        wt_report_file(runtime->log, WITS_WARNING, path, "replay-cut-off",
                       "this was cut off, and holds the first %.1f seconds",
                       wt_subject_seconds(opened, info->last_step));
    }
    opened->last_step = info->last_step;
    *subject = opened;
    return WITS_OK;
}
