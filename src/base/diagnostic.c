#include "base/diagnostic.h"

#include <stdio.h>

#include "base/buffer.h"
#include "base/text.h"

void wt_format_message(char *message, const char *format, va_list args) {
    vsnprintf(message, WT_LONGEST_MESSAGE, format, args);
    message[wt_utf8_whole_length(message, strlen(message))] = '\0';
}

// What word processors and web pages slip into text looks right, so no other message explains it.
static void name_lookalike(const wt_source *source, uint32_t at, char *message) {
    const char *word = source->text + WT_MIN(at, source->length);
    size_t length = strcspn(word, " \t\n\"'");
    const char *hint = NULL;
    for (size_t i = 0; !hint && i < WT_MIN(length, 80); i++) {
        if (wt_starts_with(word + i, "\xC2\xA0")) {
            hint = strstr(message, "no-break") ? "" : "; there is a no-break space here";
        } else if (wt_starts_with(word + i, "\xE2\x80\x9C") ||
                   wt_starts_with(word + i, "\xE2\x80\x9D")) {
            hint = strstr(message, "curly") ? "" : "; there is a curly quote here";
        }
    }
    size_t used = strlen(message);
    wt_copy_text(message + used, WT_LONGEST_MESSAGE - used, hint ? hint : "");
}

void wt_vreport(wt_reporter *reporter, wits_severity severity, wits_span span, const char *code,
                const char *format, va_list args) {
    uint32_t count = severity == WITS_ERROR     ? ++reporter->errors
                     : severity == WITS_WARNING ? ++reporter->warnings
                                                : 0;
    const wt_source *source = reporter->source;
    if (count == WT_MOST_REPORTED + 1) {
        wt_report_file(reporter->log, WITS_NOTE, source->path, "too-many",
                       "there are more %s; fix these first",
                       severity == WITS_ERROR ? "errors" : "warnings");
    }
    if (severity != WITS_NOTE) {
        reporter->hiding = count > WT_MOST_REPORTED;
    }
    if (!reporter->log.report || reporter->hiding) {
        return;
    }
    char message[WT_LONGEST_MESSAGE];
    wt_format_message(message, format, args);
    if (severity == WITS_ERROR) {
        name_lookalike(source, span.begin, message);
    }
    wt_position position = wt_source_position(source, span.begin);
    wits_span line = wt_source_line(source, position.line - 1);
    wits_diagnostic diagnostic = {
        .severity = severity,
        .code = code,
        .message = message,
        .path = source->path,
        .line = position.line,
        .column = position.column,
        .span = span,
        .line_text = source->text + line.begin,
        .line_length = line.end - line.begin,
    };
    reporter->log.report(reporter->log.context, &diagnostic);
}

void wt_report(wt_reporter *reporter, wits_severity severity, wits_span span, const char *code,
               const char *format, ...) {
    va_list args;
    va_start(args, format);
    wt_vreport(reporter, severity, span, code, format, args);
    va_end(args);
}

void wt_error(wt_reporter *reporter, wits_span span, const char *code, const char *format, ...) {
    va_list args;
    va_start(args, format);
    wt_vreport(reporter, WITS_ERROR, span, code, format, args);
    va_end(args);
}

void wt_warning(wt_reporter *reporter, wits_span span, const char *code, const char *format, ...) {
    va_list args;
    va_start(args, format);
    wt_vreport(reporter, WITS_WARNING, span, code, format, args);
    va_end(args);
}

void wt_note(wt_reporter *reporter, wits_span span, const char *code, const char *format, ...) {
    va_list args;
    va_start(args, format);
    wt_vreport(reporter, WITS_NOTE, span, code, format, args);
    va_end(args);
}

void wt_report_file(wits_log log, wits_severity severity, const char *path, const char *code,
                    const char *format, ...) {
    if (!log.report) {
        return;
    }
    char message[WT_LONGEST_MESSAGE];
    va_list args;
    va_start(args, format);
    wt_format_message(message, format, args);
    va_end(args);
    wits_diagnostic diagnostic = {
        .severity = severity, .code = code, .message = message, .path = path};
    log.report(log.context, &diagnostic);
}

static void keep_first_error(void *context, const wits_diagnostic *diagnostic) {
    wt_first_error *first = context;
    if (diagnostic->severity == WITS_ERROR && !first->found) {
        first->found = true;
        first->span = diagnostic->span;
        memcpy(first->message, diagnostic->message, strlen(diagnostic->message) + 1);
    }
}

wt_reporter wt_trial_reporter(const wt_source *source, wt_first_error *first) {
    *first = (wt_first_error){0};
    return (wt_reporter){.log = {keep_first_error, first}, .source = source};
}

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

static void drop_diagnostic(void *context, const wits_diagnostic *diagnostic) {
    (void)context, (void)diagnostic;
}

wits_log wt_silent_log(void) {
    return (wits_log){drop_diagnostic, NULL};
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
