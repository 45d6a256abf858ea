#include "cli/terminal/canvas.h"

#include "base/text.h"
#include "cli/output.h"

void wt_canvas_free(wt_canvas *canvas) {
    WT_FREE_ARRAY(canvas->allocator, &canvas->glyphs);
    WT_FREE_ARRAY(canvas->allocator, &canvas->shown);
}

bool wt_canvas_clear(wt_canvas *canvas, int width, int height) {
    uint32_t count = (uint32_t)(width * height);
    if (!WT_RESERVE(canvas->allocator, &canvas->glyphs, count) ||
        !WT_RESERVE(canvas->allocator, &canvas->shown, count)) {
        return false;
    }
    if (width != canvas->width || height != canvas->height) {
        canvas->shown.count = 0;
    }
    canvas->width = width;
    canvas->height = height;
    canvas->glyphs.count = count;
    for (uint32_t i = 0; i < count; i++) {
        canvas->glyphs.items[i] = (wt_glyph){.character = ' '};
    }
    return true;
}

void wt_canvas_put(wt_canvas *canvas, int x, int y, uint32_t character, wt_style style) {
    if (x >= 0 && x < canvas->width && y >= 0 && y < canvas->height) {
        canvas->glyphs.items[y * canvas->width + x] =
            (wt_glyph){character, canvas->colour ? style : (wt_style){0}};
    }
}

int wt_canvas_text(wt_canvas *canvas, int x, int y, int end, const char *text, wt_style style) {
    end = WT_MIN(end, canvas->width);
    for (size_t left = strlen(text); left > 0 && x < end;) {
        uint32_t character = 0;
        size_t size = wt_utf8_decode(text, left, &character);
        bool control = character < 0x20 || (character >= 0x7F && character < 0xA0);
        if (size == 0 || control || (character > 0x7F && !canvas->unicode)) {
            character = wt_is_blank(*text) ? ' ' : '?';
        }
        text += WT_MAX(size, 1);
        left -= WT_MAX(size, 1);
        int width = (int)wt_cli_character_width(character);
        if (x + width > end || (x + width == end && left > 0)) {
            character = canvas->unicode ? U'…' : '~';
            width = 1;
            left = 0;
        }
        for (int i = 0; i < width; i++) {
            wt_canvas_put(canvas, x++, y, i ? 0 : character, style);
        }
    }
    return x;
}

int wt_canvas_text_before(wt_canvas *canvas, int end, int y, const char *text, wt_style style) {
    int x = end - (int)wt_cli_text_width(text, strlen(text));
    wt_canvas_text(canvas, x, y, end, text, style);
    return x;
}

static bool same_style(wt_style a, wt_style b) {
    return a.ink == b.ink && a.paper == b.paper && a.bold == b.bold;
}

static bool same_glyph(wt_glyph a, wt_glyph b) {
    return a.character == b.character && same_style(a.style, b.style);
}

static void set_style(wt_buffer *output, wt_style *current, wt_style style) {
    if (same_style(*current, style)) {
        return;
    }
    *current = style;
    wt_buffer_add_string(output, style.bold ? "\033[0;1" : "\033[0");
    if (style.ink != WT_USUAL) {
        wt_buffer_printf(output, ";38;5;%d", style.ink);
    }
    if (style.paper != WT_USUAL) {
        wt_buffer_printf(output, ";48;5;%d", style.paper);
    }
    wt_buffer_add_string(output, "m");
}

// It leaves the terminal in its usual style.
static void add_glyphs(wt_buffer *output, const wt_glyph *glyphs, int count) {
    wt_style current = {0};
    for (int i = 0; i < count; i++) {
        char bytes[4];
        if (glyphs[i].character) {
            set_style(output, &current, glyphs[i].style);
            wt_buffer_add(output, bytes, wt_utf8_encode(glyphs[i].character, bytes));
        }
    }
    set_style(output, &current, (wt_style){0});
}

void wt_canvas_update(wt_canvas *canvas, wt_buffer *output) {
    bool afresh = canvas->shown.count == 0;
    for (int y = 0; y < canvas->height; y++) {
        const wt_glyph *row = &canvas->glyphs.items[y * canvas->width];
        wt_glyph *shown = &canvas->shown.items[y * canvas->width];
        for (int x = 0; x < canvas->width; x++) {
            int begin = x;
            while (x < canvas->width && (afresh || !same_glyph(row[x], shown[x]))) {
                shown[x] = row[x];
                x++;
            }
            if (x > begin) {
                wt_buffer_printf(output, "\033[%d;%dH", y + 1, begin + 1);
                add_glyphs(output, row + begin, x - begin);
            }
        }
    }
    canvas->shown.count = canvas->glyphs.count;
}

void wt_canvas_lines(const wt_canvas *canvas, wt_buffer *output) {
    for (int y = 0; y < canvas->height; y++) {
        const wt_glyph *row = &canvas->glyphs.items[y * canvas->width];
        int count = canvas->width;
        while (count > 0 && row[count - 1].character == ' ' && !row[count - 1].style.paper) {
            count--;
        }
        add_glyphs(output, row, count);
        wt_buffer_add_string(output, "\n");
    }
}
