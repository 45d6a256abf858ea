#include "toolkit/vocabulary_file.h"

#include <wits/perception.h>

#include "base/buffer.h"
#include "base/text.h"
#include "toolkit/json_input.h"

enum {
    NEWEST_VERSION = 1
};

typedef struct reader {
    wt_reporter reporter;
    wt_region region;
    wits_vocabulary *vocabulary;
} reader;

static void complain(reader *in, wt_json_place place, const char *key, const char *wanted) {
    wt_error(&in->reporter, place.span, "vocabulary-shape",
             place.json ? "\"%s\" must be %s" : "this lacks \"%s\", which must be %s", key, wanted);
}

// A member of the wrong type is reported, and then counts as absent, as does null.
static wt_json_place member(reader *in, wt_json_place object, const char *key, json_type type,
                            bool required) {
    wt_json_place found = wt_json_member(in->reporter.source, object, key);
    bool absent = !found.json || json_is_null(found.json);
    bool fits = !absent &&
                (type == JSON_TRUE ? json_is_boolean(found.json) : json_typeof(found.json) == type);
    if (!fits && (required || !absent)) {
        complain(in, found, key,
                 type == JSON_STRING  ? "text in quotes"
                 : type == JSON_ARRAY ? "a list in square brackets"
                 : type == JSON_TRUE  ? "true or false"
                                      : "a whole number");
    }
    found.json = fits ? found.json : NULL;
    return found;
}

static const char *text_member(reader *in, wt_json_place object, const char *key, bool required) {
    return json_string_value(member(in, object, key, JSON_STRING, required).json);
}

static bool flag_member(reader *in, wt_json_place object, const char *key) {
    const json_t *flag = member(in, object, key, JSON_TRUE, false).json;
    return json_is_true(flag);
}

// Which of `count` names the text is; 0 if it is absent or wrong.
static uint32_t choose(reader *in, wt_json_place place, const char *key,
                       const char *(*name_of)(uint32_t), uint32_t count) {
    char storage[128];
    wt_buffer names = wt_buffer_in(storage, sizeof storage);
    for (uint32_t i = 0; place.json && i < count; i++) {
        if (json_is_string(place.json) && strcmp(json_string_value(place.json), name_of(i)) == 0) {
            return i;
        }
        wt_buffer_printf(&names, "%s\"%s\"",
                         i == 0          ? ""
                         : i + 1 < count ? ", "
                                         : " or ",
                         name_of(i));
    }
    if (place.json) {
        complain(in, place, key, wt_buffer_text(&names));
    }
    return 0;
}

static const char *kind_name(uint32_t kind) {
    return kind == WITS_WORD_SENSE ? "sense" : kind == WITS_WORD_ACTION ? "action" : "function";
}

static const char *type_name(uint32_t type) {
    return wits_type_text((wits_type)type);
}

static const char *result_name(uint32_t result) {
    return wits_result_text((wits_result)result);
}

static wits_type read_type(reader *in, wt_json_place object) {
    return (wits_type)choose(in, member(in, object, "type", JSON_STRING, false), "type", type_name,
                             WITS_TYPE_ENTITY + 1);
}

static bool is_object(reader *in, wt_json_place item, const char *key) {
    if (!json_is_object(item.json)) {
        complain(in, item, key, "a list of objects in braces");
    }
    return json_is_object(item.json);
}

static const char *const *read_names(reader *in, wt_json_place object, const char *key) {
    wt_json_place list = member(in, object, key, JSON_ARRAY, false);
    size_t count = json_array_size(list.json);
    const char **names = count ? WT_NEW(&in->region, const char *, count + 1) : NULL;
    wt_json_place item = {0};
    for (size_t i = 0; names && wt_json_next_item(in->reporter.source, list, i, &item); i++) {
        names[i] = json_string_value(item.json);
        if (!names[i]) {
            complain(in, item, key, "a list of names in quotes");
        }
    }
    return names;
}

