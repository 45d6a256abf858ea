// The thing being watched: a live match, a recorded file, or a host's crowd.
#ifndef WT_SUBJECT_H
#define WT_SUBJECT_H

#include "replay/replay.h"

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
    // Every step from `first_step` to `last_step`, whatever the kind. Do not keep the pointer.
    wt_replay *recording;
    uint32_t first_step; // It rises as a host's old steps are forgotten.
    uint32_t last_step;
    uint32_t step; // The one that is shown.
    bool growing;  // Whether the world can still go past `last_step`.

    // The live world, which stands at `last_step`. Each is NULL for the other kinds.
    wits_match *match;
    wits_crowd *crowd;

    // Plays and records one more step. NULL unless the studio is what moves the world.
    wits_status (*extend)(wt_subject *subject);
    // The handle is stale if that agent has gone. NULL for a file.
    wits_agent (*mind)(const wt_subject *subject, uint32_t agent);
    void (*close)(wt_subject *subject);
};

// The live agent of that number in the recording, or a stale handle if the step shown is past.
static inline wits_agent wt_subject_mind(const wt_subject *subject, uint32_t agent) {
    bool present = subject->mind && subject->step == subject->last_step;
    return present ? subject->mind(subject, agent) : (wits_agent){0};
}

#endif
