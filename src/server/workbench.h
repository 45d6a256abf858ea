// What an editor's request works with: the files as the page has them, and a vocabulary.
#ifndef WT_WORKBENCH_H
#define WT_WORKBENCH_H

#include <wits/arena.h>

#include "server/method.h"

// It must stay where it was opened.
typedef struct wt_workbench {
    wt_call *call;
    const char *path;
    const char *text;            // NULL if the request leaves it to the disk.
    const json_t *drafts;        // The unsaved texts of other files, by path; or NULL.
    wits_runtime *runtime;       // It reads those texts in place of the disk's, and writes nothing.
    wits_vocabulary *vocabulary; // NULL if names are unchecked.
    const wits_game *game;       // NULL unless the vocabulary is a game's.
} wt_workbench;

// Reads the parameters "path", "text", "drafts" and "vocabulary", or sets the call's error. Close
// it whether or not it opens.
bool wt_workbench_open(wt_workbench *bench, wt_call *call);
void wt_workbench_close(wt_workbench *bench);

// For loading its file as `wits check` would. It logs to the call.
wits_brain_def wt_workbench_def(const wt_workbench *bench);

// Reads the parameter "vocabulary", or sets the call's error. Either result may be NULL.
bool wt_param_vocabulary(wt_call *call, wits_vocabulary **vocabulary, const wits_game **game);

// As wits_vocabulary_export writes it, but always with "percepts". Both may be NULL.
json_t *wt_vocabulary_json(const wits_runtime *runtime, const wits_vocabulary *vocabulary,
                           const wits_game *game);

#endif
