// A grid of coloured characters, and the ANSI text that shows it. All drawing is clipped.
#ifndef WT_CANVAS_H
#define WT_CANVAS_H

#include "base/buffer.h"

// Colours are from the 256 of xterm, and this is the terminal's own.
enum {
    WT_USUAL = 0
};

typedef struct wt_style {
    uint8_t ink;
    uint8_t paper;
    bool bold;
} wt_style;

typedef struct wt_glyph {
    uint32_t character; // 0 in the second half of a wide one.
    wt_style style;
} wt_glyph;

typedef struct wt_box {
    int x;
    int y;
    int width;
    int height;
} wt_box;

typedef struct wt_canvas {
    const wits_allocator *allocator;
    bool colour;
    bool unicode;
    int width;
    int height;
    WT_ARRAY(wt_glyph) glyphs;
    WT_ARRAY(wt_glyph) shown; // What the terminal holds. Empty it to draw everything again.
} wt_canvas;

void wt_canvas_free(wt_canvas *canvas);

// Makes it blank at this size. Returns false if memory ran out.
bool wt_canvas_clear(wt_canvas *canvas, int width, int height);

// For a character of our own that is one column wide.
void wt_canvas_put(wt_canvas *canvas, int x, int y, uint32_t character, wt_style style);

// Writes any text, made harmless and cut short before column `end`. Returns the next column.
int wt_canvas_text(wt_canvas *canvas, int x, int y, int end, const char *text, wt_style style);

// The same, ending at column `end`. Returns its first column.
int wt_canvas_text_before(wt_canvas *canvas, int end, int y, const char *text, wt_style style);

// Adds what turns the terminal's last picture into this one.
void wt_canvas_update(wt_canvas *canvas, wt_buffer *output);

// Adds the picture as ordinary lines.
void wt_canvas_lines(const wt_canvas *canvas, wt_buffer *output);

#endif
