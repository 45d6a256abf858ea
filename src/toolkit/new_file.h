// Writes a file under another name, and puts it in place only once all of it is on the disk.
#ifndef WT_NEW_FILE_H
#define WT_NEW_FILE_H

#include <stdio.h>

#include "base/buffer.h"

typedef struct wt_new_file {
    const char *path;
    char *real_path;        // Or NULL.
    wt_buffer partial_path; // Empty for a pipe or a device, which is written directly.
    FILE *stream;
    int error; // The errno of the first failure.
    wits_log log;
} wt_new_file;

// Whether the path is free, or holds a file that starts as this kind does. A slip such as
// `--record bot.lap` must not cost anyone their work.
bool wt_new_file_may_replace(const char *path, const char *signature);

// Both report their failures, and give WITS_ERROR_FILE. Close it whether or not it opens.
wits_status wt_new_file_open(wt_new_file *file, const wits_allocator *allocator, const char *path,
                             wits_log log);

// Unless `keep` is true and every write worked, whatever was at the path stays as it was.
wits_status wt_new_file_close(wt_new_file *file, bool keep);

wits_sink wt_new_file_sink(wt_new_file *file);

// Writes a whole file where there is none yet, and reports why if it cannot.
wits_status wt_write_fresh_file(const char *path, const void *bytes, size_t size, wits_log log);

// Makes each folder on the way to a file. It sets errno if it cannot.
bool wt_make_folders_for(const char *path);

// `error` is an errno. Gives WITS_ERROR_FILE.
wits_status wt_report_unwritable(const char *path, int error, wits_log log);

#endif
