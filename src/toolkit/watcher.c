#include "toolkit/watcher.h"

#include "base/hash.h"
#include "base/runtime.h"
#include "base/source.h"
#include "toolkit/system.h"

// The digest of a file that is missing, unreadable or empty.
enum {
    NOTHING = 0
};

static uint64_t digest(wits_status status, const wt_buffer *bytes) {
    return status == WITS_OK && bytes->size ? wt_hash_bytes(0, bytes->bytes, bytes->size) | 1
                                            : NOTHING;
}

static wt_watched *find(const wt_watcher *watcher, const char *path) {
    for (uint32_t i = 0; i < watcher->files.count; i++) {
        if (strcmp(watcher->files.items[i].path, path) == 0) {
            return &watcher->files.items[i];
        }
    }
    return NULL;
}

static bool remember(wt_watcher *watcher, const char *path, uint64_t known) {
    wt_watched *found = find(watcher, path);
    if (found) {
        found->known = found->latest = known;
        return true;
    }
    wt_watched file = {wt_region_string(&watcher->region, path), known, known};
    return file.path && WT_PUSH(watcher->region.allocator, &watcher->files, file);
}

static wits_status read_and_watch(void *context, const char *path, wits_sink sink) {
    wt_watcher *watcher = context;
    wt_path_kind kind = wt_system_path_kind(path);
    // A pipe can be read only once.
    if (kind != WT_PATH_FILE && kind != WT_PATH_ABSENT) {
        return watcher->disk.read(watcher->disk.context, path, sink);
    }
    wt_buffer bytes = wt_buffer_make(watcher->region.allocator);
    wits_status status = wt_read_file(&watcher->disk, path, &bytes);
    if (!remember(watcher, path, digest(status, &bytes))) {
        status = WITS_ERROR_MEMORY;
    }
    // The reader of a file that is too large is the one to refuse it, and to say so.
    if (status != WITS_ERROR_MEMORY && bytes.size && !wt_write(sink, bytes.bytes, bytes.size)) {
        status = WITS_ERROR_FILE;
    }
    wt_buffer_free(&bytes);
    return status;
}

static wits_status list(void *context, const char *folder, wits_sink paths) {
    const wt_watcher *watcher = context;
    return watcher->disk.list(watcher->disk.context, folder, paths);
}

static wits_status write(void *context, const char *path, const void *bytes, size_t size) {
    const wt_watcher *watcher = context;
    return watcher->disk.write(watcher->disk.context, path, bytes, size);
}

wits_status wt_watcher_open(wt_watcher *watcher, wits_runtime *runtime) {
    *watcher = (wt_watcher){.disk = runtime->files, .region = wt_region_make(&runtime->allocator)};
    wits_runtime_def def = wits_runtime_defaults();
    def.allocator = runtime->allocator;
    def.log = runtime->log;
    def.files = (wits_file_hook){.read = read_and_watch,
                                 .context = watcher,
                                 .list = runtime->files.list ? list : NULL,
                                 .write = runtime->files.write ? write : NULL};
    return wits_runtime_create(&def, &watcher->runtime);
}

void wt_watcher_close(wt_watcher *watcher) {
    wits_runtime_destroy(watcher->runtime);
    WT_FREE_ARRAY(watcher->region.allocator, &watcher->files);
    wt_region_free(&watcher->region);
}

static uint64_t look_at(const wt_watcher *watcher, const char *path) {
    if (wt_system_path_kind(path) != WT_PATH_FILE) {
        return NOTHING;
    }
    wt_buffer bytes = wt_buffer_make(watcher->region.allocator);
    uint64_t seen = digest(wt_read_file(&watcher->disk, path, &bytes), &bytes);
    wt_buffer_free(&bytes);
    return seen;
}

void wt_watcher_add(wt_watcher *watcher, const char *path) {
    if (!find(watcher, path)) {
        remember(watcher, path, look_at(watcher, path));
    }
}

bool wt_watcher_has(const wt_watcher *watcher, const char *path) {
    return find(watcher, path) != NULL;
}

bool wt_watcher_look(wt_watcher *watcher) {
    uint32_t looks_needed = 0;
    watcher->quiet_looks++;
    for (uint32_t i = 0; i < watcher->files.count; i++) {
        wt_watched *file = &watcher->files.items[i];
        uint64_t seen = look_at(watcher, file->path);
        watcher->quiet_looks = seen == file->latest ? watcher->quiet_looks : 0;
        file->latest = seen;
        if (seen != file->known) {
            uint32_t wait = seen == NOTHING ? WT_DOUBTFUL_LOOKS : WT_SETTLING_LOOKS;
            looks_needed = WT_MAX(looks_needed, wait);
        }
    }
    if (looks_needed == 0 || watcher->quiet_looks < looks_needed) {
        return false;
    }
    for (uint32_t i = 0; i < watcher->files.count; i++) {
        watcher->files.items[i].known = watcher->files.items[i].latest;
    }
    return true;
}

bool wt_watcher_poll(wt_watcher *watcher) {
    double now = wt_system_seconds();
    if (now < watcher->next_look) {
        return false;
    }
    watcher->next_look = now + WT_WATCH_SECONDS;
    return wt_watcher_look(watcher);
}
