// file_place.h for Linux, macOS and the BSDs. Elsewhere this is empty.
#if defined(__STRICT_ANSI__) && !defined(_POSIX_C_SOURCE) && !defined(_WIN32)
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): POSIX asks for it.
#define _POSIX_C_SOURCE 200809L
#endif

#include "base/file_place.h"

#if defined(WT_POSIX_FILES)

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"

enum {
    MOST_LINKS = 40
};

bool wt_file_is_special(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && !S_ISREG(about.st_mode);
}

static bool fail_with(int error) {
    errno = error;
    return false;
}

static bool put_at(char path[WT_PATH_CAPACITY], size_t at, const char *text, size_t length) {
    if (length >= WT_PATH_CAPACITY - at) {
        return fail_with(ENAMETOOLONG);
    }
    memmove(path + at, text, length);
    path[at + length] = '\0';
    return true;
}

// Unlike realpath, it follows a link whose target has yet to be made.
static bool follow_links(char path[WT_PATH_CAPACITY]) {
    char target[WT_PATH_CAPACITY];
    for (int i = 0; i < MOST_LINKS; i++) {
        ssize_t length = readlink(path, target, sizeof target);
        if (length <= 0) {
            return true;
        }
        size_t kept = target[0] == '/' ? 0 : wt_path_folder_length(path);
        if (!put_at(path, kept, target, (size_t)length)) {
            return false;
        }
    }
    return fail_with(ELOOP);
}

bool wt_file_place_find(wt_file_place *place, const char *path, bool follows_link) {
    char *whole = place->name;
    if (!put_at(whole, 0, path, strlen(path)) || (follows_link && !follow_links(whole))) {
        return false;
    }
    char *slash = strrchr(whole, '/');
    char *name = slash ? slash + 1 : whole;
    char initial = *name;
    if (!initial) {
        return fail_with(ENOENT);
    }
    *name = '\0';
    place->folder = open(slash ? whole : ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    *name = initial;
    // A folder for handing in work may be written but not read.
    return place->folder < 0 ? errno == EACCES : put_at(whole, 0, name, strlen(name));
}

void wt_file_place_close(const wt_file_place *place) {
    if (place->folder >= 0) {
        close(place->folder);
    }
}

static int folder_of(const wt_file_place *place) {
    return place->folder < 0 ? AT_FDCWD : place->folder;
}

static bool look_at(const wt_file_place *place, struct stat *about) {
    return fstatat(folder_of(place), place->name, about, AT_SYMLINK_NOFOLLOW) == 0;
}

bool wt_file_place_is_taken(const wt_file_place *place) {
    struct stat about;
    return look_at(place, &about);
}

// Only root can give a file away, and some file systems have no permissions.
static void take_after(int file, const struct stat *old) {
    bool has_group =
        fchown(file, old->st_uid, old->st_gid) == 0 || fchown(file, (uid_t)-1, old->st_gid) == 0;
    mode_t for_all = old->st_mode & S_IRWXO;
    // Another group must not get what was meant for the old one.
    fchmod(file, has_group ? old->st_mode & 0777 : (old->st_mode & 0707) | for_all << 3);
}

FILE *wt_file_place_create_beside(const wt_file_place *place, const char *name) {
    struct stat old;
    bool replaces = look_at(place, &old) && S_ISREG(old.st_mode);
    // Renaming would get round a file's write protection.
    if (replaces && faccessat(folder_of(place), place->name, W_OK, 0) != 0 && errno == EACCES) {
        return NULL;
    }
    int file = openat(folder_of(place), name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                      replaces ? 0600 : 0666);
    if (file < 0) {
        return NULL;
    }
    if (replaces) {
        take_after(file, &old);
    }
    FILE *stream = fdopen(file, "wb");
    if (!stream) {
        close(file);
        wt_file_place_remove_beside(place, name);
        errno = ENOMEM;
    }
    return stream;
}

void wt_file_place_remove_beside(const wt_file_place *place, const char *name) {
    unlinkat(folder_of(place), name, 0);
}

bool wt_file_place_fill(const wt_file_place *place, const char *name, bool may_replace) {
    int folder = folder_of(place);
    if (!may_replace && linkat(folder, name, folder, place->name, 0) == 0) {
        wt_file_place_remove_beside(place, name);
        return true;
    }
    // Some file systems have no hard links.
    return may_replace || !wt_file_place_is_taken(place)
               ? renameat(folder, name, folder, place->name) == 0
               : fail_with(EEXIST);
}

bool wt_file_flush_to_disk(FILE *file) {
    // Pipes and some file systems cannot be synchronised, and that loses nothing.
    return fflush(file) == 0 && (fsync(fileno(file)) == 0 || errno == EINVAL || errno == ENOTSUP);
}

#endif
