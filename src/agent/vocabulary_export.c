// A vocabulary as JSON, one word a line. docs/formats.md describes it.
#include <math.h>

#include "agent/declared_percepts.h"
#include "agent/vocabulary.h"

typedef struct writer {
    wits_sink sink;
    bool ok;
} writer;

static void put(writer *out, const char *text) {
    out->ok = out->ok && wt_write_string(out->sink, text);
}

// Writes `before` as it is, and then `text` as a JSON string.
static void put_quoted(writer *out, const char *before, const char *text) {
    put(out, before);
    out->ok = out->ok && wt_write_quoted(out->sink, text, strlen(text));
}

static void put_names(writer *out, const char *key, const char *const *names) {
    if (names) {
        put(out, key);
        put(out, "[");
        for (size_t i = 0; names[i]; i++) {
            put_quoted(out, i ? ", " : "", names[i]);
        }
        put(out, "]");
    }
}

static void put_fallback(writer *out, wits_value value) {
    put(out, ", \"default\": ");
    if (value.kind == WITS_STRING || value.kind == WITS_ATOM) {
        put_quoted(out, "", value.as.text);
    } else if (value.kind == WITS_BOOLEAN ||
               (value.kind == WITS_NUMBER && isfinite(value.as.number))) {
        out->ok = out->ok && wits_value_print(value, out->sink);
    } else {
        put(out, "null");
    }
}

static void put_parameter(writer *out, const wits_parameter *parameter) {
    put_quoted(out, "{\"name\": ", parameter->name);
    put_quoted(out, ", \"description\": ", parameter->description);
    put_quoted(out, ", \"type\": ", wits_type_text(parameter->type));
    put_names(out, ", \"choices\": ", parameter->choices);
    put(out, parameter->optional ? ", \"optional\": true" : ", \"optional\": false");
    put_fallback(out, parameter->fallback);
    put(out, "}");
}

static void put_results(writer *out, uint32_t results) {
    const char *names[WITS_FAILED + 2] = {0};
    size_t count = 0;
    for (uint32_t result = 0; result <= WITS_FAILED; result++) {
        if (results >> result & 1) {
            names[count++] = wits_result_text((wits_result)result);
        }
    }
    put_names(out, ", \"results\": ", names);
}

static void put_word(writer *out, const wits_word *word) {
    put_quoted(out, "{\"kind\": ", wt_word_kind_text(word->kind));
    put_quoted(out, ", \"name\": ", word->name);
    put_quoted(out, ", \"description\": ", word->description);
    if (word->kind == WITS_WORD_ACTION) {
        put_results(out, word->results);
        put_names(out, ", \"changes\": ", word->changes);
    } else {
        put_quoted(out, ", \"type\": ", wits_type_text(word->type));
    }
    put(out, word->variadic ? ", \"variadic\": true" : ", \"variadic\": false");
    put(out, ", \"parameters\": [");
    for (uint32_t i = 0; i < word->parameter_count; i++) {
        put(out, i ? ", " : "");
        put_parameter(out, &word->parameters[i]);
    }
    put(out, "]}");
}

static void put_percepts(writer *out, const wt_declared_percept *first) {
    for (const wt_declared_percept *percept = first; percept; percept = percept->next) {
        const char *arguments[WITS_MAX_PERCEPT_ARGS + 1] = {0};
        memcpy((void *)arguments, (const void *)percept->arguments, sizeof percept->arguments);
        put(out, percept == first ? "\n], \"percepts\": [\n  " : ",\n  ");
        put_quoted(out, "{\"name\": ", percept->name);
        put_names(out, ", \"arguments\": ", arguments);
        put_quoted(out, ", \"description\": ", percept->description);
        put(out, "}");
    }
}

bool wits_vocabulary_export(const wits_vocabulary *vocabulary, wits_sink sink) {
    writer out = {sink, true};
    put(&out, "{\"format\": \"wits-vocabulary\", \"version\": 1, \"words\": [");
    const wits_word *word = NULL;
    for (uint32_t i = 0; (word = wits_vocabulary_word(vocabulary, i)) != NULL; i++) {
        put(&out, i ? ",\n  " : "\n  ");
        put_word(&out, word);
    }
    put_percepts(&out, wt_vocabulary_percepts(vocabulary));
    put(&out, "\n]}\n");
    return out.ok;
}
