#include "scaffold/starter.h"

#include <errno.h>
#include <stdlib.h>

#include <wits/arena.h>

#include "base/files.h"
#include "base/text.h"
#include "toolkit/new_file.h"
#include "toolkit/system.h"

static wits_status write_anywhere(void *context, const char *path, const void *bytes, size_t size) {
    const wits_log *log = context;
    return wt_make_folders_for(path) ? wt_write_fresh_file(path, bytes, size, *log)
                                     : wt_report_unwritable(path, errno, *log);
}

wt_starter_writer wt_starter_disk(wits_log *log) {
    return (wt_starter_writer){write_anywhere, log};
}

static bool note_missing_folders(wt_starter *starter, const char *path) {
    wt_region *region = &starter->region;
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *folder = wt_region_text(region, path, (size_t)(slash - path));
        if (!folder || (wt_system_path_kind(folder) == WT_PATH_ABSENT &&
                        !WT_PUSH(region->allocator, &starter->folders, folder))) {
            return false;
        }
    }
    return true;
}

static wits_status write_asset(wt_starter *starter, const wits_file *asset, const char *path,
                               wt_starter_writer writer) {
    if (!note_missing_folders(starter, path) ||
        !WT_RESERVE(starter->region.allocator, &starter->files, starter->files.count + 1)) {
        return WITS_ERROR_MEMORY;
    }
    wits_status status = writer.write(writer.context, path, asset->bytes, asset->size);
    if (status == WITS_OK) {
        starter->files.items[starter->files.count++] = path;
    }
    return status;
}

static void take_back(wt_starter *starter) {
    while (starter->files.count > 0) {
        wt_file_remove(starter->files.items[--starter->files.count]);
    }
    while (starter->folders.count > 0) {
        const char *folder = starter->folders.items[--starter->folders.count];
        if (wt_system_path_kind(folder) == WT_PATH_FOLDER) {
            wt_file_remove(folder);
        }
    }
}

wits_status wt_starter_write(wt_starter *starter, const wits_allocator *allocator,
                             const char *prefix, const char *folder, wt_starter_writer writer) {
    *starter = (wt_starter){.region = wt_region_make(allocator)};
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    wits_status status = WITS_OK;
    const wits_file *asset = NULL;
    wt_interrupts_hold();
    for (uint32_t i = 0; status == WITS_OK && (asset = wits_asset_at(i)); i++) {
        if (!wt_starts_with(asset->path, prefix)) {
            continue;
        }
        size_t size = strlen(folder) + strlen(asset->path) + 2;
        char *path = WT_NEW(&starter->region, char, size);
        if (path) {
            snprintf(path, size, "%s%s%s", folder, slash, asset->path + strlen(prefix));
        }
        status = path ? write_asset(starter, asset, path, writer) : WITS_ERROR_MEMORY;
    }
    if (status != WITS_OK) {
        take_back(starter);
    }
    wt_interrupts_release();
    return status;
}

void wt_starter_free(wt_starter *starter) {
    WT_FREE_ARRAY(starter->region.allocator, &starter->files);
    WT_FREE_ARRAY(starter->region.allocator, &starter->folders);
    wt_region_free(&starter->region);
}

const wt_starter_kind *wt_starter_kind_at(uint32_t index) {
    static const wt_starter_kind kinds[] = {
        {"posh", "new/posh/"}, {"chart", "new/chart/"}, {"rules", "new/rules/"},
        {"goap", "new/goap/"}, {"bdi", "new/bdi/"},     {"host", "new/host/"},
    };
    return index < WT_COUNT(kinds) ? &kinds[index] : NULL;
}

bool wt_find_checkout(const char *program, wt_buffer *folder) {
    char *path = wt_system_real_path("/proc/self/exe");
    path = path ? path : wt_system_real_path(program);
    bool found = false;
    for (char *slash = NULL; path && !found && (slash = strrchr(path, '/'));) {
        *slash = '\0';
        wt_buffer_clear(folder);
        wt_buffer_printf(folder, "%s/src/engines/engines.c", path);
        found = wt_system_path_kind(wt_buffer_text(folder)) == WT_PATH_FILE;
    }
    folder->size = found ? strlen(path) : 0;
    free(path);
    return found;
}
