// files.h where standard C is enough.
#include "base/files.h"

#if !defined(_WIN32)

FILE *wt_file_open(const char *path, wt_file_mode mode) {
    return fopen(path, mode == WT_FILE_READ ? "rb" : mode == WT_FILE_WRITE ? "wb" : "wbx");
}

bool wt_file_remove(const char *path) {
    return remove(path) == 0;
}

bool wt_file_replace(const char *from, const char *to) {
    return rename(from, to) == 0;
}

#endif
