#include "scratch.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdarg.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"

static char folder[WT_PATH_CAPACITY];
static char home[WT_PATH_CAPACITY];
static bool is_entered;
static bool is_changed = true;
static struct stat as_filled;

static bool lies_outside(const char *path) {
    char parent[WT_PATH_CAPACITY + 1];
    char real[WT_PATH_CAPACITY];
    snprintf(parent, sizeof parent, "%s", path);
    while (!realpath(parent[0] ? parent : path[0] == '/' ? "/" : ".", real)) {
        fuzz_require(parent[0]);
        char *slash = strrchr(parent, '/');
        *(slash ? slash : parent) = '\0';
    }
    size_t length = strlen(folder);
    return strncmp(real, folder, length) != 0 || (real[length] && real[length] != '/');
}

// Between inputs, the calls are libFuzzer's.
static void permit(const char *path, bool changes) {
    fuzz_require(!is_entered || !lies_outside(path));
    is_changed |= is_entered && changes;
}

static void permit_at(int within, const char *name, bool changes) {
    char path[WT_PATH_CAPACITY];
    snprintf(path, sizeof path, "/proc/self/fd/%d/%s", within, name);
    permit(within == AT_FDCWD || name[0] == '/' ? name : path, changes);
}

#define GUARD(type, name, parameters)                                                              \
    type real_##name parameters __asm__("__real_" #name);                                          \
    type guard_##name parameters __asm__("__wrap_" #name);                                         \
    type guard_##name parameters

// Not fopen itself, with which libFuzzer keeps its inputs.
GUARD(FILE *, wt_file_open, (const char *path, wt_file_mode mode)) {
    permit(path, mode != WT_FILE_READ);
    return real_wt_file_open(path, mode);
}

GUARD(int, openat, (int within, const char *name, int flags, ...)) {
    va_list rest;
    va_start(rest, flags);
    mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    permit_at(within, name, (flags & O_ACCMODE) != O_RDONLY);
    return real_openat(within, name, flags, mode);
}

GUARD(int, open, (const char *path, int flags, ...)) {
    va_list rest;
    va_start(rest, flags);
    mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    return guard_openat(AT_FDCWD, path, flags, mode);
}

GUARD(int, mkdirat, (int within, const char *name, mode_t mode)) {
    permit_at(within, name, true);
    return real_mkdirat(within, name, mode);
}

GUARD(int, unlinkat, (int within, const char *name, int flags)) {
    permit_at(within, name, true);
    return real_unlinkat(within, name, flags);
}

GUARD(int, renameat, (int from, const char *old_name, int to, const char *new_name)) {
    permit_at(from, old_name, true);
    permit_at(to, new_name, true);
    return real_renameat(from, old_name, to, new_name);
}

GUARD(int, linkat, (int from, const char *old_name, int to, const char *new_name, int flags)) {
    permit_at(from, old_name, false);
    permit_at(to, new_name, true);
    return real_linkat(from, old_name, to, new_name, flags);
}

GUARD(int, remove, (const char *path)) {
    permit(path, true);
    return real_remove(path);
}

GUARD(int, rename, (const char *from, const char *to)) {
    permit(from, true);
    permit(to, true);
    return real_rename(from, to);
}

GUARD(int, mkdir, (const char *path, mode_t mode)) {
    permit(path, true);
    return real_mkdir(path, mode);
}

// Nothing here need survive a power cut, and waiting for the disk is slow.
GUARD(int, fsync, (int descriptor)) {
    (void)descriptor;
    return 0;
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *place) {
    (void)about, (void)kind;
    return place->level > 0 ? real_remove(path) : 0;
}

static void empty_folder(void) {
    fuzz_require(nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS) == 0);
}

static void remove_folder(void) {
    empty_folder();
    real_remove(folder);
}

static void make_folder(void) {
    const char *temporary = getenv("TMPDIR");
    char name[WT_PATH_CAPACITY];
    snprintf(name, sizeof name, "%s/wits-fuzz-XXXXXX", temporary ? temporary : "/tmp");
    fuzz_require(getcwd(home, sizeof home) && mkdtemp(name) && realpath(name, folder));
    fuzz_require(atexit(remove_folder) == 0);
}

void fuzz_scratch_enter(void (*fill)(void)) {
    if (!folder[0]) {
        make_folder();
    }
    fuzz_require(chdir(folder) == 0);
    if (is_changed) {
        empty_folder();
    }
    if (is_changed && fill) {
        fill();
    }
    is_changed = false;
    is_entered = true;
    fuzz_require(stat(".", &as_filled) == 0);
}

void fuzz_scratch_leave(void) {
    // A change that went unseen was made by a call that has no guard here yet.
    struct stat now;
    fuzz_require(stat(".", &now) == 0);
    fuzz_require(is_changed || memcmp(&now.st_mtim, &as_filled.st_mtim, sizeof now.st_mtim) == 0);
    is_entered = false;
    fuzz_require(chdir(home) == 0);
}

void fuzz_scratch_write(const char *name, const void *bytes, size_t size) {
    char path[WT_PATH_CAPACITY];
    snprintf(path, sizeof path, "%s", name);
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        real_mkdir(path, 0700);
        *slash = '/';
    }
    FILE *file = fopen(path, "wb");
    fuzz_require(file && (size == 0 || fwrite(bytes, 1, size, file) == size));
    fuzz_require(fclose(file) == 0 && stat(".", &as_filled) == 0);
}

void fuzz_scratch_write_text(const char *name, const char *text) {
    fuzz_scratch_write(name, text, strlen(text));
}
