#include "arena/reports.h"

#include "base/hash.h"

static void catch_error(void *context, const wits_diagnostic *diagnostic) {
    wt_error_catcher *catcher = context;
    if (diagnostic->severity == WITS_ERROR && !catcher->first[0]) {
        wt_buffer text = wt_buffer_in(catcher->first, sizeof catcher->first);
        wt_buffer_add_string(&text, diagnostic->path ? diagnostic->path : "");
        if (diagnostic->line) {
            wt_buffer_printf(&text, ":%u:%u", diagnostic->line, diagnostic->column);
        }
        wt_buffer_printf(&text, "%s%s", text.size ? ": " : "", diagnostic->message);
        wt_buffer_text(&text);
    }
    if (catcher->log.report) {
        catcher->log.report(catcher->log.context, diagnostic);
    }
}

wits_log wt_catch_error(wt_error_catcher *catcher) {
    return (wits_log){catch_error, catcher};
}

static bool is_news(wt_repeat_filter *filter, const wits_diagnostic *warning) {
    const char *path = warning->path ? warning->path : "";
    const char *cause = warning->line ? warning->code : warning->message;
    uint64_t key =
        wt_hash_bytes((uint64_t)warning->line << 32 | warning->column, path, strlen(path));
    key = wt_hash_bytes(key, cause, strlen(cause));
    for (uint32_t i = 0; i < filter->count; i++) {
        if (filter->seen[i] == key) {
            return false;
        }
    }
    if (filter->count == WT_MOST_WARNINGS) {
        return false;
    }
    filter->seen[filter->count++] = key;
    return true;
}

static void filter_repeats(void *context, const wits_diagnostic *diagnostic) {
    wt_repeat_filter *filter = context;
    if (diagnostic->severity != WITS_NOTE) {
        filter->hiding = diagnostic->severity == WITS_WARNING && !is_news(filter, diagnostic);
    }
    if (!filter->hiding) {
        filter->log.report(filter->log.context, diagnostic);
    }
}

wits_log wt_filter_repeats(wt_repeat_filter *filter) {
    return filter->log.report ? (wits_log){filter_repeats, filter} : filter->log;
}
