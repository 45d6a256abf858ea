// Finds the files that a project or a running agent names, and loads each of them once.
#ifndef WT_SHELF_H
#define WT_SHELF_H

#include <wits/brain.h>

#include "base/names.h"
#include "script/project.h"

// Where the user says that sources lie. Each list is optional, and ends in NULL.
typedef struct wt_places {
    const char *const *source_paths;
    const char *const *roots; // Each is "name=folder".
} wt_places;

typedef struct wt_shelf {
    wits_runtime *runtime;
    wits_brain_def def; // How every brain is loaded.
    wt_region region;
    WT_ARRAY(const char *) folders;
    WT_ARRAY(wits_brain *) brains; // NULL for a file that has mistakes.
    wt_names by_path;
} wt_shelf;

// It borrows what `def` and `places` point to. Close it whether or not it opens.
wits_status wt_shelf_open(wt_shelf *shelf, wits_runtime *runtime, const wits_brain_def *def,
                          const wt_places *places);
void wt_shelf_close(wt_shelf *shelf);

// Loads every agent's file, going on past a broken one. From now on it also searches the project's
// source paths and its folder.
wits_status wt_shelf_load_project(wt_shelf *shelf, const wt_project *project);

// Each of these lends the brain, and tells the log why it does not load.
wits_status wt_shelf_load(wt_shelf *shelf, const char *path, wits_brain **brain);
// Looks beside `caller_path`, along the source paths, then in the working directory, which comes
// first for a name that starts with "./". It gives WITS_ERROR_NOT_FOUND without a word to the log.
wits_status wt_shelf_search(wt_shelf *shelf, const char *name, const char *caller_path,
                            wits_brain **brain);

// Loads a file as it is now, for the caller to release. The shelf keeps the brain that it has.
wits_status wt_shelf_load_again(wt_shelf *shelf, const char *path, wits_brain **brain);

#endif
