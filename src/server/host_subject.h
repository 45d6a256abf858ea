// A game's own crowd, with its latest ticks recorded.
#ifndef WT_HOST_SUBJECT_H
#define WT_HOST_SUBJECT_H

#include <wits/link.h>

#include "server/folder.h"
#include "server/subject.h"

typedef struct wt_host {
    wt_subject subject;
    wits_link_def def; // Without its strings.
    char title[128];
    const wt_folder *folder;
    wits_log page_log;
    wits_recorder *recorder;
    wits_tracer recorder_tracer;
    // Who each of the protocol's agents is. A place passes to a newcomer only once its agent is
    // forgotten, so the others keep theirs.
    WT_ARRAY(wt_recorded_agent) roster;
    uint64_t cast_digest;
    wits_allocator allocator;
} wt_host;

// It borrows `folder`. Close it through its subject.
wits_status wt_host_open(wits_runtime *runtime, const wits_link_def *def, const wt_folder *folder,
                         wits_log page_log, wt_host **host);

// Takes note of the ticks since it was last called.
void wt_host_update(wt_host *host);

// Its subject's `watch` and `reload`, from host_reload.c.
void wt_host_watch(wt_subject *subject, wt_watcher *watcher);
wits_status wt_host_reload(wt_subject *subject, wt_watcher *watcher, bool *changed);

#endif
