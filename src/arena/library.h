// Chooses the copy of a game's library that a team's brains include, and fences them in.
#ifndef WT_ARENA_LIBRARY_H
#define WT_ARENA_LIBRARY_H

#include "arena/recruiter.h"

typedef struct wt_library {
    wt_fence fence;
    const char *search_paths[5];
} wt_library;

// `path` is a brain file, or a folder that ends in a slash. Until wt_library_close, whatever the
// recruiter loads keeps to `library`.
wits_status wt_library_open(wt_library *library, wt_recruiter *recruiter, const char *path);
void wt_library_close(wt_recruiter *recruiter);

#endif
