// Text wrapped in a box, between the steps of a plan where it can be.
#ifndef WT_PARAGRAPH_H
#define WT_PARAGRAPH_H

#include "cli/terminal/canvas.h"

// The last row is cut short if there is more.
void wt_paragraph_draw(wt_canvas *canvas, wt_box box, const char *text, wt_style style);

#endif
