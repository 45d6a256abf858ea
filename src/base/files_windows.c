// files.h, and part of file_place.h, for Windows. Elsewhere this is empty, so that every system
// builds the same files.
#include "base/files.h"

#if defined(_WIN32)

#include "base/windows_api.h"
#include <errno.h>
#include <io.h>

#include "base/buffer.h"
#include "base/file_place.h"

bool wt_windows_failure(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_INVALID_NAME:
    case ERROR_DIRECTORY:
        errno = ENOENT;
        break;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        errno = EEXIST;
        break;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
    case ERROR_WRITE_PROTECT:
        errno = EACCES;
        break;
    case ERROR_DISK_FULL:
        errno = ENOSPC;
        break;
    case ERROR_INSUFFICIENT_BUFFER:
    case ERROR_FILENAME_EXCED_RANGE:
        errno = ENAMETOOLONG;
        break;
    default:
        errno = EIO;
        break;
    }
    return false;
}

bool wt_widen_path(const char *path, wchar_t wide[WT_PATH_CAPACITY]) {
    // What is not UTF-8 is in the old code page, as the arguments of a host's main() are.
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, WT_PATH_CAPACITY) ||
           MultiByteToWideChar(CP_ACP, 0, path, -1, wide, WT_PATH_CAPACITY) || wt_windows_failure();
}

static bool narrow_path(const wchar_t *wide, char path[WT_PATH_CAPACITY]) {
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, WT_PATH_CAPACITY, NULL, NULL) ||
           wt_windows_failure();
}

bool wt_windows_real_path(const char *path, char real[WT_PATH_CAPACITY]) {
    wchar_t wide[WT_PATH_CAPACITY];
    if (!wt_widen_path(path, wide)) {
        return false;
    }
    HANDLE handle = CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        return wt_windows_failure();
    }
    DWORD length = GetFinalPathNameByHandleW(handle, wide, WT_PATH_CAPACITY, 0);
    CloseHandle(handle);
    if (length == 0 || length >= WT_PATH_CAPACITY) {
        errno = EIO;
        return false;
    }
    for (DWORD at = 0; at < length; at++) {
        wide[at] = wide[at] == L'\\' ? L'/' : wide[at];
    }
    // It is now "//?/C:/folder" or "//?/UNC/server/share".
    if (wcsncmp(wide, L"//?/UNC/", 8) == 0) {
        wide[6] = L'/';
        return narrow_path(wide + 6, real);
    }
    return narrow_path(wide + 4, real);
}

static HANDLE find_first(const char *path, const char *ending, WIN32_FIND_DATAW *entry) {
    char pattern[WT_PATH_CAPACITY];
    wchar_t wide[WT_PATH_CAPACITY];
    bool fits = snprintf(pattern, sizeof pattern, "%s%s", path, ending) < (int)sizeof pattern;
    return fits && wt_widen_path(pattern, wide) ? FindFirstFileW(wide, entry)
                                                : INVALID_HANDLE_VALUE;
}

bool wt_windows_list(const char *folder, wits_sink names) {
    WIN32_FIND_DATAW entry;
    HANDLE search = find_first(folder, "/*", &entry);
    if (search == INVALID_HANDLE_VALUE) {
        return wt_windows_failure();
    }
    char name[WT_PATH_CAPACITY];
    bool worked = true;
    do {
        worked =
            narrow_path(entry.cFileName, name) &&
            (strcmp(name, ".") == 0 || strcmp(name, "..") == 0 || wt_write_string(names, name));
    } while (worked && FindNextFileW(search, &entry));
    FindClose(search);
    return worked;
}

bool wt_windows_is_link(const char *path) {
    WIN32_FIND_DATAW entry;
    HANDLE search = find_first(path, "", &entry);
    if (search == INVALID_HANDLE_VALUE) {
        return false;
    }
    FindClose(search);
    return (entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
           IsReparseTagNameSurrogate(entry.dwReserved0);
}

FILE *wt_file_open(const char *path, wt_file_mode mode) {
    wchar_t wide[WT_PATH_CAPACITY];
    if (!wt_widen_path(path, wide)) {
        return NULL;
    }
    // The older C runtime, which MinGW links, has no mode "x".
    if (mode == WT_FILE_CREATE) {
        HANDLE claimed =
            CreateFileW(wide, GENERIC_WRITE, 0, NULL, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, NULL);
        if (claimed == INVALID_HANDLE_VALUE) {
            wt_windows_failure();
            return NULL;
        }
        CloseHandle(claimed);
    }
    FILE *file = _wfopen(wide, mode == WT_FILE_READ ? L"rb" : L"wb");
    // No file can have a name such as "what?".
    errno = !file && errno == EINVAL ? ENOENT : errno;
    return file;
}

bool wt_file_remove(const char *path) {
    wchar_t wide[WT_PATH_CAPACITY];
    return wt_widen_path(path, wide) &&
           (RemoveDirectoryW(wide) || DeleteFileW(wide) || wt_windows_failure());
}

int64_t wt_file_size(FILE *file) {
    return _fseeki64(file, 0, SEEK_END) == 0 ? _ftelli64(file) : -1;
}

bool wt_file_seek(FILE *file, uint64_t offset) {
    return offset <= INT64_MAX && _fseeki64(file, (int64_t)offset, SEEK_SET) == 0;
}

bool wt_file_is_special(const char *path) {
    wchar_t wide[WT_PATH_CAPACITY];
    if (!wt_widen_path(path, wide)) {
        return false;
    }
    HANDLE handle = CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        return false;
    }
    BY_HANDLE_FILE_INFORMATION about;
    bool is_file = GetFileType(handle) == FILE_TYPE_DISK &&
                   GetFileInformationByHandle(handle, &about) &&
                   !(about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY);
    CloseHandle(handle);
    return !is_file;
}

bool wt_file_flush_to_disk(FILE *file) {
    // Pipes and devices cannot be synchronised, and that loses nothing.
    return fflush(file) == 0 && (_commit(_fileno(file)) == 0 || errno == EBADF);
}

bool wt_file_replace(const char *from, const char *to) {
    wchar_t wide_from[WT_PATH_CAPACITY];
    wchar_t wide_to[WT_PATH_CAPACITY];
    if (!wt_widen_path(from, wide_from) || !wt_widen_path(to, wide_to)) {
        return false;
    }
    // A virus scanner or an indexer may hold either file for a moment.
    for (DWORD pause = 1; pause <= 256; pause *= 2) {
        if (MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
            return true;
        }
        wt_windows_failure();
        if (errno != EACCES) {
            break;
        }
        Sleep(pause);
    }
    return false;
}

#endif
