// The tokens of a .goap file, and small questions about them.
#include "base/number.h"
#include "engines/goap/reader.h"

static bool continues_word(char c) {
    return (unsigned char)c > ' ' && c != 0x7F && !strchr("();?\"", c);
}

static int scan(wt_reporter *reporter, wits_span *span) {
    const char *text = reporter->source->text;
    char first = text[span->begin];
    if (first == '"') {
        span->end += (uint32_t)strcspn(text + span->end, "\"\n");
        if (text[span->end] != '"') {
            wt_error(reporter, *span, "unclosed-string", "this string has no '\"' at its end");
            return WT_SEXPR_ERROR;
        }
        span->end++;
        return GOAP_STRING;
    }
    if (first != '?' && !continues_word(first)) {
        wt_error(reporter, *span, "bad-character", "a control character cannot stand here");
        return WT_SEXPR_ERROR;
    }
    while (continues_word(text[span->end])) {
        span->end++;
    }
    return first == '?' ? GOAP_VARIABLE : first == ':' ? GOAP_KEYWORD : GOAP_NAME;
}

// With brackets that do not match, the first section at a wrong depth lies just after the slip.
static void find_misplaced(wt_reporter *reporter, const wt_sexpr *list, uint32_t depth) {
    for (const wt_sexpr *item = list->first; item; item = item->next) {
        if (item->first && item->first->kind == GOAP_KEYWORD && depth != 1) {
            wt_error(reporter, item->first->span, "syntax", "'%.*s' lies %s",
                     WT_SPAN_ARGS(reporter->source, item->first->span),
                     depth ? "inside the section before it" : "outside any (define ...)");
        }
        find_misplaced(reporter, item, depth + 1);
    }
}

static void check_brackets(void *context, wt_reporter *reporter, const wt_sexpr *file) {
    (void)context;
    find_misplaced(reporter, file, 0);
}

const wt_sexpr *wt_goap_read_brackets(wt_loader *loader) {
    wt_sexpr_syntax syntax = {";", scan, check_brackets, NULL};
    return wt_sexpr_read(&loader->reporter, &syntax, &loader->scratch);
}

static const char *start_of(const goap_reader *in, const wt_sexpr *item) {
    return in->reporter->source->text + item->span.begin;
}

static uint32_t length_of(const wt_sexpr *item) {
    return item->span.end - item->span.begin;
}

bool wt_goap_is(const goap_reader *in, const wt_sexpr *item, const char *word) {
    return item && item->kind != WT_SEXPR_LIST &&
           wt_text_is_any_case(start_of(in, item), length_of(item), word);
}

bool wt_goap_starts(const goap_reader *in, const wt_sexpr *item, const char *word) {
    return item && wt_goap_is(in, item->first, word);
}

bool wt_goap_same_name(const goap_reader *in, const wt_sexpr *a, const wt_sexpr *b) {
    bool same = a && b && length_of(a) == length_of(b);
    for (uint32_t i = 0; same && i < length_of(a); i++) {
        same = wt_lower(start_of(in, a)[i]) == wt_lower(start_of(in, b)[i]);
    }
    return same;
}

const wt_sexpr *wt_goap_section(const goap_reader *in, const wt_sexpr *after, const char *keyword) {
    const wt_sexpr *section = after->next;
    while (section && !wt_goap_starts(in, section, keyword)) {
        section = section->next;
    }
    return wt_loader_exhausted(in->loader) ? NULL : section;
}

uint32_t wt_goap_count_sections(const goap_reader *in, const char *keyword) {
    uint32_t count = 0;
    GOAP_EACH_SECTION(in, section, keyword) {
        count++;
    }
    return count;
}

static void write_tokens(const goap_reader *in, const wt_sexpr *item, wt_buffer *out) {
    if (item->kind != WT_SEXPR_LIST) {
        wt_buffer_add(out, start_of(in, item), length_of(item));
        return;
    }
    wt_buffer_add_string(out, "(");
    for (const wt_sexpr *part = item->first; part; part = part->next) {
        write_tokens(in, part, out);
        wt_buffer_add_string(out, part->next ? " " : "");
    }
    wt_buffer_add_string(out, ")");
}

const char *wt_goap_text(goap_reader *in, const wt_sexpr *item) {
    wt_buffer out = wt_buffer_make(in->terms.allocator);
    if (item->kind == GOAP_STRING) {
        wt_buffer_add(&out, start_of(in, item) + 1, length_of(item) - 2);
    } else {
        write_tokens(in, item, &out);
    }
    return wt_region_take(&in->loader->scratch, &out);
}

bool wt_goap_number(const goap_reader *in, const wt_sexpr *item, double *number) {
    return item && item->kind == GOAP_NAME &&
           wt_parse_number(start_of(in, item), length_of(item), number) == length_of(item);
}

void wt_goap_expected(goap_reader *in, const wt_sexpr *list, const wt_sexpr *item,
                      const char *what) {
    if (item) {
        wt_error(in->reporter, item->span, "syntax", "expected %s here", what);
    } else {
        wits_span end = {list->span.end - (list->span.end > 0), list->span.end};
        wt_error(in->reporter, end, "syntax", "something is missing here: expected %s", what);
    }
}

bool wt_goap_expect(goap_reader *in, const wt_sexpr *list, const wt_sexpr *item, int kind,
                    const char *what) {
    bool fits = item && item->kind == kind &&
                (kind != WT_SEXPR_LIST || (item->first && item->first->kind == GOAP_NAME));
    if (!fits) {
        wt_goap_expected(in, list, item, what);
    }
    return fits;
}

bool wt_goap_check_count(goap_reader *in, const wt_sexpr *list, uint32_t wanted) {
    if (list->count != wanted + 1) {
        wt_error(in->reporter, list->span, "wrong-arity", "'%.*s' takes %u argument%s, not %u",
                 GOAP_QUOTE(in, list->first), (unsigned)wanted, wanted == 1 ? "" : "s",
                 (unsigned)list->count - 1);
    }
    return list->count == wanted + 1;
}

uint32_t wt_goap_add_node(goap_reader *in, uint32_t parent, const char *kind, const char *name,
                          wits_span span) {
    wt_buffer id = wt_buffer_make(in->terms.allocator);
    wt_buffer_printf(&id, "%s%s%s", parent == WITS_NONE ? kind : "", parent == WITS_NONE ? ":" : "",
                     name);
    in->loader->out_of_memory |= id.failed;
    uint32_t node = wt_add_node(in->loader, parent, kind, wt_buffer_text(&id), name, span);
    wt_buffer_free(&id);
    return node;
}
