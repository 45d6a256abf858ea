// The one path by which findings reach the host's log.
#ifndef WT_DIAGNOSTIC_H
#define WT_DIAGNOSTIC_H

#include <stdarg.h>

#include "base/source.h"

enum {
    WT_LONGEST_MESSAGE = 768,
    // Past this many of one severity the rest are only counted, as they bury the first.
    WT_MOST_REPORTED = 50
};

// Reports on one source. With a zeroed `log` it only counts.
typedef struct wt_reporter {
    wits_log log;
    const wt_source *source;
    uint32_t errors;
    uint32_t warnings;
    bool hiding; // The last error or warning was not shown, so its notes are not either.
} wt_reporter;

// Suggestions are slow among many names, and wasted on findings that are not shown.
static inline bool wt_would_show(const wt_reporter *reporter, wits_severity severity) {
    return (severity == WITS_ERROR ? reporter->errors : reporter->warnings) < WT_MOST_REPORTED;
}

// A code is lower case with hyphens, and never changes. A message starts in lower case, has no
// full stop, names the cause in a novice's words, and ends with the remedy where there is one.
void wt_error(wt_reporter *reporter, wits_span span, const char *code, const char *format, ...)
    WT_PRINTF(4, 5);
void wt_warning(wt_reporter *reporter, wits_span span, const char *code, const char *format, ...)
    WT_PRINTF(4, 5);
void wt_note(wt_reporter *reporter, wits_span span, const char *code, const char *format, ...)
    WT_PRINTF(4, 5);
void wt_report(wt_reporter *reporter, wits_severity severity, wits_span span, const char *code,
               const char *format, ...) WT_PRINTF(5, 6);
void wt_vreport(wt_reporter *reporter, wits_severity severity, wits_span span, const char *code,
                const char *format, va_list args) WT_PRINTF(5, 0);

// For what concerns a whole file or, if `path` is NULL, none.
void wt_report_file(wits_log log, wits_severity severity, const char *path, const char *code,
                    const char *format, ...) WT_PRINTF(5, 6);

// What a trial run found, for a reader that must choose between ways of reading.
typedef struct wt_first_error {
    bool found;
    wits_span span;
    char message[WT_LONGEST_MESSAGE];
} wt_first_error;

// A reporter that shows nothing, and keeps its first error in `first`.
wt_reporter wt_trial_reporter(const wt_source *source, wt_first_error *first);

// Formats into WT_LONGEST_MESSAGE bytes, cutting between characters.
void wt_format_message(char *message, const char *format, va_list args) WT_PRINTF(2, 0);

// Writes text with control characters made harmless, so that it cannot drive a terminal.
bool wt_write_visible(wits_sink sink, const char *text, size_t length);
void wt_buffer_add_visible(wt_buffer *buffer, const char *text);

// It drops everything. In a def, a zeroed log would stand for the runtime's.
wits_log wt_silent_log(void);

#endif
