#include "server/folder.h"

#include <errno.h>
#include <stdlib.h>

#include "base/diagnostic.h"
#include "base/files.h"
#include "base/text.h"
#include "server/platform.h"
#include "toolkit/new_file.h"
#include "toolkit/system.h"

enum {
    // Someone will run the studio in their home folder.
    MOST_ENTRIES = 5000
};

wits_status wt_folder_open(wt_folder *folder, const char *path, wits_log log) {
    *folder = (wt_folder){.log = log};
    if (wt_system_path_kind(path) != WT_PATH_FOLDER) {
        wt_report_file(log, WITS_ERROR, path, "folder-not-found", "there is no such folder");
        return WITS_ERROR_NOT_FOUND;
    }
    wits_allocator allocator = wt_system_allocator();
    folder->path = wt_copy_string(&allocator, path);
    folder->real_path = wt_system_real_path(path);
    return folder->path && folder->real_path ? WITS_OK : WITS_ERROR_MEMORY;
}

void wt_folder_close(wt_folder *folder) {
    wits_allocator allocator = wt_system_allocator();
    wt_free_string(&allocator, folder->path);
    free(folder->real_path);
    *folder = (wt_folder){0};
}

// Cuts the path down to the nearest thing that exists, under which the rest would be made.
static bool cut_to_nearest(char *path) {
    while (path[0] && wt_system_path_kind(path) == WT_PATH_ABSENT) {
        char *slash = strrchr(path, '/');
        if (strcmp(slash ? slash + 1 : path, "..") == 0) {
            return false;
        }
        *(slash ? slash : path) = '\0';
    }
    return true;
}

// Gives the path from the folder with its links followed, unless that leads outside.
static bool resolve(const wt_folder *folder, const char *path, char below[WT_PATH_CAPACITY]) {
    char nearest[WT_PATH_CAPACITY];
    if (snprintf(nearest, sizeof nearest, "%s", path) >= (int)sizeof nearest ||
        !cut_to_nearest(nearest)) {
        return false;
    }
    const char *rest = path + strlen(nearest);
    const char *root = folder->real_path;
    size_t length = strlen(root);
    char *real = wt_system_real_path(nearest[0] ? nearest : path[0] == '/' ? "/" : ".");
    bool held = real && strncmp(real, root, length) == 0 &&
                (root[length - 1] == '/' || real[length] == '/' || real[length] == '\0') &&
                snprintf(below, WT_PATH_CAPACITY, "%s%s%s", real + length, nearest[0] ? "" : "/",
                         rest) < WT_PATH_CAPACITY;
    free(real);
    return held;
}

bool wt_folder_holds(const wt_folder *folder, const char *path) {
    char below[WT_PATH_CAPACITY];
    return resolve(folder, path, below);
}

static bool admits(wt_folder *folder, const char *path, char below[WT_PATH_CAPACITY]) {
    bool held = resolve(folder, path, below);
    if (!held) {
        wt_copy_text(folder->refused, sizeof folder->refused, path);
        errno = ENOENT;
    }
    return held;
}

FILE *wt_folder_open_file(wt_folder *folder, const char *path) {
    char below[WT_PATH_CAPACITY];
    wt_file_place place;
    if (!admits(folder, path, below) ||
        !wt_platform_reach(folder->real_path, below, false, &place)) {
        return NULL;
    }
    FILE *file = wt_platform_open_plain(&place);
    int error = errno;
    wt_file_place_close(&place);
    errno = error;
    return file;
}

static wits_status read_file(void *folder, const char *path, wits_sink sink) {
    FILE *file = wt_folder_open_file(folder, path);
    if (!file) {
        return errno == ENOENT || errno == ENOTDIR ? WITS_ERROR_NOT_FOUND : WITS_ERROR_FILE;
    }
    char block[4096];
    size_t size = 0;
    do {
        size = fread(block, 1, sizeof block, file);
    } while (size > 0 && wt_write(sink, block, size));
    bool whole = size == 0 && !ferror(file);
    fclose(file);
    return whole ? WITS_OK : WITS_ERROR_FILE;
}

