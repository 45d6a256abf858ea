// The one folder that the studio may read and write. Paths are those that the process would open.
#ifndef WT_FOLDER_H
#define WT_FOLDER_H

#include <wits/base.h>

typedef struct wt_folder {
    char *path;      // As it was given.
    char *real_path; // With its links followed.
} wt_folder;

// It tells the log of any failure but lack of memory. Close it whether or not it opens.
wits_status wt_folder_open(wt_folder *folder, const char *path, wits_log log);
void wt_folder_close(wt_folder *folder);

// Whether `path` lies in the folder once its links are followed. It need not exist yet.
bool wt_folder_holds(const wt_folder *folder, const char *path);

// Reads, lists and replaces files. To it, a file outside the folder does not exist.
wits_file_reader wt_folder_files(wt_folder *folder);

#endif
