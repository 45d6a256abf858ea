// The elements of an SCXML file as parts. Those of no kind here are left alone.
#include "engines/chart/edit/scxml_parts.h"

static bool is_kind(const wt_item *item, const char *kind) {
    return strcmp(item->part.kind, kind) == 0;
}

static bool is_state_kind(const wt_kind *kind) {
    static const char *const elements[] = {"state", "parallel", "final", "history", NULL};
    return wt_is_among(elements, kind->spelling);
}

bool wt_scxml_is_state(const wt_item *item) {
    return is_state_kind(item->kind);
}

const wt_xml_attribute *wt_scxml_find(wt_document *document, const wt_xml_element *element,
                                      const char *spelling) {
    const char *colon = strchr(spelling, ':');
    const char *name = colon ? colon + 1 : spelling;
    const char *equals = strchr(name, '=');
    name = equals ? wt_format(document, "%.*s", (int)(equals - name), name) : name;
    const wt_xml_attribute *found =
        wt_xml_attribute_of(element, colon ? WT_CHART_NAMESPACE : "", name);
    return found && (!equals || strcmp(found->value.text, equals + 1) == 0) ? found : NULL;
}

static const wt_kind *kind_of(wt_document *document, const wt_xml_element *element) {
    if (wt_scxml_is(element, "transition") && !wt_xml_attribute_of(element, "", "target")) {
        return wt_scxml_kind_named("reaction");
    }
    for (const wt_kind *kind = wt_scxml_language.kinds; kind->name; kind++) {
        if (wt_scxml_is(element, kind->spelling)) {
            const char *mark = wt_scxml_form_of(kind)->mark;
            if (!mark || wt_scxml_find(document, element, mark)) {
                return kind;
            }
        }
    }
    return NULL;
}

static const char *text_in(wt_document *document, const wt_xml_element *element) {
    return wt_excerpt_keep(&document->region, wt_excerpt_trim(element->text)).text;
}

static void show_field(wt_document *document, wt_item *item, const wt_field_def *def) {
    const wt_xml_element *element = item->subject;
    const wt_xml_element *only = element->first;
    if (strcmp(def->spelling, WT_SCXML_TEXT) == 0) {
        wt_show_field(document, item, def->name, text_in(document, element), element->inner);
    } else if (strcmp(def->spelling, WT_SCXML_SCRIPT) != 0) {
        const wt_xml_attribute *attribute = wt_scxml_find(document, element, def->spelling);
        const char *value = !attribute                   ? ""
                            : strchr(def->spelling, '=') ? "true"
                                                         : attribute->value.text;
        wt_show_field(document, item, def->name, value,
                      attribute ? attribute->value.span : (wits_span){0, 0});
    } else if (!only) {
        wt_show_field(document, item, def->name, "", (wits_span){0, 0});
    } else if (!only->next && wt_scxml_is(only, "script") && !only->attributes) {
        wt_show_field(document, item, def->name, text_in(document, only), only->inner);
    }
}

// A state's title or name. For any other, the fields that it has.
static const char *label_of(wt_document *document, const wt_item *item) {
    const char *label = "";
    for (uint32_t i = 0; i < item->part.field_count; i++) {
        const wits_part_field *field = &item->part.fields[i];
        bool is_flag = strcmp(field->type, "flag") == 0;
        if (!field->value[0] || (item->kind->is_arrow && strcmp(field->name, "target") == 0)) {
            continue;
        }
        if (wt_scxml_is_state(item)) {
            label = is_flag ? label : field->value;
        } else {
            bool is_guard = strcmp(field->name, "guard") == 0;
            bool is_effect = strcmp(field->name, "action") == 0 && label[0];
            bool is_delay = strcmp(field->name, "after") == 0;
            label = wt_format(document, "%s%s%s%s%s", label, label[0] ? " " : "",
                              is_guard    ? "["
                              : is_delay  ? "after "
                              : is_effect ? "/ "
                                          : "",
                              is_flag ? field->name : field->value, is_guard ? "]" : "");
        }
    }
    return label[0] || item->kind->is_arrow ? label : item->part.kind;
}

static const char *name_of(wt_document *document, const wt_kind *kind,
                           const wt_xml_element *element) {
    const char *id = wt_xml_value(element, "id").text;
    if (is_state_kind(kind) || !element->parent) {
        return id && element->parent ? id : kind->name;
    }
    return kind->is_arrow ? wt_format(document, "->%s", wt_xml_value(element, "target").text)
                          : wt_format(document, "(%s)", kind->name);
}

