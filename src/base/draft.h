// The one way to write a file: under another name, which it loses once all of it is on the disk.
// Until then, and after any failure, whatever was at the path stays as it was.
#ifndef WT_DRAFT_H
#define WT_DRAFT_H

#include "base/file_place.h"

#define WT_DRAFT_ENDING ".partial"

typedef enum wt_draft_mode {
    WT_DRAFT_REPLACE,
    WT_DRAFT_FRESH // Fails with EEXIST if the path is taken.
} wt_draft_mode;

typedef struct wt_draft {
    FILE *stream; // NULL unless it is open.
    int error;    // The errno of the first failure.
    wt_draft_mode mode;
    wt_file_place place;
    char name[WT_PATH_CAPACITY]; // Empty for a pipe or a device, which is written directly.
} wt_draft;

bool wt_draft_open(wt_draft *draft, const char *path, wt_draft_mode mode);
// It takes over the place.
bool wt_draft_open_at(wt_draft *draft, const wt_file_place *place, wt_draft_mode mode);

// Nothing is held back, so a program that is killed leaves all that it wrote in the draft.
wits_sink wt_draft_sink(wt_draft *draft);

// Puts it in place if `keep` is true and nothing has failed, or else removes it. Returns `error`.
int wt_draft_close(wt_draft *draft, bool keep);

// The path of the newest draft that was left beside `path`, or false if there is none.
bool wt_draft_find_left(const char *path, char left[WT_PATH_CAPACITY]);

// Whether the path is free, or holds a file that starts as this kind does. A slip such as
// `--record bot.lap` must not cost anyone their work.
bool wt_may_replace(const char *path, const char *signature);

// `error` is an errno. Gives WITS_ERROR_FILE.
wits_status wt_report_unwritable(const char *path, int error, wits_log log);

#endif
