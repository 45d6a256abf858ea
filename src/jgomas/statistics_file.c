#include "jgomas/statistics_file.h"

#include "base/diagnostic.h"
#include "jgomas/report.h"
#include "toolkit/new_file.h"
#include "toolkit/system.h"

static wits_status check_kind(const char *path, wits_log log) {
    if (!wt_may_replace(path, WT_JGOMAS_WINNER)) {
        wt_report_file(log, WITS_ERROR, path, "file-exists",
                       "this file holds no statistics, so it is not replaced; give --statistics "
                       "another name");
        return WITS_ERROR_FILE;
    }
    return WITS_OK;
}

wits_status wt_statistics_file_check(const char *path, wits_log log) {
    if (wt_system_path_kind(path) == WT_PATH_OTHER) {
        return WITS_OK; // A pipe can be opened only once.
    }
    wt_new_file file = {0};
    wits_status status = check_kind(path, log);
    status = status == WITS_OK ? wt_new_file_open(&file, path, log) : status;
    wt_new_file_close(&file, false);
    return status;
}

wits_status wt_statistics_file_write(const wits_allocator *allocator, const char *path,
                                     wits_match *match, wits_log log) {
    wt_buffer text = wt_buffer_make(allocator);
    wt_jgomas_statistics(&text, wt_ctf_of(match), wits_match_standing(match));
    wits_status status = text.failed ? WITS_ERROR_MEMORY : check_kind(path, log);
    status = status == WITS_OK ? wt_replace_file(path, text.bytes, text.size, log) : status;
    wt_buffer_free(&text);
    return status;
}
