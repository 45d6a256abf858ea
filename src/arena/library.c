#include "arena/library.h"

#include "arena/assets.h"
#include "base/diagnostic.h"
#include "base/text.h"

enum {
    MOST_PARENTS = 3
};

// The tidy path of `rest` in the folder of `path`. It is "" if memory ran out.
static const char *beside(wt_region *region, const char *path, const char *rest) {
    wt_buffer joined = wt_buffer_make(region->allocator);
    wt_buffer_add(&joined, path, wt_path_folder_length(path));
    wt_buffer_add_string(&joined, rest);
    wt_buffer_tidy_path(&joined);
    const char *kept = wt_region_string(region, wt_buffer_text(&joined));
    region->failed |= joined.failed;
    wt_buffer_free(&joined);
    return kept ? kept : "";
}

static void find_own(wt_fence *fence, wt_archive *archive, const char *name) {
    const char *folder = fence->folder;
    for (uint32_t level = 0; level <= MOST_PARENTS; level++) {
        const char *path = beside(archive->region, folder, name);
        wits_file file;
        if (wt_archive_read(archive, path, &file) == WITS_OK) {
            fence->root = folder;
            fence->library = path;
            return;
        }
        folder = beside(archive->region, folder, "../");
    }
}

static wits_status take_named(wt_fence *fence, wt_archive *archive, const wits_match_def *def,
                              const char *name) {
    const char *path = def->library;
    wits_file file;
    fence->library = fence->named_library = beside(archive->region, path, wt_path_name(path));
    wits_status status = strcmp(wt_path_name(path), name) == 0
                             ? wt_archive_read(archive, fence->library, &file)
                             : WITS_ERROR_NOT_FOUND;
    if (status != WITS_OK && status != WITS_ERROR_MEMORY) {
        wt_report_file(def->log, WITS_ERROR, path, "bad-library",
                       "this must be a file called %s that can be read, or the word 'builtin'",
                       name);
    }
    return status;
}

wits_status wt_library_open(wt_library *library, wt_archive *archive, const wits_match_def *def,
                            const char *path) {
    wt_region *region = archive->region;
    const char *asset = wits_game_find(def->game)->library;
    // The built-in teams are written for the built-in library.
    bool built_in = wt_is_asset_path(path);
    const char *wanted = built_in ? "builtin" : def->library;
    wt_fence *fence = &library->fence;
    *fence = (wt_fence){.folder = beside(region, path, ""),
                        .library = wt_archive_asset_path(archive, asset),
                        .named_brain = path};
    fence->root = fence->folder;
    wits_status status = WITS_OK;
    if (!wanted) {
        find_own(fence, archive, wt_path_name(asset));
    } else if (strcmp(wanted, "builtin") != 0) {
        status = take_named(fence, archive, def, wt_path_name(asset));
    }
    if (region->failed) {
        return WITS_ERROR_MEMORY;
    }
    // Teams include it from one or two folders up as well, and get it wherever it is.
    library->search_paths[0] = fence->root;
    library->search_paths[1] = beside(region, fence->library, "");
    library->search_paths[2] = beside(region, fence->library, "team/");
    library->search_paths[3] = beside(region, fence->library, "team/team/");
    library->search_paths[4] = NULL;
    archive->fence = fence;
    return region->failed ? WITS_ERROR_MEMORY : status;
}
