// Writes a replay as a match is played. It only reads the match, so it cannot change its course.
#ifndef WT_RECORDER_H
#define WT_RECORDER_H

#include <wits/arena.h>

#include "replay/recording.h"

typedef struct wt_recorder wt_recorder;

// The steps in one chunk: the most that a seek decodes, and that a crash loses.
enum {
    WT_STEPS_IN_CHUNK = 10 * WITS_ARENA_RATE
};

wits_status wt_recorder_create(wits_runtime *runtime, wits_sink sink, wt_recorder **recorder);
void wt_recorder_destroy(wt_recorder *recorder);

// Makes the match of this def record what its agents think, with their facts, senses and mail.
void wt_recorder_attach(wt_recorder *recorder, wits_match_def *def);

// Keeps all the thoughts from now on, and opens them. Close that before this is destroyed.
wits_status wt_recorder_open_live(wt_recorder *recorder, wt_recording **recording);

// Records a brain now, so that it can be read before it has had a turn.
void wt_recorder_meet(wt_recorder *recorder, const wits_brain *brain);

// Lets go of the match's brains, which cannot outlive it, and ignores any later thoughts.
// Call this, then destroy the match, then the recorder.
void wt_recorder_detach(wt_recorder *recorder);

// Call `begin`, `add` for every step from 0, then `finish`. They give WITS_ERROR_FILE if the sink
// refuses and WITS_ERROR_LIMIT for more than the format holds, and log nothing. A failure is final.
// `setup` is borrowed until the end, for the reloads that join it.
wits_status wt_recorder_begin(wt_recorder *recorder, const wits_match_def *setup,
                              const wits_scene *scene);
wits_status wt_recorder_add(wt_recorder *recorder, const wits_frame *frame,
                            const wits_match_result *standing);
wits_status wt_recorder_finish(wt_recorder *recorder, const wits_match_result *standing);

// Writes the steps that are waiting for their chunk to fill.
wits_status wt_recorder_flush(wt_recorder *recorder, const wits_match_result *standing);
// Writes to `sink` what would finish a copy of all that is written, and goes on recording.
wits_status wt_recorder_finish_copy(wt_recorder *recorder, wits_sink sink);

#endif
