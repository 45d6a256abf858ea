#include "script/project_words.h"

#include "base/number.h"
#include "base/text.h"

enum {
    DEEPEST_VALUE = 16
};

static const char *token_text(const wt_project_words *words) {
    return words->reporter->source->text + words->span.begin;
}

static bool starts_comment(const char *text) {
    return text[0] == '/' && (text[1] == '/' || text[1] == '*');
}

// Stops at a comment that is never closed.
static const char *skip_blanks_and_comments(const char *at) {
    for (;;) {
        const char *close = at[0] == '/' && at[1] == '*' ? strstr(at + 2, "*/") : NULL;
        if (close) {
            at = close + 2;
        } else if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\n");
        } else if (wt_is_blank(*at)) {
            at++;
        } else {
            return at;
        }
    }
}

static bool in_word(const char *at) {
    return wt_is_letter(*at) || wt_is_digit(*at) || (unsigned char)*at >= 0x80 ||
           (*at && strchr("_.$/-", *at) && !starts_comment(at));
}

// Returns the closing quote, or NULL.
static const char *closing_quote(const char *open) {
    const char *at = open + 1;
    while (*at && *at != '"') {
        at += at[0] == '\\' && at[1] ? 2 : 1;
    }
    return *at ? at : NULL;
}

void wt_project_next(wt_project_words *words) {
    const wt_source *source = words->reporter->source;
    const char *begin = skip_blanks_and_comments(source->text + words->span.end);
    const char *close = *begin == '"' ? closing_quote(begin) : NULL;
    const char *end = begin + 1;
    if (!*begin) {
        words->token = WT_PROJECT_END;
        end = begin;
    } else if (close) {
        words->token = WT_PROJECT_STRING;
        end = close + 1;
    } else if (*begin == '"' || starts_comment(begin)) {
        words->token = WT_PROJECT_UNCLOSED;
        end = source->text + source->length;
    } else {
        words->token = in_word(begin) ? WT_PROJECT_WORD : WT_PROJECT_SYMBOL;
        while (words->token == WT_PROJECT_WORD && in_word(end)) {
            end++;
        }
    }
    words->span = (wits_span){(uint32_t)(begin - source->text), (uint32_t)(end - source->text)};
}

bool wt_project_at(const wt_project_words *words, const char *text) {
    return wt_text_is(token_text(words), words->span.end - words->span.begin, text);
}

bool wt_project_accept(wt_project_words *words, const char *text) {
    bool found = wt_project_at(words, text);
    if (found) {
        wt_project_next(words);
    }
    return found;
}

bool wt_project_expected(wt_project_words *words, const char *wanted) {
    if (words->token == WT_PROJECT_UNCLOSED) {
        wt_error(words->reporter, words->span, "project-syntax", "this %s",
                 *token_text(words) == '"' ? "text has no closing quote"
                                           : "comment has no closing */");
    } else if (words->token == WT_PROJECT_END) {
        wt_error(words->reporter, words->span, "project-syntax", "expected %s, but the file ends",
                 wanted);
    } else {
        wt_error(words->reporter, words->span, "project-syntax", "expected %s, but found '%.*s'",
                 wanted, WT_SPAN_ARGS(words->reporter->source, words->span));
    }
    return false;
}

bool wt_project_expect(wt_project_words *words, const char *text) {
    char storage[32];
    wt_buffer quoted = wt_buffer_in(storage, sizeof storage);
    wt_buffer_printf(&quoted, "'%s'", text);
    return wt_project_accept(words, text) || wt_project_expected(words, wt_buffer_text(&quoted));
}

// Only \" is an escape here. The others belong to the AgentSpeak, or the Windows path, inside.
static const char *unquote(wt_region *region, const char *quoted, size_t length) {
    char *text = WT_NEW(region, char, length);
    for (size_t from = 1, to = 0; text && from + 1 < length; from++) {
        if (quoted[from] == '\\' && quoted[++from] != '"') {
            text[to++] = '\\';
        }
        text[to++] = quoted[from];
    }
    return text;
}

const char *wt_project_take(wt_project_words *words, wt_project_token token, const char *wanted) {
    if (words->token != token) {
        wt_project_expected(words, wanted);
        return NULL;
    }
    size_t length = words->span.end - words->span.begin;
    const char *text = token == WT_PROJECT_STRING
                           ? unquote(words->region, token_text(words), length)
                           : wt_region_text(words->region, token_text(words), length);
    wt_project_next(words);
    return text;
}

bool wt_project_combine(wt_project_words *words, uint32_t begin, const char *name,
                        const wits_value *items, uint32_t count, wits_value *value) {
    // No part takes more than three cells for each character that spells it.
    uint32_t capacity = 3 * (words->span.begin - begin) + 8;
    wits_scratch scratch = {WT_NEW(words->region, uint64_t, capacity), capacity, 0};
    if (!scratch.cells) {
        return false;
    }
    *value = name ? wits_term(&scratch, name, items, count) : wits_list(&scratch, items, count);
    if (value->kind == WITS_INVALID) {
        wt_error(words->reporter, (wits_span){begin, words->span.begin}, "project-syntax",
                 "this has too many parts");
    }
    return value->kind != WITS_INVALID;
}

static bool read_value(wt_project_words *words, uint32_t depth, wits_value *value);

// After the opening bracket.
static bool read_parts(wt_project_words *words, uint32_t depth, uint32_t begin, const char *name,
                       wits_value *value) {
    if (depth == DEEPEST_VALUE) {
        wt_error(words->reporter, words->span, "project-syntax", "this is nested more than %d deep",
                 DEEPEST_VALUE);
        return false;
    }
    const char *closer = name ? ")" : "]";
    WT_ARRAY(wits_value) items = {0};
    bool ok = true;
    for (bool more = !wt_project_at(words, closer); more && ok;) {
        wits_value item = wits_nil();
        ok = read_value(words, depth + 1, &item);
        if (ok && !WT_PUSH(words->region->allocator, &items, item)) {
            words->region->failed = true;
            ok = false;
        }
        more = ok && wt_project_accept(words, ",");
    }
    ok = ok && wt_project_expect(words, closer) &&
         wt_project_combine(words, begin, name, items.items, items.count, value);
    WT_FREE_ARRAY(words->region->allocator, &items);
    return ok;
}

static wits_value value_of_word(const char *word) {
    double number = 0;
    if (wt_parse_number(word, strlen(word), &number) == strlen(word)) {
        return wits_number(number);
    }
    bool truth = strcmp(word, "true") == 0;
    return truth || strcmp(word, "false") == 0 ? wits_boolean(truth) : wits_atom(word);
}

static bool read_value(wt_project_words *words, uint32_t depth, wits_value *value) {
    uint32_t begin = words->span.begin;
    if (wt_project_accept(words, "[")) {
        return read_parts(words, depth, begin, NULL, value);
    }
    bool quoted = words->token == WT_PROJECT_STRING;
    const char *text =
        wt_project_take(words, quoted ? WT_PROJECT_STRING : WT_PROJECT_WORD, "a value");
    if (!text) {
        return false;
    }
    if (!quoted && wt_project_accept(words, "(")) {
        return read_parts(words, depth, begin, text, value);
    }
    *value = quoted ? wits_string(text) : value_of_word(text);
    return true;
}

bool wt_project_value(wt_project_words *words, wits_value *value) {
    return read_value(words, 0, value);
}
