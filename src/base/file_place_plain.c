// file_place.h by paths alone, for Windows and for standard C. With POSIX this is empty.
#include "base/file_place.h"

#if !defined(WT_POSIX_FILES)

#include <errno.h>

bool wt_file_place_find(wt_file_place *place, const char *path, bool follows_link) {
    place->folder = -1;
#if defined(_WIN32)
    if (follows_link && wt_windows_real_path(path, place->name)) {
        return true;
    }
#else
    (void)follows_link;
#endif
    int length = snprintf(place->name, sizeof place->name, "%s", path);
    errno = length == 0 ? ENOENT : ENAMETOOLONG;
    return length > 0 && length < WT_PATH_CAPACITY;
}

void wt_file_place_close(const wt_file_place *place) {
    (void)place;
}

bool wt_file_place_is_taken(const wt_file_place *place) {
    FILE *file = wt_file_open(place->name, WT_FILE_READ);
    if (file) {
        fclose(file);
    }
    return file || errno == EACCES;
}

FILE *wt_file_place_create_beside(const wt_file_place *place, const char *name) {
    (void)place;
    return wt_file_open(name, WT_FILE_CREATE);
}

void wt_file_place_remove_beside(const wt_file_place *place, const char *name) {
    (void)place;
    wt_file_remove(name);
}

bool wt_file_place_fill(const wt_file_place *place, const char *name, bool may_replace) {
    if (!may_replace && wt_file_place_is_taken(place)) {
        errno = EEXIST;
        return false;
    }
    return wt_file_replace(name, place->name);
}

#if !defined(_WIN32)

bool wt_file_is_special(const char *path) {
    (void)path;
    return false;
}

bool wt_file_flush_to_disk(FILE *file) {
    return fflush(file) == 0;
}

#endif
#endif
