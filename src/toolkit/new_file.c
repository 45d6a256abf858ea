#include "toolkit/new_file.h"

#include <errno.h>

#include "base/diagnostic.h"
#include "toolkit/system.h"

static wits_status report(const wt_new_file *file) {
    if (file->draft.error != EEXIST || file->draft.mode != WT_DRAFT_FRESH) {
        return wt_report_unwritable(file->path, file->draft.error, file->log);
    }
    wt_report_file(file->log, WITS_ERROR, file->path, "file-exists",
                   "this exists already, so nothing was written; choose another name");
    return WITS_ERROR_FILE;
}

static void guard(wt_new_file *file) {
    wt_guard **guards = wt_interrupts_guards();
    if (guards && file->draft.name[0]) {
        file->guard.draft = &file->draft;
        file->guard.next = *guards;
        *guards = &file->guard;
    }
}

static void unguard(const wt_new_file *file) {
    for (wt_guard **link = wt_interrupts_guards(); link && *link; link = &(*link)->next) {
        if (*link == &file->guard) {
            *link = file->guard.next;
            return;
        }
    }
}

// Without a place it goes by the path.
static wits_status open_draft(wt_new_file *file, const wt_file_place *place,
                              wt_file_draft_mode mode) {
    // Opening a pipe waits for its reader, which Ctrl+C must be able to end.
    if (!place && wt_file_is_special(file->path)) {
        return wt_file_draft_open(&file->draft, file->path, mode) ? WITS_OK : report(file);
    }
    wt_interrupts_hold();
    bool is_open = place ? wt_file_draft_open_at(&file->draft, place, mode)
                         : wt_file_draft_open(&file->draft, file->path, mode);
    if (is_open) {
        guard(file);
    }
    wt_interrupts_release();
    return is_open ? WITS_OK : report(file);
}

wits_status wt_new_file_open(wt_new_file *file, const char *path, wits_log log) {
    *file = (wt_new_file){.path = path, .log = log};
    return open_draft(file, NULL, WT_DRAFT_REPLACE);
}

wits_status wt_new_file_open_recording(wt_new_file *file, const char *path, wits_log log) {
    *file = (wt_new_file){.path = path, .log = log, .guard.spares = true};
    return open_draft(file, NULL, WT_DRAFT_REPLACE);
}

wits_sink wt_new_file_sink(wt_new_file *file) {
    return wt_file_draft_sink(&file->draft);
}

wits_status wt_new_file_close(wt_new_file *file, bool keep) {
    if (!file->draft.stream) {
        return WITS_OK;
    }
    wt_interrupts_hold();
    int error = wt_file_draft_close(&file->draft, keep);
    unguard(file);
    wt_interrupts_release();
    return error ? report(file) : WITS_OK;
}

wits_status wt_write_file_at(const wt_file_place *place, wt_file_draft_mode mode, const char *path,
                             const void *bytes, size_t size, wits_log log) {
    wt_new_file made = {.path = path, .log = log};
    wits_status status = open_draft(&made, place, mode);
    if (status != WITS_OK) {
        return status;
    }
    wt_write(wt_new_file_sink(&made), bytes, size);
    return wt_new_file_close(&made, true);
}

wits_status wt_replace_file(const char *path, const void *bytes, size_t size, wits_log log) {
    return wt_write_file_at(NULL, WT_DRAFT_REPLACE, path, bytes, size, log);
}

wits_status wt_write_fresh_file(const char *path, const void *bytes, size_t size, wits_log log) {
    return wt_write_file_at(NULL, WT_DRAFT_FRESH, path, bytes, size, log);
}

bool wt_make_folders_for(const char *path) {
    char folder[WT_PATH_CAPACITY];
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        if (folder[0] && wt_system_path_kind(folder) == WT_PATH_ABSENT &&
            !wt_system_make_folder(folder)) {
            return false;
        }
    }
    return true;
}
