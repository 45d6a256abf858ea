#include "engines/rules/forms.h"

#include <math.h>

#include "base/number.h"
#include "base/sexpr.h"
#include "base/text.h"

enum {
    QUOTE_MARK = RULES_FORM_STRING + 1
};

static bool is_no_break_space(const char *text) {
    return strncmp(text, "\xC2\xA0", 2) == 0;
}

static int scan_string(wt_reporter *reporter, wits_span *span) {
    const char *text = reporter->source->text;
    while (text[span->end] && text[span->end] != '"' && text[span->end] != '\n') {
        span->end += text[span->end] == '\\' && text[span->end + 1] ? 2 : 1;
    }
    if (text[span->end] != '"') {
        wt_error(reporter, (wits_span){span->begin, span->begin + 1}, "unclosed-string",
                 "this text never ends; close it with a \" on the same line");
        return WT_SEXPR_ERROR;
    }
    span->end++;
    return RULES_FORM_STRING;
}

static int classify(wt_reporter *reporter, wits_span span) {
    const char *text = reporter->source->text + span.begin;
    size_t length = span.end - span.begin;
    double number = 0;
    if (wt_parse_number(text, length, &number) == length) {
        if (isfinite(number)) {
            return RULES_FORM_NUMBER;
        }
        wt_error(reporter, span, "bad-number", "this number is too large");
        return WT_SEXPR_ERROR;
    }
    for (size_t i = 0; i < length; i++) {
        if ((unsigned char)text[i] < ' ' || strchr(",[]{}`#|\\", text[i])) {
            wt_error(reporter, span, "invalid-name", "'%.*s' is no valid name; %s",
                     WT_SPAN_ARGS(reporter->source, span),
                     text[i] == ',' ? "part things with blanks, not commas"
                                    : "use letters, digits and hyphens, and only round brackets");
            return WT_SEXPR_ERROR;
        }
    }
    if (wt_text_is(text, length, "?") || wt_text_is(text, length, "?_") ||
        wt_text_is(text, length, "_")) {
        return RULES_FORM_WILDCARD;
    }
    return *text == '?' ? RULES_FORM_VARIABLE : RULES_FORM_SYMBOL;
}

static int scan(wt_reporter *reporter, wits_span *span) {
    const char *text = reporter->source->text;
    if (text[span->begin] == '\'') {
        return QUOTE_MARK;
    }
    if (text[span->begin] == '"') {
        return scan_string(reporter, span);
    }
    if (is_no_break_space(text + span->begin)) {
        span->end++;
        return WT_SEXPR_IGNORE;
    }
    while (!wt_is_blank(text[span->end]) && !strchr("();\"'", text[span->end]) &&
           !is_no_break_space(text + span->end)) {
        span->end++;
    }
    return classify(reporter, *span);
}

static bool is_headed(const wt_source *source, const wt_sexpr *list, const char *name) {
    const wt_sexpr *head = list->first;
    return head &&
           wt_text_is(source->text + head->span.begin, head->span.end - head->span.begin, name);
}

static bool is_definition(const wt_source *source, const wt_sexpr *list) {
    return is_headed(source, list, "defun") || is_headed(source, list, "rule") ||
           (is_headed(source, list, "=>") && !is_headed(source, list->parent, "rule"));
}

// What is out of place shows where a bracket went missing.
static void find_misplaced(wt_reporter *reporter, const wt_sexpr *list) {
    const wt_source *source = reporter->source;
    bool holds_conditions = is_headed(source, list, "and") || is_headed(source, list, "func");
    for (const wt_sexpr *item = list->first; item && !reporter->errors; item = item->next) {
        wits_span bracket = {item->span.begin, item->span.begin + 1};
        if (list->parent && is_definition(source, item)) {
            wt_error(reporter, bracket, "", "this starts before the one above it has ended");
        } else if (holds_conditions && is_headed(source, item, "upload-cmd")) {
            wt_error(reporter, bracket, "", "this command lies among the conditions");
        } else {
            find_misplaced(reporter, item);
        }
    }
}

// `context` is set for an excerpt, whose lines are not the file's and so cannot be named.
static void look_for_slip(void *context, wt_reporter *reporter, const wt_sexpr *file) {
    find_misplaced(reporter, file);
    const wt_sexpr *last = file->first;
    while (last->next) {
        last = last->next;
    }
    uint32_t end = reporter->source->length;
    if (context && !reporter->errors && last->span.end == end) {
        wt_error(reporter, (wits_span){end - 2, end - 1}, "",
                 "the text ends with a '(' still open; add the ')'");
    }
}