static wits_status list_files(void *folder, const char *path, wits_sink paths) {
    char below[WT_PATH_CAPACITY];
    return admits(folder, path, below) ? wt_system_list_files(NULL, path, paths)
                                       : WITS_ERROR_NOT_FOUND;
}

static wits_status write_within(wt_folder *folder, wt_file_draft_mode mode, const char *path,
                                const void *bytes, size_t size) {
    char below[WT_PATH_CAPACITY];
    if (!admits(folder, path, below)) {
        return WITS_ERROR_FILE;
    }
    wt_file_place place;
    return wt_platform_reach(folder->real_path, below, mode == WT_DRAFT_FRESH, &place)
               ? wt_write_file_at(&place, mode, path, bytes, size, folder->log)
               : wt_report_unwritable(path, errno, folder->log);
}

static wits_status write_file(void *folder, const char *path, const void *bytes, size_t size) {
    return wt_system_path_kind(path) == WT_PATH_OTHER
               ? WITS_ERROR_FILE
               : write_within(folder, WT_DRAFT_REPLACE, path, bytes, size);
}

wits_status wt_folder_create_file(void *folder, const char *path, const void *bytes, size_t size) {
    return write_within(folder, WT_DRAFT_FRESH, path, bytes, size);
}

wits_status wt_folder_make_way(wt_folder *folder, const char *path) {
    char below[WT_PATH_CAPACITY];
    wt_file_place place;
    if (!admits(folder, path, below) ||
        !wt_platform_reach(folder->real_path, below, true, &place)) {
        return wt_report_unwritable(path, errno, folder->log);
    }
    wt_file_place_close(&place);
    return WITS_OK;
}

wits_file_hook wt_folder_files(wt_folder *folder) {
    return (wits_file_hook){
        .read = read_file, .context = folder, .list = list_files, .write = write_file};
}

typedef struct walk {
    const wt_folder *folder;
    wt_listing *listing;
    WT_ARRAY(const char *) folders; // Nearest first.
    const char *parent;
    uint32_t entries;
} walk;

static bool visit(void *context, const void *name, size_t length) {
    walk *self = context;
    wt_region *region = &self->listing->region;
    if (*(const char *)name == '.' || wt_text_is(name, length, "node_modules")) {
        return true;
    }
    self->listing->more = ++self->entries > MOST_ENTRIES;
    char storage[WT_PATH_CAPACITY];
    wt_buffer joined = wt_buffer_in(storage, sizeof storage);
    wt_buffer_printf(&joined, "%s/%.*s", self->parent, (int)length, (const char *)name);
    const char *path = wt_buffer_text(&joined) + (strcmp(self->parent, ".") == 0 ? 2 : 0);
    wt_path_kind kind = wt_system_path_kind(path);
    bool is_link = wt_platform_is_link(path);
    if (kind == WT_PATH_FOLDER && !is_link) {
        region->failed |=
            !WT_PUSH(region->allocator, &self->folders, wt_region_string(region, path));
    } else if (kind == WT_PATH_FILE && (!is_link || wt_folder_holds(self->folder, path))) {
        region->failed |=
            !WT_PUSH(region->allocator, &self->listing->paths, wt_region_string(region, path));
    }
    return !self->listing->more && !region->failed;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

wits_status wt_folder_list(const wt_folder *folder, const wits_allocator *allocator,
                           wt_listing *listing) {
    *listing = (wt_listing){.region = wt_region_make(allocator)};
    walk self = {.folder = folder, .listing = listing};
    listing->region.failed = !WT_PUSH(allocator, &self.folders, folder->path);
    for (uint32_t i = 0; i < self.folders.count && !listing->more && !listing->region.failed; i++) {
        self.parent = self.folders.items[i];
        wt_system_list_names(self.parent, (wits_sink){visit, &self});
    }
    WT_FREE_ARRAY(allocator, &self.folders);
    if (listing->region.failed) {
        return WITS_ERROR_MEMORY;
    }
    if (listing->paths.count > 1) {
        qsort(listing->paths.items, listing->paths.count, sizeof(char *), compare_paths);
    }
    return WITS_OK;
}

void wt_listing_free(wt_listing *listing) {
    WT_FREE_ARRAY(listing->region.allocator, &listing->paths);
    wt_region_free(&listing->region);
}
