#include "cli/output.h"

#include <stdlib.h>

#include "base/diagnostic.h"
#include "base/text.h"
#include "toolkit/system.h"

enum {
    PAGE_WIDTH = 80
};

bool wt_cli_colourful(FILE *stream) {
    const char *no_colour = getenv("NO_COLOR");
    return !(no_colour && no_colour[0]) && wt_system_is_terminal(stream);
}

// Colours the heading and the caret of a printed diagnostic.
static void print_coloured(const char *text, wits_severity severity) {
    static const char *const colours[] = {"\033[1;36m", "\033[1;33m", "\033[1;31m"};
    for (int line = 0; *text; line++) {
        int length = (int)strcspn(text, "\n");
        const char *colour = line == 1 ? "" : colours[WT_MIN(severity, WITS_ERROR)];
        fprintf(stderr, "%s%.*s\033[0m\n", colour, length, text);
        text += length + (text[length] != '\0');
    }
}

static void report(void *context, const wits_diagnostic *diagnostic) {
    (void)context;
    // Keeps results and diagnostics in order when both go to one place.
    fflush(stdout);
    char storage[8192];
    wt_buffer text = wt_buffer_in(storage, sizeof storage);
    if (wt_cli_colourful(stderr) && wits_diagnostic_print(diagnostic, wt_buffer_sink(&text))) {
        print_coloured(wt_buffer_text(&text), diagnostic->severity);
    } else {
        wits_diagnostic_print(diagnostic, wt_stream_sink(stderr));
    }
}

wits_log wt_cli_log(void) {
    return (wits_log){report, NULL};
}

void wt_cli_print(const char *format, ...) {
    char text[8192];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    size_t length = strlen(text);
    size_t format_length = strlen(format);
    bool ends_line = format_length > 0 && format[format_length - 1] == '\n';
    wt_write_visible(wt_stream_sink(stdout), text, length - (ends_line && length > 0));
    if (ends_line) {
        putchar('\n');
    }
}

void wt_cli_heading(const char *text) {
    bool bold = wt_cli_colourful(stdout);
    fputs(bold ? "\033[1m" : "", stdout);
    wt_cli_padded(text, 0);
    puts(bold ? "\033[0m" : "");
}

void wt_cli_padded(const char *text, size_t width) {
    size_t length = strlen(text);
    wt_write_visible(wt_stream_sink(stdout), text, length);
    for (size_t column = wt_cli_text_width(text, length); column < width; column++) {
        putchar(' ');
    }
}

void wt_cli_wrapped(const char *text, size_t indent) {
    size_t column = indent;
    while (*text) {
        size_t length = strcspn(text, " \n");
        size_t width = wt_cli_text_width(text, length);
        if (column > indent && column + 1 + width > PAGE_WIDTH) {
            printf("\n%*s", (int)indent, "");
            column = indent;
        } else if (column > indent) {
            putchar(' ');
            column++;
        }
        wt_write_visible(wt_stream_sink(stdout), text, length);
        column += width;
        text += length;
        text += strspn(text, " \n");
    }
    putchar('\n');
}

void wt_cli_quote(wt_buffer *buffer, const char *word) {
    bool plain = word[0] != '\0';
    for (const char *at = word; *at; at++) {
        plain = plain && (wt_is_letter(*at) || wt_is_digit(*at) || strchr("_-./:,+@", *at));
    }
    if (plain) {
        wt_buffer_add_string(buffer, word);
        return;
    }
#if defined(_WIN32)
    // Both of its shells know these quotes, and no path there can hold one.
    wt_buffer_printf(buffer, "\"%s\"", word);
#else
    wt_buffer_add_string(buffer, "'");
    for (; *word; word++) {
        wt_buffer_add(buffer, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
    }
    wt_buffer_add_string(buffer, "'");
#endif
}

// The main blocks only: wcwidth would be exact, but it needs a UTF-8 locale and Windows lacks it.
uint32_t wt_cli_character_width(uint32_t character) {
    static const struct {
        uint32_t first, last, width;
    } blocks[] = {
        {0x0300, 0x036F, 0}, {0x1100, 0x115F, 2},   {0x200B, 0x200F, 0},   {0x202A, 0x202E, 0},
        {0x2E80, 0xA4CF, 2}, {0xAC00, 0xD7A3, 2},   {0xF900, 0xFAFF, 2},   {0xFE00, 0xFE0F, 0},
        {0xFF01, 0xFF60, 2}, {0x1F300, 0x1FAFF, 2}, {0x20000, 0x3FFFD, 2},
    };
    for (size_t i = 0; i < WT_COUNT(blocks) && character >= blocks[i].first; i++) {
        if (character <= blocks[i].last) {
            return blocks[i].width;
        }
    }
    return 1;
}

size_t wt_cli_text_width(const char *text, size_t length) {
    size_t width = 0;
    for (size_t at = 0; at < length;) {
        uint32_t character = 0;
        size_t size = wt_utf8_decode(text + at, length - at, &character);
        width += size ? wt_cli_character_width(character) : 1;
        at += WT_MAX(size, 1);
    }
    return width;
}
