#include "cli/terminal/paragraph.h"

#include "base/text.h"

// How much of `text` goes on a line: up to the last step of a plan that fits, or else a word.
static size_t fit_line(const char *text, size_t width) {
    size_t length = strlen(text);
    size_t word = width;
    size_t step = 0;
    for (size_t i = 1; length > width && i <= width; i++) {
        word = text[i] == ' ' ? i : word;
        step = text[i] == ' ' && text[i - 1] == ')' && text[i + 1] == '(' ? i : step;
    }
    return length <= width ? length : step ? step : wt_utf8_whole_length(text, word);
}

void wt_paragraph_draw(wt_canvas *canvas, wt_box box, const char *text, wt_style style) {
    for (int row = 0; row < box.height && box.width > 0 && *text; row++) {
        char line[512];
        size_t length = row + 1 < box.height ? fit_line(text, (size_t)box.width) : strlen(text);
        wt_buffer kept = wt_buffer_in(line, sizeof line);
        wt_buffer_add(&kept, text, length);
        wt_canvas_text(canvas, box.x, box.y + row, box.x + box.width, wt_buffer_text(&kept), style);
        text += length + (text[length] == ' ');
    }
}
