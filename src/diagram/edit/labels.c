// Splices within labels, descriptions and titles.
#include "diagram/edit/drawing.h"

const char *wt_escape_label(wt_step *step, const char *text) {
    wt_buffer out = wt_buffer_make(step->document->region.allocator);
    for (; *text; text++) {
        wt_buffer_add(&out, *text == '\n' ? "\\n" : text, 1 + (*text == '\n'));
        if (text[0] == '\\' && !text[1 + strspn(text + 1, " \t")]) {
            wt_refuse(step, "bad-value", "a line cannot end in a backslash");
        }
    }
    return wt_keep_buffer(step->document, &out);
}

// Takes the blanks on one side too, or the colon or the line if nothing else is left.
static void take_from_label(wt_step *step, const wt_statement *statement, wits_span span) {
    wt_document *document = step->document;
    wits_span label = statement->text;
    if (wt_span_holds(span, label) &&
        (statement->kind == WT_STATEMENT_DESCRIPTION || statement->kind == WT_STATEMENT_TITLE)) {
        wt_remove(step, statement->span);
        wt_keep_states(step, NULL);
    } else if (wt_span_holds(span, label) && !wt_span_is_empty(label)) {
        uint32_t colon = wt_skip_back(document, label.begin) - 1;
        wt_splice(step, (wits_span){wt_skip_back(document, colon), label.end}, "");
    } else if (span.begin == label.begin) {
        wt_splice(step, (wits_span){span.begin, wt_skip_ahead(document, span.end)}, "");
    } else {
        wt_splice(step, (wits_span){wt_skip_back(document, span.begin), span.end}, "");
    }
}

void wt_put_in_label(wt_step *step, wits_span span, const char *text) {
    wt_document *document = step->document;
    const char *source = document->source.text;
    const wt_statement *statement = wt_statement_at(document, span.begin);
    if (!statement) {
        wt_refuse(step, "edit-as-text", "this is on the line of @startuml; edit it as text");
    } else if (!text[0]) {
        take_from_label(step, statement, span);
    } else if (!wt_span_is_empty(span)) {
        wt_splice(step, span, text);
    } else if (wt_span_is_empty(statement->text)) {
        bool has_colon = source[span.begin - 1] == ':';
        wt_insert(step, span.begin, wt_format(document, "%s %s", has_colon ? "" : " :", text));
    } else {
        bool is_first = span.begin == statement->text.begin;
        wt_insert(step, span.begin,
                  wt_format(document, "%s%s%s", is_first ? "" : " ", text, is_first ? " " : ""));
    }
}

uint32_t wt_head_end(const wt_document *document, const wt_label *label, wits_span whole) {
    const char *text = document->source.text;
    uint32_t at = whole.end;
    if (label->effect.text) {
        at = WT_MIN(label->effect.span.begin, whole.end);
        while (at > whole.begin && text[--at] != '/') {
        }
    }
    // A line break before the slash stays with it.
    at = WT_MAX(wt_skip_back(document, at), whole.begin);
    return at >= whole.begin + 2 && memcmp(text + at - 2, "\\n", 2) == 0 ? at - 2 : at;
}

void wt_set_guard(wt_step *step, wt_excerpt guard, uint32_t at) {
    const char *text = step->document->source.text;
    const char *value = wt_escape_label(step, step->value);
    wits_span span = wt_point(at);
    if (guard.text) {
        span = guard.span;
        while (span.begin > 0 && text[--span.begin] != '[') {
        }
        span.end += (uint32_t)strcspn(text + span.end, "]");
        span.end += text[span.end] == ']';
    }
    wt_put_in_label(step, span, value[0] ? wt_format(step->document, "[%s]", value) : "");
}

static bool is_flag(const wt_step *step) {
    return strcmp(step->field->type, "flag") == 0;
}

const char *wt_written_mark(wt_step *step, const char *name) {
    return is_flag(step)
               ? wt_format(step->document, "<<%s>>", name)
               : wt_format(step->document, "{%s=%s}", name, wt_escape_label(step, step->value));
}

void wt_remove_mark(wt_step *step, const wt_mark *mark) {
    const wt_document *document = step->document;
    const char *text = document->source.text;
    wits_span span = mark->span;
    uint32_t before = wt_skip_back(document, span.begin) - 1;
    uint32_t after = wt_skip_ahead(document, span.end);
    bool is_in_braces = text[span.begin] != '<' && text[span.begin] != '\xC2';
    if (is_in_braces && text[after] == ',') {
        wt_splice(step, (wits_span){span.begin, wt_skip_ahead(document, after + 1)}, "");
    } else if (is_in_braces && text[before] == ',') {
        wt_splice(step, (wits_span){before, span.end}, "");
    } else {
        wt_put_in_label(step, is_in_braces ? (wits_span){before, after + 1} : span, "");
    }
}

