// Reads a replay. Any file is safe to open, and each call decodes only the chunks that it needs.
// The functions tell the log of any failure but lack of memory, or a step that is past the end.
#ifndef WT_REPLAY_H
#define WT_REPLAY_H

#include <wits/arena.h>

#include "replay/recording.h"

typedef struct wt_replay wt_replay;

typedef struct wt_replay_header {
    const char *version; // Of the Wits that recorded it.
    uint32_t rules_version;
    uint32_t rate;        // Steps in a second.
    wits_match_def setup; // Under the same rules, it plays the same match again.
    wits_scene scene;     // Its `game` is NULL: this release need not know the game.
} wt_replay_header;

typedef struct wt_replay_info {
    wt_replay_header header;
    const wits_match_result *standing; // At the last step.
    uint32_t last_step;
    bool cut_off;
    bool has_thoughts;
    uint64_t size; // In bytes.
} wt_replay_info;

// Both borrow `path`. The first only uses it in messages.
wits_status wt_replay_open(wits_runtime *runtime, wt_storage storage, const char *path,
                           wits_log log, wt_replay **replay);
wits_status wt_replay_open_file(wits_runtime *runtime, const char *path, wits_log log,
                                wt_replay **replay);
void wt_replay_close(wt_replay *replay);

const wt_replay_info *wt_replay_about(const wt_replay *replay);

// Tests the checksum of every chunk.
wits_status wt_replay_verify(wt_replay *replay);

// The frame lasts until the next call. Past the last step it gives WITS_ERROR_NOT_FOUND.
wits_status wt_replay_frame(wt_replay *replay, uint32_t step, const wits_frame **frame);

// Its thoughts, which belong to it. A body's index is its agent's number there.
wt_recording *wt_replay_recording(wt_replay *replay);

// What a body's brain did on the way to frame `step`. They last until the next call.
wits_status wt_replay_thoughts(wt_replay *replay, uint32_t step, uint32_t body,
                               const wt_thought **thoughts, uint32_t *count);

#endif
