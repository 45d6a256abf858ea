#include "tournament/publish.h"

#include <errno.h>

#include "base/files.h"
#include "toolkit/new_file.h"
#include "toolkit/system.h"
#include "tournament/words.h"

wits_status wt_publish_folder(const char *path, wits_log log) {
    char part[WT_PATH_CAPACITY];
    for (size_t end = 1; end <= strlen(path); end++) {
        snprintf(part, sizeof part, "%.*s", (int)end, path);
        if ((path[end] == '/' || !path[end]) && wt_system_path_kind(part) != WT_PATH_FOLDER &&
            !wt_system_make_folder(part)) {
            return wt_report_unwritable(part, errno, log);
        }
    }
    return WITS_OK;
}

const char *wt_publish_path(wt_region *region, const char *folder, const char *name) {
    wt_buffer path = wt_buffer_make(region->allocator);
    wt_buffer_printf(&path, "%s/", folder);
    wt_add_file_name(&path, name);
    const char *kept = path.failed ? "" : wt_region_format(region, "%s", wt_buffer_text(&path));
    region->failed |= path.failed;
    wt_buffer_free(&path);
    return kept;
}

wits_status wt_publish_file(const char *path, const char *signature, wt_buffer *contents,
                            wits_log log) {
    if (contents->failed || !path[0]) {
        return WITS_ERROR_MEMORY;
    }
    if (!wt_may_replace(path, signature)) {
        return WT_REFUSE(log, path, "file-exists",
                         "this is not a file that Wits wrote, so it is not replaced; move it, or "
                         "write elsewhere");
    }
    wits_status status = wt_replace_file(path, contents->bytes, contents->size, log);
    wt_buffer_clear(contents);
    return status;
}

void wt_publish_sweep(const char *start, uint32_t number, const char *end, const char *signature) {
    for (bool goes_on = true; goes_on; number++) {
        char path[WT_PATH_CAPACITY];
        snprintf(path, sizeof path, "%s%u%s", start, number, end);
        goes_on = wt_system_path_kind(path) == WT_PATH_FILE && wt_may_replace(path, signature) &&
                  remove(path) == 0;
    }
}
