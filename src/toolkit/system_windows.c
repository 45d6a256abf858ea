// The clocks and files of system.h for Windows. The terminal is in console_windows.c.
#include "toolkit/system.h"

#include <errno.h>
#include <windows.h>

#include "base/buffer.h"
#include "base/files.h"

double wt_system_seconds(void) {
    LARGE_INTEGER count;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return (double)count.QuadPart / (double)frequency.QuadPart;
}

wits_time wt_system_local_time(void) {
    // Windows counts tenths of a microsecond from 1601.
    const wits_time start_of_1970 = WITS_SECONDS(11644473600);
    FILETIME universal;
    FILETIME local;
    GetSystemTimeAsFileTime(&universal);
    FileTimeToLocalFileTime(&universal, &local);
    uint64_t tenths = (uint64_t)local.dwHighDateTime << 32 | local.dwLowDateTime;
    return (wits_time)(tenths / 10) - start_of_1970;
}

void wt_system_sleep(double seconds) {
    if (seconds > 0) {
        Sleep((DWORD)WT_MIN(seconds * 1000 + 1, (double)INT32_MAX));
    }
}

wt_path_kind wt_system_path_kind(const char *path) {
    wchar_t wide[WT_PATH_CAPACITY];
    if (!wt_widen_path(path, wide)) {
        return WT_PATH_ABSENT;
    }
    HANDLE handle = CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        return GetFileAttributesW(wide) == INVALID_FILE_ATTRIBUTES ? WT_PATH_ABSENT : WT_PATH_OTHER;
    }
    BY_HANDLE_FILE_INFORMATION about;
    bool on_disk =
        GetFileType(handle) == FILE_TYPE_DISK && GetFileInformationByHandle(handle, &about);
    CloseHandle(handle);
    return !on_disk                                            ? WT_PATH_OTHER
           : about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? WT_PATH_FOLDER
                                                               : WT_PATH_FILE;
}

char *wt_system_real_path(const char *path) {
    char real[WT_PATH_CAPACITY];
    return wt_windows_real_path(path, real) ? _strdup(real) : NULL;
}

void wt_system_mend_path(char *path) {
    for (; *path; path++) {
        *path = (char)(*path == '\\' ? '/' : *path);
    }
}

bool wt_system_list_names(const char *folder, wits_sink names) {
    return wt_windows_list(folder, names);
}

typedef struct walk {
    wt_buffer path; // Of the folder that is being listed.
    wits_sink paths;
} walk;

static bool visit_entry(void *context, const void *name, size_t size);

static bool walk_folder(walk *self) {
    return !self->path.failed &&
           wt_windows_list(wt_buffer_text(&self->path), (wits_sink){visit_entry, self});
}

static bool visit_entry(void *context, const void *name, size_t size) {
    walk *self = context;
    size_t length = self->path.size;
    wt_buffer_add_string(&self->path, self->path.bytes[length - 1] == '/' ? "" : "/");
    wt_buffer_add(&self->path, name, size);
    const char *path = wt_buffer_text(&self->path);
    wt_path_kind kind = wt_system_path_kind(path);
    bool worked = !self->path.failed;
    if (worked && kind == WT_PATH_FOLDER && !wt_windows_is_link(path)) {
        worked = walk_folder(self);
    } else if (worked && kind == WT_PATH_FILE) {
        worked = wt_write_string(self->paths, path);
    }
    self->path.size = length;
    return worked;
}

wits_status wt_system_list_files(void *context, const char *folder, wits_sink paths) {
    (void)context;
    if (wt_system_path_kind(folder) != WT_PATH_FOLDER) {
        return WITS_ERROR_NOT_FOUND;
    }
    char storage[WT_PATH_CAPACITY];
    walk self = {wt_buffer_in(storage, sizeof storage), paths};
    wt_buffer_add_string(&self.path, folder);
    return walk_folder(&self) ? WITS_OK : WITS_ERROR_FILE;
}

bool wt_system_make_folder(const char *path) {
    wchar_t wide[WT_PATH_CAPACITY];
    return wt_widen_path(path, wide) && (CreateDirectoryW(wide, NULL) || wt_windows_failure());
}
