// The thing being watched: a live match, a recorded file, or a host's crowd.
#ifndef WT_SUBJECT_H
#define WT_SUBJECT_H

#include "fork/fork.h"
#include "replay/replay.h"
#include "server/folder.h"
#include "toolkit/watcher.h"

typedef enum wt_subject_kind {
    WT_SUBJECT_MATCH,
    WT_SUBJECT_REPLAY,
    WT_SUBJECT_TRACE, // A host's trace or flight-recorder file.
    WT_SUBJECT_HOST
} wt_subject_kind;

typedef struct wt_subject wt_subject;

struct wt_subject {
    wt_subject_kind kind;
    const char *path; // Of the file that was opened, or NULL.
    // The thoughts of every step from `first_step` to `last_step`, whatever the kind.
    wt_recording *recording;
    uint32_t first_step; // It rises as a host's old steps are forgotten.
    uint32_t last_step;
    uint32_t step; // The one that is shown.
    bool growing;  // Whether the world can still go past `last_step`.

    // These are for a trace or a host. The version rises whenever an agent comes or goes.
    const char *title;
    const wt_recorded_agent *agents;
    uint32_t agent_count;
    uint32_t roster_version;

    wt_replay *replay; // The frames, for wt_subject_frame; or NULL.
    wits_frame blank;  // What that gives where there is no world.

    // The live world, which stands at `last_step`. Each is NULL for the other kinds.
    wits_match *match;
    wits_crowd *crowd;
    size_t most_recorded; // Bytes of its recording, at which a match stops.
    // In a fork, where it has left the course of the match that it came from; or NULL.
    const wt_difference *difference;

    // Plays and records one more step. NULL unless the studio is what moves the world.
    wits_status (*extend)(wt_subject *subject);
    // Brings `replay` up to `last_step`. NULL unless it can fall behind.
    wits_status (*catch_up)(wt_subject *subject);

    // These three are NULL for a file, and the last two for a host that loads no brains again.
    // Writes all that is recorded, as a file.
    wits_status (*save)(wt_subject *subject, wits_sink sink);
    // Has the watcher watch the files of the brains in use.
    void (*watch)(wt_subject *subject, wt_watcher *watcher);
    // Loads those again, and moves the agents of any that changed. A broken edit changes nothing.
    wits_status (*reload)(wt_subject *subject, wt_watcher *watcher, bool *changed);

    void (*close)(wt_subject *subject);
};

// Both tell the runtime's log of any failure but lack of memory.
wits_status wt_subject_start_match(wits_runtime *runtime, wits_match_def def, wt_subject **subject);
// Without a folder, the file may lie anywhere.
wits_status wt_subject_open_file(wits_runtime *runtime, wt_folder *folder, const char *path,
                                 wt_subject **subject);

// Writes the bytes of a file that is open, whatever has become of its path.
wits_status wt_subject_copy_file(const wt_subject *subject, wits_sink sink);

// A live match that has played as the match or replay `past` did, up to `step`. It logs likewise.
wits_status wt_subject_fork(wits_runtime *runtime, wt_subject *past, uint32_t step,
                            wt_subject **subject);

// The setup and the scene of a match or a replay, and how it stands at `last_step`. NULL otherwise.
const wits_match_def *wt_subject_setup(const wt_subject *subject);
const wits_scene *wt_subject_scene(const wt_subject *subject);
const wits_match_result *wt_subject_standing(const wt_subject *subject);

// It lasts until the next call. Without a scene, it has only its step and its time.
wits_status wt_subject_frame(wt_subject *subject, uint32_t step, const wits_frame **frame);

// Agents count from 0, as in the protocol. A recording goes by numbers, which may have gaps.
uint32_t wt_subject_agent_count(const wt_subject *subject);
uint32_t wt_subject_agent_number(const wt_subject *subject, uint32_t agent);
const char *wt_subject_agent_name(const wt_subject *subject, uint32_t agent);

double wt_subject_rate(const wt_subject *subject); // Steps in a second; for a host, on average.
double wt_subject_seconds(const wt_subject *subject, uint32_t step);
uint32_t wt_subject_end_step(const wt_subject *subject); // WITS_NONE if it has no set end.

#endif
