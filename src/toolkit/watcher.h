// Notices when a file that was read, or looked for, is saved.
//
// It goes by contents and not by dates, so it does not mind how an editor puts a file in place.
#ifndef WT_WATCHER_H
#define WT_WATCHER_H

#include "base/buffer.h"
#include "base/region.h"

// The time between two looks.
#define WT_WATCH_SECONDS 0.1

enum {
    // A save is over once the files have stayed the same for this many looks.
    WT_SETTLING_LOOKS = 2,
    // A file that is missing or empty is most likely in the middle of one.
    WT_DOUBTFUL_LOOKS = 20
};

typedef struct wt_watched {
    const char *path;
    uint64_t known;  // A digest of it as it was last read or reported,
    uint64_t latest; // and as it was in the last look.
} wt_watched;

typedef struct wt_watcher {
    wits_runtime *runtime; // Whatever is read through this is watched.
    wits_file_hook disk;
    wt_region region;
    WT_ARRAY(wt_watched) files;
    uint32_t quiet_looks;
    double next_look;
} wt_watcher;

// The watcher must stay where it is. Close it whether or not it opens.
wits_status wt_watcher_open(wt_watcher *watcher, wits_runtime *runtime);
void wt_watcher_close(wt_watcher *watcher);

// Watches a file that was read some other way, unless it does already.
void wt_watcher_add(wt_watcher *watcher, const char *path);
bool wt_watcher_has(const wt_watcher *watcher, const char *path);

// Returns true once for each save, when it is over.
bool wt_watcher_look(wt_watcher *watcher);

// The same, but it looks only if it is time to. Call it as often as you like.
bool wt_watcher_poll(wt_watcher *watcher);

#endif
