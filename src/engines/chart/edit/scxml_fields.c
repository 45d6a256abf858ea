// Setting the fields of SCXML's elements.
#include "engines/chart/edit/machines.h"
#include "engines/chart/edit/scxml_parts.h"

const char *wt_scxml_spell(wt_step *step, const char *text) {
    wt_document *document = step->document;
    const char *mark = strstr(text, "wits:");
    const char *prefix =
        mark ? wt_xml_declared_prefix(document, document->tree, WT_CHART_NAMESPACE) : NULL;
    if (mark && !prefix && !step->again) {
        wt_xml_set_attribute(step, document->tree, NULL, "xmlns:wits", WT_CHART_NAMESPACE);
        step->again = true;
    }
    return prefix ? wt_format(document, "%.*s%s%s", (int)(mark - text), text, prefix,
                              wt_scxml_spell(step, mark + strlen("wits:")))
                  : text;
}

const char *wt_scxml_tag(wt_step *step, const char *name) {
    wt_document *document = step->document;
    return strchr(name, ':')
               ? wt_scxml_spell(step, name)
               : wt_format(document, "%s%s", wt_xml_own_prefix(document, document->tree), name);
}

static void set_script(wt_step *step, const wt_xml_element *element) {
    wt_document *document = step->document;
    const char *code = wt_xml_content(document, step->value);
    const char *tag = wt_scxml_tag(step, "script");
    step->reshapes = true;
    if (!element->first) {
        wt_xml_set_inner(step, element, wt_format(document, "<%s>%s</%s>", tag, code, tag));
    } else if (code[0]) {
        wt_xml_set_inner(step, element->first, code);
    } else {
        wt_xml_remove(step, element->first);
    }
}

static void retarget(wt_step *step, const wt_item *arrow, const char *old) {
    const wt_xml_element *element = NULL;
    const wt_xml_attribute *targets = wt_scxml_targets(arrow, &element);
    const char *const *names = wt_words(step->document, targets->value.text);
    const char *list = "";
    for (const char *const *name = names; *name; name++) {
        list = wt_format(step->document, "%s%s%s", list, list[0] ? " " : "",
                         strcmp(*name, old) == 0 ? step->value : *name);
    }
    if (wt_is_among(names, old)) {
        wt_xml_set_attribute(step, element, targets, NULL, list);
    }
}

static void rename_state(wt_step *step) {
    wt_document *document = step->document;
    const char *old = wt_find_field(step->item, "name")->value;
    if (strpbrk(step->value, " \t\n<>&\"'/~")) {
        wt_refuse(step, "bad-name", "a state's name is one plain word; put more in its title");
    }
    for (uint32_t i = 0; i < document->items.count; i++) {
        const wt_item *item = document->items.items[i];
        if (wt_scxml_is_state(item) && !strcmp(wt_find_field(item, "name")->value, step->value)) {
            wt_refuse(step, "repeated-name", "another state is already called '%s'", step->value);
        }
        if (item->kind->is_arrow && old[0]) {
            retarget(step, item, old);
        }
        for (uint32_t n = 0; old[0] && n < item->part.field_count; n++) {
            // An action is the code of a script, which is a part of its own.
            const wits_part_field *field = &item->part.fields[n];
            if (strcmp(field->type, "code") == 0 || strcmp(field->type, "lines") == 0) {
                wt_rename_state_in_code(step, field->span, old);
            }
        }
    }
}

static bool holds_code(const wt_xml_attribute *attribute) {
    static const char *const names[] = {"cond",  "location", "idlocation", "namelist",
                                        "array", "item",     "index",      "action",
                                        "until", "context",  NULL};
    return strstr(attribute->name, "expr") || wt_is_among(names, attribute->name);
}

static void rename_data_within(wt_step *step, const wt_xml_element *element, const char *old) {
    for (const wt_xml_attribute *at = element->attributes; at; at = at->next) {
        if (holds_code(at)) {
            wt_rename_data_in_code(step, at->value.span, old);
        }
    }
    if (wt_scxml_is(element, "script")) {
        wt_rename_data_in_code(step, element->inner, old);
    }
    // A machine that is written within an invoke has data of its own.
    for (const wt_xml_element *child = element->first; child; child = child->next) {
        if (!wt_scxml_is(child, "scxml")) {
            rename_data_within(step, child, old);
        }
    }
}

static void set_attribute(wt_step *step, const wt_xml_element *element, const char *spelling) {
    wt_document *document = step->document;
    const char *equals = strchr(spelling, '=');
    const char *name =
        equals ? wt_format(document, "%.*s", (int)(equals - spelling), spelling) : spelling;
    const wt_xml_attribute *old = wt_scxml_find(document, element, name);
    name = old ? name : wt_scxml_spell(step, name);
    if (!step->again) {
        wt_xml_set_attribute(step, element, old, name,
                             equals && step->value[0] ? equals + 1 : step->value);
    }
}

// A wait is for one thing, so giving it another takes the first away.
static void clear_others(wt_step *step, const wt_xml_element *element) {
    for (const wt_field_def *def = step->kind->fields; def->name; def++) {
        const wt_xml_attribute *old = wt_scxml_find(step->document, element, def->spelling);
        if (old && def != step->field) {
            wt_xml_set_attribute(step, element, old, NULL, "");
        }
    }
}

void wt_scxml_set(wt_step *step) {
    const wt_xml_element *element = step->item->subject;
    const char *spelling = step->field->spelling;
    if (strcmp(spelling, WT_SCXML_TEXT) == 0) {
        wt_xml_set_inner(step, element, wt_xml_content(step->document, step->value));
    } else if (strcmp(spelling, WT_SCXML_SCRIPT) == 0) {
        set_script(step, element);
    } else {
        set_attribute(step, element, spelling);
    }
    if (wt_scxml_is_state(step->item) && wt_is_setting(step, "name")) {
        rename_state(step);
    } else if (wt_scxml_is(element, "data") && wt_is_setting(step, "name")) {
        if (wt_check_data_name(step)) {
            rename_data_within(step, step->document->tree,
                               wt_find_field(step->item, "name")->value);
        }
    } else if (wt_scxml_is(element, "wits:wait") && step->value[0]) {
        clear_others(step, element);
    }
}
