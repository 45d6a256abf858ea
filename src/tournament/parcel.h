// What a student sent, unpacked in memory. Nothing in it ever touches the disk.
#ifndef WT_PARCEL_H
#define WT_PARCEL_H

#include "base/buffer.h"
#include "tournament/kit.h"

enum {
    WT_MOST_PARCEL_ITEMS = 20000,
    WT_MOST_UNPACKED_MB = 256, // With all that is thrown away.
    WT_MOST_ARCHIVES_MB = 64,
    WT_MOST_SOURCE_MB = 8,
    WT_MOST_SOURCES = 500
};

// The one kind of problem that is no fault of the student.
#define WT_UNSUPPORTED "unsupported"

typedef struct wt_parcel {
    wt_region region;
    WT_ARRAY(wits_file) sources; // Brains and what they may include, by tidy relative paths.
    WT_ARRAY(wits_file) archives;
    uint64_t item_count;
    uint64_t unpacked_size;
    uint64_t source_size;
    uint64_t archive_size;
    const char *problem_kind; // NULL while all is well. The first one stays.
    const char *problem;
} wt_parcel;

// The length of an ending such as ".zip" or ".tar.gz", or 0.
size_t wt_archive_ending(const char *name);

// Whether a file or folder is one that a system or a tool leaves about.
bool wt_is_litter(const char *name, size_t length);

// Reads a brain file, a folder or an archive. What is wrong with it becomes its problem.
// Free it whatever happens.
wits_status wt_parcel_read(wt_parcel *parcel, wits_runtime *runtime, const char *path);
void wt_parcel_free(wt_parcel *parcel);

void wt_parcel_refuse(wt_parcel *parcel, const char *kind, const char *format, ...) WT_PRINTF(3, 4);

// Counts a file that says it has this size. Gives its tidy path if it is wanted, else NULL.
const char *wt_parcel_consider(wt_parcel *parcel, const char *name, uint64_t size);

// The most bytes that are worth reading of a file that is wanted.
size_t wt_parcel_room(const wt_parcel *parcel, const char *path);
void wt_parcel_keep(wt_parcel *parcel, const char *path, const wt_buffer *bytes);

// unzip.c: adds what is in an archive.
void wt_parcel_unzip(wt_parcel *parcel, wits_file file);

// layout.c: finds the team in it, and makes a sealed kit in `region`.
wits_status wt_parcel_to_kit(wt_parcel *parcel, const wits_game *game, wt_region *region,
                             wt_kit *kit);

#endif
