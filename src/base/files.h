// What stdio does differently on Windows. Paths are UTF-8, and a failure sets errno.
#ifndef WT_FILES_H
#define WT_FILES_H

#include <stdio.h>

#include <wits/base.h>

enum {
    WT_PATH_CAPACITY = 4096 // FILENAME_MAX is a mere 260 on Windows.
};

typedef enum wt_file_mode {
    WT_FILE_READ,
    WT_FILE_WRITE,
    WT_FILE_CREATE // Writes, but fails with EEXIST if the name is taken.
} wt_file_mode;

FILE *wt_file_open(const char *path, wt_file_mode mode);
bool wt_file_remove(const char *path);

// These reach past 2 GB on Windows too. The size is negative on failure.
int64_t wt_file_size(FILE *file);
bool wt_file_seek(FILE *file, uint64_t offset);

// In one step, so that `to` is never missing or partly written.
bool wt_file_replace(const char *from, const char *to);

#if defined(_WIN32)

bool wt_widen_path(const char *path, wchar_t wide[WT_PATH_CAPACITY]);

// With its links followed, and forward slashes: "C:/games/bot.lap".
bool wt_windows_real_path(const char *path, char real[WT_PATH_CAPACITY]);

// Writes the name of each entry but "." and "..". It fails if `names` refuses one.
bool wt_windows_list(const char *folder, wits_sink names);

// A symbolic link or a junction, but not a file that is kept in the cloud.
bool wt_windows_is_link(const char *path);

// Sets errno from what GetLastError says, and returns false.
bool wt_windows_failure(void);

#endif
#endif
