#include "server/starter.h"

#include <errno.h>

#include <wits/arena.h>

#include "base/diagnostic.h"
#include "toolkit/system.h"

// Makes each folder on the way to a file.
static bool make_folders(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        bool there = wt_system_path_kind(path) != WT_PATH_ABSENT || wt_system_make_folder(path);
        *slash = '/';
        if (!there) {
            return false;
        }
    }
    return true;
}

static wits_status write_asset(wt_starter *starter, const wits_file *asset, char *path,
                               wits_log log) {
    if (!WT_RESERVE(starter->region.allocator, &starter->files, starter->files.count + 1)) {
        return WITS_ERROR_MEMORY;
    }
    FILE *file = make_folders(path) ? fopen(path, "wbx") : NULL;
    if (file) {
        starter->files.items[starter->files.count++] = path;
        bool written = fwrite(asset->bytes, 1, asset->size, file) == asset->size;
        if (fclose(file) == 0 && written) {
            return WITS_OK;
        }
    }
    if (errno == EEXIST) {
        wt_report_file(log, WITS_ERROR, path, "file-exists",
                       "this exists already, so nothing was written; choose another folder");
    } else {
        wt_report_file(log, WITS_ERROR, path, "file-unwritable", "cannot write this: %s",
                       strerror(errno));
    }
    return WITS_ERROR_FILE;
}

wits_status wt_starter_write(wt_starter *starter, const wits_allocator *allocator,
                             const char *prefix, const char *folder, wits_log log) {
    *starter = (wt_starter){.region = wt_region_make(allocator)};
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    wits_status status = WITS_OK;
    const wits_file *asset = NULL;
    for (uint32_t i = 0; status == WITS_OK && (asset = wits_asset_at(i)); i++) {
        if (strncmp(asset->path, prefix, strlen(prefix)) != 0) {
            continue;
        }
        size_t size = strlen(folder) + strlen(asset->path) + 2;
        char *path = WT_NEW(&starter->region, char, size);
        if (path) {
            snprintf(path, size, "%s%s%s", folder, slash, asset->path + strlen(prefix));
        }
        status = path ? write_asset(starter, asset, path, log) : WITS_ERROR_MEMORY;
    }
    while (status != WITS_OK && starter->files.count > 0) {
        remove(starter->files.items[--starter->files.count]);
    }
    return status;
}

void wt_starter_free(wt_starter *starter) {
    WT_FREE_ARRAY(starter->region.allocator, &starter->files);
    wt_region_free(&starter->region);
}
