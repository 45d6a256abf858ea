// A kit is a team, a map or a library as a set of files, known by its content alone.
//
// A match finds a kit's own files under a folder that is named after its digest, so one team
// cannot so much as name a file of another.
#ifndef WT_KIT_H
#define WT_KIT_H

#include <wits/arena.h>

#include "base/region.h"
#include "tournament/digest.h"

// Starts a kit's own paths. Its others are built-in files, which count towards the digest.
#define WT_KIT_FOLDER "files"

typedef struct wt_kit {
    wt_digest digest;
    const char *specs[2]; // What a match is given, for each side.
    wits_file *files;
    uint32_t file_count;
    // For a submission that could not be unpacked, a kind of forfeit and the reason; else "".
    const char *problem_kind;
    const char *problem;
} wt_kit;

void wt_sort_files(wits_file *files, uint32_t count);

// Takes a kit with bare paths: sorts its files, sets its digest, and puts that before the paths.
wits_status wt_kit_seal(wt_kit *kit, wt_region *region);

bool wt_kit_owns(const wt_kit *kit, const char *path);

// The path as it was before sealing.
const char *wt_kit_bare_path(const wt_kit *kit, const char *path);

// Copies text, leaving out the kit's folder wherever a path starts with it.
void wt_kit_shorten_paths(const wt_kit *kit, const char *text, char *shorter, size_t capacity);

#endif
