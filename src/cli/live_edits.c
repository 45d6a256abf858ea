#include "cli/live_edits.h"

#include "base/diagnostic.h"
#include "base/runtime.h"

wits_status wt_live_edits_open(wt_live_edits *edits, wits_runtime *runtime, wits_log log) {
    const wits_allocator *allocator = &runtime->allocator;
    *edits =
        (wt_live_edits){.notice = wt_buffer_make(allocator), .report = wt_buffer_make(allocator)};
    wits_status status = wt_watcher_open(&edits->watcher, runtime);
    const wits_runtime *reading = status == WITS_OK ? edits->watcher.runtime : runtime;
    edits->files = wt_edits_make(allocator, reading->files, log);
    return status;
}

void wt_live_edits_close(wt_live_edits *edits) {
    wt_edits_free(&edits->files);
    wt_watcher_close(&edits->watcher);
    wt_buffer_free(&edits->notice);
    wt_buffer_free(&edits->report);
}

typedef struct findings {
    wt_buffer *report;
    wt_buffer errors;
    wt_buffer others;
} findings;

static void collect(void *context, const wits_diagnostic *diagnostic) {
    findings *found = context;
    wits_diagnostic_print(diagnostic, wt_buffer_sink(found->report));
    wt_buffer *lines = diagnostic->severity == WITS_ERROR ? &found->errors : &found->others;
    if (diagnostic->path) {
        wt_buffer_add_visible(lines, diagnostic->path);
        if (diagnostic->line) {
            wt_buffer_printf(lines, ":%u:%u", diagnostic->line, diagnostic->column);
        }
        wt_buffer_add_string(lines, ": ");
    }
    wt_buffer_add_visible(lines, diagnostic->message);
    wt_buffer_add_string(lines, "\n");
}

static void write_headline(wt_live_edits *edits, const wits_reload *reload) {
    wt_buffer *notice = &edits->notice;
    if (edits->is_broken) {
        wt_buffer_add_string(notice, "the edit is broken, so the old brains play on");
    } else if (!reload) {
        wt_buffer_add_string(notice, "the brains are as they were");
    }
    for (uint32_t i = 0; reload && i < reload->file_count; i++) {
        wt_buffer_add_string(notice, i ? ", " : "reloaded ");
        wt_buffer_add_visible(notice, wt_edits_source(&edits->files, reload->files[i].path));
    }
    wt_buffer_add_string(notice, "\n");
}

bool wt_live_edits_follow(wt_live_edits *edits, wits_match *match) {
    if (wits_match_finished(match) || !wt_edits_are_any(&edits->files) ||
        !wt_watcher_poll(&edits->watcher)) {
        return false;
    }
    const wits_allocator *allocator = edits->notice.allocator;
    const wits_match_def *setup = wits_match_setup(match);
    findings found = {&edits->report, wt_buffer_make(allocator), wt_buffer_make(allocator)};
    wt_buffer_clear(&edits->notice);
    wt_buffer_clear(&edits->report);
    uint32_t earlier = setup->reload_count;
    wits_log log = edits->files.log;
    edits->files.log = (wits_log){collect, &found};
    edits->is_broken = wt_edits_apply(&edits->files, match) != WITS_OK;
    edits->files.log = log;
    write_headline(edits, setup->reload_count > earlier ? &setup->reloads[earlier] : NULL);
    wt_buffer_add_string(&edits->notice,
                         wt_buffer_text(edits->is_broken ? &found.errors : &found.others));
    wt_buffer_free(&found.errors);
    wt_buffer_free(&found.others);
    return true;
}
