// The fields of a rule network. Rules are edited as their lines are written, with their
// indentation.
#include "engines/rules/edit/networks.h"
#include "engines/rules/network.h"

// The next statement that gives a state a line, rather than only marks. `*is_code` stays set.
static const wt_statement *next_line(const wt_document *document, const wt_vertex *state,
                                     const wt_statement *after, bool *is_code) {
    const wt_label *line = state->lines;
    while (line && after && line->statement.begin <= after->span.begin) {
        line = line->next;
    }
    *is_code |= line && wt_excerpt_has_at(line->text, 0, "(");
    return line ? wt_statement_at(document, line->statement.begin) : NULL;
}

// With any blanks after the colon but the first.
static wits_span text_of(const wt_document *document, const wt_statement *line) {
    uint32_t begin = wt_skip_back(document, line->text.begin) + 1;
    return (wits_span){WT_MIN(begin, line->text.begin), line->text.end};
}

static void show_lines(wt_document *document, wt_item *item, const char *field, bool of_code) {
    wt_buffer text = wt_buffer_make(document->region.allocator);
    wits_span span = {0, 0};
    bool is_code = false;
    for (const wt_statement *line = NULL;
         (line = next_line(document, item->subject, line, &is_code)) != NULL;) {
        if (is_code == of_code) {
            wits_span part = text_of(document, line);
            span = (wits_span){text.size ? span.begin : part.begin, part.end};
            wt_buffer_printf(&text, "%s%s", text.size ? "\n" : "", wt_text_at(document, part));
        }
    }
    wt_show_field(document, item, field, wt_keep_buffer(document, &text), span);
}

void wt_show_state_text(wt_document *document, wt_item *item) {
    show_lines(document, item, "description", false);
    show_lines(document, item, "rule", true);
    show_lines(document, item, "conclusions", true);
}

// Cuts the next line that is not blank from the front of `*rest`. It is empty if there is none.
static const char *cut_line(wt_step *step, const char **rest) {
    while (**rest) {
        const char *line = *rest;
        size_t length = strcspn(line, "\n");
        *rest += length + (line[length] == '\n');
        while (length > 0 && wt_is_blank(line[length - 1])) {
            length--;
        }
        if (length) {
            return wt_escape_label(step, wt_format(step->document, "%.*s", (int)length, line));
        }
    }
    return "";
}

// The old lines are written over one by one, so that those that stay the same are not touched.
static void set_lines(wt_step *step, const wt_vertex *state, bool of_code) {
    wt_document *document = step->document;
    const char *rest = step->value;
    wt_spot spot = wt_spot_for_description(document, state);
    bool has_spot = false;
    bool is_code = false;
    if (rest[0] && (rest[0] == '(') != of_code) {
        wt_refuse(step, "bad-value", "%s",
                  of_code ? "this is written in round brackets, so it starts with '('"
                          : "a description cannot start with '(', as a rule does");
    }
    for (const wt_statement *line = NULL;
         (line = next_line(document, state, line, &is_code)) != NULL;) {
        if (is_code == of_code) {
            const char *text = cut_line(step, &rest);
            wt_put_in_label(step, text[0] ? text_of(document, line) : line->text, text);
            spot = wt_spot_after(document, line);
            has_spot = true;
        } else if (is_code && !has_spot) {
            spot = wt_spot_before(document, line);
            has_spot = true;
        }
    }
    for (const char *text; (text = cut_line(step, &rest))[0];) {
        wt_put_at(step, spot,
                  wt_format(document, "%s : %s", wt_written_name(document, state), text));
    }
    step->focus = step->item->part.id;
}

static void set_effect(wt_step *step, const wt_label *label, wits_span whole) {
    const wt_mark *old =
        step->kind->spelling ? wt_find_mark(label->marks, step->kind->spelling) : NULL;
    if (old && strcmp(step->value, "activate") == 0) {
        wt_remove_mark(step, old);
    } else if (old) {
        wt_splice(step, old->name.span, step->value);
    } else {
        wt_put_in_label(step, wt_point(wt_head_end(step->document, label, whole)),
                        wt_format(step->document, "<<%s>>", step->value));
    }
}

static void set_on_arrow(wt_step *step, const wt_arrow *arrow) {
    const wt_label *label = &arrow->label;
    wits_span whole = wt_statement_at(step->document, label->statement.begin)->text;
    wt_excerpt condition = wt_rules_condition_on(arrow);
    if (wt_is_setting(step, "effect")) {
        set_effect(step, label, whole);
    } else if (wt_is_setting(step, "weight")) {
        wt_set_label_mark(step, label, whole);
    } else if (condition.text && !label->guard.text) {
        wt_put_in_label(step, condition.span, wt_escape_label(step, step->value));
    } else {
        wt_set_guard(step, label->guard, wt_head_end(step->document, label, whole));
    }
}

void wt_set_in_network(wt_step *step) {
    const wt_vertex *vertex = step->item->subject;
    if (step->kind->is_arrow) {
        set_on_arrow(step, step->item->subject);
    } else if (!vertex->parent) {
        wt_set_chart_name(step);
    } else if (wt_is_setting(step, "name")) {
        wt_set_state_name(step);
    } else if (wt_is_setting(step, "title")) {
        wt_set_state_title(step);
    } else if (step->field->spelling) {
        wt_set_vertex_mark(step, vertex);
    } else {
        set_lines(step, vertex, !wt_is_setting(step, "description"));
    }
}
