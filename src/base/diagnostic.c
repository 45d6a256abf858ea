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

static void drop_diagnostic(void *context, const wits_diagnostic *diagnostic) {
    (void)context, (void)diagnostic;
}

wits_log wt_silent_log(void) {
    return (wits_log){drop_diagnostic, NULL};
}
