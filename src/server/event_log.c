#include "server/event_log.h"

#include "server/frame_json.h"

// Chatter stops first, so that brains which print in a loop leave room for the marks.
enum {
    MOST_WITH_CHATTER = 20000,
    MOST_EVENTS = 40000
};

static bool is_marked(wits_event_kind kind) {
    return kind != WITS_EVENT_SPAWN && kind != WITS_EVENT_PICKUP && kind != WITS_EVENT_SPEECH &&
           kind != WITS_EVENT_PRINT;
}

static void add_event(wt_event_log *log, const wits_event *event, uint32_t step) {
    bool marked = is_marked(event->kind);
    if (event->kind != WITS_EVENT_INPUT &&
        json_array_size(log->events) < (marked ? MOST_EVENTS : MOST_WITH_CHATTER)) {
        json_t *json = wt_event_json(event);
        json_object_set_new(json, "step", json_integer(step));
        json_object_set_new(json, "marked", json_boolean(marked));
        json_array_append_new(log->events, json);
    }
}

uint32_t wt_event_log_update(wt_event_log *log, wt_subject *subject) {
    log->events = log->events ? log->events : json_array();
    for (; wt_subject_scene(subject) && log->next_step <= subject->last_step; log->next_step++) {
        const wits_frame *frame = NULL;
        if (wt_subject_frame(subject, log->next_step, &frame) != WITS_OK) {
            log->next_step = subject->last_step; // The log has been told, and once is enough.
            continue;
        }
        for (uint32_t i = 0; i < frame->event_count; i++) {
            add_event(log, &frame->events[i], frame->step);
        }
    }
    return (uint32_t)json_array_size(log->events);
}

void wt_event_log_free(wt_event_log *log) {
    json_decref(log->events);
    *log = (wt_event_log){0};
}
