// files.h where standard C is enough.
#include "base/files.h"

#if !defined(_WIN32)

#include <limits.h>

FILE *wt_file_open(const char *path, wt_file_mode mode) {
    return fopen(path, mode == WT_FILE_READ ? "rb" : mode == WT_FILE_WRITE ? "wb" : "wbx");
}

bool wt_file_remove(const char *path) {
    return remove(path) == 0;
}

int64_t wt_file_size(FILE *file) {
    return fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
}

bool wt_file_seek(FILE *file, uint64_t offset) {
    return offset <= LONG_MAX && fseek(file, (long)offset, SEEK_SET) == 0;
}

bool wt_file_replace(const char *from, const char *to) {
    return rename(from, to) == 0;
}

#endif
