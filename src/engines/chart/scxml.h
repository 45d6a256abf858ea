// The SCXML reader's own parts. It leaves alone whatever lies in a namespace that it does not know.
#ifndef WT_CHART_SCXML_H
#define WT_CHART_SCXML_H

#include "diagram/xml.h"
#include "engines/chart/model.h"

typedef struct wt_scxml_reader {
    wt_reporter *reporter;
    wt_region *region;
    bool has_seen_extension;
} wt_scxml_reader;

// scxml_elements.c. Names are given as "state" or "wits:do", and lists are parted by spaces.

bool wt_scxml_is(const wt_xml_element *element, const char *name);
wt_chart_text wt_scxml_attribute(wt_scxml_reader *reader, const wt_xml_element *element,
                                 const char *name);
// Reports one that is missing, and gives empty text in its place.
wt_chart_text wt_scxml_required(wt_scxml_reader *reader, const wt_xml_element *element,
                                const char *name);
// Reads `name` and "nameexpr".
wt_chart_either wt_scxml_either(wt_scxml_reader *reader, const wt_xml_element *element,
                                const char *name);
// Which of `options` the attribute is, from 0. It is 0 too if it was left out.
uint32_t wt_scxml_option(wt_scxml_reader *reader, const wt_xml_element *element, const char *name,
                         const char *options);
// The text between the tags or, if there is markup there, that as it was written.
wt_chart_text wt_scxml_inner(wt_scxml_reader *reader, const wt_xml_element *element);
// Reports an element that has more than one of the two.
void wt_scxml_exclude(wt_scxml_reader *reader, const wt_xml_element *element, bool has_first,
                      bool has_second, const char *both);
// Reports each child of this name after the first.
void wt_scxml_allow_one(wt_scxml_reader *reader, const wt_xml_element *parent, const char *name);
// Reports attributes and, unless `children` is NULL, elements that do not belong.
void wt_scxml_check(wt_scxml_reader *reader, const wt_xml_element *element, const char *attributes,
                    const char *children);

// scxml_actions.c

#define WT_SCXML_ACTIONS "raise assign log if foreach send cancel script wits:call wits:reward"

// NULL if the element is no executable content.
wt_chart_action *wt_scxml_read_action(wt_scxml_reader *reader, const wt_xml_element *element);
wt_chart_action *wt_scxml_read_actions(wt_scxml_reader *reader, const wt_xml_element *parent);
void wt_scxml_read_payload(wt_scxml_reader *reader, const wt_xml_element *parent,
                           wt_chart_payload *payload);

// scxml_states.c

wt_chart_model *wt_scxml_read_chart(wt_scxml_reader *reader, const wt_xml_element *element);

// Appends an item, which may be NULL, at `link`, and moves that on.
#define WT_SCXML_APPEND(link, item)                                                                \
    do {                                                                                           \
        if ((*(link) = (item)) != NULL) {                                                          \
            (link) = &(*(link))->next;                                                             \
        }                                                                                          \
    } while (0)

#endif
