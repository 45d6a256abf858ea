// An XML file as a tree in which everything knows its place. Nothing outside the file is read.
#ifndef WT_XML_H
#define WT_XML_H

#include "diagram/excerpt.h"

enum {
    WT_XML_DEEPEST = 200,
    WT_XML_MOST_ENTITIES = 100,
    WT_XML_LONGEST_NAMESPACE = 500
};

typedef struct wt_xml_attribute {
    const char *space; // The namespace's URI, or "".
    const char *name;  // Without a prefix.
    wt_excerpt value;  // Its span lies within the quotes.
    wits_span span;    // From the name to the closing quote.
    struct wt_xml_attribute *next;
} wt_xml_attribute;

typedef struct wt_xml_element {
    const char *space;
    const char *name;
    wits_span span;      // From the first '<' to the last '>'.
    wits_span name_span; // In the start tag, with any prefix.
    wits_span start_tag;
    wits_span inner; // Between the tags. In <a/> it is empty, at the end of `span`.
    wt_excerpt text; // All the text directly within it, CDATA too; "" if that is all blank.
    wt_xml_attribute *attributes; // In order, without those that declare namespaces.
    struct wt_xml_element *parent;
    struct wt_xml_element *first; // Child.
    struct wt_xml_element *next;
} wt_xml_element;

// Returns the root of the reporter's source; or NULL after an error, or when `region` has failed.
// The tree lies in `region`. Expat's hooks take no context, so its working memory is malloc's.
// A build without expat reports that as an error.
const wt_xml_element *wt_xml_read(wt_reporter *reporter, wt_region *region);

// It takes a NULL element, and gives NULL if there is none. A NULL `space` matches any.
const wt_xml_attribute *wt_xml_attribute_of(const wt_xml_element *element, const char *space,
                                            const char *name);

// The value of an attribute that has no namespace. Its `text` is NULL if there is none.
wt_excerpt wt_xml_value(const wt_xml_element *element, const char *name);

bool wt_xml_is(const wt_xml_element *element, const char *space, const char *name);

// The element after `at` in the order of the file, staying within `top`; or NULL.
const wt_xml_element *wt_xml_following(const wt_xml_element *at, const wt_xml_element *top);

// Writes text so that it reads back the same, between tags or within double quotes.
bool wt_xml_write_text(wits_sink sink, const char *text, size_t length);

#endif
