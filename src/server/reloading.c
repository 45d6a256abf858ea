// Moves live agents to their brains' new text, when a file is saved or a tab asks.
#include "server/studio.h"
#include "server/topics.h"

static void stop_watching(void *watcher) {
    wt_watcher_close(watcher);
    *(wt_watcher *)watcher = (wt_watcher){0};
}

static void start_watching(wt_call *call) {
    stop_watching(call->state);
    if (call->subject->watch && wt_watcher_open(call->state, call->runtime) == WITS_OK) {
        call->subject->watch(call->subject, call->state);
    }
}

// `path` is the file that was saved, or NULL.
static json_t *reload_and_tell(wt_call *call, const char *path) {
    bool changed = false;
    bool ok = call->subject->reload(call->subject, call->state, &changed) == WITS_OK;
    json_t *findings = wt_studio_take_findings(call->studio);
    json_t *outcome = json_pack("{so sb sb so}", "path", wt_json_text(path), "ok", ok, "changed",
                                changed, "diagnostics", findings ? findings : json_array());
    if (changed || !ok || path) {
        wt_studio_notify(call->studio, "reloaded", json_incref(outcome));
    }
    return outcome;
}

static bool can_reload(const wt_call *call) {
    return ((const wt_watcher *)call->state)->runtime && call->subject->growing;
}

static void look_for_saves(wt_call *call) {
    if (!can_reload(call)) {
        return;
    }
    wt_watcher *watcher = call->state;
    call->subject->watch(call->subject, watcher);
    // A save takes several looks to settle, so the file is already known to differ.
    const char *saved = NULL;
    for (uint32_t i = 0; i < watcher->files.count && !saved; i++) {
        const wt_watched *file = &watcher->files.items[i];
        saved = file->latest != file->known ? file->path : NULL;
    }
    if (wt_watcher_look(watcher)) {
        json_decref(reload_and_tell(call, saved));
    }
}

static json_t *reload(wt_call *call) {
    return can_reload(call) ? reload_and_tell(call, NULL)
                            : wt_call_fail(call, "not-live",
                                           "only a world that is still running can reload, and a "
                                           "game only if it gave its link a 'load'");
}

static const wt_method methods[] = {
    {"reload", reload, WT_NEEDS_SUBJECT, WT_KEPT_NEVER},
};

const wt_topic wt_reloading_topic = {.methods = methods,
                                     .method_count = WT_COUNT(methods),
                                     .state_size = sizeof(wt_watcher),
                                     .opened = start_watching,
                                     .poll = look_for_saves,
                                     .close = stop_watching};
