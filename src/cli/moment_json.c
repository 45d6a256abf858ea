#include "cli/moment_json.h"

#include "base/compiler.h"
#include "server/frame_json.h"

static json_t *detail_json(const wt_thought *thought) {
    switch (thought->kind) {
    case WITS_TRACE_TEST:
        return json_boolean(thought->detail);
    case WITS_TRACE_RUN:
        return json_string(wits_result_text((wits_result)thought->detail));
    case WITS_TRACE_STOP:
        return json_string(wits_stop_reason_text((wits_stop_reason)thought->detail));
    case WITS_TRACE_END:
        return json_string(wits_outcome_text((wits_outcome)thought->detail));
    default:
        return json_null();
    }
}

static json_t *thought_json(const wt_thought *thought) {
    static const char *const kinds[] = {"tick",   "test",  "choose",  "skip", "start",
                                        "run",    "stop",  "message", "end",  "state",
                                        "moment", "sense", "cause",   "note", "gone"};
    const wits_node *node = thought->node;
    return json_pack("{ss so so so so so}", "kind", WT_NAME_OF(kinds, thought->kind), "node",
                     wt_json_text(node ? node->id : NULL), "path",
                     wt_json_text(node ? thought->graph->files[node->file].path : NULL), "line",
                     wt_json_index(node ? node->line : WITS_NONE), "value",
                     wt_json_value(thought->value), "result", detail_json(thought));
}

static wits_status add_thoughts(wt_replay *replay, uint32_t step, uint32_t body, json_t *json) {
    const wt_thought *thoughts = NULL;
    uint32_t count = 0;
    wits_status status = wt_replay_thoughts(replay, step, body, &thoughts, &count);
    if (status != WITS_OK && status != WITS_ERROR_NOT_FOUND) {
        return status;
    }
    json_t *list = status == WITS_OK ? json_array() : json_null();
    for (uint32_t i = 0; i < count; i++) {
        list = wt_json_append(list, thought_json(&thoughts[i]));
    }
    return json_object_set_new(json, "thoughts", list) == 0 ? WITS_OK : WITS_ERROR_MEMORY;
}

wits_status wt_moment_json(wt_replay *replay, uint32_t step, json_t **json) {
    const wits_frame *frame = NULL;
    wits_status status = wt_replay_frame(replay, step, &frame);
    *json = status == WITS_OK ? wt_frame_json(frame) : NULL;
    const json_t *bodies = json_object_get(*json, "bodies");
    for (uint32_t i = 0; status == WITS_OK && i < json_array_size(bodies); i++) {
        status = add_thoughts(replay, step, i, json_array_get(bodies, i));
    }
    if (status != WITS_OK) {
        json_decref(*json);
        *json = NULL;
        return status;
    }
    return *json ? WITS_OK : WITS_ERROR_MEMORY;
}
