// Methods that complete a name in a text, and say what one means and where it is defined.
#include "base/text.h"
#include "server/symbols.h"
#include "server/topics.h"

enum {
    MOST_MEANINGS = 8
};

static const char *name_of(const json_t *symbol) {
    return json_string_value(json_object_get(symbol, "name"));
}

static bool is_kind(const json_t *symbol, const char *kind) {
    return strcmp(json_string_value(json_object_get(symbol, "kind")), kind) == 0;
}

// False if a symbol of this name and kind has been met before. `met` is a set.
static bool is_new(json_t *met, const json_t *symbol) {
    char key[512];
    snprintf(key, sizeof key, "%s %s", json_string_value(json_object_get(symbol, "kind")),
             name_of(symbol));
    return !json_object_get(met, key) && json_object_set_new_nocheck(met, key, json_true()) == 0;
}

static bool is_in_comment(const wt_symbols *symbols, wits_span word) {
    wt_tokens tokens = {symbols->syntax, &symbols->source, 0};
    wt_token token;
    do {
        token = wt_tokens_next(&tokens);
    } while (token.kind && token.span.end <= word.begin);
    return word.begin < word.end && token.span.begin >= word.end;
}

// The page narrows them down as the word grows.
static json_t *completions_at(const wt_symbols *symbols, uint32_t offset) {
    const wt_source *source = &symbols->source;
    wits_span word = wt_word_around(source, symbols->syntax->word_signs, offset);
    wt_position at = wt_source_position(source, word.begin);
    bool is_quoted = word.begin > 0 && source->text[word.begin - 1] == '\'' &&
                     symbols->syntax->family != WT_FAMILY_XML;
    bool takes_bare_choices =
        symbols->syntax->reads_facts || symbols->syntax->family == WT_FAMILY_XML;
    json_t *options = json_array();
    json_t *met = json_object();
    size_t count = is_in_comment(symbols, word) ? 0 : json_array_size(symbols->list);
    for (size_t i = 0; i < count; i++) {
        json_t *symbol = json_array_get(symbols->list, i);
        const char *path = json_string_value(json_object_get(symbol, "path"));
        bool is_being_typed = path && strcmp(path, source->path) == 0 &&
                              json_integer_value(json_object_get(symbol, "line")) == at.line &&
                              json_integer_value(json_object_get(symbol, "column")) == at.column;
        bool fits = is_kind(symbol, "choice") ? is_quoted || takes_bare_choices
                                              : !is_quoted || is_kind(symbol, "state");
        if (fits && !is_being_typed && is_new(met, symbol)) {
            options = wt_json_append(options, json_incref(symbol));
        }
    }
    json_decref(met);
    return json_pack("{sI so}", "begin", (json_int_t)word.begin, "options", options);
}

// As the engines match the vocabulary's names: letter case, '-', '_' and '?' make no difference.
static bool is_spelt_alike(const char *text, size_t length, const char *name) {
    for (const char *end = text + length;; text++, name++) {
        text += WT_MIN(strspn(text, "-_?"), (size_t)(end - text));
        name += strspn(name, "-_?");
        if (text == end || wt_lower(*text) != wt_lower(*name)) {
            return text == end && !*name;
        }
    }
}

static json_t *symbols_called(const wt_symbols *symbols, wits_span word, bool exactly) {
    const char *text = symbols->source.text + word.begin;
    size_t length = word.end - word.begin;
    json_t *found = json_array();
    json_t *met = json_object();
    for (size_t i = 0; length && i < json_array_size(symbols->list); i++) {
        json_t *symbol = json_array_get(symbols->list, i);
        bool matches = exactly ? wt_text_is(text, length, name_of(symbol))
                               : is_spelt_alike(text, length, name_of(symbol));
        // One word may have several forms, each with its own help.
        if (matches && json_array_size(found) < MOST_MEANINGS &&
            (is_kind(symbol, "built-in") || is_new(met, symbol))) {
            found = wt_json_append(found, json_incref(symbol));
        }
    }
    json_decref(met);
    return found;
}

static json_t *meanings_at(const wt_symbols *symbols, uint32_t offset) {
    const wt_source *source = &symbols->source;
    wits_span file = wt_word_around(source, "-./", offset);
    wits_span word = wt_word_around(source, symbols->syntax->word_signs, offset);
    wits_span tail = word;
    tail.begin += (uint32_t)wt_last_dotted_part(source->text + word.begin, word.end - word.begin);
    // A variable only looks like the name of something else.
    char first = source->text[word.begin];
    bool is_variable = first == '?' || (symbols->syntax->family == WT_FAMILY_AGENTSPEAK &&
                                        first != wt_lower(first));
    const wits_span tries[] = {file, word, tail};
    for (size_t i = 0; i < WT_COUNT(tries) && !is_variable && !is_in_comment(symbols, word); i++) {
        json_t *found = symbols_called(symbols, tries[i], i < 2);
        if (json_array_size(found) > 0) {
            return json_pack("{sI sI so}", "begin", (json_int_t)tries[i].begin, "end",
                             (json_int_t)tries[i].end, "meanings", found);
        }
        json_decref(found);
    }
    return json_null();
}

static json_t *answer_at(wt_call *call, json_t *(*answer)(const wt_symbols *, uint32_t)) {
    wt_workbench bench;
    uint32_t offset = 0;
    json_t *result = NULL;
    if (wt_workbench_open(&bench, call) && wt_param_index(call, "offset", WT_REQUIRED, &offset)) {
        wt_symbols symbols;
        wits_status status = wt_symbols_gather(&symbols, &bench);
        if (status != WITS_OK) {
            result = status == WITS_ERROR_MEMORY ? NULL : json_null();
        } else if (offset > symbols.source.length) {
            wt_call_fail(call, "bad-param", "the offset %u lies past the end of the text", offset);
        } else {
            result = answer(&symbols, offset);
        }
        wt_symbols_free(&symbols);
    }
    wt_workbench_close(&bench);
    return result;
}

static json_t *complete(wt_call *call) {
    return answer_at(call, completions_at);
}

static json_t *look_up(wt_call *call) {
    return answer_at(call, meanings_at);
}

static const wt_method methods[] = {
    {"complete", complete, WT_NEEDS_NOTHING, WT_KEPT_NEVER},
    {"look_up", look_up, WT_NEEDS_NOTHING, WT_KEPT_NEVER},
};

const wt_topic wt_lookups_topic = {.methods = methods, .method_count = WT_COUNT(methods)};
