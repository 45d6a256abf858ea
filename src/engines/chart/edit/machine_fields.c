// The fields of a drawn machine: mostly the parts of `event [guard] probability / action`.
#include "engines/chart/edit/machines.h"
#include "engines/chart/lowering.h"

static const wt_mark *probability_tag(const wt_label *label) {
    const wt_mark *tag = wt_find_tag(label->marks, "p");
    return tag ? tag : wt_find_tag(label->marks, "probability");
}

void wt_show_label(wt_document *document, wt_item *item, const wt_label *label) {
    wt_label parts = *label;
    wt_excerpt probability = wt_cut_probability(&parts);
    const wt_mark *tag = probability_tag(label);
    wt_show_excerpt(document, item, "text", label->text);
    wt_show_excerpt(document, item, "event", parts.trigger);
    wt_show_excerpt(document, item, "guard", parts.guard);
    wt_show_excerpt(document, item, "probability", tag ? tag->value : probability);
    wt_show_excerpt(document, item, "action", label->effect);
    wt_show_flag(document, item, "learned", wt_find_mark(label->marks, "learned"));
    wt_show_tag(document, item, "context", wt_find_tag(label->marks, "context"));
    wt_show_tag(document, item, "rate", wt_find_tag(label->marks, "rate"));
    wt_show_flag(document, item, "local", wt_find_mark(label->marks, "local"));
}

wits_span wt_span_of_line(wt_document *document, const wt_label *line) {
    const wt_statement *statement = wt_statement_at(document, line->text.span.begin);
    bool is_all = statement && !strstr(wt_text_at(document, statement->text), "\\n");
    return is_all && line->marks ? statement->text : line->text.span;
}

// A bare number would be taken for an event, so what is not plainly a chance becomes a tag.
static void set_probability(wt_step *step, const wt_label *label, wits_span whole) {
    wt_label parts = *label;
    wt_excerpt old = wt_cut_probability(&parts);
    uint32_t length = (uint32_t)strlen(step->value);
    wt_label typed = {.trigger = {.text = step->value, .length = length}};
    bool is_plain = wt_cut_probability(&typed).length == length;
    const wt_mark *tag = probability_tag(label);
    if (step->value[strspn(step->value, "0123456789.%/ ")]) {
        wt_refuse(step, "bad-value", "a probability is a number, such as 30%%, 0.3 or 1/3");
    } else if (tag) {
        wt_change_mark(step, tag);
    } else {
        wt_put_in_label(step,
                        old.length ? old.span : wt_point(wt_head_end(step->document, label, whole)),
                        is_plain ? step->value : wt_written_mark(step, "p"));
    }
}

static void set_action(wt_step *step, const wt_label *label, wits_span whole) {
    wt_document *document = step->document;
    const char *action = wt_escape_label(step, step->value);
    if (label->effect.length && action[0]) {
        wt_put_in_label(step, label->effect.span, action);
        return;
    }
    uint32_t slash =
        WT_MIN(wt_skip_ahead(document, wt_head_end(document, label, whole)), whole.end);
    wt_put_in_label(step, (wits_span){slash, whole.end},
                    action[0] ? wt_format(document, "/ %s", action) : "");
}

static void set_in_label(wt_step *step, const wt_label *label, wits_span whole) {
    wt_label parts = *label;
    wt_cut_probability(&parts);
    wits_span event = parts.trigger.length ? parts.trigger.span : wt_point(whole.begin);
    if (wt_is_setting(step, "text")) {
        wt_put_in_label(step, label->text.span, wt_escape_label(step, step->value));
    } else if (wt_is_setting(step, "event")) {
        wt_put_in_label(step, event, wt_escape_label(step, step->value));
    } else if (wt_is_setting(step, "guard")) {
        wt_set_guard(step, parts.guard, event.end);
    } else if (wt_is_setting(step, "probability")) {
        set_probability(step, label, whole);
    } else if (wt_is_setting(step, "action")) {
        set_action(step, label, whole);
    } else {
        wt_set_label_mark(step, label, whole);
    }
}

static const wt_item *chart_of(const wt_item *item) {
    return item->parent ? chart_of(item->parent) : item;
}

static void rename_data(wt_step *step) {
    wt_document *document = step->document;
    const char *old = wt_find_field(step->item, "name")->value;
    for (uint32_t i = 0; i < document->items.count; i++) {
        const wt_item *item = document->items.items[i];
        for (uint32_t n = 0; chart_of(item) == step->item->parent && n < item->part.field_count;
             n++) {
            const wits_part_field *field = &item->part.fields[n];
            wits_span code = field->span;
            // Events have names of their own, but a delay is an expression.
            if (strcmp(field->name, "event") == 0) {
                code.begin += (uint32_t)strcspn(wt_text_at(document, code), "(");
            }
            if (strcmp(field->type, "code") == 0 || strcmp(field->type, "action") == 0) {
                wt_rename_data_in_code(step, code, old);
            }
        }
    }
}

static void set_on_vertex(wt_step *step, const wt_vertex *vertex) {
    if (!vertex->parent) {
        wt_set_chart_name(step);
    } else if (wt_is_setting(step, "title")) {
        wt_set_state_title(step);
    } else if (!wt_is_setting(step, "name")) {
        wt_set_vertex_mark(step, vertex);
    } else {
        wt_set_state_name(step);
        for (const wt_statement *at = wt_diagram_of(step->document)->statements; at;
             at = at->next) {
            if (at->scope && wt_chart_of(at->scope) == wt_chart_of(vertex)) {
                wt_rename_state_in_code(step, at->text, vertex->name.text);
            }
        }
    }
}

void wt_set_in_machine(wt_step *step) {
    wt_machine_part part = wt_machine_part_of(step->kind);
    const void *subject = step->item->subject;
    if (part < WT_MACHINE_DATA) {
        set_in_label(step, subject, wt_span_of_line(step->document, subject));
    } else if (part == WT_MACHINE_DATA) {
        wt_set_parameter(step);
        if (wt_is_setting(step, "name") && wt_check_data_name(step)) {
            rename_data(step);
        }
    } else if (part == WT_MACHINE_TRANSITION) {
        set_in_label(step, &((const wt_arrow *)subject)->label,
                     wt_statement_at(step->document, step->item->part.span.begin)->text);
    } else {
        set_on_vertex(step, subject);
    }
}
