// The events of a whole match, for its feed and its timeline.
#ifndef WT_EVENT_LOG_H
#define WT_EVENT_LOG_H

#include "server/subject.h"
#include "toolkit/json.h"

// Empty when zeroed.
typedef struct wt_event_log {
    json_t *events;
    uint32_t next_step; // The first that has not been looked at.
} wt_event_log;

// Adds the events of any steps that are new, and returns how many there are in all.
uint32_t wt_event_log_update(wt_event_log *log, wt_subject *subject);
void wt_event_log_free(wt_event_log *log);

#endif
