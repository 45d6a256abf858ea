// The studio without its network: the subject, the playhead and the topics that answer requests.
#ifndef WT_STUDIO_H
#define WT_STUDIO_H

#include "server/event_log.h"
#include "server/method.h"
#include "server/playhead.h"
#include "server/tabs.h"

typedef enum wt_studio_mode {
    WT_STUDIO_ARENA, // `wits studio`.
    WT_STUDIO_LINK,
    WT_STUDIO_PAGE // It answers for a page that is being exported.
} wt_studio_mode;

enum {
    WT_MOST_TOPICS = 32
};

// Ends in NULL.
extern const wt_topic *const wt_topics[];

struct wt_studio {
    wt_studio_mode mode;
    wt_folder folder;
    wits_runtime *runtime;
    wt_tabs *tabs;
    void *states[WT_MOST_TOPICS]; // One for each topic.
    wt_subject *subject;          // Or NULL.
    uint32_t serial;
    wt_playhead playhead;
    wt_event_log events;
    json_t *findings; // The diagnostics that have yet to be sent.
    bool changed;     // Tabs have yet to be sent the state.
    double told_at;
    double polled_at;
};

// `folder` is NULL for a page. It tells the log of any failure but lack of memory.
wits_status wt_studio_create(wt_studio_mode mode, const char *folder, wits_log log,
                             wt_studio **studio);
void wt_studio_destroy(wt_studio *studio);

// Answers the requests that wait, plays what is due and tells the tabs, all in a few milliseconds.
// `now` is in seconds. Returns how long the caller may wait before it calls again.
double wt_studio_serve(wt_studio *studio, double now);

// The answer to one request, or NULL if memory ran out.
json_t *wt_studio_answer(wt_studio *studio, const char *request, size_t size);

// What the topic numbered `topic` is handed.
wt_call wt_studio_call(wt_studio *studio, uint32_t topic);

// Tells `log` of the call's error, for a caller that is no tab, and releases it.
void wt_call_report(wt_call *call, wits_log log);

// Runs the topics' hooks, and gives the first reason to pause or NULL.
json_t *wt_studio_after_step(wt_studio *studio);

// Takes the diagnostics that its log has been told, or gives NULL if there are none.
json_t *wt_studio_take_findings(wt_studio *studio);

#endif