void wt_change_mark(wt_step *step, const wt_mark *mark) {
    if (step->value[0]) {
        wt_splice(step, mark->value.span, wt_escape_label(step, step->value));
    } else {
        wt_remove_mark(step, mark);
    }
}

static const wt_mark *mark_of_field(const wt_step *step, const wt_mark *marks) {
    return (is_flag(step) ? wt_find_mark : wt_find_tag)(marks, step->field->spelling);
}

// PlantUML shows one stereotype in a declaration, so any other goes on a line of its own.
void wt_set_vertex_mark(wt_step *step, const wt_vertex *vertex) {
    const wt_mark *mark = mark_of_field(step, vertex->marks);
    const char *text = wt_written_mark(step, step->field->spelling);
    const wt_statement *home = wt_home_of(step->document, vertex);
    step->focus = step->item->part.id;
    if (mark) {
        wt_change_mark(step, mark);
    } else if (is_flag(step) && !vertex->marks && vertex->declared &&
               vertex->mentions->span.end == home->span.end) {
        wt_insert(step, home->span.end, wt_format(step->document, " %s", text));
    } else {
        wt_describe_state(step, vertex, text);
    }
}

void wt_set_label_mark(wt_step *step, const wt_label *label, wits_span whole) {
    const wt_mark *mark = mark_of_field(step, label->marks);
    if (mark) {
        wt_change_mark(step, mark);
    } else {
        wt_put_in_label(step, wt_point(wt_head_end(step->document, label, whole)),
                        wt_written_mark(step, step->field->spelling));
    }
}

static const wt_statement *title_of(const wt_document *document, const wt_vertex *chart) {
    const wt_statement *title = NULL;
    for (const wt_statement *at = wt_diagram_of(document)->statements; at; at = at->next) {
        title = at->kind == WT_STATEMENT_TITLE && at->scope == chart ? at : title;
    }
    return title;
}

void wt_add_to_title(wt_step *step, const wt_vertex *chart, const char *text) {
    wt_document *document = step->document;
    const wt_statement *title = title_of(document, chart);
    uint32_t opening = chart->inner.begin;
    if (title && strpbrk(wt_text_at(document, title->text), "/([{<\"'")) {
        // Marks count only before a slash, and outside brackets and quotes.
        wt_insert(step, title->text.begin, wt_format(document, "%s ", text));
    } else if (title) {
        wt_insert(step, title->span.end, wt_format(document, " %s", text));
    } else {
        wt_put_lines(step, opening ? wt_line_end(document, opening) + 1 : 0, "",
                     wt_format(document, "title %s", text));
    }
}

void wt_set_chart_name(wt_step *step) {
    const wt_vertex *chart = step->item->subject;
    const wt_statement *title = title_of(step->document, chart);
    const char *name = wt_escape_label(step, step->value);
    if (chart->title.length) {
        wt_put_in_label(step, chart->title.span, name);
    } else if (title) {
        wt_put_in_label(step, wt_point(title->text.begin), name);
    } else {
        wt_add_to_title(step, chart, name);
    }
    step->focus = chart == wt_diagram_main_chart(wt_diagram_of(step->document))
                      ? step->item->part.id
                      : wt_format(step->document, "(%s)", step->value);
}

void wt_add_parameter(wt_step *step) {
    wt_document *document = step->document;
    const wt_vertex *chart = step->anchor->subject;
    const char *tag = wt_format(document, WT_FOCUS "%s=0", wt_fresh_name(document, "parameter"));
    const wt_mark *last = NULL;
    for (const wt_mark *mark = chart->marks; mark; mark = mark->next) {
        last = mark->value.text ? mark : last;
    }
    if (last) {
        wt_insert(step, last->span.end, wt_format(document, ", %s", tag));
    } else {
        wt_add_to_title(step, chart, wt_format(document, "{%s}", tag));
    }
}

void wt_set_parameter(wt_step *step) {
    const wt_mark *mark = step->item->subject;
    if (wt_is_setting(step, "name")) {
        wt_splice(step, mark->name.span, wt_escape_label(step, step->value));
    } else {
        wt_change_mark(step, mark);
    }
}
