// Splices of XML that keep its layout and its comments.
#ifndef WT_DIAGRAM_EDIT_XML_SPLICES_H
#define WT_DIAGRAM_EDIT_XML_SPLICES_H

#include "diagram/xml.h"
#include "edit/layout.h"

// Notes the comments, and the text whose lines may not be indented.
void wt_xml_find_prose(wt_document *document, const wt_xml_element *root);

// Escaped for between tags, where its line breaks stay as they are.
const char *wt_xml_content(wt_document *document, const char *text);

// Replaces `old`, or adds `name` if that is NULL. An empty value removes it.
void wt_xml_set_attribute(wt_step *step, const wt_xml_element *element, const wt_xml_attribute *old,
                          const char *name, const char *value);
// Replaces all that is between an element's tags with markup.
void wt_xml_set_inner(wt_step *step, const wt_xml_element *element, const char *markup);
void wt_xml_append(wt_step *step, const wt_xml_element *parent, const char *markup);
// A parent that is left with nothing in it closes itself.
void wt_xml_remove(wt_step *step, const wt_xml_element *element);

// The prefix, with its colon, that an element declares for a namespace; or NULL.
const char *wt_xml_declared_prefix(wt_document *document, const wt_xml_element *element,
                                   const char *space);
// The one that it is itself written with, or "".
const char *wt_xml_own_prefix(wt_document *document, const wt_xml_element *element);

#endif
