// A method's parameters, checked.
#include <math.h>

#include "server/method.h"

// Gives the parameter if it is there. Otherwise `fine` says whether it may be missing.
static json_t *find(wt_call *call, const char *name, wt_presence presence, bool *fine) {
    json_t *json = json_object_get(call->params, name);
    json = json_is_null(json) ? NULL : json;
    *fine = presence == WT_OPTIONAL;
    if (!json && !*fine) {
        wt_call_fail(call, "bad-param", "the parameter '%s' is missing", name);
    }
    return json;
}

static bool require(wt_call *call, bool sound, const char *name, const char *kind) {
    if (!sound) {
        wt_call_fail(call, "bad-param", "the parameter '%s' must be %s", name, kind);
    }
    return sound;
}

bool wt_param_text(wt_call *call, const char *name, wt_presence presence, const char **value) {
    bool fine = false;
    const json_t *json = find(call, name, presence, &fine);
    if (json && (fine = require(call, json_is_string(json), name, "a string"))) {
        *value = json_string_value(json);
    }
    return fine;
}

bool wt_param_flag(wt_call *call, const char *name, wt_presence presence, bool *value) {
    bool fine = false;
    const json_t *json = find(call, name, presence, &fine);
    if (json && (fine = require(call, json_is_boolean(json), name, "true or false"))) {
        *value = json_is_true(json);
    }
    return fine;
}

bool wt_param_number(wt_call *call, const char *name, wt_presence presence, double *value) {
    bool fine = false;
    const json_t *json = find(call, name, presence, &fine);
    if (json && (fine = require(call, json_is_number(json), name, "a number"))) {
        *value = json_number_value(json);
    }
    return fine;
}

bool wt_param_index(wt_call *call, const char *name, wt_presence presence, uint32_t *value) {
    bool fine = false;
    const json_t *json = find(call, name, presence, &fine);
    double number = json_is_number(json) ? json_number_value(json) : -1;
    bool sound = number >= 0 && number < WITS_NONE && number == floor(number);
    if (json && (fine = require(call, sound, name, "a whole number from 0"))) {
        *value = (uint32_t)number;
    }
    return fine;
}

bool wt_param_step(wt_call *call, uint32_t *step) {
    const wt_subject *subject = call->subject;
    *step = subject->step;
    if (!wt_param_index(call, "step", WT_OPTIONAL, step)) {
        return false;
    }
    bool held = *step >= subject->first_step && *step <= subject->last_step;
    if (!held) {
        wt_call_fail(call, "no-such-step", "the recording holds steps %u to %u, and not %u",
                     subject->first_step, subject->last_step, *step);
    }
    return held;
}

bool wt_param_agent(wt_call *call, uint32_t *agent) {
    if (!wt_param_index(call, "agent", WT_REQUIRED, agent)) {
        return false;
    }
    uint32_t count = wt_subject_agent_count(call->subject);
    if (*agent >= count) {
        wt_call_fail(call, "no-such-agent", "there are %u agents, so none is number %u", count,
                     *agent);
    }
    return *agent < count;
}

bool wt_param_path(wt_call *call, const char *name, const char **path) {
    if (!wt_param_text(call, name, WT_REQUIRED, path) ||
        !require(call, (*path)[0], name, "the path of a file")) {
        return false;
    }
    return wt_call_may_open(call, *path);
}

bool wt_call_may_open(wt_call *call, const char *path) {
    bool held = call->folder && wt_folder_holds(call->folder, path);
    if (!held) {
        wt_call_fail(call, "outside-folder", "%s lies outside the studio's folder", path);
    }
    return held;
}
