// What the viewer keeps of earlier frames: the feed of events, and shots that are still fading.
#ifndef WT_RECENT_H
#define WT_RECENT_H

#include <wits/arena.h>

enum {
    WT_FEED_LINES = 32,
    WT_FADING_BEAMS = 128,
    // A shot lasts one step, which is too short to see.
    WT_BEAM_STEPS = 5
};

typedef struct wt_feed_line {
    double seconds;
    wits_event_kind kind;
    uint32_t body;
    char text[160];
} wt_feed_line;

typedef struct wt_fading_beam {
    wits_beam beam; // Without its name.
    uint32_t step;
} wt_fading_beam;

// Both are rings, and the counts are of all that was ever added. It is empty when zeroed.
typedef struct wt_recent {
    wt_feed_line lines[WT_FEED_LINES];
    uint32_t line_count;
    wt_fading_beam beams[WT_FADING_BEAMS];
    uint32_t beam_count;
} wt_recent;

void wt_recent_add(wt_recent *recent, const wits_frame *frame);

#endif
