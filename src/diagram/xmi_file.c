#include "diagram/xmi_file.h"

#include "base/text.h"

static bool index_objects(wt_xmi_file *file, wt_reporter *reporter) {
    const wits_allocator *allocator = file->region->allocator;
    for (const wt_xml_element *at = file->root; at; at = wt_xml_following(at, file->root)) {
        wt_excerpt id = wt_xml_value(at, "xmi.id");
        if (!id.length) {
            continue;
        }
        if (wt_names_find(&file->ids, id.text, id.length) != WITS_NONE) {
            wt_error(reporter, id.span, "duplicate-id", "another element has the xmi.id '%.*s'",
                     WT_EXCERPT_ARGS(id));
            return false;
        }
        wt_xmi_object object = {at, NULL};
        if (!wt_names_put(&file->ids, allocator, id.text, id.length, file->objects.count) ||
            !WT_PUSH(allocator, &file->objects, object)) {
            file->region->failed = true;
            return false;
        }
    }
    return true;
}

bool wt_xmi_open(wt_xmi_file *file, wt_reporter *reporter, wt_region *region) {
    *file = (wt_xmi_file){.region = region, .root = wt_xml_read(reporter, region)};
    if (!file->root) {
        return false;
    }
    if (!wt_xml_is(file->root, NULL, "XMI") || wt_xml_attribute_of(file->root, NULL, "version")) {
        wt_error(reporter, file->root->name_span, "not-xmi-1",
                 "this is not XMI 1.x, which starts with <XMI xmi.version=\"1.2\">; export the "
                 "model as UML 1.3 or 1.4, or write it in PlantUML");
        return false;
    }
    return index_objects(file, reporter);
}

void wt_xmi_close(wt_xmi_file *file) {
    wt_names_free(&file->ids, file->region->allocator);
    WT_FREE_ARRAY(file->region->allocator, &file->objects);
}

static wt_xmi_object *find_object(const wt_xmi_file *file, wt_excerpt id) {
    uint32_t index = id.length ? wt_names_find(&file->ids, id.text, id.length) : WITS_NONE;
    return index == WITS_NONE ? NULL : &file->objects.items[index];
}

wt_xmi_object *wt_xmi_object_of(const wt_xmi_file *file, const wt_xml_element *element) {
    return find_object(file, wt_xml_value(element, "xmi.id"));
}

bool wt_xmi_is(const wt_xml_element *element, const char *name) {
    return element &&
           strcmp(element->name + wt_last_dotted_part(element->name, strlen(element->name)),
                  name) == 0 &&
           !wt_xml_value(element, "xmi.idref").text;
}

static const wt_xml_element *find_holder(const wt_xml_element *from, const char *property) {
    while (from && !wt_xmi_is(from, property)) {
        from = from->next;
    }
    return from;
}

wt_excerpt wt_xmi_text(const wt_xml_element *object, const char *property) {
    const wt_xml_element *holder = find_holder(object ? object->first : NULL, property);
    if (!holder) {
        return wt_xml_value(object, property);
    }
    wt_excerpt value = wt_xml_value(holder, "xmi.value");
    return value.text ? value : holder->text;
}

wt_xmi_cursor wt_xmi_each(const wt_xmi_file *file, const wt_xml_element *object,
                          const char *property) {
    const wt_xml_element *holder = find_holder(object ? object->first : NULL, property);
    return (wt_xmi_cursor){.file = file,
                           .property = property,
                           .ids = wt_excerpt_trim(wt_xml_value(object, property)),
                           .holder = holder,
                           .item = holder ? holder->first : NULL};
}

static const wt_xml_element *referred_to(wt_xmi_cursor *cursor, wt_excerpt id) {
    const wt_xmi_object *object = find_object(cursor->file, id);
    cursor->span = id.span;
    return object ? object->element : NULL;
}

const wt_xml_element *wt_xmi_next(wt_xmi_cursor *cursor) {
    const wt_xml_element *found = NULL;
    while (!found && cursor->ids.length) {
        uint32_t end = wt_excerpt_find(cursor->ids, 0, " ");
        found = referred_to(cursor, wt_excerpt_part(cursor->ids, 0, end));
        cursor->ids = wt_excerpt_trim(wt_excerpt_from(cursor->ids, end));
    }
    while (!found && cursor->holder) {
        const wt_xml_element *item = cursor->item;
        if (item) {
            wt_excerpt id = wt_xml_value(item, "xmi.idref");
            cursor->item = item->next;
            cursor->span = item->span;
            found = id.text ? referred_to(cursor, id) : item;
        } else {
            cursor->holder = find_holder(cursor->holder->next, cursor->property);
            cursor->item = cursor->holder ? cursor->holder->first : NULL;
        }
    }
    return found;
}

const wt_xml_element *wt_xmi_first(const wt_xmi_file *file, const wt_xml_element *object,
                                   const char *property) {
    wt_xmi_cursor cursor = wt_xmi_each(file, object, property);
    return wt_xmi_next(&cursor);
}
