// The one way to write a file: under another name, which it loses once all of it is on the disk.
// Until then, and after any failure, whatever was at the path stays as it was.
#ifndef WT_FILE_DRAFT_H
#define WT_FILE_DRAFT_H

#include "base/file_place.h"

#define WT_DRAFT_ENDING ".partial"

typedef enum wt_file_draft_mode {
    WT_DRAFT_REPLACE,
    WT_DRAFT_FRESH // Fails with EEXIST if the path is taken.
} wt_file_draft_mode;

typedef struct wt_file_draft {
    FILE *stream; // NULL unless it is open.
    int error;    // The errno of the first failure.
    wt_file_draft_mode mode;
    wt_file_place place;
    char name[WT_PATH_CAPACITY]; // Empty for a pipe or a device, which is written directly.
} wt_file_draft;

bool wt_file_draft_open(wt_file_draft *draft, const char *path, wt_file_draft_mode mode);
// It takes over the place.
bool wt_file_draft_open_at(wt_file_draft *draft, const wt_file_place *place,
                           wt_file_draft_mode mode);

// Nothing is held back, so a program that is killed leaves all that it wrote in the draft.
wits_sink wt_file_draft_sink(wt_file_draft *draft);

// Puts it in place if `keep` is true and nothing has failed, or else removes it. Returns `error`.
int wt_file_draft_close(wt_file_draft *draft, bool keep);

// The path of the newest draft that was left beside `path`, or false if there is none.
bool wt_file_draft_find_left(const char *path, char left[WT_PATH_CAPACITY]);

// Whether the path is free, or holds a file that starts as this kind does. A slip such as
// `--record bot.lap` must not cost anyone their work.
bool wt_may_replace(const char *path, const char *signature);

// `error` is an errno. Gives WITS_ERROR_FILE.
wits_status wt_report_unwritable(const char *path, int error, wits_log log);

#endif
