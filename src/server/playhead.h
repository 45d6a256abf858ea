// Moves the step that is shown: through the recording, and on into a live world.
#ifndef WT_PLAYHEAD_H
#define WT_PLAYHEAD_H

#include "server/method.h"

typedef struct wt_playhead {
    bool playing;
    double speed;
    json_t *stopped;     // Why playing stopped, or NULL.
    double clock;        // When `due` was last brought up to date; 0 while it is paused.
    double due;          // Steps that the clock has called for.
    uint32_t host_steps; // Those that a paused host has been asked to take.
} wt_playhead;

// Takes over `reason`, which may be NULL.
void wt_playhead_pause(wt_playhead *playhead, json_t *reason);
void wt_playhead_play(wt_studio *studio);

// Shows the nearest recorded step.
void wt_playhead_seek(wt_studio *studio, int64_t step);

// Pauses, then takes `count` steps or as many as come before a reason to stop.
void wt_playhead_step(wt_studio *studio, uint32_t count);

// Takes the steps that are due, and returns the seconds until the next.
double wt_playhead_play_on(wt_studio *studio, double now);

// A host moves its own world: it asks the first before a step, and calls the second after.
bool wt_playhead_lets_host_step(wt_studio *studio);
void wt_playhead_follow_host(wt_studio *studio);

#endif
