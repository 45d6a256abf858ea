// Editing SCXML. An item's subject is its wt_xml_element, and a kind's spelling that element's
// name. A start and its arrow may be only the attribute `initial`, and then their subject is NULL.
#ifndef WT_CHART_EDIT_SCXML_PARTS_H
#define WT_CHART_EDIT_SCXML_PARTS_H

#include "diagram/edit/xml_splices.h"
#include "engines/chart/scxml.h"

// A field's spelling is the name of an attribute, or one of these. A flag's is "name=value".
#define WT_SCXML_TEXT "(text)"     // What is between the element's tags.
#define WT_SCXML_SCRIPT "(script)" // That of a <script> that is all that the element holds.

// What scxml_language.c knows of a kind, in a table beside the kinds'.
typedef struct wt_scxml_form {
    const char *kind;
    const char *mark;       // The "name=value" that tells it from others with the same element.
    const char *attributes; // Of a new one.
    const char *holds;      // The kinds that may be added into it.
} wt_scxml_form;

extern const wt_language wt_scxml_language;

// scxml_language.c
const wt_scxml_form *wt_scxml_form_of(const wt_kind *kind);
const wt_kind *wt_scxml_kind_named(const char *name);

// scxml_outline.c
void wt_scxml_outline(wt_document *document);
// `spelling` is "name", "wits:name", or either with "=value", which the attribute must then have.
const wt_xml_attribute *wt_scxml_find(wt_document *document, const wt_xml_element *element,
                                      const char *spelling);
bool wt_scxml_is_state(const wt_item *item);
// The attribute that holds an arrow's targets, and its element. Either may be NULL.
const wt_xml_attribute *wt_scxml_targets(const wt_item *arrow, const wt_xml_element **element);

// scxml_structure.c
void wt_scxml_add(wt_step *step);
void wt_scxml_move(wt_step *step);
void wt_scxml_remove(wt_step *step);
void wt_scxml_connect(wt_step *step);
void wt_scxml_reconnect(wt_step *step);

// scxml_fields.c
void wt_scxml_set(wt_step *step);
// Gives each "wits:" in `text` the prefix that this file has for it. If it has none yet, this
// prepares by declaring one, and the step should then do nothing more.
const char *wt_scxml_spell(wt_step *step, const char *text);
// The name of an element as this file writes it, likewise.
const char *wt_scxml_tag(wt_step *step, const char *name);

#endif
