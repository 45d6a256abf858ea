// Runs one test: finds the brains and the game that its script names, and carries the script out.
#ifndef WT_SCRIPT_TEST_H
#define WT_SCRIPT_TEST_H

#include <wits/arena.h>

#include "script/run.h"

// Where `run` has paths or a vocabulary, they take the place of the script's `brain` and `game`
// lines, as does `game` if it is not NULL. `files` are read in preference to the disk.
typedef struct wt_test_def {
    wt_run_def run;
    const wits_game *game;
    const wits_file *files;
    uint32_t file_count;
} wt_test_def;

// `test` is from wt_script_pick_test. Gives WITS_ERROR_INPUT if an expectation does not hold.
wits_status wt_test_run(wits_runtime *runtime, const wt_test_def *def, const wt_script *test);

#endif
