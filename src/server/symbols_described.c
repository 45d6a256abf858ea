// The names that come with a description: a vocabulary's, and a language's own.
#include "base/text.h"
#include "server/symbols.h"

enum {
    LONGEST_TEXT = 2048
};

static const char *text_of(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static void add(wt_symbols *symbols, const char *name, const char *kind, const char *detail,
                const char *help) {
    symbols->list = wt_json_append(
        symbols->list, json_pack("{so ss so so}", "name", wt_json_text(name), "kind", kind,
                                 "detail", wt_json_text(detail), "help", wt_json_text(help)));
}

static bool is_capital(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

// "RunForItem" becomes "run-for-item", where a capital would be out of place or mean a variable.
static void respell(wt_buffer *out, const char *name, char joiner) {
    for (const char *at = name; *at; at++) {
        if (joiner && at > name && is_capital(*at) && wt_is_letter(at[-1]) && !is_capital(at[-1])) {
            wt_buffer_add(out, &joiner, 1);
        }
        wt_buffer_add(out, &(char){(char)(joiner ? wt_lower(*at) : *at)}, 1);
    }
}

static void describe_parameter(wt_buffer *help, const json_t *parameter, char joiner) {
    const json_t *choices = json_object_get(parameter, "choices");
    wt_buffer_printf(help, "\n%s: %s (", text_of(parameter, "name"),
                     text_of(parameter, "description"));
    for (size_t i = 0; i < json_array_size(choices); i++) {
        wt_buffer_add_string(help, i ? ", " : "");
        respell(help, json_string_value(json_array_get(choices, i)), joiner);
    }
    wt_buffer_printf(help, "%s)", choices ? "" : text_of(parameter, "type"));
}

static void add_choices(wt_symbols *symbols, const json_t *parameter) {
    const json_t *choices = json_object_get(parameter, "choices");
    for (size_t i = 0; i < json_array_size(choices); i++) {
        char storage[256];
        wt_buffer name = wt_buffer_in(storage, sizeof storage);
        respell(&name, json_string_value(json_array_get(choices, i)), symbols->syntax->joiner);
        add(symbols, wt_buffer_text(&name), "choice", text_of(parameter, "name"),
            text_of(parameter, "description"));
    }
}

static void add_word(wt_symbols *symbols, const json_t *word) {
    char storage[3][LONGEST_TEXT];
    wt_buffer name = wt_buffer_in(storage[0], LONGEST_TEXT);
    wt_buffer detail = wt_buffer_in(storage[1], LONGEST_TEXT);
    wt_buffer help = wt_buffer_in(storage[2], LONGEST_TEXT);
    respell(&name, text_of(word, "name"), symbols->syntax->joiner);
    wt_buffer_add_string(&detail, wt_buffer_text(&name));
    wt_buffer_add_string(&help, text_of(word, "description"));
    const json_t *parameters = json_object_get(word, "parameters");
    size_t count = json_array_size(parameters);
    for (size_t i = 0; i < count; i++) {
        const json_t *parameter = json_array_get(parameters, i);
        const json_t *optional = json_object_get(parameter, "optional");
        wt_buffer_printf(&detail, json_is_true(optional) ? "%s[%s]%s" : "%s%s%s", i ? ", " : "(",
                         text_of(parameter, "name"), i + 1 == count ? ")" : "");
        describe_parameter(&help, parameter, symbols->syntax->joiner);
        add_choices(symbols, parameter);
    }
    const char *type = text_of(word, "type");
    wt_buffer_printf(&detail, "%s%s", type[0] ? ": " : "", type);
    add(symbols, wt_buffer_text(&name), text_of(word, "kind"), wt_buffer_text(&detail),
        wt_buffer_text(&help));
}

static void add_percept(wt_symbols *symbols, const json_t *percept) {
    char storage[LONGEST_TEXT];
    wt_buffer detail = wt_buffer_in(storage, sizeof storage);
    wt_buffer_add_string(&detail, text_of(percept, "name"));
    const json_t *arguments = json_object_get(percept, "arguments");
    size_t count = json_array_size(arguments);
    for (size_t i = 0; i < count; i++) {
        wt_buffer_printf(&detail, "%s%s%s", i ? ", " : "(",
                         json_string_value(json_array_get(arguments, i)),
                         i + 1 == count ? ")" : "");
    }
    add(symbols, text_of(percept, "name"), "percept", wt_buffer_text(&detail),
        text_of(percept, "description"));
}

void wt_symbols_add_vocabulary(wt_symbols *symbols) {
    const wt_workbench *bench = symbols->bench;
    json_t *vocabulary = wt_vocabulary_json(bench->runtime, bench->vocabulary, bench->game);
    const json_t *percepts = json_object_get(vocabulary, "percepts");
    for (size_t i = 0; symbols->syntax->reads_facts && i < json_array_size(percepts); i++) {
        add_percept(symbols, json_array_get(percepts, i));
    }
    const json_t *words = json_object_get(vocabulary, "words");
    for (size_t i = 0; i < json_array_size(words); i++) {
        add_word(symbols, json_array_get(words, i));
    }
    json_decref(vocabulary);
}

// The name is the form's first word: `(defun NAME ...)`, `.nth(I, L, X)` or `<state id="">`.
static void add_form(wt_symbols *symbols, const char *form, size_t length, const char *help) {
    char storage[2][256];
    wt_buffer detail = wt_buffer_in(storage[0], sizeof storage[0]);
    wt_buffer_add(&detail, form, length);
    const char *word = wt_buffer_text(&detail) + strspn(wt_buffer_text(&detail), "(<[");
    snprintf(storage[1], sizeof storage[1], "%.*s", (int)strcspn(word, " ()[]<>=,"), word);
    if (storage[1][0]) {
        add(symbols, storage[1], "built-in", wt_buffer_text(&detail), help);
    }
}

// A row of a Markdown table is "| `form`, `form` | what they do |".
static void add_row(wt_symbols *symbols, const char *row, const char *end) {
    const char *divide = strstr(row, " | ");
    if (strncmp(row, "| `", 3) != 0 || !divide || divide > end) {
        return;
    }
    char storage[LONGEST_TEXT];
    wt_buffer help = wt_buffer_in(storage, sizeof storage);
    for (const char *at = divide + 3; at < end - 2; at++) {
        wt_buffer_add(&help, at, *at != '`');
    }
    for (const char *open = row + 2; open && open < divide;) {
        const char *close = strchr(open + 1, '`');
        if (close) {
            add_form(symbols, open + 1, (size_t)(close - open - 1), wt_buffer_text(&help));
        }
        open = close ? strchr(close + 1, '`') : NULL;
    }
}

void wt_symbols_add_glossaries(wt_symbols *symbols) {
    const char *const *names = symbols->syntax->glossaries;
    for (size_t i = 0; i < WT_COUNT(symbols->syntax->glossaries) && names[i]; i++) {
        const wits_file *glossary = wits_asset_find(names[i]);
        for (const char *row = glossary ? glossary->bytes : ""; *row;) {
            const char *end = row + strcspn(row, "\n");
            add_row(symbols, row, end);
            row = *end ? end + 1 : end;
        }
    }
}
