// The names and attributes of SCXML's elements.
#include <stdio.h>

#include "base/text.h"
#include "engines/chart/scxml.h"

#define PREFIX "wits:"

enum {
    LONGEST_NAME = 64
};

// Many files leave SCXML's namespace out, and so does markup that is compiled at run time.
static bool spell(const char *space, const char *name, char spelling[LONGEST_NAME]) {
    bool is_extension = strcmp(space, WT_CHART_NAMESPACE) == 0;
    wt_buffer out = wt_buffer_in(spelling, LONGEST_NAME);
    wt_buffer_add_string(&out, is_extension ? PREFIX : "");
    wt_buffer_add_string(&out, name);
    wt_buffer_text(&out);
    return is_extension || !space[0] || strcmp(space, WT_SCXML_NAMESPACE) == 0;
}

bool wt_scxml_is(const wt_xml_element *element, const char *name) {
    char spelling[LONGEST_NAME];
    return spell(element->space, element->name, spelling) && strcmp(spelling, name) == 0;
}

static wt_chart_text keep(wt_scxml_reader *reader, wt_excerpt excerpt) {
    const char *text = wt_region_text(reader->region, excerpt.text, excerpt.length);
    return (wt_chart_text){text ? text : "", excerpt.span};
}

wt_chart_text wt_scxml_attribute(wt_scxml_reader *reader, const wt_xml_element *element,
                                 const char *name) {
    bool is_extension = wt_starts_with(name, PREFIX);
    const wt_xml_attribute *found =
        wt_xml_attribute_of(element, is_extension ? WT_CHART_NAMESPACE : "",
                            name + (is_extension ? strlen(PREFIX) : 0));
    return found ? keep(reader, found->value) : (wt_chart_text){0};
}

wt_chart_text wt_scxml_required(wt_scxml_reader *reader, const wt_xml_element *element,
                                const char *name) {
    wt_chart_text value = wt_scxml_attribute(reader, element, name);
    if (!value.text || !value.text[strspn(value.text, " ")]) {
        wt_error(reader->reporter, element->name_span, "missing-attribute", "<%s> needs %s=\"...\"",
                 element->name, name);
        value.text = "";
    }
    return value;
}

void wt_scxml_exclude(wt_scxml_reader *reader, const wt_xml_element *element, bool has_first,
                      bool has_second, const char *both) {
    if (has_first && has_second) {
        wt_error(reader->reporter, element->name_span, "conflicting-attributes",
                 "<%s> has both %s; keep one", element->name, both);
    }
}

void wt_scxml_allow_one(wt_scxml_reader *reader, const wt_xml_element *parent, const char *name) {
    uint32_t count = 0;
    for (const wt_xml_element *child = parent->first; child; child = child->next) {
        if (wt_scxml_is(child, name) && ++count > 1) {
            wt_error(reader->reporter, child->name_span, "repeated-element",
                     "<%s> has a <%s> already; join the two, or remove one", parent->name, name);
        }
    }
}

wt_chart_either wt_scxml_either(wt_scxml_reader *reader, const wt_xml_element *element,
                                const char *name) {
    char computed[LONGEST_NAME];
    char both[3 * LONGEST_NAME];
    snprintf(computed, sizeof computed, "%sexpr", name);
    snprintf(both, sizeof both, "'%s' and '%s'", name, computed);
    wt_chart_either either = {wt_scxml_attribute(reader, element, name),
                              wt_scxml_attribute(reader, element, computed)};
    wt_scxml_exclude(reader, element, either.literal.text, either.expression.text, both);
    return either;
}

// Its place in the list, or WITS_NONE. The speller, if there is one, is offered those before it.
static uint32_t find_in(const char *list, const char *wanted, wt_speller *speller,
                        char (*offered)[LONGEST_NAME]) {
    for (uint32_t index = 0; *list; index++) {
        size_t length = strcspn(list, " ");
        if (wt_text_is(list, length, wanted)) {
            return index;
        }
        if (speller) {
            // The speller keeps a pointer to its best, so the other buffer takes the next.
            char *spare = offered[speller->best == offered[0]];
            snprintf(spare, LONGEST_NAME, "%.*s", (int)length, list);
            wt_speller_offer(speller, spare);
        }
        list += length + (list[length] == ' ');
    }
    return WITS_NONE;
}

