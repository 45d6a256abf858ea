// From a request to its method, and from what that gives to an answer.
#include "base/diagnostic.h"
#include "base/text.h"
#include "server/studio.h"

json_t *wt_call_fail(wt_call *call, const char *code, const char *format, ...) {
    if (!call->error) {
        char message[WT_LONGEST_MESSAGE];
        va_list args;
        va_start(args, format);
        wt_format_message(message, format, args);
        va_end(args);
        call->error = json_pack("{ss so}", "code", code, "message", wt_json_text(message));
    }
    return NULL;
}

static const char *text_of(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static json_t *fail_as(wt_call *call, const json_t *finding) {
    const char *code = text_of(finding, "code");
    const char *path = text_of(finding, "path");
    const char *message = text_of(finding, "message");
    json_int_t line = json_integer_value(json_object_get(finding, "line"));
    if (path && line) {
        return wt_call_fail(call, code, "%s:%d:%d: %s", path, (int)line,
                            (int)json_integer_value(json_object_get(finding, "column")), message);
    }
    return wt_call_fail(call, code, "%s%s%s", path ? path : "", path ? ": " : "", message);
}

json_t *wt_call_fail_status(wt_call *call, wits_status status) {
    if (call->folder && call->folder->refused[0]) {
        wt_report_file(call->log, WITS_NOTE, call->folder->refused, "outside-folder",
                       "this lies outside the studio's folder, so it was not opened");
    }
    size_t index = 0;
    const json_t *finding = NULL;
    json_array_foreach(call->studio->findings, index, finding) {
        if (strcmp(text_of(finding, "severity"), "error") == 0) {
            return fail_as(call, finding);
        }
    }
    return wt_call_fail(call, "failed", "%s", wits_status_text(status));
}

void wt_call_report(wt_call *call, wits_log log) {
    wt_call_fail_status(call, WITS_ERROR_MEMORY);
    if (call->error) {
        wt_report_file(log, WITS_ERROR, NULL, text_of(call->error, "code"), "%s",
                       text_of(call->error, "message"));
    }
    json_decref(call->error);
    call->error = NULL;
}

static bool has_what_it_needs(wt_call *call, const wt_method *method) {
    if (method->needs == WT_NEEDS_ARENA && call->studio->mode != WT_STUDIO_ARENA) {
        wt_call_fail(call, "attached", "this studio is attached to a game; run 'wits studio' too");
    } else if (method->needs == WT_NEEDS_SUBJECT && !call->subject) {
        wt_call_fail(call, "nothing-open", "nothing is open; start a match or open a replay");
    } else if (method->needs == WT_NEEDS_MATCH && !(call->subject && call->subject->match)) {
        wt_call_fail(call, "no-match", "this needs a match that is being played; start one");
    }
    return !call->error;
}

static json_t *run(wt_call *outer, uint32_t topic, const wt_method *method, json_t *params) {
    wt_call call = wt_studio_call(outer->studio, topic);
    call.params = params;
    json_t *result = has_what_it_needs(&call, method) ? method->answer(&call) : NULL;
    if (!result && !outer->error) {
        wt_call_fail(&call, "out-of-memory", "%s", wits_status_text(WITS_ERROR_MEMORY));
        outer->error = json_incref(call.error);
    }
    json_decref(call.error);
    json_decref(params);
    outer->subject = outer->studio->subject;
    return result;
}

json_t *wt_call_method(wt_call *call, const char *method, json_t *params) {
    for (uint32_t topic = 0; params && wt_topics[topic]; topic++) {
        for (uint32_t i = 0; i < wt_topics[topic]->method_count; i++) {
            if (strcmp(wt_topics[topic]->methods[i].name, method) == 0) {
                return run(call, topic, &wt_topics[topic]->methods[i], params);
            }
        }
    }
    if (!params) {
        return wt_call_fail_status(call, WITS_ERROR_MEMORY);
    }
    json_decref(params);
    wt_speller speller = wt_speller_make(method, strlen(method));
    for (const wt_topic *const *topic = wt_topics; *topic; topic++) {
        for (uint32_t i = 0; i < (*topic)->method_count; i++) {
            wt_speller_offer(&speller, (*topic)->methods[i].name);
        }
    }
    return wt_call_fail(call, "unknown-method", "there is no method '%.80s'%s", method,
                        wt_speller_hint(&speller));
}

static json_t *carry_out(wt_call *call, json_t *request) {
    const char *method = text_of(request, "method");
    json_t *params = json_object_get(request, "params");
    if (!json_is_integer(json_object_get(request, "id")) || !method ||
        (params && !json_is_object(params) && !json_is_null(params))) {
        return wt_call_fail(call, "bad-request",
                            "a request is an object with a whole number 'id', the name of a "
                            "'method', and perhaps an object of 'params'");
    }
    return wt_call_method(call, method,
                          json_is_object(params) ? json_incref(params) : json_object());
}

json_t *wt_studio_answer(wt_studio *studio, const char *request, size_t size) {
    wt_call call = wt_studio_call(studio, 0);
    studio->folder.refused[0] = '\0';
    json_error_t error;
    json_t *parsed = json_loadb(request, size, JSON_REJECT_DUPLICATES, &error);
    json_t *result = parsed ? carry_out(&call, parsed)
                            : wt_call_fail(&call, "bad-json", "this is not JSON: %s at byte %d",
                                           error.text, error.position);
    json_t *id = json_object_get(parsed, "id");
    json_t *answer = json_pack("{sO so so*}", "id", json_is_integer(id) ? id : json_null(),
                               result ? "result" : "error", result ? result : call.error,
                               "diagnostics", wt_studio_take_findings(studio));
    json_decref(parsed);
    return answer;
}
