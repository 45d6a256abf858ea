// Visual edits of Moving AI maps and their marks.
#ifndef WT_NAV_EDIT_MAPS_H
#define WT_NAV_EDIT_MAPS_H

#include "edit/layout.h"

extern const wt_language wt_map_language;

// A document's tree. A map that reads has only ASCII in its rows, so a cell is a byte.
typedef struct wt_map_text {
    uint32_t width;
    uint32_t height;
    uint32_t first_row; // A line, from 0.
    const char *walls;  // The field of that name.
} wt_map_text;

void wt_map_paint(wt_step *step);
void wt_map_resize(wt_step *step);

#endif
