// Files on the disk that take the place of those that a replay holds.
#ifndef WT_FORK_EDITS_H
#define WT_FORK_EDITS_H

#include <wits/arena.h>

#include "base/region.h"

typedef struct wt_replacement {
    const char *recorded; // The path by which the match knows the file.
    const char *actual;
} wt_replacement;

typedef struct wt_edits {
    wits_file_hook disk;
    wits_log log;
    bool all; // Also take each brain file from its recorded path, if the disk has it.
    wt_region region;
    WT_ARRAY(wt_replacement) replacements;
} wt_edits;

wt_edits wt_edits_make(const wits_allocator *allocator, wits_file_hook disk, wits_log log);
void wt_edits_free(wt_edits *edits);

// `text` is FILE or RECORDED=FILE. The recorded file is the one with that path or else, alone, with
// that name. Tells the log of any failure but lack of memory.
wits_status wt_edits_add(wt_edits *edits, const wits_match *match, const char *text);

static inline bool wt_edits_are_any(const wt_edits *edits) {
    return edits->all || edits->replacements.count > 0;
}

// Reads the files as they are now, and reloads the match with them.
wits_status wt_edits_apply(wt_edits *edits, wits_match *match);

// Where the text that the match knows by `path` comes from.
const char *wt_edits_source(const wt_edits *edits, const char *path);

#endif
