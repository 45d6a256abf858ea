// The clocks and files of system.h for Linux, macOS and the BSDs.
#include "toolkit/system.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/files.h"

double wt_system_seconds(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

wits_time wt_system_local_time(void) {
    struct timespec now = {0};
    struct tm local = {0};
    struct tm universal = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    tzset();
    localtime_r(&now.tv_sec, &local);
    gmtime_r(&now.tv_sec, &universal);
    int days = local.tm_year == universal.tm_year ? local.tm_yday - universal.tm_yday
                                                  : local.tm_year - universal.tm_year;
    int minutes =
        (days * 24 + local.tm_hour - universal.tm_hour) * 60 + local.tm_min - universal.tm_min;
    return ((wits_time)now.tv_sec + (wits_time)minutes * 60) * 1000000 + now.tv_nsec / 1000;
}

void wt_system_sleep(double seconds) {
    if (seconds > 0) {
        struct timespec left = {(time_t)seconds, (long)((seconds - (double)(time_t)seconds) * 1e9)};
        while (nanosleep(&left, &left) != 0 && errno == EINTR) {
        }
    }
}

wt_path_kind wt_system_path_kind(const char *path) {
    struct stat about;
    if (stat(path, &about) != 0) {
        return lstat(path, &about) == 0 ? WT_PATH_OTHER : WT_PATH_ABSENT;
    }
    return S_ISREG(about.st_mode)   ? WT_PATH_FILE
           : S_ISDIR(about.st_mode) ? WT_PATH_FOLDER
                                    : WT_PATH_OTHER;
}

char *wt_system_real_path(const char *path) {
    return realpath(path, NULL);
}

// NOLINTNEXTLINE(readability-non-const-parameter): Windows changes it.
void wt_system_mend_path(char *path) {
    (void)path;
}

bool wt_system_list_names(const char *folder, wits_sink names) {
    DIR *entries = opendir(folder);
    if (!entries) {
        return false;
    }
    bool wanted = true;
    for (const struct dirent *entry; wanted && (entry = readdir(entries));) {
        const char *name = entry->d_name;
        wanted = strcmp(name, ".") == 0 || strcmp(name, "..") == 0 || wt_write_string(names, name);
    }
    closedir(entries);
    return wanted;
}

static wits_status list_folder(wt_buffer *path, wits_sink paths);

static wits_status list_entry(wt_buffer *path, wits_sink paths) {
    struct stat about;
    if (path->failed) {
        return WITS_ERROR_FILE;
    }
    if (lstat(wt_buffer_text(path), &about) == 0 && S_ISDIR(about.st_mode)) {
        return list_folder(path, paths);
    }
    bool is_file = wt_system_path_kind(wt_buffer_text(path)) == WT_PATH_FILE;
    return !is_file || wt_write(paths, path->bytes, path->size) ? WITS_OK : WITS_ERROR_FILE;
}

static wits_status list_folder(wt_buffer *path, wits_sink paths) {
    DIR *folder = opendir(wt_buffer_text(path));
    if (!folder) {
        return errno == ENOENT || errno == ENOTDIR ? WITS_ERROR_NOT_FOUND : WITS_ERROR_FILE;
    }
    if (path->bytes[path->size - 1] != '/') {
        wt_buffer_add_string(path, "/");
    }
    size_t length = path->size;
    wits_status status = WITS_OK;
    for (const struct dirent *entry; status == WITS_OK && (entry = readdir(folder));) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            path->size = length;
            wt_buffer_add_string(path, entry->d_name);
            status = list_entry(path, paths);
        }
    }
    closedir(folder);
    return status;
}

wits_status wt_system_list_files(void *context, const char *folder, wits_sink paths) {
    (void)context;
    char storage[WT_PATH_CAPACITY];
    wt_buffer path = wt_buffer_in(storage, sizeof storage);
    wt_buffer_add_string(&path, folder);
    return path.failed ? WITS_ERROR_FILE : list_folder(&path, paths);
}

bool wt_system_make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}
