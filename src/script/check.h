// Finds the mistakes in one file, for `wits check` and for the studio's editors.
#ifndef WT_CHECK_H
#define WT_CHECK_H

#include <wits/arena.h>
#include <wits/planner.h>

#include "script/shelf.h"

typedef struct wt_check_def {
    wits_vocabulary *vocabulary; // NULL leaves names unchecked.
    const wits_game *game;       // Optional. Its library is then found as in a match.
    const char *dialect;         // Optional.
    wt_places places;
    wits_domain **domain; // A PDDL problem is checked against this, and a domain takes its place.
    wits_log log;
} wt_check_def;

// What the file turned out to be. Each is NULL if that is not known.
typedef struct wt_checked {
    const char *engine;
    const char *dialect;
    const char *runs_on; // Which path a chart takes, or a brain that calls one on Duktape.
} wt_checked;

// The file is a brain, a .mas2j project, PDDL, a file of Lisp functions, a map or a script.
wits_status wt_check_file(wits_runtime *runtime, const wt_check_def *def, const char *path,
                          wt_checked *checked);

// How a brain is loaded for a check, but for its path.
wits_brain_def wt_check_brain_def(const wt_check_def *check);

// Whether it is named like one of those.
bool wt_is_checkable_path(const char *path);

#endif
