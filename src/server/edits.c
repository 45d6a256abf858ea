// Methods that study a text and work out visual edits to it. They write nothing.
#include <wits/edit.h>

#include "base/buffer.h"
#include "base/diagnostic.h"
#include "base/runtime.h"
#include "server/findings.h"
#include "server/topics.h"

enum {
    MOST_SETTINGS = 64
};

// Null for a file that has no visual editor.
static json_t *outline_json(const wt_workbench *bench) {
    wits_brain_def def = wt_workbench_def(bench);
    def.log = wt_silent_log();
    wits_outline *outline = NULL;
    if (wits_outline_create(bench->runtime, &def, &outline) != WITS_OK) {
        return json_null();
    }
    wt_buffer text = wt_buffer_make(&bench->runtime->allocator);
    bool written = wits_outline_export(outline, wt_buffer_sink(&text));
    json_t *json = written ? json_loadb(text.bytes, text.size, 0, NULL) : NULL;
    wt_buffer_free(&text);
    wits_outline_destroy(outline);
    return json;
}

static json_t *study(wt_call *call) {
    wt_workbench bench;
    json_t *result = NULL;
    if (wt_workbench_open(&bench, call)) {
        result = json_pack("{so so}", "outline", outline_json(&bench), "diagnostics",
                           wt_workbench_findings(&bench));
    }
    wt_workbench_close(&bench);
    return result;
}

static bool read_settings(wt_call *call, wits_edit *edit, wits_setting *settings) {
    json_t *given = json_object_get(call->params, "settings");
    bool sound = !given || (json_is_object(given) && json_object_size(given) <= MOST_SETTINGS);
    for (void *each = json_object_iter(given); sound && each;
         each = json_object_iter_next(given, each)) {
        const char *value = json_string_value(json_object_iter_value(each));
        settings[edit->setting_count++] = (wits_setting){json_object_iter_key(each), value};
        sound = value != NULL;
    }
    if (!sound) {
        wt_call_fail(call, "bad-param",
                     "the parameter 'settings' must be an object of at most %d strings",
                     MOST_SETTINGS);
    }
    edit->settings = settings;
    return sound;
}

static bool read_edit(wt_call *call, wits_edit *edit, wits_setting *settings) {
    return wt_param_text(call, "operation", WT_REQUIRED, &edit->operation) &&
           wt_param_text(call, "part", WT_OPTIONAL, &edit->part) &&
           wt_param_text(call, "kind", WT_OPTIONAL, &edit->kind) &&
           wt_param_text(call, "place", WT_OPTIONAL, &edit->place) &&
           wt_param_text(call, "anchor", WT_OPTIONAL, &edit->anchor) &&
           wt_param_text(call, "from", WT_OPTIONAL, &edit->from) &&
           wt_param_text(call, "to", WT_OPTIONAL, &edit->to) &&
           wt_param_flag(call, "must_load", WT_OPTIONAL, &edit->must_load) &&
           read_settings(call, edit, settings);
}

static json_t *change_json(const wits_change *change) {
    json_t *splices = json_array();
    for (size_t at = 0; at < change->count; at++) {
        const wits_splice *each = &change->splices[at];
        splices =
            wt_json_append(splices, json_pack("{sI sI so}", "begin", (json_int_t)each->span.begin,
                                              "end", (json_int_t)each->span.end, "text",
                                              wt_json_text_part(each->text, each->length)));
    }
    return json_pack("{so so}", "splices", splices, "part", wt_json_text(change->part));
}

static json_t *work_out_edit(wt_call *call) {
    wt_workbench bench;
    wits_setting settings[MOST_SETTINGS];
    wits_edit edit = wits_edit_defaults();
    json_t *result = NULL;
    if (wt_workbench_open(&bench, call) && read_edit(call, &edit, settings)) {
        wits_brain_def def = wt_workbench_def(&bench);
        wits_change *change = NULL;
        wits_status status = wits_change_create(bench.runtime, &def, &edit, &change);
        result = status == WITS_OK ? change_json(change) : wt_call_fail_status(call, status);
        wits_change_destroy(change);
    }
    wt_workbench_close(&bench);
    return result;
}

static const wt_method methods[] = {
    {"study", study, WT_NEEDS_NOTHING, WT_KEPT_NEVER},
    {"edit", work_out_edit, WT_NEEDS_NOTHING, WT_KEPT_NEVER},
};

const wt_topic wt_edits_topic = {.methods = methods, .method_count = WT_COUNT(methods)};
