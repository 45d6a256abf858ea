// Renaming states and data where code names them. The code is read as the file has it, escapes and
// all, and may be any ECMAScript, so it is only scanned and not parsed.
#include "base/text.h"
#include "engines/chart/edit/machines.h"

void wt_rename_state_in_code(wt_step *step, wits_span code, const char *name) {
    static const char *const leads[] = {"done.state.", "In('", "In(\"", "In(&quot;", "In(&apos;"};
    for (size_t i = 0; i < WT_COUNT(leads); i++) {
        wt_rename_within(step, code, leads[i], name, step->value);
    }
}

static bool is_of_a_word(char c) {
    return wt_is_letter(c) || wt_is_digit(c) || c == '_' || c == '$' || (c & 0x80);
}

static const char *after_word(const char *at) {
    while (is_of_a_word(*at)) {
        at++;
    }
    return at;
}

// Passes over a string, a comment, an escape, a word, or else one character.
static const char *after_token(const char *at, const char *end) {
    static const char *const pairs[][2] = {{"'", "'"},           {"\"", "\""}, {"&quot;", "&quot;"},
                                           {"&apos;", "&apos;"}, {"/*", "*/"}, {"//", "\n"}};
    static const char *const escapes[] = {"&lt;", "&gt;", "&amp;", "\\n", "<![CDATA["};
    for (size_t i = 0; i < WT_COUNT(pairs); i++) {
        if (wt_starts_with(at, pairs[i][0])) {
            at += strlen(pairs[i][0]);
            while (at < end && !wt_starts_with(at, pairs[i][1])) {
                at += *at == '\\' && at + 1 < end ? 2 : 1;
            }
            return at < end ? at + strlen(pairs[i][1]) : end;
        }
    }
    for (size_t i = 0; i < WT_COUNT(escapes); i++) {
        if (wt_starts_with(at, escapes[i])) {
            return at + strlen(escapes[i]);
        }
    }
    return is_of_a_word(*at) ? after_word(at) : at + 1;
}

void wt_rename_data_in_code(wt_step *step, wits_span code, const char *name) {
    const char *text = step->document->source.text;
    const char *end = text + code.end;
    char before = '\0';
    for (const char *at = text + code.begin, *next = NULL; at < end; at = next) {
        next = after_token(at, end);
        bool is_key = (before == '{' || before == ',') && next[strspn(next, " ")] == ':';
        if ((size_t)(next - at) == strlen(name) && wt_starts_with(at, name) && before != '.' &&
            !is_key) {
            wt_splice(step, (wits_span){(uint32_t)(at - text), (uint32_t)(next - text)},
                      step->value);
        }
        if (!strchr(" \t\n", *at)) {
            before = *at;
        }
    }
}

bool wt_check_data_name(wt_step *step) {
    const wt_document *document = step->document;
    if (*after_word(step->value) || wt_is_digit(step->value[0])) {
        wt_refuse(step, "bad-name", "'%.80s' is no name: one holds only letters, digits and _",
                  step->value);
    }
    for (uint32_t i = 0; i < document->items.count; i++) {
        const wt_item *item = document->items.items[i];
        if (item != step->item && item->kind == step->kind && item->parent == step->item->parent &&
            strcmp(wt_find_field(item, "name")->value, step->value) == 0) {
            wt_refuse(step, "repeated-name", "other data is already called '%s'", step->value);
        }
    }
    return !step->refusal_code;
}