static void offer(wt_document *document, wt_item *item) {
    wits_part *part = &item->part;
    bool is_start = is_kind(item, "initial");
    bool is_source = is_start || (wt_scxml_is_state(item) && !is_kind(item, "final"));
    part->into = wt_words(document, wt_scxml_form_of(item->kind)->holds);
    part->arrows = wt_words(document, is_source ? "transition" : "");
    part->is_target = wt_scxml_is_state(item);
    part->is_removable = item->parent && !part->is_implied;
    part->is_movable = item->parent && !is_start && !is_kind(item->parent, "initial");
    if (!part->is_movable) {
        return;
    }
    if (strcmp(item->kind->spelling, "transition") == 0) {
        part->beside = wt_words(document, "transition reaction");
    } else if (is_kind(item, "data")) {
        part->beside = wt_words(document, "data");
    } else {
        // All that its parent holds, but what is not written as a plain child.
        const char *kinds = "";
        for (const char *const *kind = item->parent->part.into; *kind; kind++) {
            if (strcmp(*kind, "initial") != 0 && strcmp(*kind, "data") != 0) {
                kinds = wt_format(document, "%s %s", kinds, *kind);
            }
        }
        part->beside = wt_words(document, kinds);
    }
}

// A state that holds states has a start, even if it only goes by their order.
static void add_start(wt_document *document, const wt_item *state) {
    const wt_xml_element *element = state->subject;
    const wt_xml_attribute *written = wt_xml_attribute_of(element, "", "initial");
    bool has_states = !element->parent || written;
    for (const wt_xml_element *child = element->first; child; child = child->next) {
        const wt_kind *kind = kind_of(document, child);
        has_states |= kind && is_state_kind(kind);
        if (wt_scxml_is(child, "initial")) {
            return;
        }
    }
    if (!has_states || !wt_is_among(state->part.into, "initial")) {
        return;
    }
    wits_span span = written ? written->value.span : (wits_span){0, 0};
    wt_item *start =
        wt_add_item(document, state, wt_scxml_kind_named("initial"), "(initial)", "initial", span);
    start->part.is_implied = !written;
    offer(document, start);
    if (written) {
        wt_item *arrow = wt_add_item(document, start, wt_scxml_kind_named("transition"),
                                     wt_format(document, "->%s", written->value.text), "", span);
        arrow->part.is_removable = true;
    }
}

static void add_element(wt_document *document, const wt_item *parent,
                        const wt_xml_element *element) {
    const wt_kind *kind = kind_of(document, element);
    if (kind && (!parent || kind != wt_scxml_language.kinds)) {
        wt_item *item = wt_add_item(document, parent, kind, name_of(document, kind, element), "",
                                    element->span);
        item->subject = element;
        for (const wt_field_def *def = kind->fields; def && def->name; def++) {
            show_field(document, item, def);
        }
        item->part.label = label_of(document, item);
        offer(document, item);
        add_start(document, item);
        parent = item;
    } else if (!wt_scxml_is(element, "datamodel")) {
        return;
    }
    // What is in <data> is its value.
    for (const wt_xml_element *child = wt_scxml_is(element, "data") ? NULL : element->first;
         child && !document->region.failed; child = child->next) {
        add_element(document, parent, child);
    }
}

const wt_xml_attribute *wt_scxml_targets(const wt_item *arrow, const wt_xml_element **element) {
    *element = arrow->subject ? arrow->subject : arrow->parent->parent->subject;
    return wt_xml_attribute_of(*element, "", arrow->subject ? "target" : "initial");
}

static void find_targets(wt_document *document) {
    wt_region *region = &document->region;
    wt_names states = {0};
    for (uint32_t i = document->items.count; i-- > 0;) {
        const wt_item *item = document->items.items[i];
        wt_excerpt id =
            wt_scxml_is_state(item) ? wt_xml_value(item->subject, "id") : (wt_excerpt){0};
        region->failed |=
            id.text && !wt_names_put(&states, region->allocator, id.text, id.length, i);
    }
    for (uint32_t i = 0; i < document->items.count; i++) {
        wt_item *item = document->items.items[i];
        const wt_xml_element *element = NULL;
        const wt_xml_attribute *targets =
            item->kind->is_arrow ? wt_scxml_targets(item, &element) : NULL;
        for (const char *const *name = wt_words(document, targets ? targets->value.text : "");
             *name; name++) {
            uint32_t target = wt_names_find(&states, *name, strlen(*name));
            if (target != WITS_NONE) {
                wt_add_target(document, item, document->items.items[target]);
            }
        }
    }
    wt_names_free(&states, region->allocator);
}

void wt_scxml_outline(wt_document *document) {
    const wt_xml_element *root = wt_xml_read(&document->reporter, &document->region);
    document->dialect = "scxml";
    document->tree = root;
    if (root && wt_scxml_is(root, "scxml")) {
        wt_xml_find_prose(document, root);
        add_element(document, NULL, root);
    }
    if (!document->region.failed) {
        find_targets(document);
    }
}
