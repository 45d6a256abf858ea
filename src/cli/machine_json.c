#include "cli/machine_json.h"

#include "toolkit/json.h"

enum {
    DEEPEST = 100
};

static bool is_field(wits_value value) {
    return value.kind == WITS_TERM && wits_value_count(value) == 1;
}

static json_t *value_json(wits_value value, uint32_t depth);

// Takes a list or a term. Both are walked once.
static json_t *parts_json(wits_value whole, bool is_object, uint32_t depth) {
    json_t *json = is_object ? json_object() : json_array();
    uint32_t count = wits_value_count(whole);
    for (uint32_t i = 0; json && i < count; i++) {
        wits_value part = wits_value_at(whole, whole.kind == WITS_LIST ? 0 : i);
        whole = whole.kind == WITS_LIST ? wits_value_rest(whole) : whole;
        if (!is_object) {
            json = wt_json_append(json, value_json(part, depth + 1));
            continue;
        }
        json_t *key = value_json(wits_value_name(part), 0);
        if (json_object_set_new(json, json_string_value(key),
                                value_json(wits_value_at(part, 0), depth + 1)) != 0) {
            json_decref(json);
            json = NULL;
        }
        json_decref(key);
    }
    return json;
}

static json_t *value_json(wits_value value, uint32_t depth) {
    bool is_object = value.kind == WITS_TERM;
    for (uint32_t i = 0; is_object && i < wits_value_count(value); i++) {
        is_object = is_field(wits_value_at(value, i));
    }
    return value.kind == WITS_VARIABLE || depth > DEEPEST ? json_null()
           : value.kind == WITS_OBJECT                    ? json_object()
           : value.kind == WITS_LIST || value.kind == WITS_TERM
               ? parts_json(value, is_object, depth)
           : value.kind == WITS_ATOM ? wt_json_text_part(value.as.text, value.length)
                                     : wt_json_value(value);
}

json_t *wt_machine_json(const wits_machine *machine, const char *agent) {
    return json_pack("{so so so*}", "states", parts_json(machine->states, false, 0), "data",
                     parts_json(machine->data, true, 0), "agent",
                     agent ? wt_json_text(agent) : NULL);
}