static wits_value read_default(reader *in, wt_json_place parameter, bool has_choices) {
    wt_json_place place = wt_json_member(in->reporter.source, parameter, "default");
    if (json_is_string(place.json)) {
        const char *text = json_string_value(place.json);
        return has_choices ? wits_atom(text) : wits_string(text);
    }
    if (json_is_array(place.json) || json_is_object(place.json)) {
        complain(in, place, "default", "text, a number, true, false or null");
    }
    return json_is_number(place.json)    ? wits_number(json_number_value(place.json))
           : json_is_boolean(place.json) ? wits_boolean(json_is_true(place.json))
                                         : wits_nil();
}

static void read_parameters(reader *in, wt_json_place object, wits_word *word) {
    wt_json_place list = member(in, object, "parameters", JSON_ARRAY, false);
    wits_parameter *parameters = WT_NEW(&in->region, wits_parameter, json_array_size(list.json));
    word->parameters = parameters;
    wt_json_place item = {0};
    for (size_t i = 0; parameters && wt_json_next_item(in->reporter.source, list, i, &item); i++) {
        if (is_object(in, item, "parameters")) {
            wits_parameter *parameter = &parameters[word->parameter_count++];
            parameter->name = text_member(in, item, "name", true);
            parameter->description = text_member(in, item, "description", false);
            parameter->type = read_type(in, item);
            parameter->choices = read_names(in, item, "choices");
            parameter->optional = flag_member(in, item, "optional");
            parameter->fallback = read_default(in, item, parameter->choices != NULL);
        }
    }
}

static wits_value refuse_query(const wits_call *call) {
    wits_call_fault(call, "this is only a name from a vocabulary file, and cannot be run");
    return wits_nil();
}

static wits_result refuse_run(const wits_call *call) {
    refuse_query(call);
    return WITS_FAILED;
}

static wits_status define(wits_vocabulary *vocabulary, const wits_word *word) {
    if (word->kind == WITS_WORD_ACTION) {
        wits_action_def action = wits_action_defaults();
        action.name = word->name;
        action.description = word->description;
        action.run = refuse_run;
        action.parameters = word->parameters;
        action.parameter_count = word->parameter_count;
        action.variadic = word->variadic;
        action.results = word->results;
        action.changes = word->changes;
        return wits_define_action(vocabulary, &action);
    }
    wits_sense_def sense = wits_sense_defaults();
    sense.name = word->name;
    sense.description = word->description;
    sense.query = refuse_query;
    sense.type = word->type;
    sense.parameters = word->parameters;
    sense.parameter_count = word->parameter_count;
    sense.variadic = word->variadic;
    return word->kind == WITS_WORD_SENSE ? wits_define_sense(vocabulary, &sense)
                                         : wits_define_function(vocabulary, &sense);
}

static wits_status read_word(reader *in, wt_json_place object) {
    uint32_t earlier_errors = in->reporter.errors;
    wits_word word = {0};
    word.kind = (wits_word_kind)choose(in, member(in, object, "kind", JSON_STRING, true), "kind",
                                       kind_name, WITS_WORD_FUNCTION + 1);
    wt_json_place name = member(in, object, "name", JSON_STRING, true);
    word.name = json_string_value(name.json);
    word.description = text_member(in, object, "description", false);
    word.type = read_type(in, object);
    word.variadic = flag_member(in, object, "variadic");
    wt_json_place results = member(in, object, "results", JSON_ARRAY, false);
    wt_json_place item = {0};
    for (size_t i = 0; wt_json_next_item(in->reporter.source, results, i, &item); i++) {
        word.results |= 1U << choose(in, item, "results", result_name, WITS_FAILED + 1);
    }
    word.changes = read_names(in, object, "changes");
    read_parameters(in, object, &word);
    if (in->region.failed) {
        return WITS_ERROR_MEMORY;
    }
    if (in->reporter.errors > earlier_errors) {
        return WITS_ERROR_INPUT;
    }
    wits_status status = define(in->vocabulary, &word);
    if (status != WITS_OK && status != WITS_ERROR_MEMORY) {
        // The library has just said why, but it does not know where.
        wt_error(&in->reporter, name.span, "vocabulary-word", "the %s '%s' cannot be defined",
                 kind_name(word.kind), word.name);
    }
    return status;
}

