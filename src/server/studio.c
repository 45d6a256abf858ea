#include "server/studio.h"

#include <stdlib.h>

#include "base/runtime.h"
#include "toolkit/system.h"

#define LONGEST_ANSWERING 0.004 // Seconds in one call of wt_studio_serve, past the first request.
#define BETWEEN_STATES (1.0 / 62)
#define BETWEEN_POLLS WT_WATCH_SECONDS

enum {
    MOST_FINDINGS = 100
};

static void keep_finding(void *context, const wits_diagnostic *diagnostic) {
    wt_studio *studio = context;
    studio->findings = studio->findings ? studio->findings : json_array();
    if (json_array_size(studio->findings) < MOST_FINDINGS) {
        json_t *finding = wt_json_diagnostic(diagnostic);
        json_object_set_new(finding, "text",
                            diagnostic->line_text
                                ? wt_json_text_part(diagnostic->line_text, diagnostic->line_length)
                                : json_null());
        json_array_append_new(studio->findings, finding);
    }
}

json_t *wt_studio_take_findings(wt_studio *studio) {
    json_t *findings = studio->findings;
    studio->findings = NULL;
    return findings;
}

static wits_status assemble(wt_studio *studio, const char *folder, wits_log log) {
    wits_runtime_def def = wits_runtime_defaults();
    def.log = studio->mode == WT_STUDIO_PAGE ? log : (wits_log){keep_finding, studio};
    wits_status status = folder ? wt_folder_open(&studio->folder, folder, log) : WITS_OK;
    if (folder) {
        studio->folder.log = def.log;
        def.files = wt_folder_files(&studio->folder);
    }
    status = status == WITS_OK ? wits_runtime_create(&def, &studio->runtime) : status;
    studio->tabs = wt_tabs_create();
    bool whole = studio->tabs != NULL;
    for (uint32_t i = 0; wt_topics[i]; i++) {
        studio->states[i] = calloc(1, WT_MAX(wt_topics[i]->state_size, 1));
        whole = whole && studio->states[i];
    }
    return whole ? status : WITS_ERROR_MEMORY;
}

wits_status wt_studio_create(wt_studio_mode mode, const char *folder, wits_log log,
                             wt_studio **studio) {
    *studio = malloc(sizeof **studio);
    if (!*studio) {
        return WITS_ERROR_MEMORY;
    }
    **studio = (wt_studio){.mode = mode, .playhead.speed = 1};
    wits_status status = assemble(*studio, folder, log);
    if (status != WITS_OK) {
        wt_studio_destroy(*studio);
        *studio = NULL;
    }
    return status;
}

static void close_subject(wt_studio *studio) {
    wt_playhead_pause(&studio->playhead, NULL);
    wt_event_log_free(&studio->events);
    if (studio->subject) {
        studio->subject->close(studio->subject);
    }
}

void wt_studio_destroy(wt_studio *studio) {
    if (!studio) {
        return;
    }
    for (uint32_t i = 0; wt_topics[i]; i++) {
        if (wt_topics[i]->close && studio->states[i]) {
            wt_topics[i]->close(studio->states[i]);
        }
        free(studio->states[i]);
    }
    close_subject(studio);
    json_decref(studio->findings);
    wt_tabs_destroy(studio->tabs);
    wits_runtime_destroy(studio->runtime);
    wt_folder_close(&studio->folder);
    free(studio);
}

wt_call wt_studio_call(wt_studio *studio, uint32_t topic) {
    return (wt_call){.studio = studio,
                     .subject = studio->subject,
                     .folder = studio->folder.path ? &studio->folder : NULL,
                     .runtime = studio->runtime,
                     .log = studio->runtime->log,
                     .state = studio->states[topic]};
}

static void run_hook(wt_studio *studio, uint32_t topic, void (*hook)(wt_call *call)) {
    if (hook) {
        wt_call call = wt_studio_call(studio, topic);
        hook(&call);
        json_decref(call.error);
    }
}

void wt_studio_show(wt_studio *studio, wt_subject *subject) {
    close_subject(studio);
    studio->subject = subject;
    studio->serial++;
    studio->changed = true;
    for (uint32_t i = 0; wt_topics[i]; i++) {
        run_hook(studio, i, wt_topics[i]->opened);
    }
}

json_t *wt_studio_after_step(wt_studio *studio) {
    json_t *first = NULL;
    for (uint32_t i = 0; wt_topics[i]; i++) {
        wt_call call = wt_studio_call(studio, i);
        json_t *reason = wt_topics[i]->after_step ? wt_topics[i]->after_step(&call) : NULL;
        json_decref(first ? reason : NULL);
        json_decref(call.error);
        first = first ? first : reason;
    }
    return first;
}

// Takes over `json`. The text is for wt_json_free_text, and is NULL if memory ran out.
static char *write_out(json_t *json) {
    char *text = json_dumps(json, WT_JSON_FOR_PAGES);
    json_decref(json);
    return text;
}

static char *write_notification(const char *method, json_t *params) {
    return write_out(json_pack("{ss so}", "method", method, "params", params));
}

void wt_studio_notify(wt_studio *studio, const char *method, json_t *params) {
    char *text = write_notification(method, params);
    if (text) {
        wt_tabs_send(studio->tabs, WT_ALL_TABS, text);
    }
    wt_json_free_text(text);
}

static void send_state(wt_studio *studio) {
    wt_call call = wt_studio_call(studio, 0);
    json_t *state = wt_call_method(&call, "state", json_object());
    if (studio->subject) {
        json_t *frame = wt_call_method(&call, "frame", json_object());
        json_object_set_new(state, "frame", frame ? frame : json_null());
    }
    json_decref(call.error);
    char *text = write_notification("state", state);
    if (text) {
        wt_tabs_send_state(studio->tabs, text);
    }
    wt_json_free_text(text);
}

static void answer_requests(wt_studio *studio) {
    double deadline = wt_system_seconds() + LONGEST_ANSWERING;
    for (wt_message *request; (request = wt_tabs_take_request(studio->tabs));) {
        char *answer = write_out(wt_studio_answer(studio, request->text, request->size));
        if (answer) {
            wt_tabs_send(studio->tabs, request->tab, answer);
        } else {
            wt_tabs_close(studio->tabs, request->tab); // It would wait for ever.
        }
        wt_json_free_text(answer);
        free(request);
        if (wt_system_seconds() > deadline) {
            break;
        }
    }
}

static void send_findings(wt_studio *studio) {
    json_t *findings = wt_studio_take_findings(studio);
    if (findings) {
        wt_studio_notify(studio, "log", json_pack("{so}", "diagnostics", findings));
    }
}

double wt_studio_serve(wt_studio *studio, double now) {
    send_findings(studio);
    answer_requests(studio);
    if (now - studio->polled_at >= BETWEEN_POLLS) {
        studio->polled_at = now;
        for (uint32_t i = 0; wt_topics[i]; i++) {
            run_hook(studio, i, wt_topics[i]->poll);
        }
    }
    double wait = wt_playhead_play_on(studio, now);
    wait = WT_MIN(wait, BETWEEN_POLLS);
    studio->changed |= wt_tabs_take_arrival(studio->tabs);
    if (studio->changed && now - studio->told_at >= BETWEEN_STATES) {
        if (wt_tabs_count(studio->tabs) > 0) {
            send_state(studio);
        }
        studio->changed = false;
        studio->told_at = now;
    }
    send_findings(studio);
    return studio->changed ? WT_MIN(wait, studio->told_at + BETWEEN_STATES - now) : wait;
}
