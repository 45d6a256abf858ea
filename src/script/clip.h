// A clip: one recorded turn of one agent, with all that is needed to play it again.
#ifndef WT_CLIP_H
#define WT_CLIP_H

#include "base/region.h"
#include "replay/replay.h"
#include "script/brains.h"
#include "script/script.h"

// A sense's answer, or a change of facts.
typedef struct wt_clip_input {
    wt_script_verb verb; // WT_SCRIPT_SENSE, _FACT or _RETRACT.
    const char *name;
    wits_value arguments;
    wits_value value;
    wits_time time;
    uint32_t runs_before; // In the turn. With 0, it is so as the turn begins.
} wt_clip_input;

typedef struct wt_clip_call {
    const wits_node *node;
    wits_value call; // The action with its arguments, or nil if the recording lacks its start.
    wits_result result;
} wt_clip_call;

typedef WT_ARRAY(wt_clip_call) wt_clip_calls;

// Start with zeros and a region. It borrows the graphs of its recording.
typedef struct wt_clip {
    wt_region region; // Its `failed` is set by any lack of memory.
    const char *agent;
    const char *game; // NULL for a host's.
    wits_time time;
    bool was_paused;    // The turn ended before its decision did.
    wits_value setting; // As WITS_MOMENT_SETTING has it.
    wits_value save;    // Nil for a brain that has no snapshots.
    wt_graphs graphs;   // The agent's own first.
    WT_ARRAY(wt_clip_input) inputs;
    WT_ARRAY(wits_value) facts;
    // Of the game's actions: each run in the turn, and those that are left open.
    wt_clip_calls runs;
    wt_clip_calls open;
} wt_clip;

typedef enum wt_setting_part {
    WT_SETTING_WORDS = 1,
    WT_SETTING_SHARED_FACTS,
    WT_SETTING_AGENTS,
    WT_SETTING_DIRECTORY
} wt_setting_part;

void wt_clip_free(wt_clip *clip);

// Gives WITS_ERROR_NOT_FOUND if the turn was recorded without its inputs.
wits_status wt_clip_from_moment(wt_clip *clip, const wt_moment *moment);

// A replay holds no inputs, so its match is played again up to a step, with a recorder that does.
typedef struct wt_rerun {
    wits_match *match;
    wits_recorder *recorder;
    wt_recording *recording;
    wits_log log;
} wt_rerun;

// Tells `log` why it fails. It must stay where it is. Close it whether or not it opens.
wits_status wt_rerun_open(wt_rerun *rerun, wits_runtime *runtime, wt_replay *replay,
                          const char *path, uint32_t step, wits_log log);
void wt_rerun_close(wt_rerun *rerun);

#endif
