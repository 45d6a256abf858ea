#include "server/page.h"

#include "base/diagnostic.h"

const wits_file *wt_page_find(const char *name) {
    for (const wits_file *file = wt_page_files; file->path; file++) {
        if (strcmp(file->path, name) == 0) {
            return file;
        }
    }
    return NULL;
}

bool wt_page_is_built(wits_log log, wits_severity severity) {
    bool built = wt_page_find("index.html") != NULL;
    if (!built) {
        wt_report_file(log, severity, NULL, "no-page",
                       "this build has no studio page, which needs Node (on Debian, nodejs and "
                       "npm); 'make' installs it and builds again");
    }
    return built;
}
