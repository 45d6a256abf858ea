#include "cli/jgomas/statistics_file.h"

#include "base/diagnostic.h"
#include "cli/jgomas/report.h"
#include "toolkit/new_file.h"
#include "toolkit/system.h"

static wits_status open_file(wt_new_file *file, const wits_allocator *allocator, const char *path,
                             wits_log log) {
    if (!wt_new_file_may_replace(path, WT_JGOMAS_WINNER)) {
        wt_report_file(log, WITS_ERROR, path, "file-exists",
                       "this file holds no statistics, so it is not replaced; give --statistics "
                       "another name");
        return WITS_ERROR_FILE;
    }
    return wt_new_file_open(file, allocator, path, log);
}

wits_status wt_statistics_file_check(const wits_allocator *allocator, const char *path,
                                     wits_log log) {
    if (wt_system_path_kind(path) == WT_PATH_OTHER) {
        return WITS_OK; // A pipe can be opened only once.
    }
    wt_new_file file = {0};
    wits_status status = open_file(&file, allocator, path, log);
    wt_new_file_close(&file, false);
    return status;
}

wits_status wt_statistics_file_write(const wits_allocator *allocator, const char *path,
                                     wits_match *match, wits_log log) {
    wt_buffer text = wt_buffer_make(allocator);
    wt_jgomas_statistics(&text, wt_ctf_of(match), wits_match_standing(match));
    wt_new_file file = {0};
    wits_status status = text.failed ? WITS_ERROR_MEMORY : open_file(&file, allocator, path, log);
    if (status == WITS_OK) {
        wt_write(wt_new_file_sink(&file), text.bytes, text.size);
    }
    wits_status closing = wt_new_file_close(&file, status == WITS_OK);
    wt_buffer_free(&text);
    return status == WITS_OK ? closing : status;
}
