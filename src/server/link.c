// The studio's server, run from a host's own loop.
#include <stdlib.h>

#include "base/diagnostic.h"
#include "base/runtime.h"
#include "server/host_subject.h"
#include "server/listener.h"
#include "server/page.h"
#include "server/studio.h"
#include "toolkit/system.h"

// Seconds without a tab before the world is let go. Reloading the page takes less.
#define PATIENCE 2.0

struct wits_link {
    wt_studio *studio;
    wt_listener *listener;
    wt_host *host; // The studio's.
    bool waiting;  // For its first tab.
    double attended_at;
    bool reported; // That the recorder has failed.
};

static wits_status start(wits_link *link, wits_runtime *runtime, const wits_link_def *def) {
    wits_status status =
        wt_studio_create(WT_STUDIO_LINK, def->folder ? def->folder : ".", def->log, &link->studio);
    wt_studio *studio = link->studio;
    if (status == WITS_OK) {
        status = wt_listener_open(studio->tabs, (uint16_t)def->port, def->log, &link->listener);
    }
    if (status == WITS_OK) {
        status = wt_host_open(runtime, def, &studio->folder, studio->runtime->log, &link->host);
    }
    if (status == WITS_OK) {
        wt_page_is_built(def->log, WITS_WARNING);
        wt_studio_show(studio, &link->host->subject);
        studio->playhead.playing = !def->wait;
        link->waiting = def->wait;
    }
    return status;
}

wits_status wits_link_create(wits_runtime *runtime, const wits_link_def *def, wits_link **link) {
    wits_link_def setup = wits_link_defaults();
    if (link) {
        *link = NULL;
    }
    if (!runtime || !link || !wt_read_def(&setup, sizeof setup, def) || !setup.crowd ||
        setup.port > UINT16_MAX || setup.keep_ticks == 0) {
        return WITS_ERROR_ARGUMENT;
    }
    setup.log = wt_log_or(setup.log, runtime->log);
    wits_link *made = calloc(1, sizeof *made);
    wits_status status = made ? start(made, runtime, &setup) : WITS_ERROR_MEMORY;
    if (status == WITS_OK) {
        *link = made;
    } else {
        wits_link_destroy(made);
    }
    return status;
}

void wits_link_destroy(wits_link *link) {
    if (link) {
        wt_listener_close(link->listener);
        wt_studio_destroy(link->studio);
        free(link);
    }
}

const char *wits_link_address(const wits_link *link) {
    return link ? wt_listener_address(link->listener) : "";
}

// Nobody is left to let the world go, so neither a pause nor a breakpoint may hold it.
static void let_go(wt_studio *studio) {
    wt_playhead_pause(&studio->playhead, NULL);
    studio->playhead.speed = 1;
    studio->playhead.playing = true;
    studio->subject->step = studio->subject->last_step;
}

static void report_any_failure(wits_link *link) {
    wits_status status = wits_recorder_flush(link->host->recorder);
    if (status != WITS_OK && !link->reported) {
        link->reported = true;
        const wits_log logs[] = {link->host->def.log, link->host->page_log};
        for (size_t i = 0; i < WT_COUNT(logs); i++) {
            wt_report_file(logs[i], WITS_WARNING, NULL, "link-stopped",
                           "the debug link has stopped recording: %s", wits_status_text(status));
        }
    }
}

bool wits_link_frame(wits_link *link) {
    if (!link) {
        return true;
    }
    wt_studio *studio = link->studio;
    wt_subject *subject = studio->subject;
    double now = wt_system_seconds();
    bool attended = wt_tabs_count(studio->tabs) > 0;
    link->attended_at = attended ? now : link->attended_at;
    link->waiting = link->waiting && !attended;

    report_any_failure(link);
    uint32_t newest = subject->last_step;
    wt_host_update(link->host);
    studio->changed |= subject->last_step != newest;
    if (!link->waiting && now - link->attended_at > PATIENCE) {
        let_go(studio);
    } else if (subject->step == newest) {
        wt_playhead_follow_host(studio);
    }
    // A host that does not hold its world can leave the step shown behind what is kept.
    subject->step = WT_MAX(subject->step, subject->first_step);

    wt_studio_serve(studio, now);
    wits_crowd_trace_state(subject->crowd,
                           WITS_RECORDED_STATE | (attended ? link->host->def.traced_state : 0));
    return wt_playhead_lets_host_step(studio);
}
