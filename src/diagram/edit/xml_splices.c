#include "diagram/edit/xml_splices.h"

void wt_xml_find_prose(wt_document *document, const wt_xml_element *root) {
    const char *text = document->source.text;
    for (const char *at = text; at && (at = strstr(at, "<!")) != NULL;) {
        bool is_comment = strncmp(at, "<!--", 4) == 0;
        const char *end = is_comment                     ? strstr(at + 4, "-->")
                          : !strncmp(at, "<![CDATA[", 9) ? strstr(at, "]]>")
                                                         : at + 1;
        if (is_comment && end) {
            wt_add_prose(document, (wits_span){(uint32_t)(at - text), (uint32_t)(end + 3 - text)},
                         true);
        }
        at = end;
    }
    for (const wt_xml_element *at = root; at; at = wt_xml_following(at, root)) {
        if (at->text.length) {
            wt_add_prose(document, at->inner, false);
        }
    }
}

const char *wt_xml_content(wt_document *document, const char *text) {
    wt_buffer out = wt_buffer_make(document->region.allocator);
    while (*text) {
        size_t length = strcspn(text, "\n\t\"");
        wt_xml_write_text(wt_buffer_sink(&out), text, length);
        text += length;
        if (*text) {
            wt_buffer_add(&out, *text == '\n' ? WT_RAW_BREAK : text, 1);
            text++;
        }
    }
    return wt_keep_buffer(document, &out);
}

static const char *escaped_value(wt_document *document, const char *text, char quote) {
    wt_buffer out = wt_buffer_make(document->region.allocator);
    for (; *text; text++) {
        if (*text == '\'' && quote == '\'') {
            wt_buffer_add_string(&out, "&apos;");
        } else if (*text == '>' || (*text == '"' && quote == '\'')) {
            wt_buffer_add(&out, text, 1);
        } else {
            wt_xml_write_text(wt_buffer_sink(&out), text, 1);
        }
    }
    return wt_keep_buffer(document, &out);
}

static bool closes_itself(const wt_xml_element *element) {
    return element->start_tag.end == element->span.end;
}

// Just past the last attribute, or the name.
static uint32_t end_of_attributes(const wt_document *document, const wt_xml_element *element) {
    return wt_skip_back(document, element->start_tag.end - 1 - closes_itself(element));
}

void wt_xml_set_attribute(wt_step *step, const wt_xml_element *element, const wt_xml_attribute *old,
                          const char *name, const char *value) {
    wt_document *document = step->document;
    const wt_xml_attribute *model = old ? old : element->attributes;
    char quote = (char)(model && document->source.text[model->span.end - 1] == '\'' ? '\'' : '"');
    const char *text = escaped_value(document, value, quote);
    if (old && value[0]) {
        wt_splice(step, old->value.span, text);
    } else if (old) {
        wt_splice(step, (wits_span){wt_skip_back(document, old->span.begin), old->span.end}, "");
    } else if (value[0]) {
        wt_insert(step, end_of_attributes(document, element),
                  wt_format(document, " %s=%c%s%c", name, quote, text, quote));
    }
}

void wt_xml_set_inner(wt_step *step, const wt_xml_element *element, const char *markup) {
    wt_document *document = step->document;
    if (closes_itself(element)) {
        wt_splice(
            step, (wits_span){end_of_attributes(document, element), element->span.end},
            wt_format(document, ">%s</%s>", markup, wt_text_at(document, element->name_span)));
    } else {
        wt_replace(step, element->inner, markup);
    }
}

void wt_xml_append(wt_step *step, const wt_xml_element *parent, const char *markup) {
    wt_document *document = step->document;
    const wt_xml_element *last = parent->first;
    while (last && last->next) {
        last = last->next;
    }
    if (last) {
        wt_put_beside(step, last->span, true, WT_LIKE_NEIGHBOUR, markup);
        return;
    }
    const char *indent = wt_indent_at(document, parent->span.begin);
    size_t length = strlen(markup);
    markup = wt_format(document, "\n%.*s", (int)length - (markup[length - 1] == '\n'), markup);
    markup = wt_format(document, "%s\n%s",
                       wt_indented(document, markup,
                                   wt_format(document, "%s%s", indent, wt_indent_unit(document))),
                       indent);
    if (closes_itself(parent)) {
        wt_xml_set_inner(step, parent, markup);
    } else {
        wt_splice(step, (wits_span){wt_skip_back(document, parent->inner.end), parent->inner.end},
                  markup);
    }
}

void wt_xml_remove(wt_step *step, const wt_xml_element *element) {
    const wt_document *document = step->document;
    const wt_xml_element *parent = element->parent;
    wits_span rest = {end_of_attributes(document, parent), parent->span.end};
    bool is_all = wt_skip_back(document, element->span.begin) == parent->inner.begin &&
                  wt_skip_ahead(document, element->span.end) == parent->inner.end;
    for (uint32_t i = 0; i < document->prose.count; i++) {
        wt_prose prose = document->prose.items[i];
        is_all &= !(prose.is_comment && wt_span_holds(rest, prose.span));
    }
    if (is_all && parent->parent) {
        wt_splice(step, rest, "/>");
    } else {
        wt_remove(step, element->span);
    }
}

const char *wt_xml_declared_prefix(wt_document *document, const wt_xml_element *element,
                                   const char *space) {
    const char *at = wt_text_at(document, element->start_tag);
    while ((at = strstr(at, "xmlns:")) != NULL) {
        at += strlen("xmlns:");
        const char *value = at + strcspn(at, "\"'");
        if (*value && strncmp(value + 1, space, strlen(space)) == 0 &&
            value[1 + strlen(space)] == *value) {
            return wt_format(document, "%.*s:", (int)strcspn(at, "= \t\n"), at);
        }
    }
    return NULL;
}

const char *wt_xml_own_prefix(wt_document *document, const wt_xml_element *element) {
    wits_span name = element->name_span;
    return wt_text_at(document,
                      (wits_span){name.begin, name.end - (uint32_t)strlen(element->name)});
}
