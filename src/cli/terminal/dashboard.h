// The whole screen of the viewer: title, map, teams, feed and time line.
#ifndef WT_DASHBOARD_H
#define WT_DASHBOARD_H

#include "cli/terminal/overhead.h"

typedef struct wt_dashboard {
    const wits_match_def *setup;
    const wits_match_result *standing; // For its names and, at the end, its verdict.
    const wits_frame *frame;
    uint32_t last_step;
    double last_seconds;
    const char *state;  // Such as "paused".
    const char *keys;   // The bottom line.
    const char *notice; // NULL, or whole lines that cover the feed. The first is a headline.
    wt_recent recent;
    wt_overhead overhead;
} wt_dashboard;

// Fills a canvas that is blank. Returns false if memory ran out.
bool wt_dashboard_draw(wt_dashboard *board, wt_canvas *canvas);

#endif
