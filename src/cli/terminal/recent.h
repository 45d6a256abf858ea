// What the viewer keeps of earlier frames: events, shots that are still fading, and kinds of item.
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

typedef struct wt_legend_entry {
    wits_thing_kind kind;
    char name[32]; // Empty if no item with this glyph has been seen.
} wt_legend_entry;

// The lines and beams are rings, counted from the first ever added. It is empty when zeroed.
typedef struct wt_recent {
    wt_feed_line lines[WT_FEED_LINES];
    uint32_t line_count;
    wt_fading_beam beams[WT_FADING_BEAMS];
    uint32_t beam_count;
    wt_legend_entry legend[128]; // By glyph.
    bool has_plans;              // Some body has had a purpose.
} wt_recent;

// Printable ASCII, whatever a replay holds.
static inline uint32_t wt_thing_glyph(const wits_thing *thing) {
    return thing->glyph > ' ' && thing->glyph < 0x7F ? (uint32_t)thing->glyph : '?';
}

void wt_recent_add(wt_recent *recent, const wits_frame *frame);

#endif
