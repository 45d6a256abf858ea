// The way that a match reads files. It keeps each one, so that a replay can hold them all.
#ifndef WT_ARENA_ARCHIVE_H
#define WT_ARENA_ARCHIVE_H

#include <wits/arena.h>

#include "arena/fence.h"
#include "base/region.h"

typedef struct wt_archive {
    wt_region *region;
    wits_file_hook disk;
    bool sealed;     // The disk is out of bounds.
    wt_fence *fence; // While a team loads, what its brains may read; or NULL.
    const wits_file *given;
    uint32_t given_count;
    // For a reload: the files so far. With `rereads` they only stand in for what the disk lacks.
    const wits_file *earlier;
    uint32_t earlier_count;
    bool rereads;
    WT_ARRAY(wits_file) read;
} wt_archive;

// NULL if none has this path.
const wits_file *wt_file_find(const wits_file *files, uint32_t count, const char *path);

void wt_archive_free(wt_archive *archive);

// Reads from the given files, then the built-in ones, then the disk.
wits_file_hook wt_archive_reader(wt_archive *archive);

wits_status wt_archive_read(wt_archive *archive, const char *path, wits_file *file);

// Lists a folder's brain files in `names`, sorted and with a newline after each. Gives
// WITS_ERROR_NOT_FOUND if it is no folder. The listing is kept as the file "FOLDER/".
wits_status wt_archive_list_brains(wt_archive *archive, const char *folder, wits_file *names);

// The path by which a built-in file is read; NULL if memory ran out.
const char *wt_archive_asset_path(wt_archive *archive, const char *asset);

#endif
