// Chooses the copy of a game's library that a team's brains include, and fences them in.
#ifndef WT_ARENA_LIBRARY_H
#define WT_ARENA_LIBRARY_H

#include "arena/archive.h"

typedef struct wt_library {
    wt_fence fence;
    const char *search_paths[5]; // For the brains' defs.
} wt_library;

// `path` is a brain file, or a folder that ends in a slash. Of `def` it reads the game, the library
// and the log. It sets the archive's fence, which the caller clears when the team has loaded.
wits_status wt_library_open(wt_library *library, wt_archive *archive, const wits_match_def *def,
                            const char *path);

#endif
