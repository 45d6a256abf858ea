// The file of `wits run --record`.
#ifndef WT_TRACE_FILE_H
#define WT_TRACE_FILE_H

#include <wits/record.h>

#include "toolkit/new_file.h"

typedef struct wt_trace_file {
    wt_new_file file;
    wits_recorder *recorder; // NULL without a path.
} wt_trace_file;

// `path` may be NULL. Close it whether or not it opens. Both report their failures.
wits_status wt_trace_file_open(wt_trace_file *trace, wits_runtime *runtime, const char *path,
                               wits_log log);

// If no agent ran, as when a brain is broken, whatever was at the path stays.
wits_status wt_trace_file_close(wt_trace_file *trace);

#endif