uint32_t wt_scxml_option(wt_scxml_reader *reader, const wt_xml_element *element, const char *name,
                         const char *options) {
    wt_chart_text value = wt_scxml_attribute(reader, element, name);
    uint32_t index = value.text ? find_in(options, value.text, NULL, NULL) : 0;
    if (index == WITS_NONE) {
        wt_error(reader->reporter, value.span, "bad-attribute",
                 "'%s' cannot be '%s'; it can be: %s", name, value.text, options);
    }
    return index == WITS_NONE ? 0 : index;
}

wt_chart_text wt_scxml_inner(wt_scxml_reader *reader, const wt_xml_element *element) {
    if (element->first) {
        return keep(reader, wt_excerpt_of(reader->reporter->source, element->inner));
    }
    return element->text.length ? keep(reader, element->text) : (wt_chart_text){0};
}

// Returns false, with any suggestion in `hint`, if the name is not listed.
static bool is_listed(const char *list, const char *name, char hint[128]) {
    char offered[2][LONGEST_NAME];
    char prefixed[2 * LONGEST_NAME];
    wt_speller speller = wt_speller_make(name, strlen(name));
    if (find_in(list, name, &speller, offered) != WITS_NONE) {
        return true;
    }
    snprintf(prefixed, sizeof prefixed, PREFIX "%s", name);
    speller.best = find_in(list, prefixed, NULL, NULL) == WITS_NONE ? speller.best : prefixed;
    snprintf(hint, 128, "%s", wt_speller_hint(&speller));
    return false;
}

// What other notations call an attribute. To pass over one of these would change the machine.
static void suggest_synonym(const char *allowed, const char *name, char hint[128]) {
    static const char *const synonyms[][2] = {{"cond", "condition guard if when"},
                                              {"target", "to next goto"},
                                              {"event", "on trigger"},
                                              {"expr", "expression value"},
                                              {"id", "name"},
                                              {"initial", "start"}};
    for (size_t i = 0; i < WT_COUNT(synonyms) && !hint[0]; i++) {
        if (find_in(synonyms[i][1], name, NULL, NULL) != WITS_NONE &&
            find_in(allowed, synonyms[i][0], NULL, NULL) != WITS_NONE) {
            snprintf(hint, 128, "; did you mean '%s'?", synonyms[i][0]);
        }
    }
}

// An editor may keep its layout in attributes without a namespace, so those are only warned of.
static void check_attribute(wt_scxml_reader *reader, const wt_xml_element *element,
                            const wt_xml_attribute *attribute, const char *allowed) {
    char name[LONGEST_NAME];
    char hint[128];
    bool is_extension = strcmp(attribute->space, WT_CHART_NAMESPACE) == 0;
    reader->has_seen_extension |= is_extension;
    if (!spell(attribute->space, attribute->name, name) || is_listed(allowed, name, hint)) {
        return;
    }
    // Beside an id, a name is only a caption.
    if (strcmp(name, "name") != 0 || !wt_xml_attribute_of(element, "", "id")) {
        suggest_synonym(allowed, name, hint);
    }
    if (is_extension || hint[0]) {
        (is_extension ? wt_error : wt_warning)(reader->reporter, attribute->span,
                                               "unknown-attribute", "<%s> has no attribute '%s'%s",
                                               element->name, name, hint);
    }
}

void wt_scxml_check(wt_scxml_reader *reader, const wt_xml_element *element, const char *attributes,
                    const char *children) {
    reader->has_seen_extension |= strcmp(element->space, WT_CHART_NAMESPACE) == 0;
    for (const wt_xml_attribute *at = element->attributes; at; at = at->next) {
        check_attribute(reader, element, at, attributes);
    }
    for (const wt_xml_element *child = element->first; children && child; child = child->next) {
        char name[LONGEST_NAME];
        char hint[128];
        if (spell(child->space, child->name, name) && !is_listed(children, name, hint)) {
            wt_error(
                reader->reporter, child->name_span, "unknown-element",
                "<%s> does not belong in <%s>%s%s", name, element->name,
                hint[0] || !children[0] ? hint : ", which can hold: ", hint[0] ? "" : children);
        }
    }
}