typedef struct converter {
    wt_reporter *reporter;
    wt_region *region;
    wt_excerpt text;
} converter;

static rules_form *make_form(const converter *from, rules_form_kind kind, wits_span span) {
    rules_form *form = WT_NEW(from->region, rules_form, 1);
    const char *text = from->text.text + span.begin;
    size_t length = kind == RULES_FORM_LIST ? 0 : span.end - span.begin;
    const char *kept = length ? wt_region_text(from->region, text, length) : "";
    if (!form || !kept) {
        return NULL;
    }
    *form = (rules_form){.kind = kind,
                         .span = wt_excerpt_span(from->text, span.begin, span.end),
                         .text = kept,
                         .node = WITS_NONE};
    if (kind == RULES_FORM_NUMBER) {
        wt_parse_number(text, length, &form->number);
    }
    return form;
}

static rules_form *convert(const converter *from, const wt_sexpr **at);

static rules_form *convert_quoted(const converter *from, const wt_sexpr *mark,
                                  const wt_sexpr **at) {
    rules_form *head = make_form(from, RULES_FORM_SYMBOL, mark->span);
    rules_form *list = make_form(from, RULES_FORM_LIST, mark->span);
    if (!head || !list) {
        return NULL;
    }
    if (!*at || (*at)->kind == QUOTE_MARK) {
        wt_error(from->reporter, head->span, "stray-quote",
                 "a ' goes once, before a name or a list, as in 'yes");
        return NULL;
    }
    head->text = "quote";
    head->next = convert(from, at);
    list->first = head;
    list->count = 2;
    list->span.end = head->next ? head->next->span.end : 0;
    return head->next ? list : NULL;
}

// Steps `at` past what it takes.
static rules_form *convert(const converter *from, const wt_sexpr **at) {
    const wt_sexpr *read = *at;
    *at = read->next;
    if (read->kind == QUOTE_MARK) {
        return convert_quoted(from, read, at);
    }
    rules_form *form = make_form(from, (rules_form_kind)read->kind, read->span);
    rules_form **tail = form ? &form->first : NULL;
    for (const wt_sexpr *item = read->first; form && item; tail = &(*tail)->next) {
        if (!(*tail = convert(from, &item))) {
            return NULL;
        }
        form->count++;
    }
    return form;
}

rules_form *wt_rules_read_file(wt_reporter *reporter, wt_region *region) {
    wt_sexpr_syntax syntax = {";", scan, look_for_slip, NULL};
    const wt_sexpr *file = wt_sexpr_read(reporter, &syntax, region);
    converter from = {reporter, region,
                      wt_excerpt_of(reporter->source, (wits_span){0, reporter->source->length})};
    return file ? convert(&from, &file) : NULL;
}

rules_form *wt_rules_read_excerpt(wt_excerpt text, wt_reporter *reporter, wt_region *region) {
    // With a line's end added, only a list that is never closed reaches the very end.
    wt_excerpt_builder builder = wt_excerpt_builder_make(region->allocator);
    wt_excerpt_add(&builder, text);
    wt_excerpt_add_for(&builder, "\n", 1, (wits_span){text.span.end, text.span.end});
    converter from = {reporter, region, wt_excerpt_take(&builder, 0, region)};
    wt_excerpt_builder_free(&builder);
    wt_excerpt_file shown;
    if (region->failed || !wt_excerpt_open(&shown, from.text, reporter, region)) {
        return NULL;
    }
    wt_sexpr_syntax syntax = {";", scan, look_for_slip, &shown};
    const wt_sexpr *file = wt_sexpr_read(&shown.reporter, &syntax, region);
    return file ? convert(&from, &file) : NULL;
}

void wt_rules_write_form(const rules_form *form, wt_buffer *out) {
    if (form->kind != RULES_FORM_LIST) {
        wt_buffer_add_string(out, form->text);
    } else if (form->count == 2 && rules_starts_with(form, "quote")) {
        wt_buffer_add_string(out, "'");
        wt_rules_write_form(form->first->next, out);
    } else {
        wt_buffer_add_string(out, "(");
        for (const rules_form *item = form->first; item; item = item->next) {
            wt_rules_write_form(item, out);
            wt_buffer_add_string(out, item->next ? " " : "");
        }
        wt_buffer_add_string(out, ")");
    }
}

void wt_rules_unquote(const rules_form *string, wt_buffer *out) {
    for (const char *at = string->text + 1; *at != '"'; at++) {
        at += *at == '\\';
        wt_buffer_add(out, at, 1);
    }
}