static void read_percept(reader *in, wt_json_place object, wits_percept *percept) {
    wt_json_place name = member(in, object, "name", JSON_STRING, true);
    percept->name = json_string_value(name.json);
    if (percept->name && !percept->name[0]) {
        complain(in, name, "name", "the name of a fact");
    }
    percept->description = text_member(in, object, "description", false);
    const char *const *arguments = read_names(in, object, "arguments");
    for (uint32_t i = 0; arguments && arguments[i]; i++) {
        if (i == WITS_MAX_PERCEPT_ARGS) {
            wt_error(&in->reporter, name.span, "vocabulary-shape",
                     "a percept has at most %d arguments", WITS_MAX_PERCEPT_ARGS);
            break;
        }
        percept->arguments[i] = arguments[i];
    }
}

static wits_status read_percepts(reader *in, wt_json_place root) {
    wt_json_place list = member(in, root, "percepts", JSON_ARRAY, false);
    uint32_t count = (uint32_t)json_array_size(list.json);
    wits_percept *percepts = WT_NEW(&in->region, wits_percept, count);
    wt_json_place item = {0};
    for (size_t i = 0; percepts && wt_json_next_item(in->reporter.source, list, i, &item); i++) {
        if (is_object(in, item, "percepts")) {
            read_percept(in, item, &percepts[i]);
        }
    }
    return in->region.failed     ? WITS_ERROR_MEMORY
           : in->reporter.errors ? WITS_ERROR_INPUT
                                 : wits_declare_percepts(in->vocabulary, percepts, count);
}

static wits_status read_words(reader *in, wt_json_place root) {
    const wt_source *source = in->reporter.source;
    wt_json_place format = wt_json_member(source, root, "format");
    if (!json_is_string(format.json) ||
        strcmp(json_string_value(format.json), "wits-vocabulary") != 0) {
        wt_error(&in->reporter, format.span, "not-a-vocabulary",
                 "this is not a vocabulary, which has \"format\": \"wits-vocabulary\"; a game "
                 "writes one with wits_vocabulary_export");
        return WITS_ERROR_INPUT;
    }
    wt_json_place version = member(in, root, "version", JSON_INTEGER, true);
    if (json_integer_value(version.json) > NEWEST_VERSION) {
        wt_error(&in->reporter, version.span, "vocabulary-too-new",
                 "Wits " WITS_VERSION " reads vocabularies up to version %d; use a newer Wits",
                 NEWEST_VERSION);
        return WITS_ERROR_INPUT;
    }
    wt_json_place words = member(in, root, "words", JSON_ARRAY, true);
    wt_json_place item = {0};
    for (size_t i = 0; wt_json_next_item(source, words, i, &item); i++) {
        if (is_object(in, item, "words") && read_word(in, item) == WITS_ERROR_MEMORY) {
            return WITS_ERROR_MEMORY;
        }
    }
    return read_percepts(in, root);
}

wits_status wt_vocabulary_file_load(wits_runtime *runtime, const char *path, wits_log log,
                                    wits_vocabulary **vocabulary) {
    wt_source source;
    reader in = {.reporter = {.log = log, .source = &source},
                 .region = wt_region_make(&runtime->allocator)};
    wt_json_place root = {0};
    wits_status status = wt_source_read(&source, &in.region, &runtime->files, path, log);
    status = status == WITS_OK ? wt_json_parse(&in.reporter, &root) : status;
    status = status == WITS_OK ? wits_vocabulary_create(runtime, &in.vocabulary) : status;
    status = status == WITS_OK ? read_words(&in, root) : status;
    if (status != WITS_OK) {
        wits_vocabulary_release(in.vocabulary);
    }
    *vocabulary = status == WITS_OK ? in.vocabulary : NULL;
    json_decref(root.json);
    wt_region_free(&in.region);
    return status;
}
