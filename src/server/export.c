#include "server/export.h"

#include "base/diagnostic.h"
#include "base/runtime.h"
#include "server/page.h"
#include "server/page_writer.h"
#include "server/series.h"
#include "server/studio.h"
#include "toolkit/new_file.h"

enum {
    // The most that a seek in the page decodes.
    STEPS_IN_PART = 600
};

typedef struct exporter {
    wt_call call;
    wt_page_writer writer;
} exporter;

// Stands for one part: a method, with WITS_NONE for an agent or a number that it does not take.
typedef struct part {
    const wt_method *method;
    uint32_t agent;
    uint32_t number;
} part;

static bool is_going_well(const exporter *self) {
    return !self->call.error && self->writer.status == WITS_OK;
}

static json_t *ask(exporter *self, part wanted, uint32_t step) {
    return wt_call_method(
        &self->call, wanted.method->name,
        json_pack("{so so}", "agent", wt_json_index(wanted.agent), "step", wt_json_index(step)));
}

static void add_part(exporter *self, part added, const char *json, size_t size) {
    char storage[128];
    wt_buffer name = wt_buffer_in(storage, sizeof storage);
    wt_buffer_add_string(&name, added.method->name);
    if (added.agent != WITS_NONE) {
        wt_buffer_printf(&name, "/%u", added.agent);
    }
    if (added.number != WITS_NONE) {
        wt_buffer_printf(&name, "/%u", added.number);
    }
    if (json) {
        wt_page_add(&self->writer, wt_buffer_text(&name), json, size);
    } else {
        wt_call_fail_status(&self->call, WITS_ERROR_MEMORY);
    }
}

// Takes over `answer`.
static void add_answer(exporter *self, part added, json_t *answer) {
    char *json = json_dumps(answer, WT_JSON_FOR_PAGES);
    add_part(self, added, json, json ? strlen(json) : 0);
    wt_json_free_text(json);
    json_decref(answer);
}

static void add_series(exporter *self, part added) {
    const wt_subject *subject = self->call.subject;
    const wits_allocator *allocator = &self->call.runtime->allocator;
    wt_series series = wt_series_make(allocator);
    uint32_t first = added.number * STEPS_IN_PART;
    uint32_t last = WT_MIN(first + STEPS_IN_PART - 1, subject->last_step);
    for (uint32_t step = first; step <= last && is_going_well(self); step++) {
        json_t *answer = step < subject->first_step ? json_null() : ask(self, added, step);
        if (answer) {
            wt_series_add(&series, answer);
        }
        json_decref(answer);
    }
    wt_buffer json = wt_buffer_make(allocator);
    wt_series_write(&series, &json);
    add_part(self, added, json.failed ? NULL : json.bytes, json.size);
    wt_buffer_free(&json);
    wt_series_free(&series);
}

static void add_for_agents(exporter *self, part added) {
    wt_kept kept = added.method->kept;
    bool each = kept == WT_KEPT_FOR_EACH_AGENT || kept == WT_KEPT_FOR_EACH_AGENT_STEP;
    uint32_t count = each ? wt_subject_agent_count(self->call.subject) : 1;
    for (uint32_t i = 0; i < count && is_going_well(self); i++) {
        added.agent = each ? i : WITS_NONE;
        if (added.number == WITS_NONE) {
            add_answer(self, added, ask(self, added, WITS_NONE));
        } else {
            add_series(self, added);
        }
    }
}

// With WITS_NONE, the methods that take no step.
static void add_parts(exporter *self, uint32_t number) {
    for (const wt_topic *const *topic = wt_topics; *topic; topic++) {
        for (uint32_t i = 0; i < (*topic)->method_count; i++) {
            const wt_method *method = &(*topic)->methods[i];
            bool takes_step = method->kept == WT_KEPT_FOR_EACH_STEP ||
                              method->kept == WT_KEPT_FOR_EACH_AGENT_STEP;
            if (method->kept != WT_KEPT_NEVER && takes_step == (number != WITS_NONE)) {
                add_for_agents(self, (part){method, WITS_NONE, number});
            }
        }
    }
}

static void add_index(exporter *self) {
    static const char *const kept_names[] = {NULL, "once", "agent", "step", "agent_step"};
    json_t *methods = json_object();
    for (const wt_topic *const *topic = wt_topics; *topic; topic++) {
        for (uint32_t i = 0; i < (*topic)->method_count; i++) {
            const wt_method *method = &(*topic)->methods[i];
            if (method->kept != WT_KEPT_NEVER) {
                json_object_set_new(methods, method->name, json_string(kept_names[method->kept]));
            }
        }
    }
    add_answer(self, (part){&(wt_method){.name = "index"}, WITS_NONE, WITS_NONE},
               json_pack("{si so}", "steps_in_part", STEPS_IN_PART, "methods", methods));
}

static void add_all(exporter *self, void (*progress)(double share)) {
    add_index(self);
    add_parts(self, WITS_NONE);
    uint32_t first = self->call.subject->first_step / STEPS_IN_PART;
    uint32_t count = self->call.subject->last_step / STEPS_IN_PART - first + 1;
    for (uint32_t i = 0; i < count; i++) {
        add_parts(self, first + i);
        if (progress) {
            progress((i + 1.0) / count);
        }
    }
}

static wits_status write_page(wt_studio *studio, const wt_export *job, uint64_t *size) {
    wt_new_file file;
    wits_status status = wt_new_file_open(&file, job->path, job->log);
    if (status == WITS_OK) {
        exporter self = {.call = wt_studio_call(studio, 0)};
        wt_page_begin(&self.writer, wt_new_file_sink(&file));
        add_all(&self, job->progress);
        wt_page_end(&self.writer);
        *size = self.writer.size;
        status = self.call.error ? WITS_ERROR_INPUT : self.writer.status;
        if (self.call.error) {
            wt_call_report(&self.call, job->log);
        }
    }
    wits_status closed = wt_new_file_close(&file, status == WITS_OK);
    return status == WITS_OK ? closed : status;
}

wits_status wt_export_page(const wt_export *job, uint64_t *size) {
    wits_log log = job->log;
    if (!wt_page_is_built(log, WITS_ERROR)) {
        return WITS_ERROR_NOT_FOUND;
    }
    if (!wt_may_replace(job->path, WT_PAGE_SIGNATURE)) {
        wt_report_file(log, WITS_ERROR, job->path, "file-exists",
                       "this is not a page that Wits wrote, so it is not replaced; give -o another "
                       "name");
        return WITS_ERROR_FILE;
    }
    wt_studio *studio = NULL;
    wt_subject *subject = NULL;
    wits_status status = wt_studio_create(WT_STUDIO_PAGE, NULL, log, &studio);
    if (status == WITS_OK) {
        status = wt_subject_open_file(studio->runtime, NULL, job->recording, &subject);
    }
    if (status == WITS_OK) {
        wt_studio_show(studio, subject);
        status = write_page(studio, job, size);
    }
    wt_studio_destroy(studio);
    return status;
}
