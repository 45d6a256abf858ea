#include "cli/trace_file.h"

#include "base/diagnostic.h"
#include "base/runtime.h"
#include "replay/recording.h"

wits_status wt_trace_file_open(wt_trace_file *trace, wits_runtime *runtime, const char *path,
                               wits_log log) {
    *trace = (wt_trace_file){0};
    if (!path) {
        return WITS_OK;
    }
    if (!wt_may_replace(path, WT_REPLAY_SIGNATURE)) {
        wt_report_file(
            log, WITS_ERROR, path, "file-exists",
            "this file is not a recording, so it is not replaced; give --record another name");
        return WITS_ERROR_FILE;
    }
    wits_recorder_def def = wits_recorder_defaults();
    def.sink = wt_new_file_sink(&trace->file);
    def.inputs = WITS_INPUTS_ALL;
    wits_status status = wt_new_file_open_recording(&trace->file, path, log);
    return status == WITS_OK ? wits_recorder_create(runtime, &def, &trace->recorder) : status;
}

wits_status wt_trace_file_close(wt_trace_file *trace) {
    wits_status status = trace->recorder ? wits_recorder_finish(trace->recorder) : WITS_OK;
    bool keep = status == WITS_OK && wits_recorder_ticks(trace->recorder) > 0;
    wits_recorder_destroy(trace->recorder);
    wits_status closed = wt_new_file_close(&trace->file, keep);
    return status == WITS_OK ? closed : status;
}
