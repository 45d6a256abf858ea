// A diagnostic as text for a terminal.
#include <stdio.h>

#include "base/diagnostic.h"
#include "base/text.h"

bool wt_write_visible(wits_sink sink, const char *text, size_t length) {
    bool ok = true;
    size_t written = 0;
    for (size_t at = 0; ok && at < length;) {
        uint32_t character = 0;
        size_t size = wt_utf8_decode(text + at, length - at, &character);
        bool control = character < 0x20 || (character >= 0x7F && character < 0xA0);
        if (size == 0 || control) {
            ok = wt_write(sink, text + written, at - written) &&
                 wt_write(sink, wt_is_blank(text[at]) ? " " : "?", 1);
            written = at + WT_MAX(size, 1);
        }
        at += WT_MAX(size, 1);
    }
    return ok && (written == length || wt_write(sink, text + written, length - written));
}

void wt_buffer_add_visible(wt_buffer *buffer, const char *text) {
    wt_write_visible(wt_buffer_sink(buffer), text, strlen(text));
}

static bool write_heading(const wits_diagnostic *diagnostic, wits_sink sink) {
    static const char *const severities[] = {"note: ", "warning: ", "error: "};
    char place[32] = ": ";
    if (diagnostic->line) {
        snprintf(place, sizeof place, ":%u:%u: ", (unsigned)diagnostic->line,
                 (unsigned)diagnostic->column);
    }
    const char *path = diagnostic->path;
    return (!path ||
            (wt_write_visible(sink, path, strlen(path)) && wt_write_string(sink, place))) &&
           wt_write_string(sink, severities[WT_MIN(diagnostic->severity, WITS_ERROR)]) &&
           wt_write_visible(sink, diagnostic->message, strlen(diagnostic->message)) &&
           wt_write_string(sink, " [") && wt_write_string(sink, diagnostic->code) &&
           wt_write_string(sink, "]\n");
}

// The offset that lies `count` characters after `at`, or the end.
static size_t skip_characters(const char *text, size_t length, size_t at, size_t count) {
    for (; count > 0 && at < length; count--) {
        do {
            at++;
        } while (at < length && wt_utf8_continues(text[at]));
    }
    return at;
}

// Shows a window of the line around the caret. A tab is shown as a space, so the caret lines up.
static bool write_excerpt(const wits_diagnostic *diagnostic, wits_sink sink) {
    enum {
        WIDTH = 120,
        MOST_BEFORE = 90
    };
    const char *text = diagnostic->line_text;
    size_t length = diagnostic->line_length;
    size_t before = diagnostic->column - 1;
    size_t hidden = before > MOST_BEFORE ? before - MOST_BEFORE / 2 : 0;
    size_t first = skip_characters(text, length, 0, hidden);
    size_t last = skip_characters(text, length, first, WIDTH);
    size_t caret = skip_characters(text, length, first, before - hidden);
    size_t marked_end = WT_MIN(last, caret + (diagnostic->span.end - diagnostic->span.begin));

    char marks[WIDTH + 2];
    size_t count = before - hidden;
    memset(marks, ' ', count);
    marks[count++] = '^';
    for (size_t at = caret + 1; at < marked_end && count <= WIDTH; at++) {
        if (!wt_utf8_continues(text[at])) {
            marks[count++] = '~';
        }
    }
    marks[count++] = '\n';
    return wt_write_string(sink, hidden ? " ..." : "    ") &&
           wt_write_visible(sink, text + first, last - first) &&
           wt_write_string(sink, last < length ? "...\n    " : "\n    ") &&
           wt_write(sink, marks, count);
}

bool wits_diagnostic_print(const wits_diagnostic *diagnostic, wits_sink sink) {
    bool has_excerpt = diagnostic->line_text && diagnostic->column > 0;
    return write_heading(diagnostic, sink) && (!has_excerpt || write_excerpt(diagnostic, sink));
}

static void report_to_stream(void *stream, const wits_diagnostic *diagnostic) {
    wits_diagnostic_print(diagnostic, wt_stream_sink(stream));
}

wits_log wits_log_to_stream(void *stream) {
    return (wits_log){report_to_stream, stream};
}
