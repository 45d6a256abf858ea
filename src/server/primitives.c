// The method that gives the C for a host's new sense or action.
#include "base/runtime.h"
#include "scaffold/primitive.h"
#include "server/topics.h"

enum {
    MOST_ROWS = 64
};

typedef struct request {
    wt_new_primitive primitive;
    wt_new_parameter parameters[MOST_ROWS];
    wt_new_field fields[MOST_ROWS];
} request;

static const char *cell(const json_t *rows, size_t index, const char *key) {
    return json_string_value(json_object_get(json_array_get(rows, index), key));
}

static bool read_rows(wt_call *call, const char *name, const json_t **rows, uint32_t *count) {
    *rows = json_object_get(call->params, name);
    if (*rows && (!json_is_array(*rows) || json_array_size(*rows) > MOST_ROWS)) {
        wt_call_fail(call, "bad-param", "the parameter '%s' must list at most %d objects", name,
                     MOST_ROWS);
        return false;
    }
    *count = (uint32_t)json_array_size(*rows);
    return true;
}

static bool read_request(wt_call *call, request *out) {
    wt_new_primitive *primitive = &out->primitive;
    *primitive = (wt_new_primitive){.parameters = out->parameters, .fields = out->fields};
    const json_t *parameters = NULL;
    const json_t *fields = NULL;
    if (!wt_param_flag(call, "is_action", WT_OPTIONAL, &primitive->is_action) ||
        !wt_param_text(call, "name", WT_REQUIRED, &primitive->name) ||
        !wt_param_text(call, "description", WT_OPTIONAL, &primitive->description) ||
        !wt_param_text(call, "type", WT_OPTIONAL, &primitive->type) ||
        !read_rows(call, "parameters", &parameters, &primitive->parameter_count) ||
        !read_rows(call, "fields", &fields, &primitive->field_count)) {
        return false;
    }
    for (uint32_t i = 0; i < primitive->parameter_count; i++) {
        out->parameters[i] =
            (wt_new_parameter){cell(parameters, i, "name"), cell(parameters, i, "type"),
                               cell(parameters, i, "default"), cell(parameters, i, "description")};
    }
    for (uint32_t i = 0; i < primitive->field_count; i++) {
        out->fields[i] = (wt_new_field){cell(fields, i, "name"), cell(fields, i, "type")};
    }
    return true;
}

static json_t *primitive_json(const wt_new_primitive *primitive, wt_buffer *code) {
    char storage[2][256];
    wt_buffer file = wt_buffer_in(storage[0], sizeof storage[0]);
    wt_buffer function = wt_buffer_in(storage[1], sizeof storage[1]);
    wt_primitive_file_name(primitive, &file);
    wt_primitive_function_name(primitive, &function);
    wt_primitive_write(primitive, code);
    return code->failed
               ? NULL
               : json_pack("{ss ss so}", "file", wt_buffer_text(&file), "function",
                           wt_buffer_text(&function), "code", wt_json_text(wt_buffer_text(code)));
}

static json_t *write_primitive(wt_call *call) {
    request asked;
    if (!read_request(call, &asked)) {
        return NULL;
    }
    wt_buffer text = wt_buffer_make(&call->runtime->allocator);
    json_t *result = wt_primitive_check(&asked.primitive, &text)
                         ? primitive_json(&asked.primitive, &text)
                         : wt_call_fail(call, "bad-primitive", "%s", wt_buffer_text(&text));
    wt_buffer_free(&text);
    return result;
}

static const wt_method methods[] = {
    {"primitive", write_primitive, WT_NEEDS_NOTHING, WT_KEPT_NEVER},
};

const wt_topic wt_primitives_topic = {.methods = methods, .method_count = WT_COUNT(methods)};
