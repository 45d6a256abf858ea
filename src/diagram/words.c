#include "diagram/words.h"

#include "base/text.h"

wt_excerpt wt_cut(wt_excerpt *rest, uint32_t length) {
    wt_excerpt front = wt_excerpt_part(*rest, 0, length);
    *rest = wt_excerpt_trim(wt_excerpt_from(*rest, length));
    return front;
}

static bool is_name_letter(wt_excerpt text, uint32_t at) {
    if (at >= text.length) {
        return false;
    }
    char c = text.text[at];
    return wt_is_letter(c) || wt_is_digit(c) || c == '_' ||
           ((c & 0x80) && !wt_excerpt_has_at(text, at, "\xC2\xAB"));
}

uint32_t wt_name_end(wt_excerpt text, uint32_t at) {
    while (is_name_letter(text, at) ||
           (at > 0 && wt_excerpt_has_at(text, at, ".") && is_name_letter(text, at + 1))) {
        at++;
    }
    return at;
}

wt_excerpt wt_cut_name(wt_excerpt *rest) {
    return wt_cut(rest, wt_name_end(*rest, 0));
}

bool wt_cut_symbol(wt_excerpt *rest, const char *symbol) {
    bool found = wt_excerpt_has_at(*rest, 0, symbol);
    if (found) {
        wt_cut(rest, (uint32_t)strlen(symbol));
    }
    return found;
}

uint32_t wt_skip_all(wt_excerpt text, uint32_t at, const char *characters) {
    while (at < text.length && strchr(characters, text.text[at])) {
        at++;
    }
    return at;
}

// An apostrophe that follows a letter, or that nothing closes, is prose or Lisp's quote.
static uint32_t skip_string(wt_excerpt text, uint32_t open) {
    char quote = text.text[open];
    if (quote == '\'' && open > 0 && wt_is_letter(text.text[open - 1])) {
        return open;
    }
    uint32_t at = open + 1;
    while (at < text.length && text.text[at] != quote) {
        at += text.text[at] == '\\' && at + 1 < text.length && text.text[at + 1] == quote ? 2 : 1;
    }
    return at < text.length ? at : open;
}

uint32_t wt_find_outside_brackets(wt_excerpt text, uint32_t from, const char *stops) {
    uint32_t depth = 0;
    for (uint32_t at = from; at < text.length; at++) {
        char c = text.text[at];
        if (depth == 0 && strchr(stops, c)) {
            return at;
        }
        if (c == '"' || c == '\'') {
            at = skip_string(text, at);
        }
        depth += c == '(' || c == '[' || c == '{';
        depth -= depth > 0 && (c == ')' || c == ']' || c == '}');
    }
    return text.length;
}

wt_excerpt wt_cut_guard(wt_excerpt *trigger) {
    uint32_t open = wt_find_outside_brackets(*trigger, 0, "[");
    uint32_t last = trigger->length - 1;
    if (open == trigger->length || wt_find_outside_brackets(*trigger, open + 1, "]") != last) {
        return (wt_excerpt){0};
    }
    wt_excerpt guard = wt_excerpt_trim(wt_excerpt_part(*trigger, open + 1, last));
    *trigger = wt_excerpt_trim(wt_excerpt_part(*trigger, 0, open));
    return guard;
}
