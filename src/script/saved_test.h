// Turns a recorded moment into a test.
#ifndef WT_SAVED_TEST_H
#define WT_SAVED_TEST_H

#include "base/buffer.h"
#include "replay/replay.h"

typedef struct wt_saved_test_def {
    const wt_moment *moment;
    wt_replay *replay;          // The one that the moment is from, or NULL for a host's recording.
    const char *recording_path; // A brain that is not where it was recorded is sought beside this.
    const char *test_path;      // Where the script will lie, as it names its brain from there.
    const char *wanted; // The action that should have run, or NULL to expect what the agent did.
    wits_log log;
} wt_saved_test_def;

// Adds the script to `script`, once it has run it against the recorded sources and seen the agent
// do as it did. Otherwise it tells the log why, and gives WITS_ERROR_INPUT.
wits_status wt_saved_test_make(wits_runtime *runtime, const wt_saved_test_def *def,
                               wt_buffer *script);

#endif
