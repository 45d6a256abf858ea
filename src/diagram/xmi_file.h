// The objects of an XMI 1.x file, whichever way it spells them. A property may be an attribute
// or an element, and an object may stand in place or be referred to by its id.
#ifndef WT_XMI_FILE_H
#define WT_XMI_FILE_H

#include "base/names.h"
#include "diagram/xml.h"

typedef struct wt_xmi_object {
    const wt_xml_element *element;
    void *made; // The reader's own.
} wt_xmi_object;

typedef struct wt_xmi_file {
    wt_region *region;
    const wt_xml_element *root;
    wt_names ids;
    WT_ARRAY(wt_xmi_object) objects; // Those that have an id.
} wt_xmi_file;

// Returns false after an error, or when `region` has failed. Close it either way.
bool wt_xmi_open(wt_xmi_file *file, wt_reporter *reporter, wt_region *region);
void wt_xmi_close(wt_xmi_file *file);

// All of these take a NULL element.
// NULL if the element has no id.
wt_xmi_object *wt_xmi_object_of(const wt_xmi_file *file, const wt_xml_element *element);

// Whether the element is an object of that class, or a property of that name. A reference is not.
bool wt_xmi_is(const wt_xml_element *element, const char *name);

wt_excerpt wt_xmi_text(const wt_xml_element *object, const char *property);

// Runs through the objects that a property holds or refers to.
typedef struct wt_xmi_cursor {
    const wt_xmi_file *file;
    const char *property;
    wt_excerpt ids;
    const wt_xml_element *holder;
    const wt_xml_element *item;
    wits_span span; // The id by which the latest one is named, or all of one that stands in place.
} wt_xmi_cursor;

wt_xmi_cursor wt_xmi_each(const wt_xmi_file *file, const wt_xml_element *object,
                          const char *property);

// NULL at the end. It passes over references to what is not in the file.
const wt_xml_element *wt_xmi_next(wt_xmi_cursor *cursor);

const wt_xml_element *wt_xmi_first(const wt_xmi_file *file, const wt_xml_element *object,
                                   const char *property);

#endif
