#include "server/host_subject.h"

#include <stdlib.h>

#include "base/hash.h"
#include "base/runtime.h"
#include "base/text.h"

static uint64_t digest_of(wt_recording_info info) {
    uint64_t digest = 0;
    for (uint32_t i = 0; i < info.agent_count; i++) {
        digest =
            wt_hash_add(digest, (uint64_t)info.agents[i].number << 32 | info.agents[i].last_step);
    }
    return digest;
}

// The first place from `start` whose agent is forgotten, or else a new one; WITS_NONE for want of
// memory.
static uint32_t find_vacancy(wt_host *host, uint32_t start) {
    for (uint32_t i = start; i < host->roster.count; i++) {
        if (!wt_recording_agent(host->subject.recording, host->roster.items[i].number)) {
            return i;
        }
    }
    return WT_PUSH(&host->allocator, &host->roster, (wt_recorded_agent){0}) ? host->roster.count - 1
                                                                            : WITS_NONE;
}

// Brings the places that are taken up to date, and marks their agents in `seated`.
static void review_roster(wt_host *host, wt_recording_info info, bool *seated) {
    for (uint32_t i = 0; i < host->roster.count; i++) {
        wt_recorded_agent *place = &host->roster.items[i];
        const wt_recorded_agent *agent = wt_recording_agent(host->subject.recording, place->number);
        if (agent) {
            place->last_step = agent->last_step;
            place->went = agent->went;
            seated[agent - info.agents] = true;
        }
    }
}

static bool update_roster(wt_host *host, wt_recording_info info) {
    bool *seated = calloc((size_t)info.agent_count + 1, sizeof *seated);
    if (!seated) {
        return false;
    }
    review_roster(host, info, seated);
    uint32_t place = 0;
    for (uint32_t i = 0; i < info.agent_count && place != WITS_NONE; i++) {
        char *name = seated[i] ? NULL : wt_copy_string(&host->allocator, info.agents[i].name);
        place = seated[i] ? place : name ? find_vacancy(host, place) : WITS_NONE;
        if (name && place != WITS_NONE) {
            wt_recorded_agent *taken = &host->roster.items[place];
            wt_free_string(&host->allocator, (char *)taken->name);
            *taken = info.agents[i];
            taken->name = name;
        } else {
            wt_free_string(&host->allocator, name);
        }
    }
    free(seated);
    host->subject.agents = host->roster.items;
    host->subject.agent_count = host->roster.count;
    host->subject.roster_version++;
    return place != WITS_NONE;
}

void wt_host_update(wt_host *host) {
    wt_subject *subject = &host->subject;
    wt_recording_info info = wt_recording_about(subject->recording);
    if (!info.is_empty) {
        subject->first_step = info.first_step;
        subject->last_step = info.last_step;
    }
    uint64_t digest = digest_of(info);
    if (digest != host->cast_digest && update_roster(host, info)) {
        host->cast_digest = digest;
    }
}

static void record_for_both(void *context, const wits_trace_event *event) {
    const wt_host *host = context;
    host->recorder_tracer.record(host->recorder_tracer.context, event);
    host->def.tracer.record(host->def.tracer.context, event);
}

static wits_status save(wt_subject *subject, wits_sink sink) {
    return wits_recorder_dump_to(((wt_host *)subject)->recorder, sink);
}

static void close_host(wt_subject *subject) {
    wt_host *host = (wt_host *)subject;
    if (host->recorder) {
        wits_crowd_set_tracer(subject->crowd, host->def.tracer);
        wits_crowd_set_traced(subject->crowd, host->def.tracer.record != NULL);
        wits_crowd_trace_state(subject->crowd, WITS_RECORDED_STATE);
    }
    wt_recording_close(subject->recording);
    wits_recorder_destroy(host->recorder);
    for (uint32_t i = 0; i < host->roster.count; i++) {
        wt_free_string(&host->allocator, (char *)host->roster.items[i].name);
    }
    WT_FREE_ARRAY(&host->allocator, &host->roster);
    free(host);
}

static wits_status start_recording(wt_host *host, wits_runtime *runtime) {
    wits_recorder_def def = wits_recorder_defaults();
    def.keep_ticks = host->def.keep_ticks;
    def.keep_bytes = host->def.keep_bytes;
    def.inputs = host->def.inputs;
    def.log = host->def.log;
    wits_status status = wits_recorder_create(runtime, &def, &host->recorder);
    status = status == WITS_OK ? wits_recorder_attach(host->recorder, host->def.crowd) : status;
    if (status == WITS_OK && host->def.tracer.record) {
        host->recorder_tracer = wits_recorder_tracer(host->recorder);
        status = wits_crowd_set_tracer(host->def.crowd, (wits_tracer){record_for_both, host});
    }
    return status == WITS_OK ? wt_recording_open_live(host->recorder, &host->subject.recording)
                             : status;
}

wits_status wt_host_open(wits_runtime *runtime, const wits_link_def *def, const wt_folder *folder,
                         wits_log page_log, wt_host **host) {
    wt_host *made = *host = malloc(sizeof *made);
    if (!made) {
        return WITS_ERROR_MEMORY;
    }
    *made = (wt_host){.subject = {.kind = WT_SUBJECT_HOST,
                                  .title = made->title,
                                  .growing = true,
                                  .crowd = def->crowd,
                                  .save = save,
                                  .watch = def->load ? wt_host_watch : NULL,
                                  .reload = def->load ? wt_host_reload : NULL,
                                  .close = close_host},
                      .def = *def,
                      .folder = folder,
                      .page_log = page_log,
                      .allocator = runtime->allocator};
    made->def.title = made->def.folder = NULL;
    wt_copy_text(made->title, sizeof made->title, def->title ? def->title : "your game");
    wits_status status = start_recording(made, runtime);
    if (status != WITS_OK) {
        close_host(&made->subject);
        *host = NULL;
    }
    return status;
}
