#include "server/workbench.h"

#include "base/buffer.h"
#include "base/files.h"
#include "base/runtime.h"
#include "script/check.h"

// An include may reach a file as "team/../hooks.asl".
static const char *draft_of(const wt_workbench *bench, const char *path) {
    char storage[WT_PATH_CAPACITY];
    wt_buffer tidy = wt_buffer_in(storage, sizeof storage);
    wt_buffer_add_string(&tidy, path);
    wt_buffer_tidy_path(&tidy);
    const char *name = wt_buffer_text(&tidy);
    if (bench->text && (strcmp(path, bench->path) == 0 || strcmp(name, bench->path) == 0)) {
        return bench->text;
    }
    return json_string_value(json_object_get(bench->drafts, name));
}

static wits_status read_file(void *context, const char *path, wits_sink sink) {
    const wt_workbench *bench = context;
    const char *draft = draft_of(bench, path);
    if (draft) {
        return wt_write_string(sink, draft) ? WITS_OK : WITS_ERROR_FILE;
    }
    wits_file_hook disk = bench->call->runtime->files;
    return disk.read(disk.context, path, sink);
}

static wits_status list_files(void *context, const char *folder, wits_sink paths) {
    const wt_workbench *bench = context;
    wits_file_hook disk = bench->call->runtime->files;
    return disk.list(disk.context, folder, paths);
}

bool wt_workbench_open(wt_workbench *bench, wt_call *call) {
    *bench = (wt_workbench){.call = call, .drafts = json_object_get(call->params, "drafts")};
    if (bench->drafts && !json_is_object(bench->drafts)) {
        wt_call_fail(call, "bad-param", "the parameter 'drafts' must be an object of texts");
        return false;
    }
    if (!wt_param_path(call, "path", &bench->path) ||
        !wt_param_text(call, "text", WT_OPTIONAL, &bench->text) ||
        !wt_param_vocabulary(call, &bench->vocabulary, &bench->game)) {
        return false;
    }
    wits_runtime_def def = wits_runtime_defaults();
    def.allocator = call->runtime->allocator;
    def.files = (wits_file_hook){.read = read_file, .list = list_files, .context = bench};
    def.log = call->log;
    return wits_runtime_create(&def, &bench->runtime) == WITS_OK;
}

void wt_workbench_close(wt_workbench *bench) {
    wits_vocabulary_release(bench->vocabulary);
    wits_runtime_destroy(bench->runtime);
}

wits_brain_def wt_workbench_def(const wt_workbench *bench) {
    wits_brain_def def = wt_check_brain_def(
        &(wt_check_def){.vocabulary = bench->vocabulary, .log = bench->call->log});
    def.path = bench->path;
    return def;
}
