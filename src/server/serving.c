#include "server/serving.h"

#include "base/diagnostic.h"
#include "base/files.h"
#include "base/text.h"
#include "server/page.h"
#include "server/platform.h"
#include "toolkit/system.h"

static wits_status open_recording(wt_studio *studio, const char *name, wits_log log) {
    wt_call call = wt_studio_call(studio, 0);
    json_t *state = wt_call_method(&call, "open", json_pack("{so}", "path", wt_json_text(name)));
    if (!state) {
        wt_call_report(&call, log);
    }
    json_decref(state);
    return state ? WITS_OK : WITS_ERROR_INPUT;
}

wits_status wt_serving_open(wt_serving *serving, const char *path, uint16_t port, wits_log log) {
    *serving = (wt_serving){0};
    const char *name = wt_system_path_kind(path) == WT_PATH_FILE ? wt_path_name(path) : NULL;
    char folder[WT_PATH_CAPACITY];
    snprintf(folder, sizeof folder, "%.*s", (int)(name ? (size_t)(name - path) : strlen(path)),
             path);
    if (name != path && !wt_platform_enter_folder(folder)) {
        wt_report_file(log, WITS_ERROR, path, "folder-not-found",
                       "there is no such folder, or you may not open it");
        return WITS_ERROR_NOT_FOUND;
    }
    wt_platform_catch_interrupts();
    wits_status status = wt_studio_create(WT_STUDIO_ARENA, ".", log, &serving->studio);
    if (status == WITS_OK && name) {
        status = open_recording(serving->studio, name, log);
    }
    if (status == WITS_OK) {
        status = wt_listener_open(serving->studio->tabs, port, log, &serving->listener);
    }
    // The protocol works without a page.
    wt_page_is_built(log, WITS_WARNING);
    return status;
}

void wt_serving_run(wt_serving *serving) {
    while (!wt_platform_was_interrupted()) {
        double now = wt_system_seconds();
        double next = now + wt_studio_serve(serving->studio, now);
        wt_tabs_wait(serving->studio->tabs, next - wt_system_seconds());
    }
}

void wt_serving_close(wt_serving *serving) {
    wt_listener_close(serving->listener);
    wt_studio_destroy(serving->studio);
}
