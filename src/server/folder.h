// The one folder that the studio may read and write. Paths are those that the process would open.
#ifndef WT_FOLDER_H
#define WT_FOLDER_H

#include <stdio.h>

#include "base/region.h"

typedef struct wt_folder {
    char *path;      // As it was given.
    char *real_path; // With its links followed.
    wits_log log;
    char refused[256]; // The last path that was turned away for lying outside, or "".
} wt_folder;

// It tells the log of any failure but lack of memory. Close it whether or not it opens.
wits_status wt_folder_open(wt_folder *folder, const char *path, wits_log log);
void wt_folder_close(wt_folder *folder);

// Whether `path` lies in the folder once its links are followed. It need not exist yet.
bool wt_folder_holds(const wt_folder *folder, const char *path);

// Reads, lists and replaces files. To it, a file outside the folder does not exist.
wits_file_hook wt_folder_files(wt_folder *folder);

// Opens an ordinary file in it for reading, or sets errno.
FILE *wt_folder_open_file(wt_folder *folder, const char *path);

// Makes the folders on the way to a file; and the second then writes it, unless it exists. Both
// tell the folder's log of a failure.
wits_status wt_folder_make_way(wt_folder *folder, const char *path);
wits_status wt_folder_create_file(void *folder, const char *path, const void *bytes, size_t size);

typedef struct wt_listing {
    wt_region region;
    WT_ARRAY(const char *) paths; // Sorted.
    bool more;                    // It stopped short, leaving out the deepest.
} wt_listing;

// The files in it and in its subfolders, but for hidden ones. Free it whether or not this works.
wits_status wt_folder_list(const wt_folder *folder, const wits_allocator *allocator,
                           wt_listing *listing);
void wt_listing_free(wt_listing *listing);

#endif
