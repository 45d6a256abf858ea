// Where a file is or is to be, and what a draft needs the system to do there. A failure sets errno.
#ifndef WT_FILE_PLACE_H
#define WT_FILE_PLACE_H

#include "base/files.h"

#if defined(__unix__) || defined(__APPLE__)
#define WT_POSIX_FILES
#endif

// With POSIX the folder is held open, so the place stays the same whatever becomes of its path.
typedef struct wt_file_place {
    int folder; // Negative if the name is a whole path.
    char name[WT_PATH_CAPACITY];
} wt_file_place;

// Whether it is there and is no ordinary file, so that it must be opened and not replaced.
bool wt_file_is_special(const char *path);

// If the path names a link, this is the place of the link or else of its target. Close the place if
// this works.
bool wt_file_place_find(wt_file_place *place, const char *path, bool follows_link);
void wt_file_place_close(const wt_file_place *place);
bool wt_file_place_is_taken(const wt_file_place *place);

// These take the name of a neighbour, in the form of the place's own.

// It gets the owner and permissions of any file at the place. EEXIST means that the name is taken.
FILE *wt_file_place_create_beside(const wt_file_place *place, const char *name);
// Safe in a signal handler.
void wt_file_place_remove_beside(const wt_file_place *place, const char *name);
// Moves the neighbour there in one step. It fails with EEXIST rather than replace what it may not.
bool wt_file_place_fill(const wt_file_place *place, const char *name, bool may_replace);

bool wt_file_flush_to_disk(FILE *file);

#endif
