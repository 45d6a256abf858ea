#include "toolkit/new_file.h"

#include <errno.h>
#include <stdlib.h>

#include "base/diagnostic.h"
#include "base/files.h"
#include "toolkit/system.h"

bool wt_new_file_may_replace(const char *path, const char *signature) {
    if (wt_system_path_kind(path) != WT_PATH_FILE) {
        return true;
    }
    FILE *file = wt_file_open(path, WT_FILE_READ);
    if (!file) {
        return false;
    }
    char start[32];
    size_t size = fread(start, 1, WT_MIN(strlen(signature), sizeof start), file);
    fclose(file);
    return memcmp(start, signature, size) == 0;
}

static bool check(wt_new_file *file, bool worked) {
    if (!worked && !file->error) {
        file->error = errno ? errno : EIO;
    }
    return worked;
}

static const char *destination(const wt_new_file *file) {
    return file->real_path ? file->real_path : file->path;
}

// It takes a name that nothing else has, such as what an interrupted run left behind.
static void open_partial(wt_new_file *file) {
    wt_buffer *name = &file->partial_path;
    errno = EEXIST;
    for (int attempt = 1; attempt < 1000 && !file->stream && errno == EEXIST; attempt++) {
        wt_buffer_clear(name);
        wt_buffer_printf(name, "%s.partial", destination(file));
        if (attempt > 1) {
            wt_buffer_printf(name, "%d", attempt);
        }
        errno = ENOMEM;
        file->stream = name->failed ? NULL : wt_file_open(wt_buffer_text(name), WT_FILE_CREATE);
    }
}

wits_status wt_report_unwritable(const char *path, int error, wits_log log) {
    wt_report_file(log, WITS_ERROR, path, "file-unwritable", "cannot write this: %s",
                   error == ENOENT ? "its folder does not exist" : strerror(error));
    return WITS_ERROR_FILE;
}

static wits_status report(const wt_new_file *file) {
    return wt_report_unwritable(file->path, file->error, file->log);
}

wits_status wt_new_file_open(wt_new_file *file, const wits_allocator *allocator, const char *path,
                             wits_log log) {
    *file = (wt_new_file){.path = path, .partial_path = wt_buffer_make(allocator), .log = log};
    wt_path_kind kind = wt_system_path_kind(path);
    if (kind == WT_PATH_FILE || kind == WT_PATH_ABSENT) {
        file->real_path = wt_system_real_path(path);
        open_partial(file);
    } else {
        file->stream = wt_file_open(path, WT_FILE_WRITE);
    }
    if (!check(file, file->stream != NULL)) {
        return report(file);
    }
    // So that a program that is killed leaves all that it wrote.
    setvbuf(file->stream, NULL, _IONBF, 0);
    return WITS_OK;
}

static bool write_bytes(void *context, const void *bytes, size_t size) {
    wt_new_file *file = context;
    return check(file, wt_write(wt_stream_sink(file->stream), bytes, size));
}

wits_sink wt_new_file_sink(wt_new_file *file) {
    return (wits_sink){write_bytes, file};
}

wits_status wt_new_file_close(wt_new_file *file, bool keep) {
    wits_status status = WITS_OK;
    if (file->stream) {
        const char *partial = wt_buffer_text(&file->partial_path);
        check(file, !keep || wt_system_flush_to_disk(file->stream));
        check(file, fclose(file->stream) == 0);
        bool placed = keep && !file->error &&
                      (!partial[0] || check(file, wt_system_replace(partial, destination(file))));
        if (!placed && partial[0]) {
            wt_file_remove(partial);
        }
        status = file->error ? report(file) : WITS_OK;
    }
    free(file->real_path);
    wt_buffer_free(&file->partial_path);
    *file = (wt_new_file){0};
    return status;
}

wits_status wt_write_fresh_file(const char *path, const void *bytes, size_t size, wits_log log) {
    FILE *file = wt_file_open(path, WT_FILE_CREATE);
    if (file) {
        bool written = fwrite(bytes, 1, size, file) == size;
        if (fclose(file) == 0 && written) {
            return WITS_OK;
        }
    }
    int error = errno;
    if (file) {
        wt_file_remove(path);
    }
    if (error != EEXIST) {
        return wt_report_unwritable(path, error, log);
    }
    wt_report_file(log, WITS_ERROR, path, "file-exists",
                   "this exists already, so nothing was written; choose another name");
    return WITS_ERROR_FILE;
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
