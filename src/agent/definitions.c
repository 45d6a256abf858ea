#include "agent/definitions.h"

enum {
    LARGEST_STATE = 1 << 20
};

static const char *parameter_problem(const wits_word *word, uint32_t index) {
    const wits_parameter *parameter = &word->parameters[index];
    if (!parameter->name || !parameter->name[0]) {
        return "a parameter has no name";
    }
    for (uint32_t i = 0; i < index; i++) {
        if (strcmp(word->parameters[i].name, parameter->name) == 0) {
            return "two parameters have one name";
        }
    }
    wits_value fallback = parameter->fallback;
    if (parameter->optional && fallback.kind > WITS_ENTITY) {
        return "a parameter's fallback must be nil, a boolean, a number, text or an entity";
    }
    if (parameter->optional && !wt_bind_argument(parameter, &fallback)) {
        return "a parameter's fallback is not a value that it takes";
    }
    return NULL;
}

static const char *field_problem(const wt_primitive *primitive, uint32_t index) {
    const wits_field *field = &primitive->fields[index];
    uint32_t width = wt_field_width(field->type);
    // Some 32-bit targets align a double to four bytes.
    if (!field->name || !width || !field->size || field->size % width ||
        field->offset % WT_MIN(width, 4)) {
        return "a field has no name, or its type does not fit its size";
    }
    if (field->offset > LARGEST_STATE || field->size > LARGEST_STATE - field->offset) {
        return "its storage is over 1 MB";
    }
    for (uint32_t i = 0; i < index; i++) {
        if (strcmp(primitive->fields[i].name, field->name) == 0) {
            return "two fields have one name";
        }
    }
    return NULL;
}

const char *wt_definition_problem(const wits_vocabulary *vocabulary,
                                  const wt_primitive *primitive) {
    const wits_word *word = &primitive->word;
    if (!word->name || !word->name[0]) {
        return "it has no name";
    }
    if (wt_vocabulary_find(vocabulary, word->kind, word->name)) {
        return "it is already defined";
    }
    if (!primitive->query && !primitive->run) {
        return "it has no callback";
    }
    if (word->parameter_count > WITS_MAX_ARGS) {
        return "it has too many parameters";
    }
    if ((word->parameter_count && !word->parameters) ||
        (primitive->field_count && !primitive->fields)) {
        return "it counts parameters or fields that it does not point to";
    }
    const char *problem = NULL;
    for (uint32_t i = 0; !problem && i < word->parameter_count; i++) {
        problem = parameter_problem(word, i);
    }
    for (uint32_t i = 0; !problem && i < primitive->field_count; i++) {
        problem = field_problem(primitive, i);
    }
    return problem;
}

static const char *keep_text(wt_region *region, const char *text) {
    return wt_region_string(region, text ? text : "");
}

static const char *const *keep_names(wt_region *region, const char *const *names) {
    size_t count = 0;
    while (names && names[count]) {
        count++;
    }
    const char **kept = names ? WT_NEW(region, const char *, count + 1) : NULL;
    for (size_t i = 0; kept && i < count; i++) {
        kept[i] = keep_text(region, names[i]);
    }
    return kept;
}

static void keep_parameter(wt_region *region, wits_parameter *parameter) {
    parameter->name = keep_text(region, parameter->name);
    parameter->description = keep_text(region, parameter->description);
    parameter->choices = keep_names(region, parameter->choices);
    wits_value *fallback = &parameter->fallback;
    if (!parameter->optional) {
        *fallback = wits_nil();
    } else if (fallback->kind == WITS_STRING || fallback->kind == WITS_ATOM) {
        fallback->as.text = wt_region_text(region, fallback->as.text, fallback->length);
    }
    if (parameter->optional && !region->failed) {
        wt_bind_argument(parameter, fallback);
    }
}

const wt_primitive *wt_keep_definition(wt_region *region, wt_primitive primitive) {
    wits_word *word = &primitive.word;
    word->name = keep_text(region, word->name);
    word->description = keep_text(region, word->description);
    word->changes = keep_names(region, word->changes);
    wits_parameter *parameters =
        wt_region_copy(region, word->parameters, word->parameter_count, sizeof *parameters);
    for (uint32_t i = 0; parameters && i < word->parameter_count; i++) {
        keep_parameter(region, &parameters[i]);
    }
    word->parameters = parameters;
    wits_field *fields =
        wt_region_copy(region, primitive.fields, primitive.field_count, sizeof *fields);
    for (uint32_t i = 0; fields && i < primitive.field_count; i++) {
        fields[i].name = keep_text(region, fields[i].name);
        primitive.state_size = WT_MAX(primitive.state_size, fields[i].offset + fields[i].size);
    }
    primitive.fields = fields;
    const wt_primitive *kept = wt_region_copy(region, &primitive, 1, sizeof primitive);
    return region->failed ? NULL : kept;
}

wt_declared_percept *wt_keep_percept(wt_region *region, const wits_percept *percept,
                                     wt_declared_percept *next) {
    wt_declared_percept kept = {.name = keep_text(region, percept->name),
                                .description = keep_text(region, percept->description),
                                .next = next};
    for (; kept.arity < WITS_MAX_PERCEPT_ARGS && percept->arguments[kept.arity]; kept.arity++) {
        kept.arguments[kept.arity] = keep_text(region, percept->arguments[kept.arity]);
    }
    return wt_region_copy(region, &kept, 1, sizeof kept);
}
