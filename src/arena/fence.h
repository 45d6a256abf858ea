// Keeps a team's brains to the files of that team.
#ifndef WT_ARENA_FENCE_H
#define WT_ARENA_FENCE_H

#include <wits/arena.h>

// Folders are tidy, and end in a slash unless they are "".
typedef struct wt_fence {
    const char *folder;  // The one that the team was given in.
    const char *root;    // That, or the parent that holds its library.
    const char *library; // The one file of this name that it may read.
    // Files that the organiser named, which may lie anywhere; or NULL.
    const char *named_brain;
    const char *named_library;
    char refused[256]; // The first path that was turned away for lying outside, or "".
} wt_fence;

// With `on_disk`, symbolic links are followed too.
bool wt_fence_admits(wt_fence *fence, const char *path, bool on_disk);

#endif
