// The arena seen from above, scaled to fit.
#ifndef WT_OVERHEAD_H
#define WT_OVERHEAD_H

#include "cli/terminal/canvas.h"
#include "cli/terminal/recent.h"

// The map as pixels, each one column wide and half a row high, which is about square.
typedef struct wt_overhead {
    const wits_scene *scene;
    wt_box box;
    double scale;           // Pixels in a cell.
    WT_ARRAY(uint8_t) fill; // How much of each pixel is wall, out of 255.
} wt_overhead;

// Places the map at the top left of `room`, as large as fits. Returns false if memory ran out.
bool wt_overhead_fit(wt_overhead *overhead, const wits_allocator *allocator, wt_box room);

void wt_overhead_draw(const wt_overhead *overhead, wt_canvas *canvas, const wits_frame *frame,
                      const wt_recent *recent);

// Colours that people with any common colour blindness can tell apart. Labels say it again.
uint8_t wt_team_colour(uint32_t team);
wt_style wt_body_style(const wits_body *body);
uint32_t wt_body_label(uint32_t index);
wt_style wt_thing_style(wits_thing_kind kind);

#endif
