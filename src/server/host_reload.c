// Finds the brains that a host's agents use, and has the host load them again.
#include <wits/snapshot.h>

#include "base/diagnostic.h"
#include "script/brains.h"
#include "server/host_subject.h"
#include "toolkit/system.h"

typedef WT_ARRAY(wits_brain *) brain_list;

static bool add_once(const wt_host *host, brain_list *brains, const wits_brain *brain) {
    for (uint32_t i = 0; i < brains->count; i++) {
        if (brains->items[i] == brain) {
            return true;
        }
    }
    return !brain || WT_PUSH(&host->allocator, brains, (wits_brain *)brain);
}

static bool add_brains_in_use(const wt_host *host, brain_list *brains) {
    bool listed = true;
    for (wits_agent agent = {0}; listed && wits_crowd_next(host->subject.crowd, &agent);) {
        listed = add_once(host, brains, wits_agent_brain(agent));
    }
    return listed;
}

void wt_host_watch(wt_subject *subject, wt_watcher *watcher) {
    const wt_host *host = (wt_host *)subject;
    wt_graphs graphs = {0};
    bool listed = wt_graphs_add_crowd(&graphs, &host->allocator, subject->crowd);
    for (uint32_t i = 0; listed && i < graphs.count; i++) {
        const wits_graph *graph = graphs.items[i];
        for (uint32_t file = 0; file < graph->file_count; file++) {
            wt_watcher_add(watcher, graph->files[file].path);
        }
    }
    WT_FREE_ARRAY(&host->allocator, &graphs);
}

// The host's reader is not fenced, so neither an error's line nor a brain may bring in what an
// edit has named outside the folder.
typedef struct loading {
    const wt_host *host;
    wt_watcher *watcher; // It has the files that were in use, wherever they lie.
} loading;

static bool may_show(const loading *self, const char *path) {
    if (wt_watcher_has(self->watcher, path)) {
        return true;
    }
    bool held = wt_folder_holds(self->host->folder, path);
    if (held) {
        wt_watcher_add(self->watcher, path); // Mending it is then a save like any other.
    } else {
        wt_report_file(self->host->page_log, WITS_ERROR, path, "outside-folder",
                       "this lies outside the link's folder, so an edit may not use it");
    }
    return held;
}

static void pass_on(void *context, const wits_diagnostic *diagnostic) {
    const loading *self = context;
    if (!diagnostic->path || may_show(self, diagnostic->path)) {
        self->host->page_log.report(self->host->page_log.context, diagnostic);
    }
    // There may be no tab to see it.
    wits_log own = self->host->def.log;
    if (own.report) {
        own.report(own.context, diagnostic);
    }
}

static bool keeps_within(const loading *self, const wits_brain *brain) {
    wt_graphs graphs = {0};
    bool within = wt_graphs_add(&graphs, &self->host->allocator, brain);
    for (uint32_t i = 0; within && i < graphs.count; i++) {
        const wits_graph *graph = graphs.items[i];
        for (uint32_t file = 0; within && file < graph->file_count; file++) {
            within = may_show(self, graph->files[file].path);
        }
    }
    WT_FREE_ARRAY(&self->host->allocator, &graphs);
    return within;
}

// Leaves in `old` only the brains that changed, retained, with their new forms in `edited`.
static wits_status load_edits(loading *self, brain_list *old, brain_list *edited) {
    const wits_link_def *def = &self->host->def;
    wits_status status = WITS_OK;
    for (uint32_t i = 0; i < old->count && status == WITS_OK; i++) {
        wits_brain *brain = old->items[i];
        const char *path = wits_brain_graph(brain)->files[0].path;
        // One that was loaded from memory has a name, but no file.
        if (wt_system_path_kind(path) != WT_PATH_FILE) {
            continue;
        }
        wits_brain *loaded = def->load(def->context, path, (wits_log){pass_on, self});
        status = loaded && keeps_within(self, loaded) ? WITS_OK : WITS_ERROR_INPUT;
        if (status == WITS_OK && wits_brain_fingerprint(loaded) != wits_brain_fingerprint(brain)) {
            old->items[edited->count] = wits_brain_retain(brain);
            edited->items[edited->count++] = loaded;
        } else {
            wits_brain_release(loaded);
        }
    }
    old->count = edited->count;
    return status;
}

wits_status wt_host_reload(wt_subject *subject, wt_watcher *watcher, bool *changed) {
    const wt_host *host = (wt_host *)subject;
    wt_host_watch(subject, watcher);
    brain_list old = {0};
    brain_list edited = {0};
    wits_status status =
        add_brains_in_use(host, &old) && WT_RESERVE(&host->allocator, &edited, old.count)
            ? load_edits(&(loading){host, watcher}, &old, &edited)
            : WITS_ERROR_MEMORY;
    if (status == WITS_OK && edited.count > 0) {
        status = wits_crowd_reload(subject->crowd, old.items, edited.items, edited.count,
                                   &host->page_log);
    }
    *changed = status == WITS_OK && edited.count > 0;
    for (uint32_t i = 0; i < edited.count; i++) {
        if (*changed && host->def.reloaded) {
            host->def.reloaded(host->def.context, old.items[i], edited.items[i]);
        }
        wits_brain_release(old.items[i]);
        wits_brain_release(edited.items[i]);
    }
    WT_FREE_ARRAY(&host->allocator, &old);
    WT_FREE_ARRAY(&host->allocator, &edited);
    return status;
}
